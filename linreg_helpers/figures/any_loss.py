"""The main figure for a loss of the reader's own: the fit, the contours and the surface."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import sympy
from sympy.printing.str import StrPrinter

from ..errors import InputError
from ..language import tr
from ..live import Scene, Space, k, t
from ..live.code import Least
from ..live.controls import round_step
from ..live.formula import Expression, Formula, at_most, clip, without_noise
from ..live.scene import Point, Range
from ..live.style import ems
from ..markup import format_number
from . import colours
from .bowl import squared_error
from .frame import MOST_POINTS, Frame, half, middle, rounded, scaled
from .landscape import Landscape, P, Q, Window, lowest_point, well_inside
from .line_figure import LineFigure
from .model import drag_points
from .panels import RINGS, STAR, add_marker, data_axes, draw_points, inside, mark_on_surface
from .step_values import Column, StepValues
from .written_loss import WrittenLoss, X

MOST_ROWS = 2000  # the browser sums over all of them at each node of a grid


def explore_loss(
    frame: Frame, written: WrittenLoss, start: dict[str, float], watch: Any
) -> LineFigure:
    """`start` gives some of the unknowns their first values, by name."""
    if len(frame.data.y) > MOST_ROWS:
        raise InputError(
            tr(
                "A loss of your own is drawn for up to {most} points, and there are {count}."
                " Draw a sample of them.",
                most=f"{MOST_ROWS:,}",
                count=f"{len(frame.data.y):,}",
            )
        )
    scene = Scene(
        tr("Live figure: a curve on the data, and its loss as contours and as a surface."),
        [3.6, 3.4, 3.6],
    )
    land = Landscape(scene, frame, written)
    window = land.window()
    letters = {str(old): new for old, new in zip(written.unknowns, "wb", strict=True)}
    for name in start.keys() - letters.keys():
        raise InputError(tr("The loss has no letter {name} to give a value to.", name=name))
    start = {letters[name]: value for name, value in start.items()}
    first = start.get("w", rounded(middle(window.w) - 0.3 * half(window.w), window.w))
    height = rounded(middle(window.h) + 0.15 * half(window.h), window.h)
    w = scene.parameter("w", first)
    h = scene.parameter("h", start["b"] + window.shear * first if "b" in start else height)
    b = scene.define("b", h - window.shear * w)

    names = _add_sliders(scene, written, window, (w, h))
    for letter, setting in land.settings.items():
        scene.slider(
            setting,
            sympy.pretty(letter),
            _span(letter, scene.start[setting.name]),
            least=0 if letter.is_nonnegative else None,
        )
        letters["lam" if letter.name == "lambda" else letter.name] = setting.name
    _fit_panel(land, frame, written, land.curve.xreplace({P: w, Q: b}))
    _loss_panels(land, window, (w, h), names)
    if watch is not None:
        from .watching import watch_steps  # which loads all of the derivations

        given = dict(zip(written.unknowns, (w, b), strict=True)) | land.settings
        columns = {name: Column(array, np.empty(0)) for name, array in land.columns.items()}
        values = StepValues(scene, columns, {str(letter): given[letter] for letter in given})
        watch_steps(values, watch, frame.digits)
    return LineFigure(scene, window.shear, start.get("b"), letters)


def _add_sliders(scene: Scene, written: WrittenLoss, window: Window, line: Point) -> list[str]:
    """Returns the names of the two axes."""
    first, second = (sympy.pretty(unknown, use_unicode=True) for unknown in written.unknowns)
    names = [first, second]
    if window.shear:
        names[1] = "g" if "h" in names else "h"
        sign, size = "+" if window.shear > 0 else "−", format_number(abs(window.shear), 15)
        scene.notes.append(
            tr(
                "Over {w} and {b} the valley is as thin as a needle, so {b} is replaced by {h}.",
                w=first,
                b=second,
                h=f"{names[1]} = {second} {sign} {size} {first}",
            )
        )
    scene.slider(line[0], first, window.w, colour=colours.ALONG_W)
    scene.slider(line[1], names[1], window.h, colour=colours.ALONG_B)
    scene.readout(f"{first} = {{w}},  {second} = {{b}}", colours.LINE, 5)
    return names


def _span(letter: sympy.Symbol, value: float) -> Range:
    reach = 5 * abs(value) or 1
    return 0 if letter.is_nonnegative else -reach, reach


def _fit_panel(land: Landscape, frame: Frame, written: WrittenLoss, curve: Expression) -> None:
    scene, title = land.scene, f"f(x) = {_PlainPrinter().doprint(written.curve)}"
    axes = data_axes(scene, frame, title if ems(title) < 19 else None)
    if ems(title) >= 19:
        scene.notes.append(title)
    far, fitted = scaled(frame.y, 100), land.at_points(curve)
    points = draw_points(scene, axes, (land.xs[k], land.ys[k]), clip(fitted, *far), land.count)
    along = frame.x[0] + t * (half(frame.x) / 100)
    place = (along, clip(curve.xreplace({X: along}), *far))
    scene.path(
        axes, [place], colours.LINE, steps=201, linewidth=2.5, zorder=4.5 if land.count > 60 else 3
    )
    scene.define("mse", squared_error(land.ys[k], fitted) / land.count, land.count)
    scene.tabulate("drawn_x", land.xs[k], land.count)
    if land.count <= MOST_POINTS:
        drag_points(scene, points, land.xs, land.ys, 0)


def _loss_panels(land: Landscape, window: Window, line: Point, names: list[str]) -> None:
    scene, ranges = land.scene, (window.w, window.h)

    def loss_at(w: Expression, h: Expression) -> Expression:
        return land.loss.xreplace({P: w, Q: h - window.shear * w})

    grid = [span[0] + n * (half(span) / 15) for span, n in zip(ranges, (k, t), strict=True)]
    heights = Formula([loss_at(*grid)], 31, 31)(scene.values(scene.start))
    low, heights = heights[15, 15].item(), heights[np.isfinite(heights)]
    # A wall that soars, as an exponential's does, would flatten all else. It is cut off.
    top = low + (min(heights.max() - low, 12 * (np.median(heights) - low)) or 1)
    noise = 1e-12 * (top - low)
    best = _best(scene, loss_at, ranges, 10 * noise)
    loss, least = (
        scene.define(name, without_noise(scene.define(f"raw_{name}", loss_at(*at)), noise))
        for name, at in (("loss", line), ("best_loss", best))
    )

    title = tr("The loss from above")
    axes = scene.panel(*ranges, title=title, xlabel=names[0], ylabel=names[1])
    levels = np.quantile(heights - low, 0.9 * (np.arange(1, RINGS + 1) / RINGS) ** 2)
    cells = 120 if land.count <= 60 else 70
    scene.contours(
        axes, lambda w, h: loss_at(w, h) - least, sorted(set(levels)), colours.LOSS, cells
    )
    scene.dots(axes, best, colours.BEST, **STAR)
    add_marker(scene, axes, line)

    floor = 0 if 0 <= low < top / 2 else low
    space = Space(scene, [*ranges, (floor, top)], tr("The loss as a surface"), azimuth=-22)
    space.frame([*names, tr("loss")])
    space.surface(lambda w, h: sympy.Min(loss_at(w, h), top, evaluate=False), colours.SURFACE)
    space.dots((*best, least), colours.BEST, **STAR)
    mark_on_surface(space, (*line, sympy.Min(loss, top, evaluate=False)), inside(line, ranges))

    scene.readout(tr("loss = {loss}"), colours.RESIDUAL, 6)
    scene.readout(tr("least loss = {best_loss}"), colours.BEST, 6)
    scene.readout("MSE = {mse}", digits=6)
    scene.button(tr("Best fit"), dict(zip(line, best, strict=True)))
    scene.remark(tr("The loss has no real value here."), sympy.Ne(loss, loss, evaluate=False))
    scene.remark(
        tr("The star is at the edge of the picture. The loss may be lower still beyond it."),
        ~well_inside(best, ranges),
    )
    aside = [
        height
        for way in (-0.002, 0.002)
        for height in (
            Least(loss_at(best[0] + way * half(window.w), Q), Q, *window.h),
            loss_at(best[0], best[1] + way * half(window.h)),
        )
    ]
    rival = scene.define("rival", sympy.Min(*aside, evaluate=False))
    scene.remark(
        tr("The star is only one of many fits that share the least loss."),
        at_most(rival, least + 100 * noise),
    )
    scene.remark(
        tr("No fit in the picture was found to have a smaller loss."), at_most(loss, least)
    )
    scene.hint(tr("Drag a slider or the dot on the contours. Drag the surface to turn it."))


def _best(
    scene: Scene, loss_at: Callable[..., Expression], ranges: tuple[Range, Range], pull: float
) -> Point:
    """Among equal losses, a faint `pull` picks the one nearest the middle of the picture."""
    off = [(at - middle(span)) / half(span) for at, span in zip((P, Q), ranges, strict=True)]
    found = lowest_point(
        scene, "found", loss_at(P, Q) + pull * (off[0] ** 2 + off[1] ** 2), *ranges
    )

    def settled(name: str, at: Expression, span: Range) -> Expression:
        """Rounded to what the search can tell, so that 1/2 comes out as 0.5."""
        unit = sympy.Rational(str(round_step(half(span) * 1e-7)))
        return scene.define(name, unit * sympy.floor(at / unit + 0.5))

    return settled("best_w", found[0], ranges[0]), settled("best_h", found[1], ranges[1])


class _PlainPrinter(StrPrinter):
    """A curve as one line of text: exp(w x + θ₀)."""

    X = sympy.Symbol("~")  # a name that SymPy puts last in a product

    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        return "x" if symbol == self.X else sympy.pretty(symbol, use_unicode=True)

    def _print_Sum(self, total: sympy.Sum) -> str:
        return f"Σ{self.parenthesize(total.function, 50)}"

    def _print_Indexed(self, entry: sympy.Indexed) -> str:
        return f"{entry.base}{entry.indices[0] if entry.indices[0].is_Integer else 'ᵢ'}"

    def _as_ordered_terms(self, total: sympy.Add, order: Any = None) -> list[Expression]:
        return sorted(total.as_ordered_terms(), key=lambda term: not term.has(self.X))

    def doprint(self, curve: Expression) -> str:
        text = (
            super()
            .doprint(curve.xreplace({X: self.X}))
            .replace("**", "^")
            .replace("*", " ")
            .replace("-", "−")
        )
        return re.sub(r"\^([23])\b(?!\.)", lambda power: "²³"[int(power[1]) - 2], text)
