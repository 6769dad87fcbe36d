"""Code answers that a teacher chose to run again. Only `run_again` runs anything."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from agent_learning.grading.exercise import Answer, Exercise, Finding, Verdict
from agent_learning.grading.exercises import all_exercises, find_exercise
from agent_learning.grading.notebook import Entry, answer_in
from agent_learning.grading.progress import by_exercise
from agent_learning.grading.standing import Rerun, record_of
from agent_learning.messages import LANGUAGES, Message


@dataclass(frozen=True)
class Job:
    exercise: str
    version: int
    answer: str  # as JSON, with its keys sorted


@dataclass(frozen=True)
class Remark:
    """A finding in every language, since it is made in one interpreter and shown by another."""

    ok: bool | None
    key: str
    field: str | None
    texts: dict[str, str]


@dataclass(frozen=True)
class Result:
    job: Job
    outcome: Literal["passed", "failed", "unfinished"]
    remarks: list[Remark] = field(compare=False)


class _Said(Message):
    """Keeps its key, which names the kind of mistake."""

    def text(self, lang: str = "en") -> str:
        return str(self.params.get(lang, ""))


def run_again(job: Job) -> Result:
    """Runs the learner's code, so call it only in an interpreter that is then thrown away."""
    verdict = find_exercise(job.exercise).judge(answer_in(job.answer) or {})
    remarks = [
        Remark(f.ok, f.text.key, f.field, {lang: f.text.text(lang) for lang in LANGUAGES})
        for f in verdict.findings
    ]
    return Result(job, "passed" if verdict.passed else "failed", remarks)


def verdicts_of(results: Sequence[Result]) -> Rerun:
    known = {result.job: result for result in results}

    def verdict(exercise: Exercise, answer: Answer) -> Verdict | None:
        if not (result := known.get(_job(exercise, answer))):
            return None
        if result.outcome == "unfinished":
            return Verdict(False, [Finding(False, Message("classroom.unfinished"))])
        findings = [Finding(r.ok, _Said(r.key, **r.texts), r.field) for r in result.remarks]
        return Verdict(result.outcome == "passed", findings)

    return verdict


def jobs_in(entries: Sequence[Entry]) -> Iterator[Job]:
    """What decides a standing, which is every claim of a pass, and the answer that is shown."""
    for id, log in by_exercise(entries).items():
        if (exercise := all_exercises().get(id)) and exercise.runs_code:
            checks = record_of(exercise, log).checks
            for check in checks:
                if check.claimed and (check.verdict.passed or check is checks[-1]):
                    yield _job(exercise, check.answer)


def _job(exercise: Exercise, answer: Mapping[str, str]) -> Job:
    return Job(exercise.id, exercise.version, json.dumps(dict(answer), sort_keys=True))
