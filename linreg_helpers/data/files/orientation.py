"""Whether the variables are columns, or rows as textbooks and yearbooks print them."""

from collections.abc import Sequence
from itertools import takewhile, zip_longest

from ...language import tr
from .account import Account, Refusal
from .cell_kinds import FileRow, holds_data, kind
from .cutting import SPACE
from .layout import counts_years, is_comment, is_words
from .names import bare
from .ways_out import ReadOptions, WayOut


def variables_are_rows(
    rows: list[FileRow], separator: str | None, wanted: Sequence[str], options: ReadOptions
) -> bool:
    """Judged by the first `rows`. `wanted` has the names that the user chose, if any."""
    if options.transpose is not None or options.header is not None:
        return bool(options.transpose)
    rows = [_labelled(row, separator) for row in rows if not is_comment(row)]
    data = list(filter(holds_data, rows))
    if wanted:
        names = set(map(bare, wanted))
        if any(names <= set(map(bare, row.cells)) for row in rows):
            return False
        if names <= {bare(row.cells[0]) for row in data}:
            return True
    if len(data) < 2 or (width := sum(map(bool, data[0].cells[1:]))) <= len(data):
        return False
    above = (row for row in rows if row.line < data[0].line)
    if any(is_words(row) and sum(map(bool, row.cells)) >= width for row in above):
        return False
    if any(kind(cell) == "word" for row in data for cell in row.cells[1:]):
        return False
    labels = [data[0].cells[0] or "corner", *(row.cells[0] for row in data[1:])]
    named = all(kind(label) == "word" for label in labels)
    if not named and (len(data) > 2 or counts_years(data[0].cells[1:])):
        return False
    if counts_years(data[0].cells[1:]):  # They could name the columns.
        return len(data) <= 3
    if named and len(data) == 2:  # Read the usual way, it would be two samples.
        return True
    raise Refusal(
        tr(
            "No column has a name, and the table is wider than it is long. Its variables could be "
            "the rows or the columns."
        ),
        WayOut("transpose", True),
        WayOut("transpose", False),
    )


def transposed(rows: list[FileRow], separator: str | None, account: Account) -> list[FileRow]:
    """The table's columns as rows, without its titles and footnotes."""
    account.note(
        tr("Each row is read as a variable, so “line 3” means the file's third column."),
        WayOut("transpose", False),
    )
    rows = [_labelled(row, separator) for row in rows if not is_comment(row)]
    filled = [sum(map(bool, row.cells)) for row in rows]
    least = max(filled, default=0) / 2
    table = [row for row, n in zip(rows, filled, strict=True) if n > least or holds_data(row)]
    for row in table:
        if separator and len(row.cells) != len(table[-1].cells) and holds_data(row):
            raise Refusal(
                tr(
                    "Rows {first} and {second} of the file differ in length, so their values "
                    "cannot be paired. Write NA for each value that is missing.",
                    first=row.line,
                    second=table[-1].line,
                )
            )
    columns = zip_longest(*(row.cells for row in table), fillvalue="")
    return [FileRow(line, list(cells)) for line, cells in enumerate(columns, start=1)]


def _labelled(row: FileRow, separator: str | None) -> FileRow:
    """The row with a name such as "Load (N)" in one cell, if spaces cut it apart."""
    if separator != SPACE or not holds_data(row):
        return row
    words = list(takewhile(lambda cell: kind(cell) == "word", row.cells))
    return FileRow(row.line, [" ".join(words), *row.cells[len(words) :]]) if words else row
