"""The widget that shows an exercise."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets

from ..exercises.base import Exercise
from ..exercises.capstone import Derivation
from ..exercises.feedback import Feedback, undecided
from ..language import tr
from ..live.display import Live
from ..proof import condition_text, latex
from ..typeset.mathml import formula
from ..typeset.prose import math_style, prose


def for_browser(feedback: Feedback) -> dict[str, str]:
    return {"status": feedback.status, "html": prose(feedback._repr_markdown_())}


class ExerciseView(Live):
    module = Path(__file__).parent / "browser" / "exercise.js"

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def __repr__(self) -> str:
        return repr(self.exercise)

    def fallback(self) -> dict[str, Any]:
        return self.exercise.fallback()

    def progress(self) -> dict[str, Any] | None:
        if not isinstance(self.exercise, Derivation):
            return None
        lines = [
            {
                "formula": formula(rf"\displaystyle {latex(tree)}"),
                "note": prose(" · ".join([label, *map(condition_text, needs)])),
            }
            for place, (tree, needs) in enumerate(self.exercise.lines)
            for label in [f"✓ {tr('Proved')}" if place else tr("Starting point")]
        ]
        return {"lines": lines, "complete": self.exercise.complete}

    def stylesheet(self) -> str:
        return super().stylesheet() + math_style()

    def model(self) -> dict[str, Any]:
        aids = [(tr("Hint"), self.exercise.hint), (tr("Solution"), self.exercise.solution)]
        return {
            "title": repr(self),
            "question": prose(self.exercise.question),
            "syntax": prose(self.exercise.syntax()),
            "aids": [{"label": label, "html": prose(text)} for label, text in aids if text],
            "words": {
                "answer": tr("Your next line") if self.progress() else tr("Your answer"),
                "check": tr("Check"),
                "undo": tr("Undo the last line"),
                "checking": tr("Checking…"),
                "waiting": tr(
                    "Still checking. If a cell is running, wait for it. If Python was restarted, "
                    "run this cell again."
                ),
                "needsPython": tr(
                    "Checking a typed answer needs Python: open this lesson in JupyterLab."
                ),
            },
            "choices": [
                {"number": number, "html": prose(text), "feedback": for_browser(feedback)}
                for number, text, feedback in getattr(self.exercise, "options", [])
            ],
            "progress": self.progress(),
            "typed": "",
            "chosen": -1,
            "opened": [],
            "request": {"id": 0},
            "reply": {"id": 0},
        }

    def respond(self, request: dict[str, Any]) -> Feedback | None:
        if request.get("undo") and isinstance(self.exercise, Derivation):
            self.exercise.undo()
            return None
        return self.exercise.check(str(request.get("text", "")))

    def connect(self, canvas: anywidget.AnyWidget) -> list[ipywidgets.Widget]:
        def reply(change: Any) -> None:
            try:
                feedback = self.respond(change.new)
            except Exception:  # the student is owed a reply; `check` in a cell shows the fault
                feedback = undecided(tr("The checker failed on this answer."))
            shown = {} if feedback is None else for_browser(feedback)
            canvas.progress = self.progress()
            canvas.reply = {"id": change.new["id"], **shown}

        canvas.observe(reply, "request")
        return [canvas]


def view_of(exercise: Exercise) -> ExerciseView:
    return ExerciseView(exercise)
