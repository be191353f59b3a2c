"""Sorting the rows below the heading into samples and the rest, and finding where a table ends."""

import re
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...language import tr
from .account import Account, Refusal, short
from .cell_kinds import FileRow, is_value, is_word
from .cutting import SPACE
from .grid import Grid
from .labels import declared_totals, labels_in
from .layout import Layout, is_comment, is_rule, is_words, opens_comment
from .spellings import spelled
from .ways_out import WayOut, line_ranges

_FOOTNOTE = re.compile(
    r"[*†]|(?:sources?|notes?|quelle|注|备注|说明|(?:数据|资料)?来源) ?[:：]", re.I
)
_CUT_NUMBER = re.compile(r"(?:^|,)[^,.]*\d,\d+(?:\.\d+)?(?:,|$)")
_THOUSANDS_AT_END = re.compile(r",[1-9]\d{0,2},\d{3}(?:\.\d+)?,$")
_LIKE_A_YEAR = re.compile(r"(?:\d{4}年?)?")


class Role(IntEnum):
    SAMPLE = 0
    SHORT = 1  # It lacks a cell, and nothing shows which.
    REPEAT = 2  # of the heading
    RULE = 3
    ASIDE = 4  # Text that does not interrupt a table: a comment, or a label alone.
    TEXT = 5
    TOTAL = 6


class Samples(NamedTuple):
    """The rows that hold data. `labels` has, by line, what may mark one of them as a summary."""

    grid: Grid
    labels: dict[int, str]


def find_samples(grid: Grid, layout: Layout, account: Account) -> Samples:
    in_body = (grid.lines >= layout.start) | grid.on(account.keep)
    used = [row.line for row in (layout.names, layout.units) if row]
    account.leave_out("above", grid.lines[~in_body & ~grid.on(used)])
    body = grid.only(in_body)
    labels, kept = labels_in(body, layout), body.on(account.keep)
    roles = np.where(kept, Role.SAMPLE, _roles(body, labels, layout))
    is_sample, is_data = roles == Role.SAMPLE, roles <= Role.SHORT
    _check_one_table(body, roles, layout, account)
    samples = body.only(is_sample)
    if layout.separator:
        _check_one_line_each(body.only(is_data).head(), account)
        _check_widths(samples.only(~kept[is_sample]), layout)
    account.leave_out("text", body.lines[(roles == Role.TEXT) | (roles == Role.ASIDE)])
    for role in Role.REPEAT, Role.SHORT, Role.TOTAL:
        account.leave_out(role.name.lower(), body.lines[roles == role])
    account.mark("text", body.lines[roles == Role.RULE])
    named = layout.width - bool(layout.names and not layout.names.cells[-1])
    if layout.separator and (padded := samples.lines[samples.lengths < named].tolist()):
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
    unsettled = body.lines[body.on(labels) & is_sample & ~kept].tolist()
    return Samples(samples, {line: labels[line] for line in unsettled})


def _roles(body: Grid, labels: dict[int, str], layout: Layout) -> np.ndarray:
    """The first rule that fits a row gives its role."""
    first, no_values = body.column(0), ~layout.rows_with(is_value, body)

    def opens_aside(cell: str) -> bool:
        return cell[:1] == "#" and (opens_comment(cell) or (0 in layout.numeric and is_word(cell)))

    drawn = no_values & first.that(lambda cell: cell[:1] in "`-=:+")
    footnoted = first.that(lambda cell: _FOOTNOTE.match(cell) and is_word(cell))
    rules = [
        (_repeats_heading(body, layout), Role.REPEAT),
        (body.rows_that(is_rule, drawn), Role.RULE),
        (first.that(opens_aside), Role.ASIDE),
        (declared_totals(body, labels, layout), Role.TOTAL),
        (footnoted & ~body.rows_that(layout.is_sample, footnoted), Role.TEXT),
        (no_values & layout.rows_with(is_word, body), Role.TEXT),
        (
            body.rows_that(lambda row: is_word(row.cells[0]), no_values & (body.used == 1)),
            Role.ASIDE,
        ),
        (layout.is_spaced & (body.lengths < layout.width), Role.SHORT),
    ]
    return np.select([fits for fits, _ in rules], [role for _, role in rules], Role.SAMPLE)


def _repeats_heading(body: Grid, layout: Layout) -> np.ndarray:
    def folded(row: FileRow) -> list[str]:
        return [cell.casefold() for cell in row.cells]

    def spelling(cell: str) -> bytes:
        return spelled(cell.casefold().encode())

    heading = [row for row in (*layout.heading, layout.units) if row]
    position = max(layout.numeric)
    names, cells = {spelling(row.cell(position)) for row in heading}, list(map(folded, heading))
    alike = body.column(position).that(lambda cell: spelling(cell) in names)
    return body.rows_that(lambda row: folded(row) in cells, alike)


