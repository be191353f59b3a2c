"""The panels that the figures share: the data, the contours of the loss, and its surface."""

import math
from collections.abc import Sequence
from typing import Any

import sympy
from matplotlib.axes import Axes

from ..language import tr
from ..live import Scene, Space, k, pointer_x, pointer_y, t
from ..live.formula import Expression, at_most
from ..live.marks import Mark
from ..live.scene import Point, Range
from ..live.space import Point3
from ..markup import labelled
from . import colours
from .bowl import Bowl, line_at
from .frame import Frame, half
from .model import Model

RINGS = 9
RING_STEPS = 81
STAR: dict[str, Any] = {"marker": "*", "markersize": 16, "markeredgewidth": 0.6}


def dot_style(count: int) -> dict[str, Any]:
    size = 9 if count <= 12 else 7 if count <= 60 else 4
    return {"markersize": size, "markeredgewidth": size / 10}


def points_per_unit(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / axes.viewLim.width, axes.bbox.height / axes.viewLim.height


def draw_mean(
    model: Model,
    axes: Axes,
    name: str = "(x̄, ȳ)",
    offset: tuple[float, float] = (20, -16),
    where: Expression = True,
) -> None:
    """Mark the mean point. Its name is centred at `offset` from it, in points."""
    x, y = model.bowl.mean_x + model.frame.centre, model.bowl.mean_y
    model.scene.dots(axes, (x, y), colours.BEST, where=where, marker="D", zorder=5)
    across, up = points_per_unit(axes)
    model.scene.labels(axes, [(name, (x + offset[0] / across, y + offset[1] / up))], where)


def data_axes(scene: Scene, frame: Frame, title: str | None = None) -> Axes:
    names = {"xlabel": frame.data.x_names[0], "ylabel": frame.data.y_name}
    return scene.panel(frame.x, frame.y, False, title=title or tr("The data"), **names)


def across_frame(frame: Frame, w: Expression, h: Expression) -> list[Point]:
    """The two ends of the line (w, h)."""
    return [(end, line_at(end - frame.centre, w, h)) for end in frame.x]


def draw_points(scene: Scene, axes: Axes, point: Point, fitted: Expression, count: int) -> Mark:
    """Each point with its residual, which ends at the height `fitted`. Returns the points."""
    ends, width = [point, (point[0], fitted)], 0.6 if count > 60 else 2
    scene.path(axes, ends, colours.RESIDUAL, pieces=count, linewidth=width)
    return scene.dots(axes, point, colours.DATA, pieces=count, **dot_style(count))


def data_panel(model: Model, squares: Expression = 0, point: Point | None = None) -> Mark:
    """The line, the residuals (as squares where `squares` is 1) and the points, returned."""
    scene, frame = model.scene, model.frame
    axes = data_axes(scene, frame)
    from_centre, y = point or (model.xs[k], model.ys[k])
    x, fitted = from_centre + frame.centre, line_at(from_centre, model.w, model.h)
    many = model.drawn > 60
    if squares != 0:
        across, up = points_per_unit(axes)
        side = (fitted - y) * math.copysign(up / across, frame.best[0])  # away from the line
        corners = [(x, y), (x, fitted), (x + side, fitted), (x + side, y)]
        look: dict[str, Any] = {"fill": 0.16 if many else 0.22, "linewidth": 0.3 if many else 0.8}
        shown = sympy.Eq(squares, 1, evaluate=False)
        scene.path(axes, corners, colours.RESIDUAL, pieces=model.drawn, where=shown, **look)
    points = draw_points(scene, axes, (x, y), fitted, model.drawn)
    ends = across_frame(frame, model.w, model.h)
    scene.path(axes, ends, colours.LINE, linewidth=2.5, zorder=4.5 if many else 3)
    return points


def highest(frame: Frame) -> float:
    """The largest MSE in the frame, which is at one of its corners."""
    return max(Bowl.of(frame.moments)(w, h) for w in frame.w for h in frame.h)


def ring(frame: Frame, bowl: Bowl) -> Point:
    """Step t round the k-th ellipse, on which the MSE is radius² above its least value.

    A trough's ellipses are endless. They are cut off far outside the frame, and look like lines.
    """
    radius = (k + 1) * (math.sqrt(highest(frame) - frame.moments.least) / (RINGS + 1))
    angle = t * (2 * math.pi / (RING_STEPS - 1))
    least_variance = (frame.spread_y / (60 * half(frame.w))) ** 2
    w = bowl.best_w + radius * sympy.cos(angle) / sympy.sqrt(bowl.variance + least_variance)
    return w, bowl.floor(w) + radius * sympy.sin(angle)


def contour_panel(
    scene: Scene,
    frame: Frame,
    bowl: Bowl,
    title: str | None = None,
    star: str = colours.BEST,
    revealed: Expression = True,
) -> Axes:
    """Each contour joins lines of equal loss. The star, or the floor of a trough, is the best."""
    axes = scene.panel(
        frame.w,
        frame.h,
        title=title or tr("Contours of the MSE"),
        xlabel=frame.w_label,
        ylabel=frame.h_label,
    )
    frame.explain_height(scene)
    rings: dict[str, Any] = {"pieces": RINGS, "steps": RING_STEPS, "linewidth": 1, "zorder": 1}
    outline = ring(frame, bowl)
    scene.path(axes, [outline], colours.LOSS, **rings)
    for size in range(4):
        disc = (outline[0].xreplace({k: size}), outline[1].xreplace({k: size}))
        scene.path(axes, [disc], colours.LOSS, steps=RING_STEPS, fill=0.08, linewidth=0, zorder=1)
    flat = at_most(bowl.variance, 0)
    scene.path(axes, [(w, bowl.floor(w)) for w in frame.w], colours.BEST, where=flat, linewidth=3)
    scene.dots(axes, (bowl.best_w, bowl.best_h), star, where=~flat & revealed, **STAR)
    return axes


def add_marker(scene: Scene, axes: Axes, line: Point) -> None:
    """The reader's line as a point that can be dragged."""
    marker = scene.dots(axes, line, colours.LINE, markersize=11, zorder=5)
    label = tr("The point (w, b): the arrow keys move it")
    scene.drag(marker, label, {line[0]: pointer_x, line[1]: pointer_y})


def inside(point: Sequence[Expression], ranges: Sequence[Range]) -> Expression:
    beyond = [
        gap
        for value, (low, high) in zip(point, ranges, strict=False)
        for gap in (low - value, value - high)
    ]
    return at_most(sympy.Max(*beyond, evaluate=False), 0)


def mark_on_surface(space: Space, top: Point3, shown: Expression) -> None:
    """The reader's line as a dot on a surface, with a plumb line to the floor."""
    foot = (top[0], top[1], space.ranges[2][0])
    space.path([foot, top], colours.LINE, where=shown, linestyle=":", zorder=3)
    space.dots(top, colours.LINE, where=shown, markersize=11, zorder=5)


def surface_panel(
    scene: Scene, frame: Frame, bowl: Bowl, line: Point | None = None, revealed: Expression = True
) -> None:
    """The MSE as a height over (w, h), with the best line on it and, if given, the reader's."""
    space = Space(
        scene,
        [frame.w, frame.h, (0, highest(frame))],
        tr("The MSE as a surface"),
        azimuth=22 if frame.moments.mean_x < -frame.spread_x else -22,  # looking along the valley
    )
    space.frame(["w", frame.h_name, labelled("MSE", frame.units.loss)])
    space.surface(bowl, colours.SURFACE)
    best, flat = (bowl.best_w, bowl.best_h), at_most(bowl.variance, 0)
    space.dots(
        (*best, bowl.least),
        colours.BEST,
        where=inside(best, space.ranges) & ~flat & revealed,
        **STAR,
    )
    w = frame.w[0] + t * (half(frame.w) / 20)
    shown = flat & inside([bowl.floor(w)], [frame.h])
    space.path([(w, bowl.floor(w), bowl.least)], colours.BEST, steps=41, where=shown, linewidth=3)
    if line:
        mark_on_surface(space, (*line, bowl(*line)), inside(line, space.ranges))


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
