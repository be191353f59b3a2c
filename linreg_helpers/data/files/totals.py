"""Which of the samples are totals or other summaries, judged by their labels and their numbers."""

from collections.abc import Callable, Iterator

import numpy as np

from ...language import tr
from .account import Account, Refusal
from .claims import Verdict, by_label
from .column import ColumnValues, without_gaps
from .sums import rows_that_add_up
from .ways_out import WayOut, line_ranges

MANY = 30  # Of more rows, the first or last is hardly their mean by chance.
FEW = 4  # So few rows under the last summary could be further summaries.


def find_totals(
    labels: dict[int, str],
    lines: np.ndarray,
    chosen: list[ColumnValues],
    every_column: Callable[[], list[np.ndarray]],
    account: Account,
) -> np.ndarray:
    """Whether each line is a summary. Each column has a number for each line."""
    verdicts = by_label(labels, lines, np.column_stack(every_column())) if labels else {}
    if "total" not in verdicts.values():
        ends = _at_the_ends([column.values for column in chosen])
        verdicts |= {int(lines[place]): verdict for place, verdict in ends}
    verdicts = {line: verdict for line, verdict in verdicts.items() if line not in account.keep}
    is_total = np.isin(lines, [line for line, verdict in verdicts.items() if verdict == "total"])
    account.leave_out("total", lines[is_total])

    rest, columns = lines[~is_total], [column.values[~is_total] for column in chosen]
    numbers = [values for values, column in zip(columns, chosen, strict=True) if not column.dates]
    # At an end, a row that lies on the line of the others gets only a note.
    noted = [line for line in lines[[0, -1]] if line in verdicts and line not in labels]
    doubtful = {*rest[rows_that_add_up(numbers)].tolist()} - {*noted}
    doubtful.update(_below_the_last_summary(rest, columns, account))
    verdicts.update(dict.fromkeys(doubtful - account.keep, "ask"))
    _tell(verdicts, account)
    return is_total


def _below_the_last_summary(
    lines: np.ndarray, columns: list[np.ndarray], account: Account
) -> list[int]:
    summaries = [marked[-1] for role, marked in account.marks if role == "total"]
    below = lines > max(summaries, default=0)
    if below.sum() > FEW or (~below).sum() < 2:
        return []
    return lines[below & np.isfinite(columns).all(axis=0)].tolist()


def _tell(verdicts: dict[int, Verdict], account: Account) -> None:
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


def _at_the_ends(columns: list[np.ndarray]) -> Iterator[tuple[int, Verdict]]:
    """Verdicts on rows at either end that sum up the others, whatever they are called."""
    count, known = len(columns[0]), list(map(without_gaps, columns))
    if min(map(len, known)) < 4:
        return
    sums = np.array([values.sum() for values in known])
    means = sums / list(map(len, known))
    spreads = [np.ptp(np.sort(values[:MANY])[1:-1]) for values in known]  # Without a total.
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
