"""Verdicts on the steps of a derivation, for every m and d. See docs/proofs.md."""

from .derivation import define, given, illustrate, prove, refute, state
from .numeric import lambdify
from .parser import parse
from .problems import FormulaError, LimitError, ShapeError, StepError
from .step import Step
from .tools import evaluate, show, split_sums
from .verdict import Verdict, check

__all__ = [
    "FormulaError",
    "LimitError",
    "ShapeError",
    "Step",
    "StepError",
    "Verdict",
    "check",
    "define",
    "evaluate",
    "given",
    "illustrate",
    "lambdify",
    "parse",
    "prove",
    "refute",
    "show",
    "split_sums",
    "state",
]
