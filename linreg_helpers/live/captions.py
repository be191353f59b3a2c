"""The text above and below a still picture, which in the browser is HTML."""

import textwrap
from typing import Any

from matplotlib.figure import Figure
from matplotlib.offsetbox import (
    AnchoredOffsetbox,
    DrawingArea,
    HPacker,
    OffsetBox,
    TextArea,
    VPacker,
)
from matplotlib.patches import PathPatch
from matplotlib.text import Text

from ..markup import readable_number
from .controls import filled
from .fonts import make_drawable
from .formula import Values, holds
from .scene import Scene
from .style import FAMILIES, INK, ems
from .watched import Watched

LARGE, SMALL = 12, 10.5  # points
HOLDS = "#007a59"
Key = tuple[str, str | None]  # a text, and the colour of the dot before it
Rows = list[OffsetBox]


def caption_rows(scene: Scene, values: Values, warning: str) -> tuple[Rows, Rows]:
    """Those above the panels, and those below."""
    width = sum(scene.widths)
    shown = [
        (each.kind, filled(each.text, values, each.digits), each.colour)
        for each in scene.readouts
        if holds(each.when.scalar(values))
    ]
    readouts = [(text, colour) for kind, text, colour in shown if kind == "readout"]
    sliders: list[Key] = [
        (f"{slider.label} = {readable_number(values[slider.name], slider.digits)}", None)
        for slider in scene.sliders
    ]
    remarks = [text for kind, text, _ in shown if kind == "remark"]
    below = [row for watched in scene.watched for row in _watched(watched, values, width)]
    for text in filter(None, [*remarks[:1], *scene.notes, warning]):
        below += _wrapped(text, SMALL, width)
    return _keys(readouts, width) + _keys(sliders, width), below


def stacked(figure: Figure, rows: list[Any], side: str, height: float) -> AnchoredOffsetbox:
    """Centred rows, whose `side` lies at `height` on the figure."""
    return AnchoredOffsetbox(
        f"{side} center",
        child=VPacker(sep=5, align="center", children=rows),
        pad=0.2,
        borderpad=0,
        frameon=False,
        bbox_to_anchor=(0.5, height),
        bbox_transform=figure.transFigure,
    )


def _word(text: str, size: float = LARGE, colour: str = INK) -> TextArea:
    plain = {"family": FAMILIES, "parse_math": False, "usetex": False}
    area = TextArea(text, textprops={"size": size, "color": colour} | plain)
    make_drawable(area.findobj(Text)[0])
    return area


def _wrapped(text: str, size: float, inches: float) -> Rows:
    lines = textwrap.wrap(text, int(inches * 72 / size * len(text) / ems(text)))
    return [_word(line, size) for line in lines]


def _keys(keys: list[Key], inches: float) -> Rows:
    rows: list[list[Key]] = []
    for key in keys:
        if rows and sum(ems(text) + 3 for text, _ in [*rows[-1], key]) * LARGE / 72 < inches:
            rows[-1].append(key)
        else:
            rows.append([key])

    def packed(text: str, colour: str | None) -> HPacker:
        dot = [_word("●", colour=colour)] if colour else []
        return HPacker(sep=4, children=[*dot, _word(text)])

    return [HPacker(sep=22, children=[packed(*key) for key in row]) for row in rows]


def _watched(watched: Watched, values: Values, inches: float) -> Rows:
    """The formula and its numbers, side by side if they fit."""
    parts: list[Any] = [_word(watched.label)]
    numbers, room = watched.numbers(values), 72 * inches - 60
    if watched.outline is not None:
        left, bottom, width, height = watched.outline.get_extents().bounds
        parts.append(DrawingArea(width, height, left, -bottom))
        parts[-1].add_artist(PathPatch(watched.outline, facecolor=INK, linewidth=0))
        room -= width
    if ems(numbers) * LARGE > room:
        return [HPacker(sep=12, children=parts), *_wrapped(numbers, LARGE, inches)]
    is_marked = watched.gap and watched.holds(values)
    parts.append(
        _word(f"   {numbers}" if watched.gap else numbers, LARGE, HOLDS if is_marked else INK)
    )
    return [HPacker(sep=12, children=parts)]
