"""The functions that lessons are written with."""

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.formula import StepError
from linreg_helpers.symbols import X, b, i, m, w, x, x_bar, y
from tests.steps.mutation import assert_mutants_rejected

E = sp.Sum((y[i] - w * x[i] - b) ** 2, (i, 1, m))
BOARD = {"x": [1, 2, 3], "y": [1, 2, 2]}
SUBSTITUTED = "w sum(x_i^2) = sum(y_i x_i) - sum((ybar - w xbar) x_i)"


@pytest.fixture(scope="module")
def error():
    return lh.define(("E(w, b)", E), "The error.")


@pytest.fixture(scope="module")
def intercept(error):
    flat = lh.given("diff(E, b) = 0", "Flat.", names=error)
    return flat.then("b = 1/m sum(y_i - w x_i)", "Solve.").then(
        "= ybar - w xbar", "Means.", number=9
    )


@pytest.fixture(scope="module")
def slope(error, intercept):
    flat = lh.given("diff(E, w) = 0", "Flat.", names=error)
    step = flat.then(SUBSTITUTED, "Put in b.", using=intercept)
    step = step.then("w = (sum(y_i x_i) - sum(ybar x_i))/(sum(x_i^2) - xbar sum(x_i))", "Divide.")
    return step.then("sum(y_i (x_i - xbar))/sum((x_i - xbar)^2)", "Tidy.", number=14, book="3.7")


def test_a_step_shows_its_number_reason_status_and_conditions(slope):
    assert slope.latex.startswith(r"w = \frac") and slope.status_text == "Proved for every m"
    assert slope.notes == ("provided that the xᵢ are not all equal", "(3.7) in the book")
    assert repr(slope) == "(14) Tidy. [Proved for every m]"
    assert [step.kind for step in slope.chain] == ["given", "proved", "proved", "proved"]
    assert "using (9)" in slope.chain[1].notes


def test_conditions_are_inherited(slope):
    undone = slope.then("w sum((x_i - xbar)^2) = sum(y_i (x_i - xbar))", "Multiply.")
    assert undone.then("sum(x_i (y_i - ybar))", "Swap.").conditions == slope.conditions
    assert lh.prove("w = w", "Trivial.", using=slope).conditions == slope.conditions


def test_a_substitution_must_be_declared(slope):
    with pytest.raises(StepError, match="does not follow.*m = "):
        slope.chain[0].then(SUBSTITUTED, "Put in b.")


def test_an_undecided_line_fails_too():
    with pytest.raises(StepError, match="not proved"):
        lh.prove((sp.sin(w) ** 2 + sp.cos(w) ** 2, 1), "True, but beyond the checker.")


def test_changing_a_sign_or_factor_is_rejected(slope, intercept):
    normal = lh.given("X^T X what = X^T Y", "Normal equations.")
    steps = [
        *slope.chain[1:],
        *intercept.chain[1:],
        normal.then("what = (X^T X)^-1 X^T Y", "Invert."),
        lh.prove("(X v)^T (Y - X what) = 0", "A right angle.", using=normal),
        lh.illustrate("sum(y_i^2) = y_1^2 + y_2^2 + y_3^2", "Written out."),
    ]
    assert all(assert_mutants_rejected(step) for step in steps)


def test_only_a_proof_is_called_proved(error):
    small = lh.illustrate("sum(y_i) = y_1 + y_2 + y_3", "Written out.")
    steps = [
        error,
        lh.given("w = 1", "Suppose."),
        lh.state(r"w^2 \geq 0", "A square."),
        small,
        small.then("3 ybar", "The mean."),
        lh.refute("sum(b) = b", "A slip."),
    ]
    for step in steps:
        assert "Proved" not in lh.board(step)._repr_markdown_()
    for step in (steps[2], steps[5]):
        with pytest.raises(StepError):
            step.then("w", "Go on.")
    with pytest.raises(StepError):
        lh.prove("sum(y_i) = y_1 + y_2 + y_3", "At every size?", using=small)


def test_refute():
    example = lh.refute("sum(ybar x_i) = 1/m sum(y_i x_i)", "A slip.", **BOARD).counterexample
    assert (example.left, example.right) == (10, sp.Rational(11, 3))
    assert "not square" in lh.refute("(X^T X)^-1 X^T Y = X^-1 Y", "A slip.")._repr_markdown_()
    for values in ({}, {"m": 3, "b": 1}):
        with pytest.raises(StepError):
            lh.refute("sum(b) = m b", "True.", **values)


def test_the_pseudoinverse_gives_the_shortest_minimiser():
    lines = ["X X^+ X = X", "X^+ X X^+ = X^+", "(X X^+)^T = X X^+", "(X^+ X)^T = X^+ X"]
    penrose = [lh.given(line, "Penrose.") for line in lines]
    lh.prove("X^T X X^+ Y = X^T Y", "It solves the normal equations.", using=penrose)
    lh.prove("(X^+ Y)^T v = 0", "Perpendicular.", using=[*penrose, lh.given("X v = 0", "Null.")])


def test_blocks_absorb_the_intercept_and_give_back_the_line(slope):
    lh.prove("sum_k(w_k x_ik) + b = [wvec; b]^T [xvec_i; 1]", "The 1 comes last.")
    names = {"X": "[xcol, ones]", "w_star": slope.rhs}
    step = lh.prove("(X^T X)^-1 X^T Y = [w_star; ybar - w_star xbar]", "d = 1.", names=names)
    assert step.conditions == slope.conditions


def test_sympy_solves_once_the_sums_are_split(slope, intercept):
    [b_solved] = sp.solve(lh.split_sums(E.diff(b)), b, simplify=False)
    [w_solved] = sp.solve(lh.split_sums(E.diff(w).subs(b, b_solved)), w, simplify=False)
    assert lh.check(b_solved, intercept.rhs) and lh.check(w_solved, slope.rhs)


def test_show_writes_as_a_teacher_does():
    assert lh.show("E(w, b)", E).latex == r"E(w, b) = \sum_{i=1}^{m} (y_{i} - w x_{i} - b)^{2}"
    assert lh.show(x[i] - x_bar).latex == r"x_{i} - \bar{x}"
    assert lh.show("diff(E, w)", 0).latex == r"\frac{\partial E}{\partial w} = 0"
    total = sp.Sum(x[i], (i, 1, m))
    assert r"\left(\sum" in lh.show(sp.Sum(x[i] * total, (i, 1, m))).latex
    assert lh.show(sp.Max(w, b)).latex == sp.latex(sp.Max(w, b))
    assert lh.show({"g(t, t)": 1, X: sp.eye(1)}).latex.startswith(r"g(t, t) = 1, \quad \mathbf{X}")


def test_a_line_with_two_readings_is_asked_about_and_not_called_false():
    with pytest.raises(StepError, match="Which did you mean") as refusal:
        lh.given("sum(x_i) / (2 m)").then("1/2m sum(x_i)", "Rewrite.")
    assert refusal.value.verdict.status == "undecided"
