"""A written loss in a scene: its value anywhere, and the ranges in which it is worth a look."""

from collections.abc import Callable, Iterable, Sequence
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
from ..live.scene import Range
from .frame import FAR, Frame, around, half, middle, rounded, scaled
from .panels import inside
from .search import least_squares, typical
from .written_loss import WrittenLoss, X, Y

REACH = 2.5  # the ranges move the curve by this many standard deviations of y
BEND_AT_CORNERS = 6  # how unevenly the curve may move towards the corners, in the same unit
P, Q = sympy.symbols("any_w any_h", real=True)  # a place in the plane of the two unknowns


@dataclass(frozen=True)
class Window:
    """The unknowns are drawn as w and h = b + shear·w, over these ranges. There may be only w."""

    shear: float
    ranges: tuple[Range, ...]


def lowest_point(
    scene: Scene, name: str, loss: Expression, w: Range, h: Range | None = None
) -> list[Expression]:
    """Define the P, or the P and Q, in these ranges at which `loss` is least."""
    if h is None:
        return [scene.define(f"w_{name}", Lowest(loss, P, *w))]
    best_w = scene.define(f"w_{name}", Lowest(Least(loss, Q, *h), P, *w))
    return [best_w, scene.define(f"b_{name}", Lowest(loss.xreplace({P: best_w}), Q, *h))]


def well_inside(point: Any, ranges: Sequence[Range]) -> Expression:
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
        self.unknowns, self._spread = (P, Q)[: len(written.unknowns)], frame.spread_y
        names |= self.settings | dict(zip(written.unknowns, self.unknowns, strict=True))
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
        """About the loss's minimum, which is sought from the least-squares fit outwards."""
        point = self._least_squares()
        derivatives = self._per_row(self.residual.diff(u) for u in (*self.unknowns, Y))
        *slopes, by_y = np.nan_to_num(self.measure(derivatives, *point)).T
        reach = REACH * float(np.median(np.abs(by_y))) * self._spread
        if len(point) == 1:
            [along] = self._while_straight(point, np.array([[reach / typical(slopes[0])]]))
            start = Window(0, (around(point[0], along[0]),))
        else:
            start = self._over_two(point, slopes[0], slopes[1], reach)
        best = self._descend(start)
        offsets = (
            abs(at - middle(span)) / half(span) for at, span in zip(best, start.ranges, strict=True)
        )
        zoom = 1.25 * max(0.8, *offsets)
        spans = (around(at, zoom * half(span)) for at, span in zip(best, start.ranges, strict=True))
        return Window(start.shear, tuple(spans))

    def loss_at(self, shear: float, w: Expression, h: Expression = 0) -> Expression:
        return self.loss.xreplace({P: w, Q: h - shear * w})

    def _per_row(self, parts: Iterable[Expression]) -> Formula:
        return Formula([self.at_points(part) for part in parts], self.count)

    def _over_two(self, point: Array, by_w: Array, by_b: Array, reach: float) -> Window:
        shear = float(by_w @ by_b / (by_b @ by_b))
        across = typical(by_w - shear * by_b)
        if across <= 1e-13 * typical(by_w):  # a trough
            across = typical(by_w) / 2
        [[half_w, _]] = self._while_straight(point, np.array([[1, -shear]]) * reach / across)
        [[_, half_h]] = self._while_straight(point, np.array([[0, 1]]) * reach / typical(by_b))
        if abs(shear) * typical(by_b) > FAR * across:  # the valley is very narrow
            shear = rounded(shear, around(0, half_h / half_w / 2))
        else:
            shear, half_h = 0, float(np.hypot(half_h, 0.7 * half_w * shear))
        corners = np.array([[half_w, side * half_h - shear * half_w] for side in (1, -1)])
        share = self._while_straight(point, corners, BEND_AT_CORNERS)[0, 0] / half_w
        w, b = point
        return Window(shear, (around(w, share * half_w), around(b + shear * w, share * half_h)))

    def _while_straight(self, point: Array, ways: Array, bend: float = 1) -> Array:
        """Shorten moves until the curve follows each about evenly. Near a pole it does not."""
        curve = self._per_row([self.curve])
        here = self.measure(curve, *point)

        def is_straight(way: Array) -> bool:
            back, ahead = self.measure(curve, *point - way), self.measure(curve, *point + way)
            return typical(back - 2 * here + ahead) <= bend * self._spread

        for _ in range(200):
            if all(is_straight(share * way) for way in ways for share in (1, 0.7, 0.4)):
                break
            ways = 0.8 * ways
        return ways

    def _descend(self, window: Window) -> Array:
        """Widen the search for as long as the lowest point lies at its edge."""
        loss = self.loss_at(window.shear, *self.unknowns)
        value, point = Formula([loss]), np.array([middle(span) for span in window.ranges])
        least = self.measure(value, *point).item()
        for zoom in (1, 8, 64, 4096):
            ranges = [scaled(span, zoom) for span in window.ranges]
            best = self.measure(Formula(lowest_point(self.scene, "found", loss, *ranges)))[0]
            found = self.measure(value, *best).item()
            if not np.isfinite(found):
                raise _undefined() if zoom == 1 else _endless()
            if found >= least - 1e-9 * abs(found):
                return point  # the floor of a trough runs on, and gets no lower
            point, least = best, found
            if self.measure(Formula([well_inside(point, ranges)])).item():
                return point
        raise _endless()

    def _least_squares(self) -> Array:
        """The unknowns at which the squared residuals have the least sum."""
        slopes = [self.residual.diff(unknown) for unknown in self.unknowns]
        row = sympy.IndexedBase("rows")[k]
        parts = [self.at_points(part).xreplace({k: row}) for part in (self.residual, *slopes)]

        def tables_for(rows: Array, starts: int) -> Callable[[Array], Array]:
            table = Formula(parts, len(rows), starts)
            names = [unknown.name for unknown in self.unknowns]
            state = self.scene.start | {"rows": rows}
            return lambda at: table(self.scene.values(state | dict(zip(names, at, strict=True))))

        is_linear = [not slope.has(u) for slope, u in zip(slopes, self.unknowns, strict=True)]
        xs, ys = (np.array(self.scene.start[name]) for name in ("xs", "ys"))
        point = least_squares(tables_for, is_linear, xs, ys)
        if point is None:
            raise _undefined()
        return point


def _undefined() -> InputError:
    return InputError(
        tr(
            "The loss has no real value on these data, or one unknown makes no difference. Look"
            " for a logarithm or root of a number that is not positive, or a division by 0."
        )
    )


def _endless() -> InputError:
    return InputError(tr("This loss has no minimum: it keeps decreasing. Check its signs."))
