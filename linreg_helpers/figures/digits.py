"""Lesson 7: how many correct digits each solver keeps as x moves away from zero."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ..data.dataset import Array
from ..language import tr
from ..live import INK, LiveFigure, Scene, t
from ..solvers import fit, teaching
from . import colours

POWERS = 15  # shifts run from 10⁰ to 10¹⁴; whole numbers up to there are exact in float64
XS = np.array([1.0, 2, 4, 7, 8, 11, 13])
YS = np.array([2.0, 3, 7, 10, 15, 17, 23])


def digits_kept() -> LiveFigure:
    """The slope of one small data set, computed four ways after adding 10ᵖ to every x."""
    scene = Scene(
        tr("Live figure: the correct digits that four solvers keep as x is shifted."), [6.4]
    )
    power = scene.parameter("power", 0)
    scene.slider(power, tr("add 10ᵖ to every x: p"), (0, POWERS - 1), 1, confined=True)
    axes = scene.panel(
        (-0.4, POWERS - 0.6),
        (-0.6, 16),
        xlabel=tr("p, where every x is shifted by 10ᵖ"),
        ylabel=tr("correct digits of w"),
    )
    axes.set(xticks=range(0, POWERS, 2))
    scene.path(axes, [(power, -1), (power, 17)], INK, linewidth=1, opacity=0.5)
    solvers: list[tuple[str, str, Callable[..., Array], str, str]] = [
        ("as_written", "(XᵀX)⁻¹XᵀY", teaching.normal_equations, colours.LINE, "o"),
        ("pseudoinverse", tr("Pseudoinverse"), teaching.pseudoinverse, colours.ALONG_W, "s"),
        ("qr", "QR", teaching.qr, colours.DATA, "^"),
        ("default", tr("This course's solver"), lambda X, Y: fit(X[:, 0], Y).w, colours.BEST, "D"),
    ]
    for name, label, solve, colour, marker in solvers:
        kept = scene.array(f"{name}_digits", [_digits(solve, 10.0**p) for p in range(POWERS)])
        scene.path(axes, [(t, kept[t])], colour, steps=POWERS, where=t <= power, linewidth=2)
        here = scene.define(name, kept[power])
        scene.dots(axes, (power, here), colour, marker=marker, markersize=10)
        scene.readout(f"{label}: {{{name}}}", colour, 3)
    scene.remark(tr("The true slope is the same at every shift. Only the rounding changes."))
    return LiveFigure(scene)


def _digits(solve: Callable[..., Array], shift: float) -> float:
    exact = fit(XS, YS, method="exact").w[0]
    try:
        slope = float(np.ravel(solve(teaching.design_matrix((XS + shift)[:, None]), YS))[0])
    except np.linalg.LinAlgError:  # XᵀX has been rounded to a singular matrix
        return 0
    error = abs(Fraction(slope) / exact - 1)
    return round(min(max(-math.log10(error or 1e-15), 0), 15), 1)
