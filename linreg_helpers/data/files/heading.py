"""Telling the names and units of the columns from titles above them and data below them."""

import re

from ...language import tr
from .account import Account, Note, Refusal
from .cell_kinds import FileRow, as_number, is_value, kind, plain
from .cutting import SPACE
from .grid import Grid
from .layout import Layout, is_comment, is_rule, is_words, survey
from .names import BRACKETED
from .ways_out import WayOut

# How a yearbook labels the row that numbers its columns, and what follows if they number samples.
_COLUMN_MARKS = {"甲": "乙", "(1)": "(2)", "栏次": None}
_UNIT = re.compile(
    r"(?:in )?(?:(?:[kcmµμnMG]?(?:m|g|s|l|L|N|J|W|Wh|V|A|Pa|Hz|Ω|mol)|h|min|sec|K|°[CF]?|[%‰℃$€£¥-]"
    r"|units?|kg|t|lbs?|in|ft|sq ?(?:ft|m)|mi|mp[gh]|hp|years?|days?|USD|EUR|GBP|CNY|RMB|CHF"
    r"|acres?|ha|km/h|dollars?|euros?|pounds?|(?:second|minute|hour|month|gram|met(?:er|re))s?"
    r"|[万亿千]?元|平方米|[厘毫千]?米|[千毫]?克|公[斤里]|秒|分钟?|小时|天|年|岁|个|人)"
    r"(?:\^?-?\d|[²³])?[/·* ]?)+"
)


def find_layout(grid: Grid, separator: str | None, account: Account) -> Layout:
    header = account.options.header
    if header is None or isinstance(header, bool):
        sample = grid.head()
        layout = survey(sample, separator)
        if header is not False:
            layout.heading = _find_heading(sample, layout, account)
    else:
        sample = grid.only(grid.lines >= header).head() if isinstance(header, int) else []
        if not sample or sample[0].line != header:
            raise Refusal(
                tr("There are no column names on line {line}, counting from 1.", line=header),
                WayOut("header"),
            )
        layout = survey(sample[1:], separator)
        layout.heading = [_as_names(sample[0], layout)]
    if layout.heading:
        _assign_roles(sample, layout, account)
    else:
        line = layout.start = _first_line(sample, layout)
        if header is None:
            text = tr("No column names were found, so line {line} is read as data.", line=line)
            account.note(text, WayOut("header", True, WayOut("header", line).action()))
    return layout


def _as_names(row: FileRow, layout: Layout) -> FileRow:
    """Drop the "#" of a comment, and rejoin "area (m²)" if it was cut at a space."""
    cells = list(row.cells)
    if cells[0] == "#" and layout.is_spaced:
        del cells[0]
    elif cells[0].startswith("# "):
        cells[0] = cells[0][2:].strip()
    if layout.separator == SPACE and len(cells) > layout.width:
        for i in reversed(range(1, len(cells))):
            if BRACKETED.fullmatch(cells[i]):
                cells[i - 1 : i + 1] = [f"{cells[i - 1]} {cells[i]}"]
        if len(cells) > layout.width:
            cells = [" ".join(cells)]
    return row._replace(cells=cells or [""])


def _first_sample(rows: list[FileRow], layout: Layout) -> FileRow:
    valued = [row for row in rows if layout.has_values(row) and not is_comment(row)]
    return next(filter(layout.is_sample, valued), valued[0])


def _find_heading(rows: list[FileRow], layout: Layout, account: Account) -> list[FileRow]:
    """The rows that name the columns. The kinds of evidence are tried from the strongest down."""
    first = _first_sample(rows, layout)
    rows = [row for row in rows if not is_rule(row) and row.line not in account.keep]
    above = [row for row in rows if row.line < first.line]
    texts = [_as_names(row, layout) for row in above if not is_comment(row)]
    if headings := list(filter(layout.is_heading, texts)):
        return headings
    adjoins = texts and (texts[-1].line == first.line - 1 or layout.separator == ",")
    if adjoins and is_words(texts[-1]):
        return texts[-1:]  # It has too few names.
    if comments := _names_in_comments(rows, first, layout):
        return comments

    full = [row for row in texts[-1:] if len(row.cells) >= layout.width and layout.has_values(row)]
    candidate = (full or [first])[0]
    if account.options.header is True:
        return [candidate]
    rest = [row for row in rows if row.line > candidate.line]
    if candidate.line in account.keep or not _names_like_numbers(candidate, rest, layout):
        return []
    line = candidate.line
    text = tr("Line {line} is read as the column names, although it holds numbers.", line=line)
    account.note(text, WayOut("header", False))
    return [candidate]


def _names_in_comments(rows: list[FileRow], first: FileRow, layout: Layout) -> list[FileRow]:
    """A comment is a heading only if it stands by the data, with exactly one name to a column."""
    is_numbered = _counts([row for row in rows if row.line >= first.line], layout)
    comments: list[FileRow] = []
    for row in reversed([row for row in rows if row.line < first.line and row.cells != ["#"]]):
        names_the_numbers = is_numbered and row.cells[0] == "#" and len(row.cells) == layout.width
        names = row if names_the_numbers else _as_names(row, layout)
        is_prose = names.cells[-1].endswith((".", ":"))
        if is_prose or len(names.cells) != layout.width or not layout.is_heading(names):
            break
        comments.insert(0, names)
    return comments


