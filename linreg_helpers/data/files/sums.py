"""Rows that are the sum of all the others, or of a run of rows beside them, whatever their name.

Small whole numbers often add up by chance. So each agreement is weighed by how likely it is in a
table that has no totals, and by how many rows were tried.
"""

from collections.abc import Iterator

import numpy as np

CLOSE = 0.01  # How far a total may be from the sum of its parts, as a share of itself.
MANY = 10  # A total of so many rows may include a little that none of them does.
UNLIKELY = 0.004  # Below this chance, a table is taken to have totals.
PLAUSIBLE = 0.1  # Below this one, a further row of such a table is taken for a total too.


def rows_that_add_up(columns: list[np.ndarray]) -> list[int]:
    """Their positions. Below, `table` has the columns as its rows, which is quicker to search."""
    table = np.array(columns)
    table[np.isnan(table)] = 0
    if not columns or table.shape[1] < 4 or abs(table).max() > 1e300:
        return []
    above = [table.shape[1] - 1 - place for place in _sums_of_runs(table[:, ::-1].copy())]
    return sorted({*_sums_of_the_rest(table), *_sums_of_runs(table), *above})


def _sums_of_the_rest(table: np.ndarray) -> Iterator[int]:
    for place in set(abs(table).argmax(axis=1).tolist()):
        row, parts = table[:, place], np.delete(table, place, axis=1)
        chance = _chance(row, parts, abs(row), only_rounded=parts.shape[1] < MANY)
        if chance * len(table) < UNLIKELY:
            yield place


def _sums_of_runs(table: np.ndarray) -> list[int]:
    """The rows that are the sum of a run just above them."""
    running = np.zeros((len(table), table.shape[1] + 1))
    np.cumsum(table, axis=1, out=running[:, 1:])
    found = [_closest_runs(column, sums) for column, sums in zip(table, running, strict=True)]
    starts, places = np.concatenate(found, axis=1)
    tried = len(places)

    # Weighing a run is slow, so first rule out most of them with a chance that is too low.
    values, steps = table[:, places], np.array([[_step(column[:1000])] for column in table])
    gaps = abs(running[:, places] - running[:, starts] - values)
    shares = _within(np.maximum(steps, 2 * gaps), 3 * abs(values))
    at_least = np.where(gaps <= steps * np.sqrt(places - starts), shares, 1).prod(axis=0)
    if not len(_surprising(at_least, tried, UNLIKELY)):
        return []
    chances = np.ones(tried)
    for k in _surprising(at_least, tried, PLAUSIBLE):
        parts = table[:, starts[k] : places[k]]
        chances[k] = _chance(values[:, k], parts, abs(parts).mean(axis=1))
    if not len(_surprising(chances, tried, UNLIKELY)):
        return []
    totals, is_taken = [], np.zeros(table.shape[1], bool)
    for k in _surprising(chances, tried, PLAUSIBLE):  # The surest come first.
        if not is_taken[starts[k] : places[k] + 1].any():
            is_taken[starts[k] : places[k] + 1] = True
            totals.append(int(places[k]))
    return totals


def _closest_runs(values: np.ndarray, running: np.ndarray) -> np.ndarray:
    """The start of the run whose sum is closest, and the position, for each large enough value."""
    if running[-1] < 0:
        values, running = -values, -running
    reach = (1 + CLOSE) * values[2:]
    places = 2 + np.flatnonzero((reach > 0) & (reach >= values[1:-1] + values[:-2]))
    wanted = running[places] - values[places]
    later = np.maximum.accumulate(running).searchsorted(wanted).clip(0, places - 2)
    earlier = np.maximum(later - 1, 0)
    is_closer = abs(running[earlier] - wanted) < abs(running[later] - wanted)
    return np.array([np.where(is_closer, earlier, later), places])


def _surprising(chances: np.ndarray, tried: int, level: float) -> np.ndarray:
    """Benjamini and Hochberg's rule, by which several unlikely findings support each other."""
    order = np.flatnonzero(chances < level)
    order = order[np.argsort(chances[order])]
    passed = np.flatnonzero(chances[order] * tried < level * np.arange(1, len(order) + 1))
    return order[: passed.max(initial=-1) + 1]


def _chance(
    row: np.ndarray, parts: np.ndarray, leeway: np.ndarray, only_rounded: bool = True
) -> float:
    """How often a row that is no total comes this close to the sum of `parts`.

    `leeway` is the range over which each of its values might have fallen. A second column counts
    only as far as it does not follow from the first.
    """
    gaps = abs(parts.sum(axis=1) - row)
    leeway = np.minimum(leeway, abs(row) - abs(parts).max(axis=1))  # A mere repeat is no sum.
    steps = np.array([_step(values) for values in np.column_stack([parts, row])])
    agrees = gaps < CLOSE * abs(row)
    if only_rounded:
        agrees &= gaps <= steps * np.sqrt(parts.shape[1])
    agreeing = [k for k in np.flatnonzero(agrees) if not _continues_a_series(row[k], parts[k])]
    row, parts, chances = row[agreeing], parts[agreeing], []
    widths = np.maximum(steps, 2 * gaps)[agreeing]
    alone = _within(widths, leeway[agreeing])
    for k in range(len(agreeing)):
        unexplained = parts - np.outer(row / row[k], parts[k])
        given_this = _within(widths, 3 * abs(unexplained).mean(axis=1))
        chances.append(alone[k] * given_this.min())
    return max(chances, default=1.0)


def _within(widths: np.ndarray, ranges: np.ndarray) -> np.ndarray:
    """The chance that a value anywhere in a range falls in a given part of it."""
    return np.divide(widths, ranges, out=np.ones_like(ranges), where=widths < ranges)


def _continues_a_series(value: float, parts: np.ndarray) -> bool:
    """In 1, 2, 4, 8, … and 1, 2, 3, 5, 8, … every number is nearly a sum of those before it."""
    second, largest = np.sort(abs(parts))[-2:]
    return bool(second) and abs(abs(value) / largest - largest / second) < 0.1


def _step(values: np.ndarray) -> float:
    """The largest number of which all the values are whole multiples, to twelve digits."""
    unit = 10 ** (np.ceil(np.log10(max(abs(values).max(), 1e-200))) - 12)
    return float(np.gcd.reduce(np.rint(values / unit).astype(np.int64)) * unit)
