"""The functions and subscripts of typed text, as trees."""

from ...language import tr
from ..errors import FormulaError
from ..expression.shapes import ONE, SCALAR, Side, require_square
from ..expression.tree import Node, build, constant, index, number, size
from .notation import ATTRIBUTES, COURSE, MAX_SIDE, SIZES

SUMS = ("sum", "Sum", "Σ")
OF_ONE = {name: name for name in ("norm", "abs", "sqrt", "det", "transpose")} | {
    "Abs": "abs",
    "Determinant": "det",
    "Transpose": "transpose",
}
REWRITINGS = ("doit", "expand", "simplify")  # SymPy's methods that keep the value
ROWS = "rows"  # labels a matrix typed as a list of rows; SymPy reads a flat list as a column
FUNCTIONS = (
    *OF_ONE,
    *REWRITINGS,
    *("Matrix", "trace", "Trace"),
    *("inv", "Inverse", "diff", "Derivative", "Rational", "Identity", "ZeroMatrix", "Eq", "S"),
)


def call(name: str, arguments: list[Node]) -> Node:
    match name, arguments:
        case _, [operand] if name in OF_ONE:
            return build(OF_ONE[name], operand)
        case "inv" | "Inverse", [operand]:
            return build("pow", operand, number(-1))
        case "diff" | "Derivative", [function, _, *_]:
            for variable in _repeated(arguments[1:]):
                function = build("diff", function, variable.bare)
            return function
        case _, [operand] if name in ("Rational", "S", *REWRITINGS):
            return operand
        case "trace" | "Trace", [operand]:
            return trace(operand)
        case "Rational", [top, bottom]:
            return build("div", top, bottom)
        case "Identity", [length]:
            return Node("identity", shape=(_side(length), _side(length)))
        case "ZeroMatrix", [rows, columns]:
            return Node("zero", shape=(_side(rows), _side(columns)))
        case "Matrix", [listed]:
            is_flat = listed.value == len(listed.args) and listed.label != ROWS
            return (
                build("matrix", *listed.args, value=1)
                if listed.op == "matrix" and is_flat
                else listed
            )
        case "Eq", [left, right]:
            return build("equation", left, right)
    raise FormulaError(tr("“{name}” has the wrong number of arguments here.", name=name))


def trace(matrix: Node) -> Node:
    """The sum of the diagonal."""
    require_square(matrix.shape)
    if matrix.shape == SCALAR:
        return matrix
    side = matrix.shape[0]
    lengths = [size(part) for part in side if part != "1"]
    lengths += [number(side.count("1"))] if "1" in side else []
    last = build("add", *lengths) if lengths[1:] else lengths[0]
    name = next(name for name in ("k", "l", "i", "j", "p") if name not in matrix.free)
    return summed(build("entry", matrix, index(name), index(name)), name, [number(1), last])


def _repeated(variables: list[Node]) -> list[Node]:
    """`diff(E, w, 2)` is `diff(E, w, w)`."""
    result: list[Node] = []
    for node in variables:
        is_count = result and node.op == "number" and node.value in (1, 2, 3, 4)
        result += result[-1:] * (int(node.value) - 1) if is_count else [node]
    return result


def _side(length: Node) -> Side:
    if length.op == "size":
        return (length.value,)
    if length == build("add", size("d"), number(1)):
        return ("n",)
    if (count := constant(length)) in range(1, MAX_SIDE + 1):
        return ONE * int(count or 0)
    raise FormulaError(tr("The checker knows the sizes m, d and n, and small whole numbers."))


def from_one(place: Node) -> Node:
    """SymPy counts the entries of a matrix from 0, and the course from 1."""
    if (value := constant(place)) is not None:
        return number(value + 1)
    if place.op == "add" and place.args[1:] == (number(-1),):
        return place.args[0]
    return build("add", place, number(1))


def subscripted(base: Node, places: list[Node], brackets: bool = False) -> Node:
    if base == COURSE["w"]:
        vector = COURSE["w_vec"]
        assert isinstance(vector, Node)
        return build("entry", vector, *places)
    if base == COURSE["x"] and len(places) == 2:
        return build("entry", ATTRIBUTES, *places)
    if base == COURSE["x_vec"] and len(places) == 1 and not places[0].free & set("kl"):
        return build("row", ATTRIBUTES, *places, label="x_vec")
    if base.op == "identity" and len(places) == 1 and places[0].op == "size":
        return call("Identity", places)
    if brackets and (len(places) == 2 or constant(places[0]) is not None):
        places = [from_one(place) for place in places]
    return build("entry", base, *places)


def sliced(matrix: Node, place: Node) -> Node:
    """SymPy's row `X[i, :]`."""
    label = {"X": "x_hat", "x_table": "x_vec"}.get(matrix.value, "row")
    return build("transpose", build("row", matrix, from_one(place), label=label))


def summed(body: Node, name: str | None, limits: list[Node]) -> Node:
    """Unless told, a sum runs over the first index left in it, as far as that index can go."""
    name = name or min(body.free, default="i")
    first = limits[0] if limits else number(1)
    last = limits[1] if limits[1:] else _reach(body, name)
    return build("sum", body, first, last, value=name)


def _reach(body: Node, name: str) -> Node:
    for node in body.walk():
        if node.op in ("entry", "row") and name in node.free:
            shape = node.args[0].shape
            sides = shape if shape[0] != ONE or len(node.args) == 3 else shape[1:]
            for place, side in zip(node.args[1:], sides, strict=False):
                if name in place.free and len(side) == 1 and side[0] in SIZES:
                    return size(side[0])
    return size("m")
