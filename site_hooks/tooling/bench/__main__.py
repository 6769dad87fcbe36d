"""Takes every measurement, course and stock in turn, and writes figures.json."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import date
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from site_hooks.bundles.runtime import PYODIDE
from site_hooks.tooling import building, chromium, machine
from site_hooks.tooling.bench import checks, logs, notebooks, preview, stock, targets, workspace
from site_hooks.tooling.bench.host import Host, gzipped
from site_hooks.tooling.bench.visits import COMMAND, Visit, bytes_needed, looping, new_profile
from site_hooks.tooling.environment import ROOT, CannotGoOn, say

SLOW_LINE_MBIT = 20
Samples = dict[str, list[float]]


def cli_time(command: str) -> float:
    program = [sys.executable, "-m", "projects.agent_learning.cli", *command.split()]
    started = time.perf_counter()
    subprocess.run(program, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - started) * 1000


def measure_starts(
    playwright: Playwright, name: str, folder: Path, page: str, into: Samples
) -> None:
    def note(situation: str, visit: Visit) -> None:
        into[f"{name}.{situation}"].append(visit.first_artifact)
        for mark, moment in visit.marks().items():
            into[f"{name}.{situation}.{mark}"].append(moment)

    with Host(folder) as host, new_profile(playwright) as context:
        visit = Visit(context, host.url + page)
        note("first", visit)
        into[f"{name}.longest_task"].append(visit.longest_task())
        visit.leave()
        visit = Visit(context, host.url + page)
        note("return", visit)
        into[f"{name}.stop"].append(visit.stop_then_run())
    slow_host = Host(folder, compress=True, mbit_per_s=SLOW_LINE_MBIT)
    with slow_host, new_profile(playwright) as context:
        note("slow", Visit(context, slow_host.url + page))


def measure_runs(playwright: Playwright, site: Path, rounds: int, into: Samples) -> None:
    with Host(site) as host, new_profile(playwright) as context:
        Visit(context, host.url + "playground/").leave()
        visit = Visit(context, host.url + "playground/")
        for count in range(2, 501):
            elapsed = visit.run()
            if count <= 21:
                into["course.run"].append(elapsed)
                into["cli.run"].append(cli_time(COMMAND))
            if count in (50, 500):
                into[f"course.memory_{count}"].append(visit.memory())
        for _ in range(rounds):
            for steps in (1_000, 10_000):
                visit.run()  # So that clearing a long output is not charged to the next.
                into[f"course.steps_{steps}"].append(visit.run(looping(steps)))
                into[f"cli.steps_{steps}"].append(cli_time(looping(steps)))


def measure(playwright: Playwright, site: Path, rounds: int) -> Samples:
    samples: Samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as stock_folder:
        stock.write_site(Path(stock_folder))
        sites = [("course", site, "playground/"), ("stock", Path(stock_folder), "")]
        for name, folder, page in sites:
            for path in filter(Path.is_file, folder.rglob("*")):
                gzipped(path.read_bytes())  # A real host has this done before anyone asks.
            samples[f"{name}.bytes"].append(bytes_needed(playwright, folder, page))
        for number in range(1, rounds + 1):
            say(f"Start-up, round {number} of {rounds}")
            for name, folder, page in sites:
                measure_starts(playwright, name, folder, page, samples)
            sites.reverse()
    say("Runs")
    measure_runs(playwright, site, rounds, samples)
    say("First checks")
    samples |= checks.measure(playwright, site, rounds)
    say("The live preview")
    samples.update(preview.measure(rounds))
    say("An agent in a large project")
    samples |= workspace.measure(rounds)
    say("Opening logs")
    samples.update(logs.measure())
    say("Grading a class")
    for size, seconds in zip((30, 300), notebooks.measure(), strict=True):
        samples[f"cli.notebooks_{size}"].append(seconds * 1000)
    return samples


def describe_machine(playwright: Playwright) -> dict[str, object]:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    with chromium.launch(playwright) as browser:
        return {
            "date": date.today().isoformat(),
            "cpu": model[1] if model else platform.processor() or platform.machine(),
            "cores": os.cpu_count(),
            "system": platform.system(),
            "load": round(os.getloadavg()[0], 1) if hasattr(os, "getloadavg") else None,
            "chromium": browser.version,
            "python": platform.python_version(),
            "pyodide": json.loads((PYODIDE / "package.json").read_bytes())["version"],
        }


def main() -> None:
    parser = argparse.ArgumentParser("python course.py bench", description=__doc__)
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=9, metavar="N")
    parser.add_argument("--output", type=Path, default=targets.FIGURES, metavar="FILE")
    args = parser.parse_args()
    machine.provide_chromium()
    with sync_playwright() as playwright:
        about = describe_machine(playwright)
        building.build_site()
        samples = measure(playwright, building.SITE, args.rounds)
    rounded = {name: [round(value, 1) for value in values] for name, values in samples.items()}
    figures = {"format": 1, "machine": about, "rounds": args.rounds, "samples": rounded}
    args.output.write_text(json.dumps(figures, indent=1, sort_keys=True) + "\n", "utf-8")
    for result in targets.judge(rounded):
        print(result)
    say(f"Wrote {args.output}")


if __name__ == "__main__":
    try:
        main()
    except CannotGoOn as problem:
        sys.exit(f"course.py: {problem}")