def _interruptions(body: Grid, roles: np.ndarray, layout: Layout, account: Account) -> np.ndarray:
    """Text between rows of data may start another table. So may a change after a blank line."""
    is_data = roles <= Role.SHORT
    after_blank = body.on(set((body.blank_lines + 1).tolist()) - {n + 1 for n in account.drop})
    unlike_years = layout.rows_with(lambda cell: not _LIKE_A_YEAR.fullmatch(cell), body)
    changed = body.rows_that(layout.is_years, after_blank & ~unlike_years)
    changed |= layout.rows_with(is_word, body)
    if layout.separator:
        changed |= body.lengths != body.lengths[is_data][0]
    opens = np.where(is_data, changed, (roles == Role.ASIDE) | (roles == Role.REPEAT))
    return ((roles == Role.TEXT) | (after_blank & opens)) & ~body.on(account.keep)


def _check_one_table(body: Grid, roles: np.ndarray, layout: Layout, account: Account) -> None:
    data = body.lines[roles <= Role.SHORT]
    if not len(data):
        return
    inner = (data[0] < body.lines) & (body.lines <= data[-1])
    breaks = inner & _interruptions(body, roles, layout, account)
    if not breaks.any():
        return
    first = body.row(int(breaks.argmax()))
    start, resumes = first.line, min(data[data > first.line], default=first.line + 1)
    between = (start <= body.lines) & (body.lines < resumes) & (roles != Role.TOTAL)
    last = body.row(np.flatnonzero(between)[-1])
    ways, below = [rows_above(start, account)], tr("read only the rows below it")
    if layout.is_years(last) or (is_words(last) and not is_comment(last)):
        has_units = last.line - 1 in body.lines[inner & (roles == Role.REPEAT)]
        ways.append(WayOut("header", last.line - 1 if has_units else last.line, below))
    else:
        ways.append(WayOut("drop", range(data[0], start), below))
    if not layout.is_sample(last) or layout.is_years(last):
        lines = body.lines[breaks | between].tolist()
        ways.append(WayOut("drop", lines, tr("skip it and read all as one table")))
    if layout.is_sample(first):
        ways.append(WayOut("keep", [start]))
    raise Refusal(
        tr(
            "The data are interrupted by “{text}” on line {line}, where a second table may start.",
            text=short(next(filter(None, first.cells))),
            line=start,
        ),
        *ways,
    )


def rows_above(line: int, account: Account) -> WayOut:
    return WayOut("drop", range(line, account.last_line + 1), tr("read only the rows above it"))


def _check_one_line_each(data: list[FileRow], account: Account) -> None:
    """Lines whose lengths take turns are the parts of longer records."""
    lengths = [len(row.cells) for row in data[:100]]
    if len(set(lengths)) < 2 or account.keep.intersection(row.line for row in data[:4]):
        return
    for period in range(2, min(5, len(lengths) // 2) + 1):
        if lengths[period:] == lengths[:-period]:
            lines = range(data[0].line, account.last_line + 1)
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


def _usual_length(full: Grid, layout: Layout) -> int:
    """How many cells a line should have, with the empty ones that may end each."""
    if layout.names and not layout.names.cells[-1]:  # The heading shows how lines end.
        return layout.width
    may_be_cut = layout.separator == "," and layout.width > 2
    if may_be_cut and all(_THOUSANDS_AT_END.search(",".join(row.cells)) for row in full):
        return layout.width
    return int(full.lengths.min())


def _check_widths(samples: Grid, layout: Layout) -> None:
    """Refuse a surplus cell. An empty one counts too, if a comma may have cut a number in two."""
    if not (samples.lengths > layout.width).any():
        return
    full = samples.only(samples.lengths >= layout.width)
    usual = _usual_length(full, layout)
    longer = (layout.separator == ",") & (full.lengths > usual)
    is_cut = full.rows_that(lambda row: _CUT_NUMBER.search(",".join(row.cells)), longer)
    if not (long := full.only((full.used > layout.width) | is_cut)):
        return
    text = tr(
        "Line {line} has {count} cells, but the table has {width} columns. If a number or a name "
        "holds a comma or a space, put it in quotation marks, or save the file as xlsx.",
        line=long.lines[0],
        count=long.lengths[0],
        width=layout.width,
    )
    if not (layout.names and usual > layout.width):
        lines = long.lines.tolist()
        ways = [WayOut("drop", lines), WayOut("keep", lines, tr("ignore the surplus"))]
        shifts = layout.separator == SPACE and 0 not in layout.numeric  # A name of two words.
        raise Refusal(text, *ways[: 1 if shifts else 2])
    ways = [WayOut("row_labels", shift) for shift in (True, False) if usual == layout.width + 1]
    text = tr("{finding} Or the heading lacks a name.", finding=text)
    raise Refusal(text, *ways, WayOut("header", False))
