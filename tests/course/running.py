"""Runs a lesson's source without a kernel."""

import ast
from functools import cache
from typing import Any, NamedTuple

import pytest

from linreg_helpers.steps import Step
from tools.editions import SOURCES, cells_of

LESSONS = {int(source.stem[:2]): source for source in SOURCES if source.stem[0].isdigit()}
WITH_ALGEBRA = [number for number in LESSONS if number not in (9, 11)]


class Run(NamedTuple):
    names: dict[str, Any]
    steps: list[Step]  # every step that was made, named or not
    cells: list[tuple[Any, Any]]  # each cell, and what it shows


def value_of(code, names):
    """Run a cell, and return what Jupyter would display."""
    tree = ast.parse(code)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "cell", "exec"), names)
    return eval(ast.unparse(last), names) if last else None


@cache
def run(number):
    names, steps, cells = {}, [], []

    def recorded(method):
        return lambda *given, **named: steps.append(method(*given, **named)) or steps[-1]

    with pytest.MonkeyPatch.context() as patch:
        for method in ("verified", "apply"):
            patch.setattr(Step, method, recorded(getattr(Step, method)))
        for cell in cells_of(LESSONS[number]):
            made = len(steps)
            cells.append((cell, value_of(cell.source, names) if cell.cell_type == "code" else None))
            if cell.source.startswith("lh.exercise"):
                del steps[made:]
    return Run(names, list(dict.fromkeys(steps)), cells)
