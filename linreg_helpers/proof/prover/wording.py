"""Turns what a formula needs into as few and as plain conditions as will do."""

from functools import cached_property

from ...formula.as_latex import latex, name_latex
from ...formula.meanings import PARAMETERS
from ...formula.operation_table import Op
from ...formula.tree import Node, build, index, number, size
from ...formula.variables import DESIGN, column, mean
from ..conditions import Condition
from .as_written import signs_as_written
from .clusters import new_index
from .matrices import ONLY, places
from .normal_form import Expander, Need
from .polynomials import Poly, closed, monomial
from .quotients import monic_factors, numerator, quotient, without
from .signs import NONNEGATIVE, OF_FACTS, POSITIVE, is_definite, signs, signs_of_factor
from .stand_ins import ROOT, general, inside


class Wording:
    def __init__(self, expander: Expander) -> None:
        self.expander, self.variables = expander, expander.variables

    @cached_property
    def named_divisors(self) -> list[tuple[Condition, Poly]]:
        """Σrx² and Σr Σrx² − (Σrx)² for each column x, with positive weights r or without."""
        columns = [symbol for symbol in self.variables if symbol == column(symbol.value)]
        sample, found = new_index("m"), []
        entries = {symbol: self.expander.factor(symbol, (0, sample), ONLY) for symbol in columns}
        weights = [[r] for r in entries.values() if signs_of_factor(r) == POSITIVE]
        for symbol, entry in entries.items():
            name, datum = name_latex(symbol.value), build(Op.ENTRY, symbol, index("i"))
            centred = build(Op.ADD, datum, build(Op.NEG, mean(symbol.value)))
            spread = Condition("spread", name, _sum_of_squares(centred))
            not_all_zero = Condition("squares", name, _sum_of_squares(datum))
            for weight in [[], *(r for r in weights if r != [entry])]:
                count, total, squares = (closed(weight + [entry] * k, {sample}) for k in (0, 1, 2))
                found.append((spread, count * squares - total**2))
                if 0 in signs_of_factor(entry):
                    found.append((not_all_zero, squares))
        return found

    def in_words(self, poly: Poly) -> list[Condition] | None:
        """The named conditions under which the polynomial is not zero, if they are enough."""
        for cluster in sorted(poly.clusters) if len(poly) == 1 else ():
            if u := inside(ROOT, monomial([cluster])):
                return self.in_words(without(poly, monomial([cluster])) * u)
        found = []
        for condition, divisor in self.named_divisors:
            if (rest := without(poly, divisor)) != poly:
                poly = rest
                found.append(condition)
        return None if 0 in signs(poly) else found

    def conditions(self) -> list[Condition]:
        """All that the proof needs, but for what always holds."""
        found: list[Condition] = []
        seen = []
        divisors: list[Poly] = []
        for need in list(self.expander.needs):
            if need.kind == "invertible":
                found += self.for_an_inverse(need)
            elif (key := (need.kind, general(need.poly).poly)) not in seen:
                seen.append(key)
                found += self.for_a_number(need, divisors)
        fixed = [
            s
            for s in self.variables
            if s in self.expander.noise.fixed and s.value not in PARAMETERS
        ]
        names = [name_latex(s.value) if s == column(s.value) else latex(s) for s in fixed]
        return [*found, Condition("fixed", ", ".join(names))] if names else found

    def for_a_number(self, need: Need, divisors: list[Poly]) -> list[Condition]:
        """`divisors` gathers the factors that have been said not to be zero."""
        possible = signs(need.poly) & signs_as_written(need.written)
        if possible <= OF_FACTS[need.kind]:
            return []
        written = Condition(need.kind, latex(need.written.bare), need.written)
        if need.kind == "nonnegative":
            return [written]
        words = self.in_words(top := numerator(need.poly))
        if words is not None and (need.kind == "nonzero" or possible <= NONNEGATIVE):
            return words
        factors = [general(part).poly for part in monic_factors(top)[1]]
        is_new = any(part not in divisors and 0 in signs(part) for part in factors)
        divisors += factors
        return [written] if is_new or need.kind == "positive" else []

    def for_an_inverse(self, need: Need) -> list[Condition]:
        row, across = places(need.written.shape)[0]
        is_whole = len(need.written.shape[0]) == 1
        if is_whole and is_definite(need.poly, row[1], across[1]):
            return []
        if DESIGN in self.variables and is_whole and need.poly:
            [gram] = self.expander.entries(build(Op.MUL, build(Op.TRANSPOSE, DESIGN), DESIGN))
            if (ratio := quotient(need.poly, gram)) and self.in_words(ratio) == []:
                return [Condition("rank", tree=need.written)]
        return [Condition("invertible", latex(need.written.bare), need.written)]


def _sum_of_squares(term: Node) -> Node:
    return build(Op.SUM, build(Op.POW, term, number(2)), number(1), size("m"), value="i")
