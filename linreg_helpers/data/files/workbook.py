"""The rows of one sheet of a workbook."""

import re
import warnings
from io import BytesIO
from zipfile import ZipFile

from ...errors import InputError
from ...language import tr
from .account import Account, Note, Refusal
from .cell_kinds import FileRow, holds_data
from .formats import OdsBook, XlsBook, XlsxBook
from .source import MEGABYTE
from .ways_out import WayOut, line_ranges

MAX_UNPACKED = 50 * MEGABYTE
MAX_CELLS = 5_000_000
SHEETS_OFFERED = 5
_ZIP = b"PK\x03\x04"
# An xls file is wrapped as old Office files are, or begins with a bare record of Excel 2 to 97.
_XLS = re.compile(rb"\xd0\xcf\x11\xe0|\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00")
Book = XlsxBook | XlsBook | OdsBook


def is_workbook(content: bytes) -> bool:
    return content.startswith(_ZIP) or bool(_XLS.match(content))


def read_workbook(content: bytes, account: Account) -> list[FileRow]:
    """The rows that are not blank, of the chosen sheet or else the first with a table."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions.
            return _read(_open(content), account)
    except InputError:
        raise
    except Exception as error:  # Damage surfaces as zip, XML, key, type and value errors.
        raise InputError(
            tr(
                "The file is damaged, has a password, or is not a workbook. Save it again as xlsx "
                "or CSV, without a password."
            )
        ) from error


def _open(content: bytes) -> Book:
    if _XLS.match(content):
        _check_size(len(content))
        return XlsBook(content)
    with ZipFile(BytesIO(content)) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()))
        return OdsBook(content) if "content.xml" in archive.namelist() else XlsxBook(content)


def _check_size(size: int) -> None:
    if size > MAX_UNPACKED:
        raise InputError(
            tr(
                "Unpacked, the workbook is larger than the limit of {limit} MB. Save the sheet "
                "that you need as CSV.",
                limit=MAX_UNPACKED // MEGABYTE,
            )
        )


def _read(book: Book, account: Account) -> list[FileRow]:
    account.sheets, sheet = list(book.sheets), account.options.sheet
    visible = [name for name, shown in book.sheets.items() if shown]
    candidates = visible if sheet is None else [_find_sheet(account.sheets, sheet)]
    for name in candidates:
        rows, hidden = _rows(book, name)
        if sum(map(holds_data, rows)) > 1:
            break
    else:
        name = candidates[0]
        rows, hidden = _rows(book, name)
    if others := [other for other in visible if other != name]:
        text = tr(
            "The sheet “{name}” was read. The workbook has the sheets {names}.",
            name=name,
            names=", ".join(visible),
        )
        told = account.notes if sheet is None else account.assumed
        told.append(Note(text, tuple(WayOut("sheet", other) for other in others[:SHEETS_OFFERED])))
    if hidden := [
        n for n in hidden if n not in account.options.drop and n not in account.options.keep
    ]:
        account.mark("hidden", hidden)
        account.note(
            tr(
                "Hidden in the workbook, but read all the same: line {lines}.",
                lines=line_ranges(hidden),
            ),
            WayOut("drop", hidden),
        )
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    width = max((len(row.cells) for row in rows), default=0)
    return [
        row._replace(cells=(row.cells + [""] * (width - len(row.cells)))[margin:]) for row in rows
    ]


def _find_sheet(names: list[str], sheet: str | int) -> str:
    for position, name in enumerate(names):
        if sheet == position or str(sheet).strip().casefold() == name.strip().casefold():
            return name
    raise Refusal(
        tr(
            "The workbook has no sheet “{name}”. Choose from {names}.",
            name=sheet,
            names=", ".join(names),
        )
    )


def _rows(book: Book, name: str) -> tuple[list[FileRow], list[int]]:
    """The rows that are not blank, and the lines of those that are hidden."""
    rows: list[FileRow] = []
    hidden, width = [], 0
    for count, (row, is_hidden) in enumerate(book.rows(name), start=1):
        width = max(width, len(row.cells))
        if max(count, len(rows) * width) > MAX_CELLS:
            raise InputError(
                tr(
                    "The sheet spans more than {limit} cells. Copy the table to a new workbook.",
                    limit=MAX_CELLS,
                )
            )
        if any(row.cells):
            rows.append(row)
            if is_hidden:
                hidden.append(row.line)
    return [row for row in rows if any(row.cells)], hidden  # A formula may have come to nothing.
