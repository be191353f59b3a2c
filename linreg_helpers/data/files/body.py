"""Sorting the rows below the heading into samples and the rest, and finding where a table ends."""

import re

import numpy as np

from ...language import tr
from .account import Account, Refusal, short
from .cell_kinds import FileRow, kind
from .column import places_in
from .layout import Layout, is_comment, is_rule, is_words
from .text import SPACE
from .totals import is_declared_total
from .ways_out import WayOut, line_ranges

_FOOTNOTE = re.compile(
    r"[*†]|(?:sources?|notes?|quelle|注|备注|说明|(?:数据|资料)?来源) ?[:：]", re.I
)
_CUT_NUMBER = re.compile(r"(?:^|,)[^,.]*\d,\d+(?:\.\d+)?(?:,|$)")
_THOUSANDS_AT_END = re.compile(r",[1-9]\d{0,2},\d{3}(?:\.\d+)?,$")
_NONE = np.empty(0, int)


def find_samples(
    rows: list[FileRow], layout: Layout, account: Account, bulk: np.ndarray = _NONE
) -> list[FileRow]:
    """The rows that hold data. `bulk` has the lines of further samples, which were read in bulk."""
    heading = [_folded(row) for row in (*layout.heading, layout.units) if row]
    used = {row.line for row in (layout.names, layout.units) if row}
    body = [
        (row, "sample" if row.line in account.keep else _role(row, layout, heading))
        for row in rows
        if row.line >= layout.start or row.line in account.keep
    ]

    def having(*roles: str) -> list[int]:
        return [row.line for row, role in body if role in roles]

    above = {row.line for row in rows if row.line < layout.start} - account.keep - used
    account.leave_out("above", sorted(above))
    data = [row for row, role in body if role in ("sample", "short")]
    _check_one_table(body, data, layout, account, bulk)
    samples = [row for row, role in body if role == "sample"]
    if layout.separator:
        _check_one_line_each(data, account)
        _check_widths([row for row in samples if row.line not in account.keep], layout)
    account.leave_out("text", having("text", "aside"))
    for role in ("repeat", "short", "total"):
        account.leave_out(role, having(role))
    account.mark("text", having("rule"))
    named = layout.width - bool(layout.names and not layout.names.cells[-1])
    if layout.separator and (padded := [row.line for row in samples if len(row.cells) < named]):
        account.note(
            tr(
                "Has too few cells, and is read as lacking the last ones: line {lines}.",
                lines=line_ranges(padded),
            ),
            WayOut("drop", padded),
        )
    if not samples:
        raise Refusal(
            tr("No row below the heading has a cell for each column. Check the file's first lines.")
        )
    return samples


def _folded(row: FileRow) -> list[str]:
    return [cell.casefold() for cell in row.cells]


def _role(row: FileRow, layout: Layout, heading: list[list[str]]) -> str:
    """An "aside" is text that does not interrupt a table: a comment, or a label alone."""
    first = row.cells[0]
    if _folded(row) in heading:
        return "repeat"
    if first[:1] in "`-=:+" and is_rule(row):
        return "rule"
    hashed = first.startswith("#") and kind(first) == "word" and 0 in layout.numeric
    if hashed or is_comment(row):
        return "aside"
    if is_declared_total(row, layout):
        return "total"
    if _FOOTNOTE.match(first) and kind(first) == "word" and not layout.is_sample(row):
        return "text"
    if not layout.has_values(row):
        if "word" in layout.kinds(row):
            return "text"
        if kind(first) == "word" and not any(row.cells[1:]):
            return "aside"
    if layout.is_spaced and len(row.cells) < layout.width:
        return "short"
    return "sample"


def _interrupts(row: FileRow, role: str, after_blank: bool, first: FileRow, layout: Layout) -> bool:
    """Text between rows of data may start another table. So may a change after a blank line."""
    if not after_blank:
        return role == "text"
    if role in ("sample", "short"):
        resized = layout.separator and len(row.cells) != len(first.cells)
        return resized or layout.is_years(row) or "word" in layout.kinds(row)
    return role in ("text", "aside", "repeat")


