"""The widget that shows an exercise, and keeps its answers in a file beside the notebook."""

from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets

from ..errors import InputError
from ..exercises import Exercise
from ..exercises.saved import FILE_NAME, Answers, AnswersFile, Attempt, Sheet
from ..typeset.prose import math_style
from ..widgets.display import Live
from ..widgets.runs import is_attended
from ..widgets.stills import notebook_path, saved_mementos


@cache
def _answers_file() -> AnswersFile:
    notebook = notebook_path()
    return AnswersFile((notebook.parent if notebook else Path.cwd()) / FILE_NAME)


class ExerciseView(Live):
    module = Path(__file__).parent / "browser" / "exercise.js"

    def __init__(self, exercise: Exercise) -> None:
        self.sheet = Sheet(exercise, _answers_file() if is_attended() else Answers())
        if is_attended():
            self.restore(saved_mementos().get(exercise.key, {}).get("memento"))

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

    def memento(self) -> Any:
        return [asdict(attempt) for attempt in self.sheet.attempts]

    def restore(self, memento: Any) -> None:
        """The file has the last word. Where it has none, it takes what the notebook holds."""
        exercise, answers = self.sheet.exercise, self.sheet.answers
        if not answers.of(exercise.key):
            own = {"exercise": exercise.key, "question": exercise.fingerprint}
            with suppress(TypeError, ValueError):
                for attempt in [Attempt(**(own | told)) for told in memento]:
                    answers.add(attempt)

    def connect(self, canvas: ipywidgets.DOMWidget) -> list[ipywidgets.Widget]:
        def reply(_: object, request: dict[str, Any], buffers: object) -> None:
            shown = self.sheet.respond(request)
            self.update_still()
            canvas.shown = shown

        canvas.on_msg(reply)
        return [canvas]


def view_of(exercise: Exercise) -> ExerciseView:
    return ExerciseView(exercise)
