"""Lesson 9: what the best fit leaves unexplained."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import sympy
from matplotlib.axes import Axes

from ..data.arrays import prepare
from ..data.builtin import anscombe
from ..language import tr
from ..live import INK, LiveFigure, Scene, k
from ..live.formula import at_most
from ..live.marks import Mark
from ..live.scene import Point, Range
from ..markup import Units
from ..solvers import fit
from . import colours
from .bowl import line_at
from .frame import Frame, around, drawn_rows, frame_for, padded, spread
from .model import Model
from .panels import data_panel, draw_points, points_per_unit


def residual_plot(xs: Any, ys: Any = None) -> LiveFigure:
    """The residuals of the best fit: against x or, with several features, the prediction."""
    data = prepare(xs, ys)
    description = tr("Figure: the residuals of the best fit.")
    if data.X.shape[1] == 1:
        frame = frame_for(data)
        w, h = frame.best
        residuals = data.y - w * (data.X[:, 0] - frame.centre) - h
        model, points, point = _beside_the_data(description, frame)
        _growing_panel(model, point, _span(residuals, data.y)[1])
        model.let_points_move(points, presets=False)
        return LiveFigure(model.scene)

    result = fit(data)
    scene = Scene(description, [7.0])
    rows, scene.notes = drawn_rows(data.y, result.residuals)
    predictions = data.y - result.residuals
    span = padded(predictions, spread(data.y), 0.08)
    point = (
        scene.array("predictions", predictions[rows])[k],
        scene.array("residuals", result.residuals[rows])[k],
    )
    _residual_panel(
        scene, span, _span(result.residuals, data.y), tr("prediction f(x)"), point, len(rows)
    )
    scene.define("mse", result.mse)
    scene.readout("MSE = {mse}", colours.RESIDUAL, unit=Units.of("", data.y_name).loss)
    return LiveFigure(scene)


def quartet() -> LiveFigure:
    """Anscombe's four sets, one button each: the line stays put, and the residuals do not."""
    frame = replace(frame_for(anscombe(1)), x=(0.0, 20.0), y=(0.0, 14.0))
    description = tr("Live figure: Anscombe's four data sets, their best line and its residuals.")
    model, _, point = _beside_the_data(description, frame)
    _residual_panel(model.scene, frame.x, (-3.6, 3.6), frame.data.x_names[0], point, model.drawn)
    for which in (1, 2, 3, 4):
        data = anscombe(which)
        changes = {model.xs: data.X[:, 0] - frame.centre, model.ys: data.y}
        model.scene.button(tr("Set {number}", number=which), changes)
    return LiveFigure(model.scene)


def _span(residuals: np.ndarray, ys: np.ndarray) -> Range:
    return around(0, max(1.4 * float(np.abs(residuals).max()), 1e-6 * spread(ys)))


def _beside_the_data(description: str, frame: Frame) -> tuple[Model, Mark, Point]:
    """The first panel. Returns its points, and the place of each in the second."""
    model = Model(Scene(description, [4.6, 4.6]), frame)
    model.set_line(model.scene.define("w", model.bowl.best_w), model.bowl.best_h)
    model.show_equation()
    model.show_mse()
    model.remark_on_trough()
    point = (model.xs[k] + frame.centre, model.ys[k] - line_at(model.xs[k], model.w, model.h))
    return model, data_panel(model), point


def _residual_panel(scene: Scene, x: Range, y: Range, name: str, point: Point, count: int) -> Axes:
    axes = scene.panel(x, y, title=tr("The residuals"), xlabel=name, ylabel="y − f(x)")
    scene.path(axes, [(end, 0) for end in x], colours.LINE, linewidth=2)
    draw_points(scene, axes, point, 0, count)
    return axes


def _growing_panel(model: Model, point: Point, reach: float) -> None:
    """Its axis reaches `reach` either way, and further when a dragged residual needs it."""
    scene, frame, (x, residual) = model.scene, model.frame, point
    # The 16-norm is just above the largest residual, and can be had as a sum.
    norm = scene.define("powers", (residual / reach) ** 16, model.drawn) ** (1 / 16)
    top = scene.define("top", reach * sympy.Max(1, 1.08 * norm, evaluate=False))
    name = frame.data.x_names[0]
    axes = _residual_panel(scene, frame.x, (-1, 1), name, (x, residual / top), model.drawn)
    axes.set_yticks([0], ["0"])
    axes.yaxis.labelpad = 30
    decade = scene.define("decade", 10 ** sympy.floor(sympy.log(0.95 * top) / math.log(10)))
    leads = [(lead * decade, at_most(lead * decade, 0.95 * top)) for lead in (5, 2)]
    tick = scene.define("tick", sympy.Piecewise(*leads, (decade, True), evaluate=False))
    left, point_size = frame.x[0], 1 / points_per_unit(axes)[0]
    for value in (tick, scene.define("low_tick", -tick)):
        dash = [(left, value / top), (left - 3.5 * point_size, value / top)]
        scene.path(axes, dash, INK, linewidth=0.8, clip_on=False)
        scene.value_label(axes, value, (left - 7 * point_size, value / top), ha="right", size=10.5)
