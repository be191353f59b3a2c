"""Reads one expression as students type it. Nothing typed is ever run as Python."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...language import tr
from ..errors import FormulaError, LimitError
from ..expression.operations import Op
from ..expression.shapes import SCALAR
from ..expression.tree import MAX_DIGITS, Node, build, function, number
from ..expression.variables import trace
from . import derivatives, subscripts
from .functions import REWRITINGS, ROWS, SUMS, between_bars, call
from .identifiers import read_letter, read_name
from .letters import Letters
from .notation import COURSE, SYMBOLS
from .options import Option
from .products import Item, Prefix, applied, multiplied
from .scanner import CLOSING, Cursor, Token, scan
from .sums import read_sum

MAX_NESTING = 20
METHODS = ("inv", "pinv", "transpose", "det", "trace", *REWRITINGS)
ONLY_ENTRY = ("[0]", "[0,0]")  # of a 1 × 1 matrix, which is a number here
OPENERS = ("Σ", "∏", "∂", "∇", "⅟", *CLOSING)
BARS = ("‖", "|")


class Parser(Cursor):
    def __init__(self, tokens: list[Token], letters: Letters, lenient: bool = False) -> None:
        """A `lenient` parser lets a gradient be a row, and an equation be a chain."""
        super().__init__(tokens)
        self.letters, self.pick, self.lenient = letters, letters.pick, lenient
        self.nesting = 0
        self.mismatches = 0  # signs such as = between things of different shapes
        self.bar = ""  # the ‖ or | that is open
        self.sums: list[str] = []  # the index of each sum that is open, where it was given

    def expand(self, text: str) -> Node:
        """An abbreviation, written out in the same letters."""
        return Parser(scan(text, [*COURSE, *self.letters.names]), self.letters).expression()

    def at(self, token: Token, make: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """Make a node, blaming `token` if that fails."""
        try:
            node = make(*args, **options)
            if isinstance(node, Node) and any(part.op == Op.EQUATION for part in node.args):
                raise FormulaError(tr("A line may have only one equals sign."))
        except FormulaError as error:
            error.position = token.at if error.position is None else error.position
            raise
        return node

    @property
    def summed(self) -> bool:
        return bool(self.sums)

    @contextmanager
    def inside_sum(self, name: str) -> Iterator[None]:
        outer, self.sums = self.sums, [*self.sums, name]
        yield
        self.sums = outer

    def index_among(self, free: frozenset[str]) -> str:
        """The index of a sum that names none: one that no outer sum has named."""
        names = sorted(free - {*self.sums} or free or "i")
        return self.pick(tuple(names), [Option(name) for name in names])

    def expression(self) -> Node:
        node, terms = self.signed(self.product), []
        while sign := self.take("+", "-"):
            term = self.signed(self.product)
            terms.append(self.at(sign, build, Op.NEG, term) if sign.text == "-" else term)
            if self.next.text not in ("+", "-") or terms[-1].shape != node.shape:
                whole = self.at(sign, build, Op.ADD, node, *terms)
        return whole if terms else node

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise LimitError(
                tr("A formula may be nested at most {limit} deep.", limit=MAX_NESTING), self.next.at
            )
        yield
        self.nesting -= 1

    def signed(self, read: Callable[[], Node]) -> Node:
        with self.deeper():
            if not (sign := self.take("-", "+")):
                return read()
            node = self.signed(read)
        return self.at(sign, build, Op.NEG, node) if sign.text == "-" else node

    def product(self, until: str = "") -> Node:
        return multiplied(self, self.items(until))

    def items(self, until: str) -> list[Item]:
        """The factors of a product. A prefix such as Σ has taken those that belong to it."""
        items: list[Item] = []
        sign = None
        while True:
            token, is_negative = self.next, False
            while minus := self.take("-", "+"):
                is_negative ^= minus.text == "-"
            first = self.factor()
            node, rest = (
                self.prefixed(token, first, until) if isinstance(first, Prefix) else (first, [])
            )
            node = self.at(token, build, Op.NEG, node) if is_negative else node
            items += [
                Item(sign, token, node, isinstance(first, Prefix) and first.kind == "sum"),
                *rest,
            ]
            if self.next.text == until != "":
                return items
            if not (sign := self.take("*", "·", "/")) and not self.goes_on(token):
                return items

    def prefixed(self, token: Token, prefix: Prefix, until: str) -> tuple[Node, list[Item]]:
        if prefix.kind == "derivative" and derivatives.takes_all_terms(self):
            return self.at(token, prefix.make, self.expression()), []
        in_sum = self.inside_sum(prefix.bound) if prefix.kind == "sum" else nullcontext()
        with self.deeper(), in_sum:
            items = self.items(until)
        return self.at(token, applied, self, prefix, items)

    def goes_on(self, last: Token) -> bool:
        """Whether another factor follows, with no sign before it."""
        token = self.next
        if token.kind == "number" and last.text != "⅟":
            raise FormulaError(
                tr("Put * or ^ before this number, or write it at the front."), token.at
            )
        opens_bar = token.text in BARS and token.text != self.bar
        return token.kind in ("name", "word", "number") or token.text in OPENERS or opens_bar

    def factor(self) -> Node | Prefix:
        node = self.atom()
        while isinstance(node, Node):
            token = self.next
            if self.take("ᵀ") or self.takes_small_t(node):
                node = self.at(token, build, Op.TRANSPOSE, node)
            elif self.take("'"):
                node = self.at(token, _primed, node)
            elif self.take("†"):
                node = (
                    self.letters.course("X_plus")
                    if node == SYMBOLS["X"]
                    else self.at(token, call, "pinv", [node])
                )
            elif self.take_all(".", "I"):
                node = self.at(token, call, "inv", [node])
            elif method := next((n for n in METHODS if self.take_all(".", n, "(", ")")), None):
                node = self.at(token, call, method, [node])
            elif self.take_all(".", "diff", "("):
                node = self.at(token, call, "diff", [node, *self.derivative_arguments()])
            elif self.take_all(".", "dot", "("):
                node = self.at(token, call, "dot", [node, *self.listed(")")])
            elif self.take("^"):
                node = self.at(token, build, Op.POW, node, self.signed(self.exponent))
            elif node.op == Op.NORM and (self.take_all("_", "2") or self.take_all(*"_{2}")):
                pass
            elif self.take("_"):
                node = self.at(token, subscripts.entry, node, subscripts.read(self, is_table=True))
            elif node.shape != SCALAR and subscripts.opens_entry(self):
                node = self.at(token, subscripts.read_entry, self, node)
            elif not (node.shape == SCALAR and any(self.take_all(*s) for s in ONLY_ENTRY)):
                break
        return node

    def takes_small_t(self, base: Node) -> bool:
        """Aᵗ is a transpose, and (I − ηH)ᵗ a power."""
        if self.next.text != "^" or base.shape == SCALAR:
            return False
        is_step = "t" in self.letters.usage.bare or any(p.op == Op.IDENTITY for p in base.walk())
        if is_step and base.shape[0] == base.shape[1]:
            return False
        return self.take_all("^", "t") or self.take_all(*"^{t}")

    def operand(self, read: Callable[[], Node | Prefix]) -> Node:
        token, node = self.next, read()
        if isinstance(node, Prefix):
            raise FormulaError(tr("A number, a name or a bracket is missing here."), token.at)
        return node

    def exponent(self) -> Node:
        node = self.operand(self.atom)
        if sign := self.take("^"):
            return self.at(sign, build, Op.POW, node, self.signed(self.exponent))
        return node

    def variable(self) -> Node:
        """What a derivative is taken by. A bracket after it is not its argument."""
        if self.next.kind != "name":
            return self.operand(self.atom).bare
        return self.at(self.next, read_letter, self, self.advance())

    def listed(self, closing: str) -> list[Node]:
        outer, self.bar = self.bar, ""
        items = [self.expression()]
        while self.take(","):
            items.append(self.expression())
        self.expect(closing)
        self.bar = outer
        return items

    def derivative_arguments(self) -> list[Node]:
        """SymPy writes the `w, 2` of a second derivative as `(w, 2)`."""
        items: list[Node] = []
        while not items or self.take(","):
            is_pair = items and self.ahead(3)[::2] == ("(", ",") and self.take("(")
            items += self.listed(")") if is_pair else [self.expression()]
        self.expect(")")
        return items

    def atom(self) -> Node | Prefix:
        token = self.next
        if token.text in ("⅟", "(", *derivatives.DEES) and derivatives.starts_quotient(self):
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
            return self.at(token, _number, token.text)
        if token.text in SUMS:
            return self.at(token, read_sum, self, token)
        if token.text in ("∂", "∇"):
            return self.at(token, derivatives.read_operator, self)
        if token.text == "⅟":
            top, bottom = (self.signed(lambda: self.operand(self.atom)) for _ in range(2))
            return self.at(token, build, Op.DIV, top, bottom)
        if token.kind == "name":
            return self.at(token, read_name, self, token)
        return self.at(token, self.bracket, token.text)

    def bracket(self, opening: str) -> Node:
        """A group, a norm, `[w, b; u, t]`, or a list of rows as in Python: `[[w, b], [u, t]]`."""
        outer, self.bar = self.bar, opening
        is_nested = self.next.text == "["
        rows = [[self.expression()]]
        if opening == "{" and self.take("÷"):
            rows = [[build(Op.DIV, rows[0][0], self.expression())]]
        while opening not in BARS and (sign := self.take(",", ";")):
            is_nested &= sign.text == "," and self.next.text == "["
            rows += [[]] if sign.text == ";" else []
            rows[-1].append(self.expression())
        self.expect(CLOSING.get(opening, opening))
        self.bar, first = outer, rows[0][0]
        if opening == "‖" and (self.take_all("_", "F") or self.take_all(*"_{F}")):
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


def _number(text: str) -> Node:
    digits, _, exponent = text.lower().partition("e")
    if abs(int(exponent or 0)) > MAX_DIGITS:
        raise LimitError(tr("A number may have at most {limit} digits.", limit=MAX_DIGITS))
    return number(Fraction(text), f"{Decimal(text):f}" if exponent else digits)


def _primed(node: Node) -> Node:
    """On a number that is not made of matrices, a prime would be a derivative by who knows what."""
    if node.shape == SCALAR and not _has_matrices(node):
        raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
    return build(Op.TRANSPOSE, node)


def _has_matrices(node: Node) -> bool:
    if node.op in (Op.NAMED, Op.ENTRY, Op.NORM, Op.SUM, Op.POW, Op.FUNCTION):
        return node.shape != SCALAR
    return node.shape != SCALAR or any(map(_has_matrices, node.args))


def parse(*args: Any, **options: Any) -> Node:
    from . import formulas

    return formulas.parse(*args, **options)
