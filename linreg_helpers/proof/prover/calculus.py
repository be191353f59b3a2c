"""What reaches into sums and stand-ins: substitution and derivatives."""

from ...formula.faults import Undecided, beyond
from ...formula.operation_table import FUNCTIONS, Algebra, slope_of
from ...language import tr
from .clusters import DELTA, Cluster, Factor, Index, opened
from .laws import function_of, sum_over
from .polynomials import Poly, atom, closed, monomial, product, scalar, total
from .quotients import reciprocal
from .stand_ins import INVERSE, RECIPROCAL, filled, kind_of, operand_of, workspace
from .work import spend


def names_in(poly: Poly, by_hypothesis: bool = True) -> set[str]:
    """Of all that the polynomial depends on, through stand-ins and, if wanted, hypotheses."""
    spend(len(poly))
    known, names = workspace(), {name for name, _ in poly.factors}
    inner = [known.stand_ins[name].operand for name in names if name in known.stand_ins]
    if by_hypothesis:
        inner += [known.values[name][1] for name in names if name in known.values]
    return names.union(*(names_in(part, by_hypothesis) for part in inner))


def substituted(poly: Poly) -> Poly:
    """With the value that a hypothesis gives in the place of each symbol that has one."""
    if not (given := workspace().values.keys()):
        return poly
    changed = {
        c: _cluster_value(c) for c in sorted(poly.clusters) if names_in(monomial([c])) & given
    }
    parts = []
    for (clusters, power), value in poly.items():
        kept = monomial((c for c in clusters if c not in changed), value, power)
        new = [changed[c] for c in clusters if c in changed]
        parts.append(product([kept, *new]) if new else kept)
    return total(parts)


def _cluster_value(cluster: Cluster) -> Poly:
    factors, summed = opened([cluster])
    return _sum_over_all(summed, product(map(_factor_value, factors)))


def _factor_value(factor: Factor) -> Poly:
    name, indices = factor
    if name in workspace().values:
        slots, value = workspace().values[name]
        return substituted(filled(value, slots, indices))
    if kind_of(factor) not in ("", INVERSE):
        operand = operand_of(factor)
        if (new := substituted(operand)) != operand:
            return function_of(kind_of(factor), new)
    return atom(*factor)


def _sum_over_all(indices: set[Index], poly: Poly) -> Poly:
    for index in sorted(indices):
        poly = sum_over(index, poly)
    return poly


def varies_with(poly: Poly, variable: Factor) -> bool:
    """A derivative is taken before any hypothesis is used."""
    return variable[0] in names_in(poly, by_hypothesis=False)


def derivative(poly: Poly, by: Factor) -> Poly:
    """The product rule. One entry differentiated by another is 1 if they are the same."""
    parts, slopes = [], {}
    for (clusters, power), value in poly.items():
        for place, cluster in enumerate(clusters):
            if cluster not in slopes:
                slopes[cluster] = _cluster_slope(cluster, by)
            others = monomial(clusters[:place] + clusters[place + 1 :], value, power)
            parts.append(others * slopes[cluster])
    return total(parts)


def _cluster_slope(cluster: Cluster, by: Factor) -> Poly:
    factors, summed = opened([cluster])
    parts = []
    for place, factor in enumerate(factors):
        rest = factors[:place] + factors[place + 1 :]
        if factor[0] == by[0]:
            same = [(DELTA, pair) for pair in zip(factor[1], by[1], strict=True)]
            parts.append(closed([*rest, *same], summed))
        elif kind_of(factor) and varies_with(workspace().stand_ins[factor[0]].operand, by):
            parts.append(_sum_over_all(summed, closed(rest, set()) * _chain_rule(factor, by)))
    return total(parts)


def _chain_rule(factor: Factor, by: Factor) -> Poly:
    """The derivative of the stand-in f, whose operand is u."""
    if (kind := kind_of(factor)) == INVERSE:
        raise Undecided(tr("The checker cannot differentiate an inverse matrix."))
    f, u = atom(*factor), operand_of(factor)
    if kind == RECIPROCAL:
        return -(f * f * derivative(u, by))
    return slope_of(kind, u, f, Algebra(scalar, reciprocal, _function)) * derivative(u, by)


def _function(name: str, poly: Poly) -> Poly:
    if name not in FUNCTIONS:
        raise beyond()
    return function_of(name, poly)
