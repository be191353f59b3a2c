"""The main figure for a loss of the reader's own: its controls, and its curve on the data."""

from typing import Any

import numpy as np
import sympy

from ..errors import InputError
from ..language import tr
from ..live import Scene, k, t
from ..live.formula import Expression, clip
from ..live.scene import Range
from ..live.style import ems
from ..markup import format_number, readable_number
from . import colours
from .bowl import squared_error
from .curve_name import CurvePrinter
from .frame import MOST_POINTS, Frame, half, middle, rounded, scaled
from .landscape import Landscape, Window
from .line_figure import LetteredFigure, LineFigure
from .loss_panels import LossPanels
from .model import drag_points
from .panels import data_axes, draw_points
from .step_values import Column, StepValues
from .written_loss import WrittenLoss, X

MOST_ROWS = 2000  # the browser sums over all of them at each node of a grid


def explore_loss(
    frame: Frame, written: WrittenLoss, start: dict[str, float], watch: Any
) -> LetteredFigure:
    """`start` gives some of the unknowns their first values, by name."""
    if len(frame.data.y) > MOST_ROWS:
        raise InputError(
            tr(
                "A loss of your own is drawn for up to {most} points, and there are {count}."
                " Draw a sample of them.",
                most=readable_number(MOST_ROWS),
                count=readable_number(len(frame.data.y)),
            )
        )
    letters = {str(old): new for old, new in zip(written.unknowns, "wb", strict=False)}
    for name in start.keys() - letters.keys():
        raise InputError(tr("The loss has no letter {name} to give a value to.", name=name))
    start = {letters[name]: value for name, value in start.items()}
    has_two = len(letters) == 2
    if has_two:
        about = tr("Live figure: a curve on the data, and its loss as contours and as a surface.")
        scene = Scene(about, [3.6, 3.4, 3.6])
    else:
        scene = Scene(
            tr("Live figure: a curve on the data, and the graph of its loss."), [4.8, 4.2]
        )
    land = Landscape(scene, frame, written)
    window = land.window()

    place, names = _add_sliders(scene, written, window, start)
    fitted = [place[0], scene.define("b", place[1] - window.shear * place[0])] if has_two else place
    shown = (
        f"{sympy.pretty(unknown, use_unicode=True)} = {{{value}}}"
        for unknown, value in zip(written.unknowns, fitted, strict=True)
    )
    scene.readout(",  ".join(shown), colours.LINE, 5)
    for letter, setting in land.settings.items():
        span, least = _span(letter, scene.start[setting.name]), 0 if letter.is_nonnegative else None
        scene.slider(setting, sympy.pretty(letter), span, least=least)
        letters["lam" if letter.name == "lambda" else letter.name] = setting.name
    _fit_panel(
        land, frame, written, land.curve.xreplace(dict(zip(land.unknowns, fitted, strict=True)))
    )
    LossPanels(land, window, place, names).draw()
    if watch is not None:
        given = dict(zip(written.unknowns, fitted, strict=True)) | land.settings
        _watch(land, watch, {str(letter): value for letter, value in given.items()}, frame.digits)
    if has_two:
        return LineFigure(scene, window.shear, start.get("b"), letters)
    return LetteredFigure(scene, letters)


def _add_sliders(
    scene: Scene, written: WrittenLoss, window: Window, start: dict[str, float]
) -> tuple[list[Expression], list[str]]:
    """Returns the parameters, which are w and perhaps h, and the names of their axes."""
    names = [sympy.pretty(unknown, use_unicode=True) for unknown in written.unknowns]
    w_span, *rest = window.ranges
    first = start.get("w", rounded(middle(w_span) - 0.3 * half(w_span), w_span))
    w = scene.parameter("w", first)
    scene.slider(w, names[0], w_span, colour=colours.ALONG_W)
    if not rest:
        return [w], names
    if window.shear:
        second, names[1] = names[1], "g" if "h" in names else "h"
        sign, size = "+" if window.shear > 0 else "−", format_number(abs(window.shear), 15)
        scene.notes.append(
            tr(
                "Over {w} and {b} the contours are too narrow to see, so {b} is replaced by {h}.",
                w=names[0],
                b=second,
                h=f"{names[1]} = {second} {sign} {size} {names[0]}",
            )
        )
    [h_span] = rest
    height = rounded(middle(h_span) + 0.15 * half(h_span), h_span)
    h = scene.parameter("h", start["b"] + window.shear * first if "b" in start else height)
    scene.slider(h, names[1], h_span, colour=colours.ALONG_B)
    return [w, h], names


def _watch(land: Landscape, steps: Any, letters: dict[str, Expression], digits: int) -> None:
    from .watching import watch_steps  # which loads all of the derivations

    columns = {name: Column(array, np.empty(0)) for name, array in land.columns.items()}
    watch_steps(StepValues(land.scene, columns, letters), steps, digits)


def _span(letter: sympy.Symbol, value: float) -> Range:
    reach = 5 * abs(value) or 1
    return 0 if letter.is_nonnegative else -reach, reach


def _fit_panel(land: Landscape, frame: Frame, written: WrittenLoss, curve: Expression) -> None:
    scene, title = land.scene, f"f(x) = {CurvePrinter().doprint(written.curve)}"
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
