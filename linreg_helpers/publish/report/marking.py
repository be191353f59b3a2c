"""Judges every student's answers anew, and counts what went wrong."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ...exercises import Exercise
from ...exercises.choices import Choice
from ...exercises.saved import Attempt
from ...exercises.slips import Slip
from ...language import tr
from .replaying import Replayer, Work, Working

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
    work: Work
    wrong: int = 0  # how many answers were wrong, before any finished it
    doubtful: str = ""  # the last answer, if the checker could not decide it

    @property
    def best(self) -> Working | None:
        """Of a derivation's workings, the one that shows most of what the student can do."""
        return max(
            self.work.workings,
            key=lambda each: (each.is_complete, not each.is_leap, each.typed),
            default=None,
        )

    @property
    def is_leap(self) -> bool:
        return bool(self.best and self.best.is_leap)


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
    predictions: Counter[str]  # how many students first chose each option, by its number

    @property
    def finished(self) -> int:
        return sum(mark.state == "finished" for mark in self.marks.values())


def results_of(
    exercises: Sequence[Exercise], students: Mapping[str, list[list[Attempt]]]
) -> list[Result]:
    """A lecturer's own exercises are labelled Q1, Q2, … in the order of their notebook."""
    own = [exercise for exercise in exercises if not exercise.number]
    keys = {exercise.key for exercise in exercises}
    reworded = {e.fingerprint: e.key for e in exercises if not (e.number or e.options)}
    sorted_files = {
        name: [_by_key(attempts, keys, reworded) for attempts in files]
        for name, files in students.items()
    }
    results = []
    for exercise in exercises:
        replayer, key = Replayer(exercise), exercise.key
        marks = {
            name: _mark_of(replayer, [file[key] for file in files])
            for name, files in sorted_files.items()
        }
        label = exercise.number or f"Q{own.index(exercise) + 1}"
        if _is_prediction(exercise):
            first = Counter(a.text for mark in marks.values() for a in [*mark.work.judged][:1])
            results.append(Result(exercise, label, marks, [], first))
        else:
            results.append(Result(exercise, label, marks, _commonest_mistakes(marks), Counter()))
    return results


def _is_prediction(exercise: Exercise) -> bool:
    return isinstance(exercise, Choice) and exercise.is_prediction


def _by_key(
    attempts: list[Attempt], keys: set[str], reworded: Mapping[str, str]
) -> dict[str, list[Attempt]]:
    """A typed exercise that its lecturer has reworded since is known by its fingerprint."""
    found = defaultdict(list)
    for attempt in attempts:
        if attempt.exercise not in keys and attempt.question in reworded:
            attempt = replace(attempt, exercise=reworded[attempt.question])
        found[attempt.exercise].append(attempt)
    return found


def _mark_of(replayer: Replayer, files: Sequence[list[Attempt]]) -> MarkedWork:
    """Once finished, an exercise stays so, whatever its student tries afterwards."""
    work = replayer.work_in(files)
    statuses = [feedback.status for feedback in work.judged.values()]
    if _is_prediction(replayer.exercise) and {"right", "wrong"} & {*statuses}:
        return MarkedWork("finished", work)
    if "right" in statuses:
        return MarkedWork("finished", work, statuses[: statuses.index("right")].count("wrong"))
    if statuses[-1:] in (["undecided"], ["ambiguous"]):
        return MarkedWork("undecided", work, statuses.count("wrong"), [*work.judged][-1].text)
    if any(attempt.question == replayer.question for file in files for attempt in file):
        return MarkedWork("started", work, statuses.count("wrong"))
    return MarkedWork("changed" if any(files) else "untried", work)


def _commonest_mistakes(marks: Mapping[str, MarkedWork]) -> list[Mistake]:
    """Wrong answers are one mistake if they have the same slip, or else the same reading."""
    examples: dict[str, tuple[Slip | None, str]] = {}
    made_by = defaultdict(set)
    for name, mark in marks.items():
        for attempt, feedback in mark.work.judged.items():
            if feedback.status == "wrong":
                kind = feedback.slip or feedback.reading or attempt.text
                examples.setdefault(kind, (feedback.slip, attempt.text))
                made_by[kind].add(name)
    mistakes = [Mistake(*examples[kind], len(names)) for kind, names in made_by.items()]
    mistakes.sort(key=lambda mistake: (-mistake.students, mistake.slip is None))
    return mistakes[:COMMONEST]
