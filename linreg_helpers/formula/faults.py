"""What can go wrong while a formula is read or proved."""

from unicodedata import combining, east_asian_width

from ..errors import InputError
from ..language import tr


class FormulaError(InputError):
    """A formula that cannot be read. For typed text, `position` is the place in `text`."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position
        self.text = ""

    @property
    def pointer(self) -> str:
        """The text round the place, with a caret under it."""
        if self.position is None or not self.text:
            return ""
        shown = "".join(letter if letter.isprintable() else " " for letter in self.text)
        start = max(0, self.position - 40)
        width = sum(map(_width, shown[start : self.position]))
        return f"    {shown[start : self.position + 30]}\n    {' ' * width}^"

    def __str__(self) -> str:
        return f"{self.message}\n\n{self.pointer}".rstrip()

    def _repr_markdown_(self) -> str:
        """The message never quotes markup, and the indented pointer is a code block."""
        return str(self)


class ShapeError(FormulaError):
    """Matrices whose shapes do not fit the operation."""


class UnknownName(FormulaError):
    """A name that has no meaning here."""


class TwoMeanings(FormulaError):
    """A letter that would have to mean two things."""


class LimitError(FormulaError):
    """A formula past one of the limits on length, nesting, degree or size."""


class StepError(InputError):
    """A line of a derivation that does not have the verdict that was claimed for it."""


class Undecided(Exception):
    """The prover cannot go on. This says nothing about whether the claim is true."""


def beyond() -> Undecided:
    return Undecided(tr("The formula uses something that the checker has no rules for."))


class Budget:
    """Bounds work by counting it, so that a verdict is the same on every machine."""

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise Undecided(tr("The work needed is more than the checker allows itself."))


def _width(letter: str) -> int:
    return 0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1
