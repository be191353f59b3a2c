"""A scene: a matplotlib figure whose moving artists are bound to SymPy expressions."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import sympy
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..markup import with_unit
from ..widgets.canvas import first_control
from ..widgets.runs import is_in_jupyterlab
from .controls import Button, Changes, Handle, Readout, Slider, round_step
from .formula import Computed, Expression, Formula, Values, k, t
from .marks import Kind, Mark
from .style import PAPER, fit_label, styled
from .ticks import ReadableTicks
from .watched import Watched

Point = tuple[Expression, Expression]
Range = tuple[float, float]
MARGINS = (0.78, 0.56, 0.14, 0.34)  # inches left of, below, right of and above a panel's axes


class Scene:
    """Panels side by side, of the given `widths` in inches. `description` is the text alternative.

    Expressions may use the scene's parameters, arrays and definitions. A mark is drawn `pieces`
    times, counted by `k`, and each piece runs through its points `steps` times, counted by `t`.
    """

    def __init__(self, description: str, widths: Sequence[float], height: float = 3.5) -> None:
        if is_in_jupyterlab():
            first_control()  # so that the browser gets ready while Python builds the scene
        self.description, self.widths, self.height = description, list(widths), height
        with styled():
            self.figure = Figure((sum(widths), height), dpi=72)
        self.start: dict[str, Any] = {}
        self.definitions: dict[str, Formula] = {}
        self.tables: list[str] = []  # the definitions that are arrays
        self.marks: list[Mark] = []
        self.sliders: list[Slider] = []
        self.handles: list[Handle] = []
        self.buttons: list[Button] = []
        self.readouts: list[Readout] = []
        self.watched: list[Watched] = []
        self.notes: list[str] = []

    def panel(self, xlim: Range, ylim: Range, bare: bool = False, **labels: str) -> Axes:
        """The next panel's axes. `labels` are its `title`, `xlabel` and `ylabel`."""
        index, total = len(self.figure.axes), sum(self.widths)
        left, bottom, right, top = (0, 0, 0, MARGINS[3]) if bare else MARGINS
        box = (
            (sum(self.widths[:index]) + left) / total,
            bottom / self.height,
            (self.widths[index] - left - right) / total,
            (self.height - bottom - top) / self.height,
        )
        with styled():
            axes = self.figure.add_axes(box, xlim=xlim, ylim=ylim, gid=f"panel-{index}")
            axes.set(**labels)
            axes.xaxis.set_major_formatter(ReadableTicks())
            axes.yaxis.set_major_formatter(ReadableTicks())
            axes.yaxis.get_offset_text().set_horizontalalignment("right")  # clear of the title
            fit_label(axes.xaxis, self.widths[index] - left + 0.2)
            fit_label(axes.yaxis, self.height - bottom + 0.2)
            axes.locator_params(nbins=5, steps=[1, 2, 5, 10])
            axes.set_title(axes.get_title(), y=1)  # a fixed place saves measuring every label
        if bare:
            axes.set_axis_off()
        return axes

    # Values

    def parameter(self, name: str, value: float) -> sympy.Symbol:
        self.start[name] = float(value)
        return sympy.Symbol(name, real=True)

    def array(self, name: str, values: Sequence[float] | np.ndarray) -> sympy.IndexedBase:
        self.start[name] = np.asarray(values, float).tolist()
        return sympy.IndexedBase(name, real=True)

    def define(self, name: str, expression: Expression, sum_over: int = 1) -> sympy.Symbol:
        """Name an expression, or its sum over all k below `sum_over`."""
        self.definitions[name] = Formula([expression], sum_over)
        return sympy.Symbol(name, real=True)

    def tabulate(self, name: str, expression: Expression, count: int) -> sympy.IndexedBase:
        """Name the array of an expression's values for all k below `count`."""
        self.definitions[name] = Formula([expression], count)
        self.tables.append(name)
        return sympy.IndexedBase(name, real=True)

    @property
    def names(self) -> set[str]:
        return {*self.start, *self.definitions}

    def values(self, state: Values) -> Computed:
        return Computed(state, self.definitions, self.tables)

    # Marks

    def path(
        self,
        axes: Axes,
        points: Sequence[Point],
        colour: str,
        *,
        pieces: int = 1,
        steps: int = 1,
        where: Expression = True,
        fill: float = 0,
        opacity: float = 1,
        **style: Any,
    ) -> Mark:
        """Lines through `points`. With a `fill` opacity they are closed and filled."""
        patch = _patch(colour, fill, opacity, **style)
        formula = _formula(where, points, pieces, steps)
        return self._add(Mark("path", axes, formula, len(points), [patch], closed=bool(fill)))

    def dots(
        self,
        axes: Axes,
        point: Point,
        colour: str,
        *,
        pieces: int = 1,
        where: Expression = True,
        **style: Any,
    ) -> Mark:
        look: dict[str, Any] = {
            "marker": "o",
            "markersize": 9,
            "markeredgecolor": PAPER,
            "zorder": 4,
        } | style
        with styled():
            line = Line2D([], [], linestyle="", color=colour, **look)
        return self._add(Mark("dots", axes, _formula(where, [point], pieces), 1, [line]))

    def labels(
        self, axes: Axes, texts: Sequence[tuple[str, Point]], where: Expression = True, **style: Any
    ) -> Mark:
        look: dict[str, Any] = {"ha": "center", "va": "center", "zorder": 6} | style
        with styled():
            artists = [axes.text(0, 0, text, **look) for text, _ in texts]
        formula = _formula(where, [point for _, point in texts])
        return self._add(Mark("labels", axes, formula, len(texts), artists))

    def value_label(self, axes: Axes, value: sympy.Symbol, point: Point, **style: Any) -> Mark:
        """A label whose text is a parameter's or a definition's current value."""
        mark = self.labels(axes, [("0", point)], **style)
        mark.shows = value.name
        return mark

    def faces(
        self,
        axes: Axes,
        corners: Sequence[Point],
        colours: Sequence[str],
        *,
        pieces: int,
        nearness: Expression,
        tone: Expression,
        light: Expression,
    ) -> Mark:
        """Polygons painted far to near, in the colour at `tone` (0 to 1) dimmed to `light`."""
        row = [True, *(value for corner in corners for value in corner), nearness, tone, light]
        formula = Formula(row, pieces)
        return self._shaded("faces", axes, formula, len(corners), colours)

    def surface(
        self,
        axes: Axes,
        node: Point,
        colours: Sequence[str],
        *,
        cells: int,
        tone: Expression,
        light: Expression,
    ) -> Mark:
        """The faces of a grid, whose rows `k` run from far to near. It is quicker to redraw."""
        formula = Formula([True, *node, tone, light], cells + 1, cells + 1)
        return self._shaded("surface", axes, formula, 1, colours)

    def contours(
        self,
        axes: Axes,
        height: Callable[[Expression, Expression], Expression],
        levels: Sequence[float],
        colour: str,
        cells: int = 70,
    ) -> Mark:
        """The lines on which `height` takes each of the `levels`, traced on a grid."""
        (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
        x, y = left + k * ((right - left) / cells), bottom + t * ((top - bottom) / cells)
        formula = Formula([True, x, y, height(x, y)], cells + 1, cells + 1)
        patch = _patch(colour, linewidth=1, capstyle="round", zorder=1)
        return self._add(Mark("contours", axes, formula, 1, [patch], levels=[*map(float, levels)]))

    def _shaded(
        self, kind: Kind, axes: Axes, formula: Formula, points: int, colours: Sequence[str]
    ) -> Mark:
        with styled():
            polygons = PolyCollection([], linewidths=0.5, edgecolors=colours[0], zorder=1.5)
        return self._add(Mark(kind, axes, formula, points, [polygons], True, colours))

    def _add(self, mark: Mark) -> Mark:
        for index, artist in enumerate(mark.artists):
            artist.set_gid(f"mark-{len(self.marks)}-{index}")
            if artist.axes is None:
                mark.axes.add_artist(artist)
        self.marks.append(mark)
        return mark

    # Controls

    def slider(
        self,
        parameter: sympy.Symbol,
        label: str,
        span: Range,
        step: float | None = None,
        colour: str = "#8088a8",
        confined: bool = False,
        least: float | None = None,
    ) -> None:
        """A slider over `span`, by default in 200 to 500 round steps.

        If it is `confined`, no value beyond it can be typed or set, nor any between steps of 1.
        With `least`, only values below that are refused.
        """
        step = step or round_step((span[1] - span[0]) / 200)
        low, high = math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9)
        ends = float(f"{low * step:.15g}"), float(f"{high * step:.15g}")
        self.sliders.append(Slider(parameter.name, label, *ends, step, colour, confined, least))

    def drag(self, target: Mark | Axes, label: str, changes: Mapping[Any, Expression]) -> None:
        """Dragging a dot, or a panel, sets each parameter or k-th array entry of `changes`."""
        mark = self.marks.index(target) if isinstance(target, Mark) else None
        axes = target.axes if isinstance(target, Mark) else target
        self.handles.append(Handle(label, self.figure.axes.index(axes), mark, _changes(changes)))

    def button(
        self, label: str, changes: Mapping[Any, Expression], when: Expression = True
    ) -> None:
        self.buttons.append(Button("press", label, _changes(changes), when=Formula([when])))

    def toggle(self, label: str, parameter: sympy.Symbol) -> None:
        self.buttons.append(Button("toggle", label, {}, parameter.name))

    def play(self, label: str, parameter: sympy.Symbol) -> None:
        self.buttons.append(Button("play", label, {}, parameter.name))

    def readout(
        self,
        text: str,
        colour: str | None = None,
        digits: int = 4,
        *,
        unit: str = "",
        when: Expression = True,
    ) -> None:
        """A line above the panels, in which `{name}` stands for the current value of that name."""
        self.readouts.append(
            Readout(with_unit(text, unit), digits, colour, Formula([when]), "readout")
        )

    def remark(self, text: str, when: Expression = True, digits: int = 4) -> None:
        """A sentence below the panels. The first remark whose condition holds is shown."""
        self.readouts.append(Readout(text, digits, None, Formula([when]), "remark"))

    def hint(self, text: str, when: Expression = True) -> None:
        """A remark on what to do next, which a saved picture leaves out."""
        self.readouts.append(Readout(text, 4, None, Formula([when]), "hint"))

    def quantity(self, latex: str, working: str, label: str = "", digits: int = 4) -> None:
        """A typeset formula below the panels, followed by a text such as "= {name}"."""
        self.watched.append(Watched(label, latex, digits, working))

    def equation(
        self,
        latex: str,
        sides: tuple[sympy.Symbol, sympy.Symbol],
        gap: sympy.Symbol,
        label: str = "",
        digits: int = 4,
    ) -> None:
        """A typeset equation with the values of its sides. It is marked where `gap` is exactly 0.

        A slider or a dot that comes near such a place snaps to it.
        """
        names = tuple(side.name for side in sides)
        self.watched.append(Watched(label, latex, digits, sides=names, gap=gap.name))


def _patch(colour: str, fill: float = 0, opacity: float = 1, **style: Any) -> PathPatch:
    with styled():
        return PathPatch(
            Path([(0, 0)]),
            edgecolor=to_rgba(colour, opacity),
            facecolor=to_rgba(colour, fill) if fill else "none",
            **{"linewidth": 1.5, "joinstyle": "round", "zorder": 2} | style,
        )


def _formula(
    where: Expression, points: Sequence[Point], pieces: int = 1, steps: int = 1
) -> Formula:
    return Formula([where, *(value for point in points for value in point)], pieces, steps)


def _changes(changes: Mapping[Any, Expression]) -> Changes:
    return {
        target.name: value.tolist() if isinstance(value, np.ndarray) else Formula([value])
        for target, value in changes.items()
    }
