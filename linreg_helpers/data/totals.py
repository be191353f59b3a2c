"""Rows that summarise the others. Adding up is not enough to be one, and nor is a label."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from ..language import tr
from .cells import Row, kind
from .notes import listed

_SUM = r"(?:grand |sub-?)?total[es]?|sum|summe|gesamt\w*|insgesamt|somme|suma|overall|all|Σ|∑"
_MEAN = r"mean|average|avg|mittelwert|durchschnitt|moyenne"
_OTHER = (
    r"median|min(?:imum)?|max(?:imum)?|count|sd|std|stdev|std\.? dev|standard deviation|variance"
)
SUMMARY = re.compile(
    rf"^(?:(?P<sum>(?:{_SUM})(?![^\W\d])|[合总小共][ 　]*[计和]|\w+ (?:sub)?total$)"
    rf"|(?P<mean>(?:{_MEAN})\b|平均|均值)"
    rf"|(?P<other>(?:{_OTHER})[.:]?$|最[大小]值|中位数|标准差|方差)).*",
    re.IGNORECASE | re.MULTILINE,
)


def label_of(row: Row) -> str:
    return row.cells[0] or next(filter(None, row.cells))


def summary_kind(label: str) -> str | None:
    """What the label claims: "sum", "mean", "other" or None."""
    match = SUMMARY.match(label)
    return match.lastgroup if match else None


def totals_note(lines: list[int]) -> str:
    return tr("Left out as totals or other summaries: line {lines}.", lines=listed(lines))


def find_totals(
    rows: list[Row],
    lines: np.ndarray,
    chosen: np.ndarray,
    every_column: Callable[[], np.ndarray],
) -> tuple[list[int], list[str]]:
    """The lines to leave out, and notes. The arrays have a row of numbers for each of `lines`."""
    labels = {row.line: label_of(row) for row in rows if summary_kind(label_of(row))}
    totals, doubtful = _labelled(labels, lines, every_column()) if labels else ([], [])
    notes = []
    if not totals and len(lines) > 3 and _adds_up(chosen[-1], chosen[:-1], 1e-9).all():
        last, others = rows[-1], rows[:-1]
        nameless = any(
            not last.cell(position) and all(row.cell(position) for row in others)
            for position, cell in enumerate(others[0].cells if others else [])
            if position == 0 or kind(cell) == "word"
        )
        if nameless and not last.cells[0]:
            totals = [last.line]
        elif last.line not in doubtful:
            doubtful.append(last.line)
    if totals:
        notes.append(totals_note(totals))
    if doubtful:
        notes.append(
            tr(
                "Kept as data, although it could be a total: line {lines}. If it is one, delete "
                "it from the file.",
                lines=listed(doubtful),
            )
        )
    return totals, notes


def _adds_up(row: np.ndarray, others: np.ndarray, tolerance: float = 0.005) -> np.ndarray:
    return np.isclose(row, np.nansum(others, axis=0), rtol=tolerance, atol=0) & (row != 0)


def _averages(row: np.ndarray, others: np.ndarray) -> bool:
    means = np.nansum(others, axis=0) / np.maximum(1, np.isfinite(others).sum(axis=0))
    known = np.isfinite(row)
    return bool(known.any() and np.allclose(row[known], means[known], rtol=0.02, atol=0))


def _labelled(
    labels: dict[int, str], lines: np.ndarray, values: np.ndarray
) -> tuple[list[int], list[int]]:
    """Test each label against the numbers: Total is also a company, and Max a student."""
    indices = np.searchsorted(lines, list(labels))
    ordinary = np.ones(len(lines), bool)
    ordinary[indices] = False
    if not ordinary.any():
        return [], []
    others, last_ordinary = values[ordinary], np.flatnonzero(ordinary)[-1]
    largest = np.fmax.reduce(others, axis=0)
    uses = Counter(labels.values())
    totals, doubtful, closing = [], [], []
    for previous, index, (line, label) in zip(
        [-1, *indices], indices, labels.items(), strict=False
    ):
        row, group, claim = values[index], values[previous + 1 : index], summary_kind(label)
        alone, at_end = uses[label] == 1, index > last_ordinary
        if claim == "sum":
            agrees = _adds_up(row, group)
            confirmed = bool(agrees.any() if len(group) > 1 else agrees.all())
            if alone and not confirmed:
                confirmed = any(_adds_up(row, others)) or _averages(row, others)
            # A total goes stale when a cell above it is corrected, but it still towers over them.
            confirmed |= alone and at_end and " " not in label and any(row > 1.5 * largest)
        else:
            confirmed = claim == "mean" and alone and _averages(row, others)
        if confirmed:
            totals.append(line)
        elif alone and at_end:
            closing.append(line)
        elif claim == "sum" and "total" in label.lower():
            doubtful.append(line)
    if len(closing) > 2 or (totals and totals[-1] > lines[last_ordinary]):
        return sorted(totals + closing), doubtful
    return totals, sorted(doubtful + closing)
