"""Lesson 7: choosing among many best fits, by the pseudoinverse or by ridge's penalty."""

import math
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from typing import Any

import numpy as np
import sympy
from matplotlib.axes import Axes

from .. import symbols
from ..language import tr
from ..live import INK, PAPER, LiveFigure, Scene, pointer_x, t
from ..live.formula import Expression
from ..live.marks import Mark
from ..live.scene import Point
from . import colours
from .bowl import Bowl
from .frame import Frame, around, frame_for, half, middle
from .model import Model
from .panels import contour_panel, data_panel


def many_best_fits() -> LiveFigure:
    """Three points with one x: a whole line of best fits, and the shortest of them."""
    frame = _with_origin(frame_for([2, 2, 2], [1, 2, 3]), 1.6, 2.0)
    scene = Scene(
        tr("Live figure: a line of equally good solutions, and the shortest one."), [4.8, 3.52]
    )
    model = Model(scene, frame)
    bowl, w = model.bowl, scene.parameter("w", 0)
    model.set_line(w, bowl.floor(w))
    scene.slider(w, frame.w_label, (-0.4, 2), 0.01, colours.ALONG_W)
    data_panel(model)
    axes = contour_panel(scene, frame, bowl)
    marker = _show_length(model, axes)
    scene.drag(marker, tr("The point (w, b): the arrow keys move it"), {w: pointer_x})
    shortest = bowl.mean_x * bowl.mean_y / (1 + bowl.mean_x**2)
    scene.button(tr("Pseudoinverse"), {w: shortest})
    scene.remark(
        tr("The circle just touches the line: this is the shortest best fit."),
        abs(w - shortest) < 1e-9,
    )
    scene.hint(
        tr("Drag the dot along the green line. The circle shows its distance from the origin.")
    )
    return LiveFigure(scene)


def ridge(xs: Any, ys: Any = None, *, free_intercept: bool = False) -> LiveFigure:
    """The minimiser of E + λ‖ŵ‖², as λ runs over powers of ten.

    That penalty includes b. With `free_intercept` it is λw², as in `lh.fit`.
    """
    frame = frame_for(xs, ys)
    count = frame.moments.count
    most = math.ceil(math.log10(count * (1 + frame.spread_x**2 + frame.moments.mean_x**2))) + 1
    path = _solution(Bowl.of(frame.moments), np.logspace(-3, most, 60) / count, 1)
    frame = _with_origin(frame, path[0], np.append(path[1], frame.moments.mean_y))
    margin = 0.3 * frame.spread_y  # a large λ flattens the line to y = 0, which must be in view
    frame = replace(frame, y=(min(frame.y[0], -margin), max(frame.y[1], margin)))
    scene = Scene(tr("Live figure: ridge regression pulls the solution towards zero."), [4.8, 3.52])
    model = Model(scene, frame)
    power = scene.parameter("log_lambda", -2)
    scene.slider(power, "log₁₀ λ", (-3, most), 0.05)

    free = scene.parameter("free_intercept", free_intercept)
    is_free = sympy.Ne(free, 0, evaluate=False)
    on_b = scene.define("on_b", sympy.Piecewise((0, is_free), (1, True)))
    scene.toggle(tr("No penalty on b"), free)

    w, h = _solution(model.bowl, 10.0**power / count, on_b)
    model.set_line(scene.define("w", w), scene.define("h", h))
    scene.define("penalty", 10.0**power)
    scene.readout("λ = {penalty}", digits=3)
    points = data_panel(model)
    axes = contour_panel(scene, frame, model.bowl)
    trail = _solution(model.bowl, 10.0 ** (-3 + t * ((most + 4) / 80)) / count, on_b)
    scene.path(axes, [trail], colours.LINE, steps=81, linewidth=1.2, opacity=0.7)
    _show_length(model, axes, ~is_free)
    frame.explain_centring(scene)
    model.let_points_move(points)
    scene.remark(tr("All x are equal, yet every λ > 0 gives exactly one solution."), model.flat)
    scene.remark(tr("The penalty is λw², so the line still passes through (x̄, ȳ)."), is_free)
    scene.remark(
        tr("The thin curve is the dot's path. The circle shows its distance from the origin.")
    )
    return LiveFigure(scene)


def _solution(bowl: Bowl, penalty: Expression, on_b: Expression) -> Point:
    """Where the bowl plus `penalty` · (w² + `on_b` · b²) is lowest. `penalty` is λ/m."""
    return _solved_once()(*vars(bowl).values(), penalty, on_b)


@cache
def _solved_once() -> Callable[..., Point]:
    """In letters, so that what cancels does so exactly."""
    letters = [sympy.Dummy(field.name) for field in fields(Bowl)]
    penalty, on_b, unknowns = sympy.Dummy(), sympy.Dummy(), (symbols.w, symbols.b)
    loss = Bowl(*letters)(*unknowns) + penalty * (symbols.w**2 + on_b * symbols.b**2)
    [best] = sympy.linsolve([loss.diff(unknown) for unknown in unknowns], unknowns)
    return sympy.lambdify([*letters, penalty, on_b], tuple(best), "math")


def _with_origin(frame: Frame, ws: Any, hs: Any) -> Frame:
    """One scale for both axes, about the origin and the solutions (ws, hs)."""
    w, h = ((np.min(values, initial=0), np.max(values, initial=0)) for values in (ws, hs))
    size = 1.8 * max(half(w), half(h)) or 1.0
    return replace(frame, w=around(middle(w), size), h=around(middle(h), size))


def _show_length(model: Model, axes: Axes, where: Expression = True) -> Mark:
    """Draw ŵ from the origin, and the circle of all vectors that are just as long."""
    scene = model.scene
    length = scene.define("length", sympy.sqrt(model.w**2 + model.h**2))
    circle = (length * sympy.cos(t * (math.pi / 48)), length * sympy.sin(t * (math.pi / 48)))
    scene.path(axes, [circle], INK, steps=97, where=where, linewidth=1, linestyle="--")
    scene.path(axes, [(0, 0), (model.w, model.h)], INK, where=where, linewidth=1.5)
    scene.dots(axes, (0, 0), INK, markersize=6)
    model.show_equation()
    model.show_mse()
    scene.readout("‖ŵ‖ = {length}")

    # Dragged points can send ŵ anywhere. Its dot then waits, hollow, where ŵ leaves the panel.
    ends = ((model.w, model.frame.w), (model.h, model.frame.h))
    shares = [value / (0.95 * end) for value, span in ends for end in span]
    beyond = scene.define("beyond", sympy.Max(1, *shares, evaluate=False))
    dot = (model.w / beyond, model.h / beyond)
    marker = scene.dots(axes, dot, colours.LINE, markersize=11, zorder=5)
    scene.dots(axes, dot, PAPER, where=beyond > 1, markersize=6, zorder=5.5)
    scene.remark(
        tr("ŵ lies beyond the edge of the panel. The hollow dot shows its direction."), beyond > 1
    )
    return marker
