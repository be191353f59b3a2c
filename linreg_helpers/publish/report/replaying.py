"""Does again what a student did in one exercise, and keeps what they wrote."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...exercises import Exercise, Feedback
from ...exercises.line import Line
from ...exercises.saved import Attempt
from ...exercises.saved.attempts import apply


class Working(NamedTuple):
    """A derivation as it stood when it was finished, given up, or handed in."""

    lines: tuple[Line, ...]
    is_complete: bool
    is_leap: bool

    @property
    def chosen(self) -> int:
        return sum(bool(line.move) for line in self.lines)

    @property
    def typed(self) -> int:
        return sum(not (line.move or line.is_given) for line in self.lines)


@dataclass
class Work:
    judged: dict[Attempt, Feedback] = field(default_factory=dict)  # in the order of time
    workings: list[Working] = field(default_factory=list)


class Replayer:
    """A class repeats itself, so each answer is judged once after the lines that it follows."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.question = exercise, exercise.fingerprint
        self._known: dict[object, tuple[Feedback | None, tuple[Line, ...]]] = {}

    def work_in(self, files: Sequence[Sequence[Attempt]]) -> Work:
        """Each file is replayed from the start, as its writer saw it."""
        work = Work()
        for attempts in files:
            self.exercise.reset()
            stated = ""
            for attempt in (each for each in attempts if each.question == self.question):
                if attempt.action in ("reset", "state") or self.exercise.complete:
                    self._keep(work)
                stated = attempt.text if attempt.action == "state" else stated
                if (feedback := self._carry_out(attempt, stated)) is not None:
                    work.judged[attempt] = feedback
            self._keep(work)
        return work

    def _keep(self, work: Work) -> None:
        made = self.exercise
        working = Working(tuple(made.lines), made.complete, made.is_leap)
        if working.typed + working.chosen and working not in work.workings:
            work.workings.append(working)

    def _carry_out(self, attempt: Attempt, stated: str) -> Feedback | None:
        lines = self.exercise.lines
        if attempt.action not in ("answer", "move"):
            return apply(self.exercise, attempt)
        case = (stated, tuple(lines), attempt.action, attempt.text, attempt.reading)
        if case not in self._known:
            try:
                feedback = apply(self.exercise, attempt)
            except Exception:  # one answer must not cost the class its report
                feedback = Feedback("undecided", "")
            self._known[case] = feedback, tuple(replace(each, typed="") for each in lines)
        feedback, lines[:] = self._known[case]
        return feedback
