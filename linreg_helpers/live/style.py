"""How figures look, applied only while one is built or drawn."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib import font_manager

ASSETS = Path(__file__).parents[1] / "assets"

# In the browser these two become the text colour and the background of the page's theme.
INK = "#222223"
PAPER = "#fffffe"

_STYLE: dict[Any, Any] = {
    "font.family": ["DejaVu Sans", "Linreg Hans"],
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
_lock = threading.RLock()


@cache
def _register_chinese_font() -> None:
    font_manager.fontManager.addfont(ASSETS / "hans.otf")


@contextmanager
def styled() -> Iterator[None]:
    with _lock, matplotlib.style.context(["default", _STYLE]):
        _register_chinese_font()
        yield
