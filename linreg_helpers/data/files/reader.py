"""Reading a user's file: the steps in order."""

from collections.abc import Sequence
from typing import Any

from ..dataset import DataSet
from .account import Account
from .body import find_samples
from .bulk import Bulk, cut
from .cell_kinds import FileRow
from .heading import find_layout
from .number_columns import file_mark
from .orientation import transposed, variables_are_rows
from .source import Source, as_utf_8, read_bytes
from .table import Choice, Choices, Table, as_list
from .text import find_separator, one_line_each, rows_of
from .ways_out import Codes, Lines, ReadOptions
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
        content, options = read_bytes(source), account.options
        separator, text, cuts = None, b"", []
        if is_workbook(content):
            rows = read_workbook(content, account)
        else:
            separator, text = find_separator(as_utf_8(content, account))
            del content  # If it was recoded, the blocks of a long file can reuse its memory.
            text = one_line_each(text, separator)
            cuts = cut(text, options.header if isinstance(options.header, int) else 0, options.drop)
            rows = rows_of(text[: cuts[0]] if cuts else text, separator)
        account.rows = rows
        across = options.transpose
        if across is None:
            across = options.header is None and variables_are_rows(rows, separator, [*wanted])
        if across:
            rows = rows_of(text, separator) if separator and cuts else rows
            rows, separator, cuts = transposed(rows, separator, account), None, []
        elif separator:
            account.count_lines(lambda: text.count(b"\n") + (not text.endswith(b"\n")))
        else:
            account.count_lines(lambda: account.rows[-1].line if account.rows else 0)
        account.rows = rows
        account.leave_out("dropped", sorted(account.drop))
        rows = _as_asked(rows, account)
        layout = find_layout(rows, separator, account)
        layout.transposed = across
        if not cuts:
            return Table(layout, find_samples(rows, layout, account), account)
        find_samples(rows, layout, account.copy())  # A fault here is refused at once.
        body = [row for row in rows if row.line >= layout.start]
        mark = file_mark(body, layout.numeric) if separator != "," else None
        bulk = Bulk(text, cuts, body, layout, mark or ".", account)
        account.rows = account.rows + bulk.rows
        samples = find_samples(rows + _as_asked(bulk.rows, account), layout, account, bulk.lines)
        return Table(layout, samples, account, bulk if len(bulk.lines) else None)


def _as_asked(rows: list[FileRow], account: Account) -> list[FileRow]:
    """Without the rows to drop, and with NA for each word that means no value."""
    rows = [row for row in rows if row.line not in account.drop]
    if words := {code for code in account.options.missing or () if isinstance(code, str)}:
        rows = [row._replace(cells=["NA" if c in words else c for c in row.cells]) for row in rows]
    return rows
