"""Sorting the rows below the heading into samples and the rest."""

import re

from ...errors import InputError
from ...language import tr
from .cells import Row, kind
from .layout import Layout, is_comment, is_rule
from .notes import listed
from .text import GAP, SPACE
from .totals import label_of, summary_kind, totals_note

_FOOTNOTE = re.compile(
    r"[*†]|(?:sources?|notes?|quelle|注|备注|说明|(?:数据|资料)?来源) ?[:：]", re.I
)


def find_samples(
    rows: list[Row], layout: Layout, separator: str | None
) -> tuple[list[Row], list[str]]:
    """The rows that hold data, and notes on the others."""
    end = len(rows)
    while end and _is_footnote(rows[end - 1], layout):
        end -= 1
    headings = [_folded(row) for row in (*layout.heading, layout.units) if row]
    openings = {heading[0] for heading in headings}
    named = layout.width - bool(layout.names and not layout.names.cells[-1])
    samples, remarks, repeats, totals, short, padded = [], [], [], [], [], []
    for row in rows[:end]:
        first = row.cells[0]
        if first.casefold() in openings and _folded(row) in headings:
            repeats.append(row.line)
        elif first[:1] in "`-=:+" and is_rule(row):
            continue
        elif _is_remark(row, layout):
            remarks.append(row.line)
        elif _is_summary(row, layout, separator):
            totals.append(row.line)
        elif separator in (SPACE, GAP) and len(row.cells) < layout.width:
            short.append(row.line)
        else:
            _check_width(row, layout, separator)
            samples.append(row)
            if separator and len(row.cells) < named:
                padded.append(row.line)
    remarks += [row.line for row in rows[end:] if not is_rule(row)]
    notes = []
    if remarks:
        notes.append(tr("Skipped as text, not data: line {lines}.", lines=listed(remarks)))
    if repeats:
        notes.append(tr("Skipped as a repeat of the heading: line {lines}.", lines=listed(repeats)))
    if short:
        notes.append(tr("Left out because a cell is missing: line {lines}.", lines=listed(short)))
    if padded:
        notes.append(
            tr(
                "Has too few cells, and is read as lacking the last ones: line {lines}.",
                lines=listed(padded),
            )
        )
    if totals:
        notes.append(totals_note(totals))
    return samples, notes


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells]


def _is_footnote(row: Row, layout: Layout) -> bool:
    if _FOOTNOTE.match(row.cells[0]) and not layout.is_sample(row):
        return True
    wordy = "word" in layout.kinds(row) or (
        len(row.cells) < layout.width and kind(row.cells[0]) == "word"
    )
    return is_rule(row) or (wordy and not layout.has_values(row))


def _is_remark(row: Row, layout: Layout) -> bool:
    first = row.cells[0]
    if first.startswith("#") and kind(first) == "word":
        return not layout.is_sample(row) and (is_comment(row) or 0 in layout.numeric)
    return len(row.cells) == 1 < layout.width and kind(first) == "word"


def _is_summary(row: Row, layout: Layout, separator: str | None) -> bool:
    """A word like "Total" where a number belongs, or in no column at all, cannot name a sample."""
    label = label_of(row)
    if not summary_kind(label):
        return False
    astray = separator in (SPACE, GAP) and len(row.cells) != layout.width
    return astray or row.cells.index(label) in layout.numeric


def _check_width(row: Row, layout: Layout, separator: str | None) -> None:
    if separator is None:  # In a workbook no cell can slip into the next column.
        return
    surplus = any(row.cells[layout.width :])
    if separator == "," and layout.names and not layout.names.cells[-1]:
        # Every line ends in a comma, so a number cut in two spills under the empty name.
        surplus |= len(row.cells) > layout.width and row.cells[layout.width - 1].isdecimal()
    if not surplus:
        return
    slots = {"line": row.line, "count": len(row.cells), "width": layout.width}
    if separator == ",":
        raise InputError(
            tr(
                "Line {line} has {count} cells, but the table has {width} columns. If a number or "
                "a name holds a comma, put it in quotation marks, or save the file with "
                "semicolons or as xlsx.",
                **slots,
            )
        )
    raise InputError(
        tr(
            "Line {line} has {count} cells, but the table has {width} columns. Give every column "
            "a name, and put quotation marks around a cell that holds a space or the separator.",
            **slots,
        )
    )