def _check_one_table(
    body: list[tuple[FileRow, str]],
    data: list[FileRow],
    layout: Layout,
    account: Account,
    bulk: np.ndarray,
) -> None:
    if not data:
        return
    end = max([data[-1].line, *bulk[-1:]])
    inner = [(row, role) for row, role in body if data[0].line < row.line <= end]
    previous = np.array([row.line - 1 for row, _ in inner], int)
    adjoins = np.isin(previous, [*(row.line for row, _ in body), *account.drop])
    adjoins |= places_in(bulk, previous + 1) > places_in(bulk, previous)
    breaks = [
        row
        for (row, role), follows in zip(inner, adjoins, strict=True)
        if row.line not in account.keep and _interrupts(row, role, not follows, data[0], layout)
    ]
    if not breaks:
        return
    start = breaks[0].line
    later = [*(row.line for row in data if row.line > start), *bulk[bulk > start][:1]]
    resumes = min(later, default=start + 1)
    between = [row for row, role in inner if start <= row.line < resumes and role != "total"]
    ways = [
        WayOut("drop", range(start, account.last_line() + 1), tr("read only the rows above it"))
    ]
    below = tr("read only the rows below it")
    last = between[-1]
    repeats = [row.line for row, role in inner if role == "repeat"]
    if layout.is_years(last) or (is_words(last) and not is_comment(last)):
        names = last.line - 1 if last.line - 1 in repeats else last.line  # Then `last` has units.
        ways.append(WayOut("header", names, below))
    else:
        ways.append(WayOut("drop", range(data[0].line, start), below))
    if not layout.is_sample(last) or layout.is_years(last):
        lines = sorted({row.line for row in breaks + between})
        ways.append(WayOut("drop", lines, tr("skip it and read all as one table")))
    if layout.is_sample(breaks[0]):
        ways.append(WayOut("keep", [start]))
    raise Refusal(
        tr(
            "The data are interrupted by “{text}” on line {line}, where a second table may start.",
            text=short(next(filter(None, breaks[0].cells))),
            line=start,
        ),
        *ways,
    )


def _check_one_line_each(data: list[FileRow], account: Account) -> None:
    """Lines whose lengths take turns are the parts of longer records."""
    lengths = [len(row.cells) for row in data[:100]]
    if len(set(lengths)) < 2 or account.keep.intersection(row.line for row in data[:4]):
        return
    for period in range(2, min(5, len(lengths) // 2) + 1):
        if lengths[period:] == lengths[:-period]:
            lines = range(data[0].line, account.last_line() + 1)
            later = set(lines) - set(lines[:: data[period].line - data[0].line])
            raise Refusal(
                tr(
                    "From line {line} on, lines of {lengths} cells take turns, so each sample "
                    "seems to span {count} lines. Put each sample on one line.",
                    line=data[0].line,
                    lengths=" + ".join(map(str, lengths[:period])),
                    count=period,
                ),
                WayOut("drop", sorted(later), tr("read only the first line of each sample")),
                WayOut("keep", [data[0].line], tr("read each line as a sample")),
            )


def _usual_length(full: list[FileRow], layout: Layout) -> int:
    """How many cells a line should have, with the empty ones that may end each."""
    if layout.names and not layout.names.cells[-1]:  # The heading shows how lines end.
        return layout.width
    may_be_cut = layout.separator == "," and layout.width > 2
    if may_be_cut and all(_THOUSANDS_AT_END.search(",".join(row.cells)) for row in full):
        return layout.width
    return min((len(row.cells) for row in full), default=0)


def _check_widths(samples: list[FileRow], layout: Layout) -> None:
    """Refuse a surplus cell. An empty one counts too, if a comma may have cut a number in two."""
    full = [row for row in samples if len(row.cells) >= layout.width]
    usual = _usual_length(full, layout)

    def is_cut(row: FileRow) -> bool:
        is_longer = layout.separator == "," and len(row.cells) > usual
        return is_longer and bool(_CUT_NUMBER.search(",".join(row.cells)))

    long = [row for row in full if any(row.cells[layout.width :]) or is_cut(row)]
    if not long:
        return
    text = tr(
        "Line {line} has {count} cells, but the table has {width} columns. If a number or a name "
        "holds a comma or a space, put it in quotation marks, or save the file as xlsx.",
        line=long[0].line,
        count=len(long[0].cells),
        width=layout.width,
    )
    if not (layout.names and usual > layout.width):
        lines = [row.line for row in long]
        ways = [WayOut("drop", lines), WayOut("keep", lines, tr("ignore the surplus"))]
        shifts = layout.separator == SPACE and 0 not in layout.numeric  # A name of two words.
        raise Refusal(text, *ways[: 1 if shifts else 2])
    ways = [WayOut("row_labels", shift) for shift in (True, False) if usual == layout.width + 1]
    text = tr("{finding} Or the heading lacks a name.", finding=text)
    raise Refusal(text, *ways, WayOut("header", False))
