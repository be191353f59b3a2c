"""A scene as a still picture, and as the description that the browser module brings to life."""

import io
import re
import textwrap
from typing import Any

from matplotlib import rc_context
from matplotlib.transforms import Bbox

from ..language import tr
from .formula import Values
from .scene import Scene
from .style import INK, PAPER, ems, styled

LINE = 0.26  # inches for each line of text above or below the panels


def still(scene: Scene, state: Values, format: str = "png", dpi: int = 90) -> bytes:
    """The picture at `state`, with its readouts above and its remark and notes below."""
    values = scene.values(state)
    shown = [readout for readout in scene.readouts if readout.when.number(values)]
    above = "      ".join(readout.fill(values) for readout in shown if not readout.is_remark)
    remarks = [readout.fill(values) for readout in shown if readout.is_remark]
    figure, width = scene.figure, sum(scene.widths)
    below = [
        line
        for text in remarks[:1] + scene.notes
        for line in textwrap.wrap(text, int(width * 72 / 10.5 * len(text) / ems(text)))
    ]
    margin = max(0, (ems(above) * 12 / 72 - width) / 2)
    box = Bbox([[-margin, -LINE * len(below)], [width + margin, scene.height + 1.4 * LINE]])
    picture = io.BytesIO()
    with styled():
        for mark in scene.marks:
            mark.move(values)
        captions = [
            figure.text(0.5, 1.02, above, ha="center", va="bottom", size=12),
            figure.text(0.5, -0.01, "\n".join(below), ha="center", va="top", size=10.5),
        ]
        with rc_context({"svg.fonttype": "path"}):  # a saved SVG carries its own glyphs
            figure.savefig(picture, format=format, dpi=dpi, bbox_inches=box, facecolor="white")
        for caption in captions:
            caption.remove()
    return picture.getvalue()


def _pattern(scene: Scene) -> str:
    """The SVG of all that stands still, with one parked piece of each mark."""
    text = io.StringIO()
    with styled():
        for mark in scene.marks:
            mark.park()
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
        "marks": [mark.for_browser() for mark in scene.marks],
        "sliders": [vars(slider) for slider in scene.sliders],
        "handles": [handle.for_browser() for handle in scene.handles],
        "buttons": [button.for_browser() for button in scene.buttons],
        "readouts": [readout.for_browser() for readout in scene.readouts],
        "notes": scene.notes,
        "reset": tr("Reset"),
    }
