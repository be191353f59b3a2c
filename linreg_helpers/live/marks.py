"""The moving parts of a scene: matplotlib artists, each bound to a formula."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from numpy.typing import NDArray

from ..markup import readable_number
from .formula import Formula, Values, holds

Table = NDArray[np.float64]
Kind = Literal["path", "dots", "labels", "faces", "surface", "contours"]


@dataclass
class Mark:
    """Each row of `formula` is: whether it is visible, `points` pairs (x, y), then any extras.

    The extras of a face are its nearness to the viewer, its place along `colours`, and its
    brightness. The rows of a surface are a grid with the last two, and those of contours a grid
    with the height to cut at `levels`.
    """

    kind: Kind
    axes: Axes
    formula: Formula
    points: int
    artists: list[Any]
    closed: bool = False
    colours: Sequence[str] = field(default_factory=list)
    levels: Sequence[float] = field(default_factory=list)
    shows: str = ""  # the name of the value that a label has as its text

    def move(self, values: Values) -> None:
        table = self.formula(values)
        if self.shows:
            self.artists[0].set_text(readable_number(values[self.shows]))
        if self.kind == "contours":
            return self._trace(table)
        if self.kind == "surface":
            return self._mesh(table)
        pairs = table[..., 1 : 1 + 2 * self.points]
        shown = holds(table[..., :1]) & np.isfinite(pairs).all(axis=-1, keepdims=True)
        shapes = np.where(shown, pairs, np.nan).reshape(len(table), -1, 2)
        if self.kind == "faces":
            order = np.argsort(table[:, 0, -3])
            return self._shade(shapes[order], *table[order, 0, -2:].T)
        return self._place(shapes)

    def park(self) -> None:
        """Put one piece in the middle of the axes, for the browser to use as a pattern."""
        middle = self.axes.transLimits.inverted().transform((0.5, 0.5))
        self._place(np.tile(middle, (1, 1 if self.kind == "dots" else self.points + 1, 1)))

    def _trace(self, grid: Table) -> None:
        from contourpy import contour_generator  # few figures need it

        _, x, y, height = np.moveaxis(grid, -1, 0)
        tracer = contour_generator(x, y, np.ma.masked_invalid(height), corner_mask=False)
        lines: list[Any] = [line for level in self.levels for line in tracer.lines(level)]
        self.artists[0].set_path(Path.make_compound_path(*map(Path, lines)))

    def _mesh(self, grid: Table) -> None:
        faces = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
        faces = faces[np.isfinite(faces[..., :3]).all(axis=(2, 3))]
        self._shade(faces[..., 1:3], *np.nan_to_num(faces[..., 3:], nan=1).mean(axis=1).T)

    def _shade(self, polygons: Table, tone: Table, light: Table) -> None:
        ramp = np.array([to_rgb(colour) for colour in self.colours])
        stops = np.linspace(0, 1, len(ramp))
        channels = [np.interp(tone, stops, channel) * light for channel in ramp.T]
        self.artists[0].set(verts=polygons, color=np.column_stack(channels))

    def _place(self, shapes: Table) -> None:
        if self.kind == "dots":
            self.artists[0].set_data(*shapes.reshape(-1, 2).T)
        elif self.kind == "labels":
            for text, position in zip(self.artists, shapes[0], strict=False):
                text.set(position=position, visible=bool(np.isfinite(position).all()))
        elif self.kind in ("faces", "surface"):
            self.artists[0].set_verts(shapes)
        else:
            if self.closed:
                shapes = np.concatenate([shapes, shapes[:, :1]], axis=1)
            codes = np.full(shapes.shape[:2], Path.LINETO)
            codes[:, 0] = Path.MOVETO
            self.artists[0].set_path(Path(shapes.reshape(-1, 2), codes.ravel()))

    def for_browser(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "panel": self.axes.figure.axes.index(self.axes),
            "formula": self.formula.for_browser(),
            "points": self.points,
            "ids": [artist.get_gid() for artist in self.artists],
            "closed": self.closed,
            "colours": [to_rgb(colour) for colour in self.colours],
            "shows": self.shows,
            "levels": list(self.levels),
        }
