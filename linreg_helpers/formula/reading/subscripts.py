"""Subscripts, from 1, and SymPy's square brackets, from 0."""

from ...language import tr
from ..faults import FormulaError
from ..operation_table import Op
from ..shapes import ONE
from ..tree import Node, build, constant, index, number, parts_in
from ..variables import from_one, sliced
from .parser import Parser
from .scanner import CLOSING, Token

SIZE_LETTERS = ("m", "n", "d", "N", "p")


def of_letter(parser: Parser, token: Token, is_data: bool) -> list[Node]:
    """The subscripts of a letter, if it has any. Data also take `x[i]` and `xi`."""
    after, usage = parser.next, parser.letters.usage
    if parser.take("_"):
        has_tables = usage.has_vectors or "w_1" in usage.numbered
        return read(parser, is_table=has_tables and token.text in ("x", "X", "A", "B"))
    is_place = _starts_place(parser, parser.peek(1)) or not usage.has_vectors
    if is_data and is_place and parser.take("["):
        return parser.listed("]")
    if not after.joined:
        return []
    if token.text == "w" and parser.ahead(3)[::2] == ("[", "]") and opens_entry(parser):
        return parser.listed("]")  # but `w[m - 1]` is a product
    if (is_data or token.text in ("X", "Y", "x_hat", "y_hat")) and after.text in tuple("ijkl"):
        return read(parser)
    if after.text in ("0", "1") or (after.text.isdigit() and f"{token.text}_1" in usage.numbered):
        return [number(int(parser.advance().text))]  # but `x2` alone may be a square
    return []


def read(parser: Parser, is_table: bool = False) -> list[Node]:
    """After the `_`. In a table, `ik` and `12` are two subscripts each."""
    opening = parser.take("{", "(", "[")
    closing = CLOSING[opening.text] if opening else ""
    first, second = parser.next, parser.peek(1)
    is_pair = second.text != closing and (
        parser.peek(2).text == closing if opening else second.joined
    )
    if is_table and len(first.text) == 2 and first.text.isdigit() and "0" not in first.text:
        places = [number(int(digit)) for digit in parser.advance().text]
    elif is_pair and _is_pair(parser, first, second, bool(opening), is_table):
        places = [_place(parser), _place(parser)]
    elif opening:
        places = parser.listed(closing)
        if parts_in(places, Op.SYMBOL):
            raise FormulaError(tr("An index is needed here, as in x_i."), first.at)
        return places
    elif _starts_place(parser, first):
        places = [_place(parser)]
    elif first.kind == "word":
        raise parser.letters.unknown(first)
    else:
        raise FormulaError(tr("An index is needed here, as in x_i."), first.at)
    if opening:
        parser.expect(closing)
    return places


def _is_pair(parser: Parser, first: Token, second: Token, braced: bool, is_table: bool) -> bool:
    if not _starts_place(parser, first):
        return False
    if braced and first.kind == "name":
        return _starts_place(parser, second)
    return parser.letters.is_index(second.text) or (is_table and second.text == "1")


def _starts_place(parser: Parser, token: Token) -> bool:
    is_size = (
        token.text in SIZE_LETTERS or getattr(parser.letters.declared(token), "op", None) == Op.SIZE
    )
    return token.kind == "number" or is_size or parser.letters.is_index(token.text)


def _place(parser: Parser) -> Node:
    """One token, which takes no subscript of its own."""
    token = parser.next
    if token.kind == "number":
        return parser.operand()
    parser.advance()
    if parser.letters.is_index(token.text):
        return index(token.text, token.at)
    meaning = parser.letters.declared(token)
    return meaning if isinstance(meaning, Node) else parser.letters.bare(token)


def opens_entry(parser: Parser) -> bool:
    """Take the bracket of `X[i, k]`, but not that of `X[Y - X v]`."""
    is_entry = parser.next.joined and _starts_place(parser, parser.peek(1))
    return is_entry and bool(parser.take("["))


def read_entry(parser: Parser, matrix: Node) -> Node:
    """After the bracket of `X[i, k]` or `v[0]`, or of the row `X[i, :]`."""
    places = [parser.expression()]
    if parser.take_all(",", ":", "]"):
        return sliced(matrix, places[0])
    places += [parser.expression()] if parser.take(",") else []
    parser.expect("]")
    if places[1:] or constant(places[0]) is not None:
        places = [from_one(place) for place in places]
    return build(Op.ENTRY, matrix, *places)


def entry(base: Node, places: list[Node]) -> Node:
    """Of a matrix, one subscript takes a row, as in Xᵢ."""
    if ONE not in base.shape and not places[1:] and base.value == "X":
        return build(Op.ROW, base, *places, label="x_hat")
    return build(Op.ENTRY, base, *places)
