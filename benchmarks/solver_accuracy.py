"""Correct digits on the NIST regression sets: python benchmarks/solver_accuracy.py"""

import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression

from linreg_helpers.solvers import fit, teaching

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.solvers.reference import NIST, NIST_SETS, coefficients, digits, exact_solution, nist


def on_design_matrix(formula):
    return lambda X, y, intercept: formula(teaching.design_matrix(X) if intercept else X, y)


def scikit_learn(X, y, intercept):
    model = LinearRegression(fit_intercept=intercept).fit(X, y)
    return [*model.coef_, *([model.intercept_] * intercept)]


SOLVERS = {
    "limit": exact_solution,
    "`fit`": lambda X, y, intercept: coefficients(fit(X, y, intercept)),
    "`teaching.normal_equations`": on_design_matrix(teaching.normal_equations),
    "`teaching.qr`": on_design_matrix(teaching.qr),
    "`teaching.pseudoinverse`": on_design_matrix(teaching.pseudoinverse),
    "`numpy.linalg.lstsq`": on_design_matrix(lambda X, y: np.linalg.lstsq(X, y)[0]),
    "scikit-learn": scikit_learn,
}


def main():
    if not NIST.is_dir():
        sys.exit(f"Put NIST's linear regression files (Norris.dat and so on) in {NIST}.")
    sets = [nist(name) for name in NIST_SETS]
    print("| |", " | ".join(NIST_SETS), "|")
    print("|---" * (len(sets) + 1) + "|")
    for label, solve in SOLVERS.items():
        row = [digits(solve(X, y, intercept), true) for X, y, intercept, true, _ in sets]
        print(f"| {label} |", " | ".join(f"{value:.1f}" for value in row), "|")


if __name__ == "__main__":
    main()
