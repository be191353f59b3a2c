"""One column, as cells and as values, and what to say about a cell that has no value."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

import numpy as np

from ...language import tr
from .account import Note, Refusal, short
from .cell_kinds import Uncalculated, as_number, is_value, is_word, kind, plain
from .spellings import Cells
from .ways_out import WayOut


@dataclass
class Column:
    name: str
    cells: Cells
    lines: np.ndarray

    def __getitem__(self, index: int) -> str:
        return self.cells[index]

    def at(self, index: int) -> dict[str, object]:
        """What a message needs in order to point at a cell."""
        return {"name": self.name, "cell": short(self[index]), "line": self.lines[index]}

    def mixing(self, first: int, index: int) -> dict[str, object]:
        return self.at(index) | {"first": short(self[first]), "first_line": self.lines[first]}

    def leaving_out(self, index: int) -> WayOut:
        return WayOut("drop", [int(self.lines[index])])


@dataclass
class ColumnValues:
    """A column's values, with NaN where one is missing."""

    values: np.ndarray
    unit: str = ""
    mark: str | None = None  # The decimal mark, where it is known.
    dates: bool = False  # If so, the values are seconds since 1970.
    origin: str = ""  # What was subtracted from numbers too long to hold.
    notes: list[Note] = field(default_factory=list)

    def note(self, text: str, *ways: WayOut) -> None:
        self.notes.append(Note(text, ways))


def without_gaps(values: np.ndarray) -> np.ndarray:
    gaps = np.isnan(values)
    return values[~gaps] if gaps.any() else values


def refuse(column: Column, index: int) -> NoReturn:
    """Say why a cell is not a number."""
    cell, slots = column[index], column.at(index)
    ways = []
    if isinstance(cell, Uncalculated):
        message = tr(
            "Line {line} of column “{name}” holds the formula “{cell}” but not its result. Open "
            "the workbook in a spreadsheet program, recalculate it and save it.",
            **slots,
        )
    elif as_number(cell) or re.fullmatch(r"[-+]?(inf|infinity|∞)", plain(cell).lower()):
        ways = [column.leaving_out(index)]
        message = tr(
            "“{cell}” on line {line} of column “{name}” is infinite, and no line fits that. "
            "Correct the cell.",
            **slots,
        )
    elif kind(cell) == "time":
        message = tr(
            "“{cell}” on line {line} of column “{name}” is a time without a date. Add the date, or "
            "write it as a number of hours, minutes or seconds.",
            **slots,
        )
    elif column.cells.that(is_word).sum() > column.cells.that(is_value).sum():
        message = tr(
            "Column “{name}” holds text or categories, such as “{cell}” on line {line}. Choose a "
            "column of numbers, or of dates like 2024-01-31, or give each category its own column "
            "of 0s and 1s.",
            **slots,
        )
    else:
        ways = [column.leaving_out(index), WayOut("missing", [cell])]
        message = tr(
            "“{cell}” on line {line} of column “{name}” is not a number. Correct the cell.",
            **slots,
        )
    raise Refusal(message, *ways)
