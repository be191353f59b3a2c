"""The widget that shows an exercise, and keeps its answers in a file beside the notebook."""

from dataclasses import asdict
from pathlib import Path
from typing import Any
from weakref import WeakSet

import ipywidgets

from ..errors import InputError
from ..exercises import Exercise
from ..exercises.saved import FILE_NAME, Sheet
from ..language import tr
from ..typeset.prose import math_style
from ..widgets.display import Live
from ..widgets.runs import is_attended
from .keeping import BroughtWork, answers_here, load, warning_on

_connected: WeakSet["ExerciseView"] = WeakSet()


class ExerciseView(Live):
    module = Path(__file__).parent / "browser" / "exercise.js"

    def __init__(self, exercise: Exercise) -> None:
        self.sheet = Sheet(exercise, answers_here())
        self.brought = BroughtWork(exercise, self.sheet.answers)
        if is_attended():
            self.brought.look_in_notebook()

    def __repr__(self) -> str:
        return repr(self.sheet.exercise)

    @property
    def leaves_work(self) -> bool:
        """Only the course's exercises do. A lecturer's own trial would go out with the homework."""
        return bool(self.sheet.exercise.number)

    def fallback(self) -> dict[str, Any]:
        question = self.sheet.exercise.fallback()["text/markdown"]
        kept = tr(
            "Any answers that you gave are kept in `{name}`. Run this cell to bring them back.",
            name=FILE_NAME,
        )
        shown = self.sheet.markdown() if self.leaves_work else question
        return {"text/markdown": f"{shown}\n\n*{kept}*"}

    def stylesheet(self) -> str:
        return super().stylesheet() + math_style()

    def model(self) -> dict[str, Any]:
        return self.sheet.model() | {"keeping": self.keeping()}

    def keeping(self, news: str = "") -> dict[str, Any]:
        """What keeping.js shows."""
        warning = warning_on(self.sheet.answers)
        return {
            "offer": self.brought.offer(),
            "warning": f"{warning} {news}".strip(),
            "offersFile": bool(warning or self.sheet.answers.trouble()),
            "name": FILE_NAME,
            "words": {
                "claim": tr("Yes, bring them back"),
                "disown": tr("No, they are not mine"),
                "download": tr("Download my answers"),
                "load": tr("Load my answers"),
            },
        }

    def exported(self) -> dict[str, Any]:
        """A page keeps its answers itself."""
        exported = super().exported()
        del exported["model"]["keeping"]
        try:
            return exported | {"recipe": self.sheet.exercise.recipe()}
        except InputError as error:
            return exported | {"recipe": None, "why": str(error)}

    def memento(self) -> Any:
        """Work that the notebook brought stays in it, until the student says whose it is."""
        own = self.sheet.attempts if self.leaves_work else []
        return self.brought.records or [asdict(attempt) for attempt in own]

    def restore(self, memento: Any) -> None:
        self.brought.take(memento)

    def connect(self, canvas: ipywidgets.DOMWidget) -> list[ipywidgets.Widget]:
        self.canvas = canvas
        _connected.add(self)
        canvas.on_msg(lambda _, request, buffers: self.reply(request))
        return [canvas]

    def close(self) -> None:
        _connected.discard(self)
        super().close()

    def reply(self, request: dict[str, Any]) -> None:
        look = {"action": "look"}
        match request["action"]:
            case "download":
                self.sheet.respond(look)  # which takes in what other tabs have written
                self.canvas.send({"file": self.sheet.answers.text()})
            case "load":
                news = load(self.sheet.answers, request["text"])
                for view in list(_connected):
                    view.show(look, news if view is self else "")
            case "claim":
                self.brought.claim()
                self.show(look)
            case "disown":
                self.brought.disown()
                self.show(look)
            case _:
                self.show(request)

    def show(self, request: dict[str, Any], news: str = "") -> None:
        shown, keeping = self.sheet.respond(request), self.keeping(news)
        self.update_still()
        self.canvas.shown, self.canvas.keeping = shown, keeping


def view_of(exercise: Exercise) -> ExerciseView:
    return ExerciseView(exercise)
