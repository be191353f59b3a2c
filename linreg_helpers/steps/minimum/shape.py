"""Bowl, trough, slope or saddle: how many lowest points a quadratic loss has, and why."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import sympy as sp

from ...formula import latex, read
from ...language import tr
from ...proof import Condition
from ..moves import matrix_rules, means_as_sums
from ..moves.algebra import expanded
from ..moves.summation import taken_apart
from .curvature import System, determinant, evident_sign, is_thin

Minima = Literal["one", "many", "none", "no closed form"]


class LossShape(NamedTuple):
    status: Minima
    conclusion: str
    needs: tuple[Condition, ...] = ()


def _bowl(needs: Sequence[Condition] = ()) -> LossShape:
    if not needs:
        return LossShape("one", tr("The loss is convex, so this one level point is its minimum."))
    said = tr("This level point is the minimum only if the loss curves upwards in every direction.")
    return LossShape("one", said, tuple(needs))


def _falls() -> LossShape:
    said = tr("There is no minimum: wherever the loss curves downwards, it falls without end.")
    return LossShape("none", said)


def _slope() -> LossShape:
    said = tr("In general there is no minimum: along some line the loss is straight, and slopes.")
    return LossShape("none", said)


def shape_of_sums(loss: sp.Expr, unknowns: Sequence[sp.Symbol], curves: int) -> LossShape:
    """`curves` is the sign of the curvature, where its form shows that."""
    gradient = [expanded(means_as_sums(taken_apart(loss.diff(u)))) for u in unknowns]
    system = System(gradient, unknowns)  # its matrix is the Hessian
    if curves > 0 and determinant(system.matrix) != 0:
        return _bowl()
    minors = system.minors()
    if curves < 0 or any(minor != 0 and evident_sign(minor) < 0 for minor in minors.values()):
        return _falls()
    leading = [minors[tuple(range(size + 1))] for size in range(len(unknowns))]
    if leading[-1] == 0 and not system.has_solutions():
        return _slope()
    is_convex = curves > 0 or all(evident_sign(minor) > 0 for minor in minors.values())
    if leading[-1] == 0:
        said = tr("There are many minima: the equations do not pin the unknowns down.")
        doubt = tr("There are many level points, and so no single minimum.")
        return LossShape("many", said if is_convex else doubt)
    doubtful = [] if is_convex else [minor for minor in leading if evident_sign(minor) < 1]
    return _bowl([Condition("positive", latex(read(minor))) for minor in doubtful])


def shape_of_matrices(slopes: dict[sp.MatrixExpr, sp.MatrixExpr], curves: int) -> LossShape:
    """`slopes` holds the gradient by each column of unknowns."""
    hessians = [expanded(matrix_rules(sp.Derivative(slope, z))) for z, slope in slopes.items()]
    if curves < 0:
        return _falls()
    if any(hessian.is_ZeroMatrix for hessian in hessians):
        return _slope()
    if any(map(is_thin, hessians)):
        said = tr("There is no single minimum: in most directions the loss does not curve at all.")
        return LossShape("many", said)
    written = latex(read(hessians[0])) if len(hessians) == 1 else r"\nabla^{2} E"
    return _bowl([] if curves else [Condition("definite", written)])
