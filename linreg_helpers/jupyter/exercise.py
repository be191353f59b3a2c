"""The widget that shows an exercise."""

from pathlib import Path
from typing import Any

import ipywidgets

from ..errors import InputError
from ..exercises import Exercise
from ..exercises.saved import Answers, Sheet
from ..live.display import Live
from ..typeset.prose import math_style


class ExerciseView(Live):
    module = Path(__file__).parent / "browser" / "exercise.js"

    def __init__(self, exercise: Exercise) -> None:
        self.sheet = Sheet(exercise, Answers())

    def __repr__(self) -> str:
        return repr(self.sheet.exercise)

    def fallback(self) -> dict[str, Any]:
        return {"text/markdown": self.sheet.markdown()}

    def stylesheet(self) -> str:
        return super().stylesheet() + math_style()

    def model(self) -> dict[str, Any]:
        return self.sheet.model()

    def exported(self) -> dict[str, Any]:
        try:
            return super().exported() | {"recipe": self.sheet.exercise.recipe()}
        except InputError as error:
            return super().exported() | {"recipe": None, "why": str(error)}

    def connect(self, canvas: ipywidgets.DOMWidget) -> list[ipywidgets.Widget]:
        def reply(_: object, request: dict[str, Any], buffers: object) -> None:
            canvas.shown = self.sheet.respond(request)

        canvas.on_msg(reply)
        return [canvas]


def view_of(exercise: Exercise) -> ExerciseView:
    return ExerciseView(exercise)
