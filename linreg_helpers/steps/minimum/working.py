"""Differentiate, set to zero, solve, and say why that is the minimum."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement

from ...formula import Definition, Node, Op, StepError, build, equation, latex, read
from ...language import tr
from ...proof import Condition, condition_text, merged
from .. import moves
from ..board import Board, board
from ..lines import derivative_of, read_line
from ..moves.algebra import expanded
from ..routes import in_one_line, levelled, raw_derivative, solved, tidied
from ..showing import show
from ..starts import define, given, prove, state
from ..step import Step
from .columns import with_columns
from .curvature import System, curvature, evident_sign
from .losses import OneByOne, checked_loss, direction_for, in_columns
from .shape import LossShape, Minima, shape_of


@dataclass(frozen=True, repr=False, eq=False)
class Minimum:
    """`solution` is empty unless `status` is "one", and `conclusion` then says why."""

    status: Minima
    conclusion: str
    steps: tuple[Step, ...]
    gradient: dict[sp.Expr, sp.Expr]
    solution: dict[sp.Expr, sp.Expr] = field(default_factory=dict)
    needs: tuple[Condition, ...] = ()
    results: tuple[Step, ...] = ()  # those of the steps that give the solution

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(map(str, self.needs))

    @property
    def board(self) -> Board:
        stated = {need for step in self.steps for need in step.needs}
        more = [condition_text(need) for need in self.needs if need not in stated]
        said = " · ".join([f"**{self.conclusion}**", *more])
        return Board(self.steps, self.results, conclusion=said)

    def _repr_markdown_(self) -> str:
        return self.board._repr_markdown_()

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.board._repr_mimebundle_()

    def __repr__(self) -> str:
        return " · ".join([self.conclusion, *map(condition_text, self.needs)])


def minimise(loss: Any, *unknowns: sp.Expr) -> Minimum:
    """The whole derivation, for any loss that is quadratic in `unknowns`; else its gradient."""
    whole = checked_loss(loss, unknowns)
    shape = shape_of(whole, *unknowns)
    if shape.status == "no closed form":
        return Minimum(shape.status, shape.conclusion, *_only_the_gradient(whole, unknowns))
    plain, columns = with_columns(whole, unknowns)
    found = _worked(plain, unknowns, shape)
    reason = tr("A function of the data alone is one more column of data.")
    named = [
        state(show(letter, meaning).latex, reason, basis="definition")
        for letter, meaning in columns.items()
    ]
    return replace(
        found,
        steps=(*named, *found.steps),
        gradient={unknown: slope.xreplace(columns) for unknown, slope in found.gradient.items()},
        solution={unknown: value.xreplace(columns) for unknown, value in found.solution.items()},
    )


def _worked(loss: sp.Expr, unknowns: Sequence[sp.Expr], shape: LossShape) -> Minimum:
    status, conclusion, needs = shape
    error, variables = _definition_of(loss, unknowns), list(unknowns)
    bending = _bending(loss, unknowns)
    if loss.is_Matrix and not all(unknown.is_Matrix for unknown in unknowns):
        columns = {u: OneByOne(u.name, 1, 1) for u in unknowns if not u.is_Matrix}
        error = error.apply(partial(in_columns, columns=columns), tr("Multiply out."))
        variables = [columns.get(unknown, unknown) for unknown in unknowns]

    slopes = _slopes(error, variables)
    gradient = {unknown: slope.rhs for unknown, slope in zip(unknowns, slopes, strict=True)}
    if status != "one":
        return Minimum(status, conclusion, board(*slopes, bending).steps, gradient)

    solve = _stacked if len(variables) > 2 else _one_by_one
    results, values = solve(list(map(levelled, slopes)), variables)
    solution = {
        unknown: moves.means_as_sums(MatrixElement(value, 0, 0) if unknown != variable else value)
        for unknown, variable, value in zip(unknowns, variables, values, strict=True)
    }
    why = [bending, _never_negative(bending)] if evident_sign(bending.sides[1]) > 0 else [bending]
    needs = merged([*(need for step in results for need in step.needs), *needs])
    steps = board(*slopes, *results, *why).steps
    ends = tuple(results[-1:] if len(variables) > 2 else results)
    return Minimum(status, conclusion, steps, gradient, solution, needs, ends)


def _loss_at(loss: sp.Expr, unknowns: Sequence[sp.Expr], at: Sequence[sp.Expr]) -> Node:
    """E(…), the loss at these values of its unknowns."""
    return Definition(read(loss), tuple(map(read, unknowns))).use("E", tuple(map(read, at)))


def _definition_of(loss: sp.Expr, unknowns: Sequence[sp.Expr]) -> Step:
    tree = read_line(loss, {})
    line = equation(_loss_at(loss, unknowns, unknowns), tree)
    return Step("definition", tr("The loss."), written=line, held=(None, loss))


def _slopes(error: Step, unknowns: list[sp.Expr]) -> list[Step]:
    """The first derivative move by move, and each of the others in two lines."""
    slopes = [tidied(raw_derivative(error, unknowns[0]), unknowns)]
    for by in unknowns[1:]:
        raw = in_one_line(raw_derivative(error, by), error, tr("Differentiate in the same way."))
        tidy = tidied(raw, unknowns)
        slopes.append(
            raw if tidy is raw else in_one_line(tidy, raw, tr("Simplify in the same way."))
        )
    return slopes


def _one_by_one(levels: list[Step], unknowns: list[sp.Expr]) -> tuple[list[Step], list[sp.Expr]]:
    """Solve for the last unknown, put that into the other equation, and solve again."""
    last = solved(levels[-1], unknowns[-1])
    if not levels[1:]:
        return [last], [last.sides[1]]
    other = levels[0]
    if other.sides[0].has(unknowns[-1]):
        last = replace(last, number="i")
        other = other.apply(moves.substitute(last))
    first = solved(other, unknowns[0])
    value = first.sides[1]
    return [last, first], [value, last.sides[1].xreplace({unknowns[0]: value})]


def _stacked(levels: list[Step], unknowns: list[sp.Expr]) -> tuple[list[Step], list[sp.Expr]]:
    """Three or more equations are solved as one matrix equation."""
    lefts = [expanded(level.sides[0]) for level in levels]
    system, name = System(lefts, unknowns), sp.MatrixSymbol("M", len(lefts), len(unknowns))
    named = define((name, system.matrix), tr("Collect the coefficients of the unknowns."))
    zero = sp.zeros(len(lefts), 1)
    stack = given((sp.Matrix(lefts), zero), tr("Stack the equations."), names=named)
    product = name * sp.ImmutableMatrix(unknowns)
    whole = stack.then((product, system.right), tr("Write that as a matrix product."))
    return [*levels, named, whole.apply(moves.multiply_by_inverse)], system.solution()


def _bending(loss: sp.Expr, unknowns: Sequence[sp.Expr]) -> Step:
    """The second derivative: with respect to the one unknown, or else in any direction."""
    if len(unknowns) == 1 and not loss.is_Matrix:
        by, at, direction = unknowns[0], list(unknowns), [sp.S.One]
        reason = tr("The second derivative.")
    else:
        by, direction = direction_for(loss, unknowns)
        at = [unknown + by * way for unknown, way in zip(unknowns, direction, strict=True)]
        reason = tr("The second derivative in any direction, as in lesson 4.")
    twice = build(Op.DIFF, derivative_of(_loss_at(loss, unknowns, at), read(by)), read(by))
    return prove((twice, curvature(loss, dict(zip(unknowns, direction, strict=True)))), reason)


def _never_negative(bending: Step) -> Step:
    return state(rf"{latex(bending.line.args[1])} \geq 0", tr("A square is never negative."))


def _only_the_gradient(
    loss: sp.Expr, unknowns: Sequence[sp.Expr]
) -> tuple[tuple[Step, ...], dict[sp.Expr, sp.Expr]]:
    """The gradient: proved if the checker knows the loss's functions, or marked as SymPy's."""
    gradient = {unknown: loss.diff(unknown) for unknown in unknowns}
    try:
        error = _definition_of(loss, unknowns)
        steps = board(*(raw_derivative(error, by) for by in unknowns)).steps
    except StepError:
        slopes = (
            rf"\frac{{\partial E}}{{\partial {show(by).latex}}} = {show(slope).latex}"
            for by, slope in gradient.items()
        )
        reason = tr(
            "By SymPy's rules, wherever the loss is differentiable. The checker cannot prove it."
        )
        steps = (
            state(f"E = {show(loss).latex}", tr("The loss."), basis="definition"),
            *(state(slope, reason) for slope in slopes),
        )
    return steps, gradient
