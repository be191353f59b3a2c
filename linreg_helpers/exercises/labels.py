"""What stands before the first "=" of an answer. A label is a new name only.

A left side that already means something is judged as that. If it means something in the course,
and the exercise does not say what, the student is asked to leave it out.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..formula import (
    SCALAR,
    Definition,
    FormulaError,
    Names,
    Node,
    Op,
    Reading,
    Statement,
    build,
    constant,
    latex,
    read,
    size,
    symbols_in,
)
from ..language import tr
from ..markup import escaped
from .premises import Premises
from .rewriting import factors, terms

SLOPE, INTERCEPT = Node(Op.SYMBOL, value="w"), Node(Op.SYMBOL, value="b")
WORDS = {"slope": SLOPE, "intercept": INTERCEPT, "bias": INTERCEPT}
LOSSES = ("E", "J", "L", "Q", "S", "f", "g", "loss", "cost", "RSS", "SSE")  # under a d or a ∇
COURSES_LOSSES = ("sum((y_i - w x_i - b)^2)", "norm(Y - X what)^2")
RATES = ("eta", "alpha", "gamma")
OF_E = re.compile(r"(d|∇[^E]*)?E([(_/].*)?")  # E, E(w,b), dE/dw or ∇E
WEIGHT = re.compile(r"(w|b|beta|theta)(_?hat|_?star)?_?[01]|[wb]")


class Labelled(NamedTuple):
    reading: Reading  # in which no side is only a name
    notes: tuple[str, ...]  # on the names that are new
    unchecked: str  # a standard name that has no meaning in this exercise, in Markdown


@dataclass(frozen=True)
class Labels:
    names: Names
    lines: Sequence[Node]  # the start, and then all else that gives a letter a meaning
    takes_letters: bool = False  # whether the answer is a value, which a lone letter may name
    called: Node | None = None  # what the exercise's author calls the answer

    def readings(self, reader: Callable[[Names], list[Reading]]) -> list[Reading]:
        """What `reader` makes of an answer, once each label that has a meaning is given it."""
        found = reader(self.names)
        labels = [statement.label for statement in found[0].statements if statement.label]
        if meanings := {name: m for label in labels for name, m in self._meanings(label).items()}:
            with suppress(FormulaError):
                found = reader(meanings | self.names)
        return [*found, *self._with_m_as_slope(found[0])]

    def apart(self, reading: Reading) -> Labelled:
        """Take the names off a reading's statements."""
        statements, notes, unchecked = [], [], ""
        for place, statement in enumerate(reading.statements):
            shown, is_own = escaped(statement.label), False
            if name := self._name_in(statement, reading.statements[place + 1 :]):
                shown, is_own = f"${latex(name)}$", name in self._own_names()
                sides = [*statement.sides]
                sides.remove(name)
                label = shown if is_own or name.op != Op.SYMBOL else name.label or name.value
                statement = replace(
                    statement, sides=tuple(sides), signs=statement.signs[1:], label=label
                )
            if self._is_standard(statement.label):
                unchecked = shown
            elif shown and not is_own:
                notes.append(tr("{label} was taken as your name for what follows it.", label=shown))
            statements.append(statement)
        return Labelled(replace(reading, statements=tuple(statements)), tuple(notes), unchecked)

    def _is_standard(self, label: str) -> bool:
        """A derivation may call any loss E. A vector may be called w, and its entries w₀ and w₁."""
        is_number = all(start.shape == SCALAR for start in self.lines[:1])
        if "MSE" in label.upper() or label.lower() in WORDS:
            return True
        if OF_E.fullmatch(label):
            return self.takes_letters
        return is_number and bool(WEIGHT.fullmatch(label))

    def _name_in(self, statement: Statement, later: Sequence[Statement]) -> Node | None:
        """The first or last side, if it only names the rest. Of w = 1, w = 4/5 the last does."""
        if not self.takes_letters or statement.label or set(statement.signs) - {"=", "≈"}:
            return None
        for side in (statement.sides[0], statement.sides[-1]) if statement.signs else ():
            if side in self._own_names():
                return None if any(side == other.sides[0] for other in later) else side
            letter = side.args[0] if side.op == Op.ENTRY and not side.free else side
            if letter.op == Op.SYMBOL and letter not in symbols_in(self.lines):
                return side
        return None

    @property
    def updated(self) -> Node | None:
        """The weight of which the start is a step of gradient descent, w − η(…)."""
        first, *steps = terms(self.lines[0].meaning)
        is_step = first.op == Op.SYMBOL and any(s.value in RATES for s in symbols_in(steps))
        return first if is_step else None

    def _own_names(self) -> list[Node]:
        return [name for name in (self.called, self.updated) if name]

    def _meanings(self, label: str) -> Names:
        """The names that would let a label be read as a formula."""
        if word := WORDS.get(label.lower()):
            # Where the answer is an expression in w, "slope" may as well mean a derivative.
            given = [start for start in self.lines[:1] if start.op != Op.EQUATION]
            is_clear = word in symbols_in(self.lines) and word not in symbols_in(given)
            return {label: word} if is_clear else {}
        if not (_is_derivative(label) or OF_E.fullmatch(label) or "MSE" in label.upper()):
            return {}
        loss, found = self._loss(), {}
        if "MSE" in label.upper():
            squares = _squared_residuals([loss] if loss else self.lines[:1])
            if len(squares) == 1:
                mean = Definition(build(Op.DIV, squares[0], size("m")))
                found = dict.fromkeys(("MSE", "mse"), mean)
        elif loss:
            found = dict.fromkeys(LOSSES if _is_derivative(label) else ["E"], Definition(loss))
        return {name: meaning for name, meaning in found.items() if name in label}

    def _loss(self) -> Node | None:
        """The exercise's E, the function whose derivative the start is, or the start itself."""
        if isinstance(defined := self.names.get("E"), Definition):
            return defined.body
        if not self.lines:
            return None
        start = self.lines[0].meaning
        loss = start.args[0].meaning if start.op == Op.EQUATION else start
        if loss.op == Op.DIFF:
            while loss.op == Op.DIFF:
                loss = loss.args[0].meaning
            return loss
        squares = _squared_residuals([start])
        if len(squares) == 1 and squares[0] in terms(start):
            return start
        usual = map(read, COURSES_LOSSES)
        return next((loss for loss in usual if _is_derivative_of(loss, start)), None)

    def _with_m_as_slope(self, reading: Reading) -> list[Reading]:
        """At school, m = 3/7 gives the slope. The student is asked if that makes the line right."""
        statements = tuple(
            replace(s, sides=(SLOPE, *s.sides[1:])) if s.signs and s.sides[0] == size("m") else s
            for s in reading.statements
        )
        if statements == reading.statements or SLOPE not in symbols_in(self.lines):
            return []
        return [Reading(statements, (*reading.notes, tr("$m$ was taken for the slope.")), False)]


