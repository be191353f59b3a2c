"""Any function of the data alone is one more column, also one that the checker does not know."""

from collections.abc import Iterator, Sequence
from itertools import count

import sympy as sp

from ...formula import Op, Undecided, read
from ...formula.operation_table import FUNCTIONS
from ...symbols import i

Columns = dict[sp.Expr, sp.Expr]  # a new letter, and what it stands for


def with_columns(loss: sp.Expr, unknowns: Sequence[sp.Expr]) -> tuple[sp.Expr, Columns]:
    """The loss with a letter, such as gᵢ, for each such function that the checker does not know."""
    indices = {index for total in loss.atoms(sp.Sum) for index in total.variables}
    names = _spare_names(loss)
    letters: dict[sp.Expr, sp.IndexedBase | sp.Symbol] = {}

    def letter_for(function: sp.Expr) -> sp.Expr:
        index = next(iter(function.free_symbols & indices), None)
        meaning = function if index is None else function.xreplace({index: i})
        if meaning not in letters:
            kind = sp.Symbol if index is None else sp.IndexedBase
            letters[meaning] = kind(next(names), **_known_sign(function))
        return letters[meaning] if index is None else letters[meaning][index]

    def rewritten(part: sp.Basic) -> sp.Basic:
        if part.has(*unknowns) and _chooses_by_data(part, unknowns):
            return rewritten(_weighted(part, unknowns))
        if _is_unknown_function(part) and not part.has(*unknowns):
            return letter_for(part) if len(part.free_symbols & indices) < 2 else part
        parts = tuple(map(rewritten, part.args))
        return part if parts == part.args else part.func(*parts)

    plain = rewritten(loss)
    return plain, {
        letter if letter.is_Symbol else letter[i]: meaning for meaning, letter in letters.items()
    }


def _spare_names(loss: sp.Expr) -> Iterator[str]:
    taken = {str(symbol) for symbol in loss.free_symbols}
    yield from (name for name in "ghqp" if name not in taken)
    yield from (name for k in count(1) if (name := f"g{k}") not in taken)


def _known_sign(function: sp.Expr) -> dict[str, bool]:
    signs = (sign for sign in ("positive", "nonnegative") if getattr(function, f"is_{sign}"))
    return {next(signs, "real"): True}


def _is_unknown_function(part: sp.Basic) -> bool:
    if not isinstance(part, sp.Function | sp.Max | sp.Min):
        return False
    try:
        tree = read(part)
    except Undecided:
        return True
    return tree.op == Op.FUNCTION and tree.value not in FUNCTIONS


def _chooses_by_data(part: sp.Basic, unknowns: Sequence[sp.Expr]) -> bool:
    is_piecewise = isinstance(part, sp.Piecewise)
    return is_piecewise and not any(case.cond.has(*unknowns) for case in part.args)


def _weighted(cases: sp.Piecewise, unknowns: Sequence[sp.Expr]) -> sp.Expr:
    """Each term with unknowns, times a weight that holds the cases. `Sum` has folded them in."""
    weights: dict[sp.Expr, list[sp.Expr]] = {}
    for place, case in enumerate(cases.args):
        weight, term = case.expr.as_independent(*unknowns, as_Add=False)
        weights.setdefault(term, [sp.S.Zero] * len(cases.args))[place] = weight
    conditions = [case.cond for case in cases.args]
    return sp.Add(
        *(sp.Piecewise(*zip(each, conditions, strict=True)) * t for t, each in weights.items())
    )
