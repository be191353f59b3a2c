"""Whether a row is a total or another summary. Nothing else decides that.

A formula, a word that can name no sample, or the numbers must bear it out: Total is also a
company, Max a student and Average a grade.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import numpy as np

from ...language import tr
from .account import Account, Refusal
from .cell_kinds import FileRow
from .column import places_in, without_gaps
from .layout import Layout
from .ways_out import WayOut, line_ranges

_LABEL = re.compile(
    r"(?:(?P<certain>(?:grand |sub-? ?)totals?|(?:zwischen)?summe|insgesamt"
    r"|[Σ∑]|[合总小共]\s*[计和])"
    r"|(?P<total>total[es]?|suma?|somme|gesamt\w*)"
    r"|(?P<sum>(?:total|sum|overall|all)\b.*|.* (?:sub)?total|world|全国|.*[合总小]计.*)"
    r"|(?P<mean>(?:mean|average|avg|mittelwert|durchschnitt|moyenne)\b.*|平均.*|均值"
    r"|ave|.* (?:average|mean))"
    r"|(?P<max>max(?:imum)?|最大值)|(?P<min>min(?:imum)?|最小值)|(?P<median>median|中位数)"
    r"|(?P<sd>sd|st(?:d|andard)?\.? ?(?:dev(?:iation)?)?(?<!st)|标准差|standardabweichung)"
    r"|(?P<result>slope|intercept|steigung|斜率|截距|r²|range|sem|(?:st\w+\.? )?errors?|fehler"
    r"|uncertainty|误差|不确定度|(?:% )?change\b.*|differen(?:ce|z))"
    r"|(?P<variance>variance|方差)|(?P<count>count))[.:：]?",
    re.IGNORECASE,
)
SUMS = ("certain", "total", "sum")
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
MANY = 30  # Of more rows, the first or last is hardly their mean by chance.
FEW = 4  # So few rows under the last summary could be further summaries.


@lru_cache(maxsize=4096)
def claim_of(cell: str) -> str | None:
    """What a label says that its row is: one of the groups of `_LABEL`, or None."""
    match = _LABEL.fullmatch(cell) if len(cell) < 48 else None
    return match.lastgroup if match else None


def _label(row: FileRow, layout: Layout) -> str | None:
    return next((cell for cell in row.cells if claim_of(cell) and cell not in layout.common), None)


def is_declared_total(row: FileRow, layout: Layout) -> bool:
    """Whether the row says so beyond doubt. A label where a number belongs names no sample."""
    if row.sums or not (label := _label(row, layout)):
        return row.sums
    astray = layout.is_spaced and len(row.cells) != layout.width
    if claim_of(label) == "result":  # "Error" may as well stand for one value.
        return False
    in_numbers = row.cells.index(label) in layout.numeric and layout.has_values(row)
    return claim_of(label) == "certain" or astray or in_numbers


def find_totals(
    rows: list[FileRow],
    lines: np.ndarray,
    chosen: list[np.ndarray],
    every_column: Callable[[], list[np.ndarray]],
    layout: Layout,
    account: Account,
) -> list[int]:
    """The lines that the numbers show to be summaries. Each column has a number for each line."""
    labels = {row.line: label for row in rows if (label := _label(row, layout))}
    if 0 not in layout.numeric and "" not in layout.common:
        labels = {row.line: "" for row in rows if not row.cells[0]} | labels
    labels = {line: label for line, label in labels.items() if line not in account.keep}
    verdicts = _by_label(labels, lines, every_column()) if labels else {}
    if "total" not in verdicts.values():
        found = {int(lines[at]): verdict for at, verdict in _by_numbers(chosen)}
        verdicts |= {line: verdict for line, verdict in found.items() if line not in account.keep}
    totals = sorted(line for line, verdict in verdicts.items() if verdict == "total")
    account.leave_out("total", totals)

    declared = [int(line) for role, marked in account.marks if role == "total" for line in marked]
    above = int(places_in(lines, max(declared, default=0) + 1))
    if above > 1 and len(lines) - above <= FEW:
        for row in rows[-FEW:]:
            valued = all(np.isfinite(c[places_in(lines, row.line)]) for c in chosen)
            if valued and row.line > max(declared) and row.line not in account.keep:
                verdicts[row.line] = "ask"
    if unsettled := sorted(line for line, verdict in verdicts.items() if verdict == "ask"):
        raise Refusal(
            tr(
                "Line {lines} could be a total or another summary, or data. The numbers do not "
                "settle it.",
                lines=line_ranges(unsettled),
            ),
            WayOut("drop", unsettled),
            WayOut("keep", unsettled),
        )
    if kept := sorted(line for line, verdict in verdicts.items() if verdict == "note"):
        account.note(
            tr(
                "Kept as data, although it could be a total or a summary: line {lines}.",
                lines=line_ranges(kept),
            ),
            WayOut("drop", kept),
        )
    return totals


def _by_numbers(columns: list[np.ndarray]) -> Iterator[tuple[int, str]]:
    """Verdicts on rows at either end that sum up the others, whatever they are called."""
    count, known = len(columns[0]), list(map(without_gaps, columns))
    if min(map(len, known)) < 4:
        return
    sums = np.array([values.sum() for values in known])
    means, spreads = sums / list(map(len, known)), [np.ptp(values[:MANY]) for values in known]
    for at in {0, *range(max(3, count - FEW), count)}:
        row, is_end = np.array([column[at] for column in columns]), at in (0, count - 1)
        below = [np.nansum(column[at + 1 :]) if at else 0 for column in columns]
        if is_end and count > MANY and all(1000 * abs(row - means) < spreads):
            yield at, "ask"
        elif all(row) and np.allclose(2 * row, sums - below, 1e-3, 0):
            # As in 1, 2, 3, 6 against 2, 4, 6, 12, a row may add up and lie on the same line.
            is_exact = np.allclose(2 * row, sums - below, 1e-9, 0)  # Else it may be rounded.
            slack = 1e-5 if is_exact else 0.02
            in_line = all(np.allclose(c / c[at], columns[0] / row[0], slack) for c in columns)
            if is_exact and not in_line and (any(row % 1) or any(abs(row) >= 100)):
                yield at, "total"
            elif is_end:
                yield at, "note" if in_line else "ask"


def _measured(claim: str, columns: list[np.ndarray]) -> np.ndarray:
    parts = map(without_gaps, columns)
    least = 1 if claim in SUMS else 2
    return np.array([_STATISTICS[claim](part) if len(part) >= least else np.nan for part in parts])


def _agrees(row: np.ndarray, expected: np.ndarray, label: str) -> bool:
    """Whether most of the row's numbers are as expected. Zeros show nothing."""
    telling = np.isfinite(row) & (row != 0)
    close = abs(row - expected) <= (0.005 if label else 1e-9) * abs(expected)
    for places in range(3 if label else 0):
        close |= row == expected.round(places)
    return bool(2 * (close & telling).sum() > telling.sum())


