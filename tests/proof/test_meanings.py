"""A verdict honours all that the reader assumes: facts, sizes, hypotheses, X⁺, x̂ᵢ and ŵ."""

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.formula import read, to_sympy
from linreg_helpers.proof import check
from linreg_helpers.symbols import (
    A,
    Diagonal,
    PositiveDiagonal,
    Rectangular,
    Symmetric,
    X,
    Y,
    b,
    c,
    i,
    lam,
    m,
    n,
    r,
    v,
    w,
    x,
    x_bar,
    y,
    y_bar,
)

SPREAD = "the xᵢ are not all equal"
W, D, S = PositiveDiagonal("W", m, m), Diagonal("D", m, m), Symmetric("S", n, n)
N, q = sp.symbols("N q")


def total(body, last=m):
    return sp.Sum(body, (i, 1, last))


@pytest.mark.parametrize(
    "fact", ["positive", "negative", "nonnegative", "nonzero", "integer", "even", "odd", "prime"]
)
@pytest.mark.parametrize("holds", [True, False])
def test_a_counterexample_meets_sympys_assumptions(fact, holds):
    p, column = (
        sp.Symbol("p", real=True, **{fact: holds}),
        sp.IndexedBase("g", real=True, **{fact: holds}),
    )
    values = check(p + total(column[i]) + m, 1).counterexample.values
    entries = values["g"] if values["g"].is_Matrix else [values["g"]]
    assert all(getattr(value, f"is_{fact}") == holds for value in [values["p"], *entries])


def test_positive_quantities():
    p = sp.Symbol("p", positive=True)
    assert check(sp.Eq(p * w, 0), sp.Eq(w, 0)).conditions == ()
    assert check(sp.Eq(p * w, 0), sp.Eq(w, 0))
    assert check(sp.Abs(total(r[i]), evaluate=False), total(r[i]))
    assert check(sp.Eq(p**2, 1), sp.Eq(p, 1))


@pytest.mark.parametrize(
    ("divisor", "conditions"),
    [
        (lam, ()),
        (sp.sqrt(lam) * sp.exp(b), ()),
        (sp.sqrt(total((x[i] - x_bar) ** 2)), (SPREAD,)),
        (total(r[i]), ()),
        (total(x[i] ** 2) + lam, ()),
        (total((x[i] - x_bar) ** 2) + lam, ()),
        (total(r[i]) * total(r[i] * x[i] ** 2) - total(r[i] * x[i]) ** 2, (SPREAD,)),
        (total(r[i] * x[i] ** 2), ("the xᵢ are not all zero",)),
        (total(x[i] ** 2) - lam, (r"$\sum_{i=1}^{m} x_{i}^{2} - \lambda \neq 0$",)),
        (total(1 / x[i]), (r"$x_{i} \neq 0$", r"$\sum_{i=1}^{m} \frac{1}{x_{i}} \neq 0$")),
    ],
    ids=str,
)
def test_dividing_an_equation_needs_only_what_can_fail(divisor, conditions):
    verdict = check((w * divisor, c), (w, c / divisor))
    assert (verdict.status, verdict.conditions) == ("proved", conditions)


@pytest.mark.parametrize(
    ("matrix", "conditions"),
    [
        (X.T * X + lam * sp.Identity(n), 0),
        (X.T * X - lam * sp.Identity(n), 1),
        (X.T * D * X + lam * sp.Identity(n), 1),
        (X.T * W * X, 1),
        (A + lam * sp.Identity(n), 1),
    ],
    ids=str,
)
def test_multiplying_an_equation_by_an_inverse(matrix, conditions):
    verdict = check((matrix * v, X.T * Y), (v, matrix.I * X.T * Y))
    assert verdict and len(verdict.conditions) == conditions


def test_a_written_out_system_is_solved_by_its_inverse():
    columns = [x[i] ** k for k in range(5)]
    H = sp.ImmutableMatrix(5, 5, lambda k, p: total(columns[k] * columns[p]))
    right = sp.ImmutableMatrix([total(column * y[i]) for column in columns])
    unknowns = sp.ImmutableMatrix(sp.symbols("p:5"))
    assert check((sp.MatMul(H, unknowns), right), (unknowns, sp.MatMul(sp.Inverse(H), right)))


