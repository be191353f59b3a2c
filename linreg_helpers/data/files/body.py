"""Sorting the rows below the heading into samples and the rest, and finding where a table ends."""

import re
from collections import defaultdict

import numpy as np

from ...language import tr
from .account import Account, Refusal, short
from .cell_kinds import FileRow, kind
from .column import places_in
from .layout import Layout, is_comment, is_rule, is_words
from .text import GAP, SPACE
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
    used = [row.line for row in (layout.names, layout.units) if row]
    roles, body = defaultdict(list), []
    for row in rows:
        if row.line in account.keep:
            body.append((row, "sample"))
        elif row.line >= layout.start:
            body.append((row, _role(row, layout, heading)))
        elif row.line not in used:
            roles["above"].append(row.line)
    account.leave_out("above", roles["above"])
    for row, role in body:
        roles["text" if role == "aside" else role].append(row.line)
    data = [row for row, role in body if role in ("sample", "short")]
    _check_one_table(body, data, layout, account, bulk)
    samples = [row for row, role in body if role == "sample"]
    if layout.separator:
        _check_one_line_each(data, account)
        _check_widths([row for row in samples if row.line not in account.keep], layout)
    for role in ("text", "repeat", "short", "total"):
        account.leave_out(role, roles[role])
    account.mark("text", roles["rule"])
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
    if layout.separator in (SPACE, GAP) and len(row.cells) < layout.width:
        return "short"
    return "sample"


def _check_one_table(
    body: list[tuple[FileRow, str]],
    data: list[FileRow],
    layout: Layout,
    account: Account,
    bulk: np.ndarray,
) -> None:
    """Text between rows of data may start another table. So may a change after a blank line."""
    if not data:
        return
    end = max([data[-1].line, *bulk[-1:]])
    inner = [(row, role) for row, role in body if data[0].line < row.line <= end]
    filled = [*(row.line for row, _ in body), *account.drop]
    previous = np.array([row.line - 1 for row, _ in inner], int)
    in_bulk = places_in(bulk, previous + 1) > places_in(bulk, previous)
    adjoins = in_bulk | np.isin(previous, filled)
    breaks = []
    for (row, role), follows in zip(inner, adjoins, strict=True):
        if role in ("sample", "short") and not follows and row.line not in account.keep:
            resized = layout.separator and len(row.cells) != len(data[0].cells)
            if resized or layout.is_years(row) or "word" in layout.kinds(row):
                breaks.append(row)
        elif role == "text" or (role in ("aside", "repeat") and not follows):
            breaks.append(row)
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


def _check_widths(samples: list[FileRow], layout: Layout) -> None:
    """Refuse a surplus cell. An empty one counts too, if a comma may have cut a number in two."""
    full = [row for row in samples if len(row.cells) >= layout.width]
    usual = min((len(row.cells) for row in full), default=0)
    if layout.names and not layout.names.cells[-1]:  # The heading shows how lines end.
        usual = layout.width
    commas = [",".join(row.cells) for row in full] if layout.separator == "," else []
    if layout.width > 2 and commas and all(map(_THOUSANDS_AT_END.search, commas)):
        usual = layout.width
    cut = {
        n
        for n, line in enumerate(commas)
        if len(full[n].cells) > usual and _CUT_NUMBER.search(line)
    }
    long = [row for n, row in enumerate(full) if n in cut or any(row.cells[layout.width :])]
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
    ways = (
        [WayOut("row_labels", True), WayOut("row_labels", False)]
        if usual == layout.width + 1
        else []
    )
    text = tr("{finding} Or the heading lacks a name.", finding=text)
    raise Refusal(text, *ways, WayOut("header", False))
