"""A column of cells as numbers: one decimal mark and one unit for all of them."""

from collections.abc import Iterable

import numpy as np

from ...errors import InputError
from ...language import tr
from .cells import Number, Row, as_number, is_missing, plain
from .column import Column, Reading, refuse
from .notes import short
from .text import SAMPLE_LINES


def marks_shown(numbers: Iterable[Number | None]) -> dict[str, int]:
    """Each decimal mark that some number can only be read with, and the first such number."""
    marks: dict[str, int] = {}
    for index, number in enumerate(numbers):
        if number and (number.point is None or number.comma is None):
            marks.setdefault("," if number.point is None else ".", index)
    return marks


def file_mark(rows: list[Row], positions: list[int]) -> str | None:
    """The decimal mark of the first rows, if they show exactly one."""
    cells = (row.cell(position) for row in rows[:SAMPLE_LINES] for position in positions)
    marks = list(marks_shown(map(as_number, cells)))
    return marks[0] if len(marks) == 1 else None


def read_numbers(
    column: Column, decimal: str | None, elsewhere: str | None, separator: str | None
) -> Reading:
    """`elsewhere` is the decimal mark that the other columns show."""
    numbers = [as_number(cell) for cell in column.cells]
    for index, number in enumerate(numbers):
        if number is None and not is_missing(column.cells[index]):
            refuse(column, index)
    present = {index: number for index, number in enumerate(numbers) if number}
    reading = Reading(np.full(len(numbers), np.nan), _unit(column, present))
    reading.mark = _own_mark(column, numbers, decimal)
    doubtful = [index for index, number in present.items() if number.point != number.comma]
    if reading.mark is None:
        reading.mark = elsewhere or _customary_mark(column, doubtful, len(present), separator)
        if doubtful and (
            reading.mark == "," or separator != "," or "," in column.cells[doubtful[0]]
        ):
            if reading.mark is None:
                raise InputError(
                    tr(
                        "“{cell}” on line {line} of column “{name}” can be read in two ways: its "
                        "mark may start the decimals or separate thousands. Choose the decimal "
                        "mark (in code, decimal='.' or decimal=',').",
                        **column.at(doubtful[0]),
                    )
                )
            example = present[doubtful[0]]
            reading.notes.append(
                tr(
                    "In column “{name}”, “{cell}” is read as {value}. If that is wrong, choose the "
                    "decimal mark (in code, decimal='.' or decimal=',').",
                    value=f"{example.comma if reading.mark == ',' else example.point:.15g}",
                    **column.at(doubtful[0]),
                )
            )
    comma = reading.mark == ","
    reading.values[list(present)] = [n.comma if comma else n.point for n in present.values()]
    for index in np.flatnonzero(np.isinf(reading.values)).tolist():
        refuse(column, index)
    if bracketed := [index for index, number in present.items() if number.bracketed]:
        reading.notes.append(
            tr(
                "In column “{name}”, numbers in brackets such as “{cell}” are read as negative.",
                **column.at(bracketed[0]),
            )
        )
    if reading.unit:
        reading.notes.append(
            tr(
                "Column “{name}” is read in the unit written in its cells, {unit}.",
                name=column.name,
                unit=reading.unit,
            )
        )
    return reading


def _unit(column: Column, numbers: dict[int, Number]) -> str:
    first = next(iter(numbers), 0)
    for index, number in numbers.items():
        if number.unit != numbers[first].unit:
            raise InputError(
                tr(
                    "Column “{name}” mixes units: “{first}” on line {first_line}, but “{cell}” on "
                    "line {line}. Write every value in the same unit.",
                    first=short(column.cells[first]),
                    first_line=column.lines[first],
                    **column.at(index),
                )
            )
    return numbers[first].unit if numbers else ""


def _own_mark(column: Column, numbers: list[Number | None], decimal: str | None) -> str | None:
    shown = marks_shown(numbers)
    if len(shown) == 2:
        raise InputError(
            tr(
                "Column “{name}” mixes decimal marks: “{first}” on line {first_line}, but “{cell}” "
                "on line {line}. Write every value with the same one.",
                first=short(column.cells[min(shown.values())]),
                first_line=column.lines[min(shown.values())],
                **column.at(max(shown.values())),
            )
        )
    for mark, index in shown.items():
        if decimal not in (None, mark):
            raise InputError(
                tr(
                    "“{cell}” on line {line} of column “{name}” does not fit the chosen decimal "
                    "mark “{mark}”. Choose the other one.",
                    mark=decimal,
                    **column.at(index),
                )
            )
        return mark
    return decimal


def _customary_mark(
    column: Column, doubtful: list[int], count: int, separator: str | None
) -> str | None:
    """1.234 is a decimal between commas, and in a column printed to three places throughout."""
    if any("," in plain(column.cells[index]) for index in doubtful):
        return None
    throughout = len(doubtful) == count and separator != ";"
    return "." if separator == "," or throughout else None