@pytest.mark.parametrize(
    ("left", "right", "status"),
    [
        (sp.Derivative(v.T * S * v, v), 2 * S * v, "proved"),
        (S * A, A * S, "refuted"),
        (sp.MatMul(D, W), sp.MatMul(W, D), "proved"),
        (sp.MatMul(W.I, D, W), D, "proved"),
        (sp.Derivative((Y - X * v).T * W * (Y - X * v), v), 2 * X.T * W * (X * v - Y), "proved"),
        (Y.T * sp.DiagMatrix(Rectangular("r_col", m, 1)) * Y, total(r[i] * y[i] ** 2), "proved"),
        (Y.T * W * Y, Y.T * Y, "refuted"),
        (sp.Derivative(v.T * S * v, S), v * v.T, "undecided"),
        ("X X^+ X", "X", "proved"),
        ("X^T X X^+ Y", "X^T Y", "proved"),
        ("X^+", "(X^T X)^-1 X^T", "proved"),
        ("X^+ X", "I", "refuted"),
        ("xhat_i^T what", "wvec^T xvec_i + b", "proved"),
        ("xhat_i^T what", "wvec^T xvec_i", "refuted"),
        ("xhat_i^T what", "w x_i + b", "proved"),
        ("diff(norm(Y - X what)^2, b)", "-2 sum(y_i - wvec^T xvec_i - b)", "proved"),
        ("diff(what^T what, b)", "0", "refuted"),
        ("ones^T X (X^T X)^-1 X^T Y", "sum(y_i)", "proved"),
        (sp.Trace(sp.Identity(q)), q, "proved"),
        (sp.Trace(sp.MatrixSymbol("Z", m, q).T * sp.MatrixSymbol("Z", m, q)), q, "refuted"),
        (total(y[i], n), n * y_bar, "proved"),
        (total(y[i] + b, N), N * y_bar, "refuted"),
        (total(y[i], N), m * y_bar, "undecided"),
    ],
    ids=str,
)
def test_verdicts(left, right, status):
    assert check(left, right).status == status


def test_the_column_of_ones_is_named_when_a_proof_needs_it():
    verdict = check("ones^T (Y - X what) = 0", using=["X^T (Y - X what) = 0"])
    assert verdict and verdict.conditions == ("the last column of X is all ones",)


def test_the_writers_own_symbols_come_back():
    assert check(total(x[i] - x_bar, N), 0).status_text == "Proved for every N"
    beta, k = sp.Symbol("beta", positive=True), sp.Symbol("i")
    g, Z = sp.IndexedBase("g", integer=True), sp.MatrixSymbol("Z", N, q)
    for expr in (beta * sp.Sum(g[k], (k, 1, N)), Z.T * Z + beta * sp.Identity(q), S + W[0, 0] * A):
        assert to_sympy(read(expr)) == expr


@pytest.mark.parametrize(
    ("claim", "using", "status"),
    [
        ("sum(y_i) = w sum(x_i)", ["y_i = w x_i"], "proved"),
        ("xbar = c", ["x_i - c = 0"], "proved"),
        ("sum(y_i/x_i) = m w", ["y_i = w x_i"], "proved"),
        ("sum(y_i) = w", ["y_i = w x_i"], "refuted"),
        ("sum(x_i) = 0", ["x_1 = 0"], "refuted"),
        ("w^4 = 4", ["w^2 = 2"], "proved"),
    ],
    ids=str,
)
def test_a_hypothesis_holds_for_every_index(claim, using, status):
    assert check(claim, using=using).status == status


@pytest.mark.parametrize(
    "using",
    [
        ["w - 1 = 0", "w - 2 = 0"],
        ["w^2 = -1"],
        ["(w - 1)^2 = -1"],
        ["lambda = -1"],
        ["w b = 1", "w = 0"],
        ["x_i = 1", "sum(x_i) = 0"],
        ["sum(x_i^2) + 1 = 0"],
        ["A = I", "A = 0"],
    ],
    ids=str,
)
@pytest.mark.parametrize("claim", ["w = 7", "w = w"])
def test_contradictory_hypotheses_prove_nothing(claim, using):
    verdict = check(claim, using=using)
    assert verdict.status == "undecided" and "cannot all hold" in verdict.obstacle


def test_a_step_checked_at_one_size_proves_nothing_for_every_m():
    step = lh.illustrate("sum(y_i) = y_1 + y_2 + y_3", "Three terms.")
    for verdict in (check("m ybar", "y_1 + y_2 + y_3", using=[step]), check(step)):
        assert verdict.status_text == "Checked for m = 3 and d = 2 only"
