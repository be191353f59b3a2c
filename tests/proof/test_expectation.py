"""Means and variances, for every m, under stated assumptions on the noise."""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
import sympy as sp

from linreg_helpers.proof import check, evaluate
from linreg_helpers.symbols import (
    Cov,
    Expect,
    Var,
    X,
    Y,
    b,
    b_star,
    epsilon,
    epsilon_col,
    i,
    j,
    m,
    n,
    r,
    sigma,
    u,
    w,
    w_hat,
    w_hat_star,
    w_star,
    x,
    x_bar,
    y,
    y_bar,
)


def total(body):
    return sp.Sum(body, (i, 1, m))


S = total((x[i] - x_bar) ** 2)
LEAST = total((y[i] - w_star * x[i] - b_star) ** 2)
FIT = [
    (y[i], w * x[i] + b + epsilon[i]),
    (w_star, total((x[i] - x_bar) * (y[i] - y_bar)) / S),
    (b_star, y_bar - w_star * x_bar),
]
CENTRED = (Expect(epsilon[i]), 0)
UNCORRELATED = (Cov(epsilon[i], epsilon[j]), sigma**2 * sp.KroneckerDelta(i, j))
MOMENTS = [
    (Expect(w_star), w),
    (Var(w_star), sigma**2 / S),
    (Var(b_star), sigma**2 * (1 / m + x_bar**2 / S)),
    (Cov(w_star, b_star), -x_bar * sigma**2 / S),
    (Expect(LEAST), (m - 2) * sigma**2),
]


@pytest.mark.parametrize(("left", "right"), MOMENTS, ids=str)
def test_the_moments_of_the_fit(left, right):
    verdict = check(left, right, using=[*FIT, CENTRED, UNCORRELATED])
    assert verdict.status_text == "Proved for every m"
    assert verdict.conditions == ("the xᵢ are not all equal", "there is nothing random in $x$")
    assert r"\delta_{ij}" in verdict._repr_markdown_()
    for wrong in (2 * right, right + sigma**2 / m):
        assert check(left, wrong, using=[*FIT, CENTRED, UNCORRELATED]).status == "refuted"


def test_they_agree_with_an_average_over_all_signs_of_the_noise():
    xs, fits = [1, 2, 4, 7], []
    for noise in product((-3, 3), repeat=4):
        ys = [2 * p + 5 + e for p, e in zip(xs, noise, strict=True)]
        slope = Fraction(4 * sum(map(int.__mul__, xs, ys)) - 14 * sum(ys), 4 * 70 - 14**2)
        offset = (sum(ys) - 14 * slope) / 4
        error = sum((q - slope * p - offset) ** 2 for p, q in zip(xs, ys, strict=True))
        fits.append((slope, (slope - 2) ** 2, (offset - 5) ** 2, (slope - 2) * (offset - 5), error))
    means = [sum(column) / 16 for column in zip(*fits, strict=True)]
    assert means == [evaluate(right, x=xs, w=2, sigma=3) for _, right in MOMENTS]


def test_no_assumption_is_built_in():
    assert check(Expect(w_star), w, using=FIT).status == "refuted"
    same_variance = (Var(epsilon[i]), sigma**2)
    assert check(*MOMENTS[1], using=[*FIT, CENTRED, same_variance]).status == "refuted"
    assert check(*MOMENTS[4], using=[*FIT, UNCORRELATED]).status == "refuted"
    assert "depends on the noise" in check(Var(y_bar), 0).obstacle
    assert check(Var(u), 0).conditions == ("there is nothing random in $u$",)


def test_linearity_needs_no_assumption():
    assert check(Expect(total(x[i] * epsilon[i] + b)), total(x[i] * Expect(epsilon[i])) + m * b)
    assert check(Var(epsilon[i]), Expect(epsilon[i] ** 2) - Expect(epsilon[i]) ** 2)
    assert check(Expect(epsilon[i] ** 2), Expect(epsilon[i]) ** 2).status == "refuted"


def test_noise_of_unequal_variance():
    noise = (Cov(epsilon[i], epsilon[j]), sp.KroneckerDelta(i, j) * sigma**2 / r[i])
    assert check(Var(total(r[i] * epsilon[i])), sigma**2 * total(r[i]), using=[noise])


def test_the_covariance_of_many_weights():
    inverse = (X.T * X).I
    using = [
        (Y, X * w_hat + epsilon_col),
        (w_hat_star, inverse * X.T * Y),
        (Expect(epsilon_col), sp.ZeroMatrix(m, 1)),
        (Var(epsilon_col), sigma**2 * sp.Identity(m)),
    ]
    residuals = Y - X * w_hat_star
    assert check(Expect(w_hat_star), w_hat, using=using)
    assert check(Var(w_hat_star), sigma**2 * inverse, using=using)
    assert check(Expect(residuals.T * residuals), (m - n) * sigma**2, using=using)
    assert check(Var(w_hat_star), sigma**2 * X.T * X, using=using).status == "refuted"


def test_what_the_assumptions_leave_open_is_not_proved():
    using = [CENTRED, UNCORRELATED]
    assert not check(Expect(epsilon[i] ** 4), sigma**4, using=using)
    assert not check(Expect(epsilon[i] ** 3), 0, using=using)
    assert not check(Expect(sp.Abs(epsilon[i])), sigma, using=using)
    assert "δᵢⱼ" in check(Var(epsilon[i]), 0, using=[(Cov(epsilon[i], epsilon[j]), 0)]).obstacle


def test_the_examples_in_the_manual_run():
    manual = (Path(__file__).parents[2] / "docs/reference/proofs.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names)
    assert evaluate(names["slope"], x=[1, 2, 3], y=[1, 2, 2]) == Fraction(11, 14)
