"""Runs of moves that `derivative` and `minimise` take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sympy as sp

from ..formula import latex, read
from ..language import tr
from ..symbols import X, Y, m, x, y
from . import moves
from .moves.algebra import expanded, factors, number_and_matrices, terms
from .rows import Label
from .step import Step


def after_moves(step: Step, *route: Callable[[Any], Any]) -> Step:
    """Apply each move that changes the line."""
    for move in route:
        moved = step.apply(move)
        step = step if moved.kind == "unchanged" else moved
    return step


def reworded(step: Step, before: Step, reason: str) -> Step:
    """With a better reason, unless no move has led on from `before`."""
    return step if step is before else replace(step, reason=reason)


def in_one_line(step: Step, start: Step | None, reason: str) -> Step:
    """Several moves shown as one step from `start`, and proved as one."""
    opens = any(each.stands_alone for each in step.chain[len(start.chain) if start else 0 :])
    written = step.line if opens or step.solves else step.written
    return replace(
        step, previous=start, written=written, stands_alone=opens, reason=reason
    ).verified()


def raw_derivative(loss: Step, by: sp.Expr) -> Step:
    """The derivative, before any tidying."""
    if not loss.sides[1].is_Matrix:
        route = moves.chain_rule, moves.work_out_derivatives, moves.constants_out
        return after_moves(loss, moves.differentiate(by), *route)
    opened = after_moves(loss, moves.transpose_products, moves.multiply_out)
    varying = opened.apply(moves.differentiate(by), tr("Differentiate. A constant drops out."))
    return after_moves(varying, moves.matrix_rules, moves.transpose_products)


def tidied(slope: Step, unknowns: Sequence[sp.Expr]) -> Step:
    """With these unknowns outside every sum and bracket of a derivative."""
    if slope.sides[1].is_Matrix:
        return reworded(after_moves(slope, moves.multiply_out), slope, tr("Collect like terms."))
    opened = after_moves(slope, moves.gather(*unknowns))
    return after_moves(
        reworded(opened, slope, tr("Multiply out, and collect the unknowns.")),
        moves.split_sums,
        moves.take_out(*unknowns),
        moves.drop_zero_sums,
    )


def derivative(loss: Step, by: sp.Expr, *, number: Label = None) -> Step:
    """Differentiate and tidy, with the moves of lesson 2 or, for matrices, those of lesson 6."""
    return replace(tidied(raw_derivative(loss, by), [by]), number=number)


def levelled(slope: Step) -> Step:
    """A derivative set to zero, less the number or the 1/m that its data's terms share."""
    level = slope.apply(moves.set_to_zero)
    parts = terms(expanded(level.sides[0]))
    with_data = [part for part in parts if part.has(sp.Sum, X, Y)] or parts
    coefficients = [number_and_matrices(part)[0] for part in with_data]
    common = sp.gcd_list([abs(each.as_coeff_Mul()[0]) for each in coefficients]) or 1
    if all(1 / m in factors(each) for each in coefficients):
        common /= m
    if common == 1:
        return level
    reason = tr(
        "Substitute the derivative, and divide by {factor}.", factor=f"${latex(read(common))}$"
    )
    return in_one_line(level.apply(moves.divide_by(common)), level.previous, reason)


def solved(equation: Step, unknown: sp.Expr) -> Step:
    """A linear equation, solved for one unknown."""
    gathered = after_moves(equation, moves.move_across(unknown), moves.gather(unknown))
    if unknown.is_Matrix:
        return after_moves(gathered, moves.multiply_by_inverse)
    alone = after_moves(gathered, moves.isolate(unknown))
    in_means = moves.with_means(x, y)(alone.sides[1])
    if in_means.has(sp.Sum, m) or gathered.sides[0] != m * unknown:
        return alone
    return after_moves(alone, moves.with_means(x, y))
