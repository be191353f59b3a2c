"""The rows of data, column by column, whether they were read cell by cell or in bulk."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from .account import Refusal
from .bulk import Bulk
from .cell_kinds import FileRow
from .column import Column, ColumnValues, places_in
from .patterns import decoded

Reader = Callable[[Column], ColumnValues]


class Samples:
    """`rows` were read cell by cell. `lines` numbers these and the bulk's, in the file's order."""

    def __init__(self, rows: list[FileRow], bulk: Bulk | None = None) -> None:
        self.rows, self._blocks = rows, bulk.blocks if bulk else []
        self._row_lines = np.array([row.line for row in rows], np.int32)
        bulk_lines = bulk.lines if bulk else self._row_lines[:0]
        self._places = places_in(bulk_lines, self._row_lines)
        self.lines = self._merged([bulk_lines], self._row_lines)

    def column(self, position: int, name: str) -> Column:
        """The cells of `rows` alone."""
        return Column(name, [row.cell(position) for row in self.rows], self._row_lines)

    def whole(self, position: int, column: Column) -> Column:
        """That column with the bulk's cells too, which is slow."""
        middle = [np.array(decoded(block.cells(position)), object) for block in self._blocks]
        cells = self._merged(middle, np.array(column.cells, object))
        return Column(column.name, cells.tolist(), self.lines)

    def numbers(self, position: int, column: Column, read: Reader) -> ColumnValues:
        """What `read` makes of the whole column, found in the quickest way that is sure."""
        if not self._blocks:
            return read(column)
        return (
            self._plain_numbers(position, column, read)
            or self._numbers_by_pattern(position, column, read)
            or read(self.whole(position, column))
        )

    def _plain_numbers(self, position: int, column: Column, read: Reader) -> ColumnValues | None:
        with suppress(Refusal):  # The middle of the file may settle what its ends do not.
            reading = read(column)
            parts = (block.numbers(position, reading.mark) for block in self._blocks)
            middle = [part for part in parts if part is not None]
            if len(middle) == len(self._blocks) and not reading.unit:
                return replace(reading, values=self._merged(middle, reading.values))
        return None

    def _numbers_by_pattern(
        self, position: int, column: Column, read: Reader
    ) -> ColumnValues | None:
        """One cell of each pattern is read with the rows, and settles the unit and the mark."""
        patterns = [block.patterns(position) for block in self._blocks]
        cells, lines = [*column.cells], column.lines.tolist()
        for block, found in zip(self._blocks, patterns, strict=True):
            cells += found.examples
            lines += block.lines[found.firsts].tolist()
        order = np.argsort(lines)
        reading = read(Column(column.name, [cells[i] for i in order], np.sort(lines)))
        middle = [found.numbers(reading.mark or ".") for found in patterns]
        reading.values = self._merged(middle, reading.values[order < len(column.cells)])
        return None if np.isinf(reading.values).any() else reading

    def _merged(self, middle: list[np.ndarray], own: np.ndarray) -> np.ndarray:
        """The blocks' entries, with that of each row inserted at its place among them."""
        before = self._places == 0
        after = ~before & (self._places == sum(map(len, middle)))
        inside = ~(before | after)
        if inside.any():
            whole = np.concatenate(middle, dtype=own.dtype)
            middle = [np.insert(whole, self._places[inside], own[inside])]
        return np.concatenate([own[before], *middle, own[after]], dtype=own.dtype)
