"""A move: a function of a SymPy object that brings its own reason."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import sympy as sp

from .. import language
from ..formula import StepError, latex, read
from ..language import tr
from ..private_names import brackets_kept


@dataclass(frozen=True, repr=False)
class Move:
    """The function's docstring is the reason, and its parameters after the first fill its slots.

    A move acts on each side of a line, on a whole equation, or on one expression.
    """

    function: Callable[..., sp.Basic]
    acts_on: Literal["sides", "equation", "expression"]
    arguments: tuple[Any, ...] = ()

    @property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @property
    def is_waiting(self) -> bool:
        """Whether it has yet to be told its arguments."""
        return bool(self.parameters and not self.arguments)

    @property
    def reason(self) -> str:
        text = inspect.getdoc(self.function) or ""
        slots = [each.name for each in self.parameters if f"{{{each.name}}}" in text]
        return language.tr(text, **{s: ", ".join(map(_mention, self.arguments)) for s in slots})

    def __call__(self, *given: Any) -> Any:
        """`divide_by(2)` is a move, and `divide_by(2)(line)` is its result."""
        if self.is_waiting:
            inspect.signature(self.function).bind(None, *given)
            return replace(self, arguments=given)
        [line] = given
        is_equation = isinstance(line, sp.Eq)
        if self.acts_on == "equation" and not is_equation:
            raise StepError(tr("{move} needs an equation, and this line has one side.", move=self))
        if self.acts_on == "expression" and is_equation:
            raise StepError(tr("{move} needs an expression, not an equation to solve.", move=self))
        with brackets_kept():
            if self.acts_on == "sides" and is_equation:
                sides = (self.function(side, *self.arguments) for side in line.args)
                return equal(*sides)
            return self.function(line, *self.arguments)

    def __repr__(self) -> str:
        return f"moves.{self.function.__name__}"


def equal(left: sp.Expr, right: sp.Expr) -> sp.Eq:
    """SymPy would answer some equations with True or False, and takes no 0 for a matrix."""
    if left.is_Matrix and right == 0:
        right = sp.ZeroMatrix(*left.shape)
    return sp.Eq(left, right, evaluate=False)


def reason_of(move: Callable[[Any], Any]) -> str:
    """Any function of one SymPy object serves as a move, with its name for a reason."""
    if isinstance(move, Move):
        return move.reason
    name = getattr(move, "__name__", "")
    return tr("Apply `{name}`.", name=name) if name.isidentifier() else ""


def _mention(argument: Any) -> str:
    label = getattr(argument, "number", None)
    return f"({label})" if label else f"${latex(read(argument))}$"


move = partial(Move, acts_on="sides")
equation_move = partial(Move, acts_on="equation")
expression_move = partial(Move, acts_on="expression")
