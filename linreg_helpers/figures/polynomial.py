"""Lesson 11: a polynomial of any degree, judged on the points it saw and on others."""

import numpy as np
import sympy

from ..language import tr
from ..live import INK, PAPER, LiveFigure, Scene, k, t
from ..live.formula import Expression, clip, without_noise
from ..symbols import j
from . import colours
from .bowl import squared_error

TRAINING, HELD_OUT = 12, 30
DEGREES = TRAINING  # 0 to 11: the last passes through every training point
NO_PENALTY = -8  # the end of the slider for log₁₀ λ, where λ is 0
DECADES = (-3, 1)  # of the MSE


def polynomial() -> LiveFigure:
    """The minimiser of E + λ‖ŵ‖² on the columns 1, x, x², …, for a noisy wave."""
    scene = Scene(
        tr("Live figure: a polynomial fit, and its training and test errors by degree."),
        [5.4, 4.4],
    )
    degree, power = scene.parameter("degree", 1), scene.parameter("log_lambda", NO_PENALTY)
    scene.slider(degree, tr("degree"), (0, DEGREES - 1), 1, colours.LINE, confined=True)
    scene.slider(power, tr("log₁₀ λ (−8 is off)"), (NO_PENALTY, 1), 0.1, confined=True)
    penalty = scene.define("penalty", sympy.Piecewise((10.0**power, power > NO_PENALTY), (0, True)))

    random = np.random.default_rng(13)
    places = np.linspace(-1, 1, TRAINING), np.linspace(-0.98, 0.98, HELD_OUT)
    training, held_out = (
        (
            scene.array(f"{name}xs", x),
            scene.array(f"{name}ys", np.sin(np.pi * x) + random.normal(0, 0.25, len(x))),
        )
        for name, x in zip(("", "held_out_"), places, strict=True)
    )
    weights = _weights(scene, penalty)

    def curve(order: Expression, x: Expression) -> Expression:
        return sum(weights[order * DEGREES + n] * x**n for n in range(DEGREES))

    axes = scene.panel((-1.08, 1.08), (-2.2, 2.2), title=tr("The data"), xlabel="x", ylabel="y")
    along = t / 150 - 1.08
    place = (along, clip(curve(degree, along), -99, 99))
    scene.path(axes, [place], colours.LINE, steps=325, linewidth=2.5, zorder=3)
    hollow = {"markeredgecolor": colours.ALONG_W, "markeredgewidth": 1.5, "markersize": 6}
    scene.dots(axes, (held_out[0][k], held_out[1][k]), PAPER, pieces=HELD_OUT, zorder=2, **hollow)
    scene.dots(axes, (training[0][k], training[1][k]), colours.DATA, pieces=TRAINING)

    low, high = DECADES
    title = tr("The MSE at each degree")
    axes = scene.panel(
        (-0.5, DEGREES - 0.5), (low - 0.2, high + 0.2), title=title, xlabel=tr("degree")
    )
    axes.set_xticks(range(DEGREES))
    axes.set_yticks(range(low, high + 1), ["≤ 0.001", "0.01", "0.1", "1", "10"])
    scene.path(axes, [(degree, low - 1), (degree, high + 1)], INK, linewidth=1, opacity=0.4)
    for name, (xs, ys), count, colour in (
        ("mse", training, TRAINING, colours.DATA),
        ("held_out_mse", held_out, HELD_OUT, colours.ALONG_W),
    ):
        mean = sympy.Sum(squared_error(ys[j], curve(k, xs[j])), (j, 0, count - 1)) / count
        errors = scene.tabulate(f"{name}_by_degree", mean, DEGREES)
        scene.define(name, without_noise(errors[degree], 1e-18))
        levels = scene.tabulate(
            f"{name}_levels", clip(sympy.log(errors[k], 10), low, high), DEGREES
        )
        scene.path(axes, [(t, levels[t])], colour, steps=DEGREES, where=t <= degree, linewidth=2)
        scene.dots(axes, (k, levels[k]), colour, pieces=DEGREES, where=k <= degree, markersize=6)
        scene.dots(axes, (degree, levels[degree]), colour, markersize=12)

    scene.readout(tr("training MSE = {mse}"), colours.DATA, 3)
    scene.readout(tr("test MSE = {held_out_mse}"), colours.ALONG_W, 3)
    scene.readout("λ = {penalty}", digits=3)
    scene.remark(
        tr("The curve is fitted to the filled points. The hollow ones are the test points.")
    )
    return LiveFigure(scene)


def _weights(scene: Scene, penalty: Expression) -> Expression:
    """Entry DEGREES·d + n is the weight of xⁿ in the fit of degree d.

    With X = USVᵀ, ridge's ŵ = (XᵀX + λI)⁻¹XᵀY is the sum of the vⱼ sⱼ uⱼᵀY / (sⱼ² + λ).
    """
    pulls, squares = np.zeros((DEGREES, DEGREES, DEGREES)), np.ones((DEGREES, DEGREES))
    for count in range(1, DEGREES + 1):
        X = np.vander(scene.start["xs"], count, increasing=True)
        U, s, Vt = np.linalg.svd(X, full_matrices=False)
        pulls[count - 1, :count, :count] = Vt.T * s * (U.T @ scene.start["ys"])
        squares[count - 1, :count] = s**2
    pull = scene.array("pulls", pulls.ravel())[k * DEGREES + j]
    square = scene.array("squares", squares.ravel())[k - sympy.Mod(k, DEGREES) + j]
    ridge = sympy.Sum(pull / (square + penalty), (j, 0, DEGREES - 1))
    return scene.tabulate("weights", ridge, DEGREES**2)
