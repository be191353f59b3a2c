"""Time the checker, `evaluate` and `lambdify`, each against a peer in the same run.

    python benchmarks/proof_speed.py

Times are of the processor. Fails if the median verdict takes 0.1 s, or if ten times the rows take
`evaluate` more than 15 times as long.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import numpy as np
import sympy
from sympy.core.cache import clear_cache

from linreg_helpers.proof import check, evaluate, lambdify
from linreg_helpers.symbols import E, b, i, m, r, residual, sigma, w, x, y

SLOPE = "sum((x_i - xbar)(y_i - ybar))/sum((x_i - xbar)^2)"


def total(body: sympy.Expr) -> sympy.Expr:
    return sympy.Sum(body, (i, 1, m))


CHANCE = 1 / (1 + sympy.exp(-w * x[i] - b))
LOGISTIC = -total(y[i] * sympy.log(CHANCE) + (1 - y[i]) * sympy.log(1 - CHANCE))
DENSITY = sympy.exp(-(residual**2) / (2 * sigma**2)) / sympy.sqrt(2 * sympy.pi * sigma**2)
TRUE = [
    (E.diff(w), 2 * (w * total(x[i] ** 2) - total((y[i] - b) * x[i]))),
    (E.diff(b), 2 * (m * b - total(y[i] - w * x[i]))),
    (total(r[i] * residual**2).diff(b), -2 * total(r[i] * residual)),
    (total((y[i] - w * x[i]) ** 2 / x[i] ** 2).diff(w), 2 * m * w - 2 * total(y[i] / x[i])),
    (LOGISTIC.diff(w), total((CHANCE - y[i]) * x[i])),
    (-total(sympy.log(DENSITY)), m / 2 * sympy.log(2 * sympy.pi * sigma**2) + E / (2 * sigma**2)),
]


def seconds(work: Callable[..., Any], *args: Any) -> float:
    clear_cache()
    start = process_time()
    work(*args)
    return process_time() - start


def slope(xs: np.ndarray, ys: np.ndarray) -> Any:
    centred = xs - xs.mean()
    return centred @ (ys - ys.mean()) / (centred @ centred)


def main() -> None:
    claims = [*TRUE, *((left, 2 * right) for left, right in TRUE)]
    assert [check(*claim).status for claim in claims] == ["proved"] * 6 + ["refuted"] * 6
    verdict = median(seconds(check, *claim) for claim in claims)
    peer = median(seconds(sympy.simplify, left - right) for left, right in claims)
    print(f"median verdict: {1000 * verdict:.0f} ms, {verdict / peer:.2f} × sympy.simplify")

    exact = {}
    for rows in (342, 3420):
        xs, ys = np.random.default_rng(0).integers(170, 6300, (2, rows))
        exact[rows] = min(seconds(partial(evaluate, SLOPE, x=xs, y=ys)) for _ in range(5))
        peer = min(seconds(slope, xs * Fraction(1), ys * Fraction(1)) for _ in range(5))
        ratio = exact[rows] / peer
        print(f"evaluate, {rows} rows: {1000 * exact[rows]:.0f} ms, {ratio:.1f} × Fraction")

    xs, ys = np.random.default_rng(0).normal(size=(2, 10**6))
    ours, peer = (min(seconds(f, xs, xs + ys) for _ in range(5)) for f in (lambdify(SLOPE), slope))
    print(f"lambdify, a million rows: {1000 * ours:.0f} ms, {ours / peer:.1f} × NumPy")
    if verdict >= 0.1 or exact[3420] > 15 * exact[342]:
        raise SystemExit("Too slow.")


if __name__ == "__main__":
    main()
