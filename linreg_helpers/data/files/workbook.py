"""The rows of one sheet of an xlsx workbook."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from ...errors import InputError
from ...language import tr
from .cells import Row, Stored, Uncalculated, holds_data
from .source import MEGABYTE

MAX_UNPACKED = 50 * MEGABYTE
MAX_CELLS = 5_000_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(content: bytes, sheet: str | int | None) -> tuple[list[Row], list[str]]:
    """The rows that are not blank, and notes."""
    if content.startswith(_OLD_OFFICE):
        raise InputError(
            tr(
                "This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, "
                "without a password."
            )
        )
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise InputError(
                    tr(
                        "Unpacked, the workbook is larger than the limit of {limit} MB. Save the "
                        "sheet that you need as CSV.",
                        limit=MAX_UNPACKED // MEGABYTE,
                    )
                )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions.
            return _read(content, sheet)
    except InputError:
        raise
    except Exception as error:  # Damage surfaces as zip, XML, key, type and value errors.
        raise InputError(
            tr("The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")
        ) from error


def _read(content: bytes, sheet: str | int | None) -> tuple[list[Row], list[str]]:
    from openpyxl import load_workbook

    with closing(load_workbook(BytesIO(content), read_only=True)) as book:
        names = [page.title for page in book.worksheets]
        visible = [page.title for page in book.worksheets if page.sheet_state == "visible"]
        candidates = visible if sheet is None else [_find_sheet(names, sheet)]
        for name in candidates:
            rows = list(_rows(book[name]))
            if sum(map(holds_data, rows)) > 1:
                break
        else:
            name = candidates[0]
            rows = list(_rows(book[name]))
    if any(isinstance(cell, Uncalculated) for row in rows for cell in row.cells):
        with closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as book:
            _fill_in_results(rows, book[name])
    notes = []
    if len(candidates) > 1:
        notes.append(
            tr(
                "The sheet “{name}” was read. The workbook has the sheets {names}. For another, "
                "move it to the front, or pass sheet= with its name.",
                name=name,
                names=", ".join(visible),
            )
        )
    rows = [row for row in rows if any(row.cells)]
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows], notes


def _find_sheet(names: list[str], sheet: str | int) -> str:
    for position, name in enumerate(names):
        if sheet == position or str(sheet).strip().casefold() == name.strip().casefold():
            return name
    raise InputError(
        tr(
            "The workbook has no sheet “{name}”. Choose from {names}.",
            name=sheet,
            names=", ".join(names),
        )
    )


def _rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # Some programs state a wrong size, which would cut the sheet short.
    count = 0
    for line, cells in enumerate(page.iter_rows(), start=1):
        count += len(cells) + 1
        if count > MAX_CELLS:
            raise InputError(
                tr(
                    "The sheet spans more than {limit} cells. Copy the table to a new workbook.",
                    limit=MAX_CELLS,
                )
            )
        if any(texts := [_text(cell) for cell in cells]):
            yield Row(line, texts)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return Uncalculated(value if isinstance(value, str) else "=…")
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in cell.number_format.replace('"%"', "").replace("\\%", ""):
            return Stored(f"{Decimal(repr(value)).scaleb(2):f}%")
        return Stored(value)
    if isinstance(value, timedelta):
        return Stored(f"{value.total_seconds()} s")
    return str(value).strip()


def _fill_in_results(rows: list[Row], page: Any) -> None:
    """Replace each formula by the result saved with it, if there is one."""
    page.reset_dimensions()
    by_line = {row.line: row.cells for row in rows}
    results = [
        (by_line[line], position, _text(cell))
        for line, cells in enumerate(page.iter_rows(), start=1)
        if line in by_line
        for position, cell in enumerate(cells)
        if isinstance(by_line[line][position], Uncalculated)
        and (cell.value is not None or cell.data_type != "n")
    ]
    # Programs that write formulas without calculating them may save 0 as every result.
    if len(results) == 1 or any(text != "0" for _, _, text in results):
        for cells, position, text in results:
            cells[position] = text
