"""The shape of a table: its width, its heading and the columns that hold values."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ...errors import InputError
from ...language import tr
from .cells import Row, holds_data, is_value, kind

MAX_COLUMNS = 16_384  # As in a spreadsheet.


@dataclass
class Layout:
    width: int
    numeric: list[int]
    heading: list[Row] = field(default_factory=list)  # Each row that might name the columns.
    names: Row | None = None
    units: Row | None = None
    start: int = 0  # The index of the first row below the heading.
    notes: list[str] = field(default_factory=list)

    def kinds(self, row: Row) -> list[str]:
        return [kind(row.cell(position)) for position in self.numeric]

    def has_values(self, row: Row) -> bool:
        return any(is_value(row.cell(position)) for position in self.numeric)

    def is_sample(self, row: Row) -> bool:
        return holds_data(row) and "word" not in self.kinds(row) and not is_comment(row)

    def is_heading(self, row: Row) -> bool:
        """Whether each column of values has a name here. An index column needs none."""
        cells = [row.cell(position) for position in self.numeric if position or row.cells[0]]
        words = sum(kind(cell) == "word" for cell in row.cells)
        named = "word" in self.kinds(row) and words >= min(2, self.width - 1)
        return named and all(cells) and not self.has_values(row)


def is_comment(row: Row) -> bool:
    return row.cells[0] == "#" or row.cells[0].startswith("# ")


def is_rule(row: Row) -> bool:
    """A line that is only drawn: dashes under a heading, or a Markdown code fence."""
    text = "".join(row.cells)
    drawn = not text.strip("-=:+ ") and any("---" in cell or "===" in cell for cell in row.cells)
    return drawn or bool(re.fullmatch(r"```\w*", text))


def survey(rows: list[Row]) -> Layout:
    """The usual width of a row of data, and the columns that hold more values than words."""
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise InputError(
            tr(
                "The table has more than {limit} columns. Put each sample in a row of its own, and "
                "keep only the columns that you need.",
                limit=MAX_COLUMNS,
            )
        )
    data = [row for row in rows if holds_data(row) and not is_comment(row)]
    some = [row for row in rows if any(map(is_value, row.cells)) and not is_comment(row)]
    data = data if 3 * len(data) > len(some) else some
    widths = Counter(len(row.cells) for row in data)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    numeric = []
    for position in range(width):
        cells = [row.cell(position) for row in data]
        values = sum(map(is_value, cells))
        if values and values >= sum(kind(cell) == "word" for cell in cells):
            numeric.append(position)
    if not numeric:
        raise InputError(
            tr(
                "The file has no rows of numbers near its start. It needs a table with a column "
                "for x and a column for y."
            )
        )
    return Layout(width, numeric)
