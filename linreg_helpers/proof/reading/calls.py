"""A function and what it is applied to."""

from typing import TYPE_CHECKING

from ...language import tr
from ..expression.tree import Node, function, number
from ..faults import FormulaError
from .derivatives import derivative
from .functions import DERIVATIVES, FUNCTION_NAMES, MOMENT_NAMES, UNBRACKETED, call, logarithm
from .names import Definition
from .options import Option
from .products import Prefix
from .scalars import COEFFICIENTS
from .scanner import CLOSING
from .sums import over_the_samples

if TYPE_CHECKING:
    from .parser import Parser


def read_call(
    parser: "Parser", name: str, meaning: Node | Definition | None
) -> Node | Prefix | None:
    """After a name, which has this declared meaning. Nothing, if it is no function here."""
    usage, is_called = parser.letters.usage, parser.next.text == "(" and parser.next.joined
    if name == "E" and parser.next.text == "[":
        return _function(parser, "Expect")
    if name == "e" and not isinstance(meaning, Node) and parser.take("^"):
        exponent = parser.signed(parser.exponent)
        runs_on = parser.next.joined and parser.next.kind == "name" and parser.next.text != "e"
        if runs_on and parser.peek(-1).text not in CLOSING.values():
            raise FormulaError(tr("Put brackets round the exponent."), parser.next.at)
        return function("exp", exponent)
    if meaning is not None:
        return None
    if name == "d" and parser.next.joined and parser.next.stem in (*COEFFICIENTS, "x", "y", "X"):
        raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
    if name in FUNCTION_NAMES or (name == "S" and is_called and parser.peek(1).kind == "number"):
        return _function(parser, name)
    if name == "e" and usage.has("log", "ln") and parser.next.text != "_":
        return function("exp", number(1))
    if name == "E" and is_called and (_has_noise(parser) or usage.has("Var", "Cov")):
        return _function(parser, "Expect")
    if name == "sigma" and is_called and not (_has_noise(parser) or usage.has("pi")):
        note = tr(r"$\sigma(\ldots)$ was taken for the logistic function.")
        parser.pick("logistic", [Option(None, 0, note)])
        return _function(parser, "sigmoid")
    return None


def _has_noise(parser: "Parser") -> bool:
    usage = parser.letters.usage
    others = usage.indexed | usage.bare if usage.has_design else usage.indexed
    return usage.has("epsilon", "epsilon_col") or (usage.is_random and bool(others & {"u", "e"}))


def _function(parser: "Parser", name: str) -> Node | Prefix:
    base = _base(parser) if name == "log" else None

    def make(*arguments: Node) -> Node:
        if base and not arguments[1:]:
            return logarithm(arguments[0], base)
        return call(name, [*arguments])

    if name == "sqrt" and parser.next.text == "[":
        parser.expect("(")  # a cube root cannot be read
    brackets = ("(", "{") if name == "det" else ("(", "{", "[")  # there, a [ opens the matrix
    if name in UNBRACKETED and parser.next.text not in brackets:
        return Prefix("function", make)
    opening = parser.take(*brackets) if name in (*UNBRACKETED, *MOMENT_NAMES) else None
    closing = CLOSING[(opening or parser.expect("(")).text]
    if name in DERIVATIVES:
        operand, *variables = parser.derivative_arguments()
        is_first = len(variables) == 1
        return derivative(parser, operand, variables) if is_first else make(operand, *variables)
    if name == "mean" or (name in MOMENT_NAMES and not _has_noise(parser)):
        return _without_noise(parser, name, closing)
    return make(*parser.listed(closing))


def _base(parser: "Parser") -> Node | None:
    if parser.take("_") or (parser.next.joined and parser.next.text in ("2", "10")):
        is_natural = parser.take("e") or parser.take_all(*"{e}")
        return None if is_natural else parser.operand()
    return None


def _without_noise(parser: "Parser", name: str, closing: str) -> Node:
    """Var(x) is taken over the samples, but Var(yᵢ) = σ² speaks of noise all the same."""
    usage = parser.letters.usage
    with parser.inside_sum(""):
        terms = parser.listed(closing)
    is_of_samples = not usage.has("sigma") and not (name == "Expect" and "y" in usage.indexed)
    if name == "mean" or (is_of_samples and any(term.free for term in terms)):
        return over_the_samples(parser, name, terms)
    return call(name, terms)
