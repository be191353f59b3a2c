"""Lesson 4: as the xᵢ close up, the bowl flattens into a trough."""

from dataclasses import replace
from typing import Any

import sympy

from ..language import tr
from ..live import LiveFigure, Scene, k
from . import colours
from .frame import frame_for
from .model import Model
from .panels import contour_panel, data_panel, surface_panel


def squeeze(xs: Any, ys: Any = None) -> LiveFigure:
    """The points slide towards x̄ along the best line, so that the best line stays the same."""
    frame = frame_for(xs, ys)
    scene = Scene(
        tr("Live figure: squeezing the x values together turns the bowl into a trough."),
        [3.6, 3.4, 3.6],
    )
    model = Model(scene, frame)
    spread = scene.parameter("spread", 1)
    scene.slider(spread, tr("spread of the x values"), (0, 1), 0.01, colours.DATA, least=0)
    before = model.bowl
    bowl = replace(before, variance=scene.define("squeezed", spread**2 * before.variance))
    model.set_line(before.best_w, before.best_h)
    slide = (spread - 1) * (model.xs[k] - before.mean_x)
    data_panel(model, point=(model.xs[k] + slide, model.ys[k] + before.best_w * slide))
    contour_panel(scene, frame, bowl)
    surface_panel(scene, frame, bowl)

    scene.define("determinant", 4 * model.count**2 * bowl.variance)
    scene.readout(tr("determinant of the Hessian = {determinant}"), colours.LOSS)
    scene.button(tr("All x equal"), {spread: 0})
    scene.remark(
        tr("All x are equal: every line through (x̄, ȳ) is a best fit."), sympy.Eq(bowl.variance, 0)
    )
    scene.remark(tr("The x values differ, so the MSE has exactly one minimum."))
    return LiveFigure(scene)
