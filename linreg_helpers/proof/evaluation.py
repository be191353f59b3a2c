"""The value of a formula at a user's numbers: exactly, or as a NumPy function."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from inspect import Parameter, Signature
from typing import Any

import numpy as np
import sympy

from ..data.arrays import as_floats, as_fractions
from ..errors import InputError
from ..formula.faults import Budget, Undecided
from ..formula.meanings import has_moments, with_sizes
from ..formula.operation_table import Op
from ..formula.reading.declaring import read_names
from ..formula.reading.formulas import Formula, read
from ..formula.reading.names import ALIASES
from ..formula.shapes import ONE, SCALAR, describe
from ..formula.tree import Node, free_in
from ..formula.variables import DESIGN, column, size_letters, sizes_in, symbols_in
from ..language import tr
from .values.arithmetic import Exact, Floating, Rounded
from .values.assumptions import is_allowed
from .values.counterexample import Counterexample, worked_out
from .values.numbers import Undefined, as_sympy
from .values.valuation import Point

WORK = 2_000_000
WORK_PER_VALUE = 1000
LARGEST_SIZE = 10**4


def evaluate(formula: Formula, *, names: Any = None, **values: Any) -> sympy.Basic:
    """The exact value of an expression, or of a step's right side: a number or a matrix."""
    with _explained():
        node = _value_of(formula, names)
        return as_sympy(_point([node], values, Exact()).value(node))


def lambdify(formula: Formula, *, names: Any = None) -> Callable[..., Any]:
    """A NumPy function of (x, y), or of (X, Y) for a matrix formula, and then of any other symbols.

    It returns a float, a flat array for a vector, or a table. Where floats would lose too many
    digits, it works in fractions.
    """
    with _explained():
        node = _value_of(formula, names)
    variables = symbols_in([node])
    is_matrix = any(s.shape not in (SCALAR, column("y").shape) or s.label == "Y" for s in variables)
    inputs = {"X": DESIGN, "Y": column("y")} if is_matrix else {"x": column("x"), "y": column("y")}
    inputs |= {_keyword(s): s for s in variables if s not in inputs.values()}
    keywords = [*inputs, *sorted(node.free)]
    signature = Signature(
        [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in keywords]
    )

    def function(*args: Any, **options: Any) -> Any:
        passed = signature.bind(*args, **options).arguments
        values = {name: value for name, value in passed.items() if value is not None}
        nodes = [node, *(symbol for name, symbol in inputs.items() if name in values)]
        with _explained(), np.errstate(all="ignore"):
            result = np.full((1, 1), np.nan)
            with suppress(Undefined):
                result = _point(nodes, values, Floating()).value(node)
            if not np.isfinite(result).all():
                result = _point(nodes, values, Rounded()).value(node).astype(float)
        if node.shape == SCALAR:
            return result.item()
        return result.flatten() if ONE in node.shape else result.copy()

    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


def counterexample_at(equation: Node, values: Mapping[str, Any]) -> Counterexample | None:
    """The equation worked out at these values, if they are allowed and it is false there."""
    with suppress(Undefined, Undecided):
        [equation] = with_sizes([equation])
        point = _point([equation], values, Exact())
        if all(is_allowed(*pair) for pair in point.values.items()):
            return None if point.satisfies(equation) else worked_out(point, equation)
    return None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Undecided as obstacle:
        raise InputError(str(obstacle)) from None
    except (Undefined, OverflowError):
        raise InputError(
            tr(
                "The formula has no value for these numbers. Look for a division by zero, a "
                "matrix with no inverse, the logarithm or root of a negative number, an index "
                "out of range, or a result that is far too large."
            )
        ) from None


def _value_of(formula: Formula, names: Any) -> Node:
    """An expression, or the right side of an equation or step."""
    node = read(formula, read_names(names))
    return with_sizes([node.args[1] if node.op == Op.EQUATION else node])[0]


def _keyword(symbol: Node) -> str:
    name = symbol.label or symbol.value
    return "lam" if name == "lambda" else name.removesuffix("_col")


def _point(nodes: Sequence[Node], given: Mapping[str, Any], arithmetic: Exact) -> Point:
    """The point with the user's values. Sizes are read from their lengths."""
    if has_moments(nodes):
        raise Undecided(tr("A mean or variance over the noise cannot be worked out from data."))
    given = {ALIASES.get(name, name): value for name, value in given.items()}
    point, letters = Point({}, {}, {}, Budget(WORK), arithmetic), size_letters(nodes)
    as_array = as_floats if arithmetic.kind is float else as_fractions
    free = free_in(nodes)
    for name in sorted(sizes_in(nodes) | {"n"} - {*letters.values()} | {*letters}):
        if (letter := letters.get(name, name)) in given:
            _set_size(point.sizes, name, _whole(letter, given[letter]))
    for symbol in symbols_in(nodes):
        spellings = [symbol.label, symbol.value, *(["Y"] if symbol == column("y") else [])]
        if not (name := next((name for name in spellings if name in given), "")):
            raise _missing(_keyword(symbol))
        array = point.values[symbol] = as_array(given[name], name)
        point.budget.left += WORK_PER_VALUE * array.size
        for side, count in zip(symbol.shape, array.shape, strict=True):
            unknown = [part for part in side if part != "1" and part not in point.sizes]
            if len(unknown) == 1:
                rest = point.length(tuple(part for part in side if part not in unknown))
                _set_size(point.sizes, unknown[0], count - rest)
            if len(unknown) > 1 or not count or point.length(side) != count:
                shape = describe(symbol.shape)
                raise InputError(
                    tr("{name} must be {shape}, to fit the other values.", name=name, shape=shape)
                )
    if "m" not in point.sizes and "x" in given:
        point.sizes["m"] = len(as_array(given["x"], "x"))
    for name in sorted(sizes_in(nodes) - {*point.sizes} | free - {*given}):
        raise _missing(letters.get(name, name))
    point.indices = {name: _whole(name, given[name]) for name in sorted(free)}
    return point


def _set_size(sizes: dict[str, int], name: str, count: int) -> None:
    sizes[name] = count
    if name in ("n", "d"):
        sizes |= {"d": count - 1} if name == "n" else {"n": count + 1}


def _missing(name: str) -> InputError:
    return InputError(tr("The formula needs a value for {name}. Add {name}=…", name=name))


def _whole(name: str, value: Any) -> int:
    if not isinstance(value, int | np.integer | sympy.Integer) or not 0 <= value <= LARGEST_SIZE:
        raise InputError(tr("{name} must be a small whole number.", name=name))
    return int(value)
