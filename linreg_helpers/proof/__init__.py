"""Verdicts on the steps of a derivation, for every m and d. See docs/proofs.md."""

from .errors import FormulaError, LimitError, ShapeError, StepError, Undecided
from .evaluation import evaluate
from .expression.latex import latex, name_latex
from .expression.operations import Op
from .expression.to_sympy import to_sympy
from .expression.tree import Node, build
from .numeric import lambdify
from .prover.counterexample import Counterexample
from .prover.equality import Condition
from .reading.formulas import Formula, equation, read, read_names
from .reading.notation import Names
from .reading.parser import parse
from .verdict import Verdict, check, condition_text, decide

__all__ = [
    "Condition",
    "Counterexample",
    "Formula",
    "FormulaError",
    "LimitError",
    "Names",
    "Node",
    "Op",
    "ShapeError",
    "StepError",
    "Undecided",
    "Verdict",
    "build",
    "check",
    "condition_text",
    "decide",
    "equation",
    "evaluate",
    "lambdify",
    "latex",
    "name_latex",
    "parse",
    "read",
    "read_names",
    "to_sympy",
]
