"""`weights=` and `ridge=`, against exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from linreg_helpers.data.builtin import blackboard, penguins
from linreg_helpers.errors import InputError
from linreg_helpers.solvers import NoUniqueFit, PrecisionError, fit, teaching
from tests.solvers.reference import coefficients, digits, exact_penalised

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
both = pytest.mark.parametrize("method", ["auto", "exact"])


@seeded
@given(st.integers(0, 2**32), st.integers(0, 8), st.integers(0, 8), st.booleans(), st.booleans())
def test_every_digit_is_kept(seed, offset, unevenness, intercept, penalised):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(7, 2)) + 10 ** random.uniform(0, offset, 2), random.normal(size=7)
    size = 10 ** random.uniform(-50, 50)
    weights = size * 10 ** random.uniform(-unevenness, unevenness, 7)
    ridge = size * 10 ** random.uniform(-6, 6) if penalised else 0
    result = fit(X, y, intercept, weights=weights, ridge=ridge)
    assert digits(coefficients(result), exact_penalised(X, y, intercept, weights, ridge)) >= 14


@both
def test_a_whole_weight_repeats_a_sample_and_zero_leaves_it_out(method):
    x, y, counts = [1, 2, 3, 10**9, 5], [1, 2, 2, 7, 6], [1, 3, 2, 0, 1]
    result = fit(x, y, method=method, weights=counts)
    repeated = fit(np.repeat(x, counts), np.repeat(y, counts), method="exact")
    for name in ("w", "b", "sse", "mse", "r2"):
        assert getattr(result, name) == pytest.approx(getattr(repeated, name), rel=1e-14)
    assert result.residuals == pytest.approx(y - repeated.predict(x), rel=1e-14)
    with pytest.raises(NoUniqueFit, match="constant"):
        fit([1, 1, 2], [1, 2, 3], method=method, weights=[1, 1, 0])
    with pytest.raises(NoUniqueFit, match="too few rows"):
        fit([1, 2, 3], [1, 2, 3], method=method, weights=[1, 0, 0])


@both
def test_ridge_leaves_the_intercept_free_as_scikit_learn_does(method):
    data = penguins(["flipper_length", "bill_depth"])
    for weights in (None, np.arange(len(data.y)) % 5):
        peer = Ridge(2500).fit(data.X, data.y, weights)
        result = fit(data, method=method, weights=weights, ridge=2500)
        assert coefficients(result) == pytest.approx([*peer.coef_, peer.intercept_], rel=1e-11)
        assert result.residuals == pytest.approx(data.y - peer.predict(data.X))
    assert fit(penguins(), method=method, ridge=1).w[0] == pytest.approx(49.685, abs=1e-3)


def test_ridge_in_fractions_and_far_from_zero():
    exact = fit(blackboard(), method="exact", ridge=1)
    assert coefficients(exact) == [Fraction(1, 3), 1]
    x = 10**15 + np.array([1, 2, 3])
    result = fit(x, [1, 2, 2], ridge=1)
    assert (result.sse, result.r2) == pytest.approx((exact.sse, exact.r2), rel=1e-14)
    assert result.predict(x) == pytest.approx([4 / 3, 5 / 3, 2], rel=1e-15)


def test_a_column_of_ones_gives_the_plain_matrix_formula():
    X, y = teaching.design_matrix(penguins().X), penguins().y
    assert fit(X, y, intercept=False, ridge=2.5).w == pytest.approx(teaching.ridge(X, y, 2.5))


@both
def test_ridge_needs_no_unique_least_squares_fit(method):
    assert coefficients(fit([[2, 0]], [6], method=method, ridge=1)) == [0, 0, 6]
    twice = fit([[1, 1], [2, 2], [3, 3]], [1, 2, 3], method=method, ridge=4)
    assert coefficients(twice) == [0.25, 0.25, 1]


def test_a_ridge_that_rounding_swallows_is_refused():
    with pytest.raises(PrecisionError, match="ridge is lost"):
        fit([[1, 1], [2, 2], [3, 3]], [1, 2, 2], ridge=1e-40)


@both
@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"weights": [1, -1, 1]}, "negative weights in row 2"),
        ({"weights": [0, 0, 0]}, "All the weights are 0"),
        ({"weights": [1, 2]}, "2 weights for 3 samples"),
        ({"weights": np.eye(3)}, "9 weights for 3 samples"),
        ({"weights": [1, np.nan, 1]}, "missing.*“weights”, row 2"),
        ({"weights": pd.Series([1, 2, 3], [2, 1, 0])}, r"weights.loc\[x.index\]"),
        *(({"ridge": bad}, "ridge must be") for bad in (-1, np.nan, np.inf, "1", [1], None)),
    ],
)
def test_bad_settings_name_their_cause(setting, message, method):
    with pytest.raises(InputError, match=message):
        fit(pd.Series([1, 2, 3]), [1, 2, 2], method=method, **setting)


def test_the_lessons_formulas_do_not_ignore_weights():
    with pytest.raises(InputError, match="need the default method"):
        fit(blackboard(), method="qr", weights=[1, 2, 3])


def test_weights_may_fade_to_nothing_but_one_may_not_drown_the_rest():
    x = np.linspace(0, 26, 27)
    y, bell = np.sin(x), np.exp(-((x - 0.3) ** 2))
    assert digits(coefficients(fit(x, y, weights=bell)), exact_penalised(x, y, True, bell, 0)) >= 14
    for weights in ([1e60, 1, 1], [1e308] * 3):
        with pytest.raises(PrecisionError, match="weights are too large"):
            fit(blackboard(), weights=weights)
