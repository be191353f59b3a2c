"""Judges every student's answers anew, and counts what went wrong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ...exercises import Exercise, Feedback
from ...exercises.saved import Attempt
from ...exercises.saved.attempts import apply
from ...exercises.slips import Slip
from ...language import tr

State = Literal["finished", "undecided", "started", "changed", "untried"]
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
    marks: dict[str, MarkedWork] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def finished(self) -> int:
        return sum(mark.state == "finished" for mark in self.marks.values())


def mark(exercises: Sequence[Exercise], students: Mapping[str, list[Attempt]]) -> list[Result]:
    """A lecturer's own exercises are labelled Q1, Q2, … in the order of their notebook."""
    own = [exercise for exercise in exercises if not exercise.number]
    by_key = {name: _by_key(attempts, exercises) for name, attempts in students.items()}
    results = []
    for exercise in exercises:
        result = Result(exercise, exercise.number or f"Q{own.index(exercise) + 1}")
        judge, key = _Judge(exercise), exercise.key
        made: dict[str, dict[str, tuple[Slip | None, str]]] = defaultdict(dict)
        for name, attempts in by_key.items():
            judged = judge.replay(attempts[key])
            result.marks[name] = _mark_of(judged, attempts[key], judge.question)
            for text, feedback in judged:
                if feedback.status == "wrong":
                    kind = feedback.slip or feedback.reading or text
                    made[kind].setdefault(name, (feedback.slip, text))
        mistakes = [Mistake(*next(iter(by.values())), len(by)) for by in made.values()]
        mistakes.sort(key=lambda mistake: (-mistake.students, mistake.slip is None))
        result.mistakes = mistakes[:COMMONEST]
        results.append(result)
    return results


def _by_key(attempts: list[Attempt], exercises: Sequence[Exercise]) -> dict[str, list[Attempt]]:
    """A typed exercise that its lecturer has reworded since is known by its fingerprint."""
    keys = {exercise.key for exercise in exercises}
    reworded = {e.fingerprint: e.key for e in exercises if not (e.number or e.options)}
    found = defaultdict(list)
    for attempt in attempts:
        known = attempt.exercise in keys
        found[attempt.exercise if known else reworded.get(attempt.question, "")].append(attempt)
    return found


def _mark_of(
    judged: list[tuple[str, Feedback]], attempts: list[Attempt], question: str
) -> MarkedWork:
    """Once finished, an exercise stays so, whatever its student tries afterwards."""
    statuses = [feedback.status for _, feedback in judged]
    if "right" in statuses:
        return MarkedWork("finished", statuses[: statuses.index("right")].count("wrong"))
    if statuses[-1:] in (["undecided"], ["ambiguous"]):
        return MarkedWork("undecided", statuses.count("wrong"), judged[-1][0])
    if any(attempt.question == question for attempt in attempts):
        return MarkedWork("started", statuses.count("wrong"))
    return MarkedWork("changed" if attempts else "untried")


class _Judge:
    """A class repeats itself, so each answer is judged once after each line that it follows."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.question = exercise, exercise.fingerprint
        self.known: dict[object, Feedback] = {}

    def replay(self, attempts: list[Attempt]) -> list[tuple[str, Feedback]]:
        self.exercise.reset()
        current = [attempt for attempt in attempts if attempt.question == self.question]
        judged = [(attempt.text, self.apply(attempt)) for attempt in current]
        return [(text, feedback) for text, feedback in judged if feedback is not None]

    def apply(self, attempt: Attempt) -> Feedback | None:
        if attempt.action != "answer":
            return apply(self.exercise, attempt)
        lines = self.exercise.lines
        before = [replace(line, typed="", reading=None) for line in lines[-1:]]
        case = (*before, attempt.text, attempt.reading)
        if case not in self.known:
            try:
                self.known[case] = self.exercise.check(attempt.text, attempt.reading)
            except Exception:  # one answer must not cost the class its report
                self.known[case] = Feedback("undecided", "")
        elif line := self.known[case].line:
            lines.append(line)
        return self.known[case]
