"""How many minima a quadratic loss has, and why."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

import sympy as sp

from ...errors import InputError
from ...formula import latex, read
from ...language import tr
from ...proof import Condition
from ..moves import matrix_rules, means_as_sums
from ..moves.algebra import expanded
from ..moves.summation import taken_apart
from .columns import with_columns
from .curvature import System, curvature, determinant, evident_sign
from .instances import instance
from .losses import degree, direction_for

DRAWS = 24  # of data, in search of some for which a loss in matrices is convex

Minima = Literal["one", "many", "none", "no closed form"]


class LossShape(NamedTuple):
    status: Minima
    conclusion: str
    needs: tuple[Condition, ...] = ()


def shape_of(loss: sp.Expr, *unknowns: sp.Expr) -> LossShape:
    """What `minimise` concludes, without its working. The loss comes from `checked_loss`."""
    if not loss.is_Matrix and any(unknown.is_Matrix for unknown in unknowns):
        said = tr(
            "The moves can find a column of unknowns only if the loss is a product of matrices, "
            "such as `norm(Y - X w)^2`. Restate the loss, or type each line yourself."
        )
        return LossShape("no closed form", said)
    loss, _ = with_columns(loss, unknowns)
    if degree(loss, unknowns) > 2:
        said = tr(
            "This loss is not quadratic in its unknowns, so a zero gradient gives no linear "
            "equations, and this method finds no closed form. Search for the minimum, as gradient "
            "descent does."
        )
        return LossShape("no closed form", said)
    sign = evident_sign(_curvature_in(loss, unknowns))
    if sign < 0:
        return _unbounded()
    return (_shape_of_matrices if loss.is_Matrix else _shape_of_sums)(loss, unknowns, sign > 0)


def _curvature_in(loss: sp.Expr, unknowns: Sequence[sp.Expr]) -> sp.Expr:
    return curvature(loss, dict(zip(unknowns, direction_for(loss, unknowns)[1], strict=True)))


def _one(needs: Sequence[Condition] = ()) -> LossShape:
    if not needs:
        said = tr("The loss is convex, so this one stationary point is its minimum.")
        return LossShape("one", said)
    said = tr("This stationary point is the minimum only if the Hessian is positive definite.")
    return LossShape("one", said, tuple(needs))


def _many(is_convex: bool) -> LossShape:
    if is_convex:
        said = tr("There are many minima: the equations do not determine the unknowns.")
        return LossShape("many", said)
    return LossShape("many", tr("There are many stationary points, and so no single minimum."))


def _unbounded() -> LossShape:
    said = tr("There is no minimum: where the loss curves downwards, it decreases without bound.")
    return LossShape("none", said)


def _linear() -> LossShape:
    said = tr(
        "In general there is no minimum: in some direction the loss is linear, and decreases "
        "without bound."
    )
    return LossShape("none", said)


def _shape_of_sums(loss: sp.Expr, unknowns: Sequence[sp.Symbol], is_convex: bool) -> LossShape:
    """`is_convex` says that the form of the curvature shows it to be so."""
    gradient = [expanded(means_as_sums(taken_apart(loss.diff(u)))) for u in unknowns]
    system = System(gradient, unknowns)  # its matrix is the Hessian
    if is_convex and determinant(system.matrix) != 0:
        return _one()
    minors = system.minors()
    if any(minor != 0 and evident_sign(minor) < 0 for minor in minors.values()):
        return _unbounded()
    leading = [minors[tuple(range(size + 1))] for size in range(len(unknowns))]
    is_convex = is_convex or all(evident_sign(minor) > 0 for minor in minors.values())
    if leading[-1] == 0:
        return _many(is_convex) if system.has_solutions() else _linear()
    doubtful = [] if is_convex else [minor for minor in leading if evident_sign(minor) < 1]
    return _one([Condition("positive", latex(read(minor))) for minor in doubtful])


def _shape_of_matrices(loss: sp.Expr, unknowns: Sequence[sp.Expr], is_convex: bool) -> LossShape:
    """The whole Hessian, with the terms that join two unknowns, is worked out on exact numbers."""
    draw = Random(0)
    system = instance(loss, unknowns, draw)
    if not system.has_solutions():
        return _linear()
    has_data = _curvature_has_data(loss, unknowns)
    if not (is_convex or has_data):
        if not system.matrix.is_positive_semidefinite:
            return _unbounded()
        is_convex = True
    if determinant(system.matrix) == 0:
        return _many(is_convex)
    if is_convex:
        return _one()
    alone = [_curvature_in(loss, [unknown]) for unknown in unknowns]
    if any(expanded(each).is_ZeroMatrix or evident_sign(each) < 0 for each in alone):
        return _unbounded()
    if any(instance(loss, unknowns, draw).matrix.is_positive_definite for _ in range(DRAWS)):
        return _one([Condition("definite", _hessian_latex(loss, unknowns))])
    raise InputError(
        tr(
            "It cannot be decided whether this loss has a minimum. If it is a sum of squares, "
            "write it as one."
        )
    )


def _curvature_has_data(loss: sp.MatrixExpr, unknowns: Sequence[sp.Expr]) -> bool:
    bending = _curvature_in(loss, unknowns)
    return bool(bending.free_symbols & loss.free_symbols) or bending.has(sp.OneMatrix)


def _hessian_latex(loss: sp.MatrixExpr, unknowns: Sequence[sp.Expr]) -> str:
    if unknowns[1:] or not unknowns[0].is_Matrix:
        return r"\nabla^{2} E"
    gradient = matrix_rules(sp.Derivative(loss, unknowns[0]))
    return latex(read(expanded(matrix_rules(sp.Derivative(gradient, unknowns[0])))))
