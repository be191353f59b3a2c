"""A data set: samples, their targets, and what the columns are called."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..language import tr
from ..markup import escaped, format_number

Array = NDArray[Any]  # of float64
EPSILON = 2.0**-52  # the gap between 1.0 and the next float64
ROWS_SHOWN = 5


@dataclass(frozen=True, eq=False)
class DataSet:
    """`X` has one row per sample and one column per feature; `y` has one number per sample.

    The names are axis labels, with units where they are known. `notes` tells the user what was
    left out or converted on the way in.
    """

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    x_names: tuple[str, ...]
    y_name: str
    notes: tuple[str, ...] = ()
    # What the check of the input remembers: each x column's precision before it became float64,
    # and whether the columns came with pandas' own labels 0, 1, 2, ….
    epsilons: tuple[float, ...] = ()
    numbered: bool = False

    def __repr__(self) -> str:
        return f"DataSet(m={len(self.y)}, x={list(self.x_names)!r}, y={self.y_name!r})"

    def _repr_html_(self) -> str:
        names = (*self.x_names, self.y_name)
        shown = np.column_stack([self.X[:ROWS_SHOWN], self.y[:ROWS_SHOWN]])
        rows = [[format_number(value, 10) for value in row] for row in shown]
        if len(self.y) > ROWS_SHOWN:
            rows.append(["⋮"] * len(names))
        head = "".join(f"<th>{escaped(name)}</th>" for name in names)
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        size = tr("Samples: m = {m}. Features: d = {d}.", m=len(self.y), d=len(self.x_names))
        notes = "".join(f"<p>{escaped(note)}</p>" for note in self.notes)
        return (
            f"<div><p>{size}</p>"
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{notes}</div>"
        )
