"""What a student did, as one line of JSON for each action. A verdict is never stored."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any

from ..base import Exercise
from ..feedback import Feedback
from ..losses import Boxes
from ..workbench import OpenWorkbench

VERSION = 1
ACTIONS = ("answer", "draft", "move", "undo", "reset", "state", "paste", "paste_draft")


@dataclass(frozen=True)
class Attempt:
    exercise: str  # its key
    question: str  # its fingerprint at the time
    action: str
    text: str = ""  # as typed, or an option's number, a move's key, or a stated problem as JSON
    reading: int | None = None  # the one that was picked, where the text has several
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="microseconds"))

    def __post_init__(self) -> None:
        texts = (self.exercise, self.question, self.text, self.time)
        if not (
            all(isinstance(text, str) for text in texts)
            and self.action in ACTIONS
            and (self.reading is None or (type(self.reading) is int and self.reading >= 0))
        ):
            raise ValueError("This is no attempt.")

    def line(self) -> str:
        told = {name: value for name, value in asdict(self).items() if value not in ("", None)}
        line = json.dumps({"version": VERSION, **told}, ensure_ascii=False)
        return line.encode("utf-8", "backslashreplace").decode() + "\n"  # half an emoji, say

    @classmethod
    def from_line(cls, line: str) -> "Attempt":
        record: Any = json.loads(line)
        if not isinstance(record, dict) or record.get("version") != VERSION:
            raise ValueError("This is no attempt, or one of another version.")
        return cls(**{part.name: record[part.name] for part in fields(cls) if part.name in record})


class Answers:
    """The attempts in the text of an answers file, in order, and any that are added."""

    def __init__(self, text: str = "") -> None:
        self.read(text)

    def read(self, text: str) -> None:
        self.attempts: list[Attempt] = []
        self.skipped: list[int] = []  # the numbers of lines that are damaged, or of a later version
        for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
            if line.strip():
                try:
                    self.attempts.append(Attempt.from_line(line))
                except (ValueError, TypeError, RecursionError):
                    self.skipped.append(number)
        self.attempts = list(dict.fromkeys(self.attempts))

    def text(self) -> str:
        return "".join(attempt.line() for attempt in self.attempts)

    def of(self, key: str) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.exercise == key]

    def add(self, attempt: Attempt) -> None:
        self.attempts.append(attempt)

    def trouble(self) -> str:
        """A sentence for the student, while their answers are not being kept."""
        return ""


def apply(exercise: Exercise, attempt: Attempt) -> Feedback | None:
    if attempt.action == "answer":
        return exercise.check(attempt.text, attempt.reading)
    if attempt.action == "move":
        return exercise.make(attempt.text)
    if attempt.action == "state" and isinstance(exercise, OpenWorkbench):
        exercise.state(Boxes.from_json(attempt.text))
    if attempt.action == "undo":
        exercise.undo()
    if attempt.action == "reset":
        exercise.reset()
    return None


def replay(
    exercise: Exercise,
    attempts: Iterable[Attempt],
    carry_out: Callable[[Exercise, Attempt], Feedback | None] = apply,
) -> Iterator[tuple[Attempt, Feedback]]:
    """Do again all that was done to this very question, and yield each answer with its verdict."""
    exercise.reset()
    question = (exercise.key, exercise.fingerprint)
    for attempt in attempts:
        if (attempt.exercise, attempt.question) == question:
            feedback = carry_out(exercise, attempt)
            if feedback is not None:
                yield attempt, feedback
