"""Reads a loss that someone has written: its unknowns, its other letters, and the curve it fits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import sympy

from .. import symbols
from ..data.arrays import as_floats
from ..data.dataset import Array
from ..errors import InputError
from ..language import tr
from ..live.figure import finite
from ..live.formula import Expression

# The place and the height of any one point.
X, Y = sympy.Dummy("x", real=True), sympy.Dummy("y", real=True)


@dataclass(frozen=True)
class WrittenLoss:
    """`residual` is an expression in X and Y, which is zero where Y is `curve`."""

    expression: Expression
    unknowns: list[sympy.Symbol]  # one or two
    settings: dict[sympy.Symbol, float]
    columns: dict[sympy.IndexedBase, Array]
    residual: Expression
    curve: Expression


def read_loss(loss: Any, values: Any, curve: Any, count: int) -> WrittenLoss:
    """`values` gives letters their numbers or columns, and there are `count` rows."""
    if not isinstance(loss, sympy.Expr) or loss.has(sympy.MatrixExpr) or not loss.has(sympy.Sum):
        raise InputError(
            tr(
                "The loss must be a SymPy expression that sums over the points, such as"
                " Sum(Abs(y[i] - w*x[i] - b), (i, 1, m)). Text and matrices cannot be drawn."
            )
        )
    loss = _for_rows(loss, count)
    letters = sorted(_letters(loss), key=str)
    names = {str(letter): letter for letter in letters}
    if len(names) < len(letters):
        raise InputError(
            tr("Two different symbols in the loss share a name. Define each letter only once.")
        )
    for entry in loss.atoms(sympy.Indexed):
        if not entry.indices[0].free_symbols.isdisjoint(letters):
            raise InputError(tr("{entry} stands outside its sum.", entry=entry))
    given = _given(values, names)
    columns = {
        base: _column(base, given.pop(base, None), count)
        for base in letters
        if isinstance(base, sympy.IndexedBase)
    }
    free = [letter for letter in letters if letter not in given and letter not in columns]
    for letter in free:
        is_penalty = not any(total.has(letter) for total in loss.atoms(sympy.Sum))
        if letter.is_positive and (len(free) > 2 or is_penalty):
            given[letter] = 1
    unknowns = [letter for letter in free if letter not in given]
    if len(unknowns) not in (1, 2):
        raise InputError(
            tr(
                "A loss is drawn over one or two unknowns, and this one has {count}: {letters}."
                " Any further letter needs a number, as in values={c: 1}.",
                count=len(unknowns),
                letters=", ".join(map(str, unknowns)) or "–",
            )
        )
    settings = {letter: _setting(letter, value) for letter, value in given.items()}
    residual, curve = _find_curve(loss, unknowns) if curve is None else _take_curve(curve, count)
    if _letters(curve) - {X, *settings} != set(unknowns) or curve.has(Y):
        raise _no_curve()
    # The one that moves the whole curve comes second, as b does.
    unknowns.sort(key=lambda u: (not residual.diff(u).has(X), u.name != "w"))
    return WrittenLoss(loss, unknowns, settings, columns, residual, curve)


def _for_rows(expression: Expression, count: int) -> Expression:
    """With the course's own x and y, the means written out, and `count` for m."""
    changes: dict[Any, Expression] = {}
    for total in expression.atoms(sympy.Sum):
        for _, first, last in total.limits:
            if first != 1 or not (last.is_Symbol or last == count):
                raise InputError(tr("Each sum must run over all the points, as (i, 1, m) does."))
            changes[last] = sympy.Integer(count)
    own = {"x": symbols.x, "y": symbols.y}
    changes |= {base: own.get(base.name, base) for base in expression.atoms(sympy.IndexedBase)}
    changes[symbols.m], row = sympy.Integer(count), sympy.Dummy("row", integer=True)
    for mean, column in ((symbols.x_bar, symbols.x), (symbols.y_bar, symbols.y)):
        changes[mean] = sympy.Sum(column[row], (row, 1, count)) / count
    return expression.xreplace(changes)


