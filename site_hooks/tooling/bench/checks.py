"""How long each exercise's first check takes. Run it as a module to see them one by one."""

from pathlib import Path

from playwright.sync_api import BrowserContext, FilePayload, Playwright, sync_playwright

from agent_learning.grading import notebook
from agent_learning.grading.exercise import Exercise
from agent_learning.grading.exercises import all_exercises
from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.stages import END_OF_PART_ONE, STAGES
from site_hooks.plugin.syllabus import ACTIVITIES
from site_hooks.tooling import building
from site_hooks.tooling.bench.host import Host
from site_hooks.tooling.bench.visits import SETTLE_MS, new_profile

# It has no Check until two runs have been made, and those load its grader.
NO_FIRST_CHECK = "73.3-audit"
READY = "html[data-offline=ready][data-runtime=ready]"


def workshop(playwright: Playwright, url: str, stage: int) -> float:
    """A stage and those that it needs, as a learner's first check on a first visit."""
    with new_profile(playwright) as context:
        page = context.new_page()
        page.goto(url + ACTIVITIES[f"workshop-{stage}"].page.removesuffix(".md") + "/")
        page.locator("al-workshop .cm-content").fill(worked.source(stage))
        page.wait_for_selector(READY)
        page.wait_for_timeout(SETTLE_MS)
        return float(page.locator("al-workshop").evaluate("panel => stopwatch.check(panel)"))


def stages(playwright: Playwright, url: str) -> dict[str, float]:
    later = [stage for stage in STAGES if stage >= END_OF_PART_ONE]
    return {f"workshop-{stage}": workshop(playwright, url, stage) for stage in later}


def exercises(playwright: Playwright, url: str) -> dict[str, float]:
    """Every other exercise that is checked by running, with its worked answer typed in."""
    timed = [
        exercise
        for exercise in all_exercises().values()
        if exercise.basis == "run"
        and exercise.id != NO_FIRST_CHECK
        and exercise.activity in ACTIVITIES
        and not exercise.activity.startswith("workshop")
    ]
    with new_profile(playwright) as context:
        page = context.new_page()
        page.goto(url + "progress/")
        page.get_by_test_id("import").set_input_files(_drafts(timed))
        page.get_by_test_id("merge-mine").click()
        page.wait_for_selector(READY)
        page.wait_for_timeout(SETTLE_MS)
        page.close()
        return {exercise.id: _first_check(context, url, exercise) for exercise in timed}


def _drafts(timed: list[Exercise]) -> FilePayload:
    at = "2026-01-01T09:00:00.000Z"
    entries = [
        notebook.Entry(f"{each.id}-{field}", at, each.id, each.version, "draft", field, text)
        for each in timed
        for field, text in (each.worked() if each.worked else {}).items()
    ]
    text = notebook.write(notebook.Notebook("", entries))
    return {"name": "drafts.json", "mimeType": "application/json", "buffer": text.encode()}


def _first_check(context: BrowserContext, url: str, exercise: Exercise) -> float:
    """In a new tab, so that no earlier check has loaded anything."""
    with context.new_page() as page:
        page.goto(url + ACTIVITIES[exercise.activity].page.removesuffix(".md") + "/")
        panel = page.locator(f'[data-exercise="{exercise.id}"]')
        panel.locator("[data-testid=check], [data-testid=lock]").focus()
        page.wait_for_selector(READY)
        page.wait_for_timeout(SETTLE_MS)
        return float(panel.evaluate("panel => stopwatch.check(panel)"))


def measure(playwright: Playwright, site: Path, rounds: int) -> dict[str, list[float]]:
    with Host(site) as host:
        return {
            "course.workshop": [max(stages(playwright, host.url).values()) for _ in range(3)],
            "course.check": [max(exercises(playwright, host.url).values()) for _ in range(3)],
        }


if __name__ == "__main__":
    with sync_playwright() as started, Host(building.SITE) as served:
        times = exercises(started, served.url) | stages(started, served.url)
    print("\n".join(f"{name:<24}{ms:>6.0f} ms" for name, ms in times.items()))