def _sums_up_a_group(
    label: str, is_alone: bool, places: list[int], columns: list[np.ndarray]
) -> bool:
    """`places` are those of the labelled row before this one, of this one and of the next."""
    before, at, after = places
    claim, row = claim_of(label) or "sum", np.array([column[at] for column in columns])
    if claim not in (*SUMS, "mean"):
        return False
    groups = [(before + 1, at)]
    if claim in SUMS:  # A total may also stand above its group.
        groups.append((at + 1, after))
    if is_alone:  # Rows above that bear a label may be samples all the same.
        groups.append((0, at))
    return any(
        _agrees(row, _measured(claim, [column[start:end] for column in columns]), label)
        for start, end in groups
        if label or end - start > 1
    )


def _by_label(
    labels: dict[int, str], lines: np.ndarray, columns: list[np.ndarray]
) -> dict[int, str]:
    """Test each label, or lack of one, against the numbers. The verdict is total, ask or note."""
    labels = dict(sorted(labels.items()))
    places = places_in(lines, list(labels)).tolist()
    ordinary = np.ones(len(lines), bool)
    ordinary[places] = False
    if ordinary.sum() < 2:
        return {}
    first, last = lines[ordinary.argmax()], lines[-1 - ordinary[::-1].argmax()]
    others = [column[ordinary] for column in columns]
    overall = cache(lambda claim: _measured(claim, others))
    uses = Counter(labels.values())
    bounds = [-1, *places, len(lines)]
    grouped = {
        line
        for n, (line, label) in enumerate(labels.items())
        if _sums_up_a_group(label, uses[label] == 1, bounds[n : n + 3], columns)
    }
    verdicts, hits, closed = {}, Counter(labels[line] for line in grouped), False
    for (line, label), at in zip(labels.items(), places, strict=True):
        claim, is_alone = claim_of(label) or "sum", uses[label] == 1
        row = np.array([column[at] for column in columns])
        at_edge = not first < line < last
        agrees = line in grouped and 2 * hits[label] > uses[label]  # Else it was chance.
        if at_edge and not agrees and (is_alone or claim in SUMS):
            is_twin = len(labels) == 1 and (row == np.array(others).T).all(axis=1).any()
            agrees = _agrees(row, overall(claim), label) and not is_twin
        towers = at_edge and claim in SUMS and not agrees and any(row > 1.5 * overall("max"))
        leads = claim == "sum" and label and line < first and all(row > overall("max"))
        stands_out = towers or leads or (claim == "result" and line > last)
        # A stale total still towers over the rest, and no sample follows a closing summary.
        if agrees or (claim == "total" and towers) or (closed and label):
            verdicts[line], closed = "total", line > last
        elif stands_out or (claim == "total" and (at_edge or not is_alone)):
            verdicts[line] = "ask"
        elif label and is_alone and (line > last or claim == "total"):
            verdicts[line] = "note"
    closing = [line for line in verdicts if line > last and verdicts[line] == "note"]
    return verdicts | dict.fromkeys(closing if closing[1:] else (), "ask")
