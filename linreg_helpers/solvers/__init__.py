"""Least squares in NumPy. Start reading at `teaching.py`, which holds the lessons' formulas."""

from ..data.arrays import prepare
from ..data.complaints import PrecisionError
from . import teaching
from .descending import gradient_descent
from .descent_run import Descent, Diverged, NotConverged
from .fitting import METHODS, fit
from .result import Fit
from .uniqueness import NoUniqueFit

__all__ = [
    "METHODS",
    "Descent",
    "Diverged",
    "Fit",
    "NoUniqueFit",
    "NotConverged",
    "PrecisionError",
    "fit",
    "gradient_descent",
    "prepare",
    "teaching",
]
