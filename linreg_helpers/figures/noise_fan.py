"""Lesson 10: the same experiment again and again, and how much its fitted line varies."""

from dataclasses import replace
from typing import Any

import numpy as np
import sympy

from ..language import tr
from ..live import INK, LiveFigure, Scene, k
from ..live.formula import Expression
from ..symbols import i
from . import colours
from .bowl import Bowl, line_at
from .frame import frame_for
from .panels import across_frame, contour_panel, data_axes

TRUE_W, TRUE_B = 0.5, 1.0
MEAN_X = 2.0
MOST_POINTS, MOST_DRAWS = 40, 150


def noise_fan() -> LiveFigure:
    """y = 0.5x + 1 + noise, at `m` evenly spaced x. Each draw of the noise gives one fit."""
    scene = Scene(
        tr("Live figure: lines fitted to fresh noise, as a fan and as a cloud on the contours."),
        [5.2, 4.6],
    )
    sigma, m = scene.parameter("sigma", 0.6), scene.parameter("m", 8)
    spread, draws = scene.parameter("spread", 1), scene.parameter("draws", 1)
    scene.slider(sigma, tr("noise σ"), (0, 1.2), 0.01, colours.RESIDUAL, confined=True)
    scene.slider(m, tr("points m"), (3, MOST_POINTS), 1, colours.DATA, confined=True)
    scene.slider(spread, tr("spread of x"), (0.4, 2), 0.01, colours.DATA, confined=True)
    scene.slider(draws, tr("draws"), (1, MOST_DRAWS), 1, colours.LINE, confined=True)
    normals = np.random.default_rng(10).standard_normal(MOST_DRAWS * MOST_POINTS)
    noise = scene.array("noise", normals.round(2))

    # `spread` is the standard deviation of x, so S = Σ(xᵢ − x̄)² is m·spread².
    gap = scene.define("gap", spread * sympy.sqrt(12 / (m**2 - 1)))
    xs = scene.tabulate("xs", MEAN_X + (k - (m - 1) / 2) * gap, MOST_POINTS)
    squares = m * spread**2

    def y_at(draw: Expression, row: Expression) -> Expression:
        return line_at(xs[row], TRUE_W, TRUE_B) + sigma * noise[draw * MOST_POINTS + row]

    def over_rows(term: Expression) -> Expression:
        return sympy.Sum(term, (i, 0, m - 1))

    ws = scene.tabulate(
        "ws", over_rows(y_at(k, i) * (xs[i] - MEAN_X)) / squares, MOST_DRAWS
    )  # (14)
    bs = scene.tabulate("bs", over_rows(y_at(k, i)) / m - ws[k] * MEAN_X, MOST_DRAWS)  # (9)
    w, b = scene.define("w", ws[draws - 1]), scene.define("b", bs[draws - 1])

    frame = frame_for(
        [MEAN_X - 1, MEAN_X + 1], [line_at(MEAN_X + d, TRUE_W, TRUE_B) for d in (-1, 1)]
    )
    frame = replace(frame, x=(-1.8, 5.8), y=(-2.0, 6.0), w=(-0.5, 1.5), h=(-1.2, 3.2))
    each: dict[str, Any] = {"pieces": MOST_DRAWS, "where": k < draws}
    axes = data_axes(scene, frame, tr("The newest draw, and every line so far"))
    scene.path(
        axes, across_frame(frame, ws[k], bs[k]), colours.LINE, opacity=0.3, linewidth=0.6, **each
    )
    scene.path(axes, across_frame(frame, w, b), colours.LINE, linewidth=2.5, zorder=3)
    scene.path(
        axes, across_frame(frame, TRUE_W, TRUE_B), INK, linewidth=2, linestyle="--", zorder=3.5
    )
    point = (xs[k], y_at(draws - 1, k))
    scene.dots(axes, point, colours.DATA, pieces=MOST_POINTS, where=k < m, markersize=8)

    bowl = Bowl(MEAN_X, line_at(MEAN_X, TRUE_W, TRUE_B), spread**2, TRUE_W, 0)
    axes = contour_panel(scene, frame, bowl, tr("Each line as a point"), star=INK)
    look: dict[str, Any] = {"markersize": 5, "markeredgewidth": 0.4, "zorder": 3}
    scene.dots(axes, (ws[k], bs[k]), colours.LINE, **each, **look)
    scene.dots(axes, (w, b), colours.LINE, markersize=11, zorder=5)

    strays = sympy.Piecewise(((ws[k] - TRUE_W) ** 2 / draws, k < draws), (0, True))
    scene.define("sd_w", sympy.sqrt(scene.define("stray", strays, MOST_DRAWS)))
    scene.define("se_w", sigma / sympy.sqrt(squares))
    scene.readout(tr("newest slope w* = {w}"), colours.LINE, 3)
    scene.readout(tr("standard deviation of the slopes = {sd_w}"), digits=3, when=draws > 1)
    scene.readout("σ / √S = {se_w}", digits=3)
    scene.play(tr("Draw again and again"), draws)
    scene.remark(
        tr(
            "The dashed line and the star show the true model, w = 0.5 and b = 1."
            " The contours are those of the MSE without noise."
        )
    )
    return LiveFigure(scene)
