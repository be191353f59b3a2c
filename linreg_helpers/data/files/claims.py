"""Whether the numbers bear out a row's label.

Total is also a company, Max a student and Average a grade.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .column import without_gaps
from .labels import SUMS, claim_of

Verdict = Literal["total", "ask", "note"]
_STATISTICS: dict[str, Callable[[np.ndarray], float]] = {
    **dict.fromkeys(SUMS, np.sum),
    "mean": np.mean,
    "max": np.max,
    "min": np.min,
    "median": np.median,
    "sd": lambda values: np.std(values, ddof=1),
    "variance": lambda values: np.var(values, ddof=1),
    "count": len,
    "result": lambda values: np.nan,  # The numbers cannot bear these out.
}


@dataclass
class _Row:
    """A row with a label, or with "" where the others have one. That claims to be a sum."""

    line: int
    label: str
    claim: str
    values: np.ndarray
    is_alone: bool  # No other row has this label.
    sums_up_its_group: bool
    is_above: bool  # It stands above all the ordinary rows,
    is_below: bool  # or below them.

    @property
    def at_edge(self) -> bool:
        return self.is_above or self.is_below


class _Ordinary:
    """The rows that claim nothing, against which the others are measured."""

    def __init__(self, table: np.ndarray, labelled: int) -> None:
        self._table, self._labelled = table, labelled
        self._known: dict[str, np.ndarray] = {}

    def statistic(self, claim: str) -> np.ndarray:
        if claim not in self._known:
            measure, least = _STATISTICS[claim], 1 if claim in SUMS else 2
            parts = map(without_gaps, self._table.T)
            self._known[claim] = np.array(
                [measure(p) if len(p) >= least else np.nan for p in parts]
            )
        return self._known[claim]

    def are_summed_up_by(self, row: _Row) -> bool:
        if not (row.at_edge and (row.is_alone or row.claim in SUMS)):
            return False
        # A student called Max may well have the same marks as the best of the others.
        is_twin = self._labelled == 1 and (row.values == self._table).all(axis=1).any()
        expected, is_named = self.statistic(row.claim), np.array(bool(row.label))
        return bool(_agrees(row.values, expected, is_named)) and not is_twin

    def are_far_below(self, row: _Row) -> bool:
        """A total that is out of date is still much larger than any row."""
        return row.at_edge and row.claim in SUMS and any(row.values > 1.5 * self.statistic("max"))


def by_label(labels: dict[int, str], lines: np.ndarray, table: np.ndarray) -> dict[int, Verdict]:
    """`labels` are in the order of their lines, and `table` has a row for each of `lines`."""
    is_ordinary = ~np.isin(lines, list(labels))
    if is_ordinary.sum() < 2:
        return {}
    ordinary = _Ordinary(table[is_ordinary], len(labels))
    verdicts: dict[int, Verdict] = {}
    closed = False  # No sample follows a summary below the table.
    rows = _labelled_rows(labels, is_ordinary, table)
    for row in rows:
        if _is_borne_out(row, ordinary) or (closed and row.label):
            verdicts[row.line], closed = "total", row.is_below
        elif _is_doubtful(row, ordinary):
            verdicts[row.line] = "ask"
        elif row.label and row.is_alone and (row.is_below or row.claim == "total"):
            verdicts[row.line] = "note"
    closing = [row.line for row in rows if row.is_below and verdicts.get(row.line) == "note"]
    if len(closing) > 1:  # One student may be called Max, but the next is hardly called Min.
        verdicts.update(dict.fromkeys(closing, "ask"))
    return verdicts


def _is_borne_out(row: _Row, ordinary: _Ordinary) -> bool:
    if row.sums_up_its_group or ordinary.are_summed_up_by(row):
        return True
    return row.claim == "total" and ordinary.are_far_below(row)


def _is_doubtful(row: _Row, ordinary: _Ordinary) -> bool:
    if row.claim == "total":
        return row.at_edge or not row.is_alone
    if row.claim == "result":
        return row.is_below
    leads = row.claim == "sum" and row.label and row.is_above  # As a country above its regions.
    return ordinary.are_far_below(row) or bool(
        leads and all(row.values > ordinary.statistic("max"))
    )


def _labelled_rows(
    labels: dict[int, str], is_ordinary: np.ndarray, table: np.ndarray
) -> list[_Row]:
    places, (first, last) = np.flatnonzero(~is_ordinary), np.flatnonzero(is_ordinary)[[0, -1]]
    texts = list(labels.values())
    uses, fits = Counter(texts), _fit_their_groups(texts, places, table).tolist()
    hits = Counter(label for label, fit in zip(texts, fits, strict=True) if fit)
    return [
        _Row(
            line,
            label,
            claim_of(label) or "sum",
            table[place],
            is_alone=uses[label] == 1,
            sums_up_its_group=fit and 2 * hits[label] > uses[label],  # Else it was chance.
            is_above=place < first,
            is_below=place > last,
        )
        for (line, label), place, fit in zip(labels.items(), places, fits, strict=True)
    ]


def _fit_their_groups(labels: list[str], places: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Whether each labelled row is the sum or the mean, as it claims, of the rows beside it."""
    claims, uses = np.array([claim_of(label) or "sum" for label in labels]), Counter(labels)
    is_sum, is_mean = np.isin(claims, SUMS), claims == "mean"
    is_named, is_alone = np.array([(bool(label), uses[label] == 1) for label in labels]).T
    before, after = np.r_[0, places[:-1] + 1], np.r_[places[1:], len(table)]

    def fits(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        sums, counts = running[:, ends] - running[:, starts]
        means = np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 1)
        expected = np.where(is_mean[:, None], means, np.where(counts, sums, np.nan))
        return (is_named | (ends - starts > 1)) & _agrees(table[places], expected, is_named)

    running = np.cumsum([np.nan_to_num(table), ~np.isnan(table)], axis=1)
    running = np.insert(running, 0, 0, axis=1)
    from_the_top = is_alone & fits(0 * places, places)  # Labelled rows above may be samples.
    above_its_group = is_sum & fits(places + 1, after)
    return above_its_group | ((is_sum | is_mean) & (fits(before, places) | from_the_top))


def _agrees(values: np.ndarray, expected: np.ndarray, is_named: np.ndarray) -> np.ndarray:
    """Whether most of a row's values are as expected. If it is named, they may be rounded."""
    telling = np.isfinite(values) & (values != 0)
    exact = abs(values - expected) <= 1e-9 * abs(expected)
    rounded = abs(values - expected) <= 0.005 * abs(expected)
    for places in range(3):
        rounded |= values == expected.round(places)
    close = np.where(is_named[..., None], rounded, exact)
    return 2 * (close & telling).sum(axis=-1) > telling.sum(axis=-1)
