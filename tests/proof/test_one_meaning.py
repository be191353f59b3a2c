"""One letter, one meaning: in a claim, its names and hypotheses, and the lines before it."""

from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

from linreg_helpers.formula import (
    FormulaError,
    Op,
    latex,
    read,
    read_together,
    readings,
    settle,
    symbols_in,
)
from linreg_helpers.proof import Verdict, check

# Each is a number, and most of them want the letter in a role of their own.
USES = [
    "{0}",
    "sum({0} x_i)",
    "sum({0}_i y_i)",
    "sum_{{k=1}}^d {0}_k^2",
    "{0}^T {0}",
    "norm(y - X {0})^2",
    "sum({0}^T x_i)",
    "sum_j(x_{{i,j}} {0}_j)",
]
LETTERS = ["theta", "beta", "w", "t", "u", "c"]


def meanings(trees):
    """By the letter that a reader sees."""
    found = defaultdict(set)
    for symbol in symbols_in(trees):
        found[(symbol.label or symbol.value).partition("_")[0]].add(symbol)
    return found


@pytest.mark.parametrize("seed", range(6))
def test_no_reading_gives_a_letter_two_meanings(seed):
    random, outcomes = Random(seed), set()
    for _ in range(15):
        letter = random.choice(LETTERS)
        first, second = (use.format(letter) for use in random.choices(USES, k=2))
        for way in ("one line", "together", "after", "answer"):
            try:
                if way == "one line":
                    trees = [read(f"{first} + {second}")]
                elif way == "together":
                    trees = read_together([first, second])
                elif way == "after":
                    trees = [read(first), read(second, after=[read(first)])]
                else:
                    found = readings(second, {}, [read(first)], free="i", new_letters=True)
                    trees = [read(first), *found[0].trees]
            except FormulaError:
                outcomes.add("dropped")
            else:
                outcomes.add("read")
                assert len(meanings(trees)[letter]) == 1, (way, first, second)
    assert outcomes == {"read", "dropped"}


@pytest.mark.parametrize("line", ["sum(theta_i) = m theta", "sum(w_i (y_i - w x_i)) = 0"])
def test_the_refusal_names_the_letter(line):
    with pytest.raises(FormulaError, match="two meanings"):
        check(line)


def test_the_gradient_as_cs229_writes_it():
    gradient = r"\frac{\partial}{\partial\theta_j} \sum_i (h_\theta(x^{(i)}) - y^{(i)})^2"
    assert check(gradient, r"2 \sum_i (h_\theta(x^{(i)}) - y^{(i)}) x_j^{(i)}")
    assert check(gradient, "0").status == "refuted"


def test_a_definition_has_the_roles_of_the_claim():
    names = {"J": "sum((y_i - beta^T x_i)^2)"}
    assert check("J", "(y - X beta)^T (y - X beta)", names=names)
    names = {"Q": "sum((y_i - m x_i - c)^2)"}
    assert check("dQ/dm", "-2 sum(x_i (y_i - m x_i - c))", names=names)
    assert check("dQ/dm", "0", names=names).status == "refuted"


def test_a_later_line_keeps_the_length_of_the_weights():
    start = read("sum((y_i - beta^T x_i)^2)")
    assert check(start, read("(y - X beta)^T (y - X beta)", after=[start]))


def test_where_m_is_the_slope_it_does_not_count_the_samples():
    loss, slope = read_together(["sum((y_i - m x_i - c)^2)"], unknowns=["m"])
    assert slope.op == Op.SYMBOL and latex(loss).startswith(r"\sum_{i=1}^{n}")
    for reading in readings("m = m xbar", {}, [loss]):
        assert not any(part.op == Op.SIZE for tree in reading.trees for part in tree.shown())


def test_readings_that_are_offered_look_different():
    context = [read("sum_i(x_{i,1})"), read("sum_i(X_{i,1})")]
    lines = ["a - b", "w/2m", "sum(x_{i,1})", "norm(theta)", "sum_j(delta_ij)", "n + 1"]
    pairs = [
        pair
        for line in lines
        for before in (context, [read("w + b")], [read("X v")])
        for pair in combinations(readings_of(line, before), 2)
    ]
    assert len(pairs) > 5
    for pair in pairs:
        statuses = iter(["refuted", "proved"])
        (one, _), (other, _) = settle(pair, lambda _, s=statuses: Verdict(next(s)), bool)
        assert (one.latex, one.notes) != (other.latex, other.notes)


def readings_of(line, context):
    found = []
    for new_letters in (False, True):
        try:
            ways = readings(line, {}, context, "i", new_letters)
        except FormulaError:
            continue
        found += [way for way in ways if way.trees not in [other.trees for other in found]]
    return found
