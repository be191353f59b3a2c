"""Reciprocals, inverses and derivatives of polynomials."""

from collections.abc import Callable
from typing import NamedTuple

from ...language import tr
from ..errors import Budget, Undecided
from ..expression.tree import Node
from .polynomial import (
    DELTA,
    SYMMETRIC,
    Algebra,
    Poly,
    atom,
    factors_in,
    free_indices,
    order,
    scalar,
)


class Divisor(NamedTuple):
    poly: Poly
    written: Node


class Quotients(Algebra):
    """Each reciprocal or inverse is a symbol of its own, shared by multiples of one divisor."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.reciprocals: dict[str, Divisor] = {}
        self.inverses: dict[str, Divisor] = {}
        self.relations: list[Poly] = []  # M M⁻¹ − I and M⁻¹ M − I, for each inverse

    def unit(self, poly: Poly) -> Poly:
        """The number and power of m that make the leading coefficient 1."""
        if not self.cleared(poly):
            raise Undecided(tr("The formula divides by zero."))
        lead = max(poly, key=order)
        return scalar(1 / poly[lead], -lead[1])

    def reciprocal(self, poly: Poly, written: Node) -> Poly:
        if free_indices(poly):
            raise Undecided(tr("The checker has no rules for dividing by a term with an index."))
        unit = self.unit(poly)
        poly = self.multiply(poly, unit)
        if poly == scalar(1):
            return unit
        self.budget.spend(len(self.reciprocals))
        known = (name for name, divisor in self.reciprocals.items() if divisor.poly == poly)
        name = next(known, f"reciprocal {len(self.reciprocals)}")
        self.reciprocals.setdefault(name, Divisor(poly, written))
        return self.multiply(unit, atom(name))

    def cleared(self, poly: Poly) -> Poly:
        """The numerator: zero exactly where the polynomial is, if no divisor is zero."""
        for name, divisor in reversed(self.reciprocals.items()):
            poly = self.replace(poly, name, scalar(1), divisor.poly)
        return poly

    def inverse(self, entry: Callable[[str, str], Poly], matrix: Node, row: str, col: str) -> Poly:
        size = matrix.shape[0][0]
        down, across = f"{size}:?row", f"{size}:?column"
        straight, turned = entry(down, across), entry(across, down)
        for poly, indices in ((straight, (row, col)), (turned, (col, row))):
            unit = self.unit(poly)
            for name, divisor in self.inverses.items():
                if divisor.poly == self.multiply(poly, unit):
                    return self.multiply(unit, atom(name, *indices))
        unit, inner = self.unit(straight), self.fresh(size)
        left, right = entry(down, inner), entry(inner, across)
        name = f"{SYMMETRIC * (straight == turned)}inverse {len(self.inverses)}"
        self.inverses[name] = Divisor(self.multiply(straight, unit), matrix)
        for pair in ((left, atom(name, inner, across)), (atom(name, down, inner), right)):
            whole = self.multiply(unit, self.sum_over(inner, self.multiply(*pair)))
            self.relations.append(self.subtract(whole, atom(DELTA, down, across)))
        return self.multiply(unit, atom(name, row, col))

    def determinant(self, table: list[list[Poly]]) -> Poly:
        if not table:
            return scalar(1)
        self.budget.spend(len(table) ** 2)
        return self.add(
            self.multiply(poly, self.cofactor(table, 0, column))
            for column, poly in enumerate(table[0])
        )

    def cofactor(self, table: list[list[Poly]], row: int, column: int) -> Poly:
        minor = [line[:column] + line[column + 1 :] for line in table[:row] + table[row + 1 :]]
        return self.multiply(scalar((-1) ** (row + column)), self.determinant(minor))

    def depends(self, poly: Poly, symbol: str) -> bool:
        divisors = self.reciprocals | self.inverses
        self.budget.spend(len(poly))
        return any(
            name == symbol or (name in divisors and self.depends(divisors[name].poly, symbol))
            for name in sorted({name for name, _ in factors_in(poly)})
        )

    def derivative(self, poly: Poly, symbol: str, at: list[str]) -> Poly:
        """The product rule. One entry differentiated by another is 1 if they are the same."""
        parts = []
        for (clusters, power), value in poly.items():
            factors, summed = self.opened(clusters)
            self.budget.spend(len(factors))
            for place, (name, indices) in enumerate(factors):
                rest, outer = factors[:place] + factors[place + 1 :], scalar(value, power)
                if name == symbol:
                    rest += [(DELTA, pair) for pair in zip(indices, at, strict=True)]
                elif name in self.reciprocals:
                    inner = self.derivative(self.reciprocals[name].poly, symbol, at)
                    rest += [(name, ())] * 2
                    outer = self.multiply(scalar(-value, power), inner)
                elif name in self.inverses and self.depends(self.inverses[name].poly, symbol):
                    raise Undecided(tr("The checker cannot differentiate an inverse matrix."))
                else:
                    continue
                parts.append(self.multiply(outer, self.closed(rest, summed)))
        return self.add(parts)
