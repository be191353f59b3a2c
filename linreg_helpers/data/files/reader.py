"""Reading a user's file: the steps in order."""

from collections.abc import Iterable

from ...errors import InputError
from ...language import tr
from ..dataset import DataSet
from .body import find_samples
from .bulk import Bulk, cut
from .cells import Row
from .heading import find_layout
from .layout import Layout
from .numbers import file_mark
from .source import Source, decode, read_bytes
from .table import Choice, Table
from .text import find_separator, split
from .workbook import is_workbook, read_workbook


def load(
    source: Source,
    x: Choice | Iterable[Choice] | None = None,
    y: Choice | None = None,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> DataSet:
    """Read columns `x` and `y` of a CSV, text or xlsx file, and print what was left out.

    `source` is a path, bytes or an open file. Columns go by name, or by position from 0, and `x`
    may be a list. A file with two columns of numbers needs neither.

    The other options are needed only when a message asks for one: `decimal` is "." or ",";
    `dayfirst` says whether 01/02/2024 is in February; `header` says whether there are column
    names, or on which line; `sheet` is a name or a position; `encoding` is a name like "big5".
    """
    table = read_table(source, header=header, sheet=sheet, encoding=encoding)
    data = table.select(x, y, decimal, dayfirst)
    for note in data.notes:
        print(note)
    return data


def read_table(
    source: Source,
    *,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Table:
    """A file's columns, to choose from with `select`. The arguments are those of `load`."""
    content = read_bytes(source)
    if is_workbook(content):
        rows, notes = read_workbook(content, sheet)
        return _table(rows, find_layout(rows, None, header), None, notes)
    if not content or content.isspace():
        raise InputError(tr("The file is empty. Save the table in it and try again."))
    separator, text = find_separator(decode(content, encoding))
    del content  # The blocks of a long file can then reuse its memory.
    if table := _long_table(text, separator, header):
        return table
    rows = split(text, separator)
    return _table(rows, find_layout(rows, separator, header), separator, [])


def _long_table(text: str, separator: str, header: bool | int | None) -> Table | None:
    if not (cuts := cut(text)):
        return None
    rows = split(text[: cuts[0]], separator)
    try:
        layout = find_layout(rows, separator, header)
    except InputError:  # The table may start further down.
        return None
    mark = file_mark(rows[layout.start :], layout.numeric) if separator != "," else None
    bulk = Bulk(text, separator, mark or ".", layout)
    if not bulk.read(cuts):
        return None
    return _table(rows + bulk.rows, layout, separator, [], bulk)


def _table(
    rows: list[Row],
    layout: Layout,
    separator: str | None,
    notes: list[str],
    bulk: Bulk | None = None,
) -> Table:
    samples, left_out = find_samples(rows[layout.start :], layout, separator)
    if not samples:
        raise InputError(
            tr("No row below the heading has a cell for each column. Check the file's first lines.")
        )
    return Table(layout, samples, separator, notes + layout.notes + left_out, bulk)
