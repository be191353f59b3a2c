"""Turns what a formula needs into as few and as plain conditions as will do."""

from functools import cached_property

from ..conditions import Condition
from ..expression.latex import latex, name_latex
from ..expression.meanings import PARAMETERS
from ..expression.operation_table import Op
from ..expression.tree import build
from ..expression.variables import DESIGN, column
from .inverses import ONLY, places
from .normal_form import Expander, Need
from .signs import NONNEGATIVE, OF_FACTS, POSITIVE, ROOT, signs_as_written
from .sum_polynomials import Poly, clusters_in, lone_factor, monomial


class Wording:
    def __init__(self, algebra: Expander) -> None:
        self.algebra = algebra

    @cached_property
    def named_divisors(self) -> list[tuple[Condition, Poly]]:
        """Σrx² and Σr Σrx² − (Σrx)² for each column x, with positive weights r or without."""
        algebra = self.algebra
        columns = [symbol for symbol in algebra.variables if symbol == column(symbol.value)]
        index, found = algebra.fresh("m"), []
        entries = {symbol: algebra.factor(symbol, (0, index), ONLY) for symbol in columns}
        weights = [[r] for r in entries.values() if algebra.of_factor(r) == POSITIVE]
        for symbol, entry in entries.items():
            name = name_latex(symbol.value)
            for weight in [[], *(r for r in weights if r != [entry])]:
                count, total, squares = (
                    algebra.closed(weight + [entry] * k, {index}) for k in (0, 1, 2)
                )
                spread = algebra.subtract(algebra.multiply(count, squares), algebra.power(total, 2))
                found.append((Condition("spread", name), spread))
                if 0 in algebra.of_factor(entry):
                    found.append((Condition("squares", name), squares))
        return found

    def in_words(self, poly: Poly) -> list[Condition] | None:
        """The named conditions under which the polynomial is not zero, if they are enough."""
        algebra = self.algebra
        found = []
        for cluster in sorted(clusters_in(poly)) if len(poly) == 1 else ():
            if (root := lone_factor(monomial([cluster]))) and algebra.kind(root) == ROOT:
                rest = algebra.without(poly, monomial([cluster]))
                return self.in_words(algebra.multiply(rest, algebra.operand(root)))
        for condition, divisor in self.named_divisors:
            if (rest := algebra.without(poly, divisor)) != poly:
                poly = rest
                found.append(condition)
        return None if 0 in algebra.signs(poly) else found

    def conditions(self) -> list[Condition]:
        """All that the proof needs, but for what always holds."""
        algebra = self.algebra
        found: list[Condition] = []
        seen = []
        divisors: list[Poly] = []
        for need in list(algebra.needs):
            if need.kind == "invertible":
                found += self.for_an_inverse(need)
            elif (key := (need.kind, algebra.general(need.poly)[0])) not in seen:
                seen.append(key)
                found += self.for_a_number(need, divisors)
        fixed = [s for s in algebra.variables if s in algebra.fixed and s.value not in PARAMETERS]
        names = [name_latex(s.value) if s == column(s.value) else latex(s) for s in fixed]
        return [*found, Condition("fixed", ", ".join(names))] if names else found

    def for_a_number(self, need: Need, divisors: list[Poly]) -> list[Condition]:
        """`divisors` gathers the factors that have been said not to be zero."""
        algebra = self.algebra
        signs = algebra.signs(need.poly) & signs_as_written(need.written)
        if signs <= OF_FACTS[need.kind]:
            return []
        written = Condition(need.kind, latex(need.written.bare))
        if need.kind == "nonnegative":
            return [written]
        words = self.in_words(top := algebra.cleared(need.poly))
        if words is not None and (need.kind == "nonzero" or signs <= NONNEGATIVE):
            return words
        factors = [algebra.general(part)[0] for part in algebra.monic_factors(top)[1]]
        is_new = any(part not in divisors and 0 in algebra.signs(part) for part in factors)
        divisors += factors
        return [written] if is_new or need.kind == "positive" else []

    def for_an_inverse(self, need: Need) -> list[Condition]:
        algebra = self.algebra
        row, across = next(places(need.written.shape))
        is_whole = len(need.written.shape[0]) == 1
        if is_whole and algebra.is_definite(need.poly, row[1], across[1]):
            return []
        if DESIGN in algebra.variables and is_whole and need.poly:
            [gram] = algebra.entries(build(Op.MUL, build(Op.TRANSPOSE, DESIGN), DESIGN))
            if (ratio := algebra.quotient(need.poly, gram)) and self.in_words(ratio) == []:
                return [Condition("rank")]
        return [Condition("invertible", latex(need.written.bare))]
