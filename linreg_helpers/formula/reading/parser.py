"""Reads one expression as students type it. Nothing typed is ever run as Python."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from ...language import tr
from ..faults import FormulaError, LimitError, ShapeError
from ..operation_table import Op
from ..tree import MAX_DIGITS, Node, build, number
from . import derivatives
from .factors import read_bracket, read_factor
from .functions import SUMS
from .identifiers import read_letter, read_name
from .letters import Letters
from .names import COURSE
from .options import Option
from .products import Prefix, read_product
from .scanner import BARS, DEES, OPENERS, Cursor, Token, scan
from .sums import read_sum

MAX_NESTING = 20

# "lenient" lets a gradient be a row, and an equation be a chain. "sketch" lets shapes not fit.
Manner = Literal["strict", "lenient", "sketch"]


class Parser(Cursor):
    def __init__(self, tokens: list[Token], letters: Letters, manner: Manner = "strict") -> None:
        super().__init__(tokens)
        self.letters, self.pick, self.manner = letters, letters.pick, manner
        self.nesting = 0
        self.mismatches = 0  # signs such as = between things of different shapes
        self.bar = ""  # the ‖ or | that is open
        self.sums: list[str] = []  # the index of each sum that is open, where it was given

    def expand(self, text: str) -> Node:
        """An abbreviation, written out in the same letters."""
        return Parser(scan(text, [*COURSE, *self.letters.names]), self.letters).expression()

    def at(self, token: Token, make: Callable[..., Any], *args: Any) -> Any:
        """Make a node, blaming `token` if that fails."""
        try:
            node = make(*args)
            if isinstance(node, Node) and any(part.op == Op.EQUATION for part in node.args):
                raise FormulaError(tr("A line may have only one equals sign."))
        except FormulaError as error:
            if self.manner == "sketch" and make is build and isinstance(error, ShapeError):
                return Node(args[0], args[1:], shape=args[1].shape)
            error.position = token.at if error.position is None else error.position
            raise
        return node

    @contextmanager
    def inside_sum(self, name: str) -> Iterator[None]:
        outer, self.sums = self.sums, [*self.sums, name]
        yield
        self.sums = outer

    def index_among(self, free: frozenset[str]) -> str:
        """The index of a sum that names none: one that no outer sum has named."""
        names = sorted(free - {*self.sums} or free or "i")
        return self.pick(tuple(names), [Option(name) for name in names])

    def either(self, key: str, remote: bool = False) -> bool:
        """Both answers are tried, False first. With `remote`, True is against the convention."""
        return self.pick(key, [Option(False), Option(True, remote=remote)])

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

    def factor(self) -> Node | Prefix:
        return read_factor(self)

    def product(self, until: str = "") -> Node:
        return read_product(self, until)

    def operand(self) -> Node:
        """An atom that stands by itself."""
        token, node = self.next, self.atom()
        if isinstance(node, Prefix):
            raise FormulaError(tr("A number, a name or a bracket is missing here."), token.at)
        return node

    def exponent(self) -> Node:
        node = self.operand()
        if sign := self.take("^"):
            return self.at(sign, build, Op.POW, node, self.signed(self.exponent))
        return node

    def variable(self) -> Node:
        """What a derivative is taken by. A bracket after it is not its argument."""
        if self.next.kind != "name":
            return self.operand().bare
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
            return self.at(token, _number, token.text)
        if token.text in SUMS:
            return self.at(token, read_sum, self, token)
        if token.text in ("∂", "∇"):
            return self.at(token, derivatives.read_operator, self)
        if token.text == "⅟":
            top, bottom = self.signed(self.operand), self.signed(self.operand)
            return self.at(token, build, Op.DIV, top, bottom)
        if token.kind == "name":
            return self.at(token, read_name, self, token)
        return self.at(token, read_bracket, self, token.text)


def _number(text: str) -> Node:
    digits, _, exponent = text.lower().partition("e")
    if abs(int(exponent or 0)) > MAX_DIGITS:
        raise LimitError(tr("A number may have at most {limit} digits.", limit=MAX_DIGITS))
    return number(Fraction(text), f"{Decimal(text):f}" if exponent else digits)
