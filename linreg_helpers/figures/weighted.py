"""Lesson 11: weighted least squares, with one point whose weight can be dragged."""

import math
from dataclasses import replace

import sympy

from ..language import tr
from ..live import LiveFigure, Scene, k, pointer_y, t
from ..live.formula import clip
from ..markup import readable_number
from . import colours
from .frame import frame_for
from .model import Model
from .panels import across_frame, data_panel, draw_mean, points_per_unit

XS = [1, 2, 3, 4, 5, 6, 7]
YS = [1.2, 2.3, 2.8, 4.1, 4.8, 2.0, 7.1]
CHOSEN, HEAVIEST = 5, 10


def weighted() -> LiveFigure:
    """The minimiser of Σrᵢ(yᵢ − w xᵢ − b)², where one point has the weight `r` and the rest 1."""
    frame = replace(frame_for(XS, YS), y=(0.0, 8.0))
    scene = Scene(tr("Live figure: a weighted fit, and the weight of each point."), [5.6, 3.8])
    r = scene.parameter("r", 1)
    scene.slider(r, tr("sample weight r"), (0, HEAVIEST), 0.1, colours.ALONG_W, confined=True)
    weight = sympy.Piecewise((r, sympy.Eq(k, CHOSEN)), (1, True))
    model = Model(scene, frame, weight)
    model.set_line(scene.define("w", model.bowl.best_w), model.bowl.best_h)

    axes = data_panel(model).axes
    scene.path(axes, across_frame(frame, *frame.best), colours.LOSS, linewidth=2, linestyle="--")
    # The disc's area is the weight, on the scale of the other dots.
    x, y, radius = model.xs[CHOSEN], model.ys[CHOSEN], 4.5 * sympy.sqrt(r)
    across, up = points_per_unit(axes)
    turn = t * (math.tau / 48)
    disc = (x + radius / across * sympy.cos(turn), y + radius / up * sympy.sin(turn))
    scene.path(axes, [disc], colours.ALONG_W, steps=49, fill=0.6, zorder=4.2)
    draw_mean(model, axes, tr("weighted mean"), (0, -24))

    title = tr("The sample weights")
    axes = scene.panel((0.3, 7.7), (-0.8, HEAVIEST + 1), title=title, xlabel="x", ylabel="r")
    axes.set_xticks(XS)
    stem = [(model.xs[k], 0), (model.xs[k], weight)]
    others = {"pieces": len(XS), "where": sympy.Ne(k, CHOSEN)}
    scene.path(axes, stem, colours.DATA, linewidth=2, **others)
    scene.dots(axes, stem[1], colours.DATA, **others)
    scene.path(axes, [(x, 0), (x, r)], colours.ALONG_W, linewidth=4)
    knob = scene.dots(axes, (x, r), colours.ALONG_W, markersize=16)
    tenths = sympy.floor(10 * clip(pointer_y, 0, HEAVIEST) + 0.5)
    scene.drag(knob, tr("The weight: the arrow keys move it"), {r: tenths / 10})

    model.show_equation()
    line = f"{readable_number(frame.best[0], 4)} x + {readable_number(frame.best[1], 4)}"
    scene.readout(tr("with equal weights: {line}", line=line), colours.LOSS)
    scene.remark(tr("A point with weight 0 has no effect on the line."), r <= 0)
    scene.remark(tr("All weights are equal: this is ordinary least squares."), sympy.Eq(r, 1))
    scene.hint(tr("Drag the pink weight. The line keeps passing through the weighted mean point."))
    scene.remark(tr("The line passes through the weighted mean point."))
    return LiveFigure(scene)
