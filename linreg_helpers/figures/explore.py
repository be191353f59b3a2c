"""The main figure: one line, seen on the data, on the contours and on the surface."""

from typing import Any

from ..errors import InputError
from ..language import tr
from ..live import Scene
from ..live.figure import finite
from .frame import Frame, frame_for, rounded
from .line_figure import LetteredFigure, LineFigure
from .model import Model
from .panels import add_marker, contour_panel, data_panel, surface_panel


def explore(
    xs: Any,
    ys: Any = None,
    w: float | None = None,
    b: float | None = None,
    squares: bool = False,
    *,
    watch: Any = None,
    reveal: bool = True,
    loss: Any = None,
    values: Any = None,
    curve: Any = None,
) -> LetteredFigure:
    """The line f(x) = w x + b and its MSE. Without a `b`, the line starts where it can be seen.

    `watch` shows steps of a derivation under the picture, with their values at the line.
    Without `reveal`, the best fit is hidden until a button is pressed.

    Or else any `loss` in one or two unknowns, such as Sum(Abs(y[i] - w*x[i] - b), (i, 1, m)).
    `values` gives its other letters, as in {lam: 2, r: weights}. The curve that is drawn is where
    the loss's residual is zero, unless `curve` gives it as an expression in x[i].
    """
    frame = frame_for(xs, ys)
    start = {name: finite(name, value) for name, value in (("w", w), ("b", b)) if value is not None}
    if loss is not None and reveal and not squares:
        from .any_loss import explore_loss  # here, so that the usual figure appears sooner
        from .written_loss import read_loss

        written = read_loss(loss, {} if values is None else values, curve, len(frame.data.y))
        return explore_loss(frame, written, start, watch)
    if any(option is not None for option in (loss, values, curve)):
        raise InputError(
            tr("values= and curve= go with loss=, and squares= and reveal= go without it.")
        )
    return _explore_mse(frame, start.get("w", 0.0), start.get("b"), squares, watch, reveal)


def _explore_mse(
    frame: Frame, w: float, b: float | None, squares: bool, watch: Any, reveal: bool
) -> LineFigure:
    if b is None:
        mean_x = frame.centre + frame.moments.mean_x
        in_view = frame.y[0] <= w * mean_x <= frame.y[1]
        b = 0.0 if in_view else rounded(frame.moments.mean_y - frame.spread_y, frame.h) - w * mean_x
    h = b + w * frame.centre
    frame = frame.showing(w, h)

    scene = Scene(
        tr("Live figure: a line on the data, and its MSE as contours and as a surface."),
        [3.6, 3.4, 3.6],
    )
    model = Model(scene, frame, reveal=reveal)
    model.add_sliders(w, h)
    model.show_equation()
    model.show_mse()
    model.show_best_mse()
    as_squares = scene.parameter("squares", squares)
    points = data_panel(model, as_squares)
    add_marker(
        scene, contour_panel(scene, frame, model.bowl, revealed=model.revealed), (model.w, model.h)
    )
    surface_panel(scene, frame, model.bowl, (model.w, model.h), model.revealed)
    model.watch(watch)
    model.add_best_button()
    scene.toggle(tr("Squares"), as_squares)
    model.let_points_move(points)
    model.remark_on_trough()
    scene.remark(tr("This is the best line: no other has a smaller MSE."), model.at_best)
    scene.hint(
        tr("Drag a slider, the dot on the contours or a data point. Drag the surface to turn it.")
    )
    return model.figure(b)
