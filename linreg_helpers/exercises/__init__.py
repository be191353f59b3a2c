"""Exercises with immediate feedback. See docs/reference/exercises.md."""

from . import forms
from .bank import exercise
from .base import Exercise
from .choices import choose, find_false_line, predict
from .computing import compute
from .derivations import derive, show_that
from .feedback import Feedback
from .next_lines import next_line
from .own_lines.chains import scratch
from .recipes import rebuild

__all__ = [
    "Exercise",
    "Feedback",
    "choose",
    "compute",
    "derive",
    "exercise",
    "find_false_line",
    "forms",
    "next_line",
    "predict",
    "rebuild",
    "scratch",
    "show_that",
]
