"""Reads a formula in any of the forms in which it may be given."""

import re
from collections.abc import Mapping
from fractions import Fraction
from numbers import Rational
from typing import Any

import sympy

from ...language import tr
from ..errors import FormulaError
from ..expression.from_sympy import from_sympy
from ..expression.tree import Node, build, index, number
from .notation import ALIASES, INDICES, Definition, Names
from .parser import parse
from .scanner import plain

Formula = Any  # text, a SymPy object, a number, a tree, a step, or a pair (left side, right side)
HEAD = re.compile(r"\s*([A-Za-z]+(?:_[A-Za-z]{3,})*)(?:_([ijkl])|\((.+)\))?\s*")


def read(formula: Formula, names: Names | None = None) -> Node:
    formula = getattr(formula, "line", formula)
    if isinstance(formula, Node):
        return formula
    if isinstance(formula, str):
        return parse(formula, names, free=INDICES)
    if isinstance(formula, tuple) and len(formula) == 2:
        return equation(read(formula[0], names), read(formula[1], names))
    if isinstance(formula, sympy.Basic | sympy.MatrixBase):
        return from_sympy(formula)
    if isinstance(formula, Rational) and not isinstance(formula, bool):
        return number(Fraction(int(formula.numerator), int(formula.denominator)))
    if isinstance(formula, float):
        return from_sympy(sympy.Float(formula))
    raise FormulaError(tr("A formula is text, a SymPy expression or a number. Use = and not ==."))


def equation(left: Node, right: Node) -> Node:
    if "equation" in (left.op, right.op):
        raise FormulaError(tr("An equation can only be compared with another equation."))
    return build("equation", left, right)


def read_names(*sources: Any) -> Names:
    """Gather names from steps, dictionaries such as {"E(w, b)": "…"}, and lists of both."""
    names: Names = {}
    pending = list(sources)
    while pending:
        source = pending.pop(0)
        if isinstance(source, list | tuple):
            pending[:0] = source
        elif isinstance(source, Mapping):
            for head, meaning in source.items():
                names |= defined(head, meaning, names)
        elif source is not None:
            names |= source.names
    return names


def defined(head: str, meaning: Formula, names: Names) -> Names:
    """Define `H`, `E(w, b)` or `r_i`. A lone SymPy symbol makes the name a variable."""
    if isinstance(meaning, Definition | Node) and head.isidentifier():
        return {head: meaning}
    if not (found := HEAD.fullmatch(plain(head)[0])):
        raise FormulaError(tr("A name to be defined looks like H, E(w, b) or r_i."))
    name, subscript, listed = ALIASES.get(found[1], found[1]), found[2], found[3]
    body = read(meaning, names)
    if body.op == "equation":
        raise FormulaError(tr("A line may have only one equals sign."))
    if isinstance(meaning, sympy.Symbol | sympy.MatrixSymbol) and not (subscript or listed):
        return {name: body}
    if subscript:
        return {name: Definition(body, (index(subscript),), subscript=True)}
    parameters = tuple(read(text, names) for text in listed.split(",")) if listed else ()
    return {name: Definition(body, parameters)}
