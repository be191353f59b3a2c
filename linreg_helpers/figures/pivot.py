"""Lesson 3: once b = ȳ − w x̄, the line can only pivot about (x̄, ȳ)."""

from typing import Any

from ..language import tr
from ..live import LiveFigure, Scene, t
from ..markup import labelled
from . import colours
from .frame import frame_for, half
from .model import Model
from .panels import STAR, data_panel, draw_mean


def pivot(xs: Any, ys: Any = None, *, watch: Any = None, reveal: bool = True) -> LiveFigure:
    """One slider for w. Equation (9) sets b."""
    frame = frame_for(xs, ys)
    scene = Scene(
        tr("Live figure: a line that pivots about the mean point, and its MSE."), [4.8, 4.2]
    )
    model = Model(scene, frame, reveal=reveal)
    bowl, w = model.bowl, scene.parameter("w", frame.off_best()[0])
    model.set_line(w, bowl.floor(w))
    scene.slider(w, frame.w_label, frame.w, colour=colours.ALONG_W)
    model.show_equation()
    model.show_mse()
    model.show_best_mse()
    points = data_panel(model)
    draw_mean(model, points.axes)

    top = frame.moments.least + (frame.spread_x * half(frame.w)) ** 2
    title = tr("The MSE when b = ȳ − w x̄")
    axes = scene.panel(
        frame.w,
        (-0.05 * top, top),
        title=title,
        xlabel=frame.w_label,
        ylabel=labelled("MSE", frame.units.loss),
    )
    along = frame.w[0] + t * (half(frame.w) / 30)
    curve = (along, bowl(along, bowl.floor(along)))
    scene.path(axes, [curve], colours.LOSS, steps=61, linewidth=2)
    scene.dots(
        axes, (bowl.best_w, bowl.least), colours.BEST, where=~model.flat & model.revealed, **STAR
    )
    scene.dots(axes, (w, model.mse), colours.LINE, markersize=11, zorder=5)

    model.watch(watch)
    scene.button(tr("Best fit"), {w: bowl.best_w}, model.revealed)
    model.let_points_move(points)
    model.remark_on_trough()
    scene.remark(tr("This is the best line: no other has a smaller MSE."), model.at_best)
    scene.remark(tr("Only w is left to choose. The residuals sum to zero for every w."))
    return LiveFigure(scene)
