"""How each LMS names a learner's place in the zip of an assignment."""

import re
from collections.abc import Iterable

# A folder, or with "Download submissions in folders" off, the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_file_?")
# user-assignment - name - time, unless the numbers are a school year. Each hand-in has a folder.
_BRIGHTSPACE = re.compile(r"(?!20\d\d-20\d\d )(?P<id>\d{3,})-\d{3,} - (?P<name>.+?) ?- ")
# assignment_user_attempt_time_file, with "attempt" in the teacher's language. The assignment and
# the user may both hold underscores, so only the two together are sure to tell learners apart.
_BLACKBOARD = re.compile(r"(?P<id>[^_]*_(?P<name>.+?))_[^\W\d_]+_\d{4}(?:-\d\d){5}(?:_|\.txt$)")
# name_LATE_user_attachment_file, unless the numbers are a date. Anonymous grading has no name.
_CANVAS = re.compile(
    r"(?!LATE_)(?P<name>(?:[\w-]|[^\x00-\x7f\w])*?)_(?:LATE_)?"  # \w lacks combining marks.
    r"(?!20\d\d_[01]\d[0-3]\d_)(?P<id>\d+)_[1-9]\d{2,}_"
)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[^\W_]+))_[1-9]\d{2,}_")

_ANYWHERE = (_MOODLE, _BRIGHTSPACE)
_FILES_ONLY = (_BLACKBOARD, _CANVAS_ANONYMOUS, _CANVAS)


def learner_in(part: str, *, is_folder: bool) -> re.Match[str] | None:
    """The `name` and `id` that one part of a path starts with, if an LMS wrote it."""
    layouts = _ANYWHERE if is_folder else _ANYWHERE + _FILES_ONLY
    return next(filter(None, (layout.match(part) for layout in layouts)), None)


def receipts(paths: Iterable[str]) -> set[str]:
    """Blackboard's note beside each attempt's files. One alone is a learner who sent no file."""
    found = (re.match(r".*_\d{4}(?:-\d\d){5}(?=_)", path) for path in paths)
    return {f"{start[0]}.txt" for start in found if start}
