"""Lesson 5: with two features, the model is a plane."""

from typing import Any

import numpy as np

from ..language import tr
from ..live import INK, LiveFigure, Scene, Space, k
from ..live.formula import Expression, without_noise
from ..markup import Units, labelled
from ..solvers import NoUniqueFit, fit, teaching
from . import colours
from .bowl import line_at, squared_error
from .frame import FAR, around, drawn_rows, mean, padded, rounded, spread, with_features
from .panels import dot_style, draw_points


def plane(xs: Any, ys: Any = None) -> LiveFigure:
    """f(x) = w₁x₁ + w₂x₂ + b through the data. Read and set `w1`, `w2` and the height `h`."""
    data = with_features(2, xs, ys)
    means, spreads = (np.array([measure(x) for x in data.X.T]) for measure in (mean, spread))
    mean_y, spread_y = mean(data.y), spread(data.y)
    centre = means if (np.abs(means) > FAR * spreads).any() else np.zeros(2)
    standard = (data.X - means) / spreads
    try:
        fitted = fit(standard, data.y).w
    except NoUniqueFit:  # any one of the best planes will do
        fitted = teaching.pseudoinverse(standard, data.y - mean_y, cutoff=1e-12)
    residuals = data.y - mean_y - standard @ fitted
    least = float(np.mean(residuals**2))
    best, lever = fitted / spreads, means - centre
    best_h = mean_y - best @ lever

    scene = Scene(
        tr("Live figure: a plane through data with two features, and its residuals."),
        [6.6, 3.9],
        3.9,
    )
    rows, scene.notes = drawn_rows(*data.X.T, residuals)
    x1, x2 = (scene.array(f"x{n + 1}", data.X[rows, n])[k] for n in (0, 1))
    y = scene.array("ys", data.y[rows])[k]
    h_span = around(best_h, 2.5 * spread_y * (1 + np.abs(lever / spreads).sum() / 2))
    w1, w2 = scene.parameter("w1", 0), scene.parameter("w2", 0)
    h = scene.parameter("h", rounded(mean_y, h_span))
    units = [Units.of(name, data.y_name) for name in data.x_names]
    for w, label, n in ((w1, "w₁", 0), (w2, "w₂", 1)):
        reach = 1.2 * abs(best[n]) + spread_y / spreads[n]
        scene.slider(
            w, labelled(label, units[n].slope), around(best[n], reach), colour=colours.ALONG_W
        )
    label = tr("height h at x̄") if centre.any() else "b"
    scene.slider(h, labelled(label, units[0].y), h_span, colour=colours.ALONG_B)
    if centre.any():
        scene.notes.append(
            tr("The plane is set by its height h above the mean point. Then b = h − w₁x̄₁ − w₂x̄₂.")
        )

    def above(first: Expression, second: Expression) -> Expression:
        """The plane over a place that is measured from the centre."""
        return line_at(first, w1, line_at(second, w2, h))

    def height(first: Expression, second: Expression) -> Expression:
        return above(first - centre[0], second - centre[1])

    # E depends only on the data's means and second moments, which these six points share.
    triangle: Any = np.linalg.qr(np.column_stack([data.X - means, data.y - mean_y]), mode="r")
    arms = np.vstack([triangle, -triangle]) * np.sqrt(len(triangle) / len(data.y))
    places, levels = arms[:, :2] + lever, arms[:, 2] + mean_y

    def mse_against(name: str, measured: np.ndarray) -> Expression:
        terms = (squared_error(v, above(*at)) for v, at in zip(measured, places, strict=True))
        return scene.define(name, without_noise(sum(terms) / len(arms), noise))

    noise = (1e-14 * (float(np.abs(data.y).max()) + spread_y)) ** 2
    mse_against("mse", levels)
    excess = mse_against("excess", places @ best + best_h)
    scene.define("b", height(0, 0))
    scene.define("best_mse", without_noise(least, noise))
    scene.readout("f(x) = {w1} x₁ {+w2} x₂ {+b}", colours.LINE)
    scene.readout("MSE = {mse}", colours.RESIDUAL, unit=units[0].loss)

    spans = [padded(x, size, 0.05) for x, size in zip(data.X.T, spreads, strict=True)]
    y_span = padded(data.y, spread_y, 0.15)
    title = tr("The data and the plane")
    space = Space(scene, [*spans, y_span], title, azimuth=28, elevation=18, reach=1.62)
    space.frame([f"x₁: {data.x_names[0]}", f"x₂: {data.x_names[1]}", data.y_name])
    corners = [(spans[0][p], spans[1][q]) for p, q in ((0, 0), (1, 0), (1, 1), (0, 1))]
    space.path([(*corner, height(*corner)) for corner in corners], colours.LINE, fill=0.18)
    each: dict[str, Any] = {"pieces": len(rows)}
    thin: dict[str, Any] = {"linewidth": 0.6 if len(rows) > 60 else 1.5}
    space.path([(x1, x2, y), (x1, x2, height(x1, x2))], colours.RESIDUAL, **each, **thin)
    space.dots((x1, x2, y), colours.DATA, **each, **dot_style(len(rows)))

    title = tr("Measured against predicted")
    axes = scene.panel(
        y_span, y_span, title=title, xlabel=tr("prediction f(x)"), ylabel=data.y_name
    )
    guess = height(x1, x2)
    scene.path(axes, [(end, end) for end in y_span], INK, linewidth=1, linestyle="--")
    draw_points(scene, axes, (guess, y), guess, len(rows))

    scene.button(tr("Best fit"), {w1: best[0], w2: best[1], h: best_h})
    scene.button(tr("From above"), {space.azimuth: 0, space.elevation: 80})
    scene.remark(tr("No plane has a smaller MSE than this one."), excess <= (1e-9 * spread_y) ** 2)
    scene.hint(tr("Drag the box to turn it. A perfect prediction would lie on the dashed line."))
    scene.remark(tr("A perfect prediction would lie on the dashed line."))
    return LiveFigure(scene)
