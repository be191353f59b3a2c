"""Verdicts on chosen claims, among them those on which SymPy alone goes wrong."""

import pytest
import sympy as sp

from linreg_helpers.formula import FormulaError, ShapeError
from linreg_helpers.proof import check
from linreg_helpers.symbols import A, X, Y, b, i, j, k, m, n, v, w, w_hat, x, x_bar, y

SPREAD, SQUARES = "the xᵢ are not all equal", "the xᵢ are not all zero"
RANK = "XᵀX is invertible (rank X = d + 1)"


def total(body, index=i):
    return sp.Sum(body, (index, 1, m))


E = total((y[i] - w * x[i] - b) ** 2)

TRUE = [
    (0.1 * w + 2.5e-7, w / 10 + sp.Rational(1, 4_000_000)),
    ("sum(b)", "m b"),
    ("Sum(b, (i, 1, m))", "m*b"),
    ("sum(x_i - xbar)", "0"),
    ("sum_i(sum_j((x_i - x_j)^2))", "2 m sum(x_i^2) - 2 sum(x_i)^2"),
    ("Sum((x[i] - x[j])**2, (i, 1, m), (j, 1, m))", "2 m sum((x_i - xbar)^2)"),
    ("sum(x_i sum(x_i))", "sum(x_i)^2"),
    ("Sum(x[i + 1], (i, 0, m - 1))", "sum(x_i)"),
    ("Sum(x[i], (i, 1, 3))", "x_1 + x_2 + x_3"),
    ("sum(2 i x_i)", "2 sum(x_j j)"),
    ("Y^T X what", "what^T X^T Y"),
    ("(v^T v) X v", "X v v^T v"),
    ("Y^T Y", "sum(y_i^2)"),
    ("(A + Identity(n))**2", "A A + 2 A + I"),
    ("Sum(X[i, k]*v[k, 0], (k, 0, n - 1))", "(X*v)[i, 0]"),
    ("sum_k(1)", "m"),
    ("(Y.T*X*w_hat)[0, 0]", "w_hat.T*X.T*Y"),
    ("v[1]", "v[1, 0]"),
    ("(v.T*v)[0]", "norm(v)^2"),
    ("Matrix([[w, b]])*Matrix([u, t])", "w u + b t"),
    ("Matrix([[w], [b]])", "[w; b]"),
    ("Matrix([[w]])", "w"),
    ("[[1, 2], [3, 4]]", "[1, 2; 3, 4]"),
    ("[[1; 3], [2; 4]]", "[1, 2; 3, 4]"),
    ("Sum((Y[i, 0] - X[i, :]*w_hat)**2, (i, 0, m - 1))", "norm(Y - X what)^2"),
    ("Sum(w[k], (k, 1, d))", "sum_k(w_k)"),
    ("w[m - 1]", "w m - w"),
    ("Derivative(Sum((y[i] - w*x[i])**2, (i, 1, m)), (w, 2))", "2 sum(x_i^2)"),
    ("Sum(b, (i, 1, m)).doit()", "m b"),
    ("X.transpose()", "X^T"),
    ("$\\sum_{i=1}^m b$", "m b."),
    ("Trace(X.T*X)", "trace(X X^T)"),
    ("trace([w, 1; 2, b])", "w + b"),
    (sp.Trace(sp.Identity(n) + X.T * X), "n + trace(X X^T)"),
    ("Sum(1, (k, 1, n))", "d + 1"),
    ("diff(sum((w x_i)^3), w, 2)", "6 w sum(x_i^3)"),
    ("diff(sum(x_i^2), x_j)", "2 x_j"),
    ("diff(A v, v)", "A"),
    ("X^T (Y - X what) = 0", "X^T X what = X^T Y"),
    ("2 (m b - sum(y_i - w x_i)) = 0", "b = ybar - w xbar"),
    (E.diff(w), "2(w sum(x_i^2) - sum((y_i - b) x_i))"),
    (sp.Derivative(E, b), E.diff(b)),
    (total((total(x[i]) + total(y[i])) * x[i]), total(x[i]) ** 2 + total(x[i]) * total(y[i])),
    (total((x[i] - total(x[i]) / m) ** 2), total(x[i] ** 2) - m * x_bar**2),
    (total(0.5 * x[i]), total(x[i]) / 2),
    (Y.T * X * w_hat, w_hat.T * X.T * Y),
    (((Y - X * w_hat).T * (Y - X * w_hat)).diff(w_hat), 2 * X.T * (X * w_hat - Y)),
    ((v.T * A * v).diff(v), (A + A.T) * v),
    (total((Y[i - 1, 0] - (X * v)[i - 1, 0]) ** 2), (Y - X * v).T * (Y - X * v)),
    (sp.Eq(X.T * (X * v - Y), sp.ZeroMatrix(n, 1)), sp.Eq(X.T * X * v, X.T * Y)),
]

