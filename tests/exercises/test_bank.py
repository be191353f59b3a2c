"""Every exercise of the lessons: what it accepts, what it does not, and what it shows."""

import json
import re

import pytest
import sympy as sp

from linreg_helpers.errors import InputError
from linreg_helpers.exercises import exercise
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.exercises.saved import Answers, Sheet
from linreg_helpers.formula import latex
from linreg_helpers.symbols import A, X, a, b, i, m, w, w_hat, x, y, z


def total(term):
    return sp.Sum(term, (i, 1, m))


RIGHT = {
    "1.1": ["1", "E = 0 + 0 + (-1)^2", "１", 1, sp.Integer(1)],
    "1.3": [
        "sum(y_i^2) - 2 b sum(y_i) + m b^2",
        "Σyᵢ² − 2mbȳ + mb²",
        "= m*b**2 + sum_{i=1}^{m}(y_i y_i) - 2b sum（y_i）",
        total(y[i] ** 2) - 2 * b * total(y[i]) + m * b**2,
    ],
    "2.1": [
        "2(w sum(x_i^4) - sum(x_i^2 y_i))",
        "∂E/∂w = -2Σyᵢxᵢ² + 2wΣxᵢ⁴",
        2 * w * total(x[i] ** 4) - 2 * total(x[i] ** 2 * y[i]),
    ],
    "2.3": ["18", "2(1 + 2 + 6)", 18.0],
    "3.1": [
        "b = (sum(x_i y_i) - w sum(x_i^2)) / sum(x_i)",
        "sum(x_i (y_i - w x_i)) / (m xbar) ＝ b",
        "sum(x_i y_i)/sum(x_i) - w sum(x_i^2)/sum(x_i)",
        sp.Eq(b, total(x[i] * (y[i] - w * x[i])) / total(x[i])),
    ],
    "3.3": ["3/7", "w = 6/14", sp.Rational(3, 7)],
    "4.1": ["56", "20*6 - 8^2", "det([20, 8; 8, 6])"],
    "4.2": ["m (b - ybar)^2", "m ȳ² − 2 m b ȳ + m b²", r"m (\bar{y} - b)^2"],
    "5.1": ["5", "1 + 0 + 4", "5.0"],
    "5.2": ["(X what)^T (X what)", "ŵᵀXᵀXŵ", "norm(X what)^2", w_hat.T * X.T * X * w_hat],
    "6.1": ["what^T X^T X v - Y^T X v", "v'X'X what - v'X'Y", "-YᵀXv + ŵᵀXᵀXv"],
    "6.3": ["A^T a + 2 z", "z + z + (a^T A)^T", A.T * a + 2 * z],
    "7.2": [
        "what = (X^T X + lambda I)^-1 (X^T Y + lambda a)",
        "inv(λI + X'X)(λa + X'Y)",
        "ŵ = a + (XᵀX + λI)⁻¹Xᵀ(Y − Xa)",
    ],
    "8.1": ["4/5", "0.8", 0.8],
    "8.7": ["1/4", "eta = 0.25", "2/8"],
    "8.2": ["b - 2 eta (w xbar + b - ybar)", "(1 - 2η) b + 2η(ȳ − w x̄)", "b+2eta*(ybar-b-w*xbar)"],
    "8.4": ["w = sum(x_i y_i) / sum(x_i^2)", "Σyᵢxᵢ / Σxᵢ² = w"],
    "10.2": ["2/5", "Var(w) = 0.4", "sigma^2 = 2, so Var(w) = 2/5"],
    "11.3": ["7", "28 - 21"],
    "8.5": ["w = sum(x_i y_i) / (sum(x_i^2) + lambda)", "w = (λ + Σxᵢ²)^-1 Σxᵢyᵢ"],
}

