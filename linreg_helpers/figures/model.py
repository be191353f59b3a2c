"""The points, the line and its loss, as SymPy expressions in a scene."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from ..language import tr
from ..live import LiveFigure, Scene, k, pointer_x, pointer_y
from ..live.figure import finite
from ..live.formula import Expression
from ..live.marks import Mark
from . import colours
from .frame import Frame, Moments, drawn_rows, half, middle


@dataclass(frozen=True)
class Bowl:
    """The MSE as a function of (w, h), in the form that lesson 4 proves."""

    mean_x: Expression
    mean_y: Expression
    variance: Expression
    best_w: Expression
    least: Expression

    @staticmethod
    def of(moments: Moments) -> "Bowl":
        return Bowl(moments.mean_x, moments.mean_y, moments.variance, moments.slope, moments.least)

    @property
    def best_h(self) -> Expression:
        return self.mean_y - self.best_w * self.mean_x

    def offset(self, w: Expression, h: Expression) -> Expression:
        """How far the line passes above the point (x̄, ȳ)."""
        return h + w * self.mean_x - self.mean_y

    def excess(self, w: Expression, h: Expression) -> Expression:
        return self.variance * (w - self.best_w) ** 2 + self.offset(w, h) ** 2

    def __call__(self, w: Expression, h: Expression) -> Expression:
        return self.least + self.excess(w, h)

    def gradient(self, w: Expression, h: Expression) -> list[Expression]:
        p, q = sympy.symbols("p q", cls=sympy.Dummy)
        return [self(p, q).diff(variable).subs({p: w, q: h}) for variable in (p, q)]


def without_noise(value: Expression, noise: float) -> Expression:
    """0 where a value is no larger than rounding could have made it."""
    return sympy.Piecewise(
        (0, sympy.Le(sympy.Abs(value, evaluate=False), noise, evaluate=False)), (value, True)
    )


class Model:
    """Draggable points, the bowl that they make, and a line (w, h) with its MSE."""

    def __init__(self, scene: Scene, frame: Frame) -> None:
        self.scene, self.frame = scene, frame
        all_x, all_y = frame.data.X[:, 0] - frame.centre, frame.data.y
        rows, notes = drawn_rows(all_x, all_y, all_y - frame.best[0] * all_x)
        scene.notes += notes
        self.count, self.drawn = len(all_y), len(rows)
        self.xs, self.ys = scene.array("xs", all_x[rows]), scene.array("ys", all_y[rows])
        self._rest = Moments.of(np.delete(all_x, rows), np.delete(all_y, rows))
        self.noise = 2e-15 * (float(np.abs(all_y).max()) + frame.spread_y)
        self.bowl = self._bowl()
        self.flat = sympy.Eq(self.bowl.variance, 0, evaluate=False)

    def _mean(self, name: str, drawn: Expression, rest: Expression, noise: float = 0) -> Expression:
        """A mean over all rows: term by term for those drawn, from their moments for the rest."""
        total = self.scene.define(f"{name}_sum", drawn, sum_over=self.drawn)
        mean = (total + self._rest.count * rest) / self.count
        return self.scene.define(name, without_noise(mean, noise) if noise else mean)

    def _loss(self, name: str, w: Expression, h: Expression) -> Expression:
        residual = self.ys[k] - w * self.xs[k] - h
        return self._mean(name, residual**2, Bowl.of(self._rest)(w, h), (4 * self.noise) ** 2)

    def _bowl(self) -> Bowl:
        x, y, rest, scene = self.xs[k], self.ys[k], self._rest, self.scene
        mean_x = self._mean("mean_x", x, rest.mean_x)
        mean_y = self._mean("mean_y", y, rest.mean_y)
        rest_x, rest_y = rest.mean_x - mean_x, rest.mean_y - mean_y
        noise = (1e-12 * self.frame.spread_x) ** 2
        variance = self._mean("variance", (x - mean_x) ** 2, rest.variance + rest_x**2, noise)
        covariance = self._mean(
            "covariance", (x - mean_x) * (y - mean_y), rest.slope * rest.variance + rest_x * rest_y
        )
        slope = sympy.Piecewise((covariance / variance, variance > 0), (middle(self.frame.w), True))
        best_w = scene.define("best_w", slope)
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
        self.at_best = self.bowl.excess(w, h) <= (1e-9 * self.frame.spread_y) ** 2

    def add_sliders(self, w: float, h: float) -> None:
        """A line that the reader sets, starting at (w, h)."""
        scene, frame = self.scene, self.frame
        self.set_line(scene.parameter("w", w), scene.parameter("h", h))
        scene.slider(self.w, tr("slope w"), frame.w, colour=colours.ALONG_W)
        scene.slider(self.h, frame.h_label, frame.h, colour=colours.ALONG_B)
        frame.explain_height(scene)

    def show_equation(self) -> None:
        self.scene.readout("f(x) = {shown_w} x {+shown_b}", colours.LINE, self.frame.digits)

    def show_mse(self) -> None:
        self.scene.readout("MSE = {mse}", colours.RESIDUAL, 6)
        self.scene.readout(tr("best possible MSE = {best_mse}"), colours.BEST, 6)

    def add_best_button(self) -> None:
        self.scene.button(tr("Best fit"), {self.w: self.bowl.best_w, self.h: self.bowl.best_h})

    def remark_on_trough(self) -> None:
        self.scene.remark(
            tr("All x are equal: every line through (x̄, ȳ) is a best fit."), self.flat
        )

    def let_points_move(self, points: Mark, presets: bool = True) -> None:
        """Make the points draggable and, where all are drawn, add the three presets."""
        scene, frame = self.scene, self.frame
        scene.drag(
            points,
            tr("Data points: the arrow keys move one, and the space bar picks the next"),
            {self.xs: pointer_x - frame.centre, self.ys: pointer_y},
        )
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


class LineFigure(LiveFigure):
    """A figure with a line f(x) = w x + b. Setting one of `w` and `b` leaves the other as it is."""

    def __init__(self, model: Model, b: float | None = None) -> None:
        super().__init__(model.scene)
        self._centre = model.frame.centre
        self._given = (self._state["w"], self._state["h"], b)

    @property
    def w(self) -> float:
        return float(self._state["w"])

    @w.setter
    def w(self, value: float) -> None:
        self.set(w=value)

    @property
    def b(self) -> float:
        w, h, b = self._given  # going by way of h would round a b that Python gave
        if b is not None and (w, h) == (self.w, self._state["h"]):
            return b
        return float(self._state["h"] - self.w * self._centre)

    @b.setter
    def b(self, value: float) -> None:
        self.set(b=value)

    @property
    def points(self) -> tuple[Any, Any]:
        """The x and the y of the drawn points, as they stand after dragging."""
        return np.array(self._state["xs"]) + self._centre, np.array(self._state["ys"])

    def set(self, **values: float) -> None:
        line = {name: finite(name, values.pop(name)) for name in ("w", "b") if name in values}
        super().set(**values)
        if line:
            self._set_line(line.get("w", self.w), line.get("b", self.b))

    def _set_line(self, w: float, b: float) -> None:
        super().set(w=w, h=b + w * self._centre)
        self._given = (w, self._state["h"], b)
