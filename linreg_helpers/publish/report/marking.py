"""Judges every student's answers anew, and counts what went wrong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from ...exercises import Exercise, Feedback
from ...exercises.saved import Attempt, replay
from ...exercises.saved.attempts import apply
from ...exercises.slips import Slip
from ...language import tr

State = Literal["finished", "undecided", "started", "changed", "untried"]
Judged = list[tuple[Attempt, Feedback]]
COMMONEST = 5


def in_words(state: State) -> str:
    return {
        "finished": tr("finished"),
        "undecided": tr("undecided"),
        "started": tr("started"),
        "changed": tr("question changed"),
        "untried": tr("not tried"),
    }[state]


class MarkedWork(NamedTuple):
    state: State
    wrong: int = 0  # how many answers were wrong, before any finished it
    doubtful: str = ""  # the last answer, if the checker could not decide it


class Mistake(NamedTuple):
    slip: Slip | None
    example: str  # as one student typed it
    students: int


@dataclass
class Result:
    """How the class did on one exercise."""

    exercise: Exercise
    label: str
    marks: dict[str, MarkedWork]  # by student
    mistakes: list[Mistake]  # the commonest

    @property
    def finished(self) -> int:
        return sum(mark.state == "finished" for mark in self.marks.values())


def results_of(
    exercises: Sequence[Exercise], students: Mapping[str, list[Attempt]]
) -> list[Result]:
    """A lecturer's own exercises are labelled Q1, Q2, … in the order of their notebook."""
    own = [exercise for exercise in exercises if not exercise.number]
    by_key = {name: _by_key(attempts, exercises) for name, attempts in students.items()}
    results = []
    for exercise in exercises:
        key, question = exercise.key, exercise.fingerprint
        once = partial(_apply_once, known={})
        judged = {name: list(replay(exercise, work[key], once)) for name, work in by_key.items()}
        marks = {name: _mark_of(judged[name], work[key], question) for name, work in by_key.items()}
        label = exercise.number or f"Q{own.index(exercise) + 1}"
        results.append(Result(exercise, label, marks, _commonest_mistakes(judged)))
    return results


def _by_key(attempts: list[Attempt], exercises: Sequence[Exercise]) -> dict[str, list[Attempt]]:
    """A typed exercise that its lecturer has reworded since is known by its fingerprint."""
    keys = {exercise.key for exercise in exercises}
    reworded = {e.fingerprint: e.key for e in exercises if not (e.number or e.options)}
    found = defaultdict(list)
    for attempt in attempts:
        if attempt.exercise not in keys and attempt.question in reworded:
            attempt = replace(attempt, exercise=reworded[attempt.question])
        found[attempt.exercise].append(attempt)
    return found


def _apply_once(
    exercise: Exercise, attempt: Attempt, known: dict[object, Feedback]
) -> Feedback | None:
    """A class repeats itself, so each answer is judged once after each line that it follows."""
    if attempt.action != "answer":
        return apply(exercise, attempt)
    before = [replace(line, typed="", reading=None) for line in exercise.lines[-1:]]
    case = (*before, attempt.text, attempt.reading)
    if case not in known:
        try:
            known[case] = exercise.check(attempt.text, attempt.reading)
        except Exception:  # one answer must not cost the class its report
            known[case] = Feedback("undecided", "")
    elif line := known[case].line:
        exercise.lines.append(line)
    return known[case]


def _mark_of(judged: Judged, attempts: list[Attempt], question: str) -> MarkedWork:
    """Once finished, an exercise stays so, whatever its student tries afterwards."""
    statuses = [feedback.status for _, feedback in judged]
    if "right" in statuses:
        return MarkedWork("finished", statuses[: statuses.index("right")].count("wrong"))
    if statuses[-1:] in (["undecided"], ["ambiguous"]):
        return MarkedWork("undecided", statuses.count("wrong"), judged[-1][0].text)
    if any(attempt.question == question for attempt in attempts):
        return MarkedWork("started", statuses.count("wrong"))
    return MarkedWork("changed" if attempts else "untried")


def _commonest_mistakes(students: Mapping[str, Judged]) -> list[Mistake]:
    """Wrong answers are one mistake if they have the same slip, or else the same reading."""
    examples: dict[str, tuple[Slip | None, str]] = {}
    made_by = defaultdict(set)
    for name, judged in students.items():
        for attempt, feedback in judged:
            if feedback.status == "wrong":
                kind = feedback.slip or feedback.reading or attempt.text
                examples.setdefault(kind, (feedback.slip, attempt.text))
                made_by[kind].add(name)
    mistakes = [Mistake(*examples[kind], len(names)) for kind, names in made_by.items()]
    mistakes.sort(key=lambda mistake: (-mistake.students, mistake.slip is None))
    return mistakes[:COMMONEST]
