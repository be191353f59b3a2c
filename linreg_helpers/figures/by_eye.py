"""Lesson 1: fit a line by eye, with the squares as the only guide."""

from typing import Any

from ..language import tr
from ..live import Scene
from .frame import frame_for, rounded
from .line_figure import LineFigure
from .model import Model
from .panels import data_panel


def fit_by_eye(xs: Any, ys: Any = None, *, watch: Any = None, reveal: bool = True) -> LineFigure:
    """A line to move, with each residual drawn as a true square."""
    frame = frame_for(xs, ys)
    scene = Scene(
        tr("Live figure: a line to fit by eye, with a square on each residual."), [6.6], 3.7
    )
    model = Model(scene, frame, reveal=reveal)
    model.add_sliders(0, rounded(frame.moments.mean_y, frame.h))
    model.show_equation()
    model.show_mse()
    model.show_best_mse()
    points = data_panel(model, squares=1)
    points.axes.set_title("")
    model.watch(watch)
    model.add_best_button()
    model.let_points_move(points)
    model.remark_on_trough()
    scene.remark(tr("This is the best line: no other has a smaller MSE."), model.at_best)
    scene.remark(
        tr("Within 1% of the best. Is it the best, though?"), model.mse <= 1.01 * model.bowl.least
    )
    scene.remark(tr("Close: within 20% of the best."), model.mse <= 1.2 * model.bowl.least)
    scene.hint(tr("Make the squares as small as you can. The MSE is their average area."))
    return model.figure()
