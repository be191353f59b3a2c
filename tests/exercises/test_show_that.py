"""From a start to a goal: textbook results in their books' notation, and what is no derivation."""

import json

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.exercises import rebuild
from linreg_helpers.exercises.saved import Answers, Sheet
from linreg_helpers.symbols import Diagonal, m

FITTED = {
    "f_i": r"\beta_0 + \beta_1 x_i",
    "e_i": "y_i - f_i",
    "SST": r"\sum_{i=1}^n (y_i - \bar{y})^2",
    "SSR": r"\sum_{i=1}^n (f_i - \bar{y})^2",
    "SSE": r"\sum_{i=1}^n e_i^2",
}
NORMAL = [r"\sum e_i = 0", r"\sum x_i e_i = 0"]
SUMS = {
    "Sxx": r"\sum (x_i - \bar{x})^2",
    "Syy": r"\sum (y_i - \bar{y})^2",
    "Sxy": r"\sum (x_i - \bar{x})(y_i - \bar{y})",
}
HAT = {"H": "X (X^T X)^{-1} X^T"}

# The start, the lines that a student types up to the goal, and the lecturer's options.
TEXTBOOK = {
    "SST = SSR + SSE": (
        "SST",
        [r"\sum (e_i + (f_i - \bar y))^2", r"SSE + SSR + 2 \sum e_i (f_i - \bar y)", "SSR + SSE"],
        {"names": FITTED, "using": NORMAL},
    ),
    "R² = r²": (
        r"\frac{\sum (\beta_0 + \beta_1 x_i - \bar y)^2}{Syy}",
        [r"\beta_1^2 Sxx / Syy", r"\left(\frac{Sxy}{\sqrt{Sxx Syy}}\right)^2"],
        {"names": SUMS, "using": [r"\beta_0 = \bar y - \beta_1 \bar x", r"\beta_1 = Sxy / Sxx"]},
    ),
    "the hat matrix is symmetric": ("H^T", ["X ((X^T X)^{-1})^T X^T", "H"], {"names": HAT}),
    "the hat matrix is idempotent": (
        "H H",
        ["X (X^T X)^{-1} X^T X (X^T X)^{-1} X^T", "H"],
        {"names": HAT},
    ),
    "weighted least squares in sums": (
        r"\frac{\partial}{\partial \beta} \sum w_i (y_i - \beta x_i)^2 = 0",
        [
            r"\sum w_i x_i (y_i - \beta x_i) = 0",
            r"\beta = \frac{\sum w_i x_i y_i}{\sum w_i x_i^2}",
        ],
        {"names": {"w": sp.IndexedBase("w", positive=True)}},
    ),
    "weighted least squares in matrices": (
        r"\nabla_\beta (y - X\beta)^T W (y - X\beta) = 0",
        [r"X^T W X \beta = X^T W y", r"\beta = (X^T W X)^{-1} X^T W y"],
        {"names": {"W": Diagonal("W", m, m)}},
    ),
    "one Newton step solves it": (
        r"\theta - (X^T X)^{-1} \nabla_\theta (\frac12 \|X\theta - y\|^2)",
        [r"\theta - (X^T X)^{-1} (X^T X \theta - X^T y)", "(X^T X)^{-1} X^T y"],
        {},
    ),
    "the gradient of the logistic loss": (
        r"\frac{\partial}{\partial \theta} \sum (-y_i \ln h_i - (1 - y_i) \ln(1 - h_i))",
        [
            r"\sum (-y_i (1 - h_i) x_i + (1 - y_i) h_i x_i)",
            r"\sum_{i=1}^m (h_i - y^{(i)}) x^{(i)}",
        ],
        {"names": {"h_i": r"1 / (1 + \exp(-\theta x_i))"}},
    ),
}


@pytest.mark.parametrize("result", TEXTBOOK)
def test_a_textbook_result_is_posed_and_derived(result):
    start, lines, options = TEXTBOOK[result]
    posed = lh.show_that(result, start, lines[-1], **options)
    for made in (posed, rebuild(json.loads(json.dumps(posed.recipe())))):
        assert made.check(lines[-1]).status == "unfinished"
        assert made.check(f"2 {lines[-1]}").status == "wrong"
        statuses = [made.check(line).status for line in lines]
        assert statuses == ["accepted"] * (len(lines) - 1) + ["right"] and made.complete