def _letters(part: Expression) -> set[Any]:
    """The free symbols and the columns, apart from x and y."""
    if isinstance(part, sympy.Symbol | sympy.IndexedBase | sympy.Idx):
        return {part} - {symbols.x, symbols.y}
    bound = part.variables if isinstance(part, sympy.Sum) else []
    found = set().union(*map(_letters, part.args))
    return found - set(bound)


def _given(values: Any, names: dict[str, Any]) -> dict[Any, Any]:
    if not isinstance(values, Mapping):
        raise InputError(tr("values must be a dictionary, as in values={lam: 1, r: weights}."))
    given = {}
    for key, value in values.items():
        name = str(key.base if isinstance(key, sympy.Indexed) else key)
        letter = names.get(name, names.get("lambda") if name == "lam" else None)
        if letter is None:
            raise InputError(tr("The loss has no letter {name} to give a value to.", name=name))
        given[letter] = value
    return given


def _column(base: sympy.IndexedBase, values: Any, count: int) -> Array:
    column = None if values is None else as_floats(values, base.name)
    if column is None or column.shape != (count, 1):
        raise InputError(
            tr(
                "The loss uses {name}[i], which needs one number for each of the {count} points."
                " Give them as values={{name}: [...]}.",
                name=base.name,
                count=count,
            )
        )
    if base.is_nonnegative and (column < 0).any():
        raise _negative(base)
    return column[:, 0]


def _setting(letter: sympy.Symbol, value: Any) -> float:
    value = finite(letter.name, value)
    if letter.is_nonnegative and value < 0:
        raise _negative(letter)
    return float(value)


def _negative(letter: Any) -> InputError:
    return InputError(tr("{name} cannot be negative in this loss.", name=letter.name))


def _find_curve(loss: Expression, unknowns: list[sympy.Symbol]) -> tuple[Expression, Expression]:
    """Solve the loss's residuals for y. All must give one and the same curve."""
    found = []
    for total in sorted(loss.atoms(sympy.Sum), key=sympy.default_sort_key):
        if not total.function.has(*unknowns):
            continue
        index = total.variables[0]
        inner = {part: sympy.Dummy() for part in total.function.atoms(sympy.Sum)}
        term = total.function.xreplace(inner | {symbols.x[index]: X, symbols.y[index]: Y})
        for residual in _residuals(term, unknowns):
            try:
                roots = sympy.solve(residual, Y, check=False, simplify=False)
            except NotImplementedError:
                roots = []
            if len(roots) != 1 or roots[0].has(sympy.I):
                raise _no_curve()
            found.append(sympy.Tuple(residual, roots[0]).xreplace({v: s for s, v in inner.items()}))
    if not found or any(sympy.expand(curve - found[0][1]) != 0 for _, curve in found):
        raise _no_curve()
    residual, curve = found[0]
    return (Y - curve if _letters(residual) - _letters(curve) - {Y} else residual), curve


def _residuals(
    part: Expression, unknowns: list[sympy.Symbol], is_inside: bool = False
) -> Iterator[Expression]:
    """The innermost differences that hold both y and an unknown, inside a power or a function."""
    if not (part.has(Y) and part.has(*unknowns)):
        return
    deeper = is_inside or not (part.is_Add or part.is_Mul)
    inner = [found for argument in part.args for found in _residuals(argument, unknowns, deeper)]
    yield from inner
    if inner or not part.is_Add:
        return
    if part.is_polynomial(Y) and sympy.degree(part, Y) == 2 and part.coeff(Y) != 0:
        yield part.diff(Y) / 2  # a square that has been multiplied out
    elif is_inside:
        yield part


def _take_curve(curve: Any, count: int) -> tuple[Expression, Expression]:
    if not isinstance(curve, sympy.Expr):
        raise _no_curve()
    curve = _for_rows(curve, count).xreplace({symbols.x[symbols.i]: X})
    return Y - curve, curve


def _no_curve() -> InputError:
    return InputError(
        tr(
            "It is not clear which curve this loss fits. Write it with one residual, such as"
            " y[i] - w*x[i] - b, or give the curve in x[i] and the unknowns: curve=w*x[i] + b."
        )
    )
