"""Exercises with immediate feedback. See docs/exercises.md."""

from . import forms
from .bank import exercise
from .capstone import derive
from .choices import choose, find_false_line, predict
from .computing import compute
from .next_lines import next_line

__all__ = [
    "choose",
    "compute",
    "derive",
    "exercise",
    "find_false_line",
    "forms",
    "next_line",
    "predict",
]
