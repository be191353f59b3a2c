"""The functions that lessons are written with."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import sympy as sp

from linreg_helpers import proof as lh
from linreg_helpers.errors import InputError
from linreg_helpers.symbols import X, Y, b, i, lam, m, n, w, x, x_bar, y

assert_mutants_rejected = runpy.run_path(str(Path(__file__).with_name("mutation.py")))[
    "assert_mutants_rejected"
]

E = sp.Sum((y[i] - w * x[i] - b) ** 2, (i, 1, m))
BOARD = {"x": [1, 2, 3], "y": [1, 2, 2]}
TABLE = {"X": [[1, 1], [2, 1], [3, 1]], "Y": [1, 2, 2]}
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
    head, formula, status = slope._repr_markdown_().split("\n\n")
    assert head == "**(14)** Tidy."
    assert formula == f"$${slope.latex}$$" and slope.latex.startswith(r"w = \frac")
    assert status == (
        "<small>✓ *Proved for every m* · provided that the xᵢ are not all equal"
        " · (3.7) in the book</small>"
    )
    assert repr(slope) == "(14) Tidy. [Proved for every m]"
    assert [step.kind for step in slope.chain] == ["given", "proved", "proved", "proved"]
    assert "using (9)" in slope.chain[1].notes


def test_conditions_are_inherited(slope):
    undone = slope.then("w sum((x_i - xbar)^2) = sum(y_i (x_i - xbar))", "Multiply.")
    assert undone.then("sum(x_i (y_i - ybar))", "Swap.").conditions == slope.conditions
    assert lh.prove("w = w", "Trivial.", using=slope).conditions == slope.conditions


def test_a_substitution_must_be_declared(slope):
    with pytest.raises(lh.StepError, match="does not follow.*m = "):
        slope.chain[0].then(SUBSTITUTED, "Put in b.")


def test_an_undecided_line_fails_too():
    with pytest.raises(lh.StepError, match="not proved"):
        lh.prove("sum(i) = m (m + 1)/2", "True, but beyond the checker.")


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
        assert "Proved" not in step._repr_markdown_()
    for step in (steps[2], steps[5]):
        with pytest.raises(lh.StepError):
            step.then("w", "Go on.")
    with pytest.raises(lh.StepError):
        lh.prove("sum(y_i) = y_1 + y_2 + y_3", "At every size?", using=small)


def test_refute():
    example = lh.refute("sum(ybar x_i) = 1/m sum(y_i x_i)", "A slip.", **BOARD).counterexample
    assert (example.left, example.right) == (10, sp.Rational(11, 3))
    assert "not square" in lh.refute("(X^T X)^-1 X^T Y = X^-1 Y", "A slip.")._repr_markdown_()
    for values in ({}, {"m": 3, "b": 1}):
        with pytest.raises(lh.StepError):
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
    assert lh.show(sp.sin(w)).latex == sp.latex(sp.sin(w))


def test_evaluate_is_exact(slope):
    assert lh.evaluate(slope, **BOARD) == sp.Rational(1, 2)
    assert lh.evaluate(E, w=0.5, b=sp.Rational(2, 3), **BOARD) == sp.Rational(1, 6)
    assert list(lh.evaluate((X.T * X).I * X.T * Y, **TABLE)) == [sp.S(1) / 2, sp.S(2) / 3]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"x": [1, 2, 3]}, "value for y"),
        ({"x": [1, 2, 3], "y": [1, 2]}, "m × 1"),
        ({"x": [2, 2], "y": [1, 2]}, "division by zero"),
        ({"x": [1, float("nan")], "y": [1, 2]}, "numbers"),
        ({"x": ["1", "2"], "y": [1, 2]}, "numbers"),
    ],
)
def test_evaluate_names_what_is_wrong(slope, values, words):
    with pytest.raises(InputError, match=words):
        lh.evaluate(slope, **values)


def test_lambdify_agrees_with_numpy(slope, intercept):
    random = np.random.default_rng(0)
    xs, ys, table = random.normal(size=40), random.normal(size=40), random.normal(size=(40, 3))
    best_w = lh.lambdify(slope)(xs, ys)
    assert [best_w, lh.lambdify(intercept)(xs, ys, w=best_w)] == pytest.approx(
        np.polyfit(xs, ys, 1)
    )
    assert lh.lambdify("sum(sum((x_i - x_j)^2))")(xs, ys) == pytest.approx(2 * 40**2 * xs.var())
    assert lh.lambdify("sum(b)")(xs, ys, 2) == 80
    assert lh.lambdify("[sum(x_i); m]")(xs, ys) == pytest.approx([xs.sum(), 40])
    ridge = lh.lambdify((X.T * X + lam * sp.Identity(n)).I * X.T * Y)
    assert ridge(table, ys, lam=0) == pytest.approx(np.linalg.lstsq(table, ys)[0])
    with pytest.raises(InputError):
        lh.lambdify(slope)(xs, ys[:1])


def test_the_example_in_the_manual_runs():
    page = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text(encoding="utf-8")
    namespace = {"lh": lh}
    for block in page.split("```python\n")[1:]:
        exec(block.split("```")[0].replace("import linreg_helpers as lh", ""), namespace)
    assert namespace["slope"].conditions == ("the xᵢ are not all zero",)
