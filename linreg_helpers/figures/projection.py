"""Lesson 6: the residuals are vertical on the scatter plot, and perpendicular as one vector."""

import math
from typing import Any

import numpy as np
import sympy

from ..errors import InputError
from ..language import tr
from ..live import INK, Scene, Space
from ..live.space import Point3
from . import colours
from .frame import around, frame_for, rounded
from .line_figure import LineFigure
from .model import Model
from .panels import data_panel, draw_arrow


def projection(xs: Any, ys: Any = None) -> LineFigure:
    """Y, the plane of all Xŵ, and the residual between them, beside the scatter plot.

    The two columns of X and Y span three dimensions, however many points there are.
    """
    frame = frame_for(xs, ys)
    moments, data = frame.moments, frame.data
    if moments.count < 3 or not moments.variance:
        raise InputError(
            tr("This figure needs at least three points, and x values that are not all equal.")
        )
    scene = Scene(
        tr("Live figure: the vector Y, the plane of predictions, and the residual between them."),
        [4.0, 6.0],
        3.9,
    )
    model = Model(scene, frame)
    model.add_sliders(
        rounded(frame.best[0] - frame.spread_y / frame.spread_x, frame.w), frame.off_best()[1]
    )
    data_panel(model)

    # Coordinates in which the plane is the floor: the columns 1, x and Y become those of R.
    columns = np.column_stack([np.ones(moments.count), data.X - frame.centre, data.y])
    triangle = np.asarray(np.linalg.qr(columns, mode="r"))
    signs = np.where(np.diag(triangle) < 0, -1, 1)
    ones, column_x, target = (triangle * signs[:, None]).T
    size = float(np.linalg.norm(target)) or 1.0
    spans = [
        around(target[0] / 2 + 0.1 * size, 0.7 * size),
        around(target[1] / 2, 0.7 * size),
        around(0.2 * size, 0.7 * size),
    ]
    title = tr("The same numbers, as vectors in {m} dimensions", m=moments.count)
    space = Space(scene, spans, title, azimuth=-18, elevation=24, tall=1, reach=0.87)
    (left, right), (near, far) = spans[0], around(target[1] / 2, 0.62 * size)
    floor = [(left, near, 0), (right, near, 0), (right, far, 0), (left, far, 0)]
    space.path(floor, colours.LOSS, fill=0.2, linewidth=1, zorder=1)
    corner = space.project((left + 0.36 * size, near + 0.16 * size, 0))
    scene.labels(space.axes, [(tr("the column space of X"), corner)], size=10.5)

    origin, top = (0, 0, 0), (target[0], target[1], target[2])
    guess = (model.w * column_x[0] + model.h * ones[0], model.w * column_x[1], 0)

    def arrow(tail: Point3, tip: Point3, colour: str, name: str) -> None:
        draw_arrow(scene, space.axes, space.project(tail), space.project(tip), colour, name)

    def label(text: str, at: Point3, right: float, up: float) -> None:
        x, y = space.project(at)
        scene.labels(space.axes, [(text, (x + right, y + up))], size=13)

    foot = (target[0], target[1], 0)
    space.dots(foot, colours.BEST, marker="*", markersize=13, markeredgewidth=0.5, zorder=3)
    for name, column in (("x − x̄" if frame.centre else "x", column_x), ("1", ones)):
        shrink = min(1, 1.1 * size / np.linalg.norm(column))
        tip = (shrink * column[0], shrink * column[1], 0)
        arrow(origin, tip, colours.LOSS, f"column_{len(scene.marks)}")
        onwards = 1 + (0.05 + 0.025 * len(name)) * size / (math.hypot(*tip) or size)
        label(name, (onwards * tip[0], onwards * tip[1], 0), 0, 0)
    arrow(origin, top, colours.DATA, "target")
    arrow(origin, guess, colours.LINE, "guess")
    arrow(guess, top, colours.RESIDUAL, "residual")
    space.dots(origin, INK, markersize=6)
    label("0", origin, -0.08, 0)
    label("Y", top, 0, 0.09)
    label("Xŵ", guess, 0.06, -0.11)

    side = min(0.07 * size, 0.5 * target[2])
    back = -side * target[:2] / (math.hypot(*target[:2]) or 1.0) + target[:2]
    square = [(*back, 0), (*back, side), (target[0], target[1], side)]
    space.path(square, INK, where=model.at_best, linewidth=1.8, zorder=5)  # type: ignore[arg-type]

    rise = sympy.atan2(
        sympy.sqrt(model.bowl.least), sympy.sqrt(model.bowl.excess(model.w, model.h))
    )
    scene.define("angle", sympy.Piecewise((90, model.at_best), (rise * (180 / math.pi), True)))
    model.show_equation()
    scene.readout("‖Y − Xŵ‖² = E = {sse}", colours.RESIDUAL, unit=frame.units.loss)
    scene.readout(tr("angle to the plane = {angle}°"))
    model.add_best_button()
    scene.remark(tr("Y lies in the plane, and the residual is zero."), model.mse <= 0)
    scene.remark(
        tr("The residual is orthogonal to the column space: Xŵ is its nearest point to Y."),
        model.at_best,
    )
    scene.hint(tr("The residuals together make the arrow from Xŵ to Y. Drag the plane to turn it."))
    scene.remark(tr("The residuals together make the arrow from Xŵ to Y."))
    return model.figure()
