"""Exact least squares and the NIST files, sharing no code with the solvers."""

import math
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy

NIST = Path(__file__).resolve().parents[3] / "shared" / "data" / "nist"
NIST_SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST_SETS += [f"Wampler{k}" for k in range(1, 6)]
outside = pytest.mark.skipif(
    not NIST.is_dir(), reason="NIST's files are not in ../shared/data/nist"
)


def exact_solution(X, y, intercept=True):
    """ŵ (b last) for exactly the stored numbers, or None if it is not unique."""
    columns = [*np.reshape(X, (len(y), -1)).T, *([np.ones(len(y))] * intercept), np.asarray(y)]
    whole, scales = [], []
    for column in columns:
        ratios = [value.as_integer_ratio() for value in column.tolist()]
        scales.append(math.lcm(*{denominator for _, denominator in ratios}))
        whole.append([top * (scales[-1] // bottom) for top, bottom in ratios])
    table, n = np.array(whole, dtype=object), len(columns) - 1
    gram = table[:n] @ table.T
    rows = [[Fraction(gram[i, j], scales[j]) for j in range(n + 1)] for i in range(n)]
    for k in range(n):
        if rows[k][k] == 0:
            return None
        pivot = rows[k] = [value / rows[k][k] for value in rows[k]]
        for i in set(range(n)) - {k}:
            rows[i] = [a - rows[i][k] * b for a, b in zip(rows[i], pivot, strict=True)]
    return [row[-1] for row in rows]


def coefficients(result):
    return [*result.w, *([result.b] * result.intercept)]


def digits(found, true):
    """Correct digits of the worst coefficient, from 0 to 15. A true 0 is compared absolutely."""
    if not np.isfinite(np.array(found, float)).all():
        return 0.0
    error = max(abs(Fraction(a) - b) / (abs(b) or 1) for a, b in zip(found, true, strict=True))
    return max(0.0, -math.log10(max(error, 1e-15)))


def nist(name):
    """X, y, whether there is an intercept, the certified ŵ (b last) and the certified R²."""
    text = (NIST / f"{name}.dat").read_text()
    certified = {int(k): Fraction(v) for k, v in re.findall(r"^\s+B(\d+)\s+(\S+)", text, re.M)}
    table = np.loadtxt(text.splitlines()[60:])
    y, X = table[:, 0], table[:, 1:]
    if X.shape[1] == 1:
        X = np.column_stack([X[:, 0] ** k for k in range(1, max(certified) + 1)])
    w_hat = [certified[k] for k in sorted(certified, key=lambda k: (k == 0, k))]
    return X, y, 0 in certified, w_hat, float(re.search(r"R-Squared\s+(\S+)", text)[1])


def certified_errors(name):
    """The standard deviations of ŵ (b last), and that of the residuals."""
    text = (NIST / f"{name}.dat").read_text()
    found = {int(k): Fraction(v) for k, v in re.findall(r"^\s+B(\d+)\s+\S+\s+(\S+)", text, re.M)}
    sigma = Fraction(re.search(r"Standard Deviation +(\d\S+)", text)[1])
    return [*(found[k] for k in sorted(found, key=lambda k: (k == 0, k))), sigma]


def exact_errors(X, y, intercept=True, weights=None):
    """The same for exactly the stored numbers, rounded only at the square root."""
    X, y, weights = _exact_problem(X, y, intercept, weights)
    inverse = (X.T * weights * X).inv(method="LU")
    r = y - X * (inverse * (X.T * weights * y))
    variance = (r.T * weights * r)[0] / (sum(map(bool, weights.diagonal())) - X.cols)
    return [Fraction(str(sympy.sqrt((variance * v).n(40)))) for v in [*inverse.diagonal(), 1]]


def exact_penalised(X, y, intercept, weights, ridge):
    """ŵ = (XᵀWX + λP)⁻¹XᵀWY, where P is the identity with a 0 in the place of b."""
    X, y, weights = _exact_problem(X, y, intercept, weights)
    P = sympy.diag(*[1] * (X.cols - 1), 0 if intercept else 1)
    system = X.T * weights * X + sympy.Rational(ridge) * P
    return [Fraction(v.p, v.q) for v in system.LUsolve(X.T * weights * y)]


def _exact_problem(X, y, intercept, weights):
    def exact(values):
        return sympy.Matrix(np.frompyfunc(sympy.Rational, 1, 1)(np.asarray(values, float)).tolist())

    design = np.column_stack([X, np.ones(len(y))] if intercept else [X])
    return (
        exact(design),
        exact(y),
        sympy.diag(*exact(np.ones(len(y)) if weights is None else weights)),
    )


def wampler(number):
    """X, y and the true ŵ of Wampler's five quintics (JASA 65, 1970), as NIST numbers them."""
    w_hat = [Fraction(1, 10**k if number == 2 else 1) for k in (1, 2, 3, 4, 5, 0)]
    X = np.arange(21)[:, None] ** np.arange(1, 6)
    half = [759, -2048, 2048, -2048, 2523, -2048, 2048, -2048, 1838, -2048]
    errors = np.array([*half, 2048, *half[::-1]])  # at right angles to every quintic
    y = X @ w_hat[:5] + w_hat[5] + errors * (100 ** (number - 3) if number > 2 else 0)
    return X.astype(float), y.astype(float), w_hat
