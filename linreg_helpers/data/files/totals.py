"""Rows that summarise the others. Adding up is not enough to be one, and nor is a label."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from math import isclose

import numpy as np
from numpy.typing import ArrayLike

from ...language import tr
from .cells import Row
from .notes import listed

_SUM = r"(?:grand |sub-?)?total[es]?|sum|summe|gesamt\w*|insgesamt|somme|suma|overall|all|Σ|∑"
_MEAN = r"mean|average|avg|mittelwert|durchschnitt|moyenne"
_OTHER = (
    r"median|min(?:imum)?|max(?:imum)?|count|sd|std|stdev|std\.? dev|standard deviation|variance"
)
SUMMARY = re.compile(
    rf"(?:(?P<sum>(?:{_SUM})(?![^\W\d])|[合总小共][ 　]*[计和]|\w+ (?:sub)?total$)"
    rf"|(?P<mean>(?:{_MEAN})\b|平均|均值)"
    rf"|(?P<other>(?:{_OTHER})[.:]?$|最[大小]值|中位数|标准差|方差))",
    re.IGNORECASE,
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
    chosen: list[np.ndarray],
    every_column: Callable[[], list[np.ndarray]],
) -> tuple[list[int], list[str]]:
    """The lines to leave out, and notes. Each column has a number for each of `lines`."""
    labels = {row.line: label_of(row) for row in rows if summary_kind(label_of(row))}
    totals, doubtful = _labelled(labels, lines, every_column()) if labels else ([], [])
    notes = []
    if (
        not totals
        and len(lines) > 3
        and all(c[-1] and isclose(c[-1], _sum(c[:-1])) for c in chosen)
    ):
        last, others = rows[-1], rows[:-1]
        if not last.cells[0] and all(row.cells[0] for row in others):  # It alone has no label.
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


def _sum(column: np.ndarray) -> float:
    total = column.sum()
    return np.nansum(column) if np.isnan(total) else total


def _share(row: np.ndarray, expected: ArrayLike, tolerance: float) -> float:
    """The share of the row's numbers that are as expected. Zeros show nothing."""
    telling = np.isfinite(row) & (row != 0)
    agreeing = telling & np.isclose(row, expected, rtol=tolerance, atol=0)
    return agreeing.sum() / max(1, telling.sum())


def _labelled(
    labels: dict[int, str], lines: np.ndarray, columns: list[np.ndarray]
) -> tuple[list[int], list[int]]:
    """Test each label against the numbers: Total is also a company, and Max a student."""
    indices = np.searchsorted(lines, list(labels))
    ordinary = np.ones(len(lines), bool)
    ordinary[indices] = False
    if not ordinary.any():
        return [], []
    last_ordinary = int(lines[-1 - ordinary[::-1].argmax()])
    others = [column[ordinary & ~np.isnan(column)] for column in columns]
    sums = np.array([column.sum() for column in others])
    means = sums / [max(1, len(column)) for column in others]
    largest = np.array([column.max() if len(column) else np.nan for column in others])
    uses = Counter(labels.values())
    totals, doubtful, closing = [], [], []
    for (previous, index), line in zip(pairwise([-1, *indices.tolist()]), labels, strict=True):
        label, claim = labels[line], summary_kind(labels[line])
        row = np.array([column[index] for column in columns])
        alone, at_end = uses[label] == 1, line > last_ordinary
        confirmed = alone and claim != "other" and _share(row, means, 0.02) == 1
        if claim == "sum":
            group = [_sum(column[previous + 1 : index]) for column in columns]
            share = max(_share(row, group, 0.005), _share(row, sums, 0.005) if alone else 0)
            confirmed |= share > 0.5 or (at_end and share > 0 and index > 1)
            # A total goes stale when a cell above it is corrected, but it still towers over them.
            confirmed |= alone and at_end and " " not in label and any(row > 1.5 * largest)
        if confirmed:
            totals.append(line)
        elif alone and at_end:
            closing.append(line)
        elif claim == "sum" and "total" in label.lower():
            doubtful.append(line)
    if len(closing) > 2 or (totals and totals[-1] > last_ordinary):
        return sorted(totals + closing), doubtful
    return totals, sorted(doubtful + closing)
