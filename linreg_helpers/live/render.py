"""A scene as a still picture, and as the description that the browser module brings to life."""

import io
import re
import textwrap
import warnings
from contextlib import nullcontext
from typing import IO, Any

from matplotlib.offsetbox import AnchoredOffsetbox, HPacker, TextArea, VPacker
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ..language import tr
from ..markup import format_number
from .fonts import make_drawable
from .formula import Values, holds
from .scene import Scene
from .style import FAMILIES, INK, PAPER, ems, styled

LINE = 0.27  # inches for each line of text above or below the panels
Key = tuple[str, str | None]  # a text, and the colour of the dot before it


def ready_names(scene: Scene) -> str:
    """Make the scene's texts drawable. Returns what to say if no font has some character."""
    missing = {
        character
        for axes in scene.figure.axes
        for text in (axes.title, axes.xaxis.label, axes.yaxis.label, *axes.texts)
        for character in make_drawable(text)
    }
    if not missing:
        return ""
    return tr(
        "No font on this computer has the characters {codes}, so they are drawn as boxes."
        " Install one that has, such as Noto Sans CJK, and restart Python.",
        codes=", ".join(f"U+{ord(character):04X}" for character in sorted(missing)[:4]),
    )


def _save(scene: Scene, file: IO[Any], boxes: bool, **options: Any) -> None:
    """With `boxes`, matplotlib need not warn of each: `ready_names` has said it."""
    with warnings.catch_warnings(action="ignore") if boxes else nullcontext():
        scene.figure.savefig(file, **options)


def still(scene: Scene, state: Values, format: str, dpi: int) -> bytes:
    """The picture at `state`: readouts and sliders' values above, the remark and notes below."""
    warning = ready_names(scene)
    values = scene.values(state)
    figure, width = scene.figure, sum(scene.widths)
    shown = [readout for readout in scene.readouts if holds(readout.when.number(values))]
    readouts = [(each.fill(values), each.colour) for each in shown if each.kind == "readout"]
    sliders: list[Key] = [
        (f"{slider.label} = {format_number(values[slider.name], slider.digits)}", None)
        for slider in scene.sliders
    ]
    above = _in_rows(readouts, width) + _in_rows(sliders, width)
    remarks = [each.fill(values) for each in shown if each.kind == "remark"]
    below: list[list[Key]] = [
        [(line, None)]
        for text in filter(None, [*remarks[:1], *scene.notes, warning])
        for line in textwrap.wrap(text, int(width * 72 / 10.5 * len(text) / ems(text)))
    ]
    box = Bbox([[0, -LINE * len(below) - 0.05], [width, scene.height + LINE * len(above) + 0.1]])
    picture = io.BytesIO()
    for mark in scene.marks:
        mark.move(values)
    captions = [
        figure.add_artist(_caption(scene, rows, size, side, height))
        for rows, size, side, height in ((above, 12, "lower", 1), (below, 10.5, "upper", 0))
        if rows
    ]
    paper = {"facecolor": "white", "transparent": False, "bbox_inches": box}
    _save(scene, picture, bool(warning), format=format, dpi=dpi, **paper)
    for caption in captions:
        caption.remove()
    return picture.getvalue()


def _in_rows(keys: list[Key], inches: float) -> list[list[Key]]:
    rows: list[list[Key]] = []
    for key in keys:
        if rows and sum(ems(text) + 3 for text, _ in [*rows[-1], key]) * 12 / 72 < inches:
            rows[-1].append(key)
        else:
            rows.append([key])
    return rows


def _caption(
    scene: Scene, rows: list[list[Key]], size: float, side: str, height: float
) -> AnchoredOffsetbox:
    """Centred rows of keys, whose `side` lies at `height` on the figure."""

    def word(text: str, colour: str = INK) -> TextArea:
        plain = {"family": FAMILIES, "parse_math": False, "usetex": False}
        area = TextArea(text, textprops={"size": size, "color": colour} | plain)
        make_drawable(area.findobj(Text)[0])
        return area

    def key(text: str, colour: str | None) -> HPacker:
        return HPacker(sep=4, children=[word("●", colour), word(text)] if colour else [word(text)])

    lines: list[Any] = [HPacker(sep=22, children=[key(*each) for each in row]) for row in rows]
    return AnchoredOffsetbox(
        f"{side} center",
        child=VPacker(sep=5, align="center", children=lines),
        pad=0.2,
        borderpad=0,
        frameon=False,
        bbox_to_anchor=(0.5, height),
        bbox_transform=scene.figure.transFigure,
    )


def _pattern(scene: Scene) -> str:
    """The SVG of all that stands still, with one parked piece of each mark."""
    text = io.StringIO()
    with styled():
        for mark in scene.marks:
            mark.park()
        _save(scene, text, bool(ready_names(scene)), format="svg", transparent=True)
    svg = text.getvalue()
    svg = re.sub(r"<(metadata|style)\b.*?</\1>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    themed = {INK: "currentColor", PAPER: "var(--linreg-paper)"}
    return re.sub(
        r'style="[^"<>]*"(?=[^<]*>)',
        lambda style: re.sub(f"{INK}|{PAPER}", lambda colour: themed[colour[0]], style[0]),
        svg,
    )


def for_browser(scene: Scene) -> dict[str, Any]:
    svg = _pattern(scene)
    height = scene.height * 72
    panels = [
        {
            "view": [sum(scene.widths[:index]) * 72, 0, scene.widths[index] * 72, height],
            "x": [*axes.get_xlim(), axes.bbox.x0, axes.bbox.x1],
            "y": [*axes.get_ylim(), height - axes.bbox.y0, height - axes.bbox.y1],
        }
        for index, axes in enumerate(scene.figure.axes)
    ]
    return {
        "svg": svg,
        "description": scene.description,
        "panels": panels,
        "start": scene.start,
        "definitions": [[name, value.for_browser()] for name, value in scene.definitions.items()],
        "tables": scene.tables,
        "marks": [mark.for_browser() for mark in scene.marks],
        "sliders": [slider.for_browser() for slider in scene.sliders],
        "handles": [handle.for_browser() for handle in scene.handles],
        "buttons": [button.for_browser() for button in scene.buttons],
        "readouts": [readout.for_browser() for readout in scene.readouts],
        "notes": scene.notes,
        "touch": tr("To drag with a finger, start sideways or hold still for a moment first."),
        "reset": tr("Reset"),
    }
