"""Verdicts on the steps of a derivation, for every m and d. See docs/proofs.md."""

from linreg_helpers.proof.derivation import define, given, illustrate, prove, refute, state
from linreg_helpers.proof.numeric import lambdify
from linreg_helpers.proof.parser import parse
from linreg_helpers.proof.problems import FormulaError, LimitError, ShapeError, StepError
from linreg_helpers.proof.step import Step
from linreg_helpers.proof.tools import evaluate, show, split_sums
from linreg_helpers.proof.verdict import Verdict, check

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
