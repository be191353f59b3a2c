"""The grammar of signs: terms, products, and how far a Σ, a derivative or a slash reaches.

What stands between the signs is read by `factors.FormulaParser`. Nothing typed is run as Python.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Literal, NamedTuple

from ...language import tr
from ..faults import FormulaError, LimitError, ShapeError
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node, build, constant, free_in
from .functions import dot
from .letters import Letters
from .names import COURSE
from .options import Option
from .scanner import BARS, CLOSING, DEES, OPENERS, Cursor, Token, scan

MAX_NESTING = 20

# "lenient" lets a gradient be a row, and an equation be a chain. "sketch" lets shapes not fit.
Manner = Literal["strict", "lenient", "sketch"]


class Prefix(NamedTuple):
    """Something that acts on what follows it."""

    kind: str  # "sum", "derivative" or "function"
    make: Callable[..., Node]  # from its operand and, for a sum, its index
    bound: str = ""  # the index of a sum, where it was given


class Item(NamedTuple):
    sign: Token | None  # the *, · or / before it
    token: Token  # its first
    node: Node
    is_sum: bool = False

    @property
    def divides(self) -> bool:
        return self.sign is not None and self.sign.text == "/"


class Parser(Cursor, ABC):
    def __init__(self, tokens: list[Token], letters: Letters, manner: Manner = "strict") -> None:
        super().__init__(tokens)
        self.letters, self.pick, self.manner = letters, letters.pick, manner
        self.nesting = 0
        self.mismatches = 0  # signs such as = between things of different shapes
        self.bar = ""  # the ‖ or | that is open
        self.sums: list[str] = []  # the index of each sum that is open, where it was given

    def expand(self, text: str) -> Node:
        """An abbreviation, written out in the same letters."""
        return type(self)(scan(text, [*COURSE, *self.letters.names]), self.letters).expression()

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

    def note(self, text: str) -> None:
        """Tell the writer how something was read, where there was no choice."""
        self.pick(text, [Option(None, 0, text)])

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

    def product(self, until: str = "") -> Node:
        return _multiplied(self, _items(self, until))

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

    @abstractmethod
    def atom(self) -> Node | Prefix:
        """A number, a name with its subscripts or arguments, a bracket, or a sign such as Σ."""

    @abstractmethod
    def factor(self) -> Node | Prefix:
        """An atom with its powers and transposes."""


def _items(parser: Parser, until: str) -> list[Item]:
    """The factors of a product. A prefix such as Σ has taken those that belong to it."""
    items: list[Item] = []
    sign = None
    while True:
        token, is_negative = parser.next, False
        while minus := parser.take("-", "+"):
            is_negative ^= minus.text == "-"
        first = parser.factor()
        if isinstance(first, Prefix):
            (node, rest), is_sum = _prefixed(parser, token, first, until), first.kind == "sum"
        else:
            node, rest, is_sum = first, [], False
        node = parser.at(token, build, Op.NEG, node) if is_negative else node
        items += [Item(sign, token, node, is_sum), *rest]
        if parser.next.text == until != "":
            return items
        if not (sign := parser.take("*", "·", "/")) and not _goes_on(parser, token):
            return items
        if sign and sign.text == "/" and _is_count_less_one(parser):
            raise FormulaError(tr("Put brackets round the divisor."), parser.next.at)


def _is_count_less_one(parser: Parser) -> bool:
    """The n-1 of 1/n-1, which is typed for 1/(n − 1)."""
    count, minus, digit, after = map(parser.peek, range(4))
    is_tight = minus.joined and digit.joined and not (after.joined and after.kind == "name")
    return is_tight and count.text in ("m", "n", "N") and minus.text + digit.text in ("-1", "-2")


def _prefixed(parser: Parser, token: Token, prefix: Prefix, until: str) -> tuple[Node, list[Item]]:
    if prefix.kind == "derivative" and _takes_all_terms(parser):
        return parser.at(token, prefix.make, parser.expression()), []
    in_sum = parser.inside_sum(prefix.bound) if prefix.kind == "sum" else nullcontext()
    with parser.deeper(), in_sum:
        items = _items(parser, until)
    return parser.at(token, _with_operand, parser, prefix, items)


def _goes_on(parser: Parser, last: Token) -> bool:
    """Whether another factor follows, with no sign before it."""
    token = parser.next
    is_zero = token.text == "0" and (not token.joined or parser.peek(-1).text == "ᵀ")  # as in Xᵀ 0
    if token.kind == "number" and last.text != "⅟" and not is_zero:
        raise FormulaError(tr("Put * or ^ before this number, or write it at the front."), token.at)
    opens_bar = token.text in BARS and token.text != parser.bar
    follows = token.kind in ("name", "word", "number") or token.text in OPENERS or opens_bar
    if follows and _meets_a_tag(parser):
        raise FormulaError(
            tr("A lone number in brackets may be a line's number. Leave it out, or write the *."),
            token.at,
        )
    return follows


def _meets_a_tag(parser: Parser) -> bool:
    """Whether a space parts the formula from a (2) or a (3.5) at either end of the text."""
    ends = parser.ahead(4)[::2] == ("(", ")") and parser.peek(3).kind == "end"
    begins = parser.place == 3 and parser.peek(-3).text == "("
    inside = parser.peek(1 if ends else -2)
    return (ends or begins) and inside.kind == "number" and not parser.next.joined


def _takes_all_terms(parser: Parser) -> bool:
    """d/dw f + g is (df/dw) + g, but some leave the brackets round f + g out."""
    end = parser.find(parser.place, "=", ",", ";", "⇒")
    terms = parser.tokens[parser.find(parser.place + 1, "+", "-") : end]
    if not terms or parser.next.text in CLOSING or any(t.text in (*DEES, "∇") for t in terms):
        return False
    return parser.either("terms", remote=True)


def _with_operand(parser: Parser, prefix: Prefix, items: list[Item]) -> tuple[Node, list[Item]]:
    """The prefix with the factors that it takes, and those that are left."""
    stops = (k for k, item in enumerate(items) if k and (item.divides or item.is_sum))
    end = next(stops, len(items))
    if prefix.kind == "sum":
        free = free_in(item.node for item in items[:end]) or free_in(item.node for item in items)
        name = prefix.bound or parser.index_among(free)
        end = max([end, *(k + 1 for k, item in enumerate(items) if name in item.node.free)])
        return prefix.make(_multiplied(parser, items[:end]), name), items[end:]
    first = items[0].node
    if prefix.kind == "function" and end > 1:
        end = end if parser.either("function") else 1
    elif prefix.kind == "derivative":
        end = len(items)
        if end > 1 and first.op == Op.GROUP and not items[1].divides:
            end = 1 if parser.either("derivative") else end
    return prefix.make(_multiplied(parser, items[:end])), items[end:]


def _multiplied(parser: Parser, items: list[Item]) -> Node:
    node, place = items[0].node, 1
    while place < len(items):
        item, place = items[place], place + 1
        token = item.sign or item.token
        if item.divides:
            end = place + _under_the_slash(parser, items[place - 2].node, items[place:])
            if item.node.shape[0] == ONE != item.node.shape[1]:  # xᵀy/xᵀx: as far as the column
                columns = (k for k in range(place, len(items)) if items[k].node.shape[0] != ONE)
                end = next((k + 1 for k in columns if items[k].node.shape[1] == ONE), end)
            divisor = _multiplied(parser, items[place - 1 : end])
            node = parser.at(token, build, Op.DIV, node, divisor)
            place = end
        elif token.text == "·" and node.shape != SCALAR:
            node = parser.at(token, dot, node, item.node)
        else:
            node = parser.at(token, build, Op.MUL, node, item.node)
    return node


def _under_the_slash(parser: Parser, top: Node, rest: list[Item]) -> int:
    """How many more factors join the divisor. `1/2m` is (1/2)m, but `w/2m` may well be w/(2m)."""
    whole = next((k for k, i in enumerate(rest) if i.sign or i.node.shape != SCALAR), len(rest))
    is_fraction, run = constant(top) is not None, 0
    for item in rest[:whole]:
        is_large = item.is_sum or item.node.op == Op.SUM or item.token.text in ("(", "[")
        if not item.token.joined or (is_large and (run or is_fraction)):
            break
        run += 1
    if not whole:
        return 0
    note = tr("Only the first factor after a slash was taken for the divisor.")
    is_tight = bool(run) and not is_fraction
    options = [
        Option(0, 0, note if run else ""),
        Option(1, remote=not is_tight),
        Option(2, remote=True),
    ]
    return (0, run, whole)[parser.pick(("slash", is_tight), options)]
