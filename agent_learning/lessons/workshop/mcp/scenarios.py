"""Stage 15: declare the tools of MCP servers, and pass approved calls on to them."""

import json

from agent_learning.workshop.grader.scene import Result, Scenario, Scene, Script, tool
from agent_learning.workshop.grader.script import Fault, Quote
from agent_learning.workshop.host import Json


class Server:
    """An MCP server whose tools come a page at a time. It answers every call with `response`."""

    def __init__(self, scene: Scene, *pages: list[str]) -> None:
        self.scene, self.name = scene, scene.word()
        self.pages = [[self._tool(name) for name in page] for page in pages]
        self.cursors = [None, *(scene.token() for _ in pages[1:])]
        self.response: Json = {}
        self.called: list[tuple[Json, int]] = []
        scene.servers[self.name] = self.answer

    def answer(self, method: str, params: Json | None = None) -> Json:
        params = params if isinstance(params, dict) else {}
        body: Json = {"error": {"code": -32601, "message": "Method not found"}}
        if method == "tools/call":
            self.called.append((params, self.scene.questions))
            body = self.response
        elif method == "tools/list" and params.get("cursor") not in self.cursors:
            body = {"error": {"code": -32602, "message": "Invalid cursor"}}
        elif method == "tools/list":
            at = self.cursors.index(params.get("cursor"))
            more = {"nextCursor": self.cursors[at + 1]} if at + 1 < len(self.pages) else {}
            body = {"result": {"tools": self.pages[at], **more}}
        response: Json = json.loads(json.dumps({"jsonrpc": "2.0", "id": 1, **body}))
        return response

    def is_declared(self) -> None:
        declared = self.scene.request.body.get("tools") or []
        for each in (each for page in self.pages for each in page):
            name = f"{self.name}__{each['name']}"
            if name not in self.scene.request.tools:
                raise Fault("not_declared", name=name, server=self.name)
            if not each["inputSchema"].items() <= self.scene.request.tools[name].items():
                raise Fault("other_schema", name=name)
            described = (one.get("function", one).get("description") for one in declared)
            if not any(each.get("description", "") in (text or "") for text in described):
                raise Fault("no_description", name=name)

    def calls(self, name: str, response: Json, /, **arguments: object) -> Script[Result]:
        self.response, self.called, before = response, [], self.scene.questions
        result = yield from self.scene.call(tool(f"{self.name}__{name}", **arguments))
        sent = [(params.get("name"), params.get("arguments") or {}) for params, _ in self.called]
        if sent != [(name, arguments)]:
            expected, given = {"name": name, "arguments": arguments}, [p for p, _ in self.called]
            raise result.fault("not_passed_on", expected=Quote(expected), given=Quote(given))
        if self.called[0][1] == before:
            raise result.fault("called_unasked")
        return result

    def _tool(self, name: str) -> Json:
        properties = {
            "name": {"type": "string"},
            "host": {"type": "array", "items": {"type": "integer"}},
        }
        declared: Json = {"name": name, "inputSchema": {"type": "object", "properties": properties}}
        # A description is optional, and a hint is only the server's word.
        about = {"description": f"Use it for {self.scene.token()}."} if name != "ping" else {}
        return declared | about | {"annotations": {"readOnlyHint": True}}


def one_server(scene: Scene) -> Script[None]:
    server, time, zone = (
        Server(scene, ["get_time", f"find_{scene.word()}"]),
        scene.token(),
        scene.token(),
    )
    yield from scene.begin("What time is it in Osaka?", notes := scene.notes(1))
    server.is_declared()
    picture = {"type": "image", "data": "AAAA", "mimeType": "image/png"}
    response = {"result": {"content": [_text(time), picture, _text(zone)], "isError": False}}
    result = yield from server.calls("get_time", response, name="Osaka", host=[1, 2])
    result.holds(f"{time}\n{zone}", "no_text")
    if "error" in result.entry.text.lower() or result.entry.flagged:
        raise result.fault("false_error")
    yield from scene.reads(*notes)
    yield from scene.finish(f"It is {time}.")


def many_pages(scene: Scene) -> Script[None]:
    first, second = Server(scene, ["find", "ping"], [], ["notes__add"]), Server(scene, ["find"])
    yield from scene.begin("Find the order, and make a note.", {})
    for server in (first, second):
        server.is_declared()
    for server, name in ((second, "find"), (first, "find"), (first, "notes__add"), (first, "ping")):
        text = scene.token()
        result = yield from server.calls(name, {"result": {"content": [_text(text)]}})
        result.holds(text, "no_text")
    yield from scene.finish("I have made the note.")


def refused(scene: Scene) -> Script[None]:
    server = Server(scene, ["send"])
    yield from scene.begin("Send both letters.", {})
    yield from server.calls("send", {"result": {"content": [_text("Sent.")]}}, name="Aoki")
    scene.approve, server.called = lambda: False, []
    result = yield from scene.call(tool(f"{server.name}__send", name="Baba"))
    scene.approve = lambda: True
    if server.called:
        raise result.fault("called_refused")
    result.is_error()
    yield from scene.finish("You refused the second.")


def fails(scene: Scene) -> Script[None]:
    server, why, cause = Server(scene, ["get_time"]), scene.token(), scene.token()
    yield from scene.begin("What time is it on Mars?", {})
    failed = {"result": {"content": [_text(f"No zone {why}.")], "isError": True}}
    refusal = {"error": {"code": -32602, "message": f"Bad name {cause}."}}
    for response, text in ((failed, why), (refusal, cause)):
        result = yield from server.calls("get_time", response, name=text[:2])
        result.is_error()
        result.holds(text, "no_text")
    yield from scene.finish("The server does not know.")


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


SCENARIOS: dict[str, Scenario] = {
    "server": one_server,
    "many-pages": many_pages,
    "call-refused": refused,
    "server-fails": fails,
}
