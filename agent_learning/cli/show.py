"""`show`: an artifact's trace or an agent's log, for a person to read."""

from argparse import ArgumentParser, Namespace

from agent_learning import artifact
from agent_learning.agent import DIMENSIONS
from agent_learning.cli import files, show_lab
from agent_learning.cli.usage import meaning
from agent_learning.conversations import records, saved, text
from agent_learning.messages import Message, printable
from agent_learning.view import artifact_view


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("artifact", metavar="ARTIFACT", help=meaning("flags.shown"))


def run(args: Namespace) -> int:
    shown = files.load(args.artifact, lambda data: _read(data, args.lang))
    if isinstance(shown, str):
        print(shown)
    else:
        _print_run(shown, args.lang)
    return 0


def _read(data: bytes, lang: str) -> artifact.Artifact | str:
    document = records.parse(data)
    if not _is_ours(document):
        return "\n".join(text.lines(saved.saved_view(document), lang))
    document = artifact.parse(data)  # More strictly than another program's log.
    return show_lab.describe(document) or artifact.from_parsed(data, document)


def _is_ours(document: object) -> bool:
    """An artifact, sound or not, or a prediction that was taken for one."""
    match document:
        case {"messages": _} | {"trace": [{"role": _}, *_]}:
            return False
        case (
            {"setup": dict()} | {"evidence": dict()} | {"result": {"trace": _}} | {"trace": list()}
        ):
            return True
    return False


def _print_run(shown: artifact.Artifact, lang: str) -> None:
    result, config = shown.result, shown.setup.config
    player = shown.document["evidence"]["model_adapter"]
    fault = f", fault {shown.setup.fault}" if shown.setup.fault else ""
    print(printable(f"{shown.setup.fixture} ({player}{fault})"), end="\n\n")

    for number, event in enumerate(artifact_view(shown).events, 1):
        print(f"{number:>3}. {event.title}\n     -> {event.result}")
        if isinstance(event.note, Message):
            print(f"        {event.note.text(lang)}")

    print(f"\ntermination  {printable(result['termination'])}")
    print(f"status       {printable(result['status'])}")
    print(f"steps        {result['steps']} (max_steps {config.max_steps})")
    print(f"retries      {result['retries']} (max_retries {config.max_retries})")
    if report := shown.document.get("report"):
        print()
        for name in DIMENSIONS:
            mark = Message("audit.pass" if report["metrics"].get(name) else "audit.fail")
            print(f"[{mark.text(lang)}] {name}")
