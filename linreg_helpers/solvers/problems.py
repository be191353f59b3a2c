"""The ways in which a fit can fail, and how a message points at rows and columns."""

from typing import Any

from numpy.typing import NDArray

from ..data.complaints import PrecisionError, named_columns, out_of_range, quoted  # noqa: F401
from ..errors import InputError

Array = NDArray[Any]  # of float64
EPSILON = 2.0**-52  # the gap between 1.0 and the next float64


class NoUniqueFit(InputError):
    """Many fits are equally good: a column is constant or dependent, or rows are too few."""
