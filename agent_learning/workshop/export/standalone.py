"""An exported script's host and command line. The sentences here are also in strings.json."""

import argparse
import itertools
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from agent_learning.workshop.running.desk import Desk, ask, run_command, visible


def main(agent: Callable[[str, Any], Any], connect: Callable[..., Any]) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("task")
    parser.add_argument("--model", help="the model's name on its server")
    parser.add_argument("--base-url", help="another server, such as http://localhost:11434/v1")
    parser.add_argument("--responses", action="store_true", help="use OpenAI's Responses API")
    parser.add_argument("--workspace", type=Path, default=Path(), help="the project's folder")
    parser.add_argument("--test-command", help="how to run the tests, if not with pytest")
    parser.add_argument("--max-turns", type=int, default=20)
    parser.add_argument("--max-request-bytes", type=int, default=100_000)
    parser.add_argument("--yes", action="store_true", help="approve every edit without asking")
    args = parser.parse_args()
    workspace = args.workspace.resolve()
    if not workspace.is_dir():
        parser.error("The workspace is not a folder.")
    post = connect(args)
    desk = Desk(
        workspace,
        lambda question: args.yes or ask(question, "Allow this? Edited code is run here. [y/N]"),
        lambda: run_command(workspace, args.test_command),
        "The tests would run these files, which changed without your approval:",
    )
    # An earlier run's conversation is never written over.
    names = (f"messages-{n}.json" if n > 1 else "messages.json" for n in itertools.count(1))
    saved = next(Path(name).resolve() for name in names if not os.path.lexists(name))
    turns = itertools.count(1)

    def send(body: dict[str, Any]) -> Any:
        if (turn := next(turns)) > args.max_turns:
            sys.exit("The agent went past --max-turns, and was stopped.")
        if len(json.dumps(body, ensure_ascii=False).encode()) > args.max_request_bytes:
            raise ValueError("The request is over --max-request-bytes.")
        print(f"[{turn}/{args.max_turns}]", file=sys.stderr, flush=True)
        with desk.host_at_work():
            reply, message = post(body)
            kept = body | {"messages": [*body["messages"], message]}
            saved.write_text(json.dumps(kept, ensure_ascii=False, indent=1), encoding="utf-8")
        return reply

    host = SimpleNamespace(send=send, approve=desk.approve, run_tests=desk.run_tests)
    host.workspace = workspace
    host.max_turns, host.max_request_bytes = args.max_turns, args.max_request_bytes
    try:
        result = agent(args.task, host)
    except ConnectionError as failure:
        sys.exit(visible(failure))
    finally:
        if saved.exists():
            print("The conversation is in", saved.name, file=sys.stderr)
    print(visible(result["answer"] if result["stop"] == "done" else f"stop: {result['stop']}"))
