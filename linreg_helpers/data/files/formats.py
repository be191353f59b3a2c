"""Workbooks in three formats, each through its library, behind one face.

`sheets` says of each name whether the sheet is visible. `rows` yields each row of a sheet, and
whether it is hidden.
"""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from io import BytesIO, StringIO
from itertools import repeat
from typing import Any

from .cell_kinds import FileRow, Stored, Uncalculated

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # In a number format, these scale nothing.
_SUMMING = re.compile(r"(?:SUM|SUBTOTAL|AVERAGE)\((?:\d+[,;])?([A-Z]+)\d+:\1\d+\)")
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row(?=[^>]* hidden="(?:1|true)")[^>]* r="(\d+)"')


def _text(value: Any, is_percentage: bool = False) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        if is_percentage:
            return Stored(f"{Decimal(str(value)).scaleb(2):f}%")
        return Stored(str(value).removesuffix(".0"))
    if isinstance(value, timedelta):
        return Stored(f"{value.total_seconds()} s")
    return str(value).strip().removesuffix(" 00:00:00")


def _scales(number_format: str) -> bool:
    return "%" in number_format and "%" in _LITERALS.sub("", number_format)


def _sums_own_column(formula: str, position: int) -> bool:
    from openpyxl.utils import get_column_letter

    bare = re.sub(r"^(?:of:)?=|[][$. ]", "", formula)
    match = _SUMMING.fullmatch(bare.upper())
    return bool(match and match[1] == get_column_letter(position + 1))


def _all_rows(page: Any) -> Iterator[Any]:
    page.reset_dimensions()  # A wrongly stated size would cut the sheet short.
    return page.iter_rows()


class XlsxBook:
    def __init__(self, content: bytes) -> None:
        from openpyxl.reader.excel import ExcelReader

        self._content, self._reader = content, ExcelReader(BytesIO(content), read_only=True)
        self._reader.read()
        self._book = self._reader.wb
        self.sheets = {page.title: page.sheet_state == "visible" for page in self._book.worksheets}

    def rows(self, name: str) -> Iterator[tuple[FileRow, bool]]:
        from openpyxl import load_workbook

        page: Any = self._book[name]
        paths = {sheet.name: part.target for sheet, part in self._reader.parser.find_sheets()}
        xml = self._reader.archive.read(paths[name])  # Read-only, a sheet tells no hidden rows.
        hidden = set(map(int, _HIDDEN_ROW.findall(xml)))
        saved = None
        if re.search(rb"<(?:\w+:)?f[ >]", xml):  # There are formulas.
            saved = load_workbook(BytesIO(self._content), read_only=True, data_only=True)[name]
        formulas = []
        pairs = zip(_all_rows(page), _all_rows(saved) if saved else repeat(()), strict=False)
        for line, (cells, results) in enumerate(pairs, start=1):
            texts, sums = list(map(self._text, cells)), False
            for position, cell in enumerate(cells):
                if cell.data_type == "f":
                    texts[position] = Uncalculated(
                        cell.value if isinstance(cell.value, str) else "=…"
                    )
                    sums |= _sums_own_column(texts[position], position)
                    if results[position].value is not None or results[position].data_type != "n":
                        formulas.append((texts, position, self._text(results[position])))
            yield FileRow(line, texts, sums=sums), line in hidden
        # Programs that write formulas without calculating them may save 0 as every result.
        if len(formulas) == 1 or any(result != "0" for *_, result in formulas):
            for texts, position, result in formulas:
                texts[position] = result

    @staticmethod
    def _text(cell: Any) -> str:
        return "" if cell.value is None else _text(cell.value, _scales(cell.number_format))


class XlsBook:
    """The library gives the results of formulas, but not the formulas."""

    def __init__(self, content: bytes) -> None:
        import xlrd

        self._book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
        self.sheets = {page.name: page.visibility == 0 for page in self._book.sheets()}
        formats = {
            key for key, kind in self._book.format_map.items() if _scales(kind.format_str or "")
        }
        self._percentages = {xf.xf_index for xf in self._book.xf_list if xf.format_key in formats}

    def rows(self, name: str) -> Iterator[tuple[FileRow, bool]]:
        page = self._book.sheet_by_name(name)
        for index in range(page.nrows):
            hidden = index in page.rowinfo_map and page.rowinfo_map[index].hidden
            yield FileRow(index + 1, list(map(self._text, page.row(index)))), bool(hidden)

    def _text(self, cell: Any) -> str:
        import xlrd

        book = self._book
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return _text(moment if cell.value >= 1 else moment.time())
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return _text(value, cell.xf_index in self._percentages)


class OdsBook:
    def __init__(self, content: bytes) -> None:
        from odfdo import Document

        document = Document(BytesIO(content))
        self._pages: dict[str, Any] = {str(page.name): page for page in document.body.tables}
        self.sheets = {name: document.get_table_displayed(name) for name in self._pages}

    def rows(self, name: str) -> Iterator[tuple[FileRow, bool]]:
        """The format counts repeats, and ends each sheet with a million empty rows."""
        line = 1
        for row in self._pages[name].get_elements("descendant::table:table-row"):
            texts: list[str] = []
            position, sums = 0, False
            for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
                repeats = min(cell.repeated or 1, 2**14)
                if text := self._text(cell):
                    sums |= bool(cell.formula) and _sums_own_column(cell.formula, position)
                    texts += [""] * (position - len(texts)) + [text] * repeats
                position += repeats
            hidden = row.get_attribute("table:visibility") in ("collapse", "filter")
            for offset in range((row.repeated or 1) if texts else 0):
                yield FileRow(line + offset, texts, sums=sums), hidden
            line += row.repeated or 1

    @staticmethod
    def _text(cell: Any) -> str:
        if cell.get_attribute("calcext:value-type") == "error":
            return "#N/A"
        if cell.formula and cell.value is None and not cell.children:  # Not even empty text.
            return Uncalculated(cell.formula.removeprefix("of:"))
        return _text(cell.value, cell.type == "percentage")
