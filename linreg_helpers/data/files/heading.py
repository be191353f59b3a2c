"""Telling the names and units of the columns from titles above them and data below them."""

import re

from ...errors import InputError
from ...language import tr
from .cells import Row, as_number, is_value, kind, plain
from .layout import Layout, is_comment, is_rule, survey
from .notes import listed
from .text import SAMPLE_LINES, SPACE

_BRACKETED = re.compile(r"[(\[（].*[)\]）]")
_UNIT = re.compile(
    r"(?:in )?(?:(?:[kcmµμnMG]?(?:m|g|s|l|L|N|J|W|Wh|V|A|Pa|Hz|Ω|mol)|h|min|sec|K|°[CF]?|[%‰℃$€£¥-]"
    r"|units?|kg|t|lbs?|in|ft|sq ?(?:ft|m)|mi|mp[gh]|hp|years?|days?|USD|EUR|GBP|CNY|RMB|CHF"
    r"|acres?|ha|km/h|dollars?|euros?|pounds?|(?:second|minute|hour|month|gram|met(?:er|re))s?"
    r"|[万亿千]?元|平方米|[厘毫千]?米|[千毫]?克|公[斤里]|秒|分钟?|小时|天|年|岁|个|人)"
    r"(?:\^?-?\d|[²³])?[/·* ]?)+"
)


def find_layout(rows: list[Row], separator: str | None, header: bool | int | None) -> Layout:
    sample = rows[:SAMPLE_LINES]
    given = header is not None and not isinstance(header, bool)
    if given:
        sample = [row for row in rows if isinstance(header, int) and row.line >= header][
            :SAMPLE_LINES
        ]
        if not sample or sample[0].line != header:
            raise InputError(
                tr(
                    "There are no column names on line {line}. Give header= the number of their "
                    "line, counting from 1.",
                    line=header,
                )
            )
    layout = survey(sample[given:])
    tidied = [_tidy_names(row, separator, layout.width) for row in sample]
    if given:
        layout.heading = [tidied[0]]
    elif header is not False:
        layout.heading = _find_heading(tidied, layout)
    data = [row for row in sample if not is_comment(row) and layout.has_values(row)]
    if not layout.heading and header is not False:
        _find_unusual_heading(tidied, data, layout, separator, insist=header is True)
    if layout.heading:
        _assign_roles(layout, tidied, separator)
        first_line = max(row.line for row in (layout.names, layout.units) if row) + 1
    else:
        first_line = data[0].line
        # A first sample whose values are all missing is reported like any other.
        for row in reversed([row for row in sample if row.line < first_line]):
            if any(kind(cell) == "word" for cell in row.cells):
                break
            first_line = row.line
        if header is None:
            layout.notes.append(
                tr(
                    "No column names were found, so line {line} is read as data. If it holds the "
                    "names, pass header=True.",
                    line=first_line,
                )
            )
    layout.start = next((i for i, row in enumerate(rows) if row.line >= first_line), len(rows))
    used = [row.line for row in (layout.names, layout.units) if row]
    if above := [row.line for row in rows[: layout.start] if row.line not in used]:
        layout.notes.insert(
            0, tr("Skipped as text above the table: line {lines}.", lines=listed(above))
        )
    return layout


def _tidy_names(row: Row, separator: str | None, width: int) -> Row:
    """Drop the "#" of a heading written as a comment, and rejoin "area (m²)" if cut at a space."""
    cells = list(row.cells)
    if is_comment(row) and not any(map(is_value, cells)):
        if cells[0] != "#":
            cells[0] = cells[0][2:].strip()
        elif separator == SPACE and len(cells) > width:
            del cells[0]
    if separator == SPACE and len(cells) > width:
        for i in reversed(range(1, len(cells))):
            if _BRACKETED.fullmatch(cells[i]):
                cells[i - 1 : i + 1] = [f"{cells[i - 1]} {cells[i]}"]
        if len(cells) > width:
            cells = [" ".join(cells)]
    return Row(row.line, cells)


