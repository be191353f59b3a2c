"""Derivatives as on paper: dE/dw, ∂²E/∂w∂b, d/dw, ∂_w and ∇."""

from ...language import tr
from ..faults import FormulaError
from ..operation_table import Op
from ..points import at_point
from ..shapes import ONE, SCALAR
from ..tree import Node, build
from ..variables import symbols_in
from . import costs
from .functions import differentiated
from .identifiers import read_variable
from .names import Definition, weights_in
from .options import Option
from .parser import Parser, Prefix
from .scanner import CLOSING, DEES


def starts_quotient(parser: Parser) -> bool:
    """Whether a fraction starts here with a d on top, and a d and a letter below."""
    start, text = parser.place, parser.next.text
    if text == "⅟" and parser.peek(1).text == "{":
        top, bottom = start + 2, parser.find(start + 2) + 1
    elif text == "(":
        top, bottom = start + 1, parser.find(start + 1) + 2
    else:
        top, bottom = start, parser.find(start, "/", "+", "-", "=", ",", "*") + 1
    if parser.peek(top - start).text not in DEES:
        return False
    if text != "⅟" and parser.peek(bottom - 1 - start).text != "/":
        return False
    bottom += parser.peek(bottom - start).text in CLOSING
    dee, letter = parser.peek(bottom - start), parser.peek(bottom + 1 - start)
    return dee.text in DEES and (
        letter.kind == "name" or (dee.text, letter.text) in (("∂", "("), ("∂", "{"))
    )


def read_quotient(parser: Parser) -> Node | Prefix:
    start, is_stacked = parser.next, parser.take("⅟")
    opening = parser.take("{", "(")
    parser.advance()
    order = _order(parser)
    operand = None
    if parser.next.text not in ("/", *CLOSING.values()):
        operand = parser.signed(lambda: parser.product(until="" if opening else "/"))
    if opening:
        parser.expect(CLOSING[opening.text])
    if not is_stacked:
        parser.expect("/")
    opening = parser.take("{", "(")
    variables: list[Node] = []
    while len(variables) < order and parser.take(*DEES):
        variable = read_variable(parser)
        is_row = bool(parser.take("ᵀ", "'"))
        variables += [variable] * _order(parser)
    if len(variables) != order:
        raise FormulaError(tr("The orders above and below this derivative differ."), start.at)
    if opening:
        parser.expect(CLOSING[opening.text])

    def make(operand: Node) -> Node:
        node = derivative_as_meant(parser, operand, variables[::-1])
        return build(Op.TRANSPOSE, node) if is_row and _is_gradient(node) else node

    if operand is None:
        return Prefix("derivative", make)
    meaning = _definition(parser, operand)
    if meaning and _opens_point(parser, len(meaning.variables)):
        values = parser.listed(")")
        return at_point(make(operand), dict(zip(meaning.variables, values, strict=True)))
    return make(operand)


def _definition(parser: Parser, operand: Node) -> Definition | None:
    """Of the function, such as E, that the operand is."""
    meaning = parser.letters.names.get(operand.value[0]) if operand.op == Op.NAMED else None
    return meaning if isinstance(meaning, Definition) and not meaning.subscript else None


def _opens_point(parser: Parser, count: int) -> bool:
    """Take the bracket of ∂E/∂w(1, 1). With one variable, dE/dw(2) may also be a product."""
    if parser.next.text != "(":
        return False
    ends = [parser.find(parser.place + 1, ",")]
    while parser.tokens[ends[-1]].text == ",":
        ends.append(parser.find(ends[-1] + 1, ","))
    is_one_term = parser.find(parser.place + 2, "+", "-") >= ends[-1]
    is_point = len(ends) == count and (count > 1 or (is_one_term and not parser.either("point")))
    return is_point and bool(parser.take("("))


def _of_named_point(parser: Parser, operand: Node, variables: list[Node]) -> Node | None:
    """∂E(1, 1)/∂w is the derivative at that point, and not the derivative of a constant."""
    meaning, values = _definition(parser, operand), operand.args[1:]
    if not (meaning and values and {*variables} <= {*meaning.variables}):
        return None
    if {*variables} & {*symbols_in(values)} or parser.either("constant", remote=True):
        return None
    whole = differentiated(meaning.use(operand.value[0]), variables)
    return at_point(whole, dict(zip(meaning.variables, values, strict=True)))


def read_operator(parser: Parser) -> Prefix:
    """After a ∇ or a ∂ that is not in a fraction."""
    is_nabla, variables = parser.peek(-1).text == "∇", []
    if parser.take("_"):
        variables = parser.listed("}") if parser.take("{") else [read_variable(parser)]
    elif not is_nabla:
        raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
    order = _order(parser)

    def make(operand: Node) -> Node:
        unknowns = variables or _unknowns(parser, operand.bare)
        if not unknowns or order > 2:
            raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
        if not unknowns[1:]:
            return derivative_as_meant(parser, operand, unknowns * order)
        across = [[other] for other in unknowns] if order == 2 else [[]]
        cells = [
            _of_named_point(parser, operand, [by, *then]) or differentiated(operand, [by, *then])
            for by in unknowns
            for then in across
        ]
        return build(Op.MATRIX, *cells, value=len(across))

    return Prefix("derivative", make)


def derivative_as_meant(parser: Parser, operand: Node, variables: list[Node]) -> Node:
    """A gradient is a column, unless the writer's is a row."""
    names = {symbol.value: symbol.shape for symbol in symbols_in([operand])}
    for name in (by.value for by in variables if by.op == Op.SYMBOL and by.value not in names):
        if name.endswith("_0") and names.get(name.removesuffix("_0"), SCALAR) != SCALAR:
            raise FormulaError(
                tr("Entries count from 1 here. Write the intercept as a term of its own.")
            )
    if node := _of_named_point(parser, operand, variables):
        return node
    node = differentiated(operand, variables)
    if parser.manner != "lenient":
        return node
    if operand.shape != SCALAR != variables[0].shape:
        note = tr("The derivative was taken with a row for each variable, as some books do.")
        layouts = [
            Option(False),
            Option(True, costs.OTHER_SHAPE, note),
            Option(True, 0, note, remote=True),
        ]
        return build(Op.TRANSPOSE, node) if parser.pick("jacobian", layouts) else node
    note = tr("The gradient was taken as a row: the transpose of the column that the course uses.")
    layouts = [Option(False), Option(True, costs.OTHER_SHAPE, note)]
    is_row = _is_gradient(node) and parser.pick("layout", layouts)
    return build(Op.TRANSPOSE, node) if is_row else node


def _is_gradient(node: Node) -> bool:
    return node.args[0].shape == SCALAR != node.shape and node.shape[1] == ONE


def _order(parser: Parser) -> int:
    return next((order for order in (2, 3, 4) if parser.take_script("^", str(order))), 1)


def _unknowns(parser: Parser, operand: Node) -> list[Node]:
    """The arguments of E(w, b), or else the weights that a formula holds."""
    arguments = operand.args[1:] if operand.op == Op.NAMED else ()
    if arguments and all(argument.op == Op.SYMBOL for argument in arguments):
        return list(arguments)
    meaning = _definition(parser, operand)
    return list(meaning.variables) if meaning and arguments else weights_in(operand)
