"""Reading a user's file: the steps in order."""

from collections.abc import Sequence
from typing import Any

from ..dataset import DataSet
from .account import Account
from .body import find_samples
from .bulk import Bulk, cut
from .cell_kinds import FileRow
from .heading import find_layout
from .layout import Layout
from .orientation import transposed, variables_are_rows
from .samples import Samples
from .source import Source, as_utf_8, read_bytes
from .table import Choice, Choices, Table
from .text import find_separator, one_line_each, rows_of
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
        content = read_bytes(source)
        if is_workbook(content):
            account.rows = read_workbook(content, account)
            if variables_are_rows(account.rows, None, wanted, account.options):
                return _transposed_table(account.rows, None, account)
            account.count_lines(lambda: account.rows[-1].line if account.rows else 0)
            return _table(None, account)
        separator, content = find_separator(as_utf_8(content, account))
        content = one_line_each(content, separator)
        return _text_table(content, separator, account, wanted)


def _text_table(text: bytes, separator: str, account: Account, wanted: Sequence[str]) -> Table:
    options = account.options
    cuts = cut(text, options.header if isinstance(options.header, int) else 0, options.drop)
    account.rows = rows_of(text[: cuts[0]] if cuts else text, separator)
    if variables_are_rows(account.rows, separator, wanted, options):
        rows = rows_of(text, separator) if cuts else account.rows
        return _transposed_table(rows, separator, account)
    account.count_lines(lambda: text.count(b"\n") + (not text.endswith(b"\n")))
    if not cuts:
        return _table(separator, account)
    head, layout = _laid_out(separator, account)
    find_samples(head, layout, account.copy())  # A fault here is refused at once.
    bulk = Bulk(text, cuts, head, layout, account)
    account.rows = account.rows + bulk.rows
    rows = find_samples(head + _as_asked(bulk.rows, account), layout, account, bulk.lines)
    return Table(layout, Samples(rows, bulk), account)


def _transposed_table(rows: list[FileRow], separator: str | None, account: Account) -> Table:
    account.rows = transposed(rows, separator, account)
    return _table(None, account, is_transposed=True)


def _table(separator: str | None, account: Account, is_transposed: bool = False) -> Table:
    """The table in `account.rows`."""
    rows, layout = _laid_out(separator, account)
    layout.transposed = is_transposed
    return Table(layout, Samples(find_samples(rows, layout, account)), account)


def _laid_out(separator: str | None, account: Account) -> tuple[list[FileRow], Layout]:
    account.leave_out("dropped", sorted(account.drop))
    rows = _as_asked(account.rows, account)
    return rows, find_layout(rows, separator, account)


def _as_asked(rows: list[FileRow], account: Account) -> list[FileRow]:
    """Without the rows to drop, and with NA for each word that means no value."""
    rows = [row for row in rows if row.line not in account.drop]
    if words := account.options.missing_words:
        rows = [row._replace(cells=["NA" if c in words else c for c in row.cells]) for row in rows]
    return rows
