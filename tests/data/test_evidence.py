"""Totals and codes that no list names are found, and ordinary tables are left in peace."""

import numpy as np
import pytest

from linreg_helpers.data import load
from linreg_helpers.data.files.account import Refusal


def read(table):
    lines = [f"place {n},{x:.12g},{y:.12g}" for n, (x, y) in enumerate(table)]
    return load("\n".join(["name,x,y", *lines]).encode(), "x", "y")


def question(table):
    """The first way out: its option, and the rows of the table or the code that it names."""
    with pytest.raises(Refusal) as refused:
        read(table)
    option, value, _ = refused.value.finding.ways[0]
    return option, [line - 2 for line in value] if option == "drop" else value


def provinces(seed, count):
    random = np.random.default_rng(seed)
    people = random.lognormal(7, 0.7, count)
    return np.c_[people.round(), (people * random.lognormal(1, 0.4, count)).round(1)]


@pytest.mark.parametrize("count", [4, 31, 2000])
@pytest.mark.parametrize("place", [1, 3])
@pytest.mark.parametrize("adds_up", ["both", "y alone", "rounded"])
def test_the_sum_of_the_rest_wherever_it_stands(count, place, adds_up):
    table = provinces(count, count)
    total = table.sum(axis=0) + {"rounded": (1, -0.1)}.get(adds_up, 0)
    if adds_up == "y alone":
        total[0] = table[:, 0].mean().round()
    assert question(np.insert(table, place, total, axis=0)) == ("drop", [place])


@pytest.mark.parametrize("sizes", [(3, 4), (2, 5, 3, 8), (6,) * 40])
@pytest.mark.parametrize("is_above", [False, True])
def test_the_sum_of_each_run(sizes, is_above):
    groups = [provinces(seed, size) for seed, size in enumerate(sizes)]
    table = np.vstack([np.vstack([group, group.sum(axis=0)]) for group in groups])
    places = np.cumsum(np.add(sizes, 1)) - 1
    if is_above:
        table, places = table[::-1], len(table) - 1 - places
    assert question(table) == ("drop", sorted(places))


def test_one_subtotal_in_the_middle():
    table = provinces(0, 40)
    assert question(np.insert(table, 25, table[21:25].sum(axis=0), axis=0)) == ("drop", [25])


@pytest.mark.parametrize("largest", [5, 20, 100])
def test_chance_sums_of_small_whole_numbers_raise_no_question(largest):
    random = np.random.default_rng(largest)
    for count in [8, 20, 100, 3000] * 10:
        assert len(read(random.integers(1, largest + 1, (count, 2))).y) == count


@pytest.mark.parametrize(
    "x",
    [
        2 ** np.arange(15),
        [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597],
        [1, 2, 3, 6, 10, 20, 30, 60, 100],
        np.repeat([0.1, 1, 10, 100, 1000], 3),
        np.repeat([0, 5, 10, 50], 3),
        [0] * 9 + [1] * 3,
        [8] * 10 + [19],
        [1, 2, 3, 4, 5, 6, 7, 500],
    ],
)
def test_planned_values_and_single_outliers_raise_no_question(x):
    noise = np.random.default_rng(0).normal(0, 0.3, len(x))
    assert len(read(np.c_[x, (9.8 * np.array(x) + noise).round(1)]).y) == len(x)


@pytest.mark.parametrize(
    "low, high, code",
    [(0.1, 12, -200), (2, 1479, -200), (650, 2040, -200), (1, 5, 88), (18, 50, 0)],
)
@pytest.mark.parametrize("share", [0.01, 0.2, 0.9])
def test_a_repeated_value_far_from_the_rest(low, high, code, share):
    y = np.random.default_rng(0).uniform(low, high, 1000).round(1)
    y[: int(1000 * share)] = code
    assert question(np.c_[np.arange(1000), y]) == ("missing", [code])
