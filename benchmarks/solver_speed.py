"""`fit` beside NumPy and scikit-learn on large data: python benchmarks/solver_speed.py

The solvers take turns, and each one's best time counts. `fit` is timed with its input checks, and
`lstsq` on a design matrix that is built beforehand. Digits are those of the worst coefficient,
against the accurate solver, which the tests hold to exact fractions.
"""

import time
import tracemalloc

import numpy as np
from sklearn.linear_model import LinearRegression

from linreg_helpers.solvers import fit, prepare, teaching
from linreg_helpers.solvers.accurate.centred import Centred
from linreg_helpers.solvers.accurate.refined_qr import refined_fit

ROUNDS = 5
PAUSE = 0.2  # seconds for the previous solver's BLAS threads to stop spinning


def sample(m, d):
    random = np.random.default_rng(0)
    X = random.normal(size=(m, d)) + random.uniform(-20, 20, d)
    return X, X @ random.normal(size=d) + 3 + random.normal(size=m)


def best_times(*solvers):
    times = np.empty((ROUNDS, len(solvers)))
    for turn in np.ndindex(times.shape):
        time.sleep(PAUSE)
        start = time.perf_counter()
        solvers[turn[1]]()
        times[turn] = time.perf_counter() - start
    return times.min(axis=0) * 1000


def compare(m, d, target):
    X, y = sample(m, d)
    design = teaching.design_matrix(X)
    ours, *peers = best_times(
        lambda: fit(X, y), lambda: np.linalg.lstsq(design, y), lambda: LinearRegression().fit(X, y)
    )
    tracemalloc.start()
    result = fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    true = refined_fit(Centred(prepare(X, y), True))
    error = abs(np.append(result.w, result.b) / np.append(true.w, true.b) - 1).max()
    print(
        f"| {m:,} | {d} | {ours:.1f} ms | {peers[0]:.1f} ms | {peers[1]:.1f} ms "
        f"| {min(peers) / ours:.1f}× | {target}× | {-np.log10(max(error, 1e-15)):.1f} "
        f"| {peak / X.nbytes:.2f} |"
    )


def growth(m, d):
    X, y = sample(m, d)
    print(f"m = {m:,}, d = {d}: {best_times(lambda: fit(X, y))[0] * 1e6 / m:.0f} ns per row")


if __name__ == "__main__":
    print("| m | d | `fit` | `lstsq` | scikit-learn | speed-up | target | digits | copies of X |")
    print("|---" * 9 + "|")
    compare(10**6, 1, target=1.5)
    compare(10**6, 20, target=2.5)
    compare(10**5, 200, target=3)
    print()
    for rows in (125_000, 500_000, 2_000_000):
        growth(rows, 20)
