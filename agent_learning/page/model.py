"""The model panel: drive a job with replies that the page fetches or a person pastes.

A call cannot wait, so the job is played again from its start with the replies so far, until it ends
or needs one more. The key never comes here: the page adds it to the request that it is handed.
"""

import json
import shlex
from argparse import Namespace
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from agent_learning import cli, strict_json
from agent_learning.agent import DIMENSIONS
from agent_learning.cli import model_options
from agent_learning.cli.usage import UsageError
from agent_learning.conversations.view import ConversationView, Sent, exchanges_view
from agent_learning.messages import Message, Refusal, language
from agent_learning.page import shell
from agent_learning.page.answers import Answers, Question
from agent_learning.view import Detail, TraceView
from agent_learning.wire import endpoint, pasting, recording
from agent_learning.wire.drive import Job, drive
from agent_learning.wire.exchange_details import exchange_details, pretty, with_exchanges
from agent_learning.wire.parts import Json
from agent_learning.wire.recording import Player, Recording
from agent_learning.wire.session import Session, Waiting, parse_body, parse_model

__all__ = ["amend", "converse", "describe", "explain_failure", "paste", "replay"]

Panel = Literal["evaluate", "task", "fix-tests", "react", "workshop"]
# The commands that each panel may run.
PANELS: dict[Panel, list[list[str]]] = {
    "evaluate": [["evaluate"], ["run"]],
    "task": [["evaluate"], ["run"]],
    "fix-tests": [["lab", "fix-tests"]],
    "react": [["lab", "react"], ["lab", "compare"]],
    "workshop": [["workshop", "run"]],
}
# These run a learner's or a model's code, so the page calls them in the sandbox interpreter.
CODE_PANELS = ("task", "fix-tests", "workshop")
RECORDING_FILE = "recording.json"
MAX_PRINTED = 2000

# Base64 by path, as for the command box.
Files = dict[str, str] | None
# The person's answers to an agent's questions so far.
Said = list[str] | None


@dataclass(frozen=True)
class Description:
    command: str
    model: str


@dataclass(frozen=True)
class NextRequest:
    """The request that a run is waiting on. For a chatbot there is only the text."""

    text: str
    url: str = ""
    body: str = ""
    # Sent only with a key, in place of "[key]": Ollama's CORS rules refuse Anthropic's headers.
    key_headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Account:
    """What the host says of an agent's run, once it has ended."""

    tone: Literal["ok", "warn", "bad"]
    lines: list[Message]


@dataclass(frozen=True)
class Progress:
    """How far a run has come."""

    view: TraceView | None
    conversation: ConversationView | None  # for an agent that writes its own requests
    artifact: str | None
    scores: dict[str, bool]
    failure: Message | None
    notice: str | None
    last: list[Detail]  # After a failure the last exchange may have no step to stand beside.
    usage: Message
    calls: int
    recording: str | None
    replay_command: str
    account: Account | None
    question: Question | None
    next: NextRequest | None = None


class Replies:
    """A transport that plays the replies so far, and cannot wait for the next."""

    def __init__(self, replies: Sequence[str], read: Callable[[int, str], object]) -> None:
        self._replies = enumerate(replies, 1)
        self._read = read

    def __call__(self, request: Json) -> object:
        for number, text in self._replies:
            return self._read(number, text)
        raise Waiting


def describe(data: str) -> Description:
    """The command line and the model of an uploaded recording."""
    recorded = recording.read(b64decode(data))
    return Description(recorded.command.line(), recorded.settings.model)


def replay(
    panel: Panel,
    command: str,
    name: str = "",
    data: str = "",
    files: Files = None,
    answers: Said = None,
) -> Progress:
    """Play one of the course's recordings, or an uploaded one."""
    args = _read_line(panel, command, server=False)
    recorded = recording.shipped(name) if name else recording.read(b64decode(data))
    progress = _progress(panel, args, files, recorded.replay(), answers, name or RECORDING_FILE)
    # A run that the notebook kept is opened as an upload, and this is its way to a file.
    return progress if name else replace(progress, recording=recorded.dumps())


def converse(
    panel: Panel,
    command: str,
    replies: list[str],
    vendor: str,
    model: str,
    mode: str,
    address: str,
    files: Files = None,
    answers: Said = None,
) -> Progress:
    """Talk to a server. `next` is what the page should post, and where."""
    args = _read_line(panel, command, server=True)
    if not model.strip():
        raise Refusal("wire.no_model_name")
    vendor, name = parse_model(f"{vendor}:{model}")
    chosen = {"mode": mode, **model_options.settings(args)}
    settings = endpoint.settings_for(vendor, name, address, chosen)
    session = Session(settings, Replies(replies, lambda number, text: parse_body(text)))
    progress = _progress(panel, args, files, session, answers)
    if request := session.waiting:
        url = endpoint.url(settings.shape, address)
        posted = NextRequest(pretty(request), url, json.dumps(request), _key_headers(vendor))
        return replace(progress, next=posted)
    return progress