# True, but only the question again or half of the way.
UNFINISHED = {
    "1.1": ["sum((y_i - w x_i - b)^2)"],
    "1.3": ["sum((y_i - b)^2)", "sum((b - y_i)^2) + 0", "sum(y_i^2 - 2 b y_i + b^2)"],
    "2.1": ["diff(sum((y_i - w x_i^2)^2), w)", "-2 sum((y_i - w x_i^2) x_i^2)"],
    "3.1": ["w sum(x_i^2) - sum((y_i - b) x_i) = 0", "b sum(x_i) = sum(x_i y_i - w x_i^2)"],
    "3.3": ["0.43", "0.428"],
    "4.2": ["sum((y_i - b)^2) - sum((y_i - ybar)^2)", "sum((b - ybar)^2)"],
    "5.2": ["sum((what^T xhat_i)^2)", "sum((X what)_i^2)"],
    "6.1": ["(X what - Y)^T X v", "(what^T X^T - Y^T) X v", "(X what)^T X v - Y^T X v"],
    "6.3": ["diff(a^T A z + z^T z, z)", "A^T a + diff(z^T z, z)"],
    "7.2": ["2 X^T (X what - Y) + 2 lambda (what - a) = 0", "what = a + X^T (Y - X what) / lambda"],
    "8.2": ["b - eta diff(sum((y_i - w x_i - b)^2), b) / m", "b + 2 eta/m sum(y_i - w x_i - b)"],
    "8.4": ["diff(E, w) = 0"],
}


# As a student might go, which is not the way of the solution.
DERIVED = {
    "2.5": ["-2 sum(y_i - w(x_i - xbar) - b)", "= -2 sum(y_i) + 2 m b"],
    "3.5": [
        "Σ(xᵢ − x̄)(yᵢ − ȳ) = w Σ(xᵢ − x̄)²",
        "w = (sum(x_i y_i) - m xbar ybar) / sum((x_i - xbar)^2)",
    ],
    "4.4": [
        "sum((y_i - ybar)^2 - 2w(x_i - xbar)(y_i - ybar) + w^2 (x_i - xbar)^2)",
        "= sum((y_i - ybar)^2) - w^2 sum((x_i - xbar)^2)",
    ],
    "4.7": ["sum(e_i x_i - xbar e_i)", "sum(e_i x_i) - sum(xbar e_i)", "0"],
    "5.4": ["sum(y_i (X what)_i) - sum((X what)_i^2)", "Y'X what - what'X'X what", "(Y - Xŵ)ᵀXŵ"],
    "6.5": ["Y^T (Y - X what) - what^T (X^T Y - X^T X what)", "Y^T Y - (X what)^T X what"],
    "7.4": ["lambda what = X^T (Y - X what)", "λ vᵀŵ = (Xv)ᵀ(Y − Xŵ) = 0", "v^T what = 0"],
    "10.4": ["Var(Σ xᵢεᵢ) / (Σxᵢ²)²", "Var(ε_i) = σ²", "σ² / Σxᵢ²"],
    "11.4": ["-2 sum((y_i - w x_i)/x_i) = 0", "sum(y_i/x_i) - m w = 0", "w = sum(y_i/x_i)/m"],
}


@pytest.mark.parametrize("number", DERIVED)
def test_a_derivation_can_go_the_students_way_or_the_solutions(number):
    made = exercise(number)
    if made.task == "Show it yourself":
        assert made.check(latex(made.route[-1])).status == "unfinished"
    for lines in (DERIVED[number], [latex(line) for line in made.route[1:]]):
        made.reset()
        statuses = [made.check(line).status for line in lines]
        assert statuses == ["accepted"] * (len(lines) - 1) + ["right"] and made.complete


STEERED = ["2.9", "3.7", "6.8", "7.6", "11.6"]


@pytest.mark.parametrize("number", STEERED)
def test_following_the_hints_finishes_a_steered_derivation(number):
    made = exercise(number)
    for _ in range(40):
        if not made.complete:
            made.play(made.suggest())
    assert made.complete


