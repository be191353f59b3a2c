"""A matrix is a function that gives the polynomial of its entry in any row and column."""

from collections.abc import Callable
from itertools import product

from ...formula.shapes import Shape, Side
from .clusters import DELTA, SYMMETRIC, Factor, Index, Kind, new_index, whole
from .laws import lowered, sum_over
from .polynomials import Poly, aligned, atom, monomial, scalar, total
from .quotients import divided, division_by_zero, monic, reciprocal
from .signs import signs
from .stand_ins import INVERSE, StandIn, workspace
from .work import spend

Place = tuple[int, Index]  # a block of a side, and the index within it
Matrix = Callable[[Place, Place], Poly]
NO_INDEX = whole(0)  # in a block of one
ONLY: Place = (0, NO_INDEX)


def places(shape: Shape) -> list[tuple[Place, Place]]:
    """One general entry for each block of a matrix."""
    rows, columns = (
        [
            (block, NO_INDEX if size == "1" else Index(size, Kind.EVERY, name))
            for block, size in enumerate(side)
        ]
        for side, name in zip(shape, ("row", "column"), strict=True)
    )
    return list(product(rows, columns))


def within(sides: list[Side], place: Place) -> tuple[int, Place]:
    """Which of the sides, laid end to end, holds the place, and where in it."""
    block, which = place[0], 0
    while block >= len(sides[which]):
        block -= len(sides[which])
        which += 1
    return which, (block, place[1])


def cell(name: str, row: Place, column: Place, symmetric: bool = False) -> Factor:
    """An entry of a named matrix. Each block has a name of its own."""
    if symmetric:
        row, column = sorted((row, column))
    indices = tuple(index for _, index in (row, column) if index != NO_INDEX)
    mark = SYMMETRIC if symmetric and row[0] == column[0] and row[1] != NO_INDEX else ""
    return f"{mark}{name} {row[0]} {column[0]}", indices


def identity(row: Place, column: Place) -> Poly:
    return atom(DELTA, (row[1], column[1])) if row[0] == column[0] else Poly()


def matrix_product(left: Matrix, inner: Side, right: Matrix, row: Place, column: Place) -> Poly:
    parts = []
    for block, size in enumerate(inner):
        index = NO_INDEX if size == "1" else new_index(size)
        part = left(row, (block, index)) * right((block, index), column)
        parts.append(part if size == "1" else sum_over(index, part))
    return total(parts)


def determinant(table: list[list[Poly]]) -> Poly:
    if not table:
        return scalar(1)
    spend(len(table) ** 2)
    return total(poly * cofactor(table, 0, column) for column, poly in enumerate(table[0]))


def cofactor(table: list[list[Poly]], row: int, column: int) -> Poly:
    minor = [line[:column] + line[column + 1 :] for line in table[:row] + table[row + 1 :]]
    return (-1) ** (row + column) * determinant(minor)


def inverse(matrix: Matrix, side: Side) -> tuple[Matrix, bool]:
    """A new matrix that obeys M M⁻¹ = I, and whether it takes a new condition for it to exist.

    Multiples and transposes of one matrix share it.
    """
    general = places((side, side))
    straight = [aligned(lowered(matrix(row, column))) for row, column in general]
    if len(side) == 1 and _is_diagonal(straight[0], *general[0]):
        return lambda p, q: identity(p, q) * reciprocal(matrix(p, p)), True
    turned = [aligned(lowered(matrix(column, row))) for row, column in general]
    scale, scaled = _scaled(straight)
    is_scaled = bool(scale.clusters) and 0 in signs(reciprocal(scale))
    if known := _known_inverse(side, scaled):
        return lambda p, q: scale * known(p, q), is_scaled
    other_scale, transposed = _scaled(turned)
    if other := _known_inverse(side, transposed):
        return lambda p, q: other_scale * other(q, p), is_scaled
    new = new_matrix((side, side), scaled, symmetric=straight == turned)
    workspace().inverses.append((side, scaled, new))

    def entry(row: Place, column: Place) -> Poly:
        return scale * new(row, column)

    for (left, right), at in product(((matrix, entry), (entry, matrix)), general):
        workspace().relations.append(matrix_product(left, side, right, *at) - identity(*at))
    return entry, True


def _known_inverse(side: Side, blocks: list[Poly]) -> Matrix | None:
    return next((found for *key, found in workspace().inverses if key == [side, blocks]), None)


def new_matrix(shape: Shape, made_of: list[Poly], symmetric: bool = False) -> Matrix:
    """A matrix of stand-ins, which depend on all that is in the blocks `made_of`."""
    stand_ins = workspace().stand_ins
    name = f"{INVERSE} {len(stand_ins)}"
    for row, column in places(shape):
        stand_ins[cell(name, row, column, symmetric)[0]] = StandIn(INVERSE, _all_terms(made_of))
    return lambda row, column: atom(*cell(name, row, column, symmetric))


def _scaled(blocks: list[Poly]) -> tuple[Poly, list[Poly]]:
    """1/c, and the matrix divided by c, where c is the number that all its entries share."""
    if not (terms := _all_terms(blocks)):
        raise division_by_zero()
    shared = monomial(c for c in terms.common_clusters if not monomial([c]).free_indices)
    blocks = [divided(block, shared)[0] for block in blocks]
    unit = monic(next(filter(None, blocks)))[0]
    scaled = [block * reciprocal(unit) for block in blocks]
    return reciprocal(unit * shared), scaled


def _all_terms(blocks: list[Poly]) -> Poly:
    return Poly(pair for block in blocks for pair in block.items())


def _is_diagonal(entry: Poly, row: Place, column: Place) -> bool:
    [delta] = identity(row, column).clusters
    return all(delta in clusters for clusters, _ in entry)