def _find_heading(rows: list[Row], layout: Layout) -> list[Row]:
    """The rows above the data that have a word over each column of values."""
    samples = [row.line for row in rows if layout.is_sample(row)]
    headings = [row for row in rows if layout.is_heading(row) and not is_rule(row)]
    # Details of an export, above the heading, may pass for a sample or two.
    if not headings or sum(line < headings[0].line for line in samples) > min(2, len(samples) / 3):
        return []
    end = next((line for line in samples if line > headings[0].line), rows[-1].line + 1)
    return [row for row in headings if row.line < end]


def _find_unusual_heading(
    rows: list[Row], data: list[Row], layout: Layout, separator: str | None, insist: bool
) -> None:
    """A heading with too few names, or with names that look like numbers."""
    first = next((row for row in data if len(row.cells) >= layout.width), data[0])
    above = [row for row in rows if row.line < first.line and not is_rule(row)]
    if above and sum(kind(cell) == "word" for cell in above[-1].cells) >= 2:
        adjoins = above[-1].line == first.line - 1
        if not layout.has_values(above[-1]) and (adjoins or separator == ","):
            layout.heading = [above[-1]]
            return
    if insist or _names_like_numbers(first, data[data.index(first) + 1 :], layout):
        layout.heading = [first]
        if not insist:
            layout.notes.append(
                tr(
                    "Line {line} is read as the column names, although it holds numbers. If it is "
                    "data, pass header=False.",
                    line=first.line,
                )
            )


def _names_like_numbers(first: Row, rest: list[Row], layout: Layout) -> bool:
    def years(row: Row) -> list[int]:
        cells = (row.cell(position) for position in layout.numeric)
        return [int(cell) for cell in cells if re.fullmatch(r"(19|20)\d\d", cell)]

    def units(row: Row) -> int:
        numbers = (as_number(row.cell(position)) for position in layout.numeric)
        return sum(bool(number and number.unit) for number in numbers)

    cells = [first.cell(position) for position in layout.numeric]
    if any(kind(cell) == "word" and not re.search(r"(?<!\w)\d", cell) for cell in cells):
        return True
    if first.cells == ["", *map(str, range(layout.width - 1))]:  # As pandas writes no names.
        return True
    if rest and units(first) == len(cells) and not any(map(units, rest)):  # "1st test", "2nd test"
        return True
    found = years(first)
    steps = {later - earlier for earlier, later in zip(found, found[1:], strict=False)}
    regular = len(found) == sum(map(bool, cells)) and len(steps) == 1 and 0 < abs(min(steps)) <= 10
    return regular and 2 * sum(bool(years(row)) for row in rest) < len(rest)


def _assign_roles(layout: Layout, rows: list[Row], separator: str | None) -> None:
    """The names are the last row of the heading that is not a row of units."""
    names = [row for row in layout.heading if not _holds_units(row, layout)] or layout.heading[:1]
    layout.names = names[-1]
    below = [row for row in rows if row.line > layout.names.line and not is_rule(row)]
    if below and _holds_units(below[0], layout):
        layout.units = below.pop(0)
    labels = [row.cells[0] for row in below if layout.is_sample(row)]
    counts = labels == [str(number) for number in range(1, len(labels) + 1)]
    from_zero = labels == [str(number) for number in range(len(labels))]
    one_short = len(layout.names.cells) == layout.width - 1 and below and below[0].cells[-1]
    # R and pandas write no heading for row labels. With commas, a decimal comma is likelier.
    if (
        one_short
        and separator in (SPACE, "\t")
        and (counts or from_zero or 0 not in layout.numeric)
    ):
        layout.names.cells.insert(0, "")
        layout.notes.append(
            tr(
                "Line {line} has one name too few, so the first column is read as row labels.",
                line=layout.names.line,
            )
        )
    layout.width = len(layout.names.cells)


def _holds_units(row: Row, layout: Layout) -> bool:
    cells = [
        plain(cell) for position in layout.numeric if kind(cell := row.cell(position)) != "missing"
    ]
    units = [
        cell
        for cell in cells
        if _BRACKETED.fullmatch(cell) or (len(cell) < 16 and _UNIT.fullmatch(cell))
    ]
    return bool(units) and 2 * len(units) >= len(cells) and not layout.has_values(row)
