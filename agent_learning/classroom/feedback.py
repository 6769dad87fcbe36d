"""The teacher's reviews as files, one for each learner, which import as any notebook does."""

import io
import re
from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from agent_learning.classroom.handed_in import unused
from agent_learning.classroom.roster import Person
from agent_learning.grading import notebook

_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]|^\.+')


def feedback_file(person: Person) -> str:
    """Nothing of the learner's own is in it, so it can never cover what they have done since."""
    name = person.submissions[0].file_owner.name
    return notebook.write(notebook.Notebook(name, person.reviews))


def file_stem(person: Person, kind: str) -> str:
    return "-".join([kind, *re.findall(r"\w+", person.name)])[:60]


def feedback_zip(people: Sequence[Person]) -> bytes:
    """Named as the download was, so that namesakes get their own."""
    data, taken = io.BytesIO(), set[str]()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for person in people:
            if not person.reviews:
                continue
            slots = (each.file_owner.slot for each in person.submissions)
            prefix = next((slot.prefix for slot in slots if slot), "")
            start = "/".join(_NOT_IN_A_NAME.sub("_", part) for part in prefix.split("/"))
            name = unused(start + file_stem(person, "feedback"), taken)
            archive.writestr(f"{name}.json", feedback_file(person))
    return data.getvalue()
