"""The two labs: their elements, and real runs of them made while the page is built."""

import re
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from agent_learning.labs.fix_tests import loop as coding
from agent_learning.labs.fix_tests import record
from agent_learning.labs.fix_tests.policies import POLICIES, ScriptedModel
from agent_learning.labs.fix_tests.project import FILES
from agent_learning.labs.fix_tests.timeline import LATENCY_MS, duration_ms, timeline
from agent_learning.labs.react import loop as chatting
from agent_learning.labs.react import scripted
from agent_learning.page.labs import shown_turn
from site_hooks.plugin import current_page
from site_hooks.plugin.elements import element, preformatted
from site_hooks.plugin.tables import fence
from site_hooks.plugin.words import spoken, translator

__all__ = [
    "coding_cycle",
    "coding_file",
    "coding_lab",
    "coding_run",
    "coding_timeline",
    "coding_turns",
    "react_lab",
    "react_log",
    "react_prompt",
    "react_run",
]

t = translator(Path(__file__).with_suffix(".json"))


def coding_lab() -> str:
    fallback = _terminal("agent-learning lab fix-tests")
    defaults = coding.Settings()
    return element(
        "al-coding-lab", fallback, policies=list(POLICIES), defaults=defaults, latency=LATENCY_MS
    )


def coding_cycle() -> str:
    """The figure of a turn: who does which beat, and what passes between them."""
    drawing = Path(__file__).with_name("labs_cycle.svg").read_text(encoding="utf-8")
    worded = re.sub(r"\{(\w+)\}", lambda slot: escape(t(slot[1])), " ".join(drawing.split()))
    return f'\n<div class="course-figure">{worded}</div>\n'


def coding_file(path: str) -> str:
    return fence("python", FILES[path], title=path, linenums=1)


def coding_run(policy: str, **settings: Any) -> dict[str, Any]:
    """For numbers in prose: `{{ coding_run("stuck", detect_repeats=True).turns }}`."""
    session = _session(policy, **settings)
    document = record.artifact(session, {})
    seconds = f"{duration_ms(session) / 1000:g}"
    return {**document, "turns": len(session.turns), "seconds": seconds}


def coding_turns(policy: str, first: int = 1, last: int | None = None, **settings: Any) -> str:
    """Turns of a run, drawn as the lab draws them. Without JavaScript they are a list."""
    turns = [shown_turn(turn) for turn in _session(policy, **settings).turns[first - 1 : last]]
    items = "".join(
        f"<li>{escape(spoken(turn.text))}"
        + "".join(
            f"<br><code>{escape(call.call)}</code> → {escape(spoken(call.summary))}"
            for call in turn.calls
        )
        + "</li>"
        for turn in turns
    )
    return element("al-lab-turns", f'<ol start="{first}">{items}</ol>', turns=turns, first=first)


def coding_timeline(*policies: str) -> str:
    sessions = {policy: _session(policy) for policy in policies}
    totals = "".join(
        f"<li>{t('seconds', name=policy, seconds=duration_ms(session) / 1000)}</li>"
        for policy, session in sessions.items()
    )
    runs = [{"name": policy, "spans": timeline(session)} for policy, session in sessions.items()]
    return element("al-lab-timeline", f"<ul>{totals}</ul>", runs=runs, latency=LATENCY_MS)


def react_lab() -> str:
    questions = list(scripted.known_questions(current_page.language()).values())
    fallback = _terminal(f'agent-learning lab react "{questions[0]}"')
    return element(
        "al-react-lab", fallback, questions=questions, defaults=asdict(chatting.Settings())
    )


def react_run(name: str, **settings: Any) -> chatting.Chat:
    """The scripted model on one of its questions, in the page's language."""
    question = scripted.known_questions(current_page.language())[name]
    chat = chatting.Chat(question, chatting.Settings(**settings))
    chat.drive(scripted.ScriptedModel())
    return chat


def react_log(name: str, **settings: Any) -> str:
    chat = react_run(name, **settings)
    entries = [f"Question: {chat.question}"]
    for (_, reply), step in zip(chat.exchanges, chat.iterations, strict=True):
        entries.append(reply + (f"\nObservation: {step.observation}" if step.observation else ""))
    return _transcript("\n\n".join(entries))


def react_prompt(name: str, iteration: int) -> str:
    prompt, _ = react_run(name).exchanges[iteration - 1]
    return _transcript(prompt)


def _transcript(text: str) -> str:
    """Unlike code, these lines are sentences, so they wrap."""
    return f'<div class="al-lab-transcript" markdown>\n{fence("text", text)}\n</div>\n'


def _session(policy: str, **settings: Any) -> coding.Session:
    session = coding.Session(coding.Settings(**settings))
    session.drive(ScriptedModel(policy))
    return session


def _terminal(line: str) -> str:
    return f"<p>{t('needs_script')}</p>{preformatted(line)}"
