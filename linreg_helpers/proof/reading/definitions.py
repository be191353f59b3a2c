"""Names that an author defines, such as E(w, b), rᵢ or R²."""

import re
from collections.abc import Mapping
from typing import Any

import sympy

from ...language import tr
from ..expression.operation_table import Op
from ..expression.tree import Node, index
from ..faults import FormulaError
from .formulas import Formula, together
from .names import Definition, Names
from .scanner import ACCENTS, GREEK_NAMES, MARK_NAMES
from .spelling import Spelling

HEAD = re.compile(r"\s*([^()]+?)(?:_\{?([ijkl]{1,2})\}?|\s*\((.+)\))?\s*")
NAME = re.compile(rf"([A-Za-z]+?)((?:_?(?:{'|'.join(ACCENTS)}))*)_?((?<=_)[A-Za-z0-9_]+|[0-9]*)")


def read_names(*sources: Any) -> Names:
    """Gather names from steps, notations, dictionaries such as {"E(w, b)": "…"}, and lists."""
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
    found = HEAD.fullmatch(Spelling(head).text)
    written, subscripts, listed = found.groups() if found else ("", "", "")
    name = plain_name(written)
    is_variable = isinstance(meaning, sympy.Symbol | sympy.MatrixSymbol | sympy.IndexedBase)
    if is_variable and not (subscripts or listed):
        names = {other: names[other] for other in names if other != name}
    formulas = [meaning, *(listed.split(",") if listed else [])]
    body, *parameters = together(formulas, names, (), list)[0].result
    if body.op == Op.EQUATION:
        raise FormulaError(tr("A line may have only one equals sign."))
    if subscripts:
        return {name: Definition(body, tuple(map(index, subscripts)), subscript=True)}
    return {name: body if is_variable and not listed else Definition(body, tuple(parameters))}


def plain_name(text: str) -> str:
    r"""`\hat\beta_1`, `β̂₁` and `betahat1` are all `beta_hat_1`."""
    spelled = re.sub(r"\^\{?2\}?$", "_squared", Spelling(text).text.strip())
    marks = {mark: f"_{name}" if name in ACCENTS else "" for mark, name in MARK_NAMES.items()}
    spelled = spelled.translate(str.maketrans(GREEK_NAMES | marks | dict.fromkeys("{}")))
    if not (found := NAME.fullmatch(spelled)):
        raise FormulaError(tr("A name to be defined looks like H, E(w, b) or r_i."))
    stem = {"lam": "lambda"}.get(found[1], found[1])
    return "_".join(filter(None, [stem, *(a for a in ACCENTS if a in found[2]), found[3]]))
