"""Watched lines, against exact fractions."""

import random
from fractions import Fraction

import numpy as np
import pytest
import sympy

import linreg_helpers as lh
from linreg_helpers.markup import readable_number
from linreg_helpers.symbols import b, i, m, r, w, x, y
from tests.figures.lines import eq5, eq6, eq7, eq8, eq9, eq10, eq14, error


def numbers(figure):
    values = figure.scene.values(figure.memento())
    return [" ".join(watched.numbers(values).split()) for watched in figure.scene.watched]


def test_the_blackboards_error_has_its_numbers_put_in():
    figure = lh.explore(lh.blackboard(), w=0.5, b=-1, watch=error)
    assert numbers(figure) == [
        "= (1 − 0.5 × 1 − (−1))² + (2 − 0.5 × 2 − (−1))² + (2 − 0.5 × 3 − (−1))² = 8.5"
    ]


@pytest.mark.parametrize("draw", [lh.explore, lh.fit_by_eye, lh.slices, lh.zero_lines])
def test_7_8_and_9_hold_together_and_14_only_at_the_best_slope(draw):
    figure = draw(lh.blackboard(), watch=[eq7, eq8, eq9, eq10, eq14])
    assert not any(figure.holds)
    figure.set(w=1, b=-1 / 3)
    assert figure.holds == [True, True, True, False, False]
    figure.set(w=1 / 2, b=2 / 3)
    assert all(figure.holds)


def test_sides_that_differ_are_shown_to_differ():
    figure = lh.explore(lh.blackboard(), w=0.5, b=0.6666667, watch=eq9)
    assert numbers(figure) == ["0.6666667 ≠ 0.66666667"]


def test_a_division_by_zero_never_holds():
    figure = lh.explore([0.1, 0.1, 0.1], [1, 2, 4], watch=eq14)
    assert figure.holds == [False] and numbers(figure) == ["?"]


@pytest.mark.parametrize(
    ("count", "far_x", "far_y"), [(5, 0, 0), (40, 200, 4000), (9, 1.7e9, 0), (900, 50, 1e7)]
)
def test_values_and_marks_are_those_of_exact_fractions(count, far_x, far_y):
    chance = random.Random(count)
    xs = [Fraction(far_x + chance.uniform(-9, 9)) for _ in range(count)]
    ys = [Fraction(far_y + chance.uniform(-9, 9)) for _ in range(count)]
    steps = [error, eq5, eq6, eq7, eq9, eq14]
    figure = lh.explore(np.array(xs, float), np.array(ys, float), watch=steps)
    figure.set(w=1, b=0)
    centre = Fraction(figure.h)

    def move_to(slope, height):
        figure.restore({"w": float(slope), "h": float(height)})
        return [v - Fraction(figure.w) * (u - centre) - Fraction(figure.h) for u, v in pairs]

    pairs = list(zip(xs, ys, strict=True))
    residuals = move_to(0.3, far_y + 2)
    exact = [sum(e * e for e in residuals), -2 * np.dot(residuals, xs), -2 * sum(residuals)]
    names = [watched.working.strip("= {}") for watched in figure.scene.watched[:3]]
    assert [getattr(figure, name) for name in names] == pytest.approx(exact, rel=1e-8)

    mean_x, mean_y = sum(xs) / count, sum(ys) / count
    slope = sum((u - mean_x) * v for u, v in pairs) / sum((u - mean_x) ** 2 for u in xs)
    for turn, lift in ((0, 0), (1e-9, 0), (0, 1e-6), (0.3, 0)):
        move_to(slope + turn, mean_y + (slope + Fraction(turn)) * (centre - mean_x) + lift)
        assert figure.holds[3:] == [not lift, not lift, not turn]


def test_a_line_that_rests_on_9_is_marked_only_where_it_is_true():
    pinned = error.then("sum((y_i - ybar - w (x_i - xbar))^2)", "Put (9) in.", using=eq9)
    figure = lh.explore(lh.blackboard(), w=1, b=0, watch=pinned)
    assert numbers(figure) == ["1 ≠ 0.6667"]
    figure.b = -1 / 3
    assert figure.holds == [True]


def test_names_with_sums_inside_them_have_their_values():
    slope = lh.define("w_star = sum(y_i (x_i - xbar)) / sum((x_i - xbar)^2)", "The best slope.")
    turning = lh.define("T = sum((w - w_star)^2 (x_i - xbar)^2)", "The turn.", names=slope)
    figure = lh.turn_and_lift(lh.penguins(), watch=turning)
    assert numbers(figure) == [" ".join(f"= {readable_number(figure.turning)}".split())]


def test_the_pivot_keeps_to_9():
    figure = lh.pivot(lh.penguins(), watch=[eq9, eq14])
    assert figure.holds == [True, False]
    figure.w = figure.best_w
    assert figure.holds == [True, True]


def test_a_loss_of_ones_own_is_watched_with_its_weights():
    loss = sympy.Sum(r[i] * (y[i] - w * x[i] - b) ** 2, (i, 1, m))
    zero = lh.derivative(lh.define(("E(w, b)", loss), "Weighted."), b).apply(lh.moves.set_to_zero)
    figure = lh.explore(lh.blackboard(), loss=loss, values={r: [1, 2, 1]}, watch=[zero, eq7])
    figure.set(w=0.5, b=0.75)
    assert figure.holds == [True, False]


@pytest.mark.parametrize(
    ("watch", "cause"),
    [
        ("b = 0", "lines of a derivation"),
        (lh.given("b = c"), "c has no value"),
        (lh.given("X^T X w_hat = X^T Y"), "matrices"),
    ],
)
def test_what_cannot_be_watched_is_refused(watch, cause):
    with pytest.raises(lh.InputError, match=cause):
        lh.explore(lh.blackboard(), watch=watch)


def test_the_still_picture_shows_the_numbers_and_the_mark():
    svg = lh.explore(lh.blackboard(), w=1, b=-1 / 3, watch=[eq7, eq10]).picture("svg").decode()
    assert "0 = 0  ✓ holds" in svg and "2 ≠ 0" in svg
