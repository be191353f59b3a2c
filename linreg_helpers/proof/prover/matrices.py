"""A matrix is a function that gives the polynomial of its entry in any row and column."""

from collections.abc import Callable
from itertools import product

from ..expression.shapes import Shape, Side
from .laws import sum_over
from .polynomials import DELTA, SYMMETRIC, Factor, Poly, atom, scalar, total
from .summation import new_index
from .workspace import spend

Place = tuple[int, str]  # a block of a side, and the index within it ("" in a block of one)
Matrix = Callable[[Place, Place], Poly]
ONLY: Place = (0, "")


def places(shape: Shape) -> list[tuple[Place, Place]]:
    """One general entry for each block of a matrix."""
    rows, columns = (
        [(block, "" if size == "1" else f"{size}:{name}") for block, size in enumerate(side)]
        for side, name in zip(shape, ("?row", "?column"), strict=True)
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
    mark = SYMMETRIC if symmetric and row[0] == column[0] and row[1] else ""
    return f"{mark}{name} {row[0]} {column[0]}", tuple(filter(None, (row[1], column[1])))


def identity(row: Place, column: Place) -> Poly:
    return atom(DELTA, (row[1], column[1])) if row[0] == column[0] else Poly()


def matrix_product(left: Matrix, inner: Side, right: Matrix, row: Place, column: Place) -> Poly:
    parts = []
    for block, size in enumerate(inner):
        index = "" if size == "1" else new_index(size)
        part = left(row, (block, index)) * right((block, index), column)
        parts.append(sum_over(index, part) if index else part)
    return total(parts)


def determinant(table: list[list[Poly]]) -> Poly:
    if not table:
        return scalar(1)
    spend(len(table) ** 2)
    return total(poly * cofactor(table, 0, column) for column, poly in enumerate(table[0]))


def cofactor(table: list[list[Poly]], row: int, column: int) -> Poly:
    minor = [line[:column] + line[column + 1 :] for line in table[:row] + table[row + 1 :]]
    return (-1) ** (row + column) * determinant(minor)
