"""A column of cells as numbers: one decimal mark and one unit for all of them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from ...language import tr
from ...markup import format_number
from .account import Refusal
from .cell_kinds import FileRow, Number, Stored, as_number, is_missing, plain
from .column import Column, ColumnValues, refuse
from .spellings import spelled
from .ways_out import WayOut

_IN_FULL = re.compile(r"[-+]?\d{10,}(?:[.,]\d+)?")
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EVERY_DIGIT: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def _marks_shown(numbers: Iterable[tuple[int, Number | None]]) -> dict[str, int]:
    """Each decimal mark that some number can only be read with, and the first such number."""
    marks: dict[str, int] = {}
    for index, number in numbers:
        if number and (number.point is None or number.comma is None):
            marks.setdefault("," if number.point is None else ".", index)
    return marks


def file_mark(rows: list[FileRow], positions: Iterable[int]) -> str | None:
    """The decimal mark of the first rows, if they show exactly one."""
    cells = (row.cell(position) for row in rows for position in positions)
    marks = list(_marks_shown(enumerate(map(as_number, cells))))
    return marks[0] if len(marks) == 1 else None


def read_numbers(
    column: Column, decimal: str | None, elsewhere: str | None, separator: str | None
) -> ColumnValues:
    """`elsewhere` is the decimal mark that the other columns show."""
    regular, examined = [], np.zeros(len(column.cells), bool)
    for group in column.cells.groups():
        if _is_regular(column[group[0]]):
            regular.append(group)
            examined[group[0]] = True
        elif not is_missing(column[group[0]]):
            examined[group] = True
    present = {}
    for index in np.flatnonzero(examined).tolist():
        if number := as_number(column[index]):
            present[index] = number
        else:
            refuse(column, index)
    reading = ColumnValues(np.full(len(examined), np.nan), _unit(column, present))
    reading.mark = _own_mark(column, present, decimal)
    if reading.mark is None:
        _infer_mark(column, present, reading, elsewhere, separator)
    reading.values[list(present)] = [number.value(reading.mark) for number in present.values()]
    if regular:
        text = _bare("".join(map(column.cells.written, regular)), reading.unit, reading.mark)
        parsed = pd.read_csv(BytesIO(text), header=None, low_memory=False, **_EVERY_DIGIT)
        reading.values[np.concatenate(regular)] = parsed[0].astype(float)  # 1e999 may be text
    for index in np.flatnonzero(np.isinf(reading.values)).tolist():
        refuse(column, index)
    if bracketed := [index for index, number in present.items() if number.bracketed]:
        reading.note(
            tr(
                "In column “{name}”, numbers in brackets such as “{cell}” are read as negative.",
                **column.at(bracketed[0]),
            )
        )
    if reading.unit:
        reading.note(
            tr(
                "Column “{name}” is read in the unit written in its cells, {unit}.",
                name=column.name,
                unit=reading.unit,
            )
        )
    return reading


def _bare(text: str, unit: str, mark: str | None) -> bytes:
    """Numbers without their unit or marks for thousands, as a program would write them."""
    for part in unit.split():
        text = text.replace(part, "")
    spelling = f"0123456789+-(eEdD{mark or '.'}\n".encode()
    others = bytes(set(range(256)) - set(spelling))
    return text.replace("−", "-").encode().translate(bytes.maketrans(b",(dD", b".-ee"), others)


def _is_regular(cell: str) -> bool:
    """Whether `_bare` keeps the value of every number that is spelled like this one."""
    if isinstance(cell, Stored):
        return False
    example = spelled(cell.encode()).decode()
    if not (number := as_number(example)) or "1" in number.unit:  # The 1 may be any digit.
        return False
    mark = "," if number.point is None else "."
    try:
        return float(_bare(example, number.unit, mark)) == number.value(mark)
    except ValueError:
        return False


def _unit(column: Column, numbers: dict[int, Number]) -> str:
    first = next(iter(numbers), 0)
    for index, number in numbers.items():
        if number.unit != numbers[first].unit:
            raise Refusal(
                tr(
                    "Column “{name}” mixes units: “{first}” on line {first_line}, but “{cell}” on "
                    "line {line}. Write every value in the same unit.",
                    **column.mixing(first, index),
                ),
                column.leaving_out(index),
            )
    return numbers[first].unit if numbers else ""


def _own_mark(column: Column, numbers: dict[int, Number], decimal: str | None) -> str | None:
    shown = _marks_shown(numbers.items())
    if len(shown) == 2:
        raise Refusal(
            tr(
                "Column “{name}” mixes decimal marks: “{first}” on line {first_line}, but “{cell}” "
                "on line {line}. Write every value with the same one.",
                **column.mixing(*sorted(shown.values())),
            ),
            column.leaving_out(max(shown.values())),
        )
    for mark, index in shown.items():
        if decimal not in (None, mark):
            raise Refusal(
                tr(
                    "“{cell}” on line {line} of column “{name}” does not fit the chosen decimal "
                    "mark “{mark}”.",
                    mark=decimal,
                    **column.at(index),
                ),
                WayOut("decimal", mark),
            )
        return mark
    return decimal


def _infer_mark(
    column: Column,
    numbers: dict[int, Number],
    reading: ColumnValues,
    elsewhere: str | None,
    separator: str | None,
) -> None:
    """Settle numbers like 1.234 in a column that does not show its decimal mark, or refuse."""
    doubtful = [index for index, number in numbers.items() if number.point != number.comma]
    if not doubtful:
        return
    # 1.234 is a decimal between commas, and in a column printed to three places throughout.
    points = not any("," in plain(column[index]) for index in doubtful)
    signs = [separator == ",", len(doubtful) == len(numbers) and separator != ";"]
    reading.mark = elsewhere or ("." if points and any(signs) else None)
    slots, number = column.at(doubtful[0]), numbers[doubtful[0]]
    values = {mark: format_number(number.value(mark) or 0, 15) for mark in ".,"}
    ways = {
        mark: WayOut("decimal", mark, tr("read as {value}", value=value))
        for mark, value in values.items()
    }
    if reading.mark is None:
        raise Refusal(
            tr(
                "“{cell}” on line {line} of column “{name}” can be read in two ways: its mark "
                "may start the decimals or separate thousands.",
                **slots,
            ),
            *ways.values(),
        )
    if not (points and all(signs) and reading.mark == "."):
        value = values[reading.mark]
        reading.note(
            tr("In column “{name}”, “{cell}” is read as {value}.", value=value, **slots),
            ways["." if reading.mark == "," else ","],
        )


def _loses_digits(cell: str) -> bool:
    """Whether the cell spells out more digits than a float holds, as a timestamp may."""
    if not _IN_FULL.fullmatch(cell):
        return False
    exact = Decimal(cell.replace(",", "."))
    return exact not in (Decimal(float(exact)), Decimal(repr(float(exact))))


def save_digits(column: Column, reading: ColumnValues) -> None:
    """Count such numbers from the smallest, if that keeps all their digits. Else say so."""
    long = np.flatnonzero(column.cells.that(lambda cell: len(cell) > 15))[:1000].tolist()
    if (first := next((index for index in long if _loses_digits(column[index])), None)) is None:
        return
    present, slots = ~np.isnan(reading.values), column.at(first)
    if present.any() and column.cells.that(_IN_FULL.fullmatch)[present].all():
        exact = [
            Decimal(cell.replace(",", ".")) for cell in column.cells.at(np.flatnonzero(present))
        ]
        origin = min(exact)
        if max(exact) - origin < 2**53:
            reading.values[present] = [float(number - origin) for number in exact]
            reading.origin = str(origin)
            reading.note(
                tr(
                    "The numbers in “{name}” have too many digits to compute with, so they are "
                    "counted from {origin}.",
                    origin=origin,
                    **slots,
                )
            )
            return
    reading.note(
        tr("In column “{name}”, numbers such as “{cell}” are rounded to 16 digits.", **slots)
    )
