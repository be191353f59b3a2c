"""The trees of SymPy's symbols. Symbols of one name and shape are one variable.

A variable keeps its SymPy object as `source`, and what is assumed of it as `facts`: SymPy's names
("positive", "nonzero", "not integer", …), which hold for each entry, or "symmetric" and "diagonal".
"""

from collections.abc import Sequence
from dataclasses import replace

import sympy

from .. import symbols
from ..language import tr
from .faults import Undecided
from .operation_table import Op
from .shapes import ONE, Shape, Side, require_square
from .tree import Node, build, constant, index, number, parts_in, size

INDICES = "ijkl"
SIZES = ("m", "n", "d")
DATA = ("x", "y", "X", "x_table")
MAX_SIDE = 12
REAL = sympy.Dummy(real=True).assumptions0  # what is assumed of every number

DESIGN = Node(Op.SYMBOL, value="X", shape=(("m",), ("n",)))  # row i is x̂ᵢ
FEATURES = Node(Op.SYMBOL, value="x_table", shape=(("m",), ("d",)))  # the entries x_ik
WEIGHTS = Node(Op.SYMBOL, value="w_vec", shape=(("d",), ONE))  # the entries w_k


def column(name: str, label: str = "") -> Node:
    return Node(Op.SYMBOL, value=name, shape=(("m",), ONE), label=label)


def mean(name: str) -> Node:
    """Of a column, such as x̄."""
    return average(f"{name}_bar", build(Op.ENTRY, column(name), index("i")), size("m"))


def average(name: str, entry: Node, count: Node, *subscripts: Node) -> Node:
    total = build(Op.SUM, entry, number(1), count, value="i")
    return build(Op.NAMED, build(Op.DIV, total, count), *subscripts, value=(name, bool(subscripts)))


def side_of(length: sympy.Expr, count: str = "m") -> Side:
    """`count` is the letter for the number of samples."""
    if length.is_Integer and 1 <= length <= MAX_SIDE:
        return ONE * int(length)
    if str(length) == "d + 1":
        return ("n",)
    if length.is_Symbol:
        return ("m",) if str(length) == count else (str(length),)
    if length.is_Add:
        constant_part, rest = length.as_coeff_add()
        return sum((side_of(part, count) for part in (*rest, constant_part) if part != 0), ())
    raise Undecided(tr("A size is a letter, a small whole number, or a sum of these."))


def variable(symbol: sympy.Basic, count: str = "m") -> Node:
    name = str(symbol)
    if isinstance(symbol, sympy.IndexedBase):
        rows, columns = (*(symbol.shape or [symbols.m]), sympy.S.One)[:2]
        node = Node(Op.SYMBOL, value=name, shape=(side_of(rows, count), side_of(columns, count)))
    elif isinstance(symbol, sympy.MatrixSymbol):
        node = _matrix(name, (side_of(symbol.rows, count), side_of(symbol.cols, count)))
    elif isinstance(symbol, sympy.Dummy):
        node = Node(Op.SYMBOL, value=f"{name}{symbol.dummy_index}", label=symbol.name)
    elif name in ("x_bar", "y_bar"):
        node = mean(name[0])
    elif name == count:
        node = size("m", "" if name == "m" else name)
    elif name in SIZES:
        node = size(name)
    else:
        node = index(name) if name in tuple(INDICES) else Node(Op.SYMBOL, value=name)
    return replace(node, facts=_facts(symbol), source=symbol)


def _matrix(name: str, shape: Shape) -> Node:
    if shape == column("y").shape and (name == "Y" or name.endswith("_col")):
        return column("y" if name == "Y" else name.removesuffix("_col"), label=name)
    if name == "X_plus" and shape == DESIGN.shape[::-1]:
        return build(Op.PSEUDOINVERSE, DESIGN)
    return Node(Op.SYMBOL, value=name, shape=shape)


