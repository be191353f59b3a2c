"""Cutting text into rows of cells. A whole file stays in UTF-8, which pandas reads as it is."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from statistics import mode

from ...language import tr
from .account import Refusal
from .cell_kinds import FileRow, holds_data, is_value, kind, unwrapped

SPACE = " "
GAP = "  "  # Two or more spaces, between cells that may hold single ones.
SAMPLE_LINES = 150
_BLANKS = {
    SPACE: re.compile(r"(?!(?<=\d)[\u00a0\u2009\u202f]\d{3})\s+"),  # Not between thousands.
    GAP: re.compile(r"\s{2,}|\t"),
}
_DECLARED = re.compile(rb'"?sep=([,;:|\t ^~])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SPACED_NUMBERS = re.compile(r"(?!.*\d \d{3}\b)[-+\d.,eE\t]+(?: +[-+\d.,eE\t]+)+")


def rows_of(text: bytes, separator: str, first_line: int = 1) -> list[FileRow]:
    return split(enumerate(text.decode().split("\n"), first_line), separator)


def split(lines: Iterable[tuple[int, str]], separator: str) -> list[FileRow]:
    """The rows that are not blank, from numbered lines."""
    rows = []
    for number, line in lines:
        if line and any(cells := _cells(line, separator)):
            rows.append(FileRow(number, cells, quoted=line[0] == '"'))
    return rows


def _cells(line: str, separator: str) -> list[str]:
    if separator in (SPACE, GAP):
        blanks, separator = _BLANKS[separator], SPACE if separator == SPACE else "\t"
        line = blanks.sub(separator, line.strip())
    elif separator == "\t" and _SPACED_NUMBERS.fullmatch(line.rstrip()):  # Spaces for tabs.
        line = re.sub(r"(?<=\d) +(?=[-+.\d])", "\t", line)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return list(map(unwrapped, cells))


def one_line_each(text: bytes, separator: str) -> bytes:
    """The text with each record on its first line. Blank lines keep the count of the others."""
    mark = separator[0]
    before = re.escape(mark.encode()[-1:])
    unclosed = re.compile(rb'"(?<![^%b\n ]")[^"\n]*+(?:""[^"\n]*+)*+\n' % before)
    parts, done = [], 0
    while b'"' in text and (opening := unclosed.search(text, done)):
        start = text.rfind(b"\n", 0, opening.start()) + 1
        lines: list[bytes] = []
        try:
            cells = next(
                csv.reader(_lines(text, start, lines), delimiter=mark, skipinitialspace=True)
            )
        except csv.Error:
            cells = []
        # A stray quotation mark swallows the rows after it.
        swallowed = (line for cell in cells for line in cell.split("\n")[1:])
        if not cells or any(holds_data(FileRow(0, line.split(mark))) for line in swallowed):
            raise Refusal(
                tr(
                    "Line {line} has a quotation mark that is not closed. Correct it in the file.",
                    line=text.count(b"\n", 0, start) + 1,
                )
            )
        record = b" ".join(line.rstrip(b"\r\n") for line in lines)
        parts += [text[done:start], record, b"\n" * len(lines)]
        done = start + sum(map(len, lines))
    return b"".join([*parts, text[done:]])


def _lines(text: bytes, start: int, taken: list[bytes]) -> Iterator[str]:
    file = BytesIO(text)
    file.seek(start)
    for line in file:
        taken.append(line)
        yield line.decode()


def find_separator(text: bytes) -> tuple[str, bytes]:
    """The separator, and the text with any `sep=;` line blanked."""
    if declared := _DECLARED.match(text):
        return declared[1].decode(), text[declared.end() :]
    lines = text[:100_000].decode(errors="ignore").split("\n", SAMPLE_LINES)[:SAMPLE_LINES]
    return _likeliest_separator([line[:20_000] for line in lines]), text


def _likeliest_separator(lines: list[str]) -> str:
    sample = "".join(lines)
    if "\t\t" in sample and _is_lined_up(lines):
        return GAP
    marks = [mark for mark in ("\t", ";", "|", "，", ",", SPACE, GAP) if mark in sample]
    if len(marks) < 2:
        return (marks or [","])[0]
    tables = {mark: split(enumerate(lines), mark) for mark in marks}
    counts = {mark: sum(map(holds_data, rows)) for mark, rows in tables.items()}
    most = max(counts.values())
    if most == 0:
        # No reading gives two values a row; choose well enough to say what the columns are.
        marks = [mark for mark, rows in tables.items() if rows and _usual_width(rows) > 1]
        return (marks or [","])[0]
    likely = [mark for mark, count in counts.items() if count > most / 2]
    if likely[0] not in (",", SPACE, GAP):
        return likely[0]
    # Commas and spaces also occur inside numbers, and numbers inside names.
    if "," in tables and "," not in likely and _tidiness(tables[","])[0]:
        likely.insert(0, ",")
    return max(likely, key=lambda mark: _tidiness(tables[mark]))


def _is_lined_up(lines: list[str]) -> bool:
    """Whether tabs only line the cells up: the heading fits all rows once the gaps are closed."""
    filled = [tuple(map(bool, row.cells)) for row in split(enumerate(lines), "\t")]
    if len(set(filled[1:])) != 1:
        return False
    return len(filled[0]) != len(filled[1]) and sum(filled[0]) == sum(filled[1])


def _usual_width(rows: list[FileRow]) -> int:
    return mode(len(row.cells) for row in rows)


def _tidiness(rows: list[FileRow]) -> tuple[bool, float]:
    """Whether a row of names matches the data in width, and how few cells look wrongly cut."""
    data = [row for row in rows if len(row.cells) > 1 and any(map(is_value, row.cells))]
    data = list(filter(holds_data, data)) or data
    if not data:
        return False, 0
    width = _usual_width(data)
    above = rows[: rows.index(data[0])]
    named = any(len(row.cells) == width and not any(map(is_value, row.cells)) for row in above)
    doubtful = sum(
        bool(re.search(r"\d +\S*\d", cell) and kind(cell) != "date")
        + bool(re.search(r'\d,|,\d|"', cell) and kind(cell) == "word")
        for row in data
        for cell in row.cells
    )
    return named, -doubtful / len(data)
