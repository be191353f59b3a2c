"""All the cells of a file, in rows that may differ in length."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from .cell_kinds import FileRow
from .spellings import Cells, cells_in, spelled

SAMPLE_LINES = 150  # So many rows at the top show how a table is laid out.


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that are not blank.

    `cells` holds the rows one after another. Its first cell is empty, and belongs to no row.
    """

    cells: Cells
    blank_lines: np.ndarray
    # These have one entry for each row.
    lines: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray
    used: np.ndarray  # The length without the empty cells at the end.
    quoted: np.ndarray
    sums: np.ndarray
    _columns: dict[int, Cells] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> FileRow:
        start = self.starts.item(index)
        cells = [self.cells[place] for place in range(start, start + self.lengths.item(index))]
        return FileRow(int(self.lines[index]), cells, self.quoted[index], self.sums[index])

    def __iter__(self) -> Iterator[FileRow]:
        return map(self.row, range(len(self)))

    def head(self) -> list[FileRow]:
        return list(islice(self, SAMPLE_LINES))

    def column(self, position: int) -> Cells:
        """A row that is too short has an empty cell here."""
        if position not in self._columns:
            places = np.where(position < self.lengths, self.starts + position, 0)
            self._columns[position] = self.cells.take(places)
        return self._columns[position]

    def on(self, lines: Collection[int]) -> np.ndarray:
        """Whether each row is on one of these lines."""
        return np.isin(self.lines, np.fromiter(lines, int))

    def rows_that(self, test: Callable[[FileRow], object], among: np.ndarray) -> np.ndarray:
        """Whether each row passes the test. That is slow, so `among` says which rows may."""
        passed = among.copy()
        passed[among] = [bool(test(self.row(int(index)))) for index in np.flatnonzero(among)]
        return passed

    def only(self, wanted: np.ndarray) -> "Grid":
        if wanted.all():
            return self
        by_row = ("lines", "starts", "lengths", "used", "quoted", "sums")
        return replace(self, **{name: getattr(self, name)[wanted] for name in by_row})

    def without_words(self, words: list[str]) -> "Grid":
        """With NA in place of each of these."""
        return replace(self, cells=self.cells.replacing(words, "NA")) if words else self


def grid_of(rows: list[FileRow]) -> Grid:
    """For rows that are already cut into cells, none of them blank."""
    cells = ["", *(cell for row in rows for cell in row.cells)]
    text = "\0".join(cell.replace("\0", " ") for cell in cells).encode(errors="replace")
    known: dict[tuple[type, str], int] = {}
    keys = zip(map(type, cells), spelled(text).decode().split("\0"), strict=True)
    codes = np.array([known.setdefault(key, len(known)) for key in keys])
    lines = np.array([row.line for row in rows], int)
    lengths = np.array([len(row.cells) for row in rows], int)
    return Grid(
        cells_in(text, [kind(spelling) for kind, spelling in known], codes),
        blank_lines=np.setdiff1d(np.arange(1, lines.max(initial=0)), lines),
        lines=lines,
        starts=1 + lengths.cumsum() - lengths,
        lengths=lengths,
        used=np.array([max(n for n, cell in enumerate(r.cells, 1) if cell) for r in rows], int),
        quoted=np.zeros(len(rows), bool),
        sums=np.array([row.sums for row in rows], bool),
    )