START, GOAL = "sum((x_i - xbar)^2)", "sum(x_i^2) - m xbar^2"


@pytest.mark.parametrize("line", [GOAL, f"{START} = {GOAL}", "S = -m xbar^2 + sum_j(x_j^2)"])
def test_the_goal_is_refused_as_the_very_first_line(line):
    made = lh.show_that("", START, GOAL, names={"S": START})
    assert made.check(line).status == "unfinished" and len(made.lines) == 1
    assert made.check("sum(x_i^2 - 2 x_i xbar + xbar^2)").status == "accepted"
    assert made.check(line) and not made.is_leap


def test_the_honest_two_line_proof_is_accepted():
    made = lh.show_that("", "w xbar + b", "ybar", using="b = ybar - w xbar")
    assert made.check("w xbar + ybar - w xbar").status == "accepted" and made.check("ybar")


def test_a_copy_of_the_start_before_the_goal_is_still_a_leap():
    made = lh.show_that("", "sum(y_i - b) = 0", "b = ybar")
    assert made.check("ybar = b").status == "unfinished"
    assert made.check("0 = sum(y_i - b)").status == "accepted"
    assert made.check("b = ybar") and made.is_leap


@pytest.mark.parametrize(
    ("goal", "lines"),
    [
        (">= 0", ["(X v)^T (X v) >= 0"]),
        (">= 0", ["v^TX^TXv=(Xv)^T(Xv)", r"=\|Xv\|^2\ge0"]),
        ("≥ 0", ["||X v||^2", "≥ 0"]),
        ("||X v||^2 >= 0", ["(X v)^T (X v)", "||X v||^2", "||X v||^2 >= 0"]),
    ],
)
def test_a_sum_of_squares_is_closed_with_its_sign(goal, lines):
    made = lh.show_that("", "v^T X^T X v", goal)
    assert made.check("v^T X^T X v >= 0").status == "unfinished"
    assert made.check("||X v||^2 > 0").status == made.check("||v||^2 >= 0").status == "wrong"
    statuses = [made.check(line).status for line in lines]
    assert statuses == ["accepted"] * (len(lines) - 1) + ["right"]


@pytest.mark.parametrize(
    ("start", "line", "goal"),
    [
        ("(u + t)(u - t)", "u^2 - u t + t u - t^2", "u^2 - t^2"),
        ("X^T (X what - Y) = 0", "X^T X what - X^T Y = 0", "X^T X what = X^T Y"),
        ("sum(x_i - xbar)", "sum(x_i) - m xbar", "0"),
    ],
)
def test_a_short_way_needs_only_its_one_natural_step(start, line, goal):
    made = lh.show_that("", start, goal)
    assert not made.check(goal)
    assert made.check(line).status == "accepted" and made.check(goal)
    made.undo()
    made.undo()
    assert not made.check(goal)


def test_a_side_calculation_is_checked_and_a_chain_may_be_typed_on_one_line():
    made = lh.show_that("", START, GOAL)
    assert made.check("sum(x_i) = xbar").slip == "lost_m"
    assert made.check("sum(x_i) = m xbar").status == "accepted"
    assert made.check(f"{START} = sum(x_i^2) + m xbar^2 = {GOAL}").slip == "lost_cross_term"
    assert made.check(f"{START} = sum(x_i^2) - 2 xbar sum(x_i) + m xbar^2 = {GOAL}")


def test_homework_holds_no_solution():
    solve = lh.derive("Solve.", "sum(y_i - 37 b) = 0", "b")
    show = lh.show_that("Show.", START, GOAL)
    assert (len(solve.route), len(show.route)) == (1, 2)  # the start, and the given goal
    for made in (solve, show):
        assert made.solution == "" and Sheet(made, Answers()).model()["aids"] == []
    told = [solve.recipe(), Sheet(solve, Answers()).model()]
    assert "div" not in json.dumps(told[0]) and "frac" not in json.dumps(told[1:])
