"""The workshop: a stage's editor, its worked answer, and conversations made at build time."""

import difflib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from textwrap import dedent

from agent_learning.conversations.view import ConversationView
from agent_learning.grading.exercise import describe
from agent_learning.grading.exercises import find_exercise
from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.exercises import exercise_id
from agent_learning.lessons.workshop.stages import END_OF_PART_ONE, STAGES, builds_on
from agent_learning.messages import LANGUAGES
from agent_learning.workshop.check import Checker
from agent_learning.workshop.view import run_view
from site_hooks.plugin import current_page, fences, syllabus
from site_hooks.plugin.elements import element, preformatted
from site_hooks.plugin.macros.conversations import drawn
from site_hooks.plugin.macros.exercises import answers_to, worked_answer
from site_hooks.plugin.macros.real_models import model_panel
from site_hooks.plugin.tables import fence
from site_hooks.plugin.words import translator

__all__ = [
    "workshop_answer",
    "workshop_export",
    "workshop_failure",
    "workshop_finished",
    "workshop_model",
    "workshop_port",
    "workshop_stage",
    "workshop_success",
]

t = translator(Path(__file__).with_suffix(".json"))

_FIRST_COMMAND = "workshop run agent.py 'Make the tests pass.'"


def workshop_stage(stage: int) -> str:
    """The learner's file, and its check up to this stage."""
    found = find_exercise(exercise_id(stage))
    fallback = f"<p>{t('no_script', stage=stage)}</p>" + preformatted(worked.source(0))
    editor = element(
        "al-workshop",
        fallback,
        **describe(found),
        alsoShows=[{"id": id, "version": find_exercise(id).version} for id in found.also_shows],
        stage=stage,
        next=_stage(stage + 1) if stage < END_OF_PART_ONE else None,
        homeUrl=current_page.url_of("workshop/take-it-home.md"),
        moreUrl=current_page.url_of("workshop/index.md") + "#part-two",
        file=_file("openai", start=builds_on(stage)),
    )
    return f'{editor}<al-review exercise="{found.id}"></al-review>'


def workshop_answer(stage: int, caller: Callable[[], str]) -> str:
    """`{% call workshop_answer(3) %}Markdown{% endcall %}`, then the code and what is new in it."""
    before, after = (_answer(number).splitlines() for number in (builds_on(stage), stage))
    # Past the two file names and the first hunk's header.
    changes = list(difflib.unified_diff(before, after, lineterm="", n=2))[3:]
    diff = "\n".join("…" if line.startswith("@@") else line for line in changes)
    following = _stage(stage + 1) if stage < END_OF_PART_ONE else None
    parts = [
        f"**{t('changes', stage=builds_on(stage))}**\n{fence('diff', diff)}" if stage > 1 else "",
        f"**{t('whole')}**\n{fence('python', _answer(stage), title=fences.FRAGMENT)}",
        element("al-workshop-answer", source=_answer(stage), next=following),
    ]
    prose = dedent(caller())
    return worked_answer(exercise_id(stage), lambda: "\n\n".join([prose, *parts]), values=False)


def workshop_failure(stage: int, scenario: str | None = None) -> str:
    """The last stage's worked agent, failing this one."""
    names = [scenario] if scenario else STAGES[stage].scenarios_of()
    for name in names:
        if (view := _watched(builds_on(stage), stage, name)).fault:
            return drawn(view)
    raise ValueError(f"The worked agent of stage {builds_on(stage)} passes {', '.join(names)}.")


def workshop_success(stage: int, scenario: str | None = None) -> str:
    view = _watched(stage, stage, scenario or next(iter(STAGES[stage].scenarios)))
    if view.fault:
        raise ValueError(f"The worked agent of stage {stage} fails: {view.fault.text}")
    return drawn(view)


def workshop_finished() -> str:
    """The finished agent, which gives every stage away."""
    source = worked.finished(current_page.language())
    take = element("al-workshop-answer", source=source, next=None)
    stages = [find_exercise(exercise_id(number)) for number in STAGES]
    title = t("finished", lines=source.count("\n"))
    return answers_to(stages, title, f"{fence('python', source, title=fences.FRAGMENT)}\n\n{take}")


def workshop_model() -> str:
    """The learner's file, and the model panel that runs it."""
    own = element("al-workshop-own", file=_file("openai", start=END_OF_PART_ONE))
    return f"{own}\n\n{model_panel('workshop', command=_FIRST_COMMAND)}"


def workshop_export() -> str:
    return element("al-workshop-export", f"<p>{t('no_script_export')}</p>", shape="openai")


def workshop_port() -> str:
    """A copy of the learner's file, checked on every stage in Anthropic's shape."""
    file = _file("anthropic", start=END_OF_PART_ONE)
    return element("al-workshop-port", f"<p>{t('no_script_port')}</p>", file=file)


def _file(shape: str, start: int) -> dict[str, object]:
    """`FileProps` in the element. `start` is the stage whose answer a learner may begin from."""
    return {
        "shape": shape,
        "starter": worked.source(0),
        "stages": [_stage(number) for number in STAGES],
        "endOfPartOne": END_OF_PART_ONE,
        "start": {"stage": start, "source": _answer(start, shape)},
    }


def _stage(number: int) -> dict[str, object]:
    found = find_exercise(exercise_id(number))
    url = current_page.url_of(syllabus.ACTIVITIES[found.activity].page)
    answers = [worked.source(number, lang=lang) for lang in LANGUAGES]
    return {
        "id": found.id,
        "version": found.version,
        "number": number,
        "title": STAGES[number].title,
        "url": url,
        # Enough to know a worked answer by, without putting it in the page.
        "answers": [{"start": text[:28], "length": len(text)} for text in answers],
    }


def _answer(stage: int, shape: str = "openai") -> str:
    return worked.source(stage, shape, current_page.language())


@cache
def _watched(agent: int, stage: int, scenario: str) -> ConversationView:
    return run_view(*Checker(worked.source(agent), seed=0).watch(STAGES[stage], scenario))
