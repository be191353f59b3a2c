"""From whatever the user has to a checked data set."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.dataset import DataSet
from ..errors import InputError
from ..language import tr
from .cells import as_floats, check_rounding
from .problems import quoted
from .tables import Table, as_table


@dataclass(frozen=True)
class Samples:
    """Attributes and targets whose rows pair up. The cells are not yet checked."""

    x: Table
    y: Table
    notes: tuple[str, ...] = ()

    def as_data_set(self) -> DataSet:
        """Its arrays may be the caller's own, so they are only ever read."""
        X, y = as_floats(self.x), as_floats(self.y)
        check_rounding(self.x, X)
        check_rounding(self.y, y)
        return DataSet(X, y[:, 0], self.x.names, self.y.names[0], self.notes)


def prepare(xs: Any, ys: Any = None) -> DataSet:
    """A checked copy of the data: finite float64 numbers, `X` 2-D and `y` 1-D.

    Takes lists, arrays and pandas objects, or one data set in place of both arguments. Data with
    no unique best fit is accepted.
    """
    data = pair_up(xs, ys).as_data_set()
    return replace(data, X=data.X.copy(), y=data.y.copy())


def pair_up(xs: Any, ys: Any) -> Samples:
    if isinstance(ys, DataSet) or isinstance(xs, DataSet) != (ys is None):
        raise InputError(tr("Give both the x values and the y values, or one data set alone."))
    if isinstance(xs, DataSet):
        y = as_table(xs.y, "y")
        samples = Samples(attributes(xs), replace(y, names=(xs.y_name,)), xs.notes)
    else:
        samples = Samples(as_table(xs, "x"), as_table(ys, "y"))
    _check_shapes(samples.x, samples.y)
    _check_indexes(samples.x.index, samples.y.index)
    return samples


def check_intercept(intercept: Any) -> bool:
    if not isinstance(intercept, int | np.bool_) or intercept not in (0, 1):
        raise InputError(
            tr(
                "intercept must be True, to fit b, or False, to keep b at 0. It is {value}.",
                value=repr(intercept),
            )
        )
    return bool(intercept)


def attributes(xs: Any) -> Table:
    if not isinstance(xs, DataSet):
        return as_table(xs, "x")
    table = as_table(xs.X, "x")
    if len(xs.x_names) != len(table.columns):
        raise InputError(
            tr(
                "The data set's columns and names differ in number: {columns} against {names}. "
                "Name each column once.",
                columns=len(table.columns),
                names=len(xs.x_names),
            )
        )
    return replace(table, names=tuple(xs.x_names), named=tuple(xs.x_names) != table.names)


def _check_shapes(x: Table, y: Table) -> None:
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


def _check_indexes(x: Any, y: Any) -> None:
    if x is None or y is None or x.equals(y):
        return
    differ = (k for k, (a, b) in enumerate(zip(x, y, strict=True)) if not _same_label(a, b))
    if (row := next(differ, None)) is not None:
        raise InputError(
            tr(
                "The pandas indexes of x and y disagree: row {row} is labelled {x} in x and {y} "
                "in y. To pair rows by label, pass y.loc[x.index]; to pair them by position, "
                "pass y.to_numpy().",
                row=row + 1,
                x=quoted([x[row]]),
                y=quoted([y[row]]),
            )
        )


def _same_label(a: Any, b: Any) -> bool:
    return a is b or (a == b) is True or (a == b) is np.True_
