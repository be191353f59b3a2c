"""What a move gets of a line, and how its result becomes the next step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import sympy

from ..formula import Op, StepError, equation, number, read_names
from ..language import tr
from .lines import derivative_of, left_of, read_line, right_of, unordered
from .move import Move
from .moves.algebra import opened
from .step import Label, Step


def applied(
    before: Step,
    move: Callable[[Any], Any],
    reason: str | None,
    label: Label,
    book: Label,
    using: list[Step],
) -> Step:
    if not callable(move) or (isinstance(move, Move) and move.is_waiting):
        raise StepError(
            tr("Give apply a function of one SymPy object, such as moves.divide_by(2).")
        )
    is_ours = isinstance(move, Move)
    is_equation = before.line.op == Op.EQUATION
    whole = before.solves or (is_equation and getattr(move, "acts_on", "") == "equation")
    subject = sympy.Eq(*before.sides, evaluate=False) if whole else before.side(1)
    result = move(subject if is_ours else opened(subject))
    if not isinstance(result, sympy.Basic | sympy.MatrixBase):
        kind = type(result).__name__
        raise StepError(tr("A move must return one SymPy object, not a {kind}.", kind=kind))

    cited = [part for part in getattr(move, "arguments", ()) if isinstance(part, Step)]
    supposed = [line for step in cited for line in ([step] if step.solves else step.assumptions)]
    used = tuple(dict.fromkeys([*using, *supposed]))
    known = read_names(cited, used, before)
    written = read_line(result, known, *(step.line for step in (*used, before)))
    reason = _reason_of(move) if reason is None else reason
    step = before.followed_by(
        written, result, reason, number=label, book=book, using=used, names=known
    )
    if written.op == Op.EQUATION and not whole:
        return _opening(before, step, subject).verified()
    if unordered(written) == unordered(before.line if whole else right_of(before.line)):
        return replace(step, kind="unchanged", needs=before.needs)
    if whole and unordered(left_of(written)) == unordered(before.line.args[0]):
        is_solved = left_of(written).op == Op.SYMBOL and not used
        step = replace(step, written=right_of(written)) if is_solved else step
    return step.verified()


def _opening(before: Step, step: Step, subject: sympy.Basic) -> Step:
    """A move has made an equation of this right side, by differentiating it or zeroing it."""
    (left, right), ours = step.held, left_of(before.line)
    if isinstance(left, sympy.Derivative) and left.variables and left.has(subject):
        by = read_line(left.variables[-1], step.names)
        step = replace(step, written=equation(derivative_of(ours, by), right_of(step.line)))
    elif left == subject and (right == 0 or right.is_Matrix and right.is_ZeroMatrix):
        start = Step("given", step.reason, written=equation(ours, number(0)), names=before.names)
        reason = tr("Put in ({number}).", number=before.number) if before.number else ""
        return replace(
            step,
            previous=replace(start, needs=before.needs),
            reason=reason or tr("Write it out."),
        )
    return replace(step, stands_alone=True)


def _reason_of(move: Callable[[Any], Any]) -> str:
    name = getattr(move, "__name__", "")
    if isinstance(move, Move):
        return move.reason
    return tr("Apply `{name}`.", name=name) if name.isidentifier() else ""
