"""Which character separates the cells of a text file."""

import re
from statistics import mode

from .cell_kinds import FileRow, holds_data, is_value, kind
from .cutting import GAP, SPACE, cut
from .grid import SAMPLE_LINES

_DECLARED = re.compile(rb'"?sep=([,;:|\t ^~])"?[,;\t]*(?=\n)', re.IGNORECASE)


def find_separator(text: bytes) -> tuple[str, bytes]:
    """The separator, and the text with any `sep=;` line blanked."""
    if declared := _DECLARED.match(text):
        return declared[1].decode(), text[declared.end() :]
    lines = text[:100_000].decode(errors="ignore").split("\n", SAMPLE_LINES)[:SAMPLE_LINES]
    return _likeliest_separator([line[:20_000] for line in lines]), text


def _rows(lines: list[str], separator: str) -> list[FileRow]:
    return list(cut("\n".join(lines).encode(), separator, check_quotes=False))


def _likeliest_separator(lines: list[str]) -> str:
    sample = "".join(lines)
    if "\t\t" in sample and _is_lined_up(lines):
        return GAP
    marks = [mark for mark in ("\t", ";", "|", "，", ",", SPACE, GAP) if mark in sample]
    if len(marks) < 2:
        return (marks or [","])[0]
    tables = {mark: _rows(lines, mark) for mark in marks}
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
    filled = [tuple(map(bool, row.cells)) for row in _rows(lines, "\t")]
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
