"""A name and its arguments or subscripts: a function, definition, abbreviation or letter."""

from typing import TYPE_CHECKING

from ...language import tr
from ..as_latex import latex
from ..faults import FormulaError
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node, build, function, index, number, parts_in
from ..variables import average, column
from . import customs, subscripts
from .derivatives import derivative
from .functions import DERIVATIVES, FUNCTION_NAMES, MOMENT_NAMES, UNBRACKETED, call, logarithm, side
from .names import Definition
from .options import Option
from .products import Prefix
from .scalars import COEFFICIENTS
from .scanner import CLOSING, Token
from .sums import over_the_samples

if TYPE_CHECKING:
    from .parser import Parser

LOSSES = ("E", "J", "L", "Q", "f", "g", "h")  # a bracket after these holds their arguments


def read_name(parser: "Parser", token: Token) -> Node | Prefix:
    name, meaning = token.text, parser.letters.declared(token)
    if called := _call(parser, name, meaning):
        return called
    if isinstance(meaning, Definition):
        if not meaning.subscript:
            return meaning.use(name, _arguments(parser, token, meaning))
        if not (parser.take("_") or parser.letters.is_index(parser.next.text)):
            raise FormulaError(tr("{name} needs an index here: write {name}_i.", name=name))
        return meaning.use(name, tuple(subscripts.read(parser)))
    if meaning is None and name == "T":
        raise FormulaError(tr("Write a transpose as X^T."))
    if meaning is None and name in customs.MODELS and parser.next.text in ("(", "_"):
        return _model(parser, token)
    return read_letter(parser, token)


def read_letter(parser: "Parser", token: Token) -> Node:
    letters, name = parser.letters, token.text
    if meaning := letters.declared(token):
        return _declared(parser, token, meaning if isinstance(meaning, Node) else meaning.use(name))
    if name in ("I", "ones") and parser.take("_"):
        places = subscripts.read(parser)
        if places[1:] or places[0].free:
            return build(Op.ENTRY, letters.course(name), *places)
        length = side(places[0])
        return Node(letters.course(name).op, shape=(length, length if name == "I" else ONE))
    is_data = name in ("x", "y", "r", "epsilon")
    places = [] if letters.is_index(name) else subscripts.of_letter(parser, token, is_data)
    if text := customs.written_out(name, bool(places), letters.usage):
        return _abbreviation(parser, name, text, places)
    if name.endswith("_bar"):
        stem = name.removesuffix("_bar")
        text = None if stem in letters.names else customs.written_out(stem, True, letters.usage)
        if text and not places:
            return average(name, _abbreviation(parser, stem, text, [index("i")]), letters.count)
        return letters.mean(token, places)
    if not places:
        if name == "x_hat":
            raise FormulaError(tr("An index is needed here, as in x_i."), parser.next.at)
        return _fitted(parser, name, letters.bare(token, bool(parser.sums)))
    digits = str(places[0].value) if places[0].op == Op.NUMBER and not places[1:] else ""
    if digits and (node := letters.numbered(token, digits)):
        return _fitted(parser, f"{name}_{digits}", node)
    return letters.indexed(token, places)


def _declared(parser: "Parser", token: Token, node: Node) -> Node:
    """A declared column of data is written as x is."""
    is_data = node == column(node.value) and token.text.islower() and not node.label
    if node.shape != SCALAR and (places := subscripts.of_letter(parser, token, is_data)):
        return subscripts.entry(node, places)
    if is_data and parser.sums and not (token.font or parser.letters.usage.has_vectors):
        return build(Op.ENTRY, node, index("i", token.at))
    return node


def _fitted(parser: "Parser", name: str, node: Node) -> Node:
    """Books put a hat on the least-squares value. Here it is an unknown first."""
    usage = parser.letters.usage
    text = customs.fitted_value(name, node, usage)
    note = tr("The weights were taken for the least-squares values.")
    is_estimate = "_hat" in name and usage.is_random and not usage.has("epsilon", "u", "e")
    options = [Option(False), Option(True, -1 if is_estimate else 0, note, remote=not is_estimate)]
    if text and parser.pick("fitted", options):
        return Definition(parser.expand(text)).use(name)
    return node


def _abbreviation(parser: "Parser", name: str, text: str, places: list[Node]) -> Node:
    meaning = Definition(parser.expand(text), (index("i"),) if places else (), bool(places))
    letter, body = latex(meaning.use(name, meaning.parameters)), latex(meaning.body)
    note = tr("{letter} was taken for {meaning}.", letter=f"${letter}$", meaning=f"${body}$")
    parser.pick((name, bool(places)), [Option(None, 0, note)])
    return meaning.use(name, tuple(places))


def _model(parser: "Parser", token: Token) -> Node:
    """f(xᵢ) and h_θ(xᵢ), the prediction for one sample."""
    if parser.take("_"):
        parser.place = parser.find(parser.place) if parser.take("{") else parser.place
        parser.advance()
    text = customs.written_out("y_hat", True, parser.letters.usage)
    if text and parser.take("(") and parser.next.stem == "x":
        sample, *others = parser.listed(")")
        if sample.op in (Op.ENTRY, Op.ROW) and not (others or sample.args[2:]):
            value = _abbreviation(parser, "y_hat", text, [sample.args[1]])
            return build(Op.NAMED, value.args[0], sample, value=(token.text, False))
    raise parser.letters.unknown(token)


def _arguments(parser: "Parser", token: Token, meaning: Definition) -> tuple[Node, ...]:
    """E(w, b) is E, also where E was defined with no arguments. Zhou writes it as a subscript."""
    is_number = meaning.body.shape == SCALAR
    if is_number and parser.take("_"):
        braced = parser.take("{")
        arguments = parser.listed("}") if braced else [parser.variable()]
        arguments = [*arguments[0].args] if arguments[0].op == Op.MATRIX else arguments
    elif parser.next.text == "(":
        inside = parser.tokens[parser.place + 1 : parser.find(parser.place + 1)]
        is_listed = all(t.kind != "sign" or t.text in "_{}," for t in inside)
        if meaning.parameters:
            is_called = parser.next.joined or is_listed
        else:
            is_called = is_number and parser.next.joined and (is_listed or token.stem in LOSSES)
        if not is_called:
            return ()
        parser.advance()
        arguments = parser.listed(")")
    else:
        return ()
    if meaning.parameters:
        return tuple(arguments)
    if not {*arguments} <= {*parts_in([meaning.body], Op.SYMBOL)}:
        message = tr("{name} takes no arguments. For a product, put * after it.", name=token.text)
        raise FormulaError(message)
    return ()


def _call(parser: "Parser", name: str, meaning: Node | Definition | None) -> Node | Prefix | None:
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
