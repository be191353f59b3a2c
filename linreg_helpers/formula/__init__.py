"""What a formula is: its tree, and the ways to and from typed text, LaTeX and SymPy."""

from .as_latex import latex, name_latex
from .as_sympy import to_sympy
from .faults import FormulaError, LimitError, ShapeError, StepError, Undecided, UnknownName
from .operation_table import Op
from .reading.declaring import Notation, defined, notation, read_names
from .reading.formulas import Formula, equation, parse, read, read_together
from .reading.names import COURSE, Definition, Names
from .reading.readings import Reading, readings, settle, sketch, which_one
from .reading.roles import two_meanings
from .reading.scanner import names_written
from .reading.statements import Statement
from .shapes import SCALAR
from .shapes import describe as describe_shape
from .shapes import same as same_shape
from .tree import (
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
from .variables import INDICES, MAX_SIDE, symbols_in

__all__ = [
    "COURSE",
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
    "build",
    "constant",
    "defined",
    "describe_shape",
    "equation",
    "function",
    "index",
    "is_zero",
    "latex",
    "name_latex",
    "names_written",
    "notation",
    "number",
    "parse",
    "product_of",
    "read",
    "read_names",
    "read_together",
    "readings",
    "same_shape",
    "settle",
    "size",
    "sketch",
    "substitute",
    "symbols_in",
    "to_sympy",
    "two_meanings",
    "which_one",
]
