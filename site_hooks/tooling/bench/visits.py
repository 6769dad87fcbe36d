"""What one learner does in one new browser profile, and how long each thing takes."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright

from agent_learning.scenario import MAX_STEPS_LIMIT
from site_hooks.tooling import chromium
from site_hooks.tooling.bench.host import Host, gzipped

COMMAND = "evaluate --fixture demo-notes"  # The default fixture gives 73.2 away, so the page asks.
SETTLE_MS = 2500
# Reversed, so that the first worker's marks win over a spare's.
MARKS = "performance.getEntriesByType('mark').reverse().map(m => [m.name, m.startTime])"


def looping(steps: int) -> str:
    return f"{COMMAND} --fault loop --max-steps {steps}"


@contextmanager
def new_profile(playwright: Playwright) -> Iterator[BrowserContext]:
    """On disk, as a learner's is. A private window's cache is too small for stock Pyodide."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        playwright.chromium.launch_persistent_context(folder, **chromium.options()) as context,
    ):
        context.set_default_timeout(120_000)
        stopwatch = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
        context.add_init_script(f"globalThis.firstCommand = {json.dumps(COMMAND)};\n{stopwatch}")
        yield context


class Visit:
    """Opens a page with a command box in a new tab, and runs `evaluate` as soon as it can."""

    def __init__(self, context: BrowserContext, url: str) -> None:
        self.page: Page = context.new_page()
        self.page.wait_for_timeout(SETTLE_MS)
        self.page.goto(url, wait_until="commit")
        self.first_artifact: float = self.page.evaluate("stopwatch.firstArtifact")

    def marks(self) -> dict[str, float]:
        """When the course's runtime reached each stage of starting."""
        return dict(self.page.evaluate(MARKS))

    def longest_task(self) -> float:
        """Browsers report only tasks of 50 ms or more, so 0 means less than that."""
        durations = self.page.evaluate("stopwatch.longTasks.map(task => task.duration)")
        return float(max(durations, default=0))

    def run(self, command: str = COMMAND) -> float:
        return float(self.page.evaluate("command => stopwatch.timed(command)", command))

    def stop_then_run(self) -> float:
        commands = [looping(MAX_STEPS_LIMIT), COMMAND]
        return float(self.page.evaluate("both => stopwatch.stopThenRun(...both)", commands))

    def leave(self) -> None:
        """Close the tab, once the course has finished saving itself."""
        self.page.wait_for_selector("html[data-offline=ready], html:not([data-runtime])")
        self.page.close()

    def memory(self) -> float:
        """Bytes held by the page and its workers after a garbage collection."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("HeapProfiler.collectGarbage")
        usages = [session.send("Runtime.getHeapUsage")]
        targets = session.send("Target.getTargets")["targetInfos"]
        usages += [self._worker_usage(t["targetId"]) for t in targets if t["type"] == "worker"]
        session.detach()
        parts = ("usedSize", "embedderHeapUsedSize", "backingStorageSize")
        return float(sum(usage[part] for usage in usages for part in parts))

    def _worker_usage(self, target: str) -> dict[str, Any]:
        session = self.page.context.new_cdp_session(self.page)
        replies: list[dict[str, Any]] = []
        session.on(
            "Target.receivedMessageFromTarget", lambda e: replies.append(json.loads(e["message"]))
        )
        attached = session.send("Target.attachToTarget", {"targetId": target})
        for count, method in enumerate(("HeapProfiler.collectGarbage", "Runtime.getHeapUsage"), 1):
            message = json.dumps({"id": count, "method": method})
            session.send("Target.sendMessageToTarget", {**attached, "message": message})
            while len(replies) < count:
                self.page.wait_for_timeout(20)
        session.detach()
        usage: dict[str, Any] = replies[-1]["result"]
        return usage


def bytes_needed(playwright: Playwright, folder: Path, page: str) -> float:
    """Gzipped bytes before the first run. What may follow it is withheld, to prove that it may."""
    with Host(folder) as host, new_profile(playwright) as context:
        host.damage = dict.fromkeys(("/library.", "sw.js"), lambda _: None)
        Visit(context, host.url + page)
        return float(sum(len(gzipped(host.read(path) or b"")) for path in set(host.requested)))
