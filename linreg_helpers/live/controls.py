"""What a reader can move, press and read in a scene."""

import math
import re
from dataclasses import dataclass
from typing import Any

from ..language import tr
from ..markup import format_number, readable_number
from .formula import Formula, Values

Changes = dict[str, Formula | list[float]]  # the new value of each parameter, by name
ALWAYS = Formula([True])
SLOT = re.compile(r"\{([+(]?)(\w+)\)?\}")


def changes_for_browser(changes: Changes) -> dict[str, Any]:
    return {
        name: value.for_browser() if isinstance(value, Formula) else value
        for name, value in changes.items()
    }


def round_step(size: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is at most `size`."""
    power = math.floor(math.log10(size))
    return max(step for lead in (0.5, 1, 2, 5) if (step := float(f"{lead}e{power}")) <= size)


def filled(text: str, values: Values, digits: int) -> str:
    """`{name}` shows a number. For −3, `{+name}` shows "− 3", and `{(name)}` shows "(−3)"."""

    def slot(found: re.Match[str]) -> str:
        form, value = found[1], values[found[2]]
        shown = readable_number(value, digits)
        if form == "+" and math.isfinite(value):
            return ("− " if value < 0 else "+ ") + shown.removeprefix("−")
        return f"({shown})" if form == "(" and re.search("[−×]", shown) else shown

    return SLOT.sub(slot, text)


@dataclass
class Slider:
    name: str
    label: str
    low: float
    high: float
    step: float
    colour: str
    confined: bool  # whether a value beyond the slider, or between whole steps, is refused
    least: float | None  # a value below it is refused

    @property
    def digits(self) -> int:
        """Enough to tell one step from the next."""
        return max(4, math.ceil(math.log10(max(-self.low, self.high) / self.step)) + 1)

    @property
    def demand(self) -> str:
        """What to say when a value is refused."""
        if self.least is not None:
            return tr("This must be a number of at least {low}.", low=format_number(self.least))
        if not self.confined:
            return tr("Type a number, such as 0.5, 2/3 or 1e-3.")
        ends = {"low": format_number(self.low), "high": format_number(self.high)}
        if self.step == 1:
            return tr("This must be a whole number from {low} to {high}.", **ends)
        return tr("This must be a number from {low} to {high}.", **ends)

    def allows(self, value: float) -> bool:
        inside = self.low <= value <= self.high and (self.step != 1 or value % 1 == 0)
        return (inside or not self.confined) and (self.least is None or value >= self.least)

    def for_browser(self) -> dict[str, Any]:
        return vars(self) | {"digits": self.digits, "demand": self.demand}


@dataclass
class Readout:
    """A text with slots, which is shown `when` its condition holds."""

    text: str
    digits: int
    colour: str | None
    when: Formula
    kind: str  # a "readout" above the panels; below them, a "remark" or a "hint" that is not saved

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
    when: Formula = ALWAYS

    def for_browser(self) -> dict[str, Any]:
        changes = changes_for_browser(self.changes)
        return vars(self) | {"changes": changes, "when": self.when.for_browser()}
