"""A scene as a still picture, and as the description that the browser module brings to life."""

import io
import re
import warnings
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from matplotlib.transforms import Bbox

from ..language import tr
from .captions import caption_rows, stacked
from .fonts import make_drawable
from .formula import Values
from .scene import Scene
from .style import INK, PAPER, styled
from .watched import verdict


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


def _quiet(boxes: bool) -> AbstractContextManager[Any]:
    """With `boxes`, matplotlib need not warn of each: `ready_names` has said it."""
    return warnings.catch_warnings(action="ignore") if boxes else nullcontext()


def still(scene: Scene, state: Values, format: str, dpi: int) -> bytes:
    """The picture at `state`: readouts and sliders' values above; formulas and notes below."""
    warning = ready_names(scene)
    values = scene.values(state)
    for mark in scene.marks:
        mark.move(values)
    figure, (above, below) = scene.figure, caption_rows(scene, values, warning)
    captions = [
        figure.add_artist(stacked(figure, rows, side, height))
        for rows, side, height in ((above, "lower", 1), (below, "upper", 0))
        if rows
    ]
    picture, paper = io.BytesIO(), dict[str, Any](facecolor="white", transparent=False)
    with _quiet(bool(warning)):
        heights = [y / figure.dpi for each in captions for y in each.get_window_extent().intervaly]
        top, bottom = max([scene.height, *heights]) + 0.08, min([0, *heights]) - 0.05
        box = Bbox([[0, bottom], [sum(scene.widths), top]])
        figure.savefig(picture, format=format, dpi=dpi, bbox_inches=box, **paper)
    for caption in captions:
        caption.remove()
    return picture.getvalue()


def _pattern(scene: Scene) -> str:
    """The SVG of all that stands still, with one parked piece of each mark."""
    text = io.StringIO()
    with styled():
        for mark in scene.marks:
            mark.park()
        with _quiet(bool(ready_names(scene))):
            scene.figure.savefig(text, format="svg", transparent=True)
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
        "watched": [watched.for_browser() for watched in scene.watched],
        "verdict": verdict(),
        "notes": scene.notes,
        "touch": tr("To drag with a finger, start sideways or hold still for a moment first."),
        "reset": tr("Reset"),
    }
