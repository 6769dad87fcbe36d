"""A program written against the release keeps working."""

import pytest

from agent_learning.grading.exercises import all_exercises
from tests.release.describe import CASES, ROOT, flags, released


@pytest.mark.parametrize(("command", "options"), released("flags").items())
def test_every_flag_remains_with_its_choices(command, options):
    present = flags()[command]
    assert options.keys() <= present.keys()
    for option, choices in options.items():
        assert not present[option] or set(choices) <= set(present[option])


def test_every_page_keeps_its_address():
    pages = (CASES / "release" / "pages.txt").read_text().split()
    assert [page for page in pages if not (ROOT / "docs" / page).is_file()] == []


def test_every_exercise_keeps_its_id_and_its_activity():
    present = {exercise.id: exercise.activity for exercise in all_exercises().values()}
    assert released("exercises").items() <= present.items()
