"""A file's columns, from which a data set is chosen."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from ...language import tr
from ..complaints import quoted
from ..dataset import DataSet
from .account import Account, Refusal
from .cell_kinds import FileRow, kind
from .column import ColumnValues, places_in
from .dates import DAY, ask_about_short_dates, holds_dates, read_dates, read_day_numbers, written
from .layout import Layout
from .missing_codes import ask_about_codes, blank_codes, declared_codes
from .names import find_column, given_name, given_unit, listing, with_unit
from .number_columns import file_mark, loses_digits, read_numbers, save_digits
from .samples import Samples
from .text import SAMPLE_LINES
from .totals import find_totals
from .ways_out import ReadOptions, as_list

Choice = str | int
Choices = Choice | Iterable[Choice] | None


def _used_width(layout: Layout, rows: list[FileRow]) -> int:
    """The number of columns, up to the last with a name or a cell."""
    width = layout.width
    if not layout.separator:
        width = max(width, *(len(row.cells) for row in rows))
    while width and not (given_name(layout, width - 1) or any(r.cell(width - 1) for r in rows)):
        width -= 1
    return width


class Table:
    """`columns` has the names by position; `numeric_columns` the positions worth fitting."""

    def __init__(self, layout: Layout, samples: Samples, account: Account) -> None:
        self._layout, self._samples, self._account = layout, samples, account
        rows = samples.rows
        self._mark = file_mark(rows, layout.numeric)
        lines = {row.line for row in rows}
        self._declared = declared_codes([row for row in account.rows if row.line not in lines])
        width = _used_width(layout, rows)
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
        if decimal is not None:
            account.options = replace(account.options, decimal=decimal)
        if dayfirst is not None:
            account.options = replace(account.options, dayfirst=dayfirst)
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
        lines = self._samples.lines
        for position, reading in readings.items():
            if not reading.dates:
                name = self.columns[position]
                ask_about_codes(name, reading.values, lines, self._declared, account)
                read_day_numbers(name, reading)
        totals = find_totals(
            self._samples.rows,
            lines,
            [reading.values for reading in readings.values()],
            lambda: self._every_column(readings, account.options),
            self._layout,
            account,
        )
        is_sample = np.ones(len(lines), bool)
        is_sample[places_in(lines, totals)] = False
        kept = is_sample.copy()
        for position, reading in readings.items():
            missing = is_sample & np.isnan(reading.values)
            kept &= ~missing
            account.leave_out("missing", lines[missing], self.columns[position])
        if not kept.any():
            raise Refusal(
                tr(
                    "No row has a value in each of {names}. Choose other columns.",
                    names=quoted(self.columns[position] for position in readings),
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
        labels = self._first_cells(0)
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

    def _first_cells(self, position: int) -> list[str]:
        return [row.cell(position) for row in self._samples.rows[:SAMPLE_LINES]]

    def _is_usable(self, position: int) -> bool:
        kinds = [kind(cell) for cell in self._first_cells(position)]
        values = kinds.count("number") + kinds.count("date")
        return values > 0 and values >= kinds.count("word") and not self._is_index(position)

    def _is_index(self, position: int) -> bool:
        if position or not self._layout.names or given_name(self._layout, 0):
            return False
        cells = list(filter(None, self._first_cells(0)))
        return all(map(str.isdecimal, cells)) and 0 < len(cells) == len(set(cells))

    def _read(self, position: int, options: ReadOptions) -> ColumnValues:
        samples, separator = self._samples, self._layout.separator
        column = samples.column(position, self.columns[position])
        if holds_dates(column.cells):
            return read_dates(samples.whole(position, column), options.dayfirst)
        if options.decimal is None:
            ask_about_short_dates(column)
        read = partial(
            read_numbers, decimal=options.decimal, elsewhere=self._mark, separator=separator
        )
        reading = samples.numbers(position, column, read)
        blank_codes(reading.values, options.missing)
        if any(map(loses_digits, column.cells)):
            save_digits(samples.whole(position, column), reading)
        return reading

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
