"""Lesson 11: what one outlier does to the fits by squared, absolute and Huber loss."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import sympy

from .. import symbols
from ..language import tr
from ..live import LiveFigure, Scene, k, pointer_x, pointer_y, t
from ..live.formula import Expression, at_most
from . import colours
from .bowl import line_at
from .frame import frame_for
from .landscape import P, Q, lowest_point
from .panels import across_frame, data_axes

XS = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5]
YS = [2.6, 2.4, 3.7, 3.5, 4.6, 4.3, 5.6, 5.5, 6.6, 6.5]
X_SPAN, Y_SPAN = (0.0, 10.0), (-4.0, 12.0)
COSTS = 14  # the range of the second panel


def outlier() -> LiveFigure:
    """Three best lines through ten points and one more, which is at (`x`, `y`)."""
    frame = replace(frame_for(XS, YS), x=X_SPAN, y=Y_SPAN)
    scene = Scene(
        tr("Live figure: the lines by squared, absolute and Huber loss, with one outlier."),
        [5.6, 4.2],
    )
    x, y = scene.parameter("x", 9), scene.parameter("y", 6.4)
    delta = scene.parameter("delta", 1.5)
    scene.slider(y, tr("the outlier's y"), Y_SPAN, 0.1, colours.RESIDUAL, confined=True)
    scene.slider(delta, tr("Huber's δ"), (0.1, 5), 0.05, colours.ALONG_W, confined=True)
    xs, ys = scene.array("xs", XS), scene.array("ys", YS)

    def huber(residual: Expression) -> Expression:
        """Doubled, so that it is the square itself up to δ."""
        near = at_most(abs(residual), delta)
        return sympy.Piecewise((residual**2, near), (2 * delta * abs(residual) - delta**2, True))

    fits = data_axes(scene, frame)
    title = tr("The loss of one point")
    costs = scene.panel((-6, 6), (-0.4, COSTS), title=title, xlabel=tr("residual"))
    losses: list[tuple[str, Callable[[Expression], Expression], str, str, str]] = [
        ("squared", lambda residual: residual**2, tr("squared"), colours.LINE, "-"),
        ("absolute", sympy.Abs, tr("absolute"), colours.BEST, "-"),
        ("huber", huber, tr("Huber"), colours.ALONG_W, "--"),
    ]
    row = symbols.i
    for name, cost, label, colour, style in losses:
        loss = sympy.Sum(cost(ys[row] - line_at(xs[row], P, Q)), (row, 0, len(XS) - 1))
        loss += cost(y - line_at(x, P, Q))
        w, b = lowest_point(scene, name, loss, (-2, 3), (-10, 14))
        look: dict[str, Any] = {"linewidth": 2.5, "linestyle": style}
        scene.path(fits, across_frame(frame, w, b), colour, **look)
        scene.path(costs, [(t / 20 - 6, cost(t / 20 - 6))], colour, steps=241, **look)
        scene.readout(f"{label}: w = {{w_{name}}}", colour, 3)

    scene.dots(fits, (xs[k], ys[k]), colours.DATA, pieces=len(XS))
    stray = scene.dots(fits, (x, y), colours.RESIDUAL, markersize=15, zorder=5)
    scene.drag(stray, tr("The outlier: the arrow keys move it"), {x: pointer_x, y: pointer_y})
    scene.hint(tr("Drag the large point. Which lines follow it, and how far?"))
    return LiveFigure(scene)
