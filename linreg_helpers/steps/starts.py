"""The ways to start a derivation. `Step.then` carries it on."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from sympy import Indexed, MatrixSymbol, Symbol

from ..errors import InputError
from ..formula import (
    MAX_SIDE,
    Formula,
    Op,
    ShapeError,
    StepError,
    defined,
    equation,
    read_names,
    sketch,
)
from ..language import tr
from ..proof import as_a_list, as_equation, counterexample_at, decide
from .lines import held_in, read_line
from .rows import Label
from .step import Step, needs_of


def define(
    line: Formula, reason: str, *, number: Label = None, book: Label = None, names: Any = None
) -> Step:
    """Give a name to a formula: "E(w, b) = …", "r_i = …", "H = …", or ("E(w, b)", expression).

    The name may also be a SymPy symbol, which then stands for the formula in the lines that follow.
    """
    parts = tuple(line.split("=", 1) if isinstance(line, str) else as_a_list(line))
    if not (len(parts) == 2 and isinstance(parts[0], str | Symbol | MatrixSymbol | Indexed)):
        raise InputError(tr("A definition is a name, an equals sign and a formula."))
    known = read_names(names)
    meaning = read_line(parts[1], known)
    head = re.sub(r"\[(\w)\]", r"_\1", str(parts[0]))
    known |= defined(head, parts[1], known)
    written = equation(read_line(head, known), meaning)
    return Step(
        "definition",
        reason,
        number,
        book,
        written,
        names=known,
        needs=decide([equation(meaning, meaning)]).needs,  # under which the formula is defined
        cited_needs=needs_of(as_a_list(names)),
        held=held_in(parts),
    )


def given(
    line: Formula, reason: str = "", *, number: Label = None, book: Label = None, names: Any = None
) -> Step:
    """A starting point: an equation to solve, a hypothesis, or an expression to work on."""
    known = read_names(names)
    step = Step(
        "given", reason, number, book, read_line(line, known), names=known, held=held_in(line)
    )
    return replace(step, cited_needs=needs_of(as_a_list(names)))


def prove(
    line: Formula,
    reason: str,
    *,
    number: Label = None,
    book: Label = None,
    names: Any = None,
    using: Step | Sequence[Step] = (),
) -> Step:
    """An equation that always holds, or that holds whenever the lines in `using` do."""
    used = tuple(as_a_list(using))
    known = read_names(used, names)
    written = read_line(line, known, *(step.line for step in used))
    step = Step("proved", reason, number, book, written, None, used, known, held=held_in(line))
    return replace(step, cited_needs=needs_of([*used, *as_a_list(names)])).verified(line)


def illustrate(
    line: Formula,
    reason: str = "",
    *,
    m: int = 3,
    d: int = 2,
    number: Label = None,
    book: Label = None,
    names: Any = None,
) -> Step:
    """An equation, or a start, at one small size: X, Y, ŵ and x̂ᵢ are made of their entries."""
    if not (1 <= m <= MAX_SIDE and 1 <= d < MAX_SIDE):
        raise InputError(tr("Choose m and d from 1 to {limit}.", limit=MAX_SIDE - 1))
    samples, features = range(1, m + 1), range(1, d + 1)

    def row(sample: int | str) -> list[str]:
        return [*(f"x_{{{sample},{k}}}" for k in features), "1"]

    entries = {
        "X": "; ".join(", ".join(row(sample)) for sample in samples),
        "x_hat_i": "; ".join(row("i")),
        "Y": "; ".join(f"y_{sample}" for sample in samples),
        "w_hat": "; ".join([*(f"w_{k}" for k in features), "b"]),
    }
    known = read_names({name: f"[{text}]" for name, text in entries.items()}, names)
    sizes = {"m": m, "d": d, "n": d + 1}
    written = read_line(line, known)
    step = Step(
        "checked", reason, number, book, written, names=known, sizes=sizes, held=held_in(line)
    )
    return step.verified(line) if written.op == Op.EQUATION else replace(step, kind="given")


def state(
    latex: str,
    reason: str,
    *,
    number: Label = None,
    book: Label = None,
    basis: Literal["rule", "notation", "definition"] = "rule",
) -> Step:
    """A line in LaTeX that the checker does not judge, and that says so."""
    if basis not in ("rule", "notation", "definition"):
        raise InputError(tr("The basis of a statement is 'rule', 'notation' or 'definition'."))
    return Step(basis, reason, number, book, stated=latex)


def refute(
    line: Formula, reason: str, *, number: Label = None, names: Any = None, **values: Any
) -> Step:
    """A false equation with a counterexample: the values given, or else the smallest found.

    A line whose shapes do not fit is false too, and is shown with the reason.
    """
    known = read_names(names)
    step = Step("refuted", reason, number, names=known)
    try:
        written = as_equation(read_line(line, known))
    except ShapeError as error:
        if not isinstance(line, str):
            raise
        return replace(step, stated=sketch(line, known), obstacle=error.message)
    example = counterexample_at(written, values) if values else step.judge(written).counterexample
    if example is None:
        raise StepError(tr("This line was not shown to be false. Check it, or try other values."))
    return replace(step, written=written, counterexample=example)
