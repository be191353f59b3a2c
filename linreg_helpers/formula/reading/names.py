"""The course's names, and the trees that they stand for."""

from dataclasses import dataclass

import sympy

from ... import symbols
from ...language import tr
from .. import shapes
from ..faults import FormulaError
from ..operation_table import Op
from ..tree import Node, build, index, substitute
from ..variables import column, symbols_in, variable

WEIGHT_LETTERS = ("w", "beta", "theta", "W", "omega")  # a number, or a column beside X
COEFFICIENTS = (*WEIGHT_LETTERS, "b")


def stem_of(name: str) -> str:
    """The w of `w_hat_star`."""
    return name.partition("_")[0]


def weights_in(formula: Node) -> list[Node]:
    columns = (symbol for symbol in symbols_in([formula]) if symbol.shape[1] == shapes.ONE)
    return [symbol for symbol in columns if stem_of(symbol.value) in COEFFICIENTS]


@dataclass(frozen=True)
class Definition:
    """What a name such as E, f(xᵢ) or rᵢ stands for."""

    body: Node
    parameters: tuple[Node, ...] = ()
    subscript: bool = False

    @property
    def variables(self) -> tuple[Node, ...]:
        """What its arguments stand for. Where none were listed, these are its weights."""
        return self.parameters or tuple(weights_in(self.body))

    def use(self, name: str, arguments: tuple[Node, ...] = ()) -> Node:
        body = self.body
        if arguments:
            if len(arguments) != len(variables := self.variables):
                raise FormulaError(
                    tr("{name} takes {count} arguments.", name=name, count=len(variables))
                )
            for own, argument in zip(variables, arguments, strict=True):
                shapes.require_same(own.shape, argument.shape)
            body = substitute(body, dict(zip(variables, arguments, strict=True)))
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
