"""What all exercises share: a question, a hint, a solution, and the widget that shows them."""

from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import ipywidgets

from ...language import tr
from ...live.display import Live
from ...proof import FormulaError
from ...proof.problems import Undecided
from ..typeset import math_style, prose
from .feedback import Feedback, undecided, unreadable


class Exercise(Live):
    module = Path(__file__).parents[1] / "browser" / "exercise.js"

    def __init__(self, task: str, question: str, hint: str, solution: str) -> None:
        """`task` names the kind of exercise. The other three are Markdown with `$…$`."""
        self.task, self.question, self.hint, self.solution = task, question, hint, solution
        self.number = ""
        self._lock = RLock()  # the widget's answers may arrive on another thread than a cell's

    def check(self, answer: Any) -> Feedback:
        """The feedback on an answer, given as text or as a SymPy object."""
        try:
            with self._lock:
                return self.judge(answer)
        except FormulaError as error:
            return unreadable(error)
        except Undecided as obstacle:
            return undecided(str(obstacle))

    def judge(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def syntax(self) -> str:
        """One line of Markdown on how to type the answer."""
        return ""

    def __repr__(self) -> str:
        if self.number:
            return tr("Exercise {number}: {task}", number=self.number, task=self.task)
        return tr("Exercise: {task}", task=self.task)

    def fallback(self) -> dict[str, Any]:
        return {"text/markdown": f"**{self!r}**\n\n{self.question}"}

    def stylesheet(self) -> str:
        return super().stylesheet() + math_style()

    def model(self) -> dict[str, Any]:
        aids = [(tr("Hint"), self.hint), (tr("Solution"), self.solution)]
        return {
            "title": repr(self),
            "question": prose(self.question),
            "syntax": prose(self.syntax()),
            "aids": [{"label": label, "html": prose(text)} for label, text in aids if text],
            "words": {
                "answer": tr("Your answer"),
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
            "choices": [],
            "progress": None,
            "typed": "",
            "chosen": -1,
            "opened": [],
            "request": {"id": 0},
            "reply": {"id": 0},
        }

    def respond(self, request: dict[str, Any]) -> Feedback | None:
        return self.check(str(request.get("text", "")))

    def connect(self, canvas: anywidget.AnyWidget) -> list[ipywidgets.Widget]:
        def reply(change: Any) -> None:
            try:
                feedback = self.respond(change.new)
            except Exception:  # the student is owed a reply; `check` in a cell shows the fault
                feedback = undecided(tr("The checker failed on this answer."))
            shown = {} if feedback is None else feedback.for_browser()
            canvas.reply = {"id": change.new["id"], **shown}

        canvas.observe(reply, "request")
        return [canvas]
