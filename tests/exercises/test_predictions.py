"""The answer to each prediction is what the figure or the solver really does."""

import re

import numpy as np
import pytest

import linreg_helpers as lh
from linreg_helpers.exercises import exercise
from linreg_helpers.exercises.bank.lesson_7 import TABLES
from linreg_helpers.proof import evaluate

XS, YS = [1, 2, 3], [1, 2, 2]


def answer_to(number):
    [text] = [option.text for option in exercise(number).options if option.feedback]
    return text


def test_a_doubled_residual_has_four_times_the_square():
    areas = []
    for last in (2.5, 2):  # the only point off the line
        figure = lh.fit_by_eye(XS, [1, 2, last])
        figure.w, figure.b = 1, 0
        areas.append(figure.sse)
    assert areas[1] == pytest.approx(4 * areas[0])
    assert "four times" in answer_to("1.2")


def test_raising_b_steepens_the_slice_along_w():
    figure = lh.slices(XS, YS)
    before = figure.dE_dw
    figure.b += 1
    assert answer_to("2.4") == f"It grows by {figure.dE_dw - before:.6g}."


def test_raising_every_y_moves_only_the_intercept():
    before, after = (lh.pivot(XS, np.add(YS, rise)) for rise in (0, 10))
    for figure in (before, after):
        figure.w = figure.best_w
    assert (after.w, after.b) == pytest.approx((before.w, before.b + 10))
    assert answer_to("3.4") == "$w$ stays the same, and $b$ grows by 10."


def test_half_the_spread_gives_a_quarter_of_the_determinant():
    figure = lh.squeeze(XS, YS)
    whole = figure.determinant
    figure.spread = 0.5
    assert figure.determinant == pytest.approx(whole / 4)
    assert "quarter" in answer_to("4.3")


def test_the_outer_product_has_a_row_and_a_column_for_each_sample():
    values = {"X": np.ones((100, 4), int), "Y": [1] * 100, "what": [0] * 4}
    assert evaluate("(Y - X what) (Y - X what)^T", **values).shape == (100, 100)
    assert answer_to("5.3") == r"$100 \times 100$"


def test_points_on_a_line_put_y_in_the_plane():
    call = re.search("`(.*)`", exercise("6.4").question)[1]
    figure = eval(call, {"lh": lh})
    assert figure.sse > 1
    figure.w, figure.b = 2, 1
    assert figure.sse == pytest.approx(0, abs=1e-20)  # the squared distance from Y to Xŵ
    assert answer_to("6.4").endswith("lies in the plane.")


def test_only_dependent_columns_leave_many_best_fits():
    dependent = [np.linalg.matrix_rank(table) < len(table[0]) for table in TABLES]
    assert [bool(option.feedback) for option in exercise("7.1").options] == dependent
    assert not np.any(np.array(TABLES[dependent.index(True)]) @ [1, -1, 1])


def test_a_growing_penalty_shrinks_the_weights_and_the_mse_levels_off():
    figure, lengths, errors = lh.ridge(XS, YS), [], []
    for power in range(-3, 7):
        figure.log_lambda = power
        lengths.append(figure.length)
        errors.append(figure.mse)
    assert np.all(np.diff(lengths) < 0) and lengths[-1] < 1e-4
    assert np.all(np.diff(errors) > 0)
    assert errors[-1] == pytest.approx(np.mean(np.square(YS)), rel=1e-3)
    assert "levels off" in answer_to("7.3")


def test_just_above_the_bound_each_step_overshoots():
    figure, misses = lh.descent(XS, YS, standardise=True), []
    assert figure.limit == pytest.approx(1)
    figure.rate = 1.1
    for step in range(4):
        figure.step = step
        misses.append([figure.w - figure.best_w, figure.b - np.mean(YS)])
    assert np.divide(misses[1:], misses[:-1]) == pytest.approx(-1.2)
    assert answer_to("8.3") == "On the opposite side, and 1.2 times as far away."


def test_twice_the_spread_halves_the_range_of_slopes():
    figure = lh.noise_fan()
    before = figure.sd_w
    figure.spread *= 2
    assert figure.sd_w == pytest.approx(before / 2)
    assert answer_to("10.1") == "It halves."


def test_the_estimated_variance_is_that_of_the_solver():
    made = exercise("10.2")
    fit = lh.fit(made.values["x"], made.values["y"])
    assert (fit.w[0], fit.b, fit.se_w[0] ** 2) == pytest.approx((2, 1, float(made.answer)))


def test_a_higher_degree_helps_the_held_out_points_only_at_first():
    figure, training, held_out = lh.polynomial(), [], []
    for degree in range(1, 12):
        figure.degree = degree
        training.append(figure.mse)
        held_out.append(figure.held_out_mse)
    assert np.all(np.diff(training) <= 1e-12)
    assert 2 * min(held_out) < min(held_out[0], held_out[-1])
    assert answer_to("11.1").endswith("falls, and then rises.")
