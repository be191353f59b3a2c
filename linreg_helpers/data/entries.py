"""A table's cells as finite numbers, or an error that points at the cells at fault."""

import datetime
import math
import numbers
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from .columns import Category, Columns
from .complaints import PrecisionError, named_columns, numbered_rows, out_of_range, quoted
from .dataset import Array

TIMES = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)
HARMLESS_ROUNDING = 1e-12  # as a share of the distance from a column's least value to its greatest


def floats_in(table: Columns) -> Array:
    """A 2-D array, which shares memory with the table if that already holds float64."""
    block = table.block
    if block is not None and block.dtype.kind in "biuf" and block.dtype.itemsize <= 8:
        floats = block.astype(np.float64, copy=False)
        if np.isfinite(floats).all():
            return floats
    _check_cells(table)
    floats = np.empty((table.rows, len(table.columns)), order="F")
    for k, column in enumerate(table.columns):
        try:
            with np.errstate(over="raise"):
                floats[:, k] = column
        except (OverflowError, FloatingPointError):
            floats[:, k] = np.inf
        if not np.isfinite(floats[:, k]).all():
            raise PrecisionError(
                tr(
                    "Column {name} holds numbers beyond 1.8e308, the largest that floating point "
                    "can store. Measure it in larger units.",
                    name=quoted([table.names[k]]),
                )
            )
    return floats


def fractions_in(table: Columns) -> np.ndarray:
    """A 2-D array of Fractions."""
    _check_cells(table)
    columns = [[_fraction(cell) for cell in column] for column in table.columns]
    return np.array(columns, dtype=object).T


