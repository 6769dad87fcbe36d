"""A built site under a sub-path, a browser, and `course`, which joins the two.

Set COURSE_SITE to a site that is already built, to skip the build.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from site_hooks.tooling import chromium
from site_hooks.tooling.bench.host import Host
from tests.browser.driver import TIMEOUT_MS, Course

ROOT = Path(__file__).parents[2]
# A test leaves its page long before optimising Python's WebAssembly would pay for itself, and
# calls few of its functions.
NO_OPTIMISER = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-validation"

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    if built := os.environ.get("COURSE_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-d", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def site_url(site_dir):
    with Host(site_dir) as host:
        yield host.url


# Playwright keeps an event loop running, so it must end before the other packages' tests begin.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, NO_OPTIMISER)


@pytest.fixture
def new_course(browser, site_url):
    """Makes a learner with a new browser profile. Takes the options of `browser.new_context`."""
    courses = []

    def make(url=site_url, **options):
        # The offline copy is a download of the whole site, so only its own tests ask for it.
        context = browser.new_context(**{"service_workers": "block", **options})
        contexts.enter_context(context)
        courses.append(Course(context, url))
        return courses[-1]

    with ExitStack() as contexts:
        yield make
        problems = [problem for course in courses for problem in course.unexpected_problems()]
    assert problems == []


@pytest.fixture
def course(new_course):
    return new_course()