FALSE = [
    ("sum(b)", "b"),
    ("sum(x_i y_i)", "sum(x_i) sum(y_i)"),
    ("sum(ybar x_i)", "1/m sum(y_i x_i)"),
    ("sum(x_i sum(x_i))", "m sum(x_i^2)"),
    ("sum((x_i - xbar)^3)", "0"),
    ("(m-1)(m-2)(m-3)(m-4) sum(x_i)", "0"),
    ("Sum(x[i], (i, 2, m))", "sum(x_i)"),
    ("Sum(y[i + 1], (i, 1, m - 1))", "Sum(y[i], (i, 1, m - 1))"),
    ("sum(x_1)", "sum(x_i)"),
    ("sum(1/x_i)", "m/sum(x_i)"),
    ("sum(abs(x_i))", "sum(x_i)"),
    ("sqrt(w^2)", "w"),
    ("sum(i)", "m"),
    ("x_i", "x_j"),
    ("0.3333333333333333", "1/3"),
    ("(A B)^T", "A^T B^T"),
    ("A B", "B A"),
    ("(A B)^-1", "A^-1 B^-1"),
    ("(A^T A)^-1", "(A A^T)^-1"),
    ("trace(A A)", "trace(A A^T)"),
    ("v[1]", "v[0, 0]"),
    ("(v.T*v)[0]", "0"),
    ("X (X^T X)^-1 X^T Y", "Y"),
    ("v^T A z", "z^T A v"),
    ("diff(z^T A z, z)", "2 A z"),
    ("w^2 = w", "w = 1"),
    ("w b = 0", "w = 0"),
    ("sum(x_i) = 0", "sum(y_i) = 0"),
    ("w = 1", "w = w"),
    ("X what = Y", "X^T X what = X^T Y"),
    ("b = ybar - w xbar", "b = ybar + w xbar"),
    ("w sum(x_i^2) = sum(x_i y_i)", "w = sum(y_i)/sum(x_i)"),
    (total(b * x[i]).subs(b, y[i]), y[i] * total(x[i])),
    (total(x[sp.Symbol("i")]), total(x[i])),
    (sp.Sum(x[j], (j, 1, i), (i, 1, m)), m * total(x[i])),
    (sp.Sum(X[0, k], (k, 0, n - 1)), sp.Sum(X[0, k], (k, 1, n - 1))),
]

UNDECIDED = [
    ("sum(i)", "m (m + 1)/2"),
    ("1/sum(x_i - xbar)", "1/sum(x_i - xbar)"),
    ("(v v^T)^-1 v v^T", "I"),
    ("Sum(y[i + 1], (i, 1, m))", "sum(y_i)"),
    (sp.sin(w) ** 2 + sp.cos(w) ** 2, 1),
    ((1 / 3) * w, w / 3),
    (sp.oo, sp.oo),
    (sp.nan, sp.nan),
    (sp.Symbol("p", commutative=False) * w, w),
]


@pytest.mark.parametrize(("left", "right"), TRUE, ids=str)
def test_proved(left, right):
    verdict = check(left, right)
    assert (verdict.status, verdict.conditions) == ("proved", ())


@pytest.mark.parametrize(("left", "right"), FALSE, ids=str)
def test_refuted(left, right):
    verdict = check(left, right)
    assert verdict.status == "refuted" and not verdict
    assert verdict.counterexample.left != verdict.counterexample.right
    assert "Left side" in verdict._repr_markdown_()


@pytest.mark.parametrize(("left", "right"), UNDECIDED, ids=str)
def test_undecided(left, right):
    verdict = check(left, right)
    assert verdict.status == "undecided" and verdict.obstacle and not verdict


