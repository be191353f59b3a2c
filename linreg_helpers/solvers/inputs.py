"""From whatever the user has to a checked data set."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.arrays import _check_indexes, _check_shapes, attributes
from ..data.columns import Columns, as_columns
from ..data.dataset import DataSet
from ..data.entries import check_rounding, floats_in
from ..errors import InputError
from ..language import tr


@dataclass(frozen=True)
class Samples:
    """Attributes and targets whose rows pair up. The cells are not yet checked."""

    x: Columns
    y: Columns
    notes: tuple[str, ...] = ()

    def as_data_set(self) -> DataSet:
        """Its arrays may be the caller's own, so they are only ever read."""
        X, y = floats_in(self.x), floats_in(self.y)
        check_rounding(self.x, X)
        check_rounding(self.y, y)
        return DataSet(X, y[:, 0], self.x.names, self.y.names[0], self.notes)


def pair_up(xs: Any, ys: Any) -> Samples:
    if isinstance(ys, DataSet) or isinstance(xs, DataSet) != (ys is None):
        raise InputError(tr("Give both the x values and the y values, or one data set alone."))
    if isinstance(xs, DataSet):
        y = as_columns(xs.y, "y")
        samples = Samples(attributes(xs), replace(y, names=(xs.y_name,)), xs.notes)
    else:
        samples = Samples(as_columns(xs, "x"), as_columns(ys, "y"))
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
