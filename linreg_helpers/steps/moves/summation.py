"""Moves that take sums apart and put them together."""

import sympy as sp

from ...symbols import i, m, x, x_bar, y, y_bar
from ..move import move
from .algebra import Bracket, each, expanded, factors, sealed, terms

MEANS = {sp.Sum(x[i], (i, 1, m)): m * x_bar, sp.Sum(y[i], (i, 1, m)): m * y_bar}


def _constants_out(body: sp.Expr, *limits: sp.Tuple) -> sp.Expr:
    indices, parts = {index for index, _, _ in limits}, factors(body)
    inside = [part for part in parts if part.free_symbols & indices or isinstance(part, Bracket)]
    outside = sp.Mul(*(part for part in parts if part not in inside))
    rest = sp.Sum(sp.Mul(*inside), *limits)
    return outside * (rest if inside else rest.doit())


@move
def constants_out(line: sp.Expr) -> sp.Expr:
    """A factor that is the same in every term can leave the sum."""
    return each(sp.Sum, lambda s: _constants_out(*s.args), line)


@move
def take_out(line: sp.Expr, *unknowns: sp.Symbol) -> sp.Expr:
    """Take {unknowns} out of the sum, with any other factor that has no index."""
    return each(sp.Sum, lambda s: _constants_out(*s.args) if s.has(*unknowns) else s, line)


@move
def split_sums(line: sp.Expr) -> sp.Expr:
    """Split the sum into one sum for each term."""

    def split(total: sp.Sum) -> sp.Expr:
        body = total.function if total.function.is_Add else expanded(total.function)
        parts = (term.as_coeff_Mul() for term in terms(body))
        return sp.Add(*(number * sp.Sum(rest, *total.limits) for number, rest in parts))

    return each(sp.Sum, split, line)


def taken_apart(expr: sp.Expr) -> sp.Expr:
    """Split each sum into its terms and take the constants out, so that `solve` can see them.

    Call `solve` with `simplify=False`, or it folds the unknown back into a sum.
    """

    def apart(total: sp.Sum) -> sp.Expr:
        body = total.function
        for limits in total.limits:
            parts = terms(sealed(sp.expand, body, body.atoms(sp.Sum)))
            body = sp.Add(*(_constants_out(part, limits) for part in parts))
        return body

    return each(sp.Sum, apart, expr)


@move
def join_sums(line: sp.Expr) -> sp.Expr:
    """Join the sums into one."""

    def body(term: sp.Expr) -> sp.Expr | None:
        sums = [part for part in factors(term) if part.has(sp.Sum)]
        if len(sums) == 1 and getattr(sums[0], "limits", None) == ((i, 1, m),):
            return term / sums[0] * sums[0].function
        return term / m if not sums and m in factors(term) else None

    def joined(total: sp.Add) -> sp.Expr:
        bodies = [body(term) for term in total.args]
        return total if None in bodies else sp.Sum(sp.Add(*bodies), (i, 1, m))

    return each(sp.Add, joined, line)


@move
def with_means(line: sp.Expr, *columns: sp.IndexedBase) -> sp.Expr:
    """A sum is $m$ times a mean."""
    means = {total: mean for total, mean in MEANS.items() if total.has(*columns)}
    return expanded(line.xreplace(means)) if line.has(*means) else line


@move
def means_as_sums(line: sp.Expr) -> sp.Expr:
    """A mean is a sum divided by $m$."""
    return line.xreplace({mean / m: total / m for total, mean in MEANS.items()})


@move
def drop_zero_sums(line: sp.Expr) -> sp.Expr:
    """Deviations from the mean sum to zero."""

    def dropped(total: sp.Sum) -> sp.Expr:
        return sp.S.Zero if with_means(x, y)(constants_out(split_sums(total))) == 0 else total

    return each(sp.Sum, dropped, line)


@move
def write_out(line: sp.Expr, count: int) -> sp.Expr:
    """Write the sum out, for {count} samples."""

    def written(total: sp.Sum) -> sp.Expr:
        index, first, last = total.limits[0]
        places = range(first, last.subs(m, count) + 1)
        return sp.Add(*(total.function.xreplace({index: sp.Integer(k)}) for k in places))

    return each(sp.Sum, written, line)
