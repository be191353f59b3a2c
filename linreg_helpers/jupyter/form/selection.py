"""What a student has chosen in the form, and what the reader makes of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from ...data import DataSet, Table
from ...data.files.account import Account, Refusal
from ...data.files.cell_kinds import holds_data
from ...data.files.grid import Grid
from ...data.files.reader import open_table
from ...data.files.ways_out import ReadOptions
from ...language import tr


class Selection:
    """A file, how to read it, and the positions `x` and `y` among its `columns`.

    The columns outlast a refusal and a new file, so that a corrected file gets the same choice.
    """

    def __init__(self) -> None:
        self.name, self.content, self.digest = "", b"", ""
        self.options, self.account = ReadOptions(), Account()
        self.columns: Sequence[str] = ()
        self.x: list[int] = []
        self.y = 0
        self.table: Table | None = None
        self.revealed: set[int] = set()  # Lines that the student has asked to see.
        self._refusal: Refusal | None = None

    def open(self, name: str, content: bytes) -> None:
        """Take a file. What was said about an earlier version of it holds where it still fits.

        A file is such a version only if it has the same name and mostly the same rows.
        """
        is_version, before, columns = name == self.name, self.account, self.columns
        earlier, self.digest = self.digest, sha256(content).hexdigest()
        self.name, self.content = name, content
        self.options = self.options if is_version else ReadOptions()
        self.revealed = set()
        self._read()
        if self.options != ReadOptions() and self.digest != earlier:
            is_other = not _share_most_rows(before.grid, self.account.grid)
            options = ReadOptions() if is_other else self._for_unchanged_lines(before)
            if options != self.options:
                self.options = options
                self._read()
        self._match_columns(
            by_position=is_version and bool(self.table and {*columns} & {*self.table.columns})
        )

    def change(self, options: ReadOptions) -> None:
        """Read the same file in another way. Another sheet or direction has other lines."""
        is_same = (options.sheet, options.transpose) == (self.options.sheet, self.options.transpose)
        self.options = options if is_same else replace(options, header=None, keep=(), drop=())
        self._read()
        self._match_columns(by_position=is_same)

    def data_set(self) -> DataSet:
        """The chosen columns. Afterwards `account` tells how they were read."""
        if self._refusal:
            raise self._refusal
        assert self.table
        self.account = self._opened.copy()
        with self.account.explaining():
            if not self.x:
                raise Refusal(tr("Choose at least one column for x."))
            if self.y in self.x:
                raise Refusal(tr("The same column is both x and y. Choose different columns."))
        return self.table.data_set(self.x, self.y, self.account)

    def _read(self) -> None:
        self.account = self._opened = Account(self.options)
        try:
            self.table, self._refusal = open_table(self.content, self.account), None
        except Refusal as refusal:
            self.table, self._refusal = None, refusal

    def _for_unchanged_lines(self, before: Account) -> ReadOptions:
        header = self.options.header
        lines = [*self.options.keep, *self.options.drop, header or 0]
        old, new = (
            {row.line: row.cells for row in grid.only(grid.on(lines))}
            for grid in (before.grid, self.account.grid)
        )
        as_long = before.last_line == self.account.last_line

        def unchanged(line: int) -> bool:
            return old[line] == new.get(line) if line in old else as_long

        return replace(
            self.options,
            header=header if isinstance(header, bool | None) or unchanged(header) else None,
            keep=tuple(filter(unchanged, self.options.keep)),
            drop=tuple(filter(unchanged, self.options.drop)),
        )

    def _match_columns(self, by_position: bool) -> None:
        if not self.table:
            return
        old, self.columns = self.columns, self.table.columns
        names = [old[position] for position in (*self.x, self.y)] if old else []
        if tuple(old) == self.columns:
            return
        if names and all(self.columns.count(name) == 1 for name in names):
            *self.x, self.y = map(self.columns.index, names)
        elif not (by_position and len(old) == len(self.columns)):
            usable = self.table.numeric_columns
            usable = usable if len(usable) > 1 else (0, len(self.columns) - 1)
            self.x, self.y = [usable[0]], usable[-1]


def _share_most_rows(old: Grid, new: Grid) -> bool:
    before, now = ({(*row.cells,) for row in grid.head() if holds_data(row)} for grid in (old, new))
    return 2 * len(before & now) > min(len(before), len(now))


def typed(option: str, text: str, last_line: int) -> Any:
    """An option's value from its box: codes such as "-999; absent", lines such as "5, 9-12"."""
    if option == "missing":
        codes = re.split(r"[;；，、]|,(?=[\s-])|(?<=\d)\s+(?=-?\d)", text)
        return [code.strip() for code in codes if code.strip()] or None
    lines: set[int] = set()
    for part in filter(None, re.split(r"[,;，；、\s]+", re.sub(r"\s*[-–~]\s*", "-", text))):
        run = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = (int(run[1]), int(run[2] or run[1])) if run else (0, 0)
        if not 1 <= first <= min(last, last_line):
            raise Refusal(
                tr(
                    "“{text}” is not among the lines 1 to {last}. Write lines like 5, 9-12.",
                    text=part,
                    last=last_line,
                )
            )
        lines.update(range(first, min(last, last_line) + 1))
    return tuple(sorted(lines))
