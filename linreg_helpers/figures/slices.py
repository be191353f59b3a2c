"""Lesson 2: the partial derivatives as slopes of two slices, and the gradient as an arrow."""

import math
from typing import Any

import sympy

from ..language import tr
from ..live import INK, Scene, t
from ..live.formula import Expression, without_noise
from ..markup import labelled
from . import colours
from .frame import frame_for, half, middle, rounded
from .line_figure import LineFigure
from .model import Model
from .panels import add_marker, contour_panel, draw_arrow, highest


def show_derivatives(model: Model) -> list[Expression]:
    """Define and show (5) and (6), the derivatives of the sum E = m · MSE."""
    frame, scene, slopes = model.frame, model.scene, []
    frame.explain_centring(scene)
    by_w, by_h = model.bowl.gradient(model.w, model.h)
    size_x = frame.spread_x + abs(frame.moments.mean_x)
    for name, letter, slope, size, colour in (
        ("dE_dw", "w", by_w, size_x, colours.ALONG_W),
        ("dE_db", frame.h_name, by_h, 1, colours.ALONG_B),
    ):
        slopes.append(
            scene.define(name, model.count * without_noise(slope, 50 * model.noise * size))
        )
        scene.readout(f"∂E/∂{letter} = {{{name}}}", colour)
    return slopes


def slices(xs: Any, ys: Any = None, *, watch: Any = None, reveal: bool = True) -> LineFigure:
    """E along w and along b, with tangents whose slopes are (5) and (6)."""
    frame = frame_for(xs, ys, reach=1.6)
    one_scale = 1 / 4 < half(frame.w) / half(frame.h) < 4
    if one_scale:
        frame = frame.square()
    scene = Scene(
        tr("Live figure: slices of E along w and along b with their tangents, and the gradient."),
        [3.5, 3.5, 3.52],
    )
    model = Model(scene, frame, reveal=reveal)
    model.add_sliders(
        rounded(middle(frame.w) + 0.2 * half(frame.w), frame.w),
        rounded(middle(frame.h) + 0.62 * half(frame.h), frame.h),
    )
    w, h, count, bowl = model.w, model.h, model.count, model.bowl
    scene.readout("E = {sse}", colours.LINE, unit=frame.units.loss)
    by_w, by_h = show_derivatives(model)

    top = 0.55 * count * highest(frame)
    for variable, span, slope, colour, label, title in (
        (w, frame.w, by_w, colours.ALONG_W, frame.w_label, tr("E as only w moves")),
        (
            h,
            frame.h,
            by_h,
            colours.ALONG_B,
            frame.h_label,
            tr("E as only {b} moves", b=frame.h_name),
        ),
    ):
        axes = scene.panel(
            span,
            (-0.06 * top, top),
            title=title,
            xlabel=label,
            ylabel=labelled("E", frame.units.loss),
        )
        along, here = span[0] + t * (half(span) / 30), count * model.mse
        curve = (along, count * bowl(w, h).subs(variable, along))
        scene.path(axes, [curve], colours.LOSS, steps=61, linewidth=2)
        tangent = [
            (variable + run, here + slope * run) for run in (-half(span) / 2, half(span) / 2)
        ]
        scene.path(axes, tangent, colour, linewidth=3, zorder=3)
        scene.dots(axes, (variable, here), colours.LINE, markersize=11)

    axes = contour_panel(scene, frame, bowl, tr("The gradient"), revealed=model.revealed)
    scene.path(axes, [(end, h) for end in frame.w], colours.ALONG_W, linestyle="--")
    scene.path(axes, [(w, end) for end in frame.h], colours.ALONG_B, linestyle="--")
    # The gradient in units of the picture, shortened more and more as it grows.
    across, up = by_w * half(frame.w), by_h * half(frame.h)
    shrink = 0.75 / (sympy.sqrt(across**2 + up**2) + count * highest(frame) / math.tau)
    tip = (w + shrink * across * half(frame.w), h + shrink * up * half(frame.h))
    draw_arrow(scene, axes, (w, h), tip, INK, "gradient")
    add_marker(scene, axes, (model.w, model.h))
    if not one_scale:
        scene.notes.append(
            tr("The two axes differ in scale. The arrow points straight uphill as drawn.")
        )
    model.watch(watch)
    model.add_best_button()
    scene.remark(tr("Both tangents are horizontal, and the gradient is zero."), model.at_best)
    scene.remark(
        tr("The dashed lines are the two slices, seen from above. The arrow points uphill.")
    )
    return model.figure()
