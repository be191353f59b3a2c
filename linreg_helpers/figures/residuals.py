"""Lesson 9: what the best fit leaves unexplained."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..data.arrays import prepare
from ..data.builtin import anscombe
from ..language import tr
from ..live import LiveFigure, Scene, k
from ..live.marks import Mark
from ..live.scene import Point, Range
from ..markup import Units
from ..solvers import fit
from . import colours
from .bowl import line_at
from .frame import Frame, around, drawn_rows, frame_for, padded, spread
from .model import Model
from .panels import data_panel, draw_points


def residual_plot(xs: Any, ys: Any = None) -> LiveFigure:
    """The residuals of the best fit: against x or, with several features, the prediction."""
    data = prepare(xs, ys)
    description = tr("Figure: the residuals of the best fit.")
    if data.X.shape[1] == 1:
        frame = frame_for(data)
        w, h = frame.best
        residuals = data.y - w * (data.X[:, 0] - frame.centre) - h
        model, points = _beside_the_data(description, frame, _span(residuals, data.y))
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
    model, _ = _beside_the_data(description, frame, (-3.6, 3.6))
    for number in (1, 2, 3, 4):
        data = anscombe(number)
        changes = {model.xs: data.X[:, 0] - frame.centre, model.ys: data.y}
        model.scene.button(tr("Set {number}", number=number), changes)
    return LiveFigure(model.scene)


def _span(residuals: np.ndarray, ys: np.ndarray) -> Range:
    return around(0, max(1.4 * float(np.abs(residuals).max()), 1e-6 * spread(ys)))


def _beside_the_data(description: str, frame: Frame, span: Range) -> tuple[Model, Mark]:
    scene = Scene(description, [4.6, 4.6])
    model = Model(scene, frame)
    model.set_line(scene.define("w", model.bowl.best_w), model.bowl.best_h)
    model.show_equation()
    model.show_mse()
    points = data_panel(model)
    point = (model.xs[k] + frame.centre, model.ys[k] - line_at(model.xs[k], model.w, model.h))
    _residual_panel(scene, frame.x, span, frame.data.x_names[0], point, model.drawn)
    model.remark_on_trough()
    return model, points


def _residual_panel(scene: Scene, x: Range, y: Range, name: str, point: Point, count: int) -> None:
    axes = scene.panel(x, y, title=tr("The residuals"), xlabel=name, ylabel="y − f(x)")
    scene.path(axes, [(end, 0) for end in x], colours.LINE, linewidth=2)
    draw_points(scene, axes, point, 0, count)
    for edge, beyond, marker in ((y[0], point[1] < y[0], "v"), (y[1], point[1] > y[1], "^")):
        scene.dots(
            axes, (point[0], 0.95 * edge), colours.DATA, pieces=count, where=beyond, marker=marker
        )
