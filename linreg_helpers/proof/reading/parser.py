"""Reads mathematics as students type it. Nothing typed is ever run as Python."""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...language import tr
from ..errors import FormulaError, LimitError
from ..expression.shapes import SCALAR
from ..expression.tree import Node, build, number
from .functions import FUNCTIONS, REWRITINGS, ROWS, SUMS, call, sliced, subscripted, summed
from .notation import ALIASES, COURSE, INDICES, Definition, Names
from .scanner import Token, scan

MAX_NESTING = 20
TRANSPOSES = ("'", "^T", ".T", "^{T}", "^(T)")
METHODS = ("inv", "transpose", "det", "trace", *REWRITINGS)
ONLY_ENTRY = ("[0]", "[0,0]")  # of a 1 × 1 matrix, which is a number here
CLOSING = {"(": ")", "{": "}", "[": "]"}


def parse(text: str, names: Names | None = None, free: Collection[str] = "") -> Node:
    """The tree of an expression or equation, in which only the indices in `free` may be free."""
    try:
        tree = Parser(text, COURSE | (names or {})).line()
        if loose := sorted(tree.free - set(free)):
            raise FormulaError(
                tr(
                    "The index {name} is outside every sum here. Put the whole term inside sum( ).",
                    name=loose[0],
                ),
                _place_of(tree, loose[0]),
            )
    except FormulaError as error:
        error.text = text
        raise
    return tree


def _place_of(node: Node, name: str) -> int | None:
    inner = node.args[::-1] if node.op == "named" else node.args
    return next((_place_of(arg, name) for arg in inner if name in arg.free), node.at)


def _is_row(node: Node) -> bool:
    return node.op == "group" or (node.op == "matrix" and node.value == len(node.args))


