"""Cutting text into rows of cells."""

import csv
import re
from collections import Counter

from ...errors import InputError
from ...language import tr
from .cells import Row, holds_data, is_value, kind

SPACE = " "
GAP = "  "  # Two or more spaces, between cells that may hold single ones.
SAMPLE_LINES = 150
_BLANKS = {
    SPACE: re.compile(r"(?!(?<=\d)[\u00a0\u2009\u202f]\d{3})\s+"),  # Not between thousands.
    GAP: re.compile(r"\s{2,}|\t"),
}
_DECLARED = re.compile(r'"?sep=([,;:|\t ^~])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def split(text: str, separator: str, first_line: int = 1) -> list[Row]:
    """The rows that are not blank."""
    lines = lines_of(text)
    if separator in (SPACE, GAP):
        blanks = _BLANKS[separator]
        separator = SPACE if separator == SPACE else "\t"
        lines = [blanks.sub(separator, line.strip()) for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, done = [], 0
    try:
        for cells in reader:
            # A stray quotation mark swallows the rows after it.
            swallowed = lines[done + 1 : reader.line_num]
            if swallowed and _swallows(cells, separator):
                raise csv.Error
            if any(cells := [cell.strip() for cell in cells]):
                rows.append(Row(first_line + done, cells))
            done = reader.line_num
    except csv.Error:
        raise InputError(
            tr(
                "Line {line} has a quotation mark that is not closed, or a cell that is far too "
                "long. Correct it in the file.",
                line=first_line + done,
            )
        ) from None
    return rows


def _swallows(cells: list[str], separator: str) -> bool:
    inner = (line for cell in cells for line in cell.split("\n")[1:])
    return any(holds_data(Row(0, line.split(separator))) for line in inner)


def find_separator(text: str) -> tuple[str, str]:
    """The separator, and the text with any `sep=;` line blanked."""
    if declared := _DECLARED.match(text):
        return declared[1], text[declared.end() :]
    lines = lines_of(text[:100_000])[:SAMPLE_LINES]
    sample = "".join(lines)
    marks = [mark for mark in ("\t", ";", "|", "，", ",", SPACE, GAP) if mark in sample]
    if len(marks) < 2:
        return (marks or [","])[0], text
    tables = {mark: _trial(lines, mark) for mark in marks}
    counts = {mark: sum(map(holds_data, rows)) for mark, rows in tables.items()}
    most = max(counts.values())
    if most == 0:
        # No reading gives two values a row; choose well enough to say what the columns are.
        marks = [mark for mark, rows in tables.items() if rows and _usual_width(rows) > 1]
        return (marks or [","])[0], text
    likely = [mark for mark, count in counts.items() if count > most / 2]
    if likely[0] not in (",", SPACE, GAP):
        return likely[0], text
    # Commas and spaces also occur inside numbers, and numbers inside names.
    if "," in tables and "," not in likely and _tidiness(tables[","])[0]:
        likely.insert(0, ",")
    return max(likely, key=lambda mark: _tidiness(tables[mark])), text


def _trial(lines: list[str], separator: str) -> list[Row]:
    """Each line on its own, so that an open quotation mark spoils only that line."""
    return [row for line in lines for row in split(line[:20_000], separator)]


def _usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _tidiness(rows: list[Row]) -> tuple[bool, float]:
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