def _is_derivative(label: str) -> bool:
    return "/" in label or "∇" in label


def _is_derivative_of(loss: Node, line: Node) -> bool:
    """With respect to one of its weights."""
    weights = [symbol for symbol in symbols_in([loss]) if symbol.value in ("w", "b", "w_hat")]
    return line.op != Op.EQUATION and any(
        weight.shape == line.shape and Premises({}).follows(build(Op.DIFF, loss, weight), line)
        for weight in weights
    )


def _squared_residuals(lines: Sequence[Node]) -> list[Node]:
    """Each different Σ(…)², ‖…‖² or (…)ᵀ(…) whose bracket holds y."""
    found = []
    for part in (part for line in lines for part in line.walk()):
        pair = factors(part.args[0]) if part.op == Op.SUM else []
        if part.op == Op.POW and part.args[0].op == Op.NORM and constant(part.args[1]) == 2:
            pair = [part.args[0].args[0]] * 2
        elif part.op == Op.MUL and part.args[0].op == Op.TRANSPOSE:
            pair = [part.args[0].args[0].bare, part.args[1].bare]
        is_square = len(pair) == 2 and pair[0] == pair[1] and terms(pair[0].meaning)[1:]
        if is_square and any(symbol.value == "y" for symbol in symbols_in(pair)):
            found.append(part)
    return list(dict.fromkeys(found))
