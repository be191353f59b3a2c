"""`evaluate` and `lambdify` give one value, or one clear error."""

from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from linreg_helpers.errors import InputError
from linreg_helpers.formula.faults import Budget
from linreg_helpers.proof import evaluate, lambdify
from linreg_helpers.symbols import i, m, r, x

SLOPE = "sum(y_i (x_i - xbar))/(sum(x_i^2) - sum(x_i)^2/m)"
NORMAL = "(X^T X)^-1 X^T Y"
RANDOM = np.random.default_rng(0)
XS, YS = RANDOM.uniform(1, 9, (2, 40))
TABLE = np.column_stack([XS, XS**2, np.ones(40)])


def test_evaluate_is_exact():
    assert evaluate(SLOPE, x=[1, 2, 3], y=[1, 2, 2]) == sp.Rational(1, 2)
    assert evaluate("sum(x_i)", x=[0.1, 0.2, Fraction(1, 3)]) == sp.Rational(19, 30)
    assert evaluate("sqrt(w/12) + ln(b)", w=1, b=2) == sp.sqrt(3) / 6 + sp.log(2)
    assert evaluate("X^+", X=[[1, 2], [2, 4]]) == sp.Matrix([[1, 2], [2, 4]]).pinv()


def test_the_work_of_evaluate_is_linear_in_the_rows(monkeypatch):
    spent = []
    monkeypatch.setattr(Budget, "spend", lambda _, units=1: spent.append(units))

    def work(rows):
        spent.clear()
        assert evaluate(SLOPE, x=np.arange(rows), y=3 * np.arange(rows)) == 3
        return sum(spent)

    assert work(2000) < 11 * work(200)


@pytest.mark.parametrize(
    ("formula", "values", "expected"),
    [
        (SLOPE, {"x": XS, "y": YS}, np.polyfit(XS, YS, 1)[0]),
        ("sum_i(sum_j((x_i - x_j)^2))", {"x": XS}, 2 * 40**2 * XS.var()),
        ("sum(b)", {"x": XS, "b": 2}, 80),
        ("[sum(x_i); m]", {"x": XS}, [XS.sum(), 40]),
        ("sum(ln(y_i)/sqrt(x_i))", {"x": XS, "y": YS}, np.sum(np.log(YS) / np.sqrt(XS))),
        ("diff(sum(abs(y_i - w x_i)), w)", {"x": XS, "y": YS, "w": 1}, XS @ np.sign(XS - YS)),
        ("diff(sum((w x_i)^3), w, w)", {"x": XS, "w": 2}, 12 * np.sum(XS**3)),
        (sp.Sum(r[i] * x[i] * i, (i, 1, m)), {"x": XS, "r": YS}, XS * YS @ np.arange(1, 41)),
        (NORMAL, {"X": TABLE, "Y": YS}, np.polyfit(XS, YS, 2)[[1, 0, 2]]),
        ("sum((x_i v^T) v)", {"x": XS, "v": [1, 2]}, 5 * XS.sum()),
        ("w^(2 m)", {"x": XS, "w": 1.01}, 1.01**80),
        ("sum(xhat_i y_i)", {"X": TABLE, "Y": YS}, TABLE.T @ YS),
        ("diff(A v, v)", {"A": [[1, 2], [3, 4]], "v": [1, 1]}, [[1, 2], [3, 4]]),
        ("diff((w A)^-1, w)", {"A": [[1, 1], [0, 2]], "w": 1}, [[-1, 0.5], [0, -0.5]]),
        (SLOPE, {"x": 1.7e9 + np.arange(3), "y": [1000001, 1000001, 1000002]}, 0.5),
        (SLOPE, {"x": [1e-200, 2e-200, 3e-200], "y": [1, 2, 2]}, 5e199),
        (SLOPE, {"x": [1e200, 2e200, 3e200], "y": [1, 2, 2]}, 5e-201),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_both_agree_with_numpy(formula, values, expected):
    exact = np.array(evaluate(formula, **values), dtype=float).squeeze()
    for found in (exact, lambdify(formula)(**values)):
        np.testing.assert_allclose(found, expected, rtol=1e-9)


@pytest.mark.parametrize(
    ("formula", "values", "words"),
    [
        (SLOPE, {"x": [0.1, 0.1, 0.1], "y": [1, 2, 2]}, "division by zero"),
        ("sum(1/(x_i - xbar))", {"x": [0.1, 0.2, 0.3]}, "division by zero"),
        ("1/w", {"w": 0}, "division by zero"),
        ("ln(w)", {"w": -1}, "logarithm"),
        ("exp(exp(w))", {"w": 99}, "too large"),
        (NORMAL, {"X": [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]], "Y": [1, 2, 3]}, "no inverse"),
        ("xbar", {"x": np.ma.array([1, 2, 99], mask=[0, 0, 1])}, "masked"),
        ("xbar", {"x": [1, np.nan]}, "NaN"),
        ("xbar", {"x": []}, "x must be"),
        (SLOPE, {"x": [1, 2, 3], "y": [1, 2]}, "y must be m × 1"),
        (SLOPE, {"x": [1, 2, 3]}, "value for y"),
        ("tan(w)", {"w": 1}, "no rules"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_both_name_what_is_wrong(formula, values, words):
    with pytest.raises(InputError, match=words):
        evaluate(formula, **values)
    with pytest.raises(InputError, match=words):
        lambdify(formula)(**values)


def test_the_data_come_first_and_then_the_other_symbols():
    assert lambdify("ybar - w xbar")([1, 2, 3], [1, 2, 3], 2) == -2
    ridge = lambdify("(X^T X + lambda I)^-1 X^T Y")
    expected = np.linalg.solve(TABLE.T @ TABLE + 2 * np.eye(3), TABLE.T @ YS)
    assert ridge(TABLE, YS, lam=2) == pytest.approx(expected)
