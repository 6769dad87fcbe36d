"""Every exercise of the course. A lesson lists its own as EXERCISES, in its exercises.py."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from agent_learning.grading.exercise import Exercise
from agent_learning.messages import Refusal, quoted


@cache
def all_exercises() -> dict[str, Exercise]:
    """By id, in the order of their activities."""
    found: dict[str, Exercise] = {}
    for module in _modules():
        for exercise in getattr(import_module(module), "EXERCISES", ()):
            if found.setdefault(exercise.id, exercise) is not exercise:
                raise RuntimeError(f"two exercises have the id {exercise.id}")
    return dict(sorted(found.items(), key=lambda item: item[1].activity))


def find_exercise(exercise_id: str) -> Exercise:
    if exercise_id not in all_exercises():
        raise Refusal("exercise.unknown", id=quoted(exercise_id))
    return all_exercises()[exercise_id]


def _modules() -> Iterator[str]:
    root = Path(__file__).parents[2]
    for file in sorted(root.glob("agent_learning/lessons/**/exercises.py")):
        yield ".".join(file.relative_to(root).with_suffix("").parts)
