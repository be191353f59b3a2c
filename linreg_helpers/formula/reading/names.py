"""The course's names, and the trees that they stand for."""

from dataclasses import dataclass

import sympy

from ... import symbols
from ...language import tr
from .. import shapes
from ..faults import FormulaError
from ..operation_table import Op
from ..tree import Node, build, index, substitute
from ..variables import column, variable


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
        return build(Op.NAMED, body, *arguments, value=(name, self.subscript))


Names = dict[str, Node | Definition]

COUNT = "_count"  # among a lecturer's names, the number of samples. No text can spell it
SYMBOLS: dict[str, Node] = {
    **{
        str(symbol): variable(symbol)
        for symbol in vars(symbols).values()
        if isinstance(symbol, sympy.Symbol | sympy.MatrixSymbol | sympy.IndexedBase)
    },
    "l": index("l"),
    "x_col": column("x", "x_col"),
    "ones": Node(Op.ONES, shape=column("x").shape),
    "I": Node(Op.IDENTITY, shape=(("n",), ("n",)), label="I"),
    "pi": Node(Op.PI),
}
COURSE: Names = {name: node for name, node in SYMBOLS.items() if name != "r"}
ALIASES = {"lam": "lambda", "what_star": "w_hat_star"} | {
    name.replace("_", ""): name for name in SYMBOLS if name.count("_") == 1
}  # how `evaluate` may be given a value
