"""Derivations: SymPy carries out each step, and the checker proves it."""

from . import moves
from .board import board, results, step_through
from .minimum.working import minimise
from .moves.summation import taken_apart as split_sums
from .routes import derivative
from .showing import show, source
from .starts import define, given, illustrate, prove, refute, state
from .step import Step

__all__ = [
    "Step",
    "board",
    "define",
    "derivative",
    "given",
    "illustrate",
    "minimise",
    "moves",
    "prove",
    "refute",
    "results",
    "show",
    "source",
    "split_sums",
    "state",
    "step_through",
]
