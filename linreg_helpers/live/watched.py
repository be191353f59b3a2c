"""A typeset formula under the panels, with its current value or with whether it holds."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D

from ..language import tr
from ..markup import readable_number
from .controls import filled
from .formula import Values

SIZE = 14  # of a formula in a still picture, in points


def verdict() -> str:
    return tr("✓ holds")


def compared(sides: list[float], gap: float, digits: int) -> str:
    """An equation's two sides, with enough digits to show that they differ, if they do."""
    if not math.isfinite(gap):
        return "?"
    left, right = (readable_number(side, digits) for side in sides)
    if gap == 0:
        return f"{right} = {right}"
    if left == right and digits < 15:
        return compared(sides, gap, digits + 1)
    return f"{left} ≠ {right}"


@dataclass
class Watched:
    """An equation has the names of its two `sides`, and of a `gap` that is 0 where it holds.

    Any other formula has `working`, a text with slots.
    """

    label: str
    latex: str
    digits: int
    working: str = ""
    sides: tuple[str, ...] = ()
    gap: str | None = None

    def holds(self, values: Values) -> bool:
        return self.gap is None or values[self.gap] == 0

    def numbers(self, values: Values) -> str:
        if self.gap is None:
            return filled(self.working, values, self.digits)
        text = compared([values[side] for side in self.sides], values[self.gap], self.digits)
        return f"{text}  {verdict()}" if self.holds(values) else text

    @cached_property
    def outline(self) -> Path | None:
        """The glyphs, if matplotlib can set them. Later stills, on a timer, need no mathtext."""
        font = FontProperties(math_fontfamily="cm")
        try:
            corners, codes = TextToPath().get_text_path(font, f"${self.latex}$", ismath=True)
        except ValueError:
            return None
        return Path(corners, codes).transformed(Affine2D().scale(SIZE / TextToPath.FONT_SCALE))

    def for_browser(self) -> dict[str, Any]:
        from ..typeset.mathml import wrapping  # most figures need none of the typesetting

        shown = {name: getattr(self, name) for name in ("label", "digits", "working", "gap")}
        return shown | {"sides": list(self.sides), "mathml": wrapping(self.latex)}
