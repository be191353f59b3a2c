"""Exercises with immediate feedback. See docs/exercises.md."""

from . import forms
from .bank import exercise
from .base import Exercise, Line, Option
from .capstone import derive
from .choices import choose, find_false_line, predict
from .computing import compute
from .feedback import Feedback
from .next_lines import next_line
from .recipes import rebuild

__all__ = [
    "Exercise",
    "Feedback",
    "Line",
    "Option",
    "choose",
    "compute",
    "derive",
    "exercise",
    "find_false_line",
    "forms",
    "next_line",
    "predict",
    "rebuild",
]
