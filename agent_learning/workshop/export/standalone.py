"""An exported script's command line."""

import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from agent_learning.messages import Message, Refusal, printable
from agent_learning.wire.live import Server, connected
from agent_learning.wire.parts import APIS, MODES
from agent_learning.workshop.host import Host
from agent_learning.workshop.running import account, computer, options, saved_runs
from agent_learning.workshop.running.options import about
from agent_learning.workshop.running.person import at_terminal, say, visible
from agent_learning.workshop.running.run import Run

MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-haiku-5-5"}
SETTINGS = ("api", "mode", "max_tokens", "temperature")
INTERRUPTED = 130

Agent = Callable[[str, Host], object]


def main(agent: Agent, shape: str) -> int:
    """0 only if the agent is done, and left no changed file with the tests failing."""
    args = _parser(shape).parse_args()
    try:
        return _run(agent, shape, args)
    except Refusal as refusal:
        no_sdk = refusal.message.key == "wire.no_sdk"
        say(Message("host.no_sdk", vendor=shape) if no_sdk else refusal.message)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _parser(shape: str) -> ArgumentParser:
    parser = ArgumentParser()
    add = parser.add_argument
    add("--workspace", metavar="DIR", default=".", help=about("host.flag_workspace"))
    options.add_arguments(parser)
    add("--model", metavar="NAME", default=MODELS[shape], help=about("host.flag_model"))
    add("--base-url", metavar="URL", help=about("flags.base_url"))
    add("--key-env", metavar="NAME", help=about("flags.key_env"))
    add("--timeout", type=float, metavar="SECONDS", help=about("flags.timeout"))
    add("--api", choices=APIS, help=about("flags.api"))
    add("--responses", dest="api", action="store_const", const="responses", help="--api responses")
    add("--mode", choices=MODES, help=about("flags.mode"))
    add("--max-tokens", type=int, metavar="N", help=about("flags.max_tokens"))
    add("--temperature", type=float, metavar="T", help=about("flags.temperature"))
    return parser


def _run(agent: Agent, shape: str, args: Namespace) -> int:
    chosen, folder = options.checked(args), options.workspace(args.workspace)
    earlier, file = _earlier(args.resume, shape), saved_runs.RunFile()
    server = Server(shape, args.base_url, args.key_env, args.timeout)
    settings = {name: getattr(args, name) for name in SETTINGS if getattr(args, name) is not None}
    with (
        connected(server, args.model, settings, say) as session,
        computer.opened(folder, chosen) as place,
    ):
        run = Run(chosen, session, shape, place, at_terminal(args.yes), earlier, say, file.save)
        run.play(agent)
    if run.failure and not run.began:
        raise run.failure
    if run.failure:
        say(run.failure.message)
    if run.error:
        say(Message("host.raised", traceback="".join(traceback.format_exception(run.error))))
    document = run.document()
    file.mention()
    for line in account.lines(document):
        say(line)
    result = run.answer or "" if run.stop == "done" else f"stop: {run.stop}"
    encoding = sys.stdout.encoding or "utf-8"
    print(visible(result).encode(encoding, "backslashreplace").decode(encoding))
    return INTERRUPTED if run.stop == "interrupted" else int(account.verdict(document) == "bad")


def _earlier(path: str | None, shape: str) -> saved_runs.EarlierRun:
    if path is None:
        return saved_runs.EarlierRun()
    try:
        return saved_runs.read(Path(path).read_bytes(), shape)
    except OSError as error:
        raise Refusal("cli.cannot_read", path=printable(path), reason=error.strerror) from None
