"""Work pasted into the workbench. The verdicts in the JSON file are model-labelled."""

import json
from pathlib import Path

import pytest

import linreg_helpers as lh
from linreg_helpers.exercises.pasted import equations_in
from linreg_helpers.exercises.workbench import workbench

CASES = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:30])
def test_exactly_the_false_equations_are_called_false(case):
    bench = workbench(case["loss"], *case["unknowns"])
    told = bench.check_all(case["text"])
    assert [n for n, feedback in enumerate(told, 1) if feedback.status == "wrong"] == case["false"]
    unchecked = [feedback for feedback in told if feedback.status not in ("accepted", "wrong")]
    assert len(unchecked) == 2 * ("cdots" in case["text"])
    assert told and len(bench.lines) == 1


@pytest.mark.parametrize(
    ("work", "equations"),
    [
        (r"So \(t = 1\), and \[t = 2\] for each $t$ in $\sum_{i=1}^m$.", ["t = 1", "t = 2"]),
        ("Then\n$$\nt = 1\n- 2\n$$\n> $$t =\n> 3$$", ["t = 1 - 2", "t = 3"]),
        (
            r"$$t = \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}$$",
            [r"t = \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"],
        ),
        (
            r"\begin{align*} E \\ &= 1 \\ &\quad - t \\ &= 2 \end{align*}",
            [r"E = 1 \quad - t", "= 2"],
        ),
        ("First differentiate.\nt = 1\n\n-t = 2 +\n3", ["t = 1", "-t = 2 + 3"]),
    ],
)
def test_work_is_cut_at_delimiters_and_rows(work, equations):
    assert [" ".join(each.text.split()) for each in equations_in(work)] == equations


def test_what_cannot_be_checked_is_said_so_and_stops_nothing():
    work = r"Put slope = 0. $t = (1$ $= 2$ $J = t^2$ $E = t^2 \geq 0$ $t = \bar y$ $m t = 1$"
    told = workbench("sum((y_i - t)^2)", "t").check_all(work)
    ending = ["True at the minimum.", "False, even at the minimum."]
    assert [feedback.headline for feedback in told] == ["Not checked."] * 5 + ending


def test_a_row_of_a_derivative_must_be_true_for_all_values():
    work = "dE/dt = -2 sum(y_i - t)\n= 2 sum(y_i) - 2 m t\n= 0"
    told = workbench("sum((y_i - t)^2)", "t").check_all(work)
    assert [feedback.status for feedback in told] == ["accepted", "wrong", "accepted"]


def test_too_much_is_refused():
    with pytest.raises(lh.InputError, match="at most 60"):
        workbench().check_all("w = w\n" * 61)


@pytest.mark.parametrize(
    ("work", "statuses"),
    [
        ("e_i = w x_i + b - y_i\ndE/db = 2 sum(e_i)\ndE/db = -2 sum(e_i)", "???"),
        ("e_i = y_i - w x_i - b\ndE/db = 2 sum(e_i)\ndE/db = -2 sum(e_i)", "+-+"),
        ("J = 1/(2m) sum((y_i - w x_i - b)^2)\ndJ/db = -1/m sum(y_i - w x_i - b)\n= 1", "???"),
        ("J = sum((y_i - w x_i - b)^2)\ndJ/db = -1/m sum(y_i - w x_i - b)", "+-"),
        ("Sxx = sum(x_i^2)\nSxy = sum(x_i y_i)\nw = Sxy/Sxx\nb = ybar - w xbar", "???+"),
        ("b = S_xy/S_xx\na = ybar - b xbar", "-?"),
        ("E = sum(y_i^2)\nxbar = sum(x_i)", "--"),
        ("1. b = ybar - w xbar\n2) b = ybar", "+-"),
        ("- b = ybar - w xbar\n- sum(y_i - w x_i - b) = 0", "?+"),
        ("$- b = ybar - w xbar$", "-"),
    ],
)
def test_no_verdict_rests_on_a_guess_about_a_name_or_a_list(work, statuses):
    marks = {"accepted": "+", "wrong": "-"}
    assert "".join(marks.get(told.status, "?") for told in workbench().check_all(work)) == statuses
