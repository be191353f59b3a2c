"""Lesson 8: gradient descent on the MSE, step by step."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import sympy

from .. import symbols
from ..data.dataset import Array, DataSet
from ..language import tr
from ..live import INK, LiveFigure, Scene, k, pointer_x, pointer_y, t
from ..live.controls import round_step
from ..live.figure import finite
from ..live.formula import Expression, clip
from ..live.scene import Point
from ..live.ticks import tick_number
from . import colours
from .bowl import Bowl
from .frame import Frame, frame_for, half, mean, middle, rounded, scaled, spread, with_features
from .model import Model
from .panels import contour_panel, data_panel, highest

STEPS = 60
WIDE = 3.98 / 3  # the shape of the first panel's axes
DECADES = 6  # of excess loss, on the third panel


def descent(
    xs: Any, ys: Any = None, standardise: bool = False, rate: float | None = None
) -> LiveFigure:
    """The path from a draggable start. With `standardise`, x is centred and scaled first."""
    data = with_features(1, xs, ys)
    frame = frame_for(_standardised(data) if standardise else data)
    if standardise:
        frame = frame.square()
        frame = replace(frame, w=scaled(frame.w, WIDE))
    scene = Scene(
        tr("Live figure: the path of gradient descent, its line, and its loss at each step."),
        [4.9, 3.0, 3.0],
        3.9,
    )
    model = Model(scene, frame)
    bowl, unknowns = model.bowl, (symbols.w, symbols.b)
    hessian = np.array(sympy.hessian(Bowl.of(frame.moments)(*unknowns), unknowns), float)
    curvatures, directions = np.linalg.eigh(hessian)
    limit = 2 / curvatures[-1]

    notch = round_step(limit / 100)
    usual = float(f"{round((0.12 if standardise else 0.9) * limit / notch) * notch:.6g}")
    eta = scene.parameter("rate", usual if rate is None else finite("rate", rate))
    step = scene.parameter("step", 8)
    scene.slider(eta, tr("learning rate η"), (notch, 1.2 * limit), notch, least=0)
    scene.slider(step, tr("step"), (0, STEPS), 1, confined=True)
    start = [
        scene.parameter(f"start_{name}", value)
        for name, value in zip("wh", _start(frame, directions), strict=True)
    ]
    error = [start[0] - bowl.best_w, start[1] - bowl.best_h]
    along = [scene.define(f"along_{n}", directions[:, n] @ error) for n in (0, 1)]

    def after(steps: Expression) -> Point:
        """Each step multiplies the error along an eigenvector by 1 − ημ, as the lesson proves."""
        left = [size * (1 - eta * mu) ** steps for size, mu in zip(along, curvatures, strict=True)]
        return bowl.best_w + directions[0] @ left, bowl.best_h + directions[1] @ left

    w, h = after(step)
    model.set_line(scene.define("w", w), scene.define("h", h))
    model.show_equation()
    model.show_mse()
    model.show_best_mse()

    axes = contour_panel(scene, frame, bowl, tr("The path"))
    scene.path(axes, [after(t)], colours.LINE, steps=STEPS + 1, where=t <= step, linewidth=1.2)
    scene.dots(
        axes,
        after(k),
        colours.LINE,
        pieces=STEPS + 1,
        where=k <= step,
        markersize=4,
        markeredgewidth=0,
    )
    first = scene.dots(axes, (start[0], start[1]), INK, marker="s", markersize=10, zorder=5)
    scene.dots(axes, (w, h), colours.LINE, markersize=11, zorder=5)
    scene.drag(
        first, tr("The start: the arrow keys move it"), {start[0]: pointer_x, start[1]: pointer_y}
    )

    data_panel(model)

    top = math.ceil(math.log10(highest(frame))) + 1
    title = tr("MSE − least MSE")
    axes = scene.panel((-1, STEPS + 1), (top - DECADES, top), title=title, xlabel=tr("step"))
    decades = range(top - DECADES, top + 1, 2)
    axes.set_yticks(decades, [tick_number(10.0**power) for power in decades])

    def level(point: Point) -> Expression:
        power = sympy.log(bowl.excess(*point) + 1e-300) / math.log(10)
        return clip(power, top - DECADES - 1, top + 1)

    scene.path(axes, [(t, level(after(t)))], colours.LOSS, steps=STEPS + 1, linewidth=2)
    scene.dots(axes, (step, level((model.w, model.h))), colours.LINE, markersize=11)

    frame.explain_centring(scene)
    scene.define("limit", limit)
    scene.play(tr("Play"), step)
    scene.remark(
        tr("Diverging: η is above {limit}, the largest stable rate."), eta > limit * (1 + 1e-9)
    )
    scene.remark(
        tr("On the edge: at η = {limit} the path neither converges nor diverges."),
        eta > limit * (1 - 1e-9),
    )
    scene.remark(tr("With η = 0 the steps have no length, so nothing moves."), eta <= 0)
    scene.hint(tr("This rate is stable. Drag the square to choose another start."))
    scene.remark(tr("This rate is stable."))
    figure = LiveFigure(scene)
    figure.set(rate=scene.start["rate"])  # which refuses a negative one
    return figure


def _start(frame: Frame, directions: Array) -> list[float]:
    """Off the best fit along both eigenvectors, so that a zigzag fills much of the frame."""
    halves = np.array([half(frame.w), half(frame.h)])
    flat, steep = (way / np.abs(way / halves).max() for way in directions.T)
    offset = math.copysign(0.5, flat[1]) * flat + math.copysign(0.65, steep[0]) * steep
    offset /= max(1, np.abs(offset / halves).max() / 0.9)
    spans = frame.w, frame.h
    return [rounded(middle(span) + off, span) for span, off in zip(spans, offset, strict=True)]


def _standardised(data: DataSet) -> DataSet:
    x = data.X[:, 0]
    name = tr("{name}, standardised", name=data.x_names[0])
    return replace(data, X=(data.X - mean(x)) / spread(x), x_names=(name,))
