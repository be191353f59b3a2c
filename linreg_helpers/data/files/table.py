"""A file's columns, from which a data set is chosen."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...language import tr
from ..complaints import quoted
from ..dataset import DataSet
from .account import Account, Refusal
from .body import Samples, rows_above
from .cell_kinds import kind
from .column import Column, ColumnValues
from .date_parts import DAY
from .dates import ask_about_short_dates, holds_dates, read_dates, read_day_numbers, written
from .grid import Grid
from .layout import Layout
from .missing_codes import ask_about_codes, blank_codes, declared_codes
from .names import find_column, given_name, given_unit, listing, with_unit
from .number_columns import file_mark, read_numbers, save_digits
from .totals import find_totals
from .ways_out import ReadOptions, as_list, line_ranges

Choice = str | int
Choices = Choice | Iterable[Choice] | None


def _used_width(layout: Layout, grid: Grid) -> int:
    """The number of columns, up to the last with a name or a cell."""
    named = [position + 1 for position in range(layout.width) if given_name(layout, position)]
    filled = int(grid.used.max())
    return max([*named, min(filled, layout.width) if layout.separator else filled])


class Table:
    """`columns` has the names by position; `numeric_columns` the positions worth fitting."""

    def __init__(self, layout: Layout, samples: Samples, account: Account) -> None:
        self._layout, self._samples, self._account = layout, samples, account
        self._grid, self._head = samples.grid, samples.grid.head()
        self._mark = file_mark(self._head, layout.numeric)
        remarks = account.grid.only(~np.isin(account.grid.lines, self._grid.lines))
        self._declared = declared_codes(remarks)
        width = _used_width(layout, self._grid)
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
        values = [readings[position].values[kept] for position in positions]
        names = [
            self._label(position, readings[position], column, account)
            for position, column in zip(positions, values, strict=True)
        ]
        X = np.column_stack(values[:-1])
        notes = dict.fromkeys(note.in_code(account.options) for note in account.notes)
        return DataSet(X, values[-1], tuple(names[:-1]), names[-1], tuple(notes))

    def _kept(self, readings: dict[int, ColumnValues], account: Account) -> np.ndarray:
        """Which rows are samples with a value in each of these columns."""
        lines = self._grid.lines
        for position, reading in readings.items():
            if not reading.dates:
                name = self.columns[position]
                ask_about_codes(name, reading.values, lines, self._declared, account)
                read_day_numbers(name, reading)
        is_sample = ~find_totals(
            self._samples.labels,
            lines,
            list(readings.values()),
            lambda: self._every_column(readings, account.options),
            account,
        )
        self._note_blank_lines(lines[is_sample], account)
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

    def _note_blank_lines(self, lines: np.ndarray, account: Account) -> None:
        """One may be all that marks the start of a second table."""
        blank = np.setdiff1d(self._grid.blank_lines, list(account.drop | account.keep), True)
        if inside := blank[(lines[0] < blank) & (blank < lines[-1])].tolist():
            account.note(
                tr(
                    "Line {lines} is blank. The rows above and below are read as one table.",
                    lines=line_ranges(inside),
                ),
                rows_above(inside[0], account),
            )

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
        return [row.cell(position) for row in self._head]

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
        column = Column(self.columns[position], self._grid.column(position), self._grid.lines)
        if holds_dates(column.cells):
            return read_dates(column, options.dayfirst)
        if options.decimal is None:
            ask_about_short_dates(column)
        reading = read_numbers(column, options.decimal, self._mark, self._layout.separator)
        blank_codes(reading.values, options.missing)
        save_digits(column, reading)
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
