"""The real-models lab: read what a model really said, predict what the harness did, and explain."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from agent_learning.agent import STATUS_OF, AgentConfig, evaluate
from agent_learning.grading.answers import judge_run, unanswered
from agent_learning.grading.dice import Dice
from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Finding, Verdict
from agent_learning.labs.react import record
from agent_learning.labs.react.loop import Chat, Settings
from agent_learning.labs.react.real_model import TextModel
from agent_learning.messages import Message
from agent_learning.scenario import Setup, fresh_run
from agent_learning.view import TraceView, call_text, one_line, trace_view
from agent_learning.wire import recording
from agent_learning.wire.exchange_details import with_exchanges
from agent_learning.wire.notes_model import NotesModel

ACTIVITY = "lab-real-models"
NOTES_RUNS = {"a": "notes-1.7b-tools", "b": "notes-3b-tools", "c": "notes-1.7b-json"}
CHATS = {"d": "react-1.7b", "e": "react-360m"}
_MORE_NOTES_RUNS = ("notes-360m-tools", "notes-360m-json", "notes-3b-json")
_LATER_CHATS = ("react-1.7b", "react-3b")
MAX_QUOTED = 200  # Of prose. An action in JSON mode is shown whole, since its report is judged.


def _say(key: str, **params: object) -> Message:
    return Message(f"labs/real_models.{key}", **params)


class Replay(NamedTuple):
    """A recording, under the budgets that it was made with or under smaller ones."""

    name: str
    options: tuple[str, ...] = ()

    def recorded(self) -> recording.Recording:
        made = recording.shipped(self.name)
        options = self.options or made.command.options
        return replace(made, command=replace(made.command, options=options))


def replays_of(round_name: str) -> dict[str, Replay]:
    """Notebooks keep a round's name, so other runs for it need a new version of the exercise."""
    if not round_name:
        return {run: Replay(name) for run, name in (NOTES_RUNS | CHATS).items()}
    dice = Dice(round_name)
    notes = [
        Replay(name, ("--max-steps", dice.pick("2345"), "--max-retries", dice.pick("012")))
        for name in dice.some([*NOTES_RUNS.values(), *_MORE_NOTES_RUNS], len(NOTES_RUNS))
    ]
    chats = [Replay(name, ("--max-iterations", dice.pick("1234"))) for name in _LATER_CHATS]
    return dict(zip(NOTES_RUNS | CHATS, notes + chats, strict=True))


def _transcript(replay: Replay) -> str:
    """The command, and the model's side of the recording. The harness's side is the question."""
    recorded = replay.recorded()
    lines = [f"$ {recorded.command.line()}"]
    for number, exchange in enumerate(recorded.exchanges, 1):
        reply = recorded.replay().shape.read(exchange.reply)
        text = "\n         ".join(line for line in reply.text.splitlines() if line.strip())
        if len(text) > MAX_QUOTED and not text.startswith("{"):
            text = f"{text[:MAX_QUOTED]}…"
        said = [f"text: {text}"] if text else []
        said += [f"call: {call_text(vars(call))}" for call in reply.calls]
        said += ["(finish_reason: length)"] * reply.cut_off
        lines.append(f"{number}. {' '.join(said)}")
    return "\n".join(lines)


def _fields(run: str, replay: Replay) -> list[Field]:
    heading = _say("run", run=run.upper(), name=replay.name)
    ending, options = "termination", list(STATUS_OF)
    if run in CHATS:
        ending, options = "stop", ["finished", "max_iterations"]
    first = Field(
        f"{run}_ending", "choice", ending, options, heading=heading, code=_transcript(replay)
    )
    if run in CHATS:
        return [first, Field(f"{run}_tools", "number", _say("tool_runs"))]
    return [
        first,
        Field(f"{run}_retries", "number", "retries"),
        Field(f"{run}_outcome", "choice", "outcome_passed", ["true", "false"]),
    ]


def _replay_notes(recorded: recording.Recording) -> tuple[dict[str, object], TraceView]:
    _, max_steps, _, max_retries = recorded.command.options
    setup = Setup(recorded.command.task[-1], config=AgentConfig(int(max_steps), int(max_retries)))
    session = recorded.replay()
    with fresh_run(setup) as run:
        result = run.drive(NotesModel(session, run.errors))
        passed = evaluate([result], run.workspace)["scores"][0]["outcome_passed"]
    facts = {"ending": result.termination, "retries": result.retries, "outcome": one_line(passed)}
    return facts, with_exchanges(trace_view(run, diagram=False), session)


def _replay_chat(recorded: recording.Recording) -> tuple[dict[str, object], TraceView]:
    chat = Chat(recorded.command.task[-1], Settings(int(recorded.command.options[-1])))
    chat.drive(TextModel(recorded.replay()))
    tools = sum(iteration.tool in ("search", "calc") for iteration in chat.iterations)
    return {"ending": chat.stop, "tools": tools}, record.trace_view(chat)


@cache
def _replay(run: str, replay: Replay) -> tuple[dict[str, str], TraceView]:
    """What really happened, by the name of the field that asks for it."""
    facts, view = (_replay_chat if run in CHATS else _replay_notes)(replay.recorded())
    return {f"{run}_{fact}": str(value) for fact, value in facts.items()}, view


def _judge_run(run: str, replay: Replay, answer: Answer) -> Finding:
    facts, view = _replay(run, replay)
    finding = judge_run(answer, facts, view, partial(_say, run=run.upper()))
    return replace(finding, trace=view) if finding.ok else finding


def _grade(answer: Answer) -> Verdict:
    round_name = answer.get(ROUND, "")
    if unfinished := unanswered(answer, _worked(round_name)):
        return unfinished
    findings = [_judge_run(*each, answer) for each in replays_of(round_name).items()]
    return Verdict(all(finding.ok for finding in findings), findings)


def _worked(round_name: str = "") -> dict[str, str]:
    replays = replays_of(round_name).items()
    return {field: fact for each in replays for field, fact in _replay(*each)[0].items()}


@lru_cache(maxsize=16)
def _round_fields(round_name: str = "") -> list[Field]:
    return [field for each in replays_of(round_name).items() for field in _fields(*each)]


EXERCISES = [
    Exercise(
        "lab-models-predict",
        ACTIVITY,
        version=2,
        basis="run",
        fields=_round_fields(),
        grade=_grade,
        worked=_worked,
        wrong=lambda: {
            "goal_means_success": _worked() | {"a_outcome": "true"},
            "prose_costs_nothing": _worked() | {"b_retries": "0"},
            "running_out_is_an_answer": _worked() | {"d_ending": "finished"},
            "reasoning_is_calculating": _worked() | {"e_tools": "1"},
        },
        mastery=True,
        rounds=_round_fields,
        round_answer=_worked,
        earlier={1: dict},
    ),
    Exercise(
        "lab-models-explain",
        ACTIVITY,
        version=1,
        basis="self",
        fields=[
            Field("guards", "text", _say("guards")),
            Field("measure", "text", _say("measure")),
            Field("named", "check", _say("named"), heading=_say("checklist")),
            Field("uncaught", "check", _say("uncaught")),
            Field("interval", "check", _say("interval")),
            Field("scope", "check", _say("scope")),
        ],
        mastery=True,
        also_shows=["lab-models-predict"],
    ),
]
