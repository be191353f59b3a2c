"""Gradient descent: its path, and runs that must not pass for solutions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.data.builtin import blackboard, penguins
from linreg_helpers.errors import InputError
from linreg_helpers.solvers import Diverged, NotConverged, fit, gradient_descent, teaching
from tests.solvers.reference import coefficients, digits, exact_solution

HOUSES = [50, 80, 100, 120, 150], [150, 230, 310, 350, 460]


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.integers(0, 2**32), st.integers(1, 4), st.integers(0, 10), st.integers(-50, 50))
def test_the_default_converges_whatever_the_units(seed, d, offset, scale):
    random = np.random.default_rng(seed)
    X = random.normal(size=(20, d))
    X, y = (X + 10.0**offset) * 10.0**scale, X.sum(axis=1) + random.normal(size=20) / 10 + 50
    run = gradient_descent(X, y)
    assert run.converged and "standardised" in repr(run)
    assert digits(coefficients(run), exact_solution(X, y)) > 8


@pytest.mark.parametrize("rate", [None, 1e-6])
def test_the_path_and_losses_are_in_the_original_units(rate):
    data = penguins(["flipper_length", "bill_depth"])
    run = gradient_descent(data, rate=rate, steps=5, start=(1, 2, 3))
    errors = run.path @ teaching.design_matrix(data.X).T - data.y
    assert run.path.shape == (6, 3) and run.path[0].tolist() == [1, 2, 3]
    assert run.losses == pytest.approx(np.mean(errors**2, axis=1))
    assert (np.diff(run.losses) < 0).all()


@pytest.mark.parametrize(("loss", "rate"), [("mse", 0.09), ("half_mse", 0.18), ("sse", 0.03)])
def test_a_given_rate_runs_the_plain_update(loss, rate):
    data = blackboard()
    run = gradient_descent(data, rate=rate, loss=loss)
    step = teaching.descent_step(teaching.design_matrix(data.X), data.y, run.path[3], 0.09)
    assert run.path[4] == pytest.approx(step)
    assert run.losses[-1] == pytest.approx(0.09 / rate / 18)
    assert (run.w[0], run.b) == pytest.approx((1 / 2, 2 / 3))


@pytest.mark.parametrize("steps", [1, 1000])
def test_too_large_a_rate(steps):
    with pytest.raises(Diverged, match="diverged.*largest stable rate.*0.000179197") as caught:
        gradient_descent(*HOUSES, rate=0.01, steps=steps, loss="half_mse")
    error = caught.value
    assert error.largest_stable_rate == pytest.approx(0.00017919708133003271, rel=1e-12)
    assert np.isfinite(error.path).all() and error.losses[-1] > error.losses[0]
    assert not error.run.converged


def test_the_stability_bound_is_sharp():
    bound = gradient_descent(blackboard(), rate=0.01, steps=0).largest_stable_rate
    assert gradient_descent(blackboard(), rate=0.99 * bound).converged
    with pytest.raises(Diverged):
        gradient_descent(blackboard(), rate=bound)


@pytest.mark.parametrize(
    ("xs", "rate"), [(HOUSES[0], 5e-5), (HOUSES[0], 1e-30), (1.7e9 + np.arange(5), 1e-19)]
)
def test_a_run_that_stalls_is_no_solution(xs, rate):
    run = gradient_descent(xs, HOUSES[1], rate=rate, steps=1000)
    assert not run.converged and "not converged" in repr(run) and "not con" in run._repr_html_()
    for name in ("w", "b"):
        with pytest.raises(NotConverged, match="after 1000 step"):
            getattr(run, name)


def test_a_flat_y_and_no_intercept():
    assert repr(fit([1, 2, 4], [5, 5, 5], method="gradient_descent")).startswith("Fit(w=[0], b=5,")
    run = gradient_descent([1, 2, 4], [2, 4, 8], intercept=False)
    assert (run.w[0], run.b, run.path.shape[1]) == pytest.approx((2, 0, 1))


@pytest.mark.parametrize(
    "setting",
    [
        {"rate": 0},
        {"rate": np.nan},
        {"rate": "fast"},
        {"steps": -1},
        {"steps": 2.5},
        {"start": [1]},
        {"start": [1, np.nan]},
        {"loss": "mae"},
    ],
)
def test_settings_are_checked(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        gradient_descent(blackboard(), **setting)


def test_on_dependent_columns_the_path_is_that_of_the_plain_loop():
    xs, ys = [[1, 2], [2, 4], [3, 6], [5, 10], [6, 12]], np.array([1, 2, 2, 4, 3])
    run, X = gradient_descent(xs, ys, rate=0.01), teaching.design_matrix(xs)
    w_hat = np.zeros(3)
    for visited in run.path:
        assert abs(visited - w_hat).max() < 1e-12
        w_hat = teaching.descent_step(X, ys, w_hat, 0.01)
    assert coefficients(run) == pytest.approx(teaching.pseudoinverse(X, ys))
