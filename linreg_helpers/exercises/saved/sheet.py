"""An exercise with a student's answers: what the browser shows, and what it may ask for."""

import re
from dataclasses import replace
from threading import RLock
from typing import Any

from ...language import tr
from ...typeset.prose import prose
from ..base import Exercise
from ..feedback import Feedback, undecided
from .attempts import ACTIONS, Answers, Attempt, apply


def _formula_html(latex: str) -> str:
    return prose(rf"$\displaystyle {latex}$") if latex else ""


def _verdict(feedback: Feedback | None) -> dict[str, Any] | None:
    if feedback is None:
        return None
    if feedback.readings:  # which get a button each, in place of a list
        ask = tr("This can be read in more than one way, and the verdicts differ. Pick yours.")
        feedback = replace(feedback, notes=(ask,))
    return {
        "status": feedback.status,
        "html": prose(feedback._repr_markdown_()),
        "readings": [_formula_html(latex) for latex in feedback.readings],
    }


def code_block(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


class Sheet:
    """Always shows what `answers` holds, whichever tab or day an attempt came from."""

    def __init__(self, exercise: Exercise, answers: Answers) -> None:
        self.exercise, self.answers = exercise, answers
        self._key, self._question = exercise.key, exercise.fingerprint
        self._lock = RLock()
        self.attempts: list[Attempt] = []  # those on this question since the last fresh start
        self._typed = ""
        self._is_outdated = False
        self._answer: Attempt | None = None
        self._feedback: Feedback | None = None

    def model(self) -> dict[str, Any]:
        """The values that exercise.js reads. Only "shown" ever changes."""
        exercise = self.exercise
        aids = [(tr("Hint"), exercise.hint), (tr("Solution"), exercise.solution)]
        return {
            "title": repr(exercise),
            "question": prose(exercise.question),
            "syntax": prose(exercise.syntax()),
            "aids": [{"label": label, "html": prose(text)} for label, text in aids if text],
            "words": {
                "answer": tr("Your next line") if exercise.lines else tr("Your answer"),
                "check": tr("Check"),
                "undo": tr("Undo the last line"),
                "reset": tr("Start afresh"),
                "reading": tr("Reads as"),
                "pick": tr("I mean this"),
                "checking": tr("Checking…"),
                "waiting": tr("Still checking. Python is busy, and will answer when it is free."),
                "needsPython": tr(
                    "Checking a typed answer needs Python: open this lesson in JupyterLab."
                ),
            },
            "choices": [
                {"number": number, "html": prose(text), "verdict": _verdict(feedback)}
                for number, text, feedback in exercise.options
            ],
            "opened": [],
            "shown": self.respond({"action": "look"}),
        }

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """Carry out one of ACTIONS, or "preview" or "look". Returns the new value of "shown"."""
        action, text = request["action"], request.get("text", "")
        with self._lock:
            if action in ACTIONS:  # recorded before it is judged, whatever may happen then
                reading = request.get("reading")
                self.answers.add(Attempt(self._key, self._question, action, text, reading))
            self._catch_up()
            typed = text if action == "preview" else self._typed
            return {
                "id": request.get("id"),
                "typed": typed,
                "preview": _formula_html(self.exercise.preview(typed)),
                "answer": self._answer.text if self._answer else None,
                "verdict": _verdict(self._feedback),
                "lines": [
                    {"formula": _formula_html(line.latex), "note": prose(line.note)}
                    for line in self.exercise.lines
                ],
                "notice": self._notice(),
            }

    def _catch_up(self) -> None:
        attempts = self.answers.of(self._key)
        resets = [place for place, attempt in enumerate(attempts, 1) if attempt.action == "reset"]
        attempts = attempts[max(resets, default=0) :]
        texts = [attempt.text for attempt in attempts if attempt.action != "undo"]
        self._typed = texts[-1] if texts and not self.exercise.options else ""
        current = [attempt for attempt in attempts if attempt.question == self._question]
        self._is_outdated = bool(attempts) and not current
        done = len(self.attempts)
        if current[:done] != self.attempts or (current and not done):
            done, self._answer, self._feedback = 0, None, None
            self.exercise.reset()
        self.attempts = current
        new = [attempt for attempt in current[done:] if attempt.action != "draft"]
        for attempt in new if self.exercise.lines else new[-1:]:
            self._answer = attempt if attempt.action == "answer" else None
            try:
                self._feedback = apply(self.exercise, attempt)
            except Exception:  # the student is owed a reply; `check` in a cell shows the fault
                self._feedback = undecided(tr("The checker failed on this answer."))

    def _notice(self) -> str:
        outdated = tr("This question has changed since you answered it.")
        return self.answers.trouble() or (outdated if self._is_outdated else "")

    def markdown(self) -> str:
        """The question and the student's work, for any viewer."""
        with self._lock:
            self._catch_up()
            parts = [self.exercise.fallback()["text/markdown"]]
            parts += [f"$${line.latex}$$\n\n{line.note}" for line in self.exercise.lines[1:]]
            if self._answer and self._feedback is not None:
                answer = code_block(self._answer.text)
                parts += [tr("Your answer:"), answer, self._feedback._repr_markdown_()]
            if self._typed and not (self._answer and self._answer.text == self._typed):
                parts += [tr("Typed, but not checked:"), code_block(self._typed)]
            return "\n\n".join(parts)
