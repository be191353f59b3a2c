"""The default method: fast where that is safe, and accurate always."""

from dataclasses import dataclass

import numpy as np

from ..data.dataset import DataSet
from . import gram, refined_qr
from .centred import Centred
from .inputs import Samples
from .problems import EPSILON, Array
from .solution import Solution
from .uniqueness import check_row_count

LARGE = 50_000  # cells in [X, y]; below this the accurate solver takes only milliseconds


@dataclass(frozen=True)
class Problem:
    """`epsilons` is the precision that each column of X had before it became float64."""

    data: DataSet
    intercept: bool
    epsilons: Array

    @classmethod
    def of(cls, samples: Samples, intercept: bool) -> "Problem":
        types = [column.dtype for column in samples.x.columns]
        epsilons = [
            max(float(np.finfo(t).eps), EPSILON) if t.kind == "f" else EPSILON for t in types
        ]
        return cls(samples.as_data_set(), intercept, np.array(epsilons))


def solve(problem: Problem) -> Solution:
    """The one best fit. Raises NoUniqueFit if there are many."""
    X, y, intercept = problem.data.X, problem.data.y, problem.intercept
    m, d = X.shape
    check_row_count(m, d + intercept)
    if m * (d + 1) > LARGE and (solution := gram.solve(X, y, intercept, problem.epsilons)):
        return solution
    table = Centred(X, y, intercept, problem.epsilons)
    table.check_unique(problem.data.x_names)
    return refined_qr.solve(table)
