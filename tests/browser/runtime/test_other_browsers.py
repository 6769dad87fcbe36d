"""Parity and the main walk in Firefox and WebKit, through Selenium."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from agent_learning.lessons.workshop import worked
from tests.browser.driver import TIMEOUT_MS
from tests.browser.runtime.steps import OFFERED, PREDICTION
from tests.grading.notebooks import exported, right
from tests.parity import SAMPLE, SCRIPT_NAME, assert_matches_cli
from tests.workshop import grader

# Optimising Python and imitating a graphics card are half of WebKit's work in a short test.
LIGHT_WEBKIT = {
    "JSC_useOMGJIT": "false",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}


class Learner:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder
        self.until = WebDriverWait(browser, TIMEOUT_MS / 1000, 0.05, [WebDriverException]).until

    def find(self, selector):
        selector = selector.replace("@", "data-testid=")
        return self.until(lambda _: self.browser.find_element("css selector", selector), selector)

    def click(self, selector):
        self.browser.execute_script(
            "arguments[0].scrollIntoView({block: 'center'})", self.find(selector)
        )
        self.until(lambda _: self.find(selector).click() is None, selector)

    def open(self, url):
        self.browser.get(url)
        self.find("html[data-runtime=ready]")

    def download_artifact(self, case, number):
        command = case.command.replace(SCRIPT_NAME, f"{number}.json")
        if case.script:
            script = self.folder / f"{number}.json"
            script.write_bytes(case.script.encode())
            self.find("al-disk [@upload]").send_keys(str(script))
            self.find(f'[data-path="{script.name}"]')
        self.find("[@command]").clear()
        self.find("[@command]").send_keys(command)
        self.click("[@run]")
        self.find("[@exit] .al-ok")
        if self.find(OFFERED).get_attribute("data-testid") == "show-run":
            self.click("[@show-run]")
        self.find("[@download]:enabled")
        return self.download_json("[@download]", "artifact.json")

    def download_json(self, button, name):
        self.click(button)
        saved = self.folder / name
        self.until(lambda _: saved.exists() and saved.read_bytes().endswith(b"\n}\n"), name)
        data = saved.read_bytes()
        saved.unlink()
        return data

    def upload(self, selector, name, data):
        (self.folder / name).write_bytes(data)
        self.find(selector).send_keys(str(self.folder / name))

    def build_a_stage(self, url):
        """Fail stage 3 with stage 2's agent, and then pass it."""
        self.open(url)
        for stage, passed in ((2, "false"), (3, "true")):
            source = worked.source(stage)
            self.upload("al-workshop [@file]", f"stage{stage}.py", source.encode())
            self.until(lambda _, n=stage: f"stage{n}.py" in self.find("[@file-status]").text)
            self.click("al-workshop [@check]")
            self.find(f"al-workshop [data-passed={passed}]")
            report = grader.as_json(grader.check(source, 3), "en").encode()
            assert self.download_json("[@report]", "check.json") == report

    def check_parity(self, cases=SAMPLE):
        for number, case in enumerate(cases):
            assert_matches_cli(case, self.download_artifact(case, number))

    def predict_and_compare(self, predict_url, run_url):
        self.open(predict_url)
        self.find("[data-exercise='73.2-prediction'] [@file]").send_keys(str(PREDICTION))
        self.until(lambda _: "list_notes" in self.find("al-prediction al-editor").text)
        self.click("[@lock]")
        self.find("[@unlock]")
        self.open(run_url)
        self.click("[data-exercise='73.3-diff'] [@make-run]")
        self.find(".al-diff-row.al-ok")
        assert not self.browser.find_elements("css selector", "al-diff-view [data-path]")


@contextmanager
def firefox(driver, downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ["COURSE_FIREFOX"]
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    # geckodriver turns this off, and a learner's Firefox has it on.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    # As in Chromium, a test leaves its page before optimising Python would pay for itself.
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit(driver, downloads):
    """It has no headless mode, and it saves downloads in the home folder."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(downloads)}
            env |= {"PATH": os.environ["PATH"], **LIGHT_WEBKIT}
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                browser.set_window_size(1280, 1000)
                yield browser
        finally:
            screen.terminate()


BROWSERS = {"COURSE_GECKODRIVER": firefox, "COURSE_WEBKITDRIVER": webkit}


@pytest.fixture(params=BROWSERS, ids=["firefox", "webkit"])
def learner(request, tmp_path):
    if request.param == "COURSE_WEBKITDRIVER" and sys.platform != "linux":
        pytest.skip("this WebKit is built for Linux only")
    assert request.param in os.environ, "No such browser. `python course.py test` provides it."
    with BROWSERS[request.param](os.environ[request.param], tmp_path) as browser:
        yield Learner(browser, tmp_path)


def test_the_served_course(learner, site_url):
    learner.open(site_url + "playground/")
    learner.check_parity()
    learner.find("html[data-offline=ready]")
    learner.predict_and_compare(site_url + "day73/2-predict/", site_url + "ja/day73/3-run/")
    learner.open(site_url + "playground/")
    learner.check_parity(SAMPLE[:3])  # This start is from the snapshot.

    learner.open(site_url + "console/")
    learner.find("al-console .cm-content").send_keys("while True: pass")
    learner.click("al-console .al-primary")
    learner.find("html[data-runtime=busy]")
    learner.click("al-console .al-primary + button")
    learner.find("html[data-runtime=ready]")


def test_the_workshop_a_lab_and_an_import(learner, site_url):
    learner.build_a_stage(site_url + "workshop/3-loop/")

    learner.open(site_url + "labs/fix-tests/")
    learner.click("al-coding-lab [@play]")
    learner.find("al-coding-lab [@outcome] .al-ok")

    learner.open(site_url + "progress/")
    learner.upload("[@import]", "notebook.json", exported(right("74.1-schema")))
    learner.click("[@merge-mine]")
    learner.find("[data-activity='74.1']:not([data-mastery=not_started])")
    learner.find("[data-activity=workshop-3][data-mastery^=mastered]")


def test_the_unzipped_course(learner, unzipped_url):
    learner.open(unzipped_url + "playground.html")
    learner.check_parity(SAMPLE[:3])
    pages = ("day73/2-predict.html", "ja/day73/3-run.html")
    learner.predict_and_compare(*(unzipped_url + page for page in pages))
