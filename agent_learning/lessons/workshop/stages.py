"""Every stage. A stage is a folder here whose stage.py defines STAGE."""

from importlib import import_module
from pathlib import Path

from agent_learning.workshop.stage import Stage

# Each stage up to this one needs all before it. Each later stage needs these, and no other.
END_OF_PART_ONE = 7

_found: list[Stage] = [
    import_module(f"{__package__}.{file.parent.name}.stage").STAGE
    for file in Path(__file__).parent.glob("*/stage.py")
]
STAGES = {stage.number: stage for stage in sorted(_found, key=lambda stage: stage.number)}
if len(STAGES) < len(_found):
    raise RuntimeError("Two stages of the workshop have the same number.")


def builds_on(number: int) -> int:
    return min(number - 1, END_OF_PART_ONE)


def leading_to(number: int) -> list[Stage]:
    """The stages that a check of this one runs."""
    return [STAGES[each] for each in (*range(1, builds_on(number) + 1), number)]
