"""Least squares in NumPy. Start reading at `teaching.py`, which holds the lessons' formulas."""

from .fitting import Fit, fit
from .inputs import prepare

__all__ = ["Fit", "fit", "prepare"]
