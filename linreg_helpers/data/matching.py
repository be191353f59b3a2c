"""New samples for a fitted model, with their columns in the order that it was fitted in."""

from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..language import tr
from .arrays import features
from .columns import Columns, default_names, numbers
from .complaints import named_columns, quoted
from .dataset import DataSet


def matching(xs: Any, fitted: DataSet) -> Columns:
    """Columns go by label. They go by position if one side has no labels, or only 0, 1, 2, …."""
    table, d = features(xs), len(fitted.x_names)
    unnamed = fitted.x_names == default_names("x", d)
    wanted = numbers(d) if unnamed and fitted.numbered else fitted.x_names
    if d > 1 and table.flat:
        table = _as_one_sample(table, wanted)
    if table.labels and table.labels != wanted:
        unclear = [
            label for label in wanted if table.labels.count(label) != 1 or wanted.count(label) > 1
        ]
        if not unclear:
            columns = [table.columns[table.labels.index(label)] for label in wanted]
            return replace(table, columns=columns, names=fitted.x_names, block=None)
        if len(unclear) < d or not (unnamed or table.numbered):
            raise InputError(
                tr(
                    "The fit needs exactly one column for each of {needed}, but the table has "
                    "{found}. Rename its columns, or pass an array with the columns in order.",
                    needed=quoted(unclear),
                    found=quoted(table.labels),
                )
            )
    if len(table.columns) != d:
        raise InputError(
            tr(
                "The number of columns in x is {count}, but the fit needs {d}. Give one row "
                "per sample, with the {columns}.",
                d=d,
                count=len(table.columns),
                columns=named_columns(fitted.x_names),
            )
        )
    return replace(table, names=fitted.x_names)


def _as_one_sample(table: Columns, wanted: tuple[str, ...]) -> Columns:
    """A flat list as one row, if it can be. A pandas row has the columns' labels as its index."""
    index = [] if table.index is None else list(table.index)
    labels = tuple(map(str, index))
    known = bool(set(labels) & set(wanted))
    if not known and table.rows != len(wanted):
        return table
    if not known and not all(isinstance(label, str) for label in index):
        labels = ()
    cells = list(table.columns[0].reshape(-1, 1))
    return Columns(cells, default_names("x", table.rows), 1, labels=labels)
