"""A name and its arguments: a function, a definition, the model f(xᵢ) or the features φ(xₙ)."""

from ...language import tr
from ..as_latex import latex, name_latex
from ..faults import FormulaError
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import Node, build, function, number, parts_in
from . import fits, subscripts
from .derivatives import derivative_as_meant
from .functions import DERIVATIVES, FUNCTION_NAMES, MOMENT_NAMES, UNBRACKETED, call, logarithm
from .identifiers import abbreviation, read_letter, read_variable
from .names import COEFFICIENTS, Definition
from .parser import Parser, Prefix
from .scanner import CLOSING, Token
from .sums import over_the_samples

LOSSES = ("E", "J", "L", "Q", "f", "g", "h")  # a bracket after these holds their arguments


def read_name(parser: Parser, token: Token) -> Node | Prefix:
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
    if meaning is None and name in ("f", "h") and parser.next.text in ("(", "_"):
        return _model(parser, token)
    if name == "phi" and parser.letters.usage.has_basis:
        return _basis(parser, token)
    return read_letter(parser, token)


def _model(parser: Parser, token: Token) -> Node:
    """f(xᵢ) and h_θ(xᵢ), the prediction for one sample."""
    if parser.take("_"):
        parser.place = parser.find(parser.place) if parser.take("{") else parser.place
        parser.advance()
    usage = parser.letters.usage
    text = None if usage.has("log", "ln", "exp") else fits.prediction(True, usage)
    if text and parser.take("(") and parser.next.stem == "x":
        sample, *others = parser.listed(")")
        if sample.op in (Op.ENTRY, Op.ROW) and not (others or sample.args[2:]):
            value = abbreviation(parser, "y_hat", text, [sample.args[1]])
            return build(Op.NAMED, value.args[0], sample, value=(token.text, False))
    raise parser.letters.unknown(token)


def _basis(parser: Parser, token: Token) -> Node:
    """φ(xₙ) or φₙ, the features of one sample. It is a row of Φ, which is the course's X."""
    places = subscripts.read(parser) if parser.take("_") else []
    if parser.take_all("(", "x", "_"):
        places = [*subscripts.read(parser), *places]
        parser.expect(")")
    if len(places) not in (1, 2):
        raise FormulaError(tr("An index is needed here, as in x_i."), token.at)
    table = parser.letters.usage.course("X")
    if places[1:]:
        return build(Op.ENTRY, table, *places)
    return build(Op.ROW, table, *places, label="phi")


def _arguments(parser: Parser, token: Token, meaning: Definition) -> tuple[Node, ...]:
    """E(w, b) is E, also where E was defined with no arguments. Zhou writes it as a subscript."""
    is_number = meaning.body.shape == SCALAR
    if is_number and parser.take("_"):
        braced = parser.take("{")
        arguments = parser.listed("}") if braced else [read_variable(parser)]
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
    if not meaning.parameters and {*arguments} <= {*parts_in([meaning.body], Op.SYMBOL)}:
        return ()
    if {*arguments} < {*meaning.parameters} and len(arguments) < len(meaning.parameters):
        return meaning.parameters  # E(w), once b has been eliminated
    variables = meaning.variables
    if arguments[1:] and len(variables) == 1 and variables[0].shape != SCALAR:
        return (build(Op.MATRIX, *arguments, value=1),)  # the entries of its one column
    if not meaning.parameters:
        if len(arguments) != len(variables):
            message = tr(
                "{name} takes no arguments. For a product, put * after it.", name=token.text
            )
            raise FormulaError(message)
        point = ", ".join(
            f"${latex(p)} = {latex(q)}$" for p, q in zip(variables, arguments, strict=True)
        )
        note = tr("{name} was taken at {point}.", name=f"${name_latex(token.text)}$", point=point)
        parser.note(note)
    return tuple(arguments)


def _call(parser: Parser, name: str, meaning: Node | Definition | None) -> Node | Prefix | None:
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
    is_differential = parser.next.joined and parser.next.stem in (*COEFFICIENTS, "x", "y", "X")
    if name == "d" and is_differential and parser.peek(-2).text != "^":
        raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
    if name in FUNCTION_NAMES or (name == "S" and is_called and parser.peek(1).kind == "number"):
        return _function(parser, name)
    if name == "e" and usage.has("log", "ln") and parser.next.text != "_":
        return function("exp", number(1))
    if name == "E" and is_called and (usage.has_noise or usage.has("Var", "Cov")):
        return _function(parser, "Expect")
    if name == "sigma" and is_called and not (usage.has_noise or usage.has("pi")):
        note = tr(r"$\sigma(\ldots)$ was taken for the logistic function.")
        parser.note(note)
        return _function(parser, "sigmoid")
    return None


def _function(parser: Parser, name: str) -> Node | Prefix:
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
        return (
            derivative_as_meant(parser, operand, variables)
            if is_first
            else make(operand, *variables)
        )
    if name == "mean" or (name in MOMENT_NAMES and not parser.letters.usage.has_noise):
        return _without_noise(parser, name, closing)
    return make(*parser.listed(closing))


def _base(parser: Parser) -> Node | None:
    if parser.take("_") or (parser.next.joined and parser.next.text in ("2", "10")):
        is_natural = parser.take("e") or parser.take_all(*"{e}")
        return None if is_natural else parser.operand()
    return None


def _without_noise(parser: Parser, name: str, closing: str) -> Node:
    """Var(x) is taken over the samples, but Var(yᵢ) = σ² speaks of noise all the same."""
    usage = parser.letters.usage
    with parser.inside_sum(""):
        terms = parser.listed(closing)
    is_of_y = name == "Expect" and usage.indexed & {"y", "y_hat"}
    is_of_samples = not (usage.has("sigma") or is_of_y)
    if name == "mean" or (is_of_samples and any(term.free for term in terms)):
        return over_the_samples(parser, name, terms)
    return call(name, terms)
