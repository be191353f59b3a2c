"""Derivations: SymPy carries out each step, and the checker proves it."""

from .showing import show, split_sums
from .starts import define, given, illustrate, prove, refute, state
from .step import Step

__all__ = [
    "Step",
    "define",
    "given",
    "illustrate",
    "prove",
    "refute",
    "show",
    "split_sums",
    "state",
]
