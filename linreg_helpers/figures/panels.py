"""The panels that the figures share: the data, the contours of the loss, and its surface."""

import math
from collections.abc import Sequence
from typing import Any

import sympy
from matplotlib.axes import Axes

from ..language import tr
from ..live import Scene, Space, k, pointer_x, pointer_y, t
from ..live.formula import Expression
from ..live.marks import Mark
from ..live.scene import Point
from . import colours
from .frame import Frame, half
from .model import Bowl, Model

RINGS = 9
RING_STEPS = 121
STAR: dict[str, Any] = {"marker": "*", "markersize": 16, "markeredgewidth": 0.6}


def dot_style(count: int) -> dict[str, Any]:
    size = 9 if count <= 12 else 7 if count <= 60 else 4
    return {"markersize": size, "markeredgewidth": size / 10}


def points_per_unit(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / axes.viewLim.width, axes.bbox.height / axes.viewLim.height


def draw_mean(model: Model, axes: Axes) -> None:
    """Mark the point (x̄, ȳ)."""
    x, y = model.bowl.mean_x + model.frame.centre, model.bowl.mean_y
    model.scene.dots(axes, (x, y), colours.BEST, marker="D", zorder=5)
    across, up = points_per_unit(axes)
    model.scene.labels(axes, [("(x̄, ȳ)", (x + 18 / across, y - 16 / up))])


def data_panel(model: Model, squares: Expression = 0, point: Point | None = None) -> Mark:
    """The line, the residuals (as squares where `squares` is 1) and the points, returned."""
    scene, frame = model.scene, model.frame
    axes = scene.panel(
        frame.x,
        frame.y,
        title=tr("The data"),
        xlabel=frame.data.x_names[0],
        ylabel=frame.data.y_name,
    )
    from_centre, y = point or (model.xs[k], model.ys[k])
    x, fitted = from_centre + frame.centre, model.w * from_centre + model.h
    many = model.drawn > 60
    each: dict[str, Any] = {"pieces": model.drawn}
    if squares != 0:
        across, up = points_per_unit(axes)
        side = (fitted - y) * math.copysign(up / across, frame.best[0])  # away from the line
        corners = [(x, y), (x, fitted), (x + side, fitted), (x + side, y)]
        look: dict[str, Any] = {"fill": 0.16 if many else 0.22, "linewidth": 0.3 if many else 0.8}
        scene.path(axes, corners, colours.RESIDUAL, where=sympy.Eq(squares, 1), **look, **each)
    width = 0.6 if many else 2
    scene.path(axes, [(x, y), (x, fitted)], colours.RESIDUAL, linewidth=width, **each)
    ends = [(end, model.w * (end - frame.centre) + model.h) for end in frame.x]
    scene.path(axes, ends, colours.LINE, linewidth=2.5, zorder=4.5 if many else 3)
    return scene.dots(axes, (x, y), colours.DATA, **each, **dot_style(model.drawn))


def highest(frame: Frame) -> float:
    """The largest MSE in the frame, which is at one of its corners."""
    return max(Bowl.of(frame.moments)(w, h) for w in frame.w for h in frame.h)


def ring(frame: Frame, bowl: Bowl, radius: Expression) -> Point:
    """Step t round the ellipse on which the MSE is radius² above its least value.

    A trough's ellipses are endless. They are cut off far outside the frame, and look like lines.
    """
    angle = t * (2 * math.pi / (RING_STEPS - 1))
    least_variance = (frame.spread_y / (60 * half(frame.w))) ** 2
    w = bowl.best_w + radius * sympy.cos(angle) / sympy.sqrt(bowl.variance + least_variance)
    return w, bowl.mean_y - w * bowl.mean_x + radius * sympy.sin(angle)


def ring_radius(frame: Frame) -> Expression:
    return (k + 1) * (math.sqrt(highest(frame) - frame.moments.least) / (RINGS + 1))


def contour_panel(scene: Scene, frame: Frame, bowl: Bowl, title: str | None = None) -> Axes:
    """Each ring joins lines of equal loss. The star, or the floor of a trough, is the best."""
    axes = scene.panel(
        frame.w,
        frame.h,
        title=title or tr("The MSE from above"),
        xlabel=tr("slope w"),
        ylabel=frame.h_label,
    )
    frame.explain_height(scene)
    rings: dict[str, Any] = {"pieces": RINGS, "steps": RING_STEPS, "linewidth": 1, "zorder": 1}
    scene.path(axes, [ring(frame, bowl, ring_radius(frame))], colours.LOSS, **rings)
    for size in (1, 2, 3, 4):
        disc = ring(frame, bowl, ring_radius(frame).subs(k, size - 1))
        scene.path(axes, [disc], colours.LOSS, steps=RING_STEPS, fill=0.08, linewidth=0, zorder=1)
    floor = [(w, bowl.mean_y - w * bowl.mean_x) for w in frame.w]
    scene.path(axes, floor, colours.BEST, where=sympy.Eq(bowl.variance, 0), linewidth=3)
    scene.dots(axes, (bowl.best_w, bowl.best_h), colours.BEST, where=bowl.variance > 0, **STAR)
    return axes


def add_marker(model: Model, axes: Axes) -> None:
    """The reader's line as a point that can be dragged."""
    marker = model.scene.dots(axes, (model.w, model.h), colours.LINE, markersize=11, zorder=5)
    label = tr("The point (w, b): the arrow keys move it")
    model.scene.drag(marker, label, {model.w: pointer_x, model.h: pointer_y})


def surface_panel(scene: Scene, frame: Frame, bowl: Bowl, line: Point | None = None) -> None:
    """The MSE as a height over (w, h), with the best line on it and, if given, the reader's."""
    space = Space(
        scene,
        [frame.w, frame.h, (0, highest(frame))],
        tr("The MSE as a surface"),
        azimuth=22 if frame.moments.mean_x < -frame.spread_x else -22,  # looking along the valley
    )
    space.frame(["w", frame.h_name, "MSE"])
    space.surface(bowl, colours.SURFACE)

    def inside(w: Expression, h: Expression) -> Expression:
        return (w >= frame.w[0]) & (w <= frame.w[1]) & (h >= frame.h[0]) & (h <= frame.h[1])

    w, h = bowl.best_w, bowl.best_h
    space.dots((w, h, bowl.least), colours.BEST, where=inside(w, h) & (bowl.variance > 0), **STAR)
    w = frame.w[0] + t * (half(frame.w) / 20)
    h = bowl.mean_y - w * bowl.mean_x
    flat = sympy.Eq(bowl.variance, 0) & inside(w, h)
    space.path([(w, h, bowl.least)], colours.BEST, steps=41, where=flat, linewidth=3)
    if line:
        top = (*line, bowl(*line))
        space.path([(*line, 0), top], colours.LINE, where=inside(*line), linestyle=":", zorder=3)
        space.dots(top, colours.LINE, where=inside(*line), markersize=11, zorder=5)


def draw_arrow(scene: Scene, axes: Axes, tail: Point, tip: Point, colour: str, name: str) -> None:
    """An arrow whose head keeps its size on the screen."""
    across, up = points_per_unit(axes)
    dx = scene.define(f"{name}_dx", (tip[0] - tail[0]) * across)
    dy = scene.define(f"{name}_dy", (tip[1] - tail[1]) * up)
    length = scene.define(f"{name}_length", sympy.sqrt(dx**2 + dy**2))
    head = 9 / (length + 4)
    barbs: Sequence[Point] = [
        (tip[0] - head * (dx + side * dy) / across, tip[1] - head * (dy - side * dx) / up)
        for side in (-0.4, 0.4)
    ]
    look: dict[str, Any] = {"where": length > 0.5, "linewidth": 2, "zorder": 4}
    scene.path(axes, [tail, tip], colour, **look)
    scene.path(axes, [tip, *barbs], colour, fill=1, **look)
