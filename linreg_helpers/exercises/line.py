"""One line of a student's derivation. The lines are all that a derivation remembers."""

from dataclasses import dataclass
from typing import Self

from ..formula import Node, Op, latex
from ..language import tr
from ..proof import Condition, condition_text


@dataclass(frozen=True)
class Line:
    """`check(typed, reading)` or `make(move)` adds it again. The start was given."""

    latex: str
    tree: Node  # where the derivation now stands, which a side calculation leaves as it was
    left: Node  # what a next line that begins with "=" continues
    subject: Node  # what the next move acts on
    head: Node | None = None  # what the subject equals, while E or a derivative is worked out
    part: Node | None = None  # the unknown whose derivative these lines come from
    found: tuple[Node, ...] = ()  # what it adds. A side calculation adds nothing
    needs: tuple[Condition, ...] = ()  # with those of the lines before
    is_given: bool = False
    closes: bool = False  # whether it ends with a proved "≥ 0"
    typed: str = ""
    reading: int | None = None
    move: str = ""  # the key of the move that was chosen, if it was not typed
    reason: str = ""  # in Markdown: the move's, or what was proved of a typed line
    is_result: bool = False
    number: str = ""  # that the lessons give to this result

    @classmethod
    def first(cls, start: Node) -> Self:
        left = start.args[0] if start.op == Op.EQUATION else start
        return cls(latex(start), start, left, start, is_given=True, reason=tr("Starting point"))

    @property
    def is_aside(self) -> bool:
        """Whether it is true for all values, and leaves the derivation where it was."""
        return not (self.is_given or self.found)

    @property
    def note(self) -> str:
        """Its reason and conditions, in Markdown."""
        return " · ".join([self.reason, *map(condition_text, self.needs)])
