"""What stands between brackets or bars."""

from typing import TYPE_CHECKING

from ...language import tr
from ..expression.operation_table import Op
from ..expression.tree import Node, build, function
from ..expression.variables import trace
from ..faults import FormulaError
from .functions import ROWS, between_bars, call
from .scanner import BARS, CLOSING

if TYPE_CHECKING:
    from .parser import Parser


def read_bracket(parser: "Parser", opening: str) -> Node:
    """A group, a norm, `[w, b; u, t]`, or a list of rows as in Python: `[[w, b], [u, t]]`."""
    outer, parser.bar = parser.bar, opening
    is_nested = parser.next.text == "["
    rows = [[parser.expression()]]
    if opening == "{" and parser.take("÷"):
        rows = [[build(Op.DIV, rows[0][0], parser.expression())]]
    while opening not in BARS and (sign := parser.take(",", ";")):
        is_nested &= sign.text == "," and parser.next.text == "["
        rows += [[]] if sign.text == ";" else []
        rows[-1].append(parser.expression())
    parser.expect(CLOSING.get(opening, opening))
    parser.bar, first = outer, rows[0][0]
    if opening == "‖" and (parser.take_all("_", "F") or parser.take_all(*"_{F}")):
        return function("sqrt", trace(build(Op.MUL, build(Op.TRANSPOSE, first), first)))
    if opening in BARS:
        return between_bars(first) if opening == "|" else build(Op.NORM, first)
    if opening == "⟨":
        return build(Op.GROUP, call("dot", [cell for row in rows for cell in row]))
    if is_nested := is_nested and all(map(_is_row, rows[0])):
        rows = [list(row.args) for row in rows[0]]
    cells = [cell for row in rows for cell in row]
    if len({len(row) for row in rows}) > 1:
        raise FormulaError(tr("Every row of a matrix needs as many entries."))
    if cells[1:]:
        return build(Op.MATRIX, *cells, value=len(rows[0]), label=ROWS if is_nested else "")
    is_whole = opening == "{" or (opening == "[" and cells[0].op == Op.MATRIX)
    return cells[0] if is_whole else build(Op.GROUP, cells[0])


def _is_row(node: Node) -> bool:
    return node.op == Op.GROUP or (node.op == Op.MATRIX and node.value == len(node.args))
