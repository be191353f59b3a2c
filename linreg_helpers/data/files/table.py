"""A file's columns, from which a data set is chosen."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from ...errors import InputError
from ...language import tr
from ..dataset import DataSet
from .bulk import Bulk, merged
from .cells import Row, kind
from .column import Column, Reading
from .dates import DAY, holds_dates, read_dates, read_day_numbers, written
from .layout import Layout
from .names import find_column, given_name, given_unit, listing, with_unit
from .notes import listed
from .numbers import file_mark, read_numbers
from .text import SAMPLE_LINES
from .totals import find_totals

Choice = str | int


class Table:
    """`columns` has the names by position; `numeric_columns` the positions worth fitting."""

    def __init__(
        self,
        layout: Layout,
        rows: list[Row],
        separator: str | None,
        notes: list[str],
        bulk: Bulk | None = None,
    ) -> None:
        self._layout, self._rows, self._separator = layout, rows, separator
        self._notes, self._bulk = notes, bulk
        self._lines = self._row_lines = np.array([row.line for row in rows], np.int32)
        if bulk:
            self._places = np.searchsorted(bulk.lines, self._row_lines)
            self._lines = merged([bulk.lines], self._places, self._row_lines)
        self._mark = file_mark(rows, layout.numeric)
        width = layout.width if separator else max(layout.width, *(len(r.cells) for r in rows))
        while not given_name(layout, width - 1) and not any(row.cell(width - 1) for row in rows):
            width -= 1
        self.columns = tuple(
            given_name(layout, position) or tr("column {position}", position=position)
            for position in range(width)
        )
        self.numeric_columns = tuple(filter(self._is_usable, range(width)))

    def __repr__(self) -> str:
        return f"<Table {listing(self.columns)}>"

    def select(
        self,
        x: Choice | Iterable[Choice] | None = None,
        y: Choice | None = None,
        decimal: str | None = None,
        dayfirst: bool | None = None,
    ) -> DataSet:
        """The chosen columns as numbers, without totals and rows that lack one of them."""
        if decimal not in (None, ".", ","):
            raise InputError(tr("The decimal mark must be '.' or ','. Choose one of those."))
        positions = self._choose(x, y)
        readings = {position: self._read(position, decimal, dayfirst) for position in positions}
        for position, reading in readings.items():
            read_day_numbers(self.columns[position], reading)
        values = [readings[position].values for position in positions]
        totals, notes = find_totals(
            self._rows, self._lines, values, lambda: self._every_column(readings, decimal)
        )
        notes = self._notes + notes
        is_sample = np.ones(len(self._lines), bool)
        is_sample[np.searchsorted(self._lines, totals)] = False
        kept = is_sample.copy()
        for position, reading in readings.items():
            if (missing := is_sample & np.isnan(reading.values)).any():
                kept &= ~missing
                notes.append(
                    tr(
                        "Left out because “{name}” has no value: line {lines}.",
                        name=self.columns[position],
                        lines=listed(self._lines[missing]),
                    )
                )
        if not kept.any():
            raise InputError(
                tr(
                    "No row has a value in each of {names}. Choose other columns.",
                    names=", ".join(f"“{self.columns[position]}”" for position in readings),
                )
            )
        if not kept.all() or len(readings) < len(positions):  # A column chosen twice is copied.
            values = [column[kept] for column in values]
        names = []
        for position, column in zip(positions, values, strict=True):
            name, reading = self.columns[position], readings[position]
            notes += reading.notes
            if self._is_index(position):
                notes.append(tr("“{name}” has no heading, and only numbers the rows.", name=name))
            if reading.dates:
                start = written(column.min())
                column[:] = (column - column.min()) / DAY
                notes.append(
                    tr(
                        "The dates in “{name}” are read as days since {date}.",
                        name=name,
                        date=start,
                    )
                )
                names.append(tr("{name} (days since {date})", name=name, date=start))
            else:
                names.append(with_unit(name, reading.unit or given_unit(self._layout, position)))
        X = np.column_stack(values[:-1]) if values[2:] else values[0][:, None]  # Saves a copy.
        return DataSet(X, values[-1], tuple(names[:-1]), names[-1], tuple(dict.fromkeys(notes)))

    def _choose(self, x: Choice | Iterable[Choice] | None, y: Choice | None) -> list[int]:
        """The positions of the x columns, and then of y."""
        wanted = (
            [] if x is None else [x] if isinstance(x, str) or not isinstance(x, Iterable) else x
        )
        xs = [find_column(choice, self.columns, self._layout) for choice in wanted]
        ys = [] if y is None else [find_column(y, self.columns, self._layout)]
        # Of two columns, one that holds no numbers is read too, so that its fault is named.
        is_pair = len(self.columns) == 2 and not self._is_index(0)
        candidates = (0, 1) if is_pair else self.numeric_columns
        rest = [position for position in candidates if position not in xs + ys]
        if len(candidates) == 2 and len(rest) == (x is None) + (y is None):
            xs, ys = rest[:1] if x is None else xs, ys or rest[-1:]
        if xs and ys:
            return xs + ys
        if len(self.numeric_columns) < 2:
            raise InputError(
                tr(
                    "A fit needs two columns of numbers, and the file has fewer. Its columns are "
                    "{columns}. Check that it has a column for x and one for y, with numbers only.",
                    columns=listing(self.columns),
                )
            )
        raise InputError(
            tr(
                "Choose the columns for x and y, by name or position. The columns are {columns}.",
                columns=listing(self.columns),
            )
        )

    def _sample(self, position: int) -> list[str]:
        return [row.cell(position) for row in self._rows[:SAMPLE_LINES]]

    def _is_usable(self, position: int) -> bool:
        kinds = [kind(cell) for cell in self._sample(position)]
        values = kinds.count("number") + kinds.count("date")
        return values > 0 and values >= kinds.count("word") and not self._is_index(position)

    def _is_index(self, position: int) -> bool:
        if position or not self._layout.names or given_name(self._layout, 0):
            return False
        cells = list(filter(None, self._sample(0)))
        return all(map(str.isdecimal, cells)) and 0 < len(cells) == len(set(cells))

    def _read(self, position: int, decimal: str | None, dayfirst: bool | None) -> Reading:
        cells = [row.cell(position) for row in self._rows]
        column = Column(self.columns[position], cells, self._row_lines)
        dates = holds_dates(cells)
        if self._bulk and not dates:
            with suppress(InputError):  # The middle of the file may settle what its ends do not.
                reading = read_numbers(column, decimal, self._mark, self._separator)
                middle = self._bulk.numbers(position, reading.mark)
                if middle is not None and not reading.unit:
                    reading.values = merged(middle, self._places, reading.values)
                    return reading
        if self._bulk:
            others = np.array(cells, object)
            column.cells = merged(self._bulk.cells(position), self._places, others).tolist()
            column.lines = self._lines
        if dates:
            return read_dates(column, dayfirst)
        return read_numbers(column, decimal, self._mark, self._separator)

    def _every_column(self, chosen: dict[int, Reading], decimal: str | None) -> list[np.ndarray]:
        """All the numbers that can be read, as evidence on whether a row is a total."""
        readings = dict(chosen)
        for position in set(self.numeric_columns) - set(chosen):
            with suppress(InputError):
                readings[position] = self._read(position, decimal, None)
        return [reading.values for reading in readings.values() if not reading.dates]
