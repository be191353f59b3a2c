"""The bare formulas, and the named methods that guard them."""

import subprocess
import sys
import warnings
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.data.builtin import blackboard, penguins
from linreg_helpers.errors import InputError
from linreg_helpers.solvers import METHODS, PrecisionError, fit, teaching
from tests.solvers.reference import coefficients, digits, exact_solution

FORMULAS = ["closed_form", "normal_equations", "qr", "pseudoinverse"]


def test_the_formulas_on_the_blackboard_data():
    data, best = blackboard(), pytest.approx((1 / 2, 2 / 3))
    X, Y = teaching.design_matrix(data.X), data.y
    assert X.tolist() == [[1, 1], [2, 1], [3, 1]]
    assert teaching.closed_form(data.X, Y) == best
    for formula in (teaching.normal_equations, teaching.qr, teaching.pseudoinverse):
        assert formula(X, Y) == best
    assert teaching.ridge(X, Y, 1) == pytest.approx([7 / 12, 3 / 8])
    assert teaching.gradient(X, Y, np.zeros(2)).tolist() == [-22, -10]


def test_the_bare_formula_loses_digits_far_from_zero():
    x, y = np.sqrt([1, 2, 3, 5]) + 1e7, np.array([1.0, 2, 2, 4])
    assert digits(teaching.closed_form(x, y), exact_solution(x, y)) < 5


@pytest.mark.parametrize("method", METHODS)
def test_every_method_agrees_on_the_penguins(method):
    data = penguins()
    result = fit(data, method=method)
    assert digits(coefficients(result), exact_solution(data.X, data.y)) > 10
    predictions = result.predict(data).astype(float)
    assert result.residuals.astype(float) == pytest.approx(data.y - predictions)
    assert float(result.mse) == pytest.approx(np.mean((data.y - predictions) ** 2))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.integers(0, 2**32), st.integers(0, 13), st.sampled_from(FORMULAS))
def test_a_named_method_is_right_or_says_that_it_is_not(seed, offset, method):
    random = np.random.default_rng(seed)
    x = np.arange(8) + random.uniform(size=8)
    x, y = x + 10.0**offset, x + random.uniform(1, 2, size=8)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = fit(x, y, method=method)
        except PrecisionError as error:
            assert offset > 3 and "Rounding ruins" in str(error)
            return
    kept = digits(coefficients(result), exact_solution(x, y))
    assert kept >= 2
    assert ("fewer than six" in repr(result)) == bool(caught)
    if not caught:
        assert kept >= 6 and result.predict(x) == pytest.approx(fit(x, y).predict(x), abs=1e-5)


@pytest.mark.parametrize("method", FORMULAS)
def test_good_coefficients_do_not_excuse_wrong_predictions(method):
    xs, ys = [1700000000, 1700000001, 1700000002], [1000001, 1000001, 1000002]
    try:
        assert fit(xs, ys, method=method).r2 == pytest.approx(0.75, abs=1e-5)
    except PrecisionError as error:
        assert "Rounding ruins" in str(error)


def test_fitting_loads_nothing_heavy():
    code = "import sys, linreg_helpers as lh; lh.fit(lh.penguins()).se_w; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"matplotlib", "IPython", "ipywidgets", "pandas", "sympy", "mpmath"}


def test_the_closed_form_is_for_one_feature():
    with pytest.raises(InputError, match="one feature and an intercept"):
        fit([[1, 0], [2, 1], [3, 5]], [1, 2, 2], method="closed_form")


def test_exact_results_are_fractions():
    result = fit(blackboard(), method="exact")
    numbers = [result.w[0], result.b, result.sse, result.mse, result.r2, result.predict(0.1)]
    assert all(isinstance(number, Fraction) for number in numbers)
    assert list(map(str, numbers)) == ["1/2", "2/3", "1/6", "1/18", "3/4", "43/60"]


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_exact_reads_floats_as_they_print(kind):
    result = fit(np.array([0.1, 0.2, 0.3], kind), [0.3, 0.6, 0.9], method="exact")
    assert (result.w[0], result.b, result.sse) == (3, 0, 0)


def test_exact_says_when_it_has_fitted_rounding():
    assert "last digits" in repr(fit([0.3, 0.1 + 0.2], [1, 2], method="exact"))


@pytest.mark.parametrize(
    ("xs", "message"),
    [
        (np.arange(10**6), "too large"),
        (np.eye(40, 30), "too large"),
        ([Fraction(1, k) for k in range(1, 5000)], "too long"),
    ],
)
def test_exact_refuses_what_would_take_long(xs, message):
    with pytest.raises(InputError, match=message):
        fit(xs, np.arange(len(xs)), method="exact")


def test_an_offset_in_y_does_not_excuse_a_wrong_slope():
    with pytest.raises(PrecisionError, match="Rounding ruins"):
        fit([0, 1, 3], 2.0**52 + np.array([1, 2, 4]), method="closed_form")
