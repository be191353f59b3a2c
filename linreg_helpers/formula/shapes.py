"""Shapes of matrices. A side is a run of blocks: ("m",), or ("d", "1") for the column (w; b)."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from ..language import tr
from .faults import ShapeError

Side = tuple[str, ...]
Shape = tuple[Side, Side]
Cell = TypeVar("Cell")

ONE: Side = ("1",)
SCALAR: Shape = (ONE, ONE)


def length(side: Side) -> Counter[str]:
    """How often each size occurs in it. n is d + 1, and any other name is a size of its own."""
    return Counter(size for part in side for size in (("d", "1") if part == "n" else (part,)))


def same(first: Shape, second: Shape) -> bool:
    return all(length(p) == length(q) for p, q in zip(first, second, strict=True))


def describe(shape: Shape) -> str:
    sides = []
    for side in shape:
        parts = [part for part in side if part != "1"]
        parts += [str(side.count("1"))] if "1" in side else []
        sides.append(parts[0] if len(parts) == 1 else f"({' + '.join(parts)})")
    return " × ".join(sides)


def of_product(left: Shape, right: Shape) -> Shape:
    """A 1 × 1 matrix is a number, and multiplies anything."""
    if SCALAR in (left, right):
        return right if left == SCALAR else left
    if length(left[1]) != length(right[0]):
        raise ShapeError(
            tr(
                "The shapes do not fit: {left} times {right}. The first factor needs as many "
                "columns as the second has rows. Check the order and the transposes.",
                left=describe(left),
                right=describe(right),
            )
        )
    return left[0], right[1]


def of_derivative(function: Shape, variable: Shape) -> Shape:
    """Gradients are columns. The derivative of a column by a column has a row for each entry."""
    if SCALAR in (function, variable):
        return function if variable == SCALAR else variable
    if function[1] == variable[1] == ONE:
        return function[0], variable[0]
    raise ShapeError(
        tr(
            "The shapes do not fit: the derivative of {function} with respect to {variable} is "
            "not a matrix.",
            function=describe(function),
            variable=describe(variable),
        )
    )


def in_rows(cells: Sequence[Cell], across: int) -> list[list[Cell]]:
    return [list(cells[k : k + across]) for k in range(0, len(cells), across)]


def of_blocks(rows: list[list[Shape]]) -> Shape:
    heights = [row[0][0] for row in rows]
    widths = [cell[1] for cell in rows[0]]
    if rows != [[(height, width) for width in widths] for height in heights]:
        raise ShapeError(tr("The shapes do not fit: the entries of this matrix do not line up."))
    return sum(heights, ()), sum(widths, ())


def completed(blocks: list[Side], whole: Side) -> list[Side]:
    """One block of unknown length, (), gets what the others leave of the whole side."""
    rest: Side = ()
    if blocks.count(()) == 1:
        place = blocks.index(())
        before, after = sum(blocks[:place], ()), sum(blocks[place + 1 :], ())
        between = whole[len(before) : len(whole) - len(after)]
        if between and before + between + after == whole:
            rest = between
    return [block or rest for block in blocks]


def side_of_vector(shape: Shape) -> Side:
    if ONE not in shape:
        raise ShapeError(
            tr(
                "The shape does not fit: a vector is needed here, and this is {shape}.",
                shape=describe(shape),
            )
        )
    return shape[0] if shape[1] == ONE else shape[1]


def require_same(first: Shape, second: Shape) -> None:
    if not same(first, second):
        raise ShapeError(
            tr(
                "The shapes do not fit: {first} and {second}. Only things of the same shape can be "
                "added, subtracted or equal.",
                first=describe(first),
                second=describe(second),
            )
        )


def require_square(shape: Shape) -> None:
    if length(shape[0]) != length(shape[1]):
        raise ShapeError(
            tr(
                "The shape does not fit: {shape} is not square. Only a square matrix has an "
                "inverse, a power or a determinant.",
                shape=describe(shape),
            )
        )


def require_number(shape: Shape) -> None:
    if shape != SCALAR:
        raise ShapeError(
            tr(
                "The shape does not fit: a number is needed here, and this is {shape}. There is "
                "no dividing by a matrix: multiply by its inverse.",
                shape=describe(shape),
            )
        )
