"""What the lecture needs: the lessons' own steps and figures, and the look of a slide."""

import json
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from IPython.utils.capture import capture_output

from ..errors import InputError
from ..language import get_language, tr
from ..live.display import Live
from .shipped import notebooks


def lesson(number: int) -> SimpleNamespace:
    """Run a lesson out of sight, which proves its steps again, and return all that it named."""
    for path in notebooks(get_language()):
        if path.name.startswith(f"{number:0>2}_"):
            return _run(path)
    raise InputError(tr("There is no lesson {number}. The lessons are 1 to 9.", number=number))


@cache
def _run(path: Path) -> SimpleNamespace:
    names: dict[str, Any] = {"display": lambda *shown: None}
    with capture_output():
        for cell in json.loads(path.read_text("utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                exec(compile("".join(cell["source"]), path.name, "exec"), names)
    return SimpleNamespace(**names)


class Projector(Live):
    """While jupyterlab-deck presents: hides the code, enlarges the type, and heeds a clicker."""

    module = Path(__file__).parent / "browser" / "projector.js"

    def __repr__(self) -> str:
        return tr("Ready to present.")

    def model(self) -> dict[str, Any]:
        return {"message": repr(self)}

    def fallback(self) -> dict[str, Any]:
        return {}


def projector() -> Projector:
    return Projector()
