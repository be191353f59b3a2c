"""Correct digits on the NIST regression sets: python benchmarks/solver_accuracy.py"""

import sys
import warnings
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression
from statsmodels.regression.linear_model import OLS

from linreg_helpers.solvers import fit, teaching

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.solvers.reference import (
    NIST,
    NIST_SETS,
    certified_errors,
    coefficients,
    digits,
    exact_errors,
    exact_solution,
    nist,
)


def on_design_matrix(formula):
    return lambda X, y, intercept: formula(teaching.design_matrix(X) if intercept else X, y)


def scikit_learn(X, y, intercept):
    model = LinearRegression(fit_intercept=intercept).fit(X, y)
    return [*model.coef_, *([model.intercept_] * intercept)]


def our_errors(X, y, intercept):
    result = fit(X, y, intercept)
    return [*result.summary().se, result.sigma]


def statsmodels_errors(X, y, method):
    result = OLS(y, X).fit(method=method)
    return [*result.bse, np.sqrt(result.scale)]


SOLVERS = {
    "limit": exact_solution,
    "`fit`": lambda X, y, intercept: coefficients(fit(X, y, intercept)),
    "`teaching.refined`": on_design_matrix(teaching.refined),
    "`teaching.normal_equations`": on_design_matrix(teaching.normal_equations),
    "`teaching.qr`": on_design_matrix(teaching.qr),
    "`teaching.pseudoinverse`": on_design_matrix(teaching.pseudoinverse),
    "`numpy.linalg.lstsq`": on_design_matrix(lambda X, y: np.linalg.lstsq(X, y)[0]),
    "scikit-learn": scikit_learn,
    "statsmodels": on_design_matrix(lambda X, y: OLS(y, X).fit().params),
}
ERRORS = {
    "limit": exact_errors,
    "`fit`": our_errors,
    "statsmodels": on_design_matrix(lambda X, y: statsmodels_errors(X, y, "pinv")),
    'statsmodels, `method="qr"`': on_design_matrix(lambda X, y: statsmodels_errors(X, y, "qr")),
}


def table(title, solvers, certified):
    print(f"\n| {title} |", " | ".join(NIST_SETS), "|")
    print("|---" * (len(NIST_SETS) + 1) + "|")
    for label, solve in solvers.items():
        row = [digits(solve(*nist(name)[:3]), certified(name)) for name in NIST_SETS]
        print(f"| {label} |", " | ".join(f"{value:.1f}" for value in row), "|")


def main():
    if not NIST.is_dir():
        sys.exit(f"Put NIST's linear regression files (Norris.dat and so on) in {NIST}.")
    warnings.simplefilter("ignore")  # statsmodels', on Filip
    table("coefficients", SOLVERS, lambda name: nist(name)[3])
    table("standard errors and σ", ERRORS, certified_errors)


if __name__ == "__main__":
    main()