def paste(
    panel: Panel, command: str, replies: list[str], files: Files = None, answers: Said = None
) -> Progress:
    """Talk to a chatbot through a person. `next` is the text to copy."""
    args = _read_line(panel, command, server=False)
    settings, read = pasting.SETTINGS, pasting.as_reply
    if panel == "workshop":
        settings, read = pasting.AGENT_SETTINGS, pasting.as_reply_to_agent
    session = Session(settings, Replies(replies, read), pasted=True)
    progress = _progress(panel, args, files, session, answers)
    if request := session.waiting:
        return replace(progress, next=NextRequest(pasting.as_text(request)))
    return progress


def amend(request: str, status: int, body: str) -> str:
    """The request to post in place of one that the server refused, or nothing."""
    amended = endpoint.amended(json.loads(request), status, body)
    return json.dumps(amended) if amended else ""


def explain_failure(status: int, body: str, url: str = "") -> Message:
    return endpoint.http_failure(status, body, url).message


def _read_line(panel: Panel, command: str, *, server: bool) -> Namespace:
    """The line means what it means in a terminal, so it is read by the same parser."""
    words, lang = shell.split(command), language.get()
    if not any(words[: len(start)] == start for start in PANELS[panel]):
        allowed = ", ".join(" ".join(start) for start in PANELS[panel])
        raise Refusal("wire.other_panel", allowed=allowed)
    if {"-h", "--help"} & set(words):
        raise Refusal("wire.no_help")
    try:
        args = cli.build_parser(lang, loaded=words[:1]).parse_args(words)
    except UsageError as error:
        raise Refusal("wire.bad_line", reason=error.text(lang).splitlines()[-1]) from None
    model_options.check_for_panel(args, server=server)
    return args


def _progress(
    panel: Panel,
    args: Namespace,
    files: Files,
    session: Session,
    said: Said,
    source: str = RECORDING_FILE,
) -> Progress:
    answers = Answers(said or [])
    if panel == "workshop":
        from agent_learning.workshop.running.person import Person

        # The course's own recordings hold no reply to anything that a person might say.
        args.person = Person(answers.approve, answers.ask if source == RECORDING_FILE else None)
    with shell.in_page(shell.disk_of(files), sandbox=panel in CODE_PANELS) as printed:
        job: Job = args.job(args)
        outcome = drive(job, session)
    notices = [notice.text(language.get()) for notice in outcome.notices]
    if panel == "task":  # What its file printed, and why its check gave no verdict.
        notices += printed.getvalue()[-MAX_PRINTED:].splitlines()

    view, calls = job.view(), len(session.exchanges)
    document = None if outcome.failure else outcome.document
    relayed = [Sent(exchange.request, exchange.reply) for exchange in session.relayed]
    is_new = calls and not isinstance(session.transport, Player)
    # A recording of `run` is named for `evaluate`, whose artifact has more in it.
    words = [args.command, *job.command.task[1:], *job.command.options]
    return Progress(
        view=with_exchanges(view, session) if view else None,
        conversation=_conversation(relayed, document or {}) if relayed else None,
        artifact=strict_json.dumps(document) if document else None,
        scores=_scores(document or {}),
        failure=outcome.failure,
        notice="\n".join(notices),
        last=exchange_details(calls, session.exchanges[-1]) if outcome.failure and calls else [],
        usage=session.usage(),
        calls=calls,
        recording=Recording.of(session, job.command).dumps() if is_new else None,
        replay_command=shlex.join([cli.PROGRAM, *words, "--replay", source]),
        account=_account(outcome.document) if panel == "workshop" and outcome.document else None,
        question=answers.question,
    )


def _account(document: Json) -> Account:
    from agent_learning.workshop.running import account

    return Account(account.verdict(document), account.lines(document))


def _conversation(relayed: Sequence[Sent], document: Json) -> ConversationView:
    changed = document.get("changed", {}).items()
    ending = [Detail(Message("wire.changed_file", path=path), text) for path, text in changed]
    return replace(exchanges_view(relayed), ending=ending)


def _scores(document: Json) -> dict[str, bool]:
    """A trace can end well and still hold a wrong report, so the grader's word goes beside it."""
    scores = document.get("report", {}).get("scores", [])
    return {dimension: score[dimension] for score in scores for dimension in DIMENSIONS}


def _key_headers(vendor: str) -> dict[str, str]:
    if vendor == "openai":
        return {"authorization": "Bearer [key]"}
    return {
        "x-api-key": "[key]",
        "anthropic-version": endpoint.ANTHROPIC_VERSION,
        # Anthropic's server turns pages away unless they say that they mean it.
        "anthropic-dangerous-direct-browser-access": "true",
    }