@pytest.mark.parametrize(
    ("left", "right", "condition"),
    [
        (
            "sum(y_i (x_i - xbar))/(sum(x_i^2) - sum(x_i)^2/m)",
            "sum((x_i - xbar)(y_i - ybar))/sum((x_i - xbar)^2)",
            SPREAD,
        ),
        ("w sum((x_i - xbar)^2) = 0", "w = 0", SPREAD),
        ("w sum(x_i^2) = sum(x_i y_i)", "w = sum(x_i y_i)/sum(x_i^2)", SQUARES),
        ("X^T X what = X^T Y", "what = (X.T*X)**-1 X^T Y", RANK),
        ("(2 X^T X/m)^-1", "m/2 (X^T X)^-1", RANK),
        ("(X (X^T X)^-1 X^T)^2", "(X (X^T X)^-1 X^T)^T", RANK),
        ((X.T * X).I * X.T * (X * v + Y), v + (X.T * X).I * X.T * Y, RANK),
        ("(A^T)^-1", "(A^-1)^T", r"$\mathbf{A}^{\mathsf{T}}$ is invertible"),
        ("w/w", "1", r"$w \neq 0$"),
        ("(m - 1)/(m - 1)", "1", r"$m - 1 \neq 0$"),
        ("diff(1/(1 + w), w)", "-(1 + w)^-2", r"$1 + w \neq 0$"),
    ],
    ids=str,
)
def test_conditions_are_stated(left, right, condition):
    verdict = check(left, right)
    assert (verdict.status, verdict.conditions) == ("proved", (condition,))
    assert condition in repr(verdict) and condition in verdict._repr_markdown_()


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("X^-1 X v", "v"),
        ("X.I*X*v", "v"),
        ("X + X^T", "X"),
        ("X Y", "Y"),
        ("v^T v", "v v^T"),
        ("Y/X", "v"),
        ("A + 1", "A"),
        (X + X.T, X),
        (X * Y, Y),
        (sp.MatMul(sp.Inverse(sp.MatrixSymbol("X", m, n)), X, v), v),
    ],
    ids=str,
)
def test_shape_errors_are_named(left, right):
    with pytest.raises(ShapeError, match="shape"):
        check(left, right)


@pytest.mark.parametrize("matrix", [X, X.T, X.T.T, 2 * X], ids=str)
def test_sympy_cannot_cancel_an_inverse_that_does_not_exist(matrix):
    with pytest.raises(ValueError):
        check(matrix.I * matrix, sp.Identity(matrix.cols))
    with pytest.raises(ValueError):
        check(matrix**-1 * matrix, sp.Identity(matrix.cols))


def test_an_equation_that_sympy_has_evaluated_is_refused():
    with pytest.raises(FormulaError, match="True or False"):
        check(sp.Eq(X.T * (X * v - Y), 0), "X^T X v = X^T Y")


def test_the_counterexample_has_the_fewest_samples():
    assert check("sum(b)", "b").counterexample.values["m"] == 2
    assert check("sum((x_i - xbar)^3)", "0").counterexample.values["m"] == 3


def test_a_hypothesis_is_applied_after_differentiating():
    assert check("diff(b^2, w)", "0", using=["b = w"])
    assert check("diff(b^2, w)", "2 w", using=["b = w"]).status == "refuted"
    assert check("diff(v^T X^T X v, v, v)", "0", using=["X v = 0"]).status == "refuted"


def test_a_hypothesis_does_not_prove_too_much():
    assert check("v = 0", using=["X v = 0"]).status == "refuted"
    assert check("sum(x_i y_i) = 0", using=["sum(x_i) = 0"]).status == "refuted"
    assert not check("X^+ X = I", using=["X X^+ X = X"])
    assert not check("b/b", "1", using=["b = 0"])


def test_an_argument_is_not_captured_by_a_sum():
    names = {"g(b)": "sum(b x_i)"}
    assert check("g(y_i)", "y_i sum(x_j)", names=names)
    assert check("sum(g(y_i))", "sum(x_i y_i)", names=names).status == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "sum((x_i + y_i + w + b + u + t + c + xbar)^18)",
        "(A + B + A^T + B^T)^30",
        "Sum(x[i], (i, 1, 10^20))",
        "det(" * 9 + "A" + ")" * 9,
        "inv(A + " * 15 + "B" + ")" * 15,
        "diff(v^T A^9 v /(w + b), " + "w, b, " * 20 + "v)",
        "sum(" * 16 + "w" + ")" * 16,
        "w^m^m^m",
        "Sum(1/(i + w), (i, 1, 3000))",
        "diff(1/(1 + w^2)" + ", w, 4" * 5 + ")",
        "Identity(12)^30",
        "det([sqrt(2), ln(3), exp(w); sqrt(3), w, ln(5); b, exp(b), sqrt(7)]^-3)",
        "ln(99999999999999999999999999989 * 99999999999999999999999999973 w^2)",
    ],
)
def test_heavy_work_ends_at_the_budget(text):
    assert check(f"2 * {text}", text).status != "proved"


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("(A B)^-1", "B^-1 A^-1"),
        ("(A B A^T)^-1", "(A^-1)^T B^-1 A^-1"),
        ("(A^T A)^-1 A^T", "A^-1"),
        ("(A^2)^-1", "A^-2"),
        ("(A^-1)^-1", "A"),
    ],
)
def test_the_inverse_of_a_product_of_square_matrices(left, right):
    verdict = check(left, right)
    assert verdict and any("is invertible" in condition for condition in verdict.conditions)


def test_entries_counted_from_the_wrong_end_are_explained():
    verdict = check("Y.T*Y", "Sum(Y[i, 0]**2, (i, 1, m))")
    assert verdict.status == "undecided" and "count from 0" in verdict.obstacle
