"""What an exercise takes for granted: its names and its hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from ..errors import InputError
from ..formula import (
    Definition,
    Formula,
    Names,
    Node,
    Op,
    StepError,
    build,
    equation,
    latex,
    read,
    read_names,
    read_together,
    same_shape,
)
from ..language import tr
from ..proof import Condition, Verdict, as_a_list, as_equation, decide


@dataclass(frozen=True)
class Premises:
    names: Names
    hypotheses: tuple[Node, ...] = ()
    needs: tuple[Condition, ...] = ()  # the conditions of the steps that it builds on

    @classmethod
    def of(cls, names: Any, using: Any, *lines: Formula) -> Self:
        """A letter has one role in the names, the hypotheses and the `lines`, from the start on."""
        given = as_a_list(using)
        steps = [step for step in [*given, *lines[:1]] if hasattr(step, "names")]
        if any(getattr(step, "sizes", None) for step in steps):
            raise InputError(tr("A line checked at one size cannot be used at any other."))
        known = read_names(steps, names, beside=[*lines, *given])
        hypotheses = map(as_equation, read_together([*lines, *given], known)[len(lines) :])
        return cls(known, tuple(hypotheses), tuple(need for step in steps for need in step.needs))

    def posed(self, question: str, shown: Sequence[Node] | None = None) -> str:
        """The question with its definitions and hypotheses under it.

        Given the lines that are `shown`, a definition that none of them needs is left out.
        """
        parts = [question]
        for heading, lines in (
            (tr("Definitions:"), self.definitions(shown)),
            (tr("You may use:"), self.hypotheses),
        ):
            if lines:
                parts += [heading, "\n".join(rf"- $\displaystyle {latex(line)}$" for line in lines)]
        return "\n\n".join(parts)

    def definitions(self, shown: Sequence[Node] | None = None) -> list[Node]:
        """As equations."""
        parts = [part for line in [*(shown or ()), *self.hypotheses] for part in line.walk()]
        used = {part.value[0] for part in parts if part.op == Op.NAMED}
        return [
            equation(meaning.use(name, meaning.parameters), meaning.body)
            for name, meaning in self.names.items()
            if isinstance(meaning, Definition) and (shown is None or name in used)
        ]

    def read(self, formula: Formula, after: Sequence[Node] = ()) -> Node:
        """An author's formula, in the letters of the lines before it."""
        return read(formula, self.names, [*after, *self.hypotheses])

    def holds(self, claim: Node, *given: Node) -> Verdict:
        return decide([claim], [*self.hypotheses, *given], inherited=self.needs)

    def follows(self, before: Node, line: Node) -> Verdict:
        """Whether an expression equals the one before, or an equation says the same."""
        if before.op == line.op == Op.EQUATION:
            return decide([before, line], self.hypotheses, inherited=self.needs)
        return self.holds(equation(before, line))

    def is_row_of(self, gradient: Node, line: Node) -> bool:
        """Whether the line is a derivative's transpose, where the shapes tell the two apart."""
        return (
            Op.EQUATION not in (gradient.op, line.op)
            and any(part.op == Op.DIFF for part in gradient.walk())
            and not same_shape(line.shape, gradient.shape)
            and same_shape(line.shape[::-1], gradient.shape)
            and bool(self.follows(gradient, build(Op.TRANSPOSE, line)))
        )

    def chain(self, formulas: Sequence[Formula], one_way: bool = False) -> list[Node]:
        """An author's lines, each proved from the one before. `one_way` allows a consequence."""
        lines = read_together([*formulas, *self.hypotheses], self.names)[: len(formulas)]
        for number, (before, line) in enumerate(pairwise(lines), 2):
            verdict = self.follows(before, line)
            if one_way and not verdict and line.op == Op.EQUATION:
                verdict = self.holds(line, before)
            if not verdict:
                raise StepError(
                    tr(
                        "Line {number} of this exercise is not proved: {verdict}",
                        number=number,
                        verdict=repr(verdict),
                    )
                )
        return lines


def equations(sides: Sequence[Node]) -> list[Node]:
    """What a = b = c says: a = b, b = c, and last a = c."""
    links = [equation(*pair) for pair in pairwise(sides)]
    return [*links, equation(sides[0], sides[-1])] if links[1:] else links
