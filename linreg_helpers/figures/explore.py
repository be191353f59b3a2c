"""The main figure: one line, seen on the data, on the contours and on the surface."""

from typing import Any

from ..language import tr
from ..live import Scene
from ..live.figure import finite
from .frame import frame_for, rounded
from .model import LineFigure, Model
from .panels import add_marker, contour_panel, data_panel, surface_panel


def explore(
    xs: Any, ys: Any = None, w: float = 0.0, b: float | None = None, squares: bool = False
) -> LineFigure:
    """The line f(x) = w x + b and its loss. Without a `b`, the line starts where it can be seen."""
    frame = frame_for(xs, ys)
    w = finite("w", w)
    if b is None:
        mean_x = frame.centre + frame.moments.mean_x
        in_view = frame.y[0] <= w * mean_x <= frame.y[1]
        b = 0.0 if in_view else rounded(frame.moments.mean_y - frame.spread_y, frame.h) - w * mean_x
    b = finite("b", b)
    h = b + w * frame.centre
    frame = frame.showing(w, h)

    scene = Scene(
        tr("Live figure: a line on the data, and its MSE as contours and as a surface."),
        [3.6, 3.4, 3.6],
    )
    model = Model(scene, frame)
    model.add_sliders(w, h)
    model.show_equation()
    model.show_mse()
    as_squares = scene.parameter("squares", squares)
    points = data_panel(model, as_squares)
    add_marker(model, contour_panel(scene, frame, model.bowl))
    surface_panel(scene, frame, model.bowl, (model.w, model.h))
    model.add_best_button()
    scene.toggle(tr("Squares"), as_squares)
    model.let_points_move(points)
    model.remark_on_trough()
    scene.remark(tr("This is the best line: no other has a smaller MSE."), model.at_best)
    scene.remark(
        tr("Drag a slider, the dot on the contours or a data point. Drag the surface to turn it.")
    )
    return LineFigure(model, b)
