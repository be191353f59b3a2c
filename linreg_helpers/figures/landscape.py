"""A written loss in a scene: its value anywhere, and the ranges in which it is worth a look."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from .. import symbols
from ..data.dataset import Array
from ..errors import InputError
from ..language import tr
from ..live import Scene, k
from ..live.code import Least, Lowest
from ..live.formula import Expression, Formula
from ..live.scene import Point, Range
from .frame import FAR, Frame, around, middle, rounded, scaled, spread
from .panels import inside
from .written_loss import WrittenLoss, X, Y

REACH = 2.5  # the ranges move the curve by this many standard deviations of y
STARTS = [1, -1, *(sign * 10.0**power for power in (-9, -6, -3, -2, -1, 2) for sign in (1, -1))]
P, Q = sympy.symbols("any_w any_h", real=True)  # a place in the plane of the two unknowns


@dataclass(frozen=True)
class Window:
    """The unknowns are drawn as w and h = b + shear·w, over these ranges."""

    shear: float
    w: Range
    h: Range


def lowest_point(scene: Scene, name: str, loss: Expression, w: Range, h: Range) -> Point:
    """Define the (P, Q) in these ranges at which `loss` is least."""
    best_w = scene.define(f"w_{name}", Lowest(Least(loss, Q, *h), P, *w))
    return best_w, scene.define(f"b_{name}", Lowest(loss.xreplace({P: best_w}), Q, *h))


def well_inside(point: Point, ranges: Sequence[Range]) -> Expression:
    return inside(point, [scaled(span, 0.999) for span in ranges])


class Landscape:
    """`loss`, `residual` and `curve` are in the scene's own names, and in P and Q for (w, b)."""

    def __init__(self, scene: Scene, frame: Frame, written: WrittenLoss) -> None:
        self.scene, self.count = scene, len(frame.data.y)
        self.xs, self.ys = scene.array("xs", frame.data.X[:, 0]), scene.array("ys", frame.data.y)
        names: dict[Any, Any] = {symbols.x: self.xs, symbols.y: self.ys}
        for n, (base, column) in enumerate(written.columns.items()):
            names[base] = scene.array(f"column_{n}", column)
        self.columns = {base.name: array for base, array in names.items()}
        self.settings = {
            letter: scene.parameter(f"setting_{n}", value)
            for n, (letter, value) in enumerate(written.settings.items())
        }
        names |= self.settings | dict(zip(written.unknowns, (P, Q), strict=True))
        self.loss, self.residual, self.curve = (
            self._in_scene(part.xreplace(names))
            for part in (written.expression, written.residual, written.curve)
        )

    def _in_scene(self, part: Expression) -> Expression:
        """Rows are counted from 0, and a sum that no unknown changes is worked out once."""

        def constant(total: Expression) -> bool:
            return isinstance(total, sympy.Sum) and {*Formula([total]).reads} <= self.scene.names

        def named(total: Expression) -> Expression:
            return self.scene.define(f"sum_{len(self.scene.definitions)}", total)

        indices = {index for total in part.atoms(sympy.Sum) for index in total.variables}
        part = part.xreplace({old: sympy.Symbol(f"row_{old}", integer=True) for old in indices})
        part = part.xreplace({at: at.base[at.indices[0] - 1] for at in part.atoms(sympy.Indexed)})
        return part.replace(constant, named)

    def at_points(self, part: Expression) -> Expression:
        return part.xreplace({X: self.xs[k], Y: self.ys[k]})

    def measure(self, formula: Formula, w: Any = 0, b: Any = 0) -> Array:
        """One row for each k, at the scene's start."""
        return formula(self.scene.values(self.scene.start | {P.name: w, Q.name: b}))[:, 0]

    def window(self) -> Window:
        """About the loss's lowest point, which is sought from the least-squares fit outwards."""
        w, b, by_w, by_b, size = self._least_squares()
        shear = float(by_w @ by_b / (by_b @ by_b))
        across = _typical(by_w - shear * by_b)
        if across <= 1e-13 * _typical(by_w):  # a trough
            across = _typical(by_w) / 2
        half_w = self._while_straight((w, b), np.array([1, -shear]), REACH * size / across)
        half_h = self._while_straight((w, b), np.array([0, 1]), REACH * size / _typical(by_b))
        if abs(shear) * _typical(by_b) > FAR * across:  # the valley is a needle
            shear = rounded(shear, around(0, half_h / half_w / 2))
        else:
            shear, half_h = 0, float(np.hypot(half_h, 0.7 * half_w * shear))
        loss = self.loss.xreplace({Q: Q - shear * P})
        start = Window(shear, around(w, half_w), around(b + shear * w, half_h))
        w, h = self._descend(loss, start)
        zoom = 1.25 * max(0.8, abs(w - middle(start.w)) / half_w, abs(h - middle(start.h)) / half_h)
        return Window(shear, around(w, zoom * half_w), around(h, zoom * half_h))

    def _while_straight(self, point: Point, way: Array, reach: float) -> float:
        """Shorten a reach until the curve moves about evenly along it. An exponential does not."""
        curve = Formula([self.at_points(self.curve)], self.count)
        for _ in range(40):
            back, here, ahead = (self.measure(curve, *point + n * reach * way) for n in (-1, 0, 1))
            if _typical(back - 2 * here + ahead) <= spread(np.array(self.scene.start["ys"])):
                break
            reach *= 0.8
        return reach

    def _descend(self, loss: Expression, window: Window) -> tuple[float, float]:
        """Widen the search for as long as the lowest point lies at its edge."""
        value, point = Formula([loss]), (middle(window.w), middle(window.h))
        least = self.measure(value, *point).item()
        for zoom in (1, 8, 64, 4096):
            ranges = scaled(window.w, zoom), scaled(window.h, zoom)
            best = lowest_point(self.scene, "found", loss, *ranges)
            w, h = self.measure(Formula(best))[0]
            found = self.measure(value, w, h).item()
            if not np.isfinite(found):
                raise _undefined() if zoom == 1 else _endless()
            if found >= least - 1e-9 * abs(found):
                return point  # the floor of a trough runs on, and gets no lower
            point, least = (w, h), found
            if self.measure(Formula([well_inside(point, ranges)])).item():
                return point
        raise _endless()

    def _least_squares(self) -> tuple[float, float, Array, Array, float]:
        """Gauss and Newton's (w, b), the residuals' slopes there, and how much y moves them."""
        parts = [self.residual, *(self.residual.diff(letter) for letter in (P, Q, Y))]
        table = Formula([self.at_points(part) for part in parts], self.count)

        def cost(point: Any) -> float:
            rows = self.measure(table, *point)
            moves = np.isfinite(rows).all() and rows[:, 1:3].any(axis=0).all()
            return _typical(rows[:, 0]) if moves else np.inf

        point = np.array(min(itertools.product(STARTS, STARTS), key=cost), float)
        if cost(point) == np.inf:
            raise _undefined()
        for _ in range(100):
            rows = self.measure(table, *point)
            scales = np.abs(rows[:, 1:3]).max(axis=0)
            step = np.linalg.lstsq(rows[:, 1:3] / scales, -rows[:, 0])[0] / scales
            tries = (point + step / 2**halvings for halvings in range(30))
            better = next((new for new in tries if cost(new) < (1 - 1e-9) * cost(point)), None)
            if better is None:
                break
            point = better
        _, by_w, by_b, by_y = self.measure(table, *point).T
        size = float(np.median(np.abs(by_y))) * spread(np.array(self.scene.start["ys"]))
        return point[0], point[1], by_w, by_b, size


def _typical(values: Array) -> float:
    return float(np.hypot.reduce(values.ravel(), initial=0) / np.sqrt(len(values)))


def _undefined() -> InputError:
    return InputError(
        tr(
            "The loss has no real value on these data, or one unknown makes no difference. Look"
            " for a logarithm or root of a number that is not positive, or a division by 0."
        )
    )


def _endless() -> InputError:
    return InputError(tr("This loss has no lowest point: it keeps falling. Check its signs."))
