"""A written loss, drawn: as a graph over one unknown, or as contours and a surface over two."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy
from matplotlib.axes import Axes

from ..language import tr
from ..live import INK, Space, k, pointer_x, t
from ..live.code import Least
from ..live.controls import round_step
from ..live.formula import Expression, Formula, at_most, without_noise
from . import colours
from .frame import half, middle
from .landscape import Landscape, P, Q, Window, lowest_point, well_inside
from .panels import RINGS, STAR, add_marker, inside, mark_on_surface

FEW = 60  # points, up to which the contours are finer and the creases are drawn
CREASE_STEPS = 80


class LossPanels:
    """`place` is the reader's point in the window, and `names` are those of its axes."""

    def __init__(
        self, land: Landscape, window: Window, place: list[Expression], names: list[str]
    ) -> None:
        self.land, self.scene, self.shear, self.ranges = (
            land,
            land.scene,
            window.shear,
            window.ranges,
        )
        self.place, self.names = place, names
        grid = [
            span[0] + n * (half(span) / 15) for span, n in zip(self.ranges, (k, t), strict=False)
        ]
        heights = Formula([self.at(*grid)], 31, 31)(self.scene.values(self.scene.start))
        self.low, self.heights = heights[15, 15].item(), heights[np.isfinite(heights)]
        # A wall that soars, as an exponential's does, would flatten all else. It is cut off.
        rise = min(self.heights.max() - self.low, 12 * (np.median(self.heights) - self.low)) or 1
        self.top, self.noise = self.low + rise, 1e-12 * rise
        self.floor = 0 if 0 <= self.low < self.top / 2 else self.low
        self.best = self._best()
        self.loss, self.least = self._height("loss", place), self._height("best_loss", self.best)

    def at(self, *place: Expression) -> Expression:
        return self.land.loss_at(self.shear, *place)

    def draw(self) -> None:
        self._comment()
        if len(self.place) == 1:
            self._graph()
            self.scene.hint(tr("Drag the slider, or the dot on the graph of the loss."))
            return
        self._creases(self._contours(), self._surface())
        self.scene.hint(
            tr("Drag a slider or the dot on the contours. Drag the surface to turn it.")
        )

    def _height(self, name: str, place: list[Expression]) -> Expression:
        raw = self.scene.define(f"raw_{name}", self.at(*place))
        return self.scene.define(name, without_noise(raw, self.noise))

    def _best(self) -> list[Expression]:
        """Among equal losses, a faint pull picks the one nearest the middle of the picture."""
        spans = dict(zip(self.land.unknowns, self.ranges, strict=True))
        pull = sum(((at - middle(span)) / half(span)) ** 2 for at, span in spans.items())
        pulled = self.at(*spans) + 10 * self.noise * pull
        found = lowest_point(self.scene, "found", pulled, *self.ranges)
        # Rounded to what the search can tell, so that 1/2 comes out as 0.5.
        units = [sympy.Rational(str(round_step(half(span) * 1e-7))) for span in self.ranges]
        return [
            self.scene.define(name, unit * sympy.floor(at / unit + 0.5))
            for name, at, unit in zip(("best_w", "best_h"), found, units, strict=False)
        ]

    def _cut_off(self, height: Expression) -> Expression:
        return sympy.Min(height, self.top, evaluate=False)

    def _graph(self) -> None:
        scene, [span], [w] = self.scene, self.ranges, self.place
        margin = 0.05 * (self.top - self.floor)
        heights = (self.floor - margin, self.top + margin)
        axes = scene.panel(
            span, heights, title=tr("The loss"), xlabel=self.names[0], ylabel=tr("loss")
        )
        along = span[0] + t * (half(span) / 150)
        scene.path(axes, [(along, self.at(along))], colours.LOSS, steps=301, linewidth=2)
        scene.dots(axes, (self.best[0], self.least), colours.BEST, **STAR)
        dot = scene.dots(axes, (w, self._cut_off(self.loss)), colours.LINE, markersize=11, zorder=5)
        scene.drag(dot, tr("The point on the loss: the arrow keys move it"), {w: pointer_x})

    def _contours(self) -> Axes:
        scene, (across, up), (w, h) = self.scene, self.ranges, self.place
        title = tr("Contours of the loss")
        axes = scene.panel(across, up, title=title, xlabel=self.names[0], ylabel=self.names[1])
        levels = np.quantile(self.heights - self.low, 0.9 * (np.arange(1, RINGS + 1) / RINGS) ** 2)
        cells = 120 if self.land.count <= FEW else 70
        scene.contours(
            axes, lambda w, h: self.at(w, h) - self.least, sorted(set(levels)), colours.LOSS, cells
        )
        scene.dots(axes, (self.best[0], self.best[1]), colours.BEST, **STAR)
        add_marker(scene, axes, (w, h))
        return axes

    def _surface(self) -> Space:
        ranges, (w, h) = [*self.ranges, (self.floor, self.top)], self.place
        space = Space(self.scene, ranges, tr("The loss as a surface"), azimuth=-22)
        space.frame([*self.names, tr("loss")])
        space.surface(lambda w, h: self._cut_off(self.at(w, h)), colours.SURFACE)
        space.dots((self.best[0], self.best[1], self.least), colours.BEST, **STAR)
        mark_on_surface(space, (w, h, self._cut_off(self.loss)), inside(self.place, self.ranges))
        return space

    def _creases(self, axes: Axes, space: Space) -> None:
        """The straight lines along which the loss has no derivative."""
        scene, kinks = self.scene, [*self._kinks()] if self.land.count <= FEW else []
        for n, (kink, count) in enumerate(kinks):
            w, h = self._along_zero(kink)
            numbered = {k: sympy.floor(k / CREASE_STEPS), t: sympy.Mod(k, CREASE_STEPS)}
            loss = self.at(w.xreplace(numbered), h.xreplace(numbered))
            height = scene.tabulate(f"crease_{n}", loss, count * CREASE_STEPS)[k * CREASE_STEPS + t]
            seen = inside((w, h, height), [*self.ranges, (-np.inf, self.top)])
            each: dict[str, Any] = {
                "pieces": count,
                "steps": CREASE_STEPS,
                "linewidth": 0.6,
                "zorder": 1.8,
            }
            scene.path(axes, [(w, h)], INK, opacity=0.55, **each)
            space.path([(w, h, height)], colours.CREASE, where=seen, **each)
        if kinks:
            scene.notes.append(
                tr("The thin straight lines are creases: there the loss has no derivative.")
            )

    def _kinks(self) -> Iterator[tuple[Expression, int]]:
        """What is zero on a crease and is linear in P and Q, with the number of such creases."""
        loss = self.at(P, Q)
        rows = {row: k + 1 for total in loss.atoms(sympy.Sum) for row in total.variables}
        for kink in _corners_in(loss):
            is_linear = not (kink.diff(P).has(P, Q) or kink.diff(Q).has(Q))
            if kink.has(P, Q) and is_linear and not kink.has(sympy.Sum):
                yield kink.xreplace(rows), self.land.count if kink.has(*rows) else 1

    def _along_zero(self, kink: Expression) -> tuple[Expression, Expression]:
        """Step t across the whole window, along the line on which `kink` is zero."""
        across, up = self.ranges
        level = kink.xreplace({P: middle(across), Q: middle(up)})
        right, rise = kink.diff(P) * half(across), kink.diff(Q) * half(up)
        size = sympy.sqrt(right**2 + rise**2)
        along = t * (3 / (CREASE_STEPS - 1)) - 1.5
        x, y = (
            (-level * right / size + along * rise) / size,
            (-level * rise / size - along * right) / size,
        )
        return middle(across) + x * half(across), middle(up) + y * half(up)

    def _comment(self) -> None:
        scene, loss, least = self.scene, self.loss, self.least
        scene.readout(tr("loss = {loss}"), colours.RESIDUAL)
        scene.readout(tr("least loss = {best_loss}"), colours.BEST)
        scene.readout("MSE = {mse}")
        scene.button(tr("Best fit"), dict(zip(self.place, self.best, strict=True)))
        scene.remark(tr("The loss has no real value here."), sympy.Ne(loss, loss, evaluate=False))
        scene.remark(
            tr("The star is at the edge of the picture. The loss may be lower still beyond it."),
            ~well_inside(self.best, self.ranges),
        )
        aside = [height for way in (-0.02, 0.02) for height in self._beside_the_best(way)]
        rival = scene.define("rival", sympy.Min(*aside, evaluate=False))
        scene.remark(
            tr("The star is only one of many fits that share the least loss."),
            at_most(rival, least + 100 * self.noise),
        )
        scene.remark(
            tr("No fit in the picture was found to have a smaller loss."), at_most(loss, least)
        )

    def _beside_the_best(self, way: float) -> list[Expression]:
        """The least loss when each unknown in turn is moved by that share of its range."""
        w = self.best[0] + way * half(self.ranges[0])
        if len(self.best) == 1:
            return [self.at(w)]
        h = self.best[1] + way * half(self.ranges[1])
        return [Least(self.at(w, Q), Q, *self.ranges[1]), self.at(self.best[0], h)]


def _corners_in(part: Expression) -> list[Expression]:
    """What is zero at the corner of each Abs, Max or Min that is a term. |e|³ has no corner."""
    moving = [inner for inner in part.args if inner.has(P, Q)]
    if isinstance(part, sympy.Abs):
        return moving
    if isinstance(part, sympy.Max | sympy.Min) and len(part.args) == 2:
        return [part.args[0] - part.args[1]]
    if isinstance(part, sympy.Add | sympy.Sum) or (part.is_Mul and len(moving) == 1):
        return [corner for inner in moving for corner in _corners_in(inner)]
    return []
