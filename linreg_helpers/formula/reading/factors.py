"""A factor: a number, name or bracket, with any power, transpose, subscript or SymPy method."""

from decimal import Decimal
from fractions import Fraction

from ...language import tr
from ..faults import FormulaError, LimitError
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import MAX_DIGITS, Node, build, constant, function, number, parts_in
from ..variables import trace
from . import costs, derivatives, subscripts
from .calls import read_name
from .functions import REWRITINGS, ROWS, SUMS, between_bars, call
from .names import COEFFICIENTS, stem_of
from .options import Option
from .parser import Parser, Prefix
from .scanner import BARS, CLOSING, DEES, OPENERS
from .sums import read_sum

METHODS = ("inv", "pinv", "transpose", "det", "trace", *REWRITINGS)
ONLY_ENTRY = ("[0]", "[0,0]")  # of a 1 × 1 matrix, which is a number here


class FormulaParser(Parser):
    def atom(self) -> Node | Prefix:
        token = self.next
        if token.text in ("⅟", "(", *DEES) and derivatives.starts_quotient(self):
            return self.at(token, derivatives.read_quotient, self)
        if self.ahead(3) in (("(", "d", "/"), ("(", "∂", "/")):  # (d/dw) f
            start, self.place = self.place, self.place + 1
            if derivatives.starts_quotient(self):
                prefix = self.at(token, derivatives.read_quotient, self)
                if self.take(")"):
                    return prefix
            self.place = start
        if token.kind in ("sign", "end") and token.text not in (*OPENERS, *BARS):
            raise FormulaError(tr("A number, a name or a bracket is missing here."), token.at)
        self.advance()
        if token.kind == "word":
            raise self.letters.unknown(token)
        if token.kind == "number":
            return self.at(token, _numeral, token.text)
        if token.text in SUMS:
            return self.at(token, read_sum, self, token)
        if token.text in ("∂", "∇"):
            return self.at(token, derivatives.read_operator, self)
        if token.text == "⅟":
            top, bottom = self.signed(self.operand), self.signed(self.operand)
            return self.at(token, build, Op.DIV, top, bottom)
        if token.kind == "name":
            return self.at(token, read_name, self, token)
        return self.at(token, _bracket, self, token.text)

    def factor(self) -> Node | Prefix:
        node = self.atom()
        while isinstance(node, Node):
            token = self.next
            if self.take("ᵀ") or _takes_small_t(self, node):
                node = self.at(token, build, Op.TRANSPOSE, node)
            elif self.take("'"):
                node = self.at(token, _primed, node)
            elif self.take("†"):
                node = self.at(token, build, Op.PSEUDOINVERSE, node)
            elif self.take_all(".", "I"):
                node = self.at(token, call, "inv", [node])
            elif method := next((n for n in METHODS if self.take_all(".", n, "(", ")")), None):
                node = self.at(token, call, method, [node])
            elif self.take_all(".", "diff", "("):
                node = self.at(token, call, "diff", [node, *self.derivative_arguments()])
            elif self.take_all(".", "dot", "("):
                node = self.at(token, call, "dot", [node, *self.listed(")")])
            elif self.take("^"):
                node = self.at(token, build, Op.POW, node, _exponent(self, node))
            elif node.op == Op.NORM and self.take_script("_", "2"):
                pass
            elif self.take("_"):
                node = self.at(token, subscripts.entry, node, subscripts.read(self, is_table=True))
            elif node.shape != SCALAR and subscripts.opens_entry(self):
                node = self.at(token, subscripts.read_entry, self, node)
            elif not (node.shape == SCALAR and any(self.take_all(*s) for s in ONLY_ENTRY)):
                break
        return node


def _numeral(text: str) -> Node:
    digits, _, exponent = text.lower().partition("e")
    if abs(int(exponent or 0)) > MAX_DIGITS:
        raise LimitError(tr("A number may have at most {limit} digits.", limit=MAX_DIGITS))
    return number(Fraction(text), f"{Decimal(text):f}" if exponent else digits)


def _takes_small_t(parser: Parser, base: Node) -> bool:
    """Aᵗ is a transpose, and (I − ηH)ᵗ a power."""
    if parser.next.text != "^" or base.shape == SCALAR:
        return False
    is_step = "t" in parser.letters.usage.bare or parts_in([base], Op.IDENTITY)
    if is_step and base.shape[0] == base.shape[1]:
        return False
    return parser.take_script("^", "t")


def _exponent(parser: Parser, base: Node) -> Node:
    """The t of w⁽ᵗ⁾ counts the steps of a descent."""
    at, exponent = parser.next.at, parser.signed(parser.exponent)
    is_weight = base.op == Op.SYMBOL and stem_of(base.value) in COEFFICIENTS
    is_first_step = exponent.op == Op.GROUP and constant(exponent) in (0, 1)
    if is_weight and (is_first_step or any(part.value in ("t", "k") for part in exponent.walk())):
        raise FormulaError(tr("This may be a step's number, and not a power. Leave it out."), at)
    return exponent


def _primed(node: Node) -> Node:
    """On a number that is not made of matrices, a prime would be a derivative by who knows what."""
    if node.shape == SCALAR and not _has_matrices(node):
        raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
    return build(Op.TRANSPOSE, node)


def _has_matrices(node: Node) -> bool:
    if node.op in (Op.NAMED, Op.ENTRY, Op.NORM, Op.SUM, Op.POW, Op.FUNCTION):
        return node.shape != SCALAR
    return node.shape != SCALAR or any(map(_has_matrices, node.args))


def _bracket(parser: Parser, opening: str) -> Node:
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
    if opening == "‖" and parser.take_script("_", "F"):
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
    if opening == "(" and cells[1:] and not rows[1:]:
        layouts = [Option(len(cells)), Option(1, costs.OTHER_SHAPE)]  # a row, or a column
        return build(Op.MATRIX, *cells, value=parser.pick(parser.peek(-1), layouts))
    if cells[1:]:
        return build(Op.MATRIX, *cells, value=len(rows[0]), label=ROWS if is_nested else "")
    is_whole = opening == "{" or (opening == "[" and cells[0].op == Op.MATRIX)
    return cells[0] if is_whole else build(Op.GROUP, cells[0])


def _is_row(node: Node) -> bool:
    return node.op == Op.GROUP or (node.op == Op.MATRIX and node.value == len(node.args))
