"""The points, the line and its loss, as SymPy expressions in a scene."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy

from .. import symbols
from ..language import tr
from ..live import Scene, k, pointer_x, pointer_y
from ..live.formula import Expression, at_most, without_noise
from ..live.marks import Mark
from . import colours
from .bowl import Bowl
from .frame import Frame, Moments, drawn_rows, half, middle
from .line_figure import LineFigure
from .step_values import Column, StepValues


def drag_points(scene: Scene, points: Mark, xs: Expression, ys: Expression, centre: float) -> None:
    label = tr("Data points: the arrow keys move one, and the space bar picks the next")
    scene.drag(points, label, {xs: pointer_x - centre, ys: pointer_y})


class Model:
    """Draggable points, the bowl that E makes of them, and a line (w, h) with its MSE.

    `weight` is that of point k in E, for a figure that draws all its points. Without
    `reveal`, what gives the best fit away waits for a button: it is drawn where `revealed` holds.
    """

    def __init__(
        self, scene: Scene, frame: Frame, weight: Expression = 1, reveal: bool = True
    ) -> None:
        self.scene, self.frame = scene, frame
        self.revealed: Expression = True
        if not reveal:
            answer = scene.parameter("revealed", 0)
            scene.toggle(tr("Show the answer"), answer)
            self.revealed = sympy.Ne(answer, 0, evaluate=False)
        all_x, all_y = frame.data.X[:, 0] - frame.centre, frame.data.y
        rows, notes = drawn_rows(all_x, all_y, all_y - frame.best[0] * all_x)
        scene.notes += notes
        self.count, self.drawn = len(all_y), len(rows)
        self.xs, self.ys = scene.array("xs", all_x[rows]), scene.array("ys", all_y[rows])
        scene.tabulate("drawn_x", self.xs[k] + frame.centre, self.drawn)
        self.noise = 2e-15 * (float(np.abs(all_y).max()) + frame.spread_y)

        # The loss of the drawn rows is E, term by term. That of the rest never changes its shape.
        row = {symbols.x[symbols.i]: self.xs[k], symbols.y[symbols.i]: self.ys[k]}
        self._term = weight * symbols.E.function.xreplace(row)
        self._hidden = np.delete(all_x, rows), np.delete(all_y, rows)
        self._rest = sympy.S.Zero
        if self.drawn < self.count:
            rest = Moments.of(*self._hidden)
            self._rest = rest.count * Bowl.of(rest)(symbols.w, symbols.b)
        self._weight = scene.define("weight", weight, self.drawn) + self.count - self.drawn
        self.bowl = self._complete_the_square()
        self.flat = sympy.Eq(self.bowl.variance, 0, evaluate=False)

    def _mean(
        self, name: str, part: Callable[[Expression], Expression], noise: float = 0
    ) -> Expression:
        """The mean over all rows of some part of the loss, such as a derivative."""
        total = self.scene.define(f"{name}_sum", part(self._term), sum_over=self.drawn)
        mean = (total + part(self._rest)) / self._weight
        return self.scene.define(name, without_noise(mean, noise) if noise else mean)

    def _loss(self, name: str, w: Expression, h: Expression) -> Expression:
        line = {symbols.w: w, symbols.b: h}
        return self._mean(name, lambda loss: loss.xreplace(line), (4 * self.noise) ** 2)

    def _complete_the_square(self) -> Bowl:
        """A quadratic is fixed by its derivatives: first those in b, then those along its floor."""
        w, b = symbols.w, symbols.b
        mean_x = self._mean("mean_x", lambda loss: loss.diff(b).diff(w) / 2)
        mean_y = self._mean("mean_y", lambda loss: -loss.diff(b).xreplace({w: 0, b: 0}) / 2)

        def along(loss: Expression) -> Expression:
            return loss.xreplace({b: mean_y - w * mean_x}).diff(w)

        noise = (1e-12 * self.frame.spread_x) ** 2
        variance = self._mean("variance", lambda loss: along(loss).diff(w) / 2, noise)
        covariance = self._mean("covariance", lambda loss: -along(loss).xreplace({w: 0}) / 2)
        any_slope = (middle(self.frame.w), at_most(variance, 0))
        slope = sympy.Piecewise(any_slope, (covariance / variance, True), evaluate=False)
        best_w = self.scene.define("best_w", slope)
        least = self._loss("best_mse", best_w, mean_y - best_w * mean_x)
        return Bowl(mean_x, mean_y, variance, best_w, least)

    def set_line(self, w: Expression, h: Expression) -> None:
        """Take (w, h) as the figure's line, and define `b`, `mse` and `sse` for it."""
        scene = self.scene
        self.w, self.h = w, h
        scene.define("b", h - w * self.frame.centre)
        scene.define("shown_w", without_noise(w, 1e-13 * half(self.frame.w)))
        scene.define("shown_b", without_noise(h - w * self.frame.centre, 8 * self.noise))
        self.mse = self._loss("mse", w, h)
        scene.define("sse", self.count * self.mse)
        self.at_best = at_most(self.bowl.excess(w, h), (1e-9 * self.frame.spread_y) ** 2)

    def add_sliders(self, w: float, h: float) -> None:
        """A line that the reader sets, starting at (w, h)."""
        scene, frame = self.scene, self.frame
        self.set_line(scene.parameter("w", w), scene.parameter("h", h))
        scene.slider(self.w, frame.w_label, frame.w, colour=colours.ALONG_W)
        scene.slider(self.h, frame.h_label, frame.h, colour=colours.ALONG_B)
        frame.explain_height(scene)

    def show_equation(self) -> None:
        self.scene.readout("f(x) = {shown_w} x {+shown_b}", colours.LINE, self.frame.digits)

    def show_mse(self) -> None:
        self.scene.readout("MSE = {mse}", colours.RESIDUAL, unit=self.frame.units.loss)

    def show_best_mse(self) -> None:
        text, unit = tr("least MSE = {best_mse}"), self.frame.units.loss
        self.scene.readout(text, colours.BEST, unit=unit, when=self.revealed)

    def watch(self, steps: Any) -> None:
        """Show these steps, if there are any, with their values at the line."""
        if steps is None:
            return
        from .watching import watch_steps  # which loads all of the derivations

        frame, (hidden_x, hidden_y) = self.frame, self._hidden
        columns = {"x": Column(self.xs, hidden_x, frame.centre), "y": Column(self.ys, hidden_y)}
        values = StepValues(self.scene, columns, {})
        values.set_line(self.w, self.h, half(frame.w))
        watch_steps(values, steps, frame.digits)

    def add_best_button(self) -> None:
        best = {self.w: self.bowl.best_w, self.h: self.bowl.best_h}
        self.scene.button(tr("Best fit"), best, self.revealed)

    def remark_on_trough(self) -> None:
        self.scene.remark(
            tr("All x are equal: every line through (x̄, ȳ) is a best fit."), self.flat
        )

    def let_points_move(self, points: Mark, presets: bool = True) -> None:
        """Make the points draggable and, where all are drawn, add the three presets."""
        scene, frame = self.scene, self.frame
        drag_points(scene, points, self.xs, self.ys, frame.centre)
        if not presets or self.drawn < self.count:
            return
        xs, ys = np.array(scene.start["xs"]), np.array(scene.start["ys"])
        w, h = frame.best
        stray = ys.copy()
        stray[xs.argmax()] = middle(frame.y) - np.copysign(0.9 * half(frame.y), w)
        for label, new_x, new_y in (
            (tr("An outlier"), xs, stray),
            (tr("All x equal"), np.full_like(xs, frame.moments.mean_x), ys),
            (tr("Points in a line"), xs, w * xs + h),
        ):
            scene.button(label, {self.xs: new_x, self.ys: new_y})

    def figure(self, b: float | None = None) -> LineFigure:
        return LineFigure(self.scene, self.frame.centre, b)
