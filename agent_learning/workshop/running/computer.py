"""What a run may start on a real computer: the tests, commands and MCP servers."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from agent_learning.workshop.host import Tests
from agent_learning.workshop.running import mcp_servers
from agent_learning.workshop.running.options import Options
from agent_learning.workshop.running.programs import Programs
from agent_learning.workshop.running.run import Workplace


@contextmanager
def opened(
    folder: Path, options: Options, tests: Callable[[], Tests] | None = None
) -> Iterator[Workplace]:
    """`tests` stands in for the folder's own."""
    programs = Programs(folder, options.pass_env, options.seconds)
    with ExitStack() as stack:
        # Programs have sessions of their own, so a closed terminal would not end them.
        in_main = threading.current_thread() is threading.main_thread()
        for number in (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP")):
            if number and in_main and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        if not (tests or options.test_command or options.no_tests):
            programs.find_tests()
        servers = {
            name: stack.enter_context(mcp_servers.started(name, argv, programs))
            for name, argv in options.servers.items()
        }
        own_tests = partial(programs.run_tests, options.test_command)
        yield Workplace(folder, tests or own_tests, programs.run, servers)
