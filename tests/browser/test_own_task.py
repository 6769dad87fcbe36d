"""A task of one's own in the page: edited there, run apart, and the terminal's bytes."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from tests.parity import ROOT

EXAMPLE = ROOT / "docs" / "examples" / "own_task"
# Whatever the file does to its interpreter, no graded run may feel it.
MEDDLING = "\nimport agent_learning.agent\nagent_learning.agent.STATUS_OF['step_budget'] = '!'\n"


def from_terminal(task):
    line = ["evaluate", "--task", task, "--script", EXAMPLE / "stock.json"]
    command = [sys.executable, "-m", "agent_learning", *line]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


def test_a_task_is_edited_kept_and_run_to_the_terminals_bytes(course, tmp_path):
    course.open("own-task/")
    page = course.page
    box, file = page.locator("al-command"), page.locator("al-file").first
    download = box.get_by_test_id("download")

    def run(line=None, code=0):
        if line:
            box.get_by_test_id("command").fill(line)
        box.get_by_test_id("run").click()
        expect(box.get_by_test_id("exit")).to_have_text(f"Exit code {code}")
        return box.get_by_test_id("output")

    run()
    assert course.download(download) == from_terminal(EXAMPLE / "stock.py")
    expect(box.locator(".al-event-note").first).to_contain_text("KeyError: 'bolts' (line 9)")

    edited = (EXAMPLE / "stock.py").read_text() + MEDDLING
    edited = edited.replace('{"count": ', '{"在庫🍮": [1e21, -0.0, 1.0], "count": ')
    (tmp_path / "edited.py").write_bytes(edited.encode())
    expect(file.locator(".cm-lineNumbers")).to_be_visible()
    file.locator(".cm-content").fill(edited)
    expect(box.get_by_test_id("stale")).to_be_visible()
    expect(run()).to_contain_text("在庫🍮")
    expect(box.get_by_test_id("stale")).to_have_count(0)
    assert course.download(download) == from_terminal(tmp_path / "edited.py")
    expect(run("run --fixture demo-notes --max-steps 1")).to_contain_text("budget_exhausted")
    expect(run("audit stock-run.json", 2)).to_contain_text("--task FILE")
    expect(download).to_have_count(0)

    page.reload()
    expect(file).to_contain_text("在庫🍮")
    file.get_by_test_id("restore").click()
    expect(run("audit stock-run.json --task stock.py", 1)).to_contain_text("FAIL")
    file.get_by_test_id("earlier-versions").click()
    file.get_by_test_id("bring-back").click()
    run()

    panel = page.locator("al-model")
    panel.get_by_test_id("model-fromChatbot").click()
    panel.get_by_test_id("model-start").click()
    for number, action in enumerate(json.loads((EXAMPLE / "stock.json").read_text()), start=1):
        expect(panel.get_by_test_id("model-status")).to_contain_text(f"equest {number}")
        panel.get_by_test_id("model-reply").fill(json.dumps(action))
        panel.get_by_test_id("model-send").click()
    expect(panel.get_by_test_id("model-scores").locator(".al-ok")).to_have_count(4)
    expect(panel).to_contain_text("在庫🍮")
