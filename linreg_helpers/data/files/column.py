"""One column, as cells and as values, and what to say about a cell that has no value."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

import numpy as np

from ...errors import InputError
from ...language import tr
from .cells import Uncalculated, as_number, kind, plain
from .notes import short


@dataclass
class Column:
    name: str
    cells: list[str]
    lines: np.ndarray

    def at(self, index: int) -> dict[str, object]:
        """What a message needs in order to point at a cell."""
        return {"name": self.name, "cell": short(self.cells[index]), "line": self.lines[index]}


@dataclass
class Reading:
    """A column's values, with NaN where one is missing."""

    values: np.ndarray
    unit: str = ""
    mark: str | None = None  # The decimal mark, where it is known.
    dates: bool = False  # If so, the values are seconds since 1970.
    notes: list[str] = field(default_factory=list)


def refuse(column: Column, index: int) -> NoReturn:
    """Say why a cell is not a number."""
    cell, slots = column.cells[index], column.at(index)
    if isinstance(cell, Uncalculated):
        message = tr(
            "Line {line} of column “{name}” holds the formula “{cell}” but not its result. Open "
            "the workbook in a spreadsheet program, recalculate it and save it.",
            **slots,
        )
    elif as_number(cell) or re.fullmatch(r"[-+]?(inf|infinity|∞)", plain(cell).lower()):
        message = tr(
            "“{cell}” on line {line} of column “{name}” is infinite, and no line fits that. "
            "Correct the cell, or empty it to leave the row out.",
            **slots,
        )
    elif kind(cell) == "time":
        message = tr(
            "“{cell}” on line {line} of column “{name}” is a time without a date. Add the date, or "
            "write it as a number of hours, minutes or seconds.",
            **slots,
        )
    elif _mostly_words(column.cells[:1000]):
        message = tr(
            "Column “{name}” holds text or categories, such as “{cell}” on line {line}. Choose a "
            "column of numbers, or of dates like 2024-01-31, or give each category its own column "
            "of 0s and 1s.",
            **slots,
        )
    else:
        message = tr(
            "“{cell}” on line {line} of column “{name}” is not a number. Correct the cell, or "
            "empty it to leave the row out.",
            **slots,
        )
    raise InputError(message)


def _mostly_words(cells: list[str]) -> bool:
    kinds = [kind(cell) for cell in cells]
    return kinds.count("word") > kinds.count("number")