def _names_like_numbers(first: FileRow, rest: list[FileRow], layout: Layout) -> bool:
    def units(row: FileRow) -> int:
        numbers = (as_number(row.cell(position)) for position in layout.numeric)
        return sum(bool(number and number.unit) for number in numbers)

    cells = [first.cell(position) for position in layout.numeric]
    if any(kind(cell) == "word" and not re.search(r"(?<!\w)\d", cell) for cell in cells):
        return True
    if first.cells == ["", *map(str, range(layout.width - 1))]:  # As pandas writes no names.
        return True
    if rest and units(first) == len(cells) and not any(map(units, rest)):  # "1st test", "2nd test"
        return True
    return bool(rest) and layout.is_years(first)


def _first_line(rows: list[FileRow], layout: Layout) -> int:
    """Where a table without names starts. A faulty first row is reported like any other."""
    start = _first_sample(rows, layout).line
    for row in reversed([row for row in rows if row.line < start]):
        filled = sum(map(bool, row.cells))
        has_text = any(kind(cell) == "word" and re.search(r"[^\W\d]", cell) for cell in row.cells)
        adjoins = row.line == start - 1 and filled >= layout.width and layout.has_values(row)
        is_date = filled == 1 and kind(row.cells[0]) == "date" != layout.numeric.get(0)
        if is_comment(row) or is_date or (has_text and not adjoins):
            break
        start = row.line
    return start


def _assign_roles(rows: list[FileRow], layout: Layout, account: Account) -> None:
    """The names are the last row of the heading that is not a row of units."""
    named = [row for row in layout.heading if not _holds_units(row, layout)] or layout.heading[:1]
    names = layout.names = named[-1]
    below = [row for row in rows if row.line > names.line and not is_rule(row)]
    if below and below[0].line not in account.keep:
        units = _as_names(below[0], layout)
        if _holds_units(units, layout):
            layout.units = units
            account.mark("units", [below.pop(0).line])
    layout.start = (layout.units or names).line + 1
    account.mark("names", [names.line])
    text = tr("The column names were taken from line {line}.", line=names.line)
    account.assumed.append(Note(text, (WayOut("header"),)))
    samples = list(filter(layout.is_sample, below))
    fills_last = not samples or samples[0].cell(layout.width - 1)
    if len(names.cells) == layout.width - 1 and fills_last:
        _place_names(names, samples, layout, account)
    else:
        layout.width = len(names.cells)
    if below[1:] and below[0].line not in account.keep and _continues_heading(below, names, layout):
        line = below[0].line
        raise Refusal(
            tr("Line {line} could be a second row of the heading, or data.", line=line),
            WayOut("header", line),
            WayOut("drop", [line]),
            WayOut("keep", [line]),
        )


def _place_names(names: FileRow, samples: list[FileRow], layout: Layout, account: Account) -> None:
    """There is one name too few. R and pandas write none for their row labels."""
    counts = _counts(samples, layout)
    as_r_quotes = names.quoted and all(row.quoted for row in samples)
    spaced = layout.is_spaced or layout.separator == "\t"  # No decimal comma has added a cell.
    shift = account.options.row_labels
    if shift is None and (as_r_quotes or (spaced and (counts or 0 not in layout.numeric))):
        shift = True
        account.note(
            tr(
                "Line {line} has one name too few, so the first column is read as row labels.",
                line=names.line,
            ),
            WayOut("row_labels", False),
        )
    if shift is None:
        layout.width = len(names.cells)  # The surplus is then refused, with both ways out.
    elif shift:
        for row in filter(None, (names, layout.units)):
            row.cells.insert(0, "")


def _counts(rows: list[FileRow], layout: Layout) -> bool:
    """Whether the first column numbers the samples."""
    labels = [row.cells[0] for row in rows if layout.is_sample(row)]
    return any(labels == [str(n + start) for n in range(len(labels))] for start in (0, 1))


def _continues_heading(below: list[FileRow], names: FileRow, layout: Layout) -> bool:
    """Numbers can name columns too: if they are years, or if their row has no sample's label."""
    first, *rest = below
    if layout.is_years(first):
        return True
    if label := plain(first.cells[0]):
        return label in _COLUMN_MARKS and plain(rest[0].cells[0]) != _COLUMN_MARKS[label]
    # A sample may lack its label too, so some name must span several columns.
    over = [names.cell(position) for position in layout.numeric if position]
    spans = len(set(over)) < len(over) or not all(over)
    return spans and all(row.cells[0] for row in rest) and any(map(is_value, first.cells))


def _holds_units(row: FileRow, layout: Layout) -> bool:
    cells = [
        plain(cell) for position in layout.numeric if kind(cell := row.cell(position)) != "missing"
    ]
    units = [
        cell
        for cell in cells
        if BRACKETED.fullmatch(cell) or (len(cell) < 16 and _UNIT.fullmatch(cell))
    ]
    return bool(units) and 2 * len(units) >= len(cells) and not layout.has_values(row)