def _fraction(cell: Any) -> Fraction:
    """A float is read as the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(cell, numbers.Integral | np.bool_):
        return Fraction(int(cell))
    if isinstance(cell, numbers.Rational):
        return Fraction(int(cell.numerator), int(cell.denominator))
    if isinstance(cell, Decimal) and abs(cell.adjusted()) > 4000:
        raise out_of_range()
    if isinstance(cell, float | np.floating | Decimal):
        return Fraction(str(cell))
    if getattr(cell, "is_irrational", False):  # SymPy's √2
        raise InputError(tr("{value} is not a fraction. Give a decimal in its place.", value=cell))
    return Fraction(str(float(cell)))


def check_rounding(table: Columns, floats: Array, limits: Array | None = None) -> None:
    """Refuse columns, such as nanosecond timestamps, whose differences float64 would blur.

    `limits` is the rounding to allow in each column, where the table alone cannot tell.
    """
    integers = table.block is not None and table.block.dtype.kind in "iu"
    if not floats.size or (integers and max(-floats.min(), floats.max()) < 2**53):
        return
    for k, (name, column) in enumerate(zip(table.names, table.columns, strict=True)):
        kind, size = column.dtype.kind, column.dtype.itemsize
        if size < 8 or (kind == "f" and size == 8):
            continue
        stored = floats[:, k]
        low, high = float(stored.min()), float(stored.max())
        largest, allowed = max(-low, high), HARMLESS_ROUNDING * (high - low)
        if limits is not None:
            allowed = max(allowed, float(limits[k]))
        if math.ulp(largest) / 2 < allowed or (kind in "iu" and largest < 2**53):
            continue
        cells = column.tolist()
        if limits is None and low != 0 and all(cell == cells[0] for cell in cells):
            continue
        for row, (cell, value) in enumerate(zip(cells, stored.tolist(), strict=True)):
            if _blurred(cell, value, allowed):
                raise PrecisionError(
                    tr(
                        "Column {name} has more digits than floating point can store: {value} in "
                        "row {row} would be rounded enough to change the fit. Subtract the "
                        "column's first value from all its values, or use method='exact'.",
                        name=quoted([name]),
                        value=cell,
                        row=row + 1,
                    )
                )


def _blurred(cell: Any, value: float, allowed: float) -> bool:
    if isinstance(cell, numbers.Integral):
        return abs(int(cell) - int(value)) > allowed
    if isinstance(cell, float | np.float32 | np.float16):
        return False
    exact = _fraction(cell)
    return min(abs(exact - Fraction(value)), abs(exact - _fraction(value))) > allowed


def _check_cells(table: Columns) -> None:
    """Raise for the first kind of fault in the table, naming every column that has it."""
    faults = [_faults(column) for column in table.columns]
    for kind in ("category", "time", "text", "complex", "missing", "infinite"):
        columns = [k for k, found in enumerate(faults) if len(found.get(kind, ()))]
        if columns:
            rows = np.unique(np.concatenate([faults[k][kind] for k in columns]))
            example = table.columns[columns[0]][faults[columns[0]][kind][0]]
            names = named_columns([table.names[k] for k in columns])
            raise InputError(_message(kind, names, numbered_rows(rows), str(example)[:40]))


def _faults(column: np.ndarray) -> dict[str, Any]:
    """The rows at fault, by the kind of fault."""
    if np.ma.is_masked(column):
        return {"missing": np.flatnonzero(np.ma.getmaskarray(column))}
    if column.dtype.kind in "biu":
        return {}
    if column.dtype.kind == "f":
        return {
            "missing": np.flatnonzero(np.isnan(column)),
            "infinite": np.flatnonzero(np.isinf(column)),
        }
    found: dict[str, list[int]] = {}
    cells: Sequence[Any] = list(column)
    for row, cell in enumerate(cells):
        if kind := _fault(cell):
            found.setdefault(kind, []).append(row)
    return found


def _fault(cell: Any) -> str | None:
    if isinstance(cell, Category):
        return "category"
    if cell is None or type(cell).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return "missing"
    if isinstance(cell, TIMES) or type(cell).__name__ == "Period":
        return "time"
    if isinstance(cell, numbers.Rational | np.bool_):
        return None
    if isinstance(cell, str | bytes):
        return "text" if cell.strip() else "missing"
    if isinstance(cell, complex | np.complexfloating):
        return "complex"
    if isinstance(cell, Decimal):
        return "missing" if cell.is_nan() else "infinite" if cell.is_infinite() else None
    try:
        value = float(cell)
    except (TypeError, ValueError):
        return "text"
    return "missing" if math.isnan(value) else "infinite" if math.isinf(value) else None


def _message(kind: str, columns: str, rows: str, example: str) -> str:
    if kind == "category":
        return tr(
            "There are categories in {columns}, and their codes are not measurements. Make columns "
            "of 0s and 1s from them with x = pd.get_dummies(x, drop_first=True). If the codes are "
            "measurements after all, convert them with astype(float).",
            columns=columns,
        )
    if kind == "time":
        return tr(
            "There are dates or durations in {columns}, and a slope needs a unit. Turn "
            "them into numbers first, such as days: (t - t.min()) / np.timedelta64(1, 'D').",
            columns=columns,
        )
    if kind == "text":
        return tr(
            "There is text, such as {example}, in {columns}, {rows} (counting "
            "from 1). Convert it to numbers, or leave out those rows or columns.",
            example=quoted([example]),
            columns=columns,
            rows=rows,
        )
    if kind == "complex":
        return tr(
            "There are complex numbers in {columns}, {rows} (counting from 1). "
            "Give real numbers, such as their real parts or absolute values.",
            columns=columns,
            rows=rows,
        )
    if kind == "missing":
        return tr(
            "There are missing values (NaN, None or masked) in {columns}, {rows} "
            "(counting from 1). Fill them in, or remove those rows from both x and y.",
            columns=columns,
            rows=rows,
        )
    return tr(
        "There are infinite values in {columns}, {rows} (counting from 1). "
        "Correct them, or remove those rows from both x and y.",
        columns=columns,
        rows=rows,
    )
