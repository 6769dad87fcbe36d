"""The tables of manual/figures.md, from the samples that the benchmark last wrote."""

import json
from pathlib import Path
from statistics import median
from typing import Any

from site_hooks.plugin.tables import table
from site_hooks.plugin.words import translator
from site_hooks.tooling.bench.targets import FIGURES, judge

__all__ = ["bench_machine", "bench_profile", "bench_results"]

t = translator(Path(__file__).with_suffix(".json"))

VISITS = ("first", "slow", "return")
# Each stage's end, as a suffix of the visit's name. The visit itself ends with the artifact.
STAGES = {"script": ".script", "files": ".files", "python": ".python", "artifact": ""}


def figures() -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(FIGURES.read_bytes())
    if stored["format"] != 1:
        raise ValueError(f"{FIGURES.name} has format {stored['format']}. Run the benchmark again.")
    return stored


def bench_machine() -> str:
    return t("machine", rounds=figures()["rounds"], **figures()["machine"])


def bench_results() -> str:
    header = [t(key) for key in ("what", "measured", "baseline", "ratio")]
    samples, rows = figures()["samples"], []
    for result in judge(samples):
        measured, baseline, ratio, _ = result.cells()
        if len(values := samples[result.target.measured]) > 1:
            measured += f" ({min(values):,.0f}–{max(values):,.0f})"
        rows.append([t(result.target.name), measured, baseline, ratio])
    return table(header, rows)


def bench_profile() -> str:
    samples = figures()["samples"]
    rows = [
        [t(f"stage_{stage}"), *(f"{median(samples[f'course.{v}{end}']):,.0f} ms" for v in VISITS)]
        for stage, end in STAGES.items()
    ]
    return table([t("stage"), *(t(f"visit_{visit}") for visit in VISITS)], rows)