def _facts(symbol: sympy.Basic) -> frozenset[str]:
    if isinstance(symbol, symbols.PositiveDiagonal):
        return frozenset(["symmetric", "diagonal", "positive"])
    if isinstance(symbol, symbols.Diagonal):
        return frozenset(["symmetric", "diagonal"])
    if isinstance(symbol, symbols.Symmetric):
        return frozenset(["symmetric"])
    assumed = symbol.assumptions0.items() - REAL.items()
    return frozenset(name if holds else f"not {name}" for name, holds in assumed)


def symbols_in(nodes: Sequence[Node]) -> list[Node]:
    """The variables, data first, each with all that is assumed of it anywhere in the formulas."""
    found: dict[Node, Node] = {}
    for part in parts_in(nodes, Op.SYMBOL):
        known = found.setdefault(part, part)
        if not part.facts <= known.facts:
            found[part] = replace(known, facts=known.facts | part.facts)
    rank = (*DATA, "w", "b")
    return sorted(
        found.values(), key=lambda s: (rank.index(s.value) if s.value in rank else 9, s.value)
    )


def sizes_in(nodes: Sequence[Node]) -> set[str]:
    """The sizes that the formulas depend on, with d for n."""
    parts = parts_in(nodes)
    found = {name for part in parts for side in part.shape for name in side}
    found |= {part.value for part in parts if part.op == Op.SIZE}
    return {"d" if name == "n" else name for name in found - {"1"}}


def size_symbol(letter: str) -> sympy.Symbol:
    return sympy.Symbol(letter, integer=True, positive=True)


def size_symbols(nodes: Sequence[Node]) -> dict[str, sympy.Symbol]:
    """The writer's own symbol for each size that has one, such as N for m."""
    found = {}
    for part in parts_in(nodes):
        if part.op == Op.SIZE and (part.label or part.source is not None):
            found[part.value] = size_symbol(part.label) if part.source is None else part.source
        elif isinstance(part.source, sympy.MatrixSymbol):
            for side, length in zip(part.shape, part.source.shape, strict=True):
                if length.is_Symbol and len(side) == 1:
                    found.setdefault(side[0], length)
    return found


def size_letters(nodes: Sequence[Node]) -> dict[str, str]:
    return {name: str(symbol) for name, symbol in size_symbols(nodes).items()}


def index_sides(node: Node) -> list[tuple[str, Side]]:
    """The side that each index of an entry or a row runs over."""
    if node.op not in (Op.ENTRY, Op.ROW):
        return []
    shape = node.args[0].shape
    sides = shape if shape[0] != ONE or len(node.args) == 3 else shape[1:]
    places = zip(node.args[1:], sides, strict=False)
    return [(name, side) for place, side in places for name in sorted(place.free)]


def count_of(side: Side) -> Node:
    """Its length, as a formula."""
    lengths = [size(part) for part in side if part != "1"]
    lengths += [number(side.count("1"))] if "1" in side else []
    return build(Op.ADD, *lengths) if lengths[1:] else lengths[0]


def trace(matrix: Node) -> Node:
    """The sum of the diagonal."""
    require_square(matrix.shape)
    side = matrix.shape[0]
    if side == ONE:
        return matrix
    name = next(name for name in "klijp" if name not in matrix.free)
    entry = build(Op.ENTRY, matrix, index(name), index(name))
    return build(Op.SUM, entry, number(1), count_of(side), value=name)


def from_one(place: Node) -> Node:
    """SymPy counts the entries of a matrix from 0, and the course from 1."""
    if (value := constant(place)) is not None:
        return number(value + 1)
    if place.op == Op.ADD and place.args[1:] == (number(-1),):
        return place.args[0]
    return build(Op.ADD, place, number(1))


def sliced(matrix: Node, place: Node) -> Node:
    """SymPy's row `X[i, :]`."""
    label = {"X": "x_hat", "x_table": "x_vec"}.get(matrix.value, "row")
    return build(Op.TRANSPOSE, build(Op.ROW, matrix, from_one(place), label=label))
