"""Reads a student's line, and judges it against the line before."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..language import tr
from ..proof import FormulaError, Op, ShapeError, StepError, Verdict, parse
from ..proof.expression.latex import latex
from ..proof.expression.shapes import SCALAR, describe, same
from ..proof.expression.tree import Node
from ..proof.prover.counterexample import Counterexample
from ..proof.reading.formulas import equation, read
from ..proof.reading.notation import Names
from ..proof.reading.sketch import sketch
from ..proof.verdict import decide
from .feedback import Feedback, pointed_at, undecided
from .slips import Slip, find_slip, find_slip_in_shapes

OPENING, CLOSING, EQUALS = "([{（［｛【", ")]}）］｝】", "=＝"


def sides_of(text: str) -> list[str]:
    """The text between its equals signs. One inside brackets, as in a sum's limits, is not one."""
    sides, depth, start = [], 0, 0
    for mark in re.finditer(f"[{re.escape(OPENING + CLOSING + EQUALS)}]", text):
        depth += (mark[0] in OPENING) - (mark[0] in CLOSING)
        if mark[0] in EQUALS and depth == 0:
            sides.append(text[start : mark.start()])
            start = mark.end()
    return [*sides, text[start:]]


def read_answer(answer: Any, names: Names, free: frozenset[str] = frozenset()) -> Node:
    if not isinstance(answer, str):
        return read(answer, names)
    if not answer.strip():
        raise FormulaError(tr("The answer is empty. Type a formula first."))
    return parse(answer, names, free)


def follows(before: Node, line: Node) -> Verdict:
    """Whether an expression equals the one before, or an equation says the same."""
    both_equations = before.op == line.op == Op.EQUATION
    return decide([before, line] if both_equations else [equation(before, line)])


def provisos(conditions: Sequence[str]) -> tuple[str, ...]:
    return tuple(tr("This holds provided that {condition}.", condition=c) for c in conditions)


def named(slip: Slip | None) -> tuple[str, ...]:
    return (slip.explanation,) if slip else ()


def _two_values(example: Counterexample) -> str:
    before, after = (rf"$\displaystyle {working}$" for working in example.workings)
    setting = tr("Take {values}.", values=f"${example.setting}$") if example.setting else ""
    first = tr("The line before: {working}", working=before)
    second = tr("This line: {working}", working=after)
    return f"{setting}\n\n- {first}\n- {second}"


def rejection(verdict: Verdict, line: Node, right: Sequence[Node]) -> Feedback:
    """The feedback on a line that was not proved. `right` holds lines that would have been."""
    if verdict.counterexample is None:
        return undecided(verdict.obstacle, latex(line))
    slip = find_slip(line, right)
    if line.op == Op.EQUATION:
        headline = tr("This does not say the same as the line before.")
        example = verdict.counterexample._repr_markdown_()
    else:
        headline = tr("This is not equal to the line before.")
        example = _two_values(verdict.counterexample)
    return Feedback("wrong", headline, (*named(slip), example), latex(line), slip)


def require_shape(line: Node, wanted: Node) -> None:
    if line.op != Op.EQUATION and not same(line.shape, wanted.shape):
        shape = describe(line.shape)
        if wanted.shape == SCALAR:
            raise ShapeError(tr("This is {shape}, but a single number is needed.", shape=shape))
        raise ShapeError(
            tr(
                "This is {shape}, but {wanted} is needed.",
                shape=shape,
                wanted=describe(wanted.shape),
            )
        )


def sketched(text: str, names: Names) -> str:
    """The LaTeX of a line whose shapes do not fit, where it has any."""
    with suppress(FormulaError):
        return sketch(text, names)
    return ""


def misshapen(error: ShapeError, answer: Any, right: Sequence[Node], names: Names) -> Feedback:
    """SymPy's own spelling of an object is text that the parser reads."""
    slip = find_slip_in_shapes(str(answer), right, names)
    notes = (*named(slip), pointed_at(error))
    if re.search(r"n ×|× n", error.message):
        notes += (tr("Here $n$ stands for $d + 1$, the number of weights."),)
    return Feedback("wrong", tr("This cannot be right."), notes, sketched(str(answer), names), slip)


def syntax_for(lines: Sequence[Node]) -> str:
    parts = [part for line in lines for part in line.walk()]
    if any(part.op == Op.TRANSPOSE for part in parts):
        return tr(
            r"Type as on paper: `X^T Y`, `A^-1`, `I`, `lambda`, and `w_hat` for "
            r"$\hat{\boldsymbol{w}}$. Enter checks it."
        )
    return tr(
        r"Type as on paper: `2 w sum(x_i^2)`, `1/m`, `xbar` for $\bar{x}$, and Greek letters by "
        "name. Enter checks it."
    )


def on_the_board(lines: Sequence[Node]) -> str:
    """A chain of equal expressions, or of equivalent equations, in Markdown."""
    texts = [latex(line) for line in lines]
    if lines[0].op != Op.EQUATION:
        texts = [f"{texts[0]} = {texts[1]}", *(f"= {text}" for text in texts[2:])]
    return "\n\n".join(f"$${text}$$" for text in texts)


def checked_chain(formulas: Sequence[Any], names: Names) -> list[Node]:
    """An author's lines. Each must be proved from the one before."""
    lines = [read(formula, names) for formula in formulas]
    for place in range(1, len(lines)):
        if not (verdict := follows(lines[place - 1], lines[place])):
            raise StepError(
                tr(
                    "Line {number} of this exercise is not proved: {verdict}",
                    number=place + 1,
                    verdict=repr(verdict),
                )
            )
    return lines


def needs_equation(line: Node) -> Feedback:
    note = tr("Write a whole equation, with a left side, an equals sign and a right side.")
    return Feedback("unfinished", tr("An equation is needed here."), (note,), latex(line))
