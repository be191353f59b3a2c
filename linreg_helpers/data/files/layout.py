"""The shape of a table: its width, its heading and the columns that hold values."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ...language import tr
from .account import Refusal
from .cell_kinds import FileRow, holds_data, is_value, kind
from .cutting import GAP, SPACE
from .grid import Grid

MAX_COLUMNS = 16_384  # As in a spreadsheet.
_YEAR = re.compile(r"((?:19|20)\d\d)年?")


@dataclass
class Layout:
    separator: str | None  # None where no cell can slip into the next column, as in a workbook.
    width: int
    numeric: dict[int, str]  # The kind of value in each column that holds values.
    common: set[str]  # Words that stand in most rows, and so single out none.
    has_years: bool
    heading: list[FileRow] = field(default_factory=list)  # Each row that might name the columns.
    names: FileRow | None = None
    units: FileRow | None = None
    transposed: bool = False
    start: int = 0  # The first line below the heading.

    @property
    def is_spaced(self) -> bool:
        """Whether only spaces part the cells, so that an empty one leaves no trace."""
        return self.separator in (SPACE, GAP)

    def kinds(self, row: FileRow) -> list[str]:
        return [kind(row.cell(position)) for position in self.numeric]

    def has_values(self, row: FileRow) -> bool:
        return any(is_value(row.cell(position)) for position in self.numeric)

    def rows_with(self, test: Callable[[str], object], grid: Grid) -> np.ndarray:
        """Whether each row has a cell that passes the test, in a column of values."""
        return np.any([grid.column(position).that(test) for position in self.numeric], axis=0)

    def is_sample(self, row: FileRow) -> bool:
        kinds = zip(self.kinds(row), self.numeric.values(), strict=True)
        fits = all(found in (usual, "missing") for found, usual in kinds)
        return fits and holds_data(row) and not is_comment(row)

    def is_heading(self, row: FileRow) -> bool:
        """Whether each column of values has a name here. An index column needs none."""
        cells = [row.cell(position) for position in self.numeric if position or row.cells[0]]
        words = sum(kind(cell) == "word" for cell in row.cells)
        named = "word" in self.kinds(row) and words >= min(2, self.width - 1)
        return named and all(cells) and not self.has_values(row)

    def is_years(self, row: FileRow) -> bool:
        """Whether the row counts off years over columns that hold none."""
        return not self.has_years and counts_years([row.cell(at) for at in self.numeric])


def counts_years(cells: list[str]) -> bool:
    years = [int(match[1]) for cell in cells if (match := _YEAR.fullmatch(cell))]
    steps = {later - earlier for earlier, later in pairwise(years)}
    return len(years) == sum(map(bool, cells)) and len(steps) == 1 and 0 < abs(min(steps)) <= 10


def is_comment(row: FileRow) -> bool:
    return opens_comment(row.cells[0])


def opens_comment(cell: str) -> bool:
    return cell == "#" or cell.startswith("# ")


def is_rule(row: FileRow) -> bool:
    """A line that is only drawn: dashes under a heading, or a Markdown code fence."""
    text = "".join(row.cells)
    drawn = not text.strip("-=:+ ") and any("---" in cell or "===" in cell for cell in row.cells)
    return drawn or bool(re.fullmatch(r"```\w*", text))


def is_words(row: FileRow) -> bool:
    """Whether the row has several words and no value, as names have."""
    kinds = list(map(kind, row.cells))
    return kinds.count("word") >= 2 and set(kinds) <= {"word", "missing"}


def survey(rows: list[FileRow], separator: str | None) -> Layout:
    """The usual width of a row of data, and the columns that hold more values than words."""
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise Refusal(
            tr(
                "The table has more than {limit} columns. Put each sample in a row of its own, and "
                "keep only the columns that you need.",
                limit=MAX_COLUMNS,
            )
        )
    rows = [row for row in rows if not is_comment(row)]
    some = [row for row in rows if any(map(is_value, row.cells))]
    names = next(filter(is_words, rows), None)
    below = [row for row in some if names and row.line > names.line]
    some = below if 2 * len(below) >= len(some) else some  # A title may hold a date or a number.
    data = list(filter(holds_data, some))
    data = data if 3 * len(data) > len(some) else some
    widths = Counter(len(row.cells) for row in data)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    numeric = {}
    for position in range(width):
        kinds = Counter(kind(row.cell(position)) for row in data)
        words = kinds.pop("word", 0)
        del kinds["missing"]
        if kinds and kinds.total() >= words:
            numeric[position] = kinds.most_common(1)[0][0]
    if not numeric:
        raise Refusal(
            tr(
                "The file has no rows of numbers near its start. It needs a table with a column "
                "for x and a column for y."
            )
        )
    uses = Counter(cell for row in data for cell in set(row.cells))
    common = {cell for cell, count in uses.items() if count > max(1, len(data) / 2)}
    dated = sum(any(_YEAR.fullmatch(row.cell(at)) for at in numeric) for row in data[1:])
    return Layout(separator, width, numeric, common, has_years=2 * dated >= max(1, len(data) - 1))
