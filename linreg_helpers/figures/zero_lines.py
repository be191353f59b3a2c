"""Lesson 3: where each derivative is zero, and where both are."""

from typing import Any

from ..language import tr
from ..live import Scene
from . import colours
from .frame import frame_for, half
from .line_figure import LineFigure
from .model import Model
from .panels import add_marker, contour_panel, data_panel, draw_mean
from .slices import show_derivatives


def zero_lines(xs: Any, ys: Any = None, *, watch: Any = None, reveal: bool = True) -> LineFigure:
    """(5) = 0 and (6) = 0 as two lines on the contours, which cross at the best fit."""
    frame = frame_for(xs, ys)
    scene = Scene(
        tr("Live figure: the two lines on which a derivative is zero cross at the best fit."),
        [4.4, 4.6],
    )
    model = Model(scene, frame, reveal=reveal)
    model.add_sliders(*frame.off_best())
    model.show_equation()
    show_derivatives(model)
    bowl = model.bowl
    points = data_panel(model)
    draw_mean(model, points.axes, where=model.revealed)

    # Each line runs through the optimum, at right angles to a row of the Hessian.
    axes = contour_panel(
        scene, frame, bowl, tr("Where each derivative is zero"), revealed=model.revealed
    )
    mean_square = bowl.variance + bowl.mean_x**2
    for (dw, dh), colour, style in (
        ((bowl.mean_x, -mean_square), colours.ALONG_W, "-"),
        ((1, -bowl.mean_x), colours.ALONG_B, "--"),
    ):
        far = 50 / (abs(dw) / half(frame.w) + abs(dh) / half(frame.h) + 1e-200)
        ends = [(bowl.best_w + side * far * dw, bowl.best_h + side * far * dh) for side in (-1, 1)]
        scene.path(axes, ends, colour, linewidth=2.5, linestyle=style)
    add_marker(scene, axes, (model.w, model.h))

    model.watch(watch)
    model.add_best_button()
    model.let_points_move(points)
    model.remark_on_trough()
    scene.remark(tr("Both derivatives are zero: this is the best line."), model.at_best)
    scene.remark(tr("On the solid line ∂E/∂w = 0. On the dashed line ∂E/∂{b} = 0.", b=frame.h_name))
    return model.figure()
