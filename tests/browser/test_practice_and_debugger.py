"""Practice, the debugger and playing the model, with wrong answers first."""

import json
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from agent_learning.fixtures import expected_report
from agent_learning.lessons.practice.marking import solution
from agent_learning.lessons.practice.problems import kind_of, problem_of
from tests.browser.test_mastery import check, submit

ROOT = Path(__file__).parents[2]
TIE_SEED, ORDER_SEED, OTHER_ORDER_SEED = "8", "week-3", "11"


def cli(*arguments):
    command = [sys.executable, "-m", "agent_learning", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


def test_a_seed_in_the_address_is_the_problem_that_cpython_makes(course):
    assert (kind_of(TIE_SEED), kind_of(ORDER_SEED)) == ("goal_tie", "build_failure")
    course.open(f"practice/?seed={TIE_SEED}")
    page, panel = course.page, course.page.locator("al-practice")
    right = solution(problem_of(TIE_SEED))
    page.on("dialog", lambda dialog: dialog.accept())
    for text, passes in [(right.replace("goal_reached", "step_budget"), False), (right, True)]:
        name = f"{passes}.json"
        file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
        panel.get_by_test_id("file").set_input_files(file)
        expect(panel).to_contain_text(name)
        check(panel, passes=passes)
        expect(panel.locator("al-diff-view")).to_have_count(0 if passes else 1)
    expect(panel.get_by_test_id("tally")).to_contain_text(re.compile(r"0 / 1\s*5 × as often"))

    expect(panel.get_by_test_id("load-seed")).to_be_enabled()
    panel.get_by_label("Seed").fill(ORDER_SEED)
    panel.get_by_label("Seed").press("Enter")
    submit(panel, {"script": "list_notes"}, passes=False)
    submit(panel, {"script": solution(problem_of(ORDER_SEED))}, passes=True)
    panel.locator("[name=script]").fill("sing")
    expect(panel.get_by_test_id("verdict")).to_have_text(
        "You have changed the answer. Check it again."
    )
    panel.locator("[name=script]").fill(solution(problem_of(ORDER_SEED)))

    panel.get_by_test_id("next-problem").click()
    expect(page).to_have_url(re.compile(r"seed=\d{6}$"))
    panel.get_by_test_id("reveal").click()
    expect(panel.get_by_test_id("solution")).to_have_text(
        solution(problem_of(page.url.rpartition("=")[2]))
    )
    page.go_back()
    expect(panel.locator("[name=script]")).to_have_value(solution(problem_of(ORDER_SEED)))

    panel.get_by_label("Seed").fill(OTHER_ORDER_SEED)
    panel.get_by_test_id("load-seed").click()
    expect(page).to_have_url(re.compile(f"seed={OTHER_ORDER_SEED}$"))
    panel.locator("[name=script]").fill("list_")
    page.locator(".course-language").click()
    expect(page).to_have_url(f"{course.url}ja/practice/?seed={OTHER_ORDER_SEED}")
    course.open("practice/", "ja")
    expect(panel.locator("[name=script]")).to_have_value("list_")


def test_the_debugger_steps_compares_and_opens_what_the_cli_made(course, tmp_path):
    course.open("debugger/")
    panel = course.page.locator("al-debugger")
    original, changed = panel.get_by_test_id("original"), panel.get_by_test_id("changed")
    expect(original.get_by_test_id("files")).to_contain_text("monday.txt")
    assert "alpha.txt" not in course.page.content()
    panel.get_by_test_id("forward").click()
    expect(original.locator(".al-lit")).to_have_text("MODEL_REQUEST")
    expect(original.locator("[aria-current=true]")).to_contain_text("next_action")
    panel.get_by_test_id("last").click()
    expect(original.get_by_test_id("files")).to_contain_text("report.txt")
    for _ in range(2):
        panel.get_by_test_id("back").click()
    expect(original.get_by_test_id("files")).not_to_contain_text("report.txt")
    expect(original.get_by_test_id("history").locator("pre")).to_have_count(4)

    change = panel.get_by_test_id("change")
    change.locator("summary").click()
    change.get_by_label("max_retries").fill("0")
    change.get_by_label("Step to replace").fill("2")
    change.locator("textarea").fill('{"name": "<b>sing</b>"}')
    panel.get_by_test_id("compare").click()
    expect(changed.get_by_test_id("history")).to_contain_text("<b>sing</b>")
    panel.get_by_test_id("last").click()
    expect(original.get_by_test_id("now")).to_contain_text("goal_reached")
    expect(changed.get_by_test_id("now")).to_contain_text("after step 2 on tool_failure")

    # Compare runs the setup that the form shows, though Run was never pressed.
    panel.get_by_label("Fault").select_option("unknown_tool")
    expect(panel.get_by_test_id("notices")).to_contain_text("settings have changed")
    panel.get_by_test_id("compare").click()
    expect(original.get_by_test_id("history")).to_contain_text("unknown_tool")

    made = tmp_path / "run.json"
    made.write_text("{}")
    panel.get_by_test_id("open-artifact").set_input_files(made)
    expect(panel.get_by_test_id("error")).to_contain_text("artifact")
    cli("run", "--fixture", "japanese-notes", "--fault", "missing_note", "--output", made)
    panel.get_by_test_id("open-artifact").set_input_files(made)
    expect(original.get_by_test_id("files")).to_contain_text("<b>持参</b>")
    panel.get_by_test_id("last").click()
    expect(original.get_by_test_id("counters")).to_contain_text("retries 3 / 2")
    panel.get_by_test_id("setup").get_by_label("max_retries").fill("1")
    panel.get_by_test_id("start").click()
    expect(panel.get_by_test_id("notices")).to_contain_text("The budgets are yours")
    panel.get_by_test_id("close-artifact").click()
    expect(original.get_by_test_id("files")).to_contain_text("monday.txt")
    expect(change.locator("textarea")).to_have_value('{"name": "<b>sing</b>"}')


def test_a_person_plays_the_model_and_the_cli_replays_the_run(course, tmp_path):
    course.open("debugger/")
    game = course.page.locator("al-be-the-model")
    game.get_by_test_id("propose").dblclick()
    expect(game).to_contain_text("friday.txt")
    request = game.get_by_test_id("request")
    game.get_by_label("Fixture").select_option("japanese-notes")
    expect(request).not_to_contain_text("friday.txt")
    game.get_by_label("Fixture").select_option("demo-notes")
    expect(request).to_contain_text("friday.txt")
    game.get_by_test_id("restart").click()
    game.get_by_text("Earlier games").click()
    game.get_by_test_id("bring-back").click()
    expect(request).to_contain_text("friday.txt")
    course.page.reload()
    expect(request).to_contain_text("friday.txt")
    expect(game).not_to_contain_text("tomatoes")
    game.get_by_label("Your next action").select_option("write_report")
    game.get_by_label("content").fill(expected_report("demo-notes"))
    game.get_by_test_id("propose").click()

    artifact, script = tmp_path / "run.json", tmp_path / "script.json"
    artifact.write_bytes(course.download(game.get_by_test_id("download-artifact")))
    script.write_bytes(course.download(game.get_by_test_id("download-script")))
    played = json.loads(artifact.read_bytes())
    assert (played["evidence"]["model_adapter"], played["result"]["steps"]) == ("person", 2)
    cli("audit", artifact)
    replayed = json.loads(cli("run", "--fixture", "demo-notes", "--script", script))
    assert replayed["result"] == played["result"]
    game.get_by_test_id("debug").click()
    expect(course.page.get_by_test_id("notices")).to_contain_text("chosen by: person")
