"""The default method against exact rational solutions."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.solvers import NoUniqueFit, PrecisionError, fit, prepare, teaching
from linreg_helpers.solvers.accurate import gram
from tests.solvers.reference import (
    NIST_SETS,
    coefficients,
    digits,
    exact_solution,
    nist,
    outside,
    wampler,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)
seeds = st.integers(0, 2**32)


@outside
@pytest.mark.parametrize("name", NIST_SETS)
def test_nist_sets_reach_the_limit(name):
    X, y, intercept, certified, r2 = nist(name)
    result, limit = fit(X, y, intercept), exact_solution(X, y, intercept)
    assert digits(coefficients(result), certified) >= digits(limit, certified) - 0.5
    assert digits(coefficients(result), limit) >= 14.5
    assert result.r2 == pytest.approx(r2, abs=1e-9)
    assert digits(teaching.refined(teaching.design_matrix(X) if intercept else X, y), limit) >= 14.5


@pytest.mark.parametrize("number", range(1, 6))
def test_wamplers_quintics(number):
    X, y, true = wampler(number)
    limit = 13 if number == 2 else 15  # the second has a y that float64 must round
    assert digits(coefficients(fit(X, y)), true) >= limit
    assert digits(teaching.refined(teaching.design_matrix(X), y), true) >= limit
    assert coefficients(fit(X, y, method="exact")) == true


@seeded
@given(seeds, st.integers(1, 5), st.integers(0, 20), st.integers(0, 10), st.integers(0, 100))
def test_offsets_and_scales_cost_no_digits(seed, d, spare_rows, offset, scale):
    random, m = np.random.default_rng(seed), d + 1 + spare_rows
    X = random.normal(size=(m, d)) + 10 ** random.uniform(0, offset, d)
    y = X @ random.normal(size=d) + random.normal(size=m) * 10 ** random.uniform(-8, 4)
    X *= 10 ** random.uniform(-scale, scale, d)
    assert digits(coefficients(fit(X, y)), exact_solution(X, y)) >= 14.5


@seeded
@given(seeds, st.integers(0, 10), st.integers(-10, 3), st.booleans())
def test_nearly_dependent_columns_cost_no_digits(seed, closeness, noise, intercept):
    random = np.random.default_rng(seed)
    X = random.normal(size=(15, 1)) + random.normal(size=(15, 3)) * 10.0**-closeness
    y = X.sum(axis=1) + random.normal(size=15) * 10.0**noise
    result = fit(X, y, intercept)
    assert digits(coefficients(result), exact_solution(X, y, intercept)) >= 14
    assert bool(result.notes) == (closeness > 8) or closeness == 8


@seeded
@given(st.lists(st.tuples(*[st.integers(-3, 3)] * 4), min_size=1, max_size=7), st.booleans())
def test_small_whole_numbers_give_the_nearest_floats_or_no_unique_fit(rows, intercept):
    X, y = np.array(rows)[:, :3], np.array(rows)[:, 3]
    true = exact_solution(X, y, intercept)
    if true is None:
        for method in ("auto", "exact"):
            with pytest.raises(NoUniqueFit):
                fit(X, y, intercept, method)
        return
    result, exact = fit(X, y, intercept), fit(X, y, intercept, "exact")
    residuals = y - X @ true[:3] - (true[3] if intercept else 0)
    assert coefficients(exact) == true and list(exact.residuals) == list(residuals)
    assert exact.sse == residuals @ residuals
    assert coefficients(result) == [float(value) for value in true]
    assert result.residuals == pytest.approx(residuals.astype(float), rel=1e-14, abs=1e-25)
    assert result.mse == pytest.approx(float(exact.mse), rel=1e-14, abs=0)
    assert result.r2 == pytest.approx(float(exact.r2), abs=1e-14, nan_ok=True)


@settings(seeded, max_examples=25)
@given(seeds, st.integers(1, 3), st.integers(0, 9), st.integers(-7, 2), st.sampled_from("CF"))
def test_the_fast_solver_keeps_twelve_digits_of_every_coefficient(seed, d, offset, noise, order):
    random, m = np.random.default_rng(seed), 30_000
    X = random.normal(size=(m, d)) + 10 ** random.uniform(-1, offset, d)
    w = random.normal(size=d) * ([1] + [1e-6] * (d - 1))
    y = X @ w + random.normal(size=m) * 10.0**noise
    X = np.asarray(X * 10 ** random.uniform(-9, 9, d), order=order)
    assert gram.corrected_fit(prepare(X, y), True) is not None
    result, true = fit(X, y), exact_solution(X, y)
    assert digits(coefficients(result), true) >= 12
    first = Fraction(y[0]) - np.dot(list(map(Fraction, [*X[0], 1])), true)
    assert result.residuals[0] == pytest.approx(float(first), rel=0, abs=1e-8 * 10.0**noise)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", ["powers", "correlated", "dummies", "outlier", "huge", "line"])
def test_large_awkward_data(kind, intercept):
    random, m = np.random.default_rng(0), 20_001
    t, noise = random.uniform(1, 2, m), random.normal(size=m)
    X = {
        "powers": np.column_stack([t**k for k in range(1, 7)]),
        "correlated": np.column_stack([t, t + random.normal(size=m) / 100]),
        "dummies": np.column_stack([t > 1.5, np.arange(m) % 7 == 0]) * 0.1,
        "outlier": np.column_stack([np.append(t[2:], [1e9, 0]), t]),
        "huge": np.column_stack([t * 1e200, t**2 * 1e-200]),
        "line": np.column_stack([np.arange(m), np.arange(m) % 10]),
    }[kind]
    y = X @ [2, 3] + 5 if kind == "line" else t + noise
    assert digits(coefficients(fit(X, y, intercept)), exact_solution(X, y, intercept)) >= 12


@pytest.mark.parametrize("kind", ["plain", "offset", "nearly dependent"])
@pytest.mark.parametrize("d", [1, 8])
def test_memory_stays_within_one_copy_of_x(kind, d):
    random, m = np.random.default_rng(0), 1_000_000 // d
    X = random.normal(size=(m, d)) + (kind == "offset") * 1e6
    if kind == "nearly dependent":
        X[:, 1:] = X[:, :1] + X[:, 1:] * 1e-7
    y = X.sum(axis=1) + random.normal(size=m)
    tracemalloc.start()
    fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * X.nbytes


@pytest.mark.parametrize(
    ("x", "y", "w", "b"),
    [
        (
            1700000000000 + 3600000 * np.arange(5),
            [20, 22, 23, 27, 28],
            "7/12000000",
            "-14874703/15",
        ),
        (
            np.array([30000, 50000, 80000, 120000, 150000], np.int32),
            [19, 17, 12, 9, 4],
            "-593/4860000",
            "11029/486",
        ),
        (
            [[2e6, 0.02], [9e6, 0.05], [4e6, 0.09], [7e6, 0.01], [12e6, 0.07], [5e6, 0.04]],
            [9, 24, 27, 14, 31, 18],
            "233/208000000 43275/208",
            "365/104",
        ),
        ([[0], [1], [2], [3]], [[1], [3], [4], [8]], "11/5", "7/10"),
        ([1, 2, 4], [0.1, 0.1, 0.1], "0", "1/10"),
        ([1, 3], [2, 8], "3", "-1"),
        (10**15 + np.arange(3), [1, 2, 3], "1", "-999999999999999"),
    ],
    ids=["timestamps", "int32", "scales", "column y", "flat y", "square", "last digits"],
)
def test_cases_that_trip_up_libraries(x, y, w, b):
    true = [Fraction(value) for value in [*w.split(), b]]
    assert digits(coefficients(fit(x, y)), true) >= 14
    assert coefficients(fit(x, y, method="exact")) == true


@pytest.mark.parametrize("m", [3, 60_000])
def test_a_flat_y_has_no_slope_and_no_r2(m):
    result = fit(np.sqrt(np.arange(m)), np.full(m, 0.1))
    assert (result.w[0], result.b, result.sse) == (0, 0.1, 0) and np.isnan(result.r2)


@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1e300, 1), (1e-300, 1), (5e307, 5e307), (1e-300, 1e-300), (1, 1e300)]
)
def test_extreme_magnitudes(x_unit, y_unit):
    x, y = np.array([1, 2, 3]) * x_unit, np.array([1, 2, 2]) * y_unit
    result = fit(x, y)
    assert digits(coefficients(result), exact_solution(x, y)) >= 14.5
    assert result.r2 == pytest.approx(0.75)
    assert ("outside the range" in repr(result)) == (y_unit != 1)


@pytest.mark.parametrize("unit", [1e300, 1e-300])
def test_a_slope_beyond_floating_point_is_refused(unit):
    with pytest.raises(PrecisionError, match="range of floating point"):
        fit(np.array([1, 2, 3]) * unit, np.array([1, 2, 2]) / unit)
