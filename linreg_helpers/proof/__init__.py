"""Verdicts on the steps of a derivation, for every m and d. See docs/reference/proofs.md."""

from ..formula import FormulaError, LimitError, ShapeError, StepError
from .checking import check
from .conditions import Condition, condition_text, merged
from .evaluation import counterexample_at, evaluate, lambdify
from .prover.as_written import is_sum_of_squares
from .values.counterexample import Counterexample
from .values.search import spot_check
from .verdict import Verdict, as_a_list, as_equation, can_hold, decide, proved_text

__all__ = [
    "Condition",
    "Counterexample",
    "FormulaError",
    "LimitError",
    "ShapeError",
    "StepError",
    "Verdict",
    "as_a_list",
    "as_equation",
    "can_hold",
    "check",
    "condition_text",
    "counterexample_at",
    "decide",
    "evaluate",
    "is_sum_of_squares",
    "lambdify",
    "merged",
    "proved_text",
    "spot_check",
]