# Blank sheets, by the routes that the lessons teach.
BLANK = {
    "3.9": [
        [
            "dE/db = -2 sum(y_i - w x_i - b)",
            "dE/dw = -2 sum((y_i - w x_i - b) x_i)",
            "m b - sum(y_i - w x_i) = 0",
            "b = ybar - w xbar",
            "w sum(x_i^2) = sum(y_i x_i) - sum((ybar - w xbar) x_i)",
            "w = sum(y_i (x_i - xbar)) / (sum(x_i^2) - 1/m sum(x_i)^2)",
        ],
        [
            "dE/db = 0",
            "sum(y_i - w x_i - b) = 0",
            "b = ybar - w xbar",
            "E = sum(((y_i - ybar) - w (x_i - xbar))^2)",
            "-2 sum(((y_i - ybar) - w (x_i - xbar))(x_i - xbar)) = 0",
            "w = sum((x_i - xbar)(y_i - ybar)) / sum((x_i - xbar)^2)",
        ],
        [
            "dE/db = -2 sum(y_i - w x_i - b) = 0",
            "b = ybar - w xbar",
            "s_i = x_i - xbar",
            "E(w) = sum((t_i - w s_i)^2)",
            "dE/dw = -2 sum((t_i - w s_i) s_i)",
            "= 2 w sum(s_i^2) - 2 sum(s_i t_i) = 0",
            "w = sum(s_i t_i) / sum(s_i^2)",
        ],
    ],
    "6.9": [
        [
            "E = Y^T Y - 2 what^T X^T Y + what^T X^T X what",
            "dE/dwhat = 2 X^T (X what - Y)",
            "X^T X what = X^T Y",
            "what = (X^T X)^-1 X^T Y",
        ]
    ],
}


def cases(table):
    return [(number, answer) for number, answers in table.items() for answer in answers]


@pytest.mark.parametrize(("number", "lines"), cases(BLANK))
def test_a_blank_sheet_takes_the_routes_that_the_lessons_teach(number, lines):
    made = exercise(number)
    statuses = [made.check(line).status for line in lines]
    assert statuses == ["accepted"] * (len(lines) - 1) + ["right"] and made.complete


@pytest.mark.parametrize(("number", "answer"), cases(RIGHT), ids=str)
def test_a_solution_is_accepted_in_several_spellings(number, answer):
    feedback = exercise(number).check(answer)
    assert (feedback.status, feedback.slip) == ("right", None), feedback._repr_markdown_()


@pytest.mark.parametrize(("number", "answer"), cases(UNFINISHED))
def test_copying_the_question_or_stopping_short_does_not_pass(number, answer):
    assert exercise(number).check(answer).status == "unfinished"


@pytest.mark.parametrize("number", BANK)
def test_an_exercise_shows_its_question_and_keeps_its_solution_back(number):
    made = exercise(number)
    kinds = [bool(made.options), *(number in kind for kind in (RIGHT, DERIVED, STEERED, BLANK))]
    assert kinds.count(True) == 1
    assert repr(made) == repr(exercise(number)) and number in repr(made)
    still = made.fallback()["text/markdown"]
    assert made.question in still
    if getattr(made, "is_prediction", False):
        [explanation] = {option.feedback.notes[-1] for option in made.options}
        assert len(explanation) > 40 and explanation not in still and not made.hint
    else:
        assert number in STEERED or (len(made.hint) > 40 and made.hint not in still)
        assert len(made.solution) > 80 and made.solution not in still
    model = Sheet(made, Answers()).model()
    typeset = json.dumps([model[part] for part in ("question", "aids", "choices", "shown")])
    assert not re.search(r"\$|data-undrawn|\\\\[a-z]", typeset), "some LaTeX was not typeset"


@pytest.mark.parametrize(
    ("number", "line", "slip"),
    [
        ("2.2", 4, "sum_of_constant"),
        ("3.2", 5, "sum_of_products"),
        ("6.2", 4, "inverted_factors"),
        ("10.3", 4, None),
    ],
)
def test_the_false_line_is_found_and_explained(number, line, slip):
    made = exercise(number)
    assert [option.number for option in made.options if made.check(option.number)] == [line]
    assert made.check(str(line)).slip == slip


def test_an_unknown_number_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no exercise '9\.9'.*8\.5"):
        exercise("9.9")
