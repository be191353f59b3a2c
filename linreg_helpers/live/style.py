"""How figures look, applied only while one is built or drawn."""

import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axis import Axis

ASSETS = Path(__file__).parents[1] / "assets"
FAMILIES = ["DejaVu Sans", "Linreg Hans"]  # matplotlib's own, and the course's Chinese

# In the browser these two become the text colour and the background of the page's theme.
INK = "#222223"
PAPER = "#fffffe"

_STYLE: dict[Any, Any] = {
    "font.family": FAMILIES,
    "font.size": 11.5,
    "text.color": INK,
    "text.parse_math": False,  # so that a column called "price ($) per m² ($)" appears as typed
    "axes.titlesize": 12,
    "axes.titlepad": 8,
    "axes.labelcolor": INK,
    "axes.edgecolor": INK,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.limits": (-4, 6),
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.labelsize": 10.5,
    "ytick.labelsize": 10.5,
    "svg.fonttype": "none",
}

# matplotlib's settings are global, and widget callbacks may run on a thread of their own.
drawing_lock = threading.RLock()


def ems(text: str) -> float:
    """About how wide a text is, in units of its font size."""
    return sum(1 if character >= "\u2e80" else 0.54 for character in text)


def fit_label(axis: Axis, inches: float) -> None:
    """Shrink a label that is longer than its axis and, if that is not enough, break it in two."""
    label = axis.label
    text = label.get_text()
    size = 72 * inches / (ems(text) or 1)
    if size < 8.5:
        axis.labelpad = -1
        lines = textwrap.wrap(text, len(text) * 3 // 5)
        label.set(
            text="\n".join(lines), size=min(8.5, 72 * inches / max(map(ems, lines), default=1))
        )
    elif size < _STYLE["font.size"]:
        label.set_fontsize(size)


@cache
def _settings() -> dict[Any, Any]:
    """matplotlib's defaults under our style."""
    font_manager.fontManager.addfont(ASSETS / "hans.otf")
    settings = dict(dict.items(matplotlib.rcParamsDefault)) | dict(matplotlib.RcParams(_STYLE))
    return {name: value for name, value in settings.items() if name != "backend"}


@contextmanager
def styled(changes: dict[Any, Any] | None = None) -> Iterator[None]:
    """As `matplotlib.rc_context`, without its checks, which would run for each mark."""
    with drawing_lock:
        before: dict[Any, Any] = dict(dict.items(matplotlib.rcParams))
        dict.update(matplotlib.rcParams, _settings() | (changes or {}))
        try:
            yield
        finally:
            dict.update(matplotlib.rcParams, before)
