"""Data with many best fits."""

import tracemalloc

import numpy as np
import pytest

from linreg_helpers.solvers import NoUniqueFit, PrecisionError, fit, prepare, teaching

DUMMIES = [[1, 1, 0], [2, 1, 0], [4, 1, 0], [1, 0, 1], [3, 0, 1], [5, 0, 1]], [3, 5, 8, 7, 10, 15]


def hidden(kind, m):
    """Columns 1 and 3 depend on each other, and column 2 has no part in it."""
    t, other, y = np.random.default_rng(0).normal(size=(3, m))
    X = {
        "multiple": lambda: [t, other, t / 3],
        "kelvin": lambda: [t, other, t + 273.15],
        "timestamps": lambda: [t, other, 1.7e9 + 60 * t],
        "float32": lambda: np.float32([t, other, 1.8 * t + 32]),
        "spreadsheet": lambda: [t, other, [float(f"{v:.15g}") for v in t / 7 + 1000]],
    }[kind]()
    return np.transpose(X), y


@pytest.mark.parametrize("m", [5, 20_000])
@pytest.mark.parametrize("kind", ["multiple", "kelvin", "timestamps", "float32", "spreadsheet"])
def test_dependence_hidden_by_rounding(kind, m):
    with pytest.raises(NoUniqueFit, match="“x₁”, “x₃” are linearly.*many best fits.*pseudoinverse"):
        fit(*hidden(kind, m))


@pytest.mark.parametrize("method", ["auto", "normal_equations", "qr", "exact"])
def test_the_dummy_trap(method):
    with pytest.raises(NoUniqueFit, match="columns “x₂”, “x₃” are linearly dependent"):
        fit(*DUMMIES, method=method)
    assert fit(*DUMMIES, intercept=False, method=method).b == 0


@pytest.mark.parametrize("x", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [0] * 3, np.full(60_000, 0.1)])
def test_a_constant_column(x):
    with pytest.raises(NoUniqueFit, match="“x” are constant.*many best fits"):
        fit(x, np.arange(len(x)))


def test_without_an_intercept_only_zero_is_a_useless_constant():
    assert fit([2, 2], [1, 3], intercept=False).w == [1]
    with pytest.raises(NoUniqueFit, match="constant at zero"):
        fit([0, 0], [1, 3], intercept=False)


def test_too_few_rows():
    with pytest.raises(NoUniqueFit, match="too few rows: 3 unknowns.* only 2"):
        fit([[1, 2], [3, 5]], [1, 2])


def test_prepare_accepts_data_with_many_best_fits():
    assert prepare([[1, 1, 2]], [3]).X.shape == (1, 3)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        DUMMIES,
        ([2, 2, 2], [1, 2, 4]),
        ([0, 0], [1, 2]),
        ([[1, 2, 3], [3, 5, 4]], [1, 2]),
        ([2], [5]),
    ]
    + [hidden(kind, 30) for kind in ("multiple", "kelvin", "float32")],
)
def test_the_pseudoinverse_picks_the_shortest_best_fit(X, y):
    result, design = fit(X, y, method="pseudoinverse"), teaching.design_matrix(X)
    shortest = np.linalg.lstsq(design, y, rcond=1e-7)[0]
    assert [*result.w, result.b] == pytest.approx(shortest)
    assert result.residuals == pytest.approx(y - design @ shortest)
    assert "many best fits" in repr(result)


def test_the_pseudoinverse_gives_a_best_fit_or_says_that_it_cannot():
    X, y = hidden("timestamps", 30)
    try:
        result = fit(X * [1, 1e-25, 1], y, method="pseudoinverse")
    except PrecisionError as error:
        assert "Centre and scale" in str(error)
    else:
        assert result.sse == pytest.approx(fit(X[:, :2], y).sse)


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize(("offset", "blamed"), [(0, False), (32, True)])
def test_the_column_of_ones_is_blamed_only_if_it_plays_a_part(method, offset, blamed):
    X = [[cm, 10 * cm + offset] for cm in (1.5, 2.25, 3.5, 7.0)]
    with pytest.raises(NoUniqueFit, match="linearly dependent") as raised:
        fit(X, [1, 2, 2, 5], method=method)
    assert ("column of ones" in str(raised.value)) == blamed


def test_the_pseudoinverse_takes_a_wide_table_in_little_memory():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(50, 20_000)), random.normal(size=50)
    tracemalloc.start()
    result = fit(X, y, method="pseudoinverse")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 * X.nbytes
    assert result.w == pytest.approx(np.linalg.lstsq(teaching.design_matrix(X), y)[0][:-1])


@pytest.mark.parametrize(
    ("X", "y"),
    [DUMMIES, ([2, 2, 2], [1, 2, 4]), ([[1, 2, 3], [3, 5, 4]], [1, 2]), hidden("float32", 30)],
)
def test_descent_reaches_one_of_many_best_fits(X, y):
    best = fit(X, y, method="pseudoinverse").predict(X)
    result = fit(X, y, method="gradient_descent")
    assert result.predict(X) == pytest.approx(best, abs=1e-6) and "many best fits" in repr(result)
