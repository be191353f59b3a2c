"""The lessons' own steps and figures, for a lecture to show."""

import ast
import json
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from IPython.utils.capture import capture_output

from ..errors import InputError
from ..language import get_language, tr
from ..shipped import notebooks


def lesson(number: int) -> SimpleNamespace:
    """Run a lesson out of sight, which proves its steps again, and return all that it named."""
    lessons = [path for path in notebooks(get_language()) if path.name[0].isdigit()]
    for path in lessons:
        if path.name.startswith(f"{number:0>2}_"):
            return _run(path)
    raise InputError(
        tr(
            "There is no lesson {number}. The lessons are 1 to {last}.",
            number=number,
            last=len(lessons),
        )
    )


@cache
def _run(path: Path) -> SimpleNamespace:
    """A statement that only shows something, such as an exercise, names nothing and is skipped."""
    names: dict[str, Any] = {}
    with capture_output():
        for cell in json.loads(path.read_text("utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                code = ast.parse("".join(cell["source"]))
                code.body = [line for line in code.body if not isinstance(line, ast.Expr)]
                exec(compile(code, path.name, "exec"), names)
    return SimpleNamespace(**names)
