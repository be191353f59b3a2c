"""A file's columns, from which a data set is chosen."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...language import tr
from ..dataset import DataSet
from .account import Account, Refusal
from .bulk import Bulk, merged
from .cell_kinds import FileRow, kind
from .column import Column, ColumnValues, places_in
from .dates import DAY, ask_about_short_dates, holds_dates, read_dates, read_day_numbers, written
from .layout import Layout
from .missing_codes import ask_about_codes, blank_codes, declared_codes
from .names import find_column, given_name, given_unit, listing, with_unit
from .number_columns import file_mark, loses_digits, read_numbers, save_digits
from .text import SAMPLE_LINES
from .totals import find_totals
from .ways_out import ReadOptions

Choice = str | int
Choices = Choice | Iterable[Choice] | None


def as_list(x: Choices) -> list[Choice]:
    return [] if x is None else [x] if isinstance(x, str) or not isinstance(x, Iterable) else [*x]


class Table:
    """`columns` has the names by position; `numeric_columns` the positions worth fitting."""

    def __init__(
        self, layout: Layout, rows: list[FileRow], account: Account, bulk: Bulk | None = None
    ) -> None:
        self._layout, self._rows, self._bulk, self._account = layout, rows, bulk, account
        self._lines = self._row_lines = np.array([row.line for row in rows], np.int32)
        if bulk:
            self._places = places_in(bulk.lines, self._row_lines)
            self._lines = merged([bulk.lines], self._places, self._row_lines)
        self._mark = file_mark(rows, layout.numeric)
        samples = {row.line for row in rows}
        self._declared = declared_codes([row for row in account.rows if row.line not in samples])
        width = layout.width
        if not layout.separator:
            width = max(width, *(len(row.cells) for row in rows))
        while (
            width and not given_name(layout, width - 1) and not any(r.cell(width - 1) for r in rows)
        ):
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
        x: Choices = None,
        y: Choice | None = None,
        decimal: str | None = None,
        dayfirst: bool | None = None,
    ) -> DataSet:
        """The chosen columns as numbers, without totals and rows that lack one of them."""
        account = self._account.copy()
        given: dict[str, Any] = {"decimal": decimal, "dayfirst": dayfirst}
        given = {name: value for name, value in given.items() if value is not None}
        account.options = replace(account.options, **given)
        return self.data_set(x, y, account)

    def data_set(self, x: Choices, y: Choice | None, account: Account) -> DataSet:
        """The same, by the options of `account`, which is told all that happens."""
        with account.explaining():
            positions = self._choose(x, y)
            readings = {position: self._read(position, account.options) for position in positions}
            kept = self._kept(readings, account)
        values = [readings[position].values for position in positions]
        if not kept.all() or len(readings) < len(positions):  # A column chosen twice is copied.
            values = [column[kept] for column in values]
        names = [
            self._label(position, readings[position], column, account)
            for position, column in zip(positions, values, strict=True)
        ]
        X = np.column_stack(values[:-1]) if values[2:] else values[0][:, None]  # Saves a copy.
        notes = dict.fromkeys(note.in_code(account.options) for note in account.notes)
        return DataSet(X, values[-1], tuple(names[:-1]), names[-1], tuple(notes))

    def _kept(self, readings: dict[int, ColumnValues], account: Account) -> np.ndarray:
        """Which rows are samples with a value in each of these columns."""
        for position, reading in readings.items():
            if not reading.dates:
                name = self.columns[position]
                ask_about_codes(name, reading.values, self._lines, self._declared, account)
                read_day_numbers(name, reading)
        totals = find_totals(
            self._rows,
            self._lines,
            [reading.values for reading in readings.values()],
            lambda: self._every_column(readings, account.options),
            self._layout,
            account,
        )
        is_sample = np.ones(len(self._lines), bool)
        is_sample[places_in(self._lines, totals)] = False
        kept = is_sample.copy()
        for position, reading in readings.items():
            missing = is_sample & np.isnan(reading.values)
            kept &= ~missing
            account.leave_out("missing", self._lines[missing], self.columns[position])
        if not kept.any():
            raise Refusal(
                tr(
                    "No row has a value in each of {names}. Choose other columns.",
                    names=", ".join(f"“{self.columns[position]}”" for position in readings),
                )
            )
        return kept

    def _label(
        self, position: int, reading: ColumnValues, values: np.ndarray, account: Account
    ) -> str:
        """The column's name for an axis. Dates among `values` become days."""
        name = self.columns[position]
        account.notes += reading.notes
        if self._is_index(position):
            account.note(tr("“{name}” has no heading, and only numbers the rows.", name=name))
        if reading.dates:
            start = written(values.min())
            values[:] = (values - values.min()) / DAY
            account.note(
                tr("The dates in “{name}” are read as days since {date}.", name=name, date=start)
            )
            return tr("{name} (days since {date})", name=name, date=start)
        name = f"{name} − {reading.origin}" if reading.origin else name
        return with_unit(name, reading.unit or given_unit(self._layout, position))

    def _choose(self, x: Choices, y: Choice | None) -> list[int]:
        """The positions of the x columns, and then of y."""
        labels = self._sample(0)
        xs = [find_column(choice, self.columns, self._layout, labels) for choice in as_list(x)]
        ys = [] if y is None else [find_column(y, self.columns, self._layout, labels)]
        # Of two columns, one that holds no numbers is read too, so that its fault is named.
        is_pair = len(self.columns) == 2 and not self._is_index(0)
        candidates = (0, 1) if is_pair else self.numeric_columns
        rest = [position for position in candidates if position not in xs + ys]
        if len(candidates) == 2 and len(rest) == (x is None) + (y is None):
            xs, ys = rest[:1] if x is None else xs, ys or rest[-1:]
        if xs and ys:
            return xs + ys
        if len(self.numeric_columns) < 2:
            raise Refusal(
                tr(
                    "A fit needs two columns of numbers, and the file has fewer. Its columns are "
                    "{columns}. Check that it has a column for x and one for y, with numbers only.",
                    columns=listing(self.columns),
                )
            )
        raise Refusal(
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

    def _read(self, position: int, options: ReadOptions) -> ColumnValues:
        cells = [row.cell(position) for row in self._rows]
        column = Column(self.columns[position], cells, self._row_lines)
        if holds_dates(cells):
            return read_dates(self._whole(column, position), options.dayfirst)
        if options.decimal is None:
            ask_about_short_dates(column)
        reading = self._read_in_bulk(column, position, options.decimal)
        reading = reading or self._numbers(self._whole(column, position), options.decimal)
        blank_codes(reading.values, options.missing)
        if any(map(loses_digits, cells)):
            save_digits(self._whole(column, position), reading)
        return reading

    def _numbers(self, column: Column, decimal: str | None) -> ColumnValues:
        return read_numbers(column, decimal, self._mark, self._layout.separator)

    def _whole(self, column: Column, position: int) -> Column:
        if not self._bulk:
            return column
        cells = merged(self._bulk.cells(position), self._places, np.array(column.cells, object))
        return Column(column.name, cells.tolist(), self._lines)

    def _read_in_bulk(
        self, column: Column, position: int, decimal: str | None
    ) -> ColumnValues | None:
        if not self._bulk:
            return None
        with suppress(Refusal):  # The middle of the file may settle what its ends do not.
            reading = self._numbers(column, decimal)
            middle = self._bulk.numbers(position, reading.mark)
            if middle is not None and not reading.unit:
                return replace(reading, values=merged(middle, self._places, reading.values))
        blocks = self._bulk.patterns(position)
        cells, lines, done = [*column.cells], [column.lines], 0
        for block in blocks:
            cells += block.examples()
            lines.append(self._bulk.lines[done + block.firsts()])
            done += len(block.cells)
        order = np.argsort(numbers := np.concatenate(lines))
        reading = self._numbers(
            Column(column.name, [cells[i] for i in order], numbers[order]), decimal
        )
        own = reading.values[order < len(column.cells)]
        middle = [block.numbers(reading.mark or ".") for block in blocks]
        reading.values = merged(middle, self._places, own)
        return None if np.isinf(reading.values).any() else reading

    def _every_column(
        self, chosen: dict[int, ColumnValues], options: ReadOptions
    ) -> list[np.ndarray]:
        """All the numbers that can be read, as evidence on whether a row is a total."""
        readings = dict(chosen)
        for position in set(self.numeric_columns) - set(chosen):
            if self._layout.numeric.get(position) == "number":
                with suppress(Refusal):
                    readings[position] = self._read(position, options)
        numbers = [reading.values for reading in readings.values() if not reading.dates]
        return numbers or [reading.values for reading in chosen.values()]
