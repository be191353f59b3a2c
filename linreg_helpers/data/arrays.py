"""The one check of whatever numbers a user hands over: lists, arrays and pandas objects."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from .columns import Columns, as_columns, numbers
from .complaints import numbered_rows, quoted
from .dataset import EPSILON, Array, DataSet
from .entries import check_rounding, floats_in, fractions_in


def as_floats(values: Any, name: str) -> Array:
    """Finite float64 numbers in 2-D: a list is one column, and a number is 1 × 1.

    The result may share memory with `values`.
    """
    return _numbers(as_columns(values, name), exact=False)


def as_fractions(values: Any, name: str) -> np.ndarray:
    """The same in Fractions. A float is read as the decimal that it prints as."""
    return _numbers(as_columns(values, name), exact=True)


def prepare(xs: Any, ys: Any = None) -> DataSet:
    """A checked copy of the data: finite float64 numbers, `X` 2-D and `y` 1-D.

    Takes lists, arrays and pandas objects, or one data set in place of both arguments. Data with
    no unique best fit is accepted.
    """
    data = as_data_set(*paired(xs, ys))
    return replace(data, X=data.X.copy(), y=data.y.copy())


def paired(xs: Any, ys: Any) -> tuple[Columns, Columns]:
    """Features and targets whose rows pair up. The cells are not yet checked."""
    if isinstance(ys, DataSet) or isinstance(xs, DataSet) != (ys is None):
        raise InputError(tr("Give both the x values and the y values, or one data set alone."))
    x = features(xs)
    y = (
        as_columns(ys, "y")
        if ys is not None
        else replace(as_columns(xs.y, "y"), names=(xs.y_name,))
    )
    _check_shapes(x, y)
    _check_indexes(x.index, y.index, "y")
    return x, y


def as_data_set(x: Columns, y: Columns, exact: bool = False) -> DataSet:
    """The arrays may be the caller's own, so they are only ever read. `exact` gives Fractions."""
    types = [column.dtype for column in x.columns]
    epsilons = [max(float(np.finfo(t).eps), EPSILON) if t.kind == "f" else EPSILON for t in types]
    X, Y = _numbers(x, exact), _numbers(y, exact)
    return DataSet(X, Y[:, 0], x.names, y.names[0], x.notes, tuple(epsilons), x.numbered)


def as_weights(values: Any, x: Columns, y: Columns, exact: bool = False) -> np.ndarray:
    """One weight for each sample, and 1 if `values` is None."""
    table = as_columns(np.ones(x.rows) if values is None else values, "weights")
    if (table.rows, len(table.columns)) != (x.rows, 1):
        raise InputError(
            tr(
                "There are {count} weights for {m} samples. Give a list with one for each sample.",
                count=table.rows * len(table.columns),
                m=x.rows,
            )
        )
    _check_indexes(y.index if x.index is None else x.index, table.index, "weights")
    weights = (fractions_in if exact else floats_in)(table)[:, 0].copy()
    if len(negative := np.flatnonzero(weights < 0)):
        raise InputError(
            tr(
                "There are negative weights in {rows} (counting from 1). A weight is 0 or more.",
                rows=numbered_rows(negative),
            )
        )
    if not weights.any():
        raise InputError(tr("All the weights are 0, so no sample counts. Make some positive."))
    return weights


def _numbers(table: Columns, exact: bool) -> np.ndarray:
    if exact:
        return fractions_in(table)
    floats = floats_in(table)
    check_rounding(table, floats)
    return floats


def features(xs: Any) -> Columns:
    if not isinstance(xs, DataSet):
        return as_columns(xs, "x")
    table = as_columns(xs.X, "x")
    if len(xs.x_names) != len(table.columns):
        raise InputError(
            tr(
                "The data set's columns and names differ in number: {columns} against {names}. "
                "Name each column once.",
                columns=len(table.columns),
                names=len(xs.x_names),
            )
        )
    names = tuple(xs.x_names)
    labels = names if names != table.names else numbers(len(names)) if xs.numbered else ()
    return replace(table, names=names, labels=labels, notes=xs.notes)


def _check_shapes(x: Columns, y: Columns) -> None:
    if not (x.rows and y.rows and x.columns and y.columns):
        raise InputError(tr("The data is empty. Give at least one sample, with its x and its y."))
    if len(y.columns) > 1:
        raise InputError(
            tr(
                "y has {count} columns, but a fit predicts one number per sample. "
                "Give y as a list or as a single column.",
                count=len(y.columns),
            )
        )
    if x.rows != y.rows and len(x.columns) == y.rows > 1:
        raise InputError(
            tr(
                "x is a {rows} × {columns} table, but y has {columns} values. Each "
                "sample must be a row of x, so transpose it: np.transpose(x).",
                rows=x.rows,
                columns=y.rows,
            )
        )
    if x.rows != y.rows:
        raise InputError(
            tr(
                "The lengths differ: x has length {x} and y has {y}. Give one y for each sample.",
                x=x.rows,
                y=y.rows,
            )
        )


def _check_indexes(x: Any, y: Any, name: str) -> None:
    if x is None or y is None or x.equals(y):
        return
    differ = (k for k, (a, b) in enumerate(zip(x, y, strict=True)) if not _same_label(a, b))
    if (row := next(differ, None)) is not None:
        raise InputError(
            tr(
                "The pandas indexes disagree: row {row} is labelled {x} in the samples and {y} in "
                "{name}. To pair rows by label, pass {name}.loc[x.index]; to pair them by "
                "position, pass {name}.to_numpy().",
                name=name,
                row=row + 1,
                x=quoted([x[row]]),
                y=quoted([y[row]]),
            )
        )


def _same_label(a: Any, b: Any) -> bool:
    return a is b or (a == b) is True or (a == b) is np.True_
