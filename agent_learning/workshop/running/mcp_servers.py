"""MCP servers as plain functions. The official SDK does the transport and the versions."""

import math
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import count
from typing import Any

from agent_learning.messages import Message, Refusal, printable
from agent_learning.workshop.host import Json
from agent_learning.workshop.running.programs import Programs

START_SECONDS = 30
MAX_LOG = 600


@contextmanager
def started(
    name: str, argv: list[str], programs: Programs
) -> Iterator[Callable[[str, Json], Json]]:
    """The function raises a Refusal if the server hangs or dies."""
    try:
        modules = ("mcp", "mcp.types", "anyio", "anyio.from_thread", "pydantic")
        mcp, types, anyio, threads, pydantic = map(import_module, modules)
        client_class = mcp.Client
    except (ImportError, AttributeError):
        raise Refusal("host.no_mcp") from None
    program = mcp.StdioServerParameters(command=argv[0], args=argv[1:], env=programs.env)
    to_start, ids = min(START_SECONDS, programs.seconds), count(1)

    def failure(what: Message) -> Refusal:
        log.seek(max(0, log.seek(0, 2) - 64 * MAX_LOG))
        said = programs.masks.applied(log.read().decode(errors="replace")).strip()[-MAX_LOG:]
        lines = "\n".join(map(printable, said.splitlines()))
        return Refusal("host.mcp_failed", name=name, what=what, log=lines or "-")

    async def hold(task_status: Any) -> None:
        transport = mcp.stdio_client(program, errlog=log)
        with anyio.fail_after(to_start) as limit:
            async with client_class(transport, read_timeout_seconds=programs.seconds) as client:
                limit.deadline = math.inf
                task_status.started(client.session)
                await anyio.sleep_forever()

    def request(method: str, params: Json) -> Json:
        sent = types.Request[Json, str](method=method, params=params or {})
        envelope = {"jsonrpc": "2.0", "id": next(ids)}
        try:
            result = portal.call(session.send_request, sent, pydantic.TypeAdapter(Json))
        except mcp.RequestTimeoutError:
            raise failure(Message("host.mcp_silent", seconds=programs.seconds)) from None
        except mcp.ConnectionClosedError:
            raise failure(Message("host.mcp_ended")) from None
        except mcp.MCPError as refused:
            error = refused.error.model_dump(mode="json", exclude_none=True)
            return envelope | {"error": programs.masks.applied(error)}
        except pydantic.ValidationError:
            return envelope | {"error": {"code": -32603, "message": "The reply is not valid MCP."}}
        # A tool's name or schema has to reach the model as it is.
        listing = method == "tools/list"
        return envelope | {"result": result if listing else programs.masks.applied(result)}

    with tempfile.TemporaryFile("a+b") as log, threads.start_blocking_portal() as portal:
        try:
            holding, session = portal.start_task(hold)
        except TimeoutError:
            raise failure(Message("host.mcp_silent", seconds=to_start)) from None
        except OSError as error:
            reason = printable(f"{argv[0]}: {error.strerror}")
            raise failure(Message("host.mcp_not_started", reason=reason)) from None
        except Exception:  # The SDK's errors come in groups, and the server's log says more.
            raise failure(Message("host.mcp_ended")) from None
        try:
            yield request
        finally:
            with suppress(RuntimeError):
                holding.cancel()
