"""An exercise with a student's answers: what the browser shows, and what it may ask for."""

import re
from dataclasses import replace
from functools import lru_cache
from threading import RLock
from typing import Any

from ...language import tr
from ...typeset.boards import line_html
from ...typeset.prose import prose
from ..base import Exercise
from ..derivation import Derivation
from ..feedback import Feedback, undecided
from ..line import Line
from ..workbench import OpenWorkbench
from ..working import rows_of
from .attempts import ACTIONS, Answers, Attempt, apply
from .own_work import OwnWork

# Each reply holds the whole board, of which only the last line is new.
_line_html, _prose = lru_cache(maxsize=500)(line_html), lru_cache(maxsize=500)(prose)


def _formula_html(latex: str) -> str:
    return _prose(rf"$\displaystyle {latex}$") if latex else ""


def _verdict(feedback: Feedback | None) -> dict[str, Any] | None:
    if feedback is None:
        return None
    if feedback.readings:  # which get a button each, in place of a list
        ask = tr("This can be read in more than one way, and the verdicts differ. Pick yours.")
        feedback = replace(feedback, notes=(ask,))
    if feedback.line:  # which the board shows, as it was read
        feedback = replace(feedback, reading="")
    return {
        "status": feedback.status,
        "html": _prose(feedback._repr_markdown_()),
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
        self._steered = exercise if isinstance(exercise, Derivation) and exercise.moves else None
        self._own = OwnWork(exercise) if isinstance(exercise, OpenWorkbench) else None
        self._lock = RLock()
        self._done: list[Attempt] = []  # those on this question since the last fresh start
        self._typed = ""
        self._is_outdated = False
        self._answer: Attempt | None = None
        self._feedback: Feedback | None = None
        self._hinted: list[Line] = []  # the lines as they were when a hint was asked for

    @property
    def attempts(self) -> list[Attempt]:
        """Those from which all that is shown can be made again."""
        return [*(self._own.attempts if self._own else ()), *self._done]

    def model(self) -> dict[str, Any]:
        """The values that exercise.js reads. Only "shown" ever changes."""
        exercise = self.exercise
        advice = tr("About this problem") if self._steered else tr("Hint")
        aids = [(advice, exercise.hint), (tr("Solution"), exercise.solution)]
        typed = tr("Or type the next line") if self._steered else tr("Your next line")
        return {
            "title": repr(exercise),
            "question": prose(exercise.question),
            "syntax": prose(exercise.syntax()),
            "aids": [{"label": label, "html": prose(text)} for label, text in aids if text],
            "words": {
                "answer": typed if exercise.lines else tr("Your answer"),
                "check": tr("Check"),
                "undo": tr("Undo the last line"),
                "reset": tr("Start afresh"),
                "sure": tr("Press again to clear all your lines"),
                "reading": tr("Reads as"),
                "pick": tr("I mean this"),
                "moves": tr("Choose the next move"),
                "moreMoves": tr("You have finished. These moves only rewrite the result."),
                "hint": tr("Hint"),
                "symbols": tr("Symbols"),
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
            "steered": self._steered is not None,
            "own": self._own and self._own.model(),
            "opened": [],
            "shown": self.respond({"action": "look"}),
        }

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """Carry out one of ACTIONS, or "preview", "hint" or "look". Returns the new "shown"."""
        action, text = request["action"], request.get("text", "")
        with self._lock:
            if action in ACTIONS:  # recorded before it is judged, whatever may happen then
                reading = request.get("reading")
                self.answers.add(Attempt(self._key, self._question, action, text, reading))
            self._catch_up()
            if action == "hint":
                self._hinted = list(self.exercise.lines)
            typed = text if action == "preview" else self._typed
            rows, feedback = rows_of(self.exercise.lines), self._feedback
            is_plain_move = (
                feedback is not None and feedback.status == "accepted" and not self._answer
            )
            return {
                "id": request.get("id"),
                "typed": typed,
                "preview": _formula_html(self.exercise.preview(typed)),
                "answer": self._answer.text if self._answer else None,
                "verdict": None if is_plain_move else _verdict(feedback),
                "finished": self.exercise.complete or bool(feedback),
                "lines": list(map(_line_html, rows, [None, *rows])),
                "results": _prose(self.exercise.summary()),
                **self._moves(),
                **(self._own.shown() if self._own else {}),
                "notice": self._notice(),
            }

    def _moves(self) -> dict[str, Any]:
        if self._steered is None:
            return {"offers": [], "hint": None}
        offers, hint = self._steered.on_offer(), None
        if self._hinted == self._steered.lines:
            place = self._steered.suggest()
            hint = {"offer": place, "html": _prose(self._steered.advice(place))}
        return {"offers": [{"key": o.key, "html": _prose(o.name)} for o in offers], "hint": hint}

    def _catch_up(self) -> None:
        attempts = self.answers.of(self._key)
        attempts = self._own.catch_up(attempts) if self._own else attempts
        resets = [place for place, attempt in enumerate(attempts, 1) if attempt.action == "reset"]
        attempts = attempts[max(resets, default=0) :]
        self._typed = "" if self.exercise.options else _in_the_box(attempts)
        current = [attempt for attempt in attempts if attempt.question == self._question]
        self._is_outdated = bool(attempts) and not current
        done = len(self._done)
        if current[:done] != self._done or (current and not done):
            done, self._answer, self._feedback = 0, None, None
            self.exercise.reset()
        self._done = current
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
            parts += map(code_block, self._own.markdown() if self._own else ())
            return "\n\n".join(parts)


def _in_the_box(attempts: list[Attempt]) -> str:
    """A checked line stays, to be changed into the next one, until a move is chosen."""
    typed, is_checked = "", False
    for attempt in attempts:
        if attempt.action in ("answer", "draft"):
            typed, is_checked = attempt.text, attempt.action == "answer"
        elif attempt.action == "move" and is_checked:
            typed = ""
    return typed
