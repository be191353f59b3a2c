"""Carries a derived formula into NumPy, through `sympy.lambdify`."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import numpy as np
import sympy

from .. import symbols
from ..errors import InputError
from ..language import tr
from .evaluation import value_of
from .expression.operations import Op
from .expression.shapes import ONE, SCALAR, describe
from .expression.to_sympy import to_sympy
from .expression.tree import Node
from .prover.points import symbols_in
from .reading.formulas import Formula
from .reading.notation import column, mean

ALONG, TOTAL = sympy.Function("along"), sympy.Function("total")
XS, YS = sympy.symbols("xs ys")


def along(values: np.ndarray, depth: int) -> np.ndarray:
    """Each level of nested sums runs along an axis of its own."""
    return values.reshape((-1,) + (1,) * depth)


def total(terms: np.ndarray, depth: int, m: int) -> np.ndarray:
    return np.sum(terms * along(np.ones(m), depth), axis=-1 - depth, keepdims=True)


def lambdify(formula: Formula, *, names: Any = None) -> Callable[..., Any]:
    """A NumPy function of (x, y), or of (X, Y) for a matrix formula, and then of any other symbols.

    It returns a float, a flat array for a vector, or a table.
    """
    node = value_of(formula, names)
    variables = symbols_in([node])
    table = Node(Op.SYMBOL, value="X", shape=(("m",), ("n",)))
    is_matrix = any(s.shape != SCALAR and (s.label or s.value not in ("x", "y")) for s in variables)
    inputs = list(dict.fromkeys([table if is_matrix else column("x"), column("y"), *variables]))
    labels = [
        {"lambda": "lam", "y": "Y" if is_matrix else "y"}.get(s.value, s.value) for s in inputs
    ]
    signature = Signature([Parameter(label, Parameter.POSITIONAL_OR_KEYWORD) for label in labels])

    expr = to_sympy(node)
    expr = expr.doit() if expr.has(sympy.Derivative) else expr
    means = {symbols.x_bar: mean("x"), symbols.y_bar: mean("y")}
    expr = expr.xreplace({bar: to_sympy(tree.args[0]) for bar, tree in means.items()})
    eyes = {
        eye: sympy.MatrixSymbol(f"I_{eye.rows}", *eye.shape) for eye in expr.atoms(sympy.Identity)
    }
    arguments = [to_sympy(symbol) for symbol in inputs]
    if not is_matrix:
        arguments[:2] = XS, YS
    compiled = sympy.lambdify(
        [*arguments, *eyes.values(), symbols.m, symbols.n, symbols.d],
        _vectorised(expr.xreplace(eyes), {}, 0, is_matrix),
        [{"along": along, "total": total, "item": np.ndarray.item}, "numpy"],
    )

    def function(*args: Any, **keywords: Any) -> Any:
        sizes: dict[str, int] = {}
        passed = signature.bind(*args, **keywords).arguments.items()
        arrays = [_checked(s, *pair, sizes) for s, pair in zip(inputs, passed, strict=True)]
        m, n = sizes["m"], sizes.get("n", 2)
        identities = [np.eye(int(eye.rows.subs({symbols.m: m, symbols.n: n}))) for eye in eyes]
        result = np.asarray(compiled(*arrays, *identities, m, n, n - 1), dtype=float)
        if node.shape == SCALAR:
            return result.item()
        return result.ravel() if ONE in node.shape else result.reshape(result.shape[:2])

    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


def _checked(symbol: Node, label: str, value: Any, sizes: dict[str, int]) -> Any:
    array = np.asarray(value, dtype=float)
    array = array.reshape(-1, 1) if array.ndim < 2 else array
    wanted = [
        len(side) if "1" in side else sizes.setdefault(side[0], count)
        for side, count in zip(symbol.shape, array.shape, strict=False)
    ]
    if list(array.shape) != wanted:
        shape = describe(symbol.shape)
        raise InputError(
            tr("{name} must be {shape}, to fit the other values.", name=label, shape=shape)
        )
    return array.item() if symbol.shape == SCALAR else array


def _vectorised(expr: Any, axes: dict[sympy.Symbol, int], depth: int, is_matrix: bool) -> Any:
    if isinstance(expr, sympy.MatrixBase):
        return expr.applyfunc(lambda entry: _vectorised(entry, axes, depth, is_matrix))
    if isinstance(expr, sympy.Sum | sympy.Indexed):
        if isinstance(expr, sympy.Sum) and expr.limits[-1][1:] == (1, symbols.m) and not is_matrix:
            *inner, (index, _, _) = expr.limits
            body = sympy.Sum(expr.function, *inner) if inner else expr.function
            terms = _vectorised(body, axes | {index: depth}, depth + 1, is_matrix)
            whole = TOTAL(terms, depth, symbols.m)
            return whole if depth else sympy.Function("item")(whole)
        if isinstance(expr, sympy.Indexed) and expr.indices[0] in axes:
            return ALONG(XS if expr.base == symbols.x else YS, axes[expr.indices[0]])
    if isinstance(expr, sympy.Sum | sympy.Indexed) or expr in axes:
        raise InputError(tr("lambdify takes sums of xᵢ and yᵢ from 1 to m, or matrices alone."))
    if not expr.has(sympy.Sum, sympy.Indexed, *axes):
        return expr
    return expr.func(*(_vectorised(arg, axes, depth, is_matrix) for arg in expr.args))
