"""The names that a formula may use, and the trees that they stand for."""

from dataclasses import dataclass, replace

import sympy

from ... import symbols
from ...language import tr
from ..errors import FormulaError
from ..expression import shapes
from ..expression.shapes import ONE
from ..expression.tree import Node, build, index, substitute
from ..expression.variables import ATTRIBUTES, INDICES, MAX_SIDE, SIZES, column, mean, variable  # noqa: F401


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


SYMPY_SYMBOLS = [
    value
    for value in vars(symbols).values()
    if isinstance(value, sympy.Symbol | sympy.MatrixSymbol | sympy.IndexedBase)
    and value is not symbols.r
]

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
