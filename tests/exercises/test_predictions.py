"""The answer to each prediction is what the figure or the solver really does."""

from contextlib import suppress

import numpy as np
import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.exercises import exercise
from linreg_helpers.exercises.bank.lesson_7 import TABLES
from linreg_helpers.proof import evaluate
from linreg_helpers.solvers import teaching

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
    figure = lh.projection([1, 2, 3], [3, 5, 7])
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
    assert "rises to a limit" in answer_to("7.3")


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


@pytest.mark.parametrize(
    ("number", "claim"), [("2.7", "diff(y_i - w x_i - b, w)"), ("2.8", "sum(b)")]
)
def test_the_right_option_is_the_only_one_that_the_checker_proves(number, claim):
    for option in exercise(number).options:
        assert bool(lh.check(claim, option.text.strip("$"))) == bool(option.feedback)


def test_the_residuals_of_the_mean_cancel():
    assert lh.check("sum(y_i - ybar) = 0") and answer_to("1.4") == "Exactly zero."


def test_changing_b_undoes_a_zero_derivative_for_w():
    figure = lh.slices(XS, YS)
    figure.w, figure.b = 11 / 14, 0
    assert figure.dE_dw == pytest.approx(0, abs=1e-12)
    figure.b = np.mean(YS) - figure.w * np.mean(XS)
    assert figure.dE_db == pytest.approx(0, abs=1e-12) and abs(figure.dE_dw) > 1
    assert answer_to("2.6") == "Usually not."


def test_lines_whose_residuals_sum_to_zero_pass_through_the_means():
    assert lh.check("w xbar + b = ybar", using="sum(y_i - w x_i - b) = 0")
    assert "same point" in answer_to("3.6")


def test_the_line_from_the_study_notes_is_false():
    sides = [evaluate(side, x=XS, y=YS) for side in ("sum(ybar x_i)", "1/m sum(y_i x_i)")]
    assert sides == [10, sp.Rational(11, 3)] and answer_to("3.8") == "It is false."


def test_curvature():
    w, b, u, v, t, x, y = sp.symbols("w b u v t x y")
    saddle = sp.hessian(w**2 + b**2 - 4 * w * b, (w, b))
    assert min(saddle.diagonal()) > 0 > saddle.det() and answer_to("4.5") == "No."
    curvature = ((y - (w + t * u) * x - (b + t * v)) ** 2).diff(t, 2)
    assert curvature.free_symbols == {u, v, x} and answer_to("4.6") == "Only the $x_i$."


def test_the_bill_helps_little_and_its_sign_is_unreliable():
    both = ["flipper_length", "bill_length"]
    one, two = lh.fit(lh.penguins(every=8)), lh.fit(lh.penguins(both, every=8))
    assert 0.9 * one.mse < two.mse < one.mse and answer_to("5.5") == "It falls a little."
    assert two.w[1] < 0 < lh.fit(lh.penguins(both)).w[1]
    assert teaching.design_matrix(lh.penguins(both).X).shape == (342, 3)
    assert answer_to("5.6") == r"$342 \times 3$"


def test_the_shortest_residual_is_at_a_right_angle():
    figure = lh.projection([1, 2, 3], [1, 3, 2])
    assert abs(figure.angle - 90) > 5, "the figure gives the answer away"
    figure.w, figure.b = 0.5, 1
    assert figure.angle == pytest.approx(90) and answer_to("6.6") == "90°."


def test_the_derivative_of_the_smallest_quadratic_form():
    z, A = sp.Matrix(sp.symbols("z1 z2")), sp.Matrix(2, 2, sp.symbols("A11 A12 A21 A22"))
    derivative = (z.T * A * z)[0].diff(z[0])
    assert sp.expand(derivative - 2 * A[0, 0] * z[0] - (A[0, 1] + A[1, 0]) * z[1]) == 0
    assert answer_to("6.7") == "$2 A_{11} z_1 + (A_{12} + A_{21}) z_2$"


def test_the_inverse_keeps_no_digit_of_the_slope_for_clock_readings():
    steps = np.arange(7.0)
    X = teaching.design_matrix(1.7e9 + steps)
    with suppress(np.linalg.LinAlgError):
        assert teaching.normal_equations(X, 2 * steps)[0] != pytest.approx(2, rel=0.1)
    assert answer_to("7.7") == "None."


def test_the_slope_is_unbiased_and_the_mse_is_too_small():
    xs, noise = np.arange(4.0), np.random.default_rng(0).normal(size=(4, 20_000))
    (slopes, _), errors, *_ = np.polyfit(xs, 2 * xs[:, None] + noise, 1, full=True)
    assert slopes.mean() == pytest.approx(2, abs=0.02) and "true slope" in answer_to("10.5")
    assert errors.mean() / 4 == pytest.approx(0.5, abs=0.02) and "smaller" in answer_to("10.6")


def test_more_data_hardly_narrow_a_prediction_interval():
    data = lh.penguins()
    few, many = (lh.fit(np.tile(data.X, (n, 1)), np.tile(data.y, n)) for n in (1, 100))
    widths = [np.ptp(fit.interval(200, kind="prediction")) for fit in (few, many)]
    assert widths[1] == pytest.approx(widths[0], rel=0.02) and "hardly" in answer_to("10.7")
