"""Entries of matrices, and inverses: as a new matrix that obeys M M⁻¹ = I, or by cofactors."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from ...language import tr
from ..expression.shapes import Shape, Side
from ..faults import Undecided
from .laws import Laws
from .quotients import StandIn
from .sum_polynomials import (
    DELTA,
    SYMMETRIC,
    Algebra,
    Factor,
    Poly,
    atom,
    clusters_in,
    common_clusters,
    free_indices,
    monomial,
    scalar,
)

INVERSE = "inverse"

Place = tuple[int, str]  # a block of a side, and the index within it ("" in a block of one)
Entry = Callable[[Place, Place], Poly]
ONLY: Place = (0, "")


def places(shape: Shape) -> Iterator[tuple[Place, Place]]:
    """One general entry for each block of a matrix."""
    rows, columns = (
        [(block, "" if size == "1" else f"{size}:{name}") for block, size in enumerate(side)]
        for side, name in zip(shape, ("?row", "?column"), strict=True)
    )
    return product(rows, columns)


def cell(name: str, row: Place, column: Place, symmetric: bool = False) -> Factor:
    """An entry of a named matrix. Each block has a name of its own."""
    if symmetric:
        row, column = sorted((row, column))
    mark = SYMMETRIC if symmetric and row[0] == column[0] and row[1] else ""
    return f"{mark}{name} {row[0]} {column[0]}", tuple(filter(None, (row[1], column[1])))


def identity(row: Place, column: Place) -> Poly:
    return atom(DELTA, row[1], column[1]) if row[0] == column[0] else {}


def matrix_product(
    algebra: Algebra, left: Entry, inner: Side, right: Entry, row: Place, column: Place
) -> Poly:
    parts = []
    for block, size in enumerate(inner):
        place = block, "" if size == "1" else algebra.fresh(size)
        part = algebra.multiply(left(row, place), right(place, column))
        parts.append(algebra.sum_over(place[1], part) if place[1] else part)
    return algebra.add(parts)


def determinant(algebra: Algebra, table: list[list[Poly]]) -> Poly:
    if not table:
        return scalar(1)
    algebra.budget.spend(len(table) ** 2)
    return algebra.add(
        algebra.multiply(poly, cofactor(algebra, table, 0, column))
        for column, poly in enumerate(table[0])
    )


def cofactor(algebra: Algebra, table: list[list[Poly]], row: int, column: int) -> Poly:
    minor = [line[:column] + line[column + 1 :] for line in table[:row] + table[row + 1 :]]
    return algebra.multiply(scalar((-1) ** (row + column)), determinant(algebra, minor))


class Inverses:
    """Multiples and transposes of one matrix share an inverse."""

    def __init__(self, algebra: Laws) -> None:
        self.algebra = algebra
        self.known: list[tuple[Side, list[Poly], Entry]] = []

    def of(self, entry: Entry, side: Side) -> tuple[Entry, bool]:
        """The inverse, and whether it takes a new condition for it to exist."""
        algebra, general = self.algebra, list(places((side, side)))
        straight = [algebra.aligned(entry(row, column)) for row, column in general]
        if len(side) == 1 and _is_diagonal(straight[0], *general[0]):
            return partial(self.of_diagonal, entry), True
        turned = [algebra.aligned(entry(column, row)) for row, column in general]
        scale, scaled = self.scaled(straight)
        is_scaled = bool(clusters_in(scale)) and 0 in algebra.signs(algebra.reciprocal(scale))
        if known := self.find(side, scaled):
            return lambda p, q: algebra.multiply(scale, known(p, q)), is_scaled
        other_scale, transposed = self.scaled(turned)
        if other := self.find(side, transposed):
            return lambda p, q: algebra.multiply(other_scale, other(q, p)), is_scaled
        new = self.new_matrix((side, side), scaled, symmetric=straight == turned)
        self.known.append((side, scaled, new))

        def inverse(row: Place, column: Place) -> Poly:
            return algebra.multiply(scale, new(row, column))

        for (left, right), at in product(((entry, inverse), (inverse, entry)), general):
            whole = matrix_product(algebra, left, side, right, *at)
            algebra.relations.append(algebra.subtract(whole, identity(*at)))
        return inverse, True

    def of_diagonal(self, entry: Entry, row: Place, column: Place) -> Poly:
        return self.algebra.multiply(
            identity(row, column), self.algebra.reciprocal(entry(row, row))
        )

    def find(self, side: Side, blocks: list[Poly]) -> Entry | None:
        return next((entry for *key, entry in self.known if key == [side, blocks]), None)

    def scaled(self, blocks: list[Poly]) -> tuple[Poly, list[Poly]]:
        """1/c, and the matrix divided by c, where c is the number that all its entries share."""
        algebra = self.algebra
        terms = {term: value for block in blocks for term, value in block.items()}
        if not terms:
            raise Undecided(tr("The formula divides by zero."))
        shared = monomial(c for c in common_clusters(terms) if not free_indices(monomial([c])))
        blocks = [algebra.divided(block, shared)[0] for block in blocks]
        unit = algebra.monic(next(filter(None, blocks)))[0]
        scaled = [algebra.multiply(block, algebra.reciprocal(unit)) for block in blocks]
        return algebra.reciprocal(algebra.multiply(unit, shared)), scaled

    def new_matrix(self, shape: Shape, made_of: list[Poly], symmetric: bool = False) -> Entry:
        name = f"{INVERSE} {len(self.algebra.stand_ins)}"
        terms = {term: value for block in made_of for term, value in block.items()}
        for row, column in places(shape):
            self.algebra.stand_ins[cell(name, row, column, symmetric)[0]] = StandIn(INVERSE, terms)

        def entry(row: Place, column: Place) -> Poly:
            own, indices = cell(name, row, column, symmetric)
            return atom(own, *indices)

        return entry


def _is_diagonal(entry: Poly, row: Place, column: Place) -> bool:
    [delta] = clusters_in(identity(row, column))
    return all(delta in clusters for clusters, _ in entry)
