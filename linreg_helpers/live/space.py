"""A panel in three dimensions: a projection whose viewing angles are two more parameters."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import sympy
from matplotlib.ticker import MaxNLocator

from ..language import tr
from .formula import Expression, at_most, clip, k, pointer_x, pointer_y, t
from .marks import Mark
from .scene import MARGINS, Point, Range, Scene
from .style import INK
from .ticks import tick_number

Point3 = tuple[Expression, Expression, Expression]
SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Space:
    """A box over three `ranges`, `tall` times as high as it is wide, that turns when dragged.

    Inside the class a place is in box units, from −1 to 1 across the floor.
    """

    def __init__(
        self,
        scene: Scene,
        ranges: Sequence[Range],
        title: str,
        azimuth: float = 35,
        elevation: float = 30,
        tall: float = 0.8,
        reach: float = 1.8,
    ) -> None:
        self.scene, self.ranges, self.tall = scene, ranges, tall
        n = len(scene.figure.axes)
        half_width = reach * scene.widths[n] / (scene.height - MARGINS[3])
        self.axes = scene.panel(
            (-half_width - 0.12, half_width - 0.12), (-reach - 0.2, reach - 0.2), True, title=title
        )
        turn = self.azimuth = scene.parameter(f"azimuth_{n}", azimuth)
        tilt = self.elevation = scene.parameter(f"elevation_{n}", elevation)
        degree = float(sympy.pi / 180)
        self._cos, self._sin, self._upright, self._above = (
            scene.define(f"{wave}_{angle}", wave(angle * degree, evaluate=False))
            for angle in (turn, tilt)
            for wave in (sympy.cos, sympy.sin)
        )
        self._front, self._side = (  # the edges of the floor that are nearest the viewer, as ±1
            scene.define(name, sympy.Piecewise((-1, at_most(0, value)), (1, True), evaluate=False))
            for name, value in ((f"front_{n}", self._cos), (f"side_{n}", self._sin))
        )
        facing = at_most(0.5, self._cos**2)
        self._quarter = [  # the cosine and sine of the nearest quarter turn
            scene.define(name, sympy.Piecewise((-edge, near), (0, True), evaluate=False))
            for name, edge, near in (
                (f"quarter_cos_{n}", self._front, facing),
                (f"quarter_sin_{n}", self._side, ~facing),
            )
        ]
        scene.drag(
            self.axes,
            tr("Turn the view: {title}", title=title),
            {turn: turn + 0.7 * pointer_x, tilt: clip(tilt + 0.5 * pointer_y, 0, 80)},
        )

    def _in_box(self, point: Point3) -> Point3:
        x, y, z = (
            (value - (low + high) / 2) * (2 / (high - low))
            for value, (low, high) in zip(point, self.ranges, strict=True)
        )
        return x, y, z * self.tall

    def _on_screen(self, x: Expression, y: Expression, z: Expression) -> Point:
        away = x * self._sin + y * self._cos
        return x * self._cos - y * self._sin, z * self._upright + away * self._above

    def project(self, point: Point3) -> Point:
        return self._on_screen(*self._in_box(point))

    def path(self, points: Sequence[Point3], colour: str, **options: Any) -> Mark:
        return self.scene.path(self.axes, [self.project(p) for p in points], colour, **options)

    def dots(self, point: Point3, colour: str, **options: Any) -> Mark:
        return self.scene.dots(self.axes, self.project(point), colour, **options)

    def surface(
        self,
        height: Callable[[Expression, Expression], Expression],
        colours: Sequence[str],
        cells: int = 22,
    ) -> None:
        """The shaded graph of `height` over the whole floor, coloured from low to high."""
        (x0, x1), (y0, y1), _ = self.ranges
        scene, line = self.scene, cells + 1

        def at_nodes(name: str, value: Expression) -> Expression:
            return scene.tabulate(f"{name}_{len(scene.marks)}", value, line**2)

        column = at_nodes("column", sympy.Mod(k, line, evaluate=False))[k]
        row = at_nodes("row", sympy.floor(k / line, evaluate=False))[k]
        over = x0 + column * ((x1 - x0) / cells), y0 + row * ((y1 - y0) / cells)
        z = at_nodes("height", self._in_box((0, 0, height(*over)))[2])
        corner = at_nodes("corner", clip(column, 0, cells - 1) + clip(row, 0, cells - 1) * line)[k]
        slope_x, slope_y = ((z[corner + step] - z[corner]) * (cells / 2) for step in (1, line))
        facing = (0.8 + 0.5 * slope_x - 0.33 * slope_y) / sympy.sqrt(1 + slope_x**2 + slope_y**2)
        light = at_nodes("light", 0.8 + 0.2 * facing)

        # The grid is walked as the viewer sees it: k from far to near, and t from left to right.
        cos, sin = self._quarter
        right, away = t - cells / 2, cells / 2 - k
        x, y = right * cos + away * sin, away * cos - right * sin
        node = x + y * line + cells / 2 * (1 + line)
        place = self._on_screen(x * (2 / cells), y * (2 / cells), z[node])
        tone = z[node] / (2 * self.tall) + 0.5
        scene.surface(self.axes, place, colours, cells=cells, tone=tone, light=light[node])

    def frame(self, names: Sequence[str]) -> None:
        """The floor, and three named axes that keep to the edges nearest the viewer."""
        scene, floor = self.scene, -self.tall
        corners = [self._on_screen(x, y, floor) for x, y in SQUARE]
        scene.path(self.axes, corners, INK, fill=0.05, opacity=0.6, linewidth=0.8, zorder=1)
        front, side = self._front, self._side
        post = [self._on_screen(front, -side, z) for z in (floor, self.tall)]
        scene.path(self.axes, post, INK, opacity=0.6, linewidth=0.8, zorder=1)

        def beside_post(z: float, gap: float) -> Point:
            x, y = self._on_screen(front, -side, z)
            return x - gap, y

        def along_x(value: float, out: float) -> Point:
            return _lowered(self._on_screen(value, front * out, floor), out)

        def along_y(value: float, out: float) -> Point:
            return _lowered(self._on_screen(side * out, value, floor), out)

        for axis, (place, along) in enumerate(((along_x, self._cos), (along_y, self._sin))):
            seen = at_most(0.09, along**2) | at_most(0.7, self._above)  # not end-on
            ticks = [(text, place(value, 1.2)) for text, value in self._ticks(axis)]
            scene.labels(self.axes, ticks, seen, size=9.5)
            across, up = place(0, 1.6)
            at = (across, sympy.Max(up, self.axes.get_ylim()[0] + 0.12, evaluate=False))
            # Beside the box a name runs away from the ticks. Below it, it is centred.
            right, left = at_most(0.3, across), at_most(across, -0.3)
            for align, room in (("left", right), ("right", left), ("center", ~right & ~left)):
                scene.labels(self.axes, [(names[axis], at)], room & seen, ha=align)
        heights = [(text, beside_post(z * self.tall, 0.05)) for text, z in self._ticks(2)]
        upright = at_most(0.45, self._upright)
        scene.labels(self.axes, heights, upright, size=9.5, ha="right")
        name = (names[2], beside_post(self.tall + 0.22, 0.3))
        scene.labels(self.axes, [name], upright, ha="left")

    def _ticks(self, axis: int) -> list[tuple[str, float]]:
        """Round values along an axis, each with its place from −1 to 1."""
        low, high = self.ranges[axis]
        values = MaxNLocator(6 if axis == 2 else 4, steps=[1, 2, 5, 10]).tick_values(low, high)
        places = [
            (
                round(value, 12 - math.floor(math.log10(abs(low) + abs(high)))),
                2 * (value - low) / (high - low) - 1,
            )
            for value in values
        ]
        return [(tick_number(value), at) for value, at in places if -0.85 <= at <= 0.9]


def _lowered(point: Point, out: float) -> Point:
    """Labels drop a little as they move out, so that they stay apart in a view from the side."""
    return point[0], point[1] - 0.3 * (out - 1)
