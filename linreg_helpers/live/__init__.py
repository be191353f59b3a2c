"""Makes a matplotlib figure move in the browser. Nothing here knows about regression."""

from .figure import LiveFigure
from .formula import k, pointer_x, pointer_y, t
from .scene import Scene
from .space import Space
from .style import INK, PAPER

__all__ = ["INK", "PAPER", "LiveFigure", "Scene", "Space", "k", "pointer_x", "pointer_y", "t"]
