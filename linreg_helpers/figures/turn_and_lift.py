"""Lesson 4: every line is the best line turned by p and lifted by q, and each adds to E."""

from dataclasses import replace
from typing import Any

from ..language import tr
from ..live import INK, LiveFigure, Scene
from ..markup import labelled
from . import colours
from .frame import around, frame_for, rounded, scaled
from .model import Model
from .panels import across_frame, data_panel, draw_arrow, draw_mean

REACH = 1.2  # of each slider, in standard deviations of y


def turn_and_lift(xs: Any, ys: Any = None, *, watch: Any = None) -> LiveFigure:
    """E = E* + p² Σ(xᵢ − x̄)² + m q², where p = w − w* and q = b − ȳ + w x̄."""
    frame = frame_for(xs, ys)
    frame = replace(frame, y=scaled(frame.y, 1.3))
    scene = Scene(
        tr("Live figure: the best line turned and lifted, and what each adds to E."), [5.2, 4.2]
    )
    model = Model(scene, frame)
    bowl, count, units = model.bowl, model.count, frame.units
    lifts, turns = (around(0, REACH * frame.spread_y / run) for run in (1, frame.spread_x))
    p = scene.parameter("p", rounded(0.7 * turns[1], turns))
    q = scene.parameter("q", rounded(0.7 * lifts[0], lifts))
    scene.slider(p, labelled(tr("turn p"), units.slope), turns, colour=colours.ALONG_W)
    scene.slider(q, labelled(tr("lift q"), units.y), lifts, colour=colours.ALONG_B)
    w = scene.define("w", bowl.best_w + p)
    model.set_line(w, bowl.floor(w) + q)

    axes = data_panel(model).axes
    best, turned = (across_frame(frame, slope, bowl.floor(slope)) for slope in (bowl.best_w, w))
    scene.path(axes, best, colours.BEST, linewidth=2, linestyle="--")
    scene.path(axes, turned, colours.ALONG_W, linewidth=2, linestyle=":")
    mean_x = bowl.mean_x + frame.centre
    draw_arrow(scene, axes, (mean_x, bowl.mean_y), (mean_x, bowl.mean_y + q), colours.ALONG_B, "up")
    draw_mean(model, axes, offset=(-26, 14))

    parts = [
        ("best_sse", count * bowl.least, "E*", "E*", colours.BEST),
        ("turning", p**2 * count * bowl.variance, "p² Σ(xᵢ − x̄)²", tr("turn"), colours.ALONG_W),
        ("lifting", count * q**2, "m q²", tr("lift"), colours.ALONG_B),
    ]
    top = 1.05 * count * (frame.moments.least + 2 * lifts[1] ** 2)
    axes = scene.panel(
        (-0.6, 3.6), (0, top), title=tr("The three terms of E"), ylabel=labelled("E", units.loss)
    )
    axes.set_xticks(range(4), [*(tick for _, _, _, tick, _ in parts), "E"])
    low = 0
    for place, (name, size, formula, _, colour) in enumerate(parts):
        high = low + scene.define(name, size)
        scene.readout(f"{formula} = {{{name}}}", colour, unit=units.loss)
        for middle in (place, 3):
            left, right = middle - 0.35, middle + 0.35
            corners = [(left, low), (right, low), (right, high), (left, high)]
            scene.path(axes, corners, colour, fill=0.75, linewidth=1)
        scene.path(axes, [(place, high), (3, high)], INK, linewidth=0.8, linestyle=":", zorder=1)
        low = high
    scene.readout("E = {sse}", colours.LINE, unit=units.loss)

    model.watch(watch)
    scene.button(tr("Best fit"), {p: 0, q: 0})
    model.remark_on_trough()
    scene.remark(tr("This is the best line: both squares are zero, so E = E*."), model.at_best)
    scene.remark(tr("The dashed line is the best line. The dotted one is turned, but not lifted."))
    return LiveFigure(scene)
