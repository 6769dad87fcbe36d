"""The speed targets, and whether a set of samples meets them."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median

FIGURES = Path(__file__).with_name("figures.json")


@dataclass(frozen=True)
class Target:
    """`measured` may be at most `limit` times `baseline`, or at most `limit` if there is none."""

    name: str
    measured: str
    baseline: str | None
    limit: float
    unit: str = "ms"


TARGETS = (
    Target("first", "course.first", "stock.first", 0.30),
    Target("slow", "course.slow", "stock.slow", 0.65),
    Target("return", "course.return", "stock.return", 0.18),
    Target("stop", "course.stop", "stock.stop", 0.10),
    Target("run", "course.run", "cli.run", 1),
    Target("bytes", "course.bytes", None, 5_395_994, "MB"),
    Target("longest_task", "course.longest_task", None, 100),
    Target("memory", "course.memory_500", "course.memory_50", 1.1, "MB"),
    Target("steps_cli", "cli.steps_10000", "cli.steps_1000", 12),
    Target("steps_page", "course.steps_10000", "course.steps_1000", 12),
    Target("check", "course.check", None, 500),
    Target("workshop", "course.workshop", None, 2000),
    Target("preview", "preview.page", "preview.start", 0.15),
    Target("preview_string", "preview.string", "preview.start", 1),
    Target("workspace", "cli.workspace_50000", "cli.workspace_500", 3),
    Target("notebooks", "cli.notebooks_300", "cli.notebooks_30", 12),
    Target("log", "cli.log_50", "cli.log_5", 12),
    Target("log_memory", "cli.log_memory_50", "cli.log_memory_5", 12, "MB"),
)


@dataclass(frozen=True)
class Result:
    target: Target
    measured: float
    baseline: float | None

    @property
    def figure(self) -> float:
        return self.measured / self.baseline if self.baseline else self.measured

    @property
    def met(self) -> bool:
        return self.figure <= self.target.limit

    def cells(self) -> list[str]:
        """Measured, baseline, their ratio and the limit, as they are shown."""
        if self.baseline is None:
            return [self._amount(self.measured), "", "", self._amount(self.target.limit)]
        amounts = [self._amount(self.measured), self._amount(self.baseline)]
        return [*amounts, f"{self.figure:.3f} ×", f"{self.target.limit:g} ×"]

    def _amount(self, value: float) -> str:
        return f"{value / 1e6:.2f} MB" if self.target.unit == "MB" else f"{value:,.0f} ms"

    def __str__(self) -> str:
        cells = "".join(f"{cell:>12}" for cell in self.cells())
        return f"{self.target.name:<14}{cells}  {'met' if self.met else 'MISSED'}"


def judge(samples: dict[str, list[float]]) -> list[Result]:
    """A target that is newer than the samples has no result."""
    return [
        Result(t, median(samples[t.measured]), median(samples[t.baseline]) if t.baseline else None)
        for t in TARGETS
        if t.measured in samples
    ]
