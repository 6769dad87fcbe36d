"""How the time to grade a class grows with its size. Run it as a module to see the figures."""

import json
from functools import cache
from statistics import mean, median
from time import perf_counter

from agent_learning.classroom.report import grade_class, to_csv
from agent_learning.grading import notebook
from agent_learning.grading.exercise import Answer, Exercise
from agent_learning.grading.exercises import all_exercises


@cache
def _answers() -> list[tuple[Exercise, Answer, list[Answer]]]:
    return [
        (exercise, exercise.worked(), list(exercise.wrong().values()))
        for exercise in all_exercises().values()
        if exercise.worked and exercise.wrong
    ]


def sample_notebook(number: int) -> bytes:
    """A learner who tried every exercise twice: one of its known mistakes, then the answer."""
    entries = [
        {
            "id": f"{number}-{exercise.id}-{minute}",
            "at": f"2026-01-01T09:0{minute}:00.000Z",
            "exercise": exercise.id,
            "version": exercise.version,
            "kind": "attempt",
            "field": ("failed", "passed")[minute],
            "value": json.dumps(dict(answer)),
        }
        for exercise, right, wrong in _answers()
        for minute, answer in enumerate([wrong[number % len(wrong)], right])
    ]
    header = {"format": notebook.FORMAT, "version": notebook.VERSION}
    return json.dumps({**header, "learner": f"Learner {number}", "entries": entries}).encode()


def seconds_to_grade(size: int) -> float:
    """From the files' bytes to the CSV."""
    files = {f"{number}.json": sample_notebook(number) for number in range(size)}
    start = perf_counter()
    report = grade_class(files, files.__getitem__)
    to_csv(report, "en")
    elapsed = perf_counter() - start
    if report.skipped:
        raise RuntimeError(f"a sample notebook was not graded: {report.skipped[0]}")
    return elapsed


def measure(rounds: int = 3) -> tuple[float, float]:
    """Median seconds for 30 notebooks and for 300, interleaved."""
    seconds_to_grade(1)  # Imports and the graders' own tables would flatter the ratio.
    # Ten small classes last as long as the large one, so both meet as much of the machine's noise.
    pairs = [(mean(map(seconds_to_grade, [30] * 10)), seconds_to_grade(300)) for _ in range(rounds)]
    return median(small for small, _ in pairs), median(large for _, large in pairs)


if __name__ == "__main__":
    small, large = measure()
    print(f"30 notebooks: {small:.2f} s; 300: {large:.2f} s; ratio {large / small:.1f}")
