"""Lists, arrays and pandas objects as named columns, whatever their cells hold."""

import sys
from collections.abc import Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from .complaints import numbered_rows

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Category:
    """Stands for a cell of a pandas column of categories, whose code must not pass for a number."""


@dataclass(frozen=True)
class Columns:
    """Columns in their own types. `block` is the same cells as one plain array, if they are one."""

    columns: list[np.ndarray]
    names: tuple[str, ...]
    rows: int
    block: np.ndarray | None = None
    index: Any = None  # pandas' row labels
    labels: tuple[str, ...] = ()  # the columns' labels, if they came with any
    flat: bool = False  # whether the cells came as a 1-D sequence
    notes: tuple[str, ...] = ()  # a data set's

    @property
    def numbered(self) -> bool:
        return self.labels == numbers(len(self.columns))


def numbers(count: int) -> tuple[str, ...]:
    """The labels that pandas gives to columns that bring none."""
    return tuple(map(str, range(count)))


def default_names(letter: str, count: int) -> tuple[str, ...]:
    if count == 1:
        return (letter,)
    return tuple(letter + str(k + 1).translate(SUBSCRIPTS) for k in range(count))


def as_columns(values: Any, letter: str) -> Columns:
    """`letter` is the name of columns that bring none."""
    pandas = sys.modules.get("pandas")  # whoever holds a pandas object has imported pandas
    if pandas and isinstance(values, pandas.Categorical):
        values = pandas.Index(values)
    if pandas and isinstance(values, pandas.Series | pandas.Index | pandas.DataFrame):
        return _from_pandas(values, letter)
    cells = _as_array(values, letter)
    if cells.ndim > 2:
        raise InputError(
            tr(
                "{name} has the shape {shape}. Give a list of numbers, or a table with one row "
                "per sample and one column per feature.",
                name=letter,
                shape=cells.shape,
            )
        )
    if flat := cells.ndim < 2:
        cells = cells.reshape(-1, 1)
    block = None if np.ma.is_masked(cells) else np.asarray(cells)
    columns = list((cells if block is None else block).T)
    return Columns(columns, default_names(letter, len(columns)), len(cells), block, flat=flat)


def _from_pandas(values: Any, letter: str) -> Columns:
    if values.ndim == 1:
        name = letter if values.name is None else str(values.name)
        column = _pandas_column(values)
        index = getattr(values, "index", None)
        return Columns([column], (name,), len(column), column[:, None], index, flat=True)
    labels = tuple(map(str, values.columns))
    names = default_names(letter, len(labels)) if labels == numbers(len(labels)) else labels
    if all(dtype == np.float64 for dtype in values.dtypes):
        block = values.to_numpy()
        return Columns(list(block.T), names, len(values), block, values.index, labels)
    columns = [_pandas_column(column) for _, column in values.items()]
    return Columns(columns, names, len(values), None, values.index, labels)


def _pandas_column(values: Any) -> np.ndarray:
    if values.dtype.name == "category":
        return np.array([Category()] * len(values))
    if isinstance(values.dtype, np.dtype) or not values.isna().any():
        return np.asarray(values.to_numpy())
    cells = np.array(values, dtype=object)
    cells[np.asarray(values.isna())] = None
    return cells


def _as_array(values: Any, letter: str) -> np.ndarray:
    if isinstance(values, np.ndarray) and not values.dtype.names:
        return np.asarray(values) if isinstance(values, np.matrix) else values
    if isinstance(values, Iterator | ValuesView):
        values = list(values)
    unordered = isinstance(values, Mapping | Set | str | bytes | np.ndarray)
    if values is None or unordered or hasattr(values, "toarray") or callable(values):
        raise InputError(
            tr(
                "{name} is of type {type}, which is not a plain list or table of numbers. "
                "Give a list, a NumPy array or a pandas object.",
                name=letter,
                type=type(values).__name__,
            )
        )
    if not isinstance(values, list | tuple):
        return np.asarray(values)
    if any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, values))):
        values = [row.tolist() if np.ma.isMaskedArray(row) else row for row in values]
    try:
        cells = np.asarray(values)
    except ValueError:
        raise _ragged(values, letter) from None
    # To give all cells one type, NumPy turns numbers into text and rounds long integers.
    if cells.dtype.kind in "USc" or (cells.dtype.kind == "f" and (abs(cells) >= 2.0**53).any()):
        return np.array(values, dtype=object)
    return cells


def _ragged(rows: list[Any] | tuple[Any, ...], letter: str) -> InputError:
    lengths = [len(list(row)) if np.iterable(row) else None for row in rows]
    odd = [k for k, length in enumerate(lengths) if length != lengths[0]]
    if not odd:
        return InputError(
            tr("Some cells of {name} are lists. Put one number in each cell.", name=letter)
        )
    return InputError(
        tr(
            "The rows of {name} differ in length: compare row 1 with {rows}. "
            "Give every sample the same number of values.",
            name=letter,
            rows=numbered_rows(odd),
        )
    )
