"""Verdicts on the steps of a derivation, for every m and d. See docs/proofs.md."""

from .checking import check
from .conditions import Condition, condition_text, merged
from .evaluation import counterexample_at, evaluate, lambdify
from .expression.latex import latex, name_latex
from .expression.operation_table import Op
from .expression.shapes import SCALAR
from .expression.shapes import describe as describe_shape
from .expression.shapes import same as same_shape
from .expression.to_sympy import to_sympy
from .expression.tree import (
    Node,
    build,
    constant,
    function,
    index,
    is_zero,
    number,
    product_of,
    size,
    substitute,
)
from .expression.variables import INDICES, MAX_SIDE, symbols_in
from .faults import FormulaError, LimitError, ShapeError, StepError, Undecided, UnknownName
from .reading.declaring import Notation, defined, notation, read_names
from .reading.formulas import Formula, equation, parse, read
from .reading.names import COURSE, Definition, Names
from .reading.readings import Reading, readings, settle, sketch, which_one
from .reading.statements import Statement
from .values.counterexample import Counterexample
from .values.search import spot_check
from .verdict import Verdict, as_a_list, as_equation, decide, proved_text

__all__ = [
    "COURSE",
    "Condition",
    "Counterexample",
    "Definition",
    "Formula",
    "FormulaError",
    "INDICES",
    "LimitError",
    "MAX_SIDE",
    "Names",
    "Node",
    "Notation",
    "Op",
    "Reading",
    "SCALAR",
    "ShapeError",
    "Statement",
    "StepError",
    "Undecided",
    "UnknownName",
    "Verdict",
    "as_equation",
    "build",
    "check",
    "condition_text",
    "constant",
    "counterexample_at",
    "decide",
    "defined",
    "describe_shape",
    "equation",
    "evaluate",
    "function",
    "index",
    "is_zero",
    "lambdify",
    "latex",
    "as_a_list",
    "merged",
    "name_latex",
    "notation",
    "number",
    "parse",
    "product_of",
    "proved_text",
    "read",
    "read_names",
    "readings",
    "same_shape",
    "settle",
    "size",
    "sketch",
    "spot_check",
    "substitute",
    "symbols_in",
    "to_sympy",
    "which_one",
]
