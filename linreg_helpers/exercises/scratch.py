"""A derivation with no question: the first line is the start, and there is no goal."""

from dataclasses import replace
from typing import Any

from ..language import tr
from ..proof import Node, Op, Reading, equation, latex
from .derivations import Derivation, first_line
from .feedback import Feedback
from .premises import Premises


class Scratch(Derivation):
    def shown(self) -> Any:
        return []

    def is_goal(self, tree: Node) -> bool:
        return False

    def is_work(self, tree: Node) -> bool:
        return False

    def is_repeat(self, shown: str) -> bool:
        return False

    def right_lines(self) -> list[Node]:
        return [line.tree for line in self.lines[::-1]][:2]

    def context(self) -> list[Node]:
        return [line.tree for line in self.lines]

    def reset(self) -> None:
        with self._lock:
            self.lines.clear()

    def mark(self, reading: Reading) -> Feedback:
        """A first line that is true by itself begins a chain. Any other equation is given."""
        if self.lines:
            return super().mark(reading)
        start, *others = reading.statements[0].sides
        if others and not self.premises.holds(equation(start, others[0])):
            start = equation(start, others[0])
        feedback = self.marked_after(first_line(start), start, reading)
        if start.op != Op.EQUATION or not feedback.line:
            return feedback
        note = tr(
            "{formula} is taken as given. It is not proved for all values.",
            formula=f"${latex(start)}$",
        )
        line = replace(feedback.line, is_given=True)
        return replace(feedback, headline=tr("Starting point"), notes=(note,), line=line)


def scratch(names: Any = None, using: Any = ()) -> Scratch:
    return Scratch(tr("Check your own lines"), "", "", "", "", [], Premises.of(names, using))
