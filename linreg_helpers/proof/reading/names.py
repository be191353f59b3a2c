"""A name with its arguments or subscripts: a function, a definition or a letter."""

from typing import TYPE_CHECKING

from ...language import tr
from ..errors import FormulaError
from ..expression.latex import latex
from ..expression.operations import Op
from ..expression.shapes import SCALAR
from ..expression.tree import Node, build, function, index
from ..expression.variables import column
from . import customs, subscripts
from .choices import Option
from .derivatives import derivative
from .functions import DERIVATIVES, FUNCTIONS, MOMENTS, UNBRACKETED, call, logarithm, side
from .notation import Definition
from .products import Prefix
from .scanner import CLOSING, Token
from .sums import over_the_samples

if TYPE_CHECKING:
    from .parser import Parser


def read_name(parser: "Parser", token: Token) -> Node | Prefix:
    name, after, usage = token.text, parser.next, parser.letters.usage
    meaning = parser.letters.declared(token)
    is_called = after.text == "(" and after.joined
    if name == "E" and (after.text == "[" or (is_called and not meaning and _is_random(parser))):
        return _function(parser, "Expect")
    if isinstance(meaning, Definition):
        if not meaning.subscript:
            return meaning.use(name, _arguments(parser, token, meaning))
        if parser.take("_") or parser.letters.is_index(after.text):
            return meaning.use(name, tuple(subscripts.read(parser)))
    elif meaning is None and name in FUNCTIONS or meaning is None and name == "S" and is_called and parser.peek(1).kind == "number":
        return _function(parser, name)
    elif name == "sigma" and is_called and meaning is None:
        note = tr(r"$\sigma(\ldots)$ was taken for the logistic function.")
        is_noise = usage.has("epsilon", "pi", "Var")
        if parser.pick("sigma", [Option(True, 2 * is_noise, note), Option(False, 1)]):
            return _function(parser, name)
    if name == "e" and not isinstance(meaning, Node) and parser.take("^"):
        return function("exp", parser.signed(parser.exponent))
    if name == "T" and meaning is None:
        raise FormulaError(tr("Write a transpose as X^T."))
    if meaning is None and name in customs.MODELS and after.text in ("(", "_"):
        return _model(parser, token)
    return read_letter(parser, token)


def read_letter(parser: "Parser", token: Token) -> Node:
    letters, name = parser.letters, token.text
    meaning = letters.declared(token)
    if isinstance(meaning, Definition):
        raise FormulaError(tr("{name} needs an index here: write {name}_i.", name=name))
    if meaning is not None:
        is_data = meaning == column(meaning.value) and name.islower() and not meaning.label
        if meaning.shape == SCALAR or not (places := subscripts.of_letter(parser, token, is_data)):
            if is_data and parser.summed and not (token.font or letters.usage.is_wide):
                return build(Op.ENTRY, meaning, index("i", token.at))
            return meaning
        return subscripts.entry(meaning, places)
    if name in ("I", "ones") and parser.take("_"):
        places = subscripts.read(parser)
        if places[1:] or places[0].free:
            return build(Op.ENTRY, letters.course(name), *places)
        across = side(places[0]) if name == "I" else ("1",)
        return Node(letters.course(name).op, shape=(side(places[0]), across))
    is_data = name in ("x", "y", "r", "epsilon")
    places = [] if letters.is_index(name) else subscripts.of_letter(parser, token, is_data)
    if text := customs.written_out(name, bool(places), letters.usage):
        if name not in customs.MODELS and (places or name != "e" or letters.usage.is_wide):
            return _abbreviation(parser, name, text, places)
    if not places:
        if name == "x_hat":
            raise FormulaError(tr("An index is needed here, as in x_i."), parser.next.at)
        return letters.bare(token, parser.summed, parser.expand)
    if places[0].op == Op.NUMBER and not places[1:]:
        if node := letters.numbered(token, str(places[0].value), parser.expand):
            return node
    return letters.indexed(token, places)


def _abbreviation(parser: "Parser", name: str, text: str, places: list[Node]) -> Node:
    body = parser.expand(text)
    meaning = Definition(body, (index("i"),), subscript=True) if places else Definition(body)
    letter = latex(meaning.use(name, meaning.parameters))
    note = tr("{letter} was taken for {meaning}.", letter=f"${letter}$", meaning=f"${latex(body)}$")
    parser.pick((name, bool(places)), [Option(None, 0, note)])
    return meaning.use(name, tuple(places))


def _model(parser: "Parser", token: Token) -> Node:
    """f(xᵢ) and h_θ(xᵢ), the prediction for one sample."""
    if parser.take("_"):
        parser.place = (
            parser.find(parser.place + 1) + 1 if parser.next.text == "{" else parser.place + 1
        )
    text = customs.written_out(token.text, True, parser.letters.usage)
    if text and parser.take("(") and parser.next.stem == "x":
        sample, *others = parser.listed(")")
        if sample.op in (Op.ENTRY, Op.ROW) and not (others or sample.args[2:]):
            value = _abbreviation(parser, "y_hat", text, [sample.args[1]])
            return build(Op.NAMED, value.args[0], sample, value=(token.text, False))
    raise parser.letters.unknown(token)


def _arguments(parser: "Parser", token: Token, meaning: Definition) -> tuple[Node, ...]:
    """E(w, b) is E, also where E was defined with no arguments. It is never a product."""
    if parser.next.text != "(":
        return ()
    inside = parser.tokens[parser.place + 1 : parser.find(parser.place + 1)]
    is_listed = all(t.kind in ("name", "number") or t.text in ("_", "{", "}", ",") for t in inside)
    if meaning.parameters and (parser.next.joined or is_listed):
        parser.advance()
        return tuple(parser.listed(")"))
    is_function = token.stem in ("E", "J", "L", "Q", "f", "g", "h") or is_listed
    if meaning.body.shape == SCALAR and is_function and parser.next.joined:
        parser.advance()
        symbols = [part for part in meaning.body.walk() if part.op == Op.SYMBOL]
        if any(argument not in symbols for argument in parser.listed(")")):
            raise FormulaError(
                tr("{name} takes no arguments. For a product, put * after it.", name=token.text)
            )
    return ()


def _is_random(parser: "Parser") -> bool:
    usage = parser.letters.usage
    return usage.has("epsilon", "sigma", "epsilon_col") or bool(usage.indexed & {"u", "e"})


def _function(parser: "Parser", name: str) -> Node | Prefix:
    base = None
    if name == "log" and (
        parser.take("_") or (parser.next.joined and parser.next.text in ("2", "10"))
    ):
        base = None if parser.take("e") else parser.operand(parser.atom)

    def make(*arguments: Node) -> Node:
        return (
            logarithm(arguments[0], base)
            if base and not arguments[1:]
            else call(name, [*arguments])
        )

    opening = parser.take("(", "{", *["["] * (name != "sqrt" and name != "det"))
    if not opening:
        if name not in UNBRACKETED or parser.next.text == "[" and name == "sqrt":
            parser.expect("(")
        return Prefix("function", make)
    if name in DERIVATIVES:
        arguments = parser.derivative_arguments()
        return (
            derivative(parser, arguments[0], arguments[1:])
            if len(arguments) == 2
            else make(*arguments)
        )
    if name == "mean" or (name in MOMENTS and not _is_random(parser)):
        with parser.inside_sum(""):
            terms = parser.listed(CLOSING[opening.text])
        if name == "mean" or any(term.free for term in terms):
            return over_the_samples(parser, name, terms)
        return make(*terms)
    return make(*parser.listed(CLOSING[opening.text]))
