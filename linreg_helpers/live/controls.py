"""What a reader can move, press and read in a scene."""

import math
import re
from dataclasses import dataclass
from typing import Any

from ..language import tr
from ..markup import format_number
from .formula import Formula, Values

Changes = dict[str, Formula | list[float]]  # the new value of each parameter, by name
SLOT = re.compile(r"\{(\+?)(\w+)\}")


def changes_for_browser(changes: Changes) -> dict[str, Any]:
    return {
        name: value.for_browser() if isinstance(value, Formula) else value
        for name, value in changes.items()
    }


def round_step(size: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is at most `size`."""
    power = math.floor(math.log10(size))
    return max(step for lead in (0.5, 1, 2, 5) if (step := float(f"{lead}e{power}")) <= size)


def short_number(value: float) -> str:
    """For a tick: 2e6 in place of 2000000."""
    plain = format_number(value, 13)
    power = f"{value:.12e}".replace("+0", "").replace("+", "").replace("-", "−")
    return min(plain, re.sub(r"\.?0*e", "e", power), key=len) if abs(value) >= 1e5 else plain


@dataclass
class Slider:
    name: str
    label: str
    low: float
    high: float
    step: float
    colour: str
    confined: bool  # whether a value beyond the slider, or between whole steps, is refused

    @property
    def digits(self) -> int:
        """Enough to tell one step from the next."""
        return max(4, math.ceil(math.log10(max(-self.low, self.high) / self.step)) + 1)

    @property
    def demand(self) -> str:
        """What to say when a value is refused."""
        if not self.confined:
            return tr("Type a number, such as 0.5, 2/3 or 1e-3.")
        ends = {"low": format_number(self.low), "high": format_number(self.high)}
        if self.step == 1:
            return tr("This must be a whole number from {low} to {high}.", **ends)
        return tr("This must be a number from {low} to {high}.", **ends)

    def allows(self, value: float) -> bool:
        inside = self.low <= value <= self.high and (self.step != 1 or value % 1 == 0)
        return inside or not self.confined

    def for_browser(self) -> dict[str, Any]:
        return vars(self) | {"digits": self.digits, "demand": self.demand}


@dataclass
class Readout:
    """Text whose `{name}` shows a number, and whose `{+name}` shows it as "+ 3" or "− 3"."""

    text: str
    digits: int
    colour: str | None
    when: Formula
    kind: str  # a "readout" above the panels; below them, a "remark" or a "hint" that is not saved

    def fill(self, values: Values) -> str:
        def number(slot: re.Match[str]) -> str:
            value = values[slot[2]]
            if not math.isfinite(value):
                return "?"
            if slot[1]:
                return ("− " if value < 0 else "+ ") + format_number(abs(value), self.digits)
            return format_number(value, self.digits)

        return SLOT.sub(number, self.text)

    def for_browser(self) -> dict[str, Any]:
        return vars(self) | {"when": self.when.for_browser()}


@dataclass
class Handle:
    """Dragging a dot of the mark, or else anywhere in the panel, makes the changes.

    For a dot, the pointer's symbols are its place in data units. For a panel, they are how far the
    pointer just moved.
    """

    label: str
    panel: int
    mark: int | None
    changes: Changes

    def for_browser(self) -> dict[str, Any]:
        return vars(self) | {"changes": changes_for_browser(self.changes)}


@dataclass
class Button:
    """A "press" makes its changes, a "toggle" flips `name`, and a "play" runs slider `name`."""

    kind: str
    label: str
    changes: Changes
    name: str = ""

    def for_browser(self) -> dict[str, Any]:
        return vars(self) | {"changes": changes_for_browser(self.changes)}
