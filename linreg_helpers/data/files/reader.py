"""Reading a user's file: the steps in order."""

from collections.abc import Sequence
from typing import Any

from ..dataset import DataSet
from .account import Account
from .body import find_samples
from .cutting import cut
from .grid import grid_of
from .heading import find_layout
from .orientation import transposed, variables_are_rows
from .separators import find_separator
from .source import Source, as_utf_8, read_bytes
from .table import Choice, Choices, Table
from .ways_out import Codes, Lines, ReadOptions, as_list
from .workbook import is_workbook, read_workbook


def load(
    source: Source,
    x: Choices = None,
    y: Choice | None = None,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    transpose: bool | None = None,
    row_labels: bool | None = None,
    missing: Codes | None = None,
    keep: Lines = (),
    drop: Lines = (),
) -> DataSet:
    """Read columns `x` and `y` of a text file or a workbook, and print what was left out.

    `source` is a path, bytes or an open file. Columns go by name, or by position from 0, and `x`
    may be a list. A file with two columns of numbers needs neither.

    The other options are needed only when a message asks for one: `decimal` is "." or ",";
    `dayfirst` says whether 01/02/2024 is in February; `header` says whether there are column
    names, or on which line; `sheet` is a name or a position; `encoding` is a name like "big5";
    `transpose` says whether the variables are rows; `row_labels` whether a heading that is one
    name short lacks the first; `missing` has the codes that mean no value; `keep` and `drop` are
    the file's line numbers, from 1, to read as data or to leave out.
    """
    ways = header, sheet, encoding, transpose, row_labels, missing, keep, drop
    account = Account(ReadOptions(decimal, dayfirst, *ways))
    x = None if x is None else as_list(x)
    wanted = [name for name in as_list(x) + as_list(y) if isinstance(name, str)]
    data = open_table(source, account, wanted).data_set(x, y, account)
    for note in data.notes:
        print(note)
    return data


def read_table(source: Source, **options: Any) -> Table:
    """A file's columns, to choose from with `select`. The options are those of `load`."""
    return open_table(source, Account(ReadOptions(**options)))


def open_table(source: Source, account: Account, wanted: Sequence[str] = ()) -> Table:
    """Read by the options of `account`, and tell it all. `wanted` has the names chosen, if any."""
    with account.explaining():
        separator, last_line = _read_cells(read_bytes(source), account)
        is_transposed = variables_are_rows(account.grid.head(), separator, wanted, account.options)
        if is_transposed:
            columns = transposed(list(account.grid), separator, account)
            account.grid = grid_of([column for column in columns if any(column.cells)])
            separator, last_line = None, len(columns)
        account.count_lines(last_line)
        account.leave_out("dropped", sorted(account.drop))
        grid = account.grid.only(~account.grid.on(account.drop))
        grid = grid.without_words(account.options.missing_words)
        layout = find_layout(grid, separator, account)
        layout.transposed = is_transposed
        return Table(layout, find_samples(grid, layout, account), account)


def _read_cells(content: bytes, account: Account) -> tuple[str | None, int]:
    """Fill `account.grid`. Returns the separator, if the file is text, and the last line."""
    if is_workbook(content):
        account.grid = grid_of(read_workbook(content, account))
        return None, int(account.grid.lines.max(initial=0))
    separator, text = find_separator(as_utf_8(content, account))
    account.grid = cut(text, separator)
    return separator, text.count(b"\n") + (not text.endswith(b"\n"))
