"""A label is a new name only: a left side that already means something is judged as that."""

from fractions import Fraction
from random import Random

import pytest

import linreg_helpers as lh

NEW_NAMES = ["answer", "Z", "t", "result_1"]
SPELLINGS = {
    "w": ["w", "slope", "β1", r"\theta_1", "b_1"],
    "b": ["b", "intercept", "β0", r"\theta_0", "b_0"],
    "E": ["E", "E(w, b)"],
    "MSE": ["MSE"],
    "dE/dw": ["dE/dw", r"\frac{\partial E}{\partial w}"],
    "dE/db": ["dE/db", "∂E/∂b"],
}
LOSS = "sum((y_i - w x_i - b)^2)"
FORMULAS = {
    "w": "sum(x_i (y_i - ybar)) / sum(x_i (x_i - xbar))",
    "b": "ybar - xbar sum(x_i (y_i - ybar)) / sum(x_i (x_i - xbar))",
    "E": LOSS,
    "MSE": f"1/m {LOSS}",
    "dE/dw": f"diff({LOSS}, w)",
    "dE/db": f"diff({LOSS}, b)",
}


def by_hand(xs, ys, w, b):
    """The slope and intercept of the best line, and the rest at the given w and b."""
    m, residuals = len(xs), [y - w * x - b for x, y in zip(xs, ys, strict=True)]
    products = sum(x * y for x, y in zip(xs, ys, strict=True))
    slope = Fraction(m * products - sum(xs) * sum(ys), m * sum(x * x for x in xs) - sum(xs) ** 2)
    return {
        "w": slope,
        "b": (sum(ys) - slope * sum(xs)) / m,
        "E": sum(r * r for r in residuals),
        "MSE": Fraction(sum(r * r for r in residuals), m),
        "dE/dw": -2 * sum(r * x for r, x in zip(residuals, xs, strict=True)),
        "dE/db": -2 * sum(residuals),
    }


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("asked", FORMULAS)
def test_the_right_number_is_right_only_under_its_own_name_or_a_new_one(asked, seed):
    random = Random(f"{asked} {seed}")
    xs, ys, (w, b) = (random.sample(range(2, 30), count) for count in (4, 4, 2))
    value = by_hand(xs, ys, w, b)[asked]
    line = {} if asked in ("w", "b") else {"w": w, "b": b}
    made = lh.compute("", FORMULAS[asked], {"x": xs, "y": ys} | line)
    assert made.check(f"{random.choice(NEW_NAMES)} = {value}")
    for name, spellings in SPELLINGS.items():
        for typed in (f"{spelling} = {value}" for spelling in spellings):
            assert bool(made.check(typed)) == (name == asked), typed


@pytest.mark.parametrize(
    ("number", "typed", "status"),
    [
        ("2.1", "dJ/dw = 2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "right"),
        ("2.1", "g = 2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "right"),
        ("2.1", "E = 2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "wrong"),
        ("2.1", "w = 2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "wrong"),
        ("2.1", "b = 2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "unfinished"),
        ("1.3", "MSE = sum(y_i^2) - 2 b sum(y_i) + m b^2", "wrong"),
        ("2.3", "MSE = 18", "wrong"),
        ("2.3", "MSE = 2, dE/dw = 18", "right"),
        ("2.5", "dE/db = -2 sum(y_i - w (x_i - xbar) - b)", "accepted"),
        ("2.5", "dE/dw = -2 sum(y_i - w (x_i - xbar) - b)", "wrong"),
        ("3.3", "slope = 3/7, intercept = 15/7", "right"),
        ("3.3", "m = 3/7", "ambiguous"),
        ("3.3", "m = 3, w = 3/7", "right"),
        ("4.1", "E = 56", "unfinished"),
        ("8.1", "w = 1, b = 0, w = 4/5", "right"),
        ("8.1", "4/5 = w", "right"),
        ("8.1", "b = 4/5", "unfinished"),
        ("8.1", "w = 4/5, b = -1/15", "unfinished"),
        ("2.3", "slope = 18", "unfinished"),
        ("8.2", "w = b - 2 eta (w xbar + b - ybar)", "wrong"),
        ("8.4", "slope = sum(x_i y_i)/sum(x_i^2)", "right"),
        ("8.4", "m = sum(x_i y_i)/sum(x_i^2)", "ambiguous"),
    ],
)
def test_a_left_side_in_the_course(number, typed, status):
    feedback = lh.exercise(number).check(typed)
    assert feedback.status == status, feedback._repr_markdown_()


def test_readings_that_differ_only_in_a_letters_meaning_look_different():
    made, typed = lh.exercise("3.3"), "a = 15/7, b = 3/7"
    offered = made.check(typed).readings
    assert len(set(offered)) == len(offered) and any(made.check(typed, n) for n in (0, 1))


def test_an_author_names_the_answer_by_a_left_side():
    made = lh.compute("", "Var(w) = sigma^2 / sum(x_i^2)", {"x": [1, 2], "sigma": 3})
    assert made.check("Var(w) = 9/5") and made.check("9/5")
    assert not made.check("Var(b) = 9/5") and not made.check("w = 9/5")


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("C = 7/2, D = 13/2", "right"),
        ("C = 7/2, D = 5", "wrong"),
        ("C = 13/2, D = 7/2", "undecided"),
        ("D = 7/2, C = 13/2", "undecided"),
        ("w = [7/2; 13/2]", "right"),
    ],
)
def test_a_column_may_be_given_entry_by_entry_if_the_order_is_clear(typed, status):
    made = lh.compute("", "X v", {"X": [[1, 1], [2, 1]], "v": [3, 0.5]})
    assert made.check(typed).status == status
