"""The names that a formula may use, and the trees that they stand for."""

from dataclasses import dataclass, replace

import sympy

from ... import symbols
from ...language import tr
from ..errors import FormulaError, Undecided
from ..expression import shapes
from ..expression.shapes import ONE, Side
from ..expression.tree import Node, build, index, number, size, substitute

INDICES = "ijkl"
SIZES = ("m", "n", "d")
MAX_SIDE = 12


@dataclass(frozen=True)
class Definition:
    """What a name such as E, f(xᵢ) or rᵢ stands for."""

    body: Node
    parameters: tuple[Node, ...] = ()
    subscript: bool = False

    def use(self, name: str, arguments: tuple[Node, ...] = ()) -> Node:
        body = self.body
        if arguments:
            if len(arguments) != len(self.parameters):
                raise FormulaError(
                    tr("{name} takes {count} arguments.", name=name, count=len(self.parameters))
                )
            for parameter, argument in zip(self.parameters, arguments, strict=True):
                shapes.require_same(parameter.shape, argument.shape)
            body = substitute(body, dict(zip(self.parameters, arguments, strict=True)))
        return build("named", body, *arguments, value=(name, self.subscript))


Names = dict[str, Node | Definition]


def side_of(length: sympy.Expr) -> Side:
    if length.is_Integer and 1 <= length <= MAX_SIDE:
        return ONE * int(length)
    if str(length) in (*SIZES, "d + 1"):
        return ("n",) if str(length) == "d + 1" else (str(length),)
    raise Undecided(tr("The checker knows the sizes m, d and n, and small whole numbers."))


def column(name: str, label: str = "") -> Node:
    return Node("symbol", value=name, shape=(("m",), ONE), label=label)


def mean(name: str) -> Node:
    entry = build("entry", column(name), index("i"))
    total = build("sum", entry, number(1), size("m"), value="i")
    return Definition(build("div", total, size("m"))).use(f"{name}_bar")


def variable(symbol: sympy.Basic) -> Node:
    """The tree of a SymPy symbol. Symbols of one name and shape are one variable."""
    name = str(symbol)
    if isinstance(symbol, sympy.IndexedBase):
        return column(name)
    if isinstance(symbol, sympy.MatrixSymbol):
        shape = side_of(symbol.rows), side_of(symbol.cols)
        if name in ("Y", "x_col") and shape == column("y").shape:
            return column(name[0].lower(), label=name)
        return Node("symbol", value=name, shape=shape)
    if isinstance(symbol, sympy.Dummy):
        return Node("symbol", value=f"{name}{symbol.dummy_index}", label=symbol.name)
    if name in ("x_bar", "y_bar"):
        return mean(name[0])
    if name in SIZES:
        return size(name)
    return index(name) if name in tuple(INDICES) else Node("symbol", value=name)


SYMPY_SYMBOLS = [
    value
    for value in vars(symbols).values()
    if isinstance(value, sympy.Symbol | sympy.MatrixSymbol | sympy.IndexedBase)
]
ATTRIBUTES = Node("symbol", value="x_table", shape=(("m",), ("d",)))  # the entries x_ik

COURSE: Names = {
    **{str(symbol): variable(symbol) for symbol in SYMPY_SYMBOLS},
    "l": index("l"),
    "x_col": replace(column("x"), label="x_col"),
    "ones": Node("ones", shape=(("m",), ONE)),
    "I": Node("identity", shape=(("n",), ("n",)), label="I"),
}
ALIASES = {"lam": "lambda", "wstar": "w_star", "bstar": "b_star", "Xplus": "X_plus"} | {
    name.replace("_", ""): name
    for name in ("x_bar", "y_bar", "w_hat", "x_hat", "w_vec", "x_vec", "x_col")
}
ALIASES["what_star"] = "w_hat_star"
