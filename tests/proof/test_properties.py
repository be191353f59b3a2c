"""Random formulas, each with its own evaluator in plain Python, against the checker."""

from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.formula import parse
from linreg_helpers.formula.as_sympy import to_sympy
from linreg_helpers.proof import check, evaluate

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)


class Formula(NamedTuple):
    text: str
    value: Any  # a function of the values and the indices

    def __repr__(self):
        return self.text


def joined(sign, p, q):
    operation = {"+": np.add, "-": np.subtract, "*": np.multiply, " ": np.matmul}[sign]
    return Formula(f"({p.text}{sign}{q.text})", lambda at: operation(p.value(at), q.value(at)))


def summed(index, p):
    return Formula(
        f"sum_{index}({p.text})",
        lambda at: sum(p.value(at | {index: k}) for k in range(len(at["x"]))),
    )


def transposed(p):
    return Formula(f"({p.text})^T", lambda at: p.value(at).T)


def named(name):
    return Formula(name, lambda at: at[name])


LEAVES = [
    *map(named, "wbm"),
    Formula("2", lambda at: Fraction(2)),
    Formula("xbar", lambda at: sum(at["x"]) / len(at["x"])),
    *(Formula(f"{s}_{k}", lambda at, s=s, k=k: at[s][at[k]]) for s in "xy" for k in "ij"),
]
scalars = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: (
        st.builds(joined, st.sampled_from("+-*"), inner, inner)
        | st.builds(summed, st.sampled_from("ij"), inner)
    ),
    max_leaves=6,
)
closed = scalars.map(lambda p: summed("i", summed("j", p)))
squares = st.recursive(
    st.sampled_from(
        [
            named("A"),
            named("B"),
            joined(" ", transposed(named("X")), named("X")),
            joined(" ", named("v"), transposed(named("z"))),
        ]
    ),
    lambda inner: st.builds(joined, st.sampled_from("+- "), inner, inner) | inner.map(transposed),
    max_leaves=4,
)


def values(seed, m=5, n=3):
    random = Random(seed)

    def draw(*shape):
        entries = [Fraction(random.randrange(-199, 199, 2), 7) for _ in range(int(np.prod(shape)))]
        return np.array(entries, dtype=object).reshape(shape)

    tables = {"x": draw(m), "y": draw(m), "X": draw(m, n), "A": draw(n, n), "B": draw(n, n)}
    return tables | {"v": draw(n, 1), "z": draw(n, 1), "w": draw(1)[0], "b": draw(1)[0], "m": m}


def assert_verdict_is_right(p, q):
    points = [values(0), values(1, m=4, n=2)]
    agree = all(np.all(p.value(at) == q.value(at)) for at in points)
    assert check(p.text, q.text).status == ("proved" if agree else "refuted")


@seeded
@given(closed)
def test_evaluation_agrees_with_plain_python(p):
    assert evaluate(p.text, **values(2)) == p.value(values(2))


@seeded
@given(scalars, scalars, st.sampled_from("ij"), st.sampled_from("+*"))
def test_splitting_a_sum_is_proved_exactly_when_it_is_true(p, q, index, sign):
    sides = summed(index, joined(sign, p, q)), joined(sign, summed(index, p), summed(index, q))
    assert_verdict_is_right(*(summed("i", summed("j", side)) for side in sides))


@seeded
@given(scalars, scalars)
def test_taking_a_factor_out_is_proved_exactly_when_it_is_true(p, q):
    sides = summed("j", joined("*", p, q)), joined("*", p, summed("j", q))
    assert_verdict_is_right(*(summed("j", summed("i", side)) for side in sides))


@seeded
@given(squares, squares, st.booleans())
def test_transposing_a_product_is_proved_exactly_when_it_is_true(p, q, reverse):
    factors = [transposed(p), transposed(q)][:: -1 if reverse else 1]
    assert_verdict_is_right(transposed(joined(" ", p, q)), joined(" ", *factors))


@seeded
@given(squares, st.sampled_from("vz"))
def test_a_form_equals_that_of_the_transpose_exactly_when_it_does(p, right):
    forms = [
        joined(" ", joined(" ", transposed(named("v")), inner), named(right))
        for inner in (p, transposed(p))
    ]
    assert_verdict_is_right(*forms)


@settings(seeded, max_examples=40)
@given(closed)
def test_derivatives_agree_with_sympy(p):
    assert check(f"diff({p.text}, w)", to_sympy(parse(p.text)).diff(to_sympy(parse("w"))))


@settings(seeded, max_examples=30)
@given(squares)
def test_sympy_expands_matrices_to_the_same_thing(p):
    assert check(p.text, to_sympy(parse(p.text)).expand())


@settings(seeded, max_examples=40)
@given(squares, squares)
def test_what_follows_from_a_hypothesis_holds_where_it_does(p, q):
    at = values(3)
    at["X"][:, 2] = -(at["X"][:, :2] @ at["v"][:2, 0]) / at["v"][2, 0]
    left, right = (joined(" ", side, named("v")) for side in (joined("+", p, q), p))
    is_true = np.all(left.value(at) == right.value(at))
    assert bool(check(left.text, right.text, using=["X v = 0"])) == is_true
