"""Where a notebook's answers are kept, and the work that a saved notebook brings with it."""

import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from IPython import get_ipython

from ..exercises import Exercise
from ..exercises.saved import FILE_NAME, Answers, AnswersFile, Attempt
from ..language import tr
from ..widgets.runs import is_attended
from ..widgets.stills import notebook_path, saved_mementos


@cache
def _file() -> AnswersFile:
    notebook = notebook_path()
    return AnswersFile((notebook.parent if notebook else Path.cwd()) / FILE_NAME)


@cache
def _memory() -> Answers:
    return Answers()


def answers_here() -> Answers:
    """Voilà gets no file: it runs a notebook unattended, in a folder that its visitors share."""
    if is_attended():
        return _file()
    return _memory() if get_ipython() else Answers()


def warning_on(answers: Answers) -> str:
    """A sentence for the student, where their answers will not last."""
    if not isinstance(answers, AnswersFile):
        return tr("Your answers are not kept here. Download them before you leave this page.")
    if "google.colab" in sys.modules:
        return tr("Colab deletes your answers with its runtime. Download them before you leave.")
    return ""


def load(answers: Answers, text: str) -> str:
    """Add the attempts in the text of a file. Returns what to tell the student."""
    loaded = Answers(text).attempts
    if not loaded:
        return tr("That file holds no answers. Choose your {name}.", name=FILE_NAME)
    known = set(answers.attempts)
    for attempt in loaded:
        if attempt not in known:
            answers.add(attempt)
    return tr("Your answers were loaded.")


class BroughtWork:
    """Work that the notebook holds and the answers file does not. It may be somebody else's."""

    def __init__(self, exercise: Exercise, answers: Answers) -> None:
        self._exercise, self._answers = exercise, answers
        self.records: list[dict[str, Any]] = []

    def look_in_notebook(self) -> None:
        """Wherever it stands: a cell may have been moved or changed since."""
        key = self._exercise.key
        for place, left in saved_mementos().items():
            with suppress(LookupError, TypeError):
                if place == key or left["memento"][0]["exercise"] == key:
                    self.take(left["memento"])

    def take(self, memento: Any) -> None:
        """Version 0.1.0 named no exercise in a record. It is named now, to be found next time."""
        key = self._exercise.key
        with suppress(TypeError, ValueError):
            records = [
                {"exercise": key, "question": self._exercise.fingerprint} | r for r in memento
            ]
            if all(record["exercise"] == key for record in records) and self._is_new(records):
                self.records = records

    def _is_new(self, records: list[dict[str, Any]]) -> bool:
        """Version 0.1.0 kept no times, so an attempt is known by its text."""
        kept = {(attempt.action, attempt.text) for attempt in self._answers.of(self._exercise.key)}
        return bool({(each.action, each.text) for each in _attempts(records)} - kept)

    def offer(self) -> str:
        if not self._is_new(self.records):
            self.records = []
            return ""
        day = self.records[-1].get("time", "")[:10]
        found = tr("This notebook holds earlier answers that are not in your answers file.")
        dated = tr("The last is from {day}.", day=day) if day else ""
        return " ".join(filter(None, [found, dated, tr("Are they your own work?")]))

    def claim(self) -> None:
        """If the file has other work on the exercise, this follows it as a fresh start."""
        attempts = _attempts(self.records)
        if attempts and self._answers.of(self._exercise.key):
            fresh = Attempt(self._exercise.key, self._exercise.fingerprint, "reset")
            attempts = [fresh, *map(_as_of_now, attempts)]
        for attempt in attempts:
            self._answers.add(attempt)
        self.records = []

    def disown(self) -> None:
        self.records = []


def _attempts(records: list[dict[str, Any]]) -> list[Attempt]:
    return [Attempt(**record) for record in records]


def _as_of_now(attempt: Attempt) -> Attempt:
    """The file counts identical lines once, and may hold this one from before."""
    return replace(attempt, time=Attempt(attempt.exercise, attempt.question, attempt.action).time)
