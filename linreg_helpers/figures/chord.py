"""Lesson 4: a chord never dips below a convex surface, and does dip below a saddle."""

from collections.abc import Callable

import sympy

from ..language import tr
from ..live import INK, LiveFigure, Scene, Space, pointer_x, pointer_y, t
from ..live.formula import Expression
from ..live.scene import Point, Range
from . import colours

SPAN = (-2.0, 2.0)
Height = Callable[[Expression, Expression], Expression]


def chord() -> LiveFigure:
    """Two draggable points, and their chord over a bowl and over the saddle w² + b² − 4wb."""
    scene = Scene(
        tr("Live figure: a chord between two points, over a bowl and over a saddle."),
        [3.3, 3.7, 3.7],
    )
    ends = [
        (scene.parameter(f"w_{name}", w), scene.parameter(f"b_{name}", b))
        for name, w, b in (("P", -1.6, 0.2), ("Q", 1.6, 0.2))
    ]
    axes = scene.panel(SPAN, SPAN, title=tr("The chord from above"), xlabel="w", ylabel="b")
    scene.path(axes, ends, INK, linewidth=2)
    for name, (w, b) in zip("PQ", ends, strict=True):
        end = scene.dots(axes, (w, b), colours.LINE, markersize=12)
        scene.labels(axes, [(name, (w, b + 0.3))])
        scene.drag(
            end, tr("Point {name}: the arrow keys move it", name=name), {w: pointer_x, b: pointer_y}
        )

    # This bowl is E for the two points (−1, 0) and (1, 0).
    _over(scene, "bowl", "A: 2w² + 2b²", lambda w, b: 2 * w**2 + 2 * b**2, (0, 16), ends)
    saddle = _over(
        scene,
        "saddle",
        "B: w² + b² − 4wb",
        lambda w, b: w**2 + b**2 - 4 * w * b,
        (-8, 24),
        ends,
    )
    scene.readout(tr("the chord's middle above A: {bowl}"), digits=3)
    scene.readout(tr("above B: {saddle}"), digits=3)
    for label, (w, b) in (
        (tr("Along w"), (1.6, 0.0)),
        (tr("Along b"), (0.0, 1.6)),
        (tr("Diagonal"), (1.6, 1.6)),
    ):
        scene.button(label, {ends[0][0]: -w, ends[0][1]: -b, ends[1][0]: w, ends[1][1]: b})
    scene.remark(
        tr("This chord runs below B, so B is not convex. It has a saddle point."), saddle < 0
    )
    scene.hint(tr("This chord stays above both surfaces. Drag P and Q to try other chords."))
    return LiveFigure(scene)


def _over(
    scene: Scene, name: str, title: str, height: Height, span: Range, ends: list[Point]
) -> sympy.Symbol:
    """Draw a surface with the chord. Returns how far the chord's middle is above the surface."""
    space = Space(scene, [SPAN, SPAN, span], title, azimuth=-22, elevation=30)
    space.frame(["w", "b", ""])
    space.surface(height, colours.SURFACE, cells=18)
    (w0, b0), (w1, b1) = ends
    low, high = height(w0, b0), height(w1, b1)
    gap = scene.define(name, (low + high) / 2 - height((w0 + w1) / 2, (b0 + b1) / 2))
    w, b = w0 + (w1 - w0) * t / 24, b0 + (b1 - b0) * t / 24
    for colour, side in ((colours.BEST, gap >= 0), (colours.LINE, gap < 0)):
        space.path([(w, b, height(w, b))], colour, steps=25, where=side, fill=0.4, linewidth=2.5)
    for end in ends:
        space.dots((*end, height(*end)), colours.LINE, markersize=10)
    return gap
