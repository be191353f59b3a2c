"""σ, standard errors, and the summary."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.data.builtin import blackboard, penguins
from linreg_helpers.errors import InputError
from linreg_helpers.solvers import METHODS, fit
from linreg_helpers.solvers.students_t import critical_t, two_tails
from tests.solvers.reference import (
    NIST_SETS,
    certified_errors,
    digits,
    exact_errors,
    nist,
    outside,
    wampler,
)


def errors(result):
    return [*result.summary().se, result.sigma]


@outside
@pytest.mark.parametrize("name", NIST_SETS)
def test_nists_certified_standard_deviations(name):
    X, y, intercept, *_ = nist(name)
    found, certified = errors(fit(X, y, intercept)), certified_errors(name)
    assert digits(found, certified) >= digits(exact_errors(X, y, intercept), certified) - 0.3


@pytest.mark.parametrize("number", [1, 3, 5])
def test_wamplers_quintics(number):
    X, y, _ = wampler(number)
    assert digits(errors(fit(X, y)), exact_errors(X, y)) >= 14.5


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.integers(0, 2**32), st.integers(0, 9), st.integers(0, 150), st.booleans(), st.booleans())
def test_offsets_scales_and_weights_cost_no_digits(seed, offset, scale, intercept, weighted):
    random = np.random.default_rng(seed)
    X = (random.normal(size=(7, 2)) + 10.0**offset) * 10 ** random.uniform(-scale, scale, 2)
    y = random.normal(size=7) * 10 ** random.uniform(-scale, scale)
    weights = np.append(0, random.uniform(0.01, 50, 6)) if weighted else None
    found = errors(fit(X, y, intercept, weights=weights))
    assert digits(found, exact_errors(X, y, intercept, weights)) >= 14


@pytest.mark.parametrize("method", METHODS)
def test_the_penguins(method):
    result = fit(penguins(), method=method)
    assert digits(errors(result), exact_errors(penguins().X, penguins().y)) >= 10
    summary = result.summary()
    assert (summary.low[0], summary.high[0]) == pytest.approx((46.70, 52.67), abs=0.005)
    assert summary.f == pytest.approx(summary.t[0] ** 2)
    assert "[46.7, 52.67]" in repr(summary) and "394" in summary._repr_html_()


@pytest.mark.parametrize("t", [0, 0.3, 2, 40, 1e9])
def test_students_t_where_it_has_a_closed_form(t):
    assert two_tails(t, 1) == pytest.approx(2 / math.pi * math.atan2(1, t), rel=1e-13, abs=0)
    root = math.sqrt(2 + t * t)
    assert two_tails(-t, 2) == pytest.approx(2 / root / (root + t), rel=1e-13, abs=0)


@pytest.mark.parametrize("t", [1e-9, 1, 5, 20, 37, 1000, math.inf])
def test_students_t_nears_the_gaussian(t):
    assert two_tails(t, 10**9) == pytest.approx(math.erfc(t / math.sqrt(2)), rel=1e-3, abs=0)


def test_the_95_percent_points():
    assert critical_t(0.95, 1) == pytest.approx(math.tan(0.475 * math.pi), rel=1e-13)
    assert critical_t(0.95, 10**7) == pytest.approx(1.959964)


@pytest.mark.parametrize(
    ("arguments", "settings", "why"),
    [
        (([1, 2], [1, 3]), {}, "none is left"),
        (([1, 2], [1, 3]), {"method": "exact"}, "none is left"),
        ((blackboard(),), {"weights": [1, 0, 1]}, "none is left"),
        ((blackboard(),), {"ridge": 1}, "ridge"),
        (([2, 2, 2, 2], [1, 2, 3, 4]), {"method": "pseudoinverse"}, "many best fits"),
    ],
)
def test_what_is_undefined_is_shown_so(arguments, settings, why):
    result = fit(*arguments, **settings)
    summary = result.summary()
    numbers = [result.sigma, result.se_b, *result.se_w, *summary.t, *summary.p, *summary.low]
    assert np.isnan([*numbers, summary.f]).all()
    assert why in repr(summary) and repr(summary).count("undefined") >= 8
    assert "nan" not in repr(summary)
    with pytest.raises(InputError, match=f"no intervals.*{why}"):
        result.interval(1)


def test_the_summary_prints_only_what_it_explains():
    text = repr(fit(penguins()).summary())
    assert "σ̂ = 394.3" in text and "<\N{NO-BREAK SPACE}0.0001" in text
    assert "σ =" not in text and "F =" not in text and "e-" not in text


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize(("m", "d", "level"), [(3, 1, 0.95), (9, 3, 0.5), (40, 2, 0.9999)])
def test_intervals_agree_with_statsmodels(method, intercept, weighted, m, d, level):
    random = np.random.default_rng(m)
    X, new, y = random.normal(5, 2, (m, d)), random.normal(5, 9, (5, d)), random.normal(size=m)
    weights = random.uniform(0.1, 9, m) if weighted else None
    new_weights = random.uniform(0.1, 9, 5) if weighted else None
    design = sm.add_constant if intercept else np.asarray
    peer = sm.WLS(y, design(X), weights if weighted else 1).fit()
    peer = peer.get_prediction(design(new), weights=new_weights)
    result = fit(X, y, intercept, method, weights=weights)
    for kind in ("confidence", "prediction"):
        found = np.transpose(result.interval(new, kind, level, weights=new_weights))
        assert found == pytest.approx(peer.conf_int(kind == "prediction", 1 - level), rel=1e-9)


def test_an_interval_for_one_x_keeps_its_digits_far_from_zero():
    margin = math.tan(0.475 * math.pi) * math.sqrt(1 / 6 * (1 + 1 / 3 + 4 / 2))
    for offset in (0, 10**15):
        result = fit(offset + np.array([1, 2, 3]), [1, 2, 2])
        low, high = result.interval(offset + 4, "prediction")
        assert (low, high) == pytest.approx((8 / 3 - margin, 8 / 3 + margin), rel=1e-13)
        assert isinstance(low, float)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kind": "mean"}, "'confidence'.*'prediction'"),
        *(({"level": bad}, "between 0 and 1") for bad in (95, 0, 1, "0.9", math.nan)),
        *(({"kind": "prediction", "weights": bad}, "its weight") for bad in (None, 0, [1, 2, 3])),
    ],
)
def test_bad_settings_of_an_interval(settings, message):
    with pytest.raises(InputError, match=message):
        fit(blackboard(), weights=[1, 2, 3]).interval([4, 5], **settings)


def test_later_changes_to_the_arrays_give_no_wrong_errors():
    for m in (10, 60_000):
        X, y = np.random.default_rng(0).normal(size=(2, m))
        result, right = fit(X, y), fit(X, y).se_b
        X *= 2
        if m == 10:
            assert result.se_b == right
        else:
            with pytest.raises(InputError, match="changed since this fit"):
                result.summary()


def test_many_rows():
    x, y = np.random.default_rng(0).normal(size=(2, 60_000))
    result, S = fit(x + 3, y), np.var(x) * len(x)
    assert result.se_w[0] == pytest.approx(result.sigma / math.sqrt(S), rel=1e-12)
    at_zero = math.sqrt(1 / len(x) + (x.mean() + 3) ** 2 / S)
    assert result.se_b == pytest.approx(result.sigma * at_zero, rel=1e-12)


def test_rounding_is_not_taken_for_noise():
    assert "mean nothing" in repr(fit([0.1, 0.2, 0.3, 0.7], [0.3, 0.6, 0.9, 2.1]).summary())