class Parser:
    def __init__(self, text: str, names: Names) -> None:
        self.names = names
        self.tokens = scan(text, {*names, *ALIASES, *FUNCTIONS, *SUMS, "T", "x_hat", "frac"})
        self.place = self.nesting = 0
        self.in_norm = False

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    def take(self, *texts: str) -> Token | None:
        if self.next.text not in texts:
            return None
        self.place += 1
        return self.tokens[self.place - 1]

    def expect(self, text: str) -> None:
        if not self.take(text):
            raise FormulaError(tr("A “{sign}” is missing here.", sign=text), self.next.at)

    def at(self, token: Token, make: Callable[..., Node], *args: Any, **options: Any) -> Node:
        """Make a node, blaming `token` if that fails."""
        try:
            node = make(*args, **options)
            if any(part.op == "equation" for part in node.args):
                raise FormulaError(tr("A line may have only one equals sign."))
        except FormulaError as error:
            error.position = token.at if error.position is None else error.position
            raise
        return node

    def line(self) -> Node:
        node = self.expression()
        while sign := self.take("="):
            node = self.at(sign, build, "equation", node, self.expression())
        if self.ahead(2) == (".", ""):  # a full stop at the end
            self.take(".")
        if self.next.text in CLOSING.values():
            raise FormulaError(tr("This bracket closes nothing."), self.next.at)
        if self.next.kind != "end":
            raise FormulaError(tr("The formula cannot go on like this."), self.next.at)
        return node

    def expression(self) -> Node:
        node, terms = self.signed(self.product), []
        while sign := self.take("+", "-"):
            term = self.signed(self.product)
            terms.append(self.at(sign, build, "neg", term) if sign.text == "-" else term)
            if self.next.text not in ("+", "-") or terms[-1].shape != node.shape:
                whole = self.at(sign, build, "add", node, *terms)
        return whole if terms else node

    def signed(self, read: Callable[[], Node]) -> Node:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise LimitError(
                tr("A formula may be nested at most {limit} deep.", limit=MAX_NESTING), self.next.at
            )
        if sign := self.take("-", "+"):
            node = self.signed(read)
            node = self.at(sign, build, "neg", node) if sign.text == "-" else node
        else:
            node = read()
        self.nesting -= 1
        return node

    def product(self, in_sum: bool = False) -> Node:
        node = self.factor()
        while True:
            token = self.next
            following = self.tokens[self.place + 1] if token.text == "*" else token
            opens_norm = token.text == "‖" and not self.in_norm
            if in_sum and (token.text == "/" or following.text in SUMS):
                return node
            if self.take("*", "/"):
                op = "mul" if token.text == "*" else "div"
                node = self.at(token, build, op, node, self.signed(self.factor))
            elif token.kind == "number":
                raise FormulaError(
                    tr("Put * or ^ before this number, or write it at the front."), token.at
                )
            elif token.kind == "name" or token.text in ("Σ", *CLOSING) or opens_norm:
                node = self.at(token, build, "mul", node, self.factor())
            else:
                return node

    def factor(self) -> Node:
        node = self.atom()
        while True:
            token = self.next
            if any(self.take_all(*spelling) for spelling in TRANSPOSES):
                node = self.at(token, build, "transpose", node)
            elif self.take_all(".", "I"):
                node = self.at(token, call, "inv", [node])
            elif method := next((n for n in METHODS if self.take_all(".", n, "(", ")")), None):
                node = self.at(token, call, method, [node])
            elif self.take_all(".", "diff", "("):
                node = self.at(token, call, "diff", [node, *self.derivative_arguments()])
            elif self.take("^"):
                node = self.at(token, build, "pow", node, self.signed(self.exponent))
            elif self.take("_"):
                node = self.at(token, subscripted, node, self.subscript())
            elif token.joined and node.shape != SCALAR and self.is_index():
                node = self.indexed(token, node)
            elif token.joined and node == COURSE["w"] and self.is_lone_index():
                node = self.at(token, subscripted, node, self.listed("]"))
            elif not (node.shape == SCALAR and any(self.take_all(*s) for s in ONLY_ENTRY)):
                return node

    def ahead(self, count: int) -> tuple[str, ...]:
        return tuple(token.text for token in self.tokens[self.place : self.place + count])

    def take_all(self, *texts: str) -> bool:
        found = self.ahead(len(texts)) == texts
        self.place += len(texts) * found
        return found

    def is_index(self) -> bool:
        """Take the bracket of `X[i, k]`, but not that of `X[Y - X v]`."""
        after = self.tokens[self.place + 1] if self.next.text == "[" else self.next
        return (after.kind == "number" or after.text in (*INDICES, "m", "n", "d")) and bool(
            self.take("[")
        )

    def indexed(self, token: Token, matrix: Node) -> Node:
        """The entry `X[i, k]` or `v[0]`, or the row `X[i, :]`."""
        first = self.expression()
        if self.take_all(",", ":", "]"):
            return self.at(token, sliced, matrix, first)
        others = [self.expression()] if self.take(",") else []
        self.expect("]")
        return self.at(token, subscripted, matrix, [first, *others], brackets=True)

    def is_lone_index(self) -> bool:
        """Take the bracket of `w[k]`, but not that of `w[m - 1]`, which is a product."""
        return self.ahead(3)[::2] == ("[", "]") and self.is_index()

    def exponent(self) -> Node:
        node = self.atom()
        if self.ahead(2) != ("^", "T") and (sign := self.take("^")):
            return self.at(sign, build, "pow", node, self.signed(self.exponent))
        return node

    def listed(self, closing: str) -> list[Node]:
        items = [self.expression()]
        while self.take(","):
            items.append(self.expression())
        self.expect(closing)
        return items

    def derivative_arguments(self) -> list[Node]:
        """SymPy writes the `w, 2` of a second derivative as `(w, 2)`."""
        items: list[Node] = []
        while not items or self.take(","):
            is_pair = self.ahead(3)[::2] == ("(", ",") and self.take("(")
            items += self.listed(")") if is_pair else [self.expression()]
        self.expect(")")
        return items

    def subscript(self) -> list[Node]:
        if opening := self.take("{", "(", "["):
            places = self.listed(CLOSING[opening.text])
            pair = places[0].args if len(places) == 1 and places[0].op == "mul" else ()
            return list(pair) if pair and all(p.op == "index" for p in pair) else places
        if self.next.kind != "number" and self.next.text not in (*INDICES, "m", "n", "d"):
            raise FormulaError(tr("An index is needed here, as in x_i."), self.next.at)
        places = [self.atom()]
        if self.next.joined and self.next.text in tuple(INDICES):
            places.append(self.atom())
        return places

    def atom(self) -> Node:
        token = self.next
        if token.kind not in ("number", "name") and token.text not in ("Σ", "‖", *CLOSING):
            raise FormulaError(tr("A number, a name or a bracket is missing here."), token.at)
        self.place += 1
        if token.kind == "number":
            return self.at(token, number, Fraction(token.text), token.text)
        if token.text in SUMS:
            return self.sum(token)
        if token.kind == "name":
            return self.at(token, self.name, ALIASES.get(token.text, token.text), token)
        outer, self.in_norm = self.in_norm, token.text == "‖"
        node = self.matrix(token) if token.text == "[" else self.expression()
        self.expect(CLOSING.get(token.text, "‖"))
        self.in_norm = outer
        if token.text == "[" and node.op == "matrix":
            return node
        return self.at(token, build, "norm" if token.text == "‖" else "group", node)

    def matrix(self, token: Token) -> Node:
        """`[w, b; u, t]`, or a list of rows as in Python: `[[w, b], [u, t]]`."""
        is_nested = self.next.text == "["
        rows = [[self.expression()]]
        while sign := self.take(",", ";"):
            is_nested &= sign.text == "," and self.next.text == "["
            rows += [[]] if sign.text == ";" else []
            rows[-1].append(self.expression())
        if is_nested := is_nested and all(map(_is_row, rows[0])):
            rows = [list(row.args) for row in rows[0]]
        cells = [cell for row in rows for cell in row]
        if len({len(row) for row in rows}) > 1:
            raise FormulaError(tr("Every row of a matrix needs as many entries."), token.at)
        if not cells[1:]:
            return cells[0]
        return self.at(token, build, "matrix", *cells, value=len(rows[0]), label=ROWS * is_nested)

    def name(self, name: str, token: Token) -> Node:
        meaning = self.names.get(name)
        if isinstance(meaning, Definition):
            if meaning.subscript:
                self.take("_")
                return meaning.use(name, tuple(self.subscript()))
            called = meaning.parameters and self.next.joined and self.take("(")
            return meaning.use(name, tuple(self.listed(")")) if called else ())
        if name == "x_hat":
            self.take("_")
            table = self.name("X", token)
            return build("row", table, self.subscript()[0], label="x_hat")
        if name == "T":
            raise FormulaError(tr("Write a transpose as X^T."))
        if name == "frac":
            return build("div", self.signed(self.atom), self.signed(self.atom))
        if meaning is None:
            self.expect("(")
            is_derivative = name in ("diff", "Derivative")
            return call(name, self.derivative_arguments() if is_derivative else self.listed(")"))
        if name in ("x", "y") and meaning is COURSE[name]:
            if self.take("["):
                return subscripted(meaning, self.listed("]"))
            if self.take("_") or (self.next.joined and self.next.text in tuple(INDICES)):
                return subscripted(meaning, self.subscript())
            raise FormulaError(tr("{name} needs an index here: write {name}_i.", name=name))
        return replace(meaning, at=token.at) if meaning.op == "index" else meaning

    def sum(self, token: Token) -> Node:
        """`sum(…)` ends at its bracket. `Σ` takes the product after it, as on paper."""
        name, limits = None, []
        if self.take("_"):
            opening = self.take("{", "(")
            name = self.index_name()
            limits += [self.expression()] if opening and self.take("=") else []
            if opening:
                self.expect(CLOSING[opening.text])
            if self.take("^"):
                limits = [*(limits or [number(1)]), self.signed(self.atom).bare]
        if token.text == "Σ" or not self.take("("):
            body = self.signed(lambda: self.product(in_sum=True))
            return self.at(token, summed, body, name, limits)
        node, ranges = self.expression(), []
        while self.take(","):
            self.expect("(")
            inner = self.index_name()
            self.expect(",")
            first = self.expression()
            self.expect(",")
            ranges.append((inner, [first, self.expression()]))
            self.expect(")")
        if ranges and name:
            raise FormulaError(tr("Give the limits of a sum only once."), token.at)
        self.expect(")")
        for bound, ends in ranges or [(name or "", limits)]:
            node = self.at(token, summed, node, bound, ends)
        return node

    def index_name(self) -> str:
        if token := self.take(*INDICES):
            return token.text
        raise FormulaError(tr("An index is needed here: i, j, k or l."), self.next.at)
