"""A data set: samples, their targets, and what the columns are called."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class DataSet:
    """`X` has one row per sample and one column per attribute; `y` has one number per sample.

    The names are axis labels, with units where they are known. `notes` tells the user what was
    left out or converted on the way in.
    """

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    x_names: tuple[str, ...]
    y_name: str
    notes: tuple[str, ...] = ()
