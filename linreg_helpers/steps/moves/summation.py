"""Moves that take sums apart and put them together."""

import sympy as sp

from ...symbols import i, j, k, m, x, x_bar, y, y_bar
from ..move import move
from .algebra import Bracket, each, expanded, factors, sealed, terms, within_limit

MEANS = {sp.Sum(x[i], (i, 1, m)): m * x_bar, sp.Sum(y[i], (i, 1, m)): m * y_bar}


def _constants_out(body: sp.Expr, *limits: sp.Tuple) -> sp.Expr:
    indices, parts = {index for index, _, _ in limits}, factors(body)
    inside = [part for part in parts if part.free_symbols & indices or isinstance(part, Bracket)]
    outside = sp.Mul(*(part for part in parts if part not in inside))
    rest = sp.Sum(sp.Mul(*inside), *limits)
    return outside * (rest if inside else rest.doit())


@move
def constants_out(line: sp.Expr) -> sp.Expr:
    """A factor that does not depend on the index comes out of the sum."""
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
        return sp.Add(*(factor * sp.Sum(rest, *total.limits) for factor, rest in parts))

    return each(sp.Sum, split, line)


def taken_apart(expr: sp.Expr) -> sp.Expr:
    """Split each sum into its terms and take the constants out, so that `solve` can see them.

    Call `solve` with `simplify=False`, or it folds the unknown back into a sum.
    """

    def apart(total: sp.Sum) -> sp.Expr:
        body = total.function
        for limits in total.limits:
            parts = terms(sealed(sp.expand, within_limit(body), body.atoms(sp.Sum)))
            body = sp.Add(*(_constants_out(part, limits) for part in parts))
        return body

    return each(sp.Sum, apart, expr)


@move
def join_sums(line: sp.Expr) -> sp.Expr:
    """Join the sums into one."""

    def body(term: sp.Expr, limits: sp.Tuple) -> sp.Expr | None:
        sums = [part for part in factors(term) if part.has(sp.Sum)]
        if limits[0] in term.free_symbols:  # the index of a sum further out, which must stay so
            return None
        if len(sums) == 1 and getattr(sums[0], "limits", None) == (limits,):
            return term / sums[0] * sums[0].function
        return term / m if not sums and m in factors(term) else None

    def joined(total: sp.Add) -> sp.Expr:
        for limits in (sp.Tuple(index, 1, m) for index in (i, j, k)):
            bodies = [body(term, limits) for term in total.args]
            if None not in bodies:
                return sp.Sum(sp.Add(*bodies), limits)
        return total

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


def _vanishes(total: sp.Sum) -> bool:
    return with_means(x, y)(constants_out(split_sums(total))) == 0


@move
def drop_zero_sums(line: sp.Expr) -> sp.Expr:
    """Deviations from the mean sum to zero."""
    return each(sp.Sum, lambda total: sp.S.Zero if _vanishes(total) else total, line)


@move
def centre(line: sp.Expr) -> sp.Expr:
    """Subtract the mean from one factor. This changes nothing, since the other sums to zero."""

    def centred(total: sp.Sum) -> sp.Expr:
        for entry, mean in ((x[i], x_bar), (y[i], y_bar)):
            other = total.function / entry
            if entry in factors(total.function) and _vanishes(sp.Sum(other, *total.limits)):
                return sp.Sum((entry - mean) * other, *total.limits)
        return total

    return each(sp.Sum, centred, line)


@move
def write_out(line: sp.Expr, count: int) -> sp.Expr:
    """Write the sum out, for {count} samples."""

    def written(total: sp.Sum) -> sp.Expr:
        body = total.function
        for index, first, last in total.limits:
            ends = first, last.subs(m, count)
            if not all(end.is_Integer for end in ends):
                return total
            places = map(sp.Integer, range(ends[0], ends[1] + 1))
            body = sp.Add(*(body.xreplace({index: place}) for place in places))
        return body

    return each(sp.Sum, written, line)
