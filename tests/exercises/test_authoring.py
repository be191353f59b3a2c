"""Exercises made by a lecturer, and the manual that shows how."""

import re
from pathlib import Path

import pytest

from linreg_helpers.errors import InputError
from linreg_helpers.exercises import (
    choose,
    compute,
    derive,
    find_false_line,
    forms,
    next_line,
    predict,
    show_that,
)
from linreg_helpers.exercises.saved import Answers, Sheet

MANUAL = Path(__file__).parents[2] / "docs" / "reference" / "exercises.md"


def test_the_manuals_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


@pytest.mark.parametrize("false", [2, 3, 4])
def test_the_checker_finds_the_false_line_wherever_it_is(false):
    lines = ["(u + t)^2", "(u + t)(t + u)", "u^2 + u t + t u + t^2", "u^2 + 2 u t + t^2"]
    lines[false - 1] = "u^2 + t^2"
    made = find_false_line("Look.", lines)
    assert [number for number in (2, 3, 4) if made.check(number)] == [false]
    assert made.check(false).slip == "lost_cross_term"
    assert "The line before" in made.check(false)._repr_markdown_()


def test_every_constructor_honours_its_hypotheses():
    pinned = "b = ybar - w xbar"
    lines = ["w xbar + b", "ybar", "2 ybar"]
    made = [
        (next_line("", "sum(y_i - w x_i - b)", "0", using=pinned), "0"),
        (derive("", "w xbar + b = c", "c", using=[pinned]), "c = ybar"),
        (find_false_line("", lines, using=pinned), 3),
        (compute("", "b", {"x": [1, 3], "y": [2, 8], "w": 2}, using=pinned), "1"),
        (choose("", {"Yes": "", "No": ""}, 1, using=pinned), 1),
    ]
    for each, answer in made:
        assert each.check(answer) and r"b = \bar{y} - w \bar{x}" in each.question
    assert find_false_line("", lines).check(2)


def test_a_matrix_can_be_computed():
    made = compute("Multiply.", "X what", {"X": [[1, 1], [2, 1]], "what": [3, 0.5]})
    assert made.check("[7/2; 6.5]")
    assert made.check("[7/2, 6.5]").status == "wrong"


@pytest.mark.parametrize(
    ("formula", "typed", "status"),
    [
        ("3 / xbar^2", "27/49", "right"),
        ("3 / xbar^2", "0.551", "right"),
        ("3 / xbar^2", "0.55102", "right"),
        ("3 / xbar^2", "0.55", "unfinished"),
        ("3 / xbar^2", "0.561", "wrong"),
        ("-1000 xbar", "-2330", "right"),
        ("sqrt(sum(x_i))", "2.65", "right"),
        ("sqrt(sum(x_i))", "2.64", "unfinished"),
        ("sum(x_i - xbar)", "0", "right"),
        ("[xbar; 1/m]", "[2.33; 0.333]", "right"),
    ],
)
def test_an_author_may_say_how_many_digits_are_enough(formula, typed, status):
    made = compute("", formula, {"x": [1, 2, 4]}, digits=3)
    assert made.check(typed).status == status and "3 significant digits" in made.question


def test_the_definitions_that_a_question_needs_are_shown():
    names = {"r_i": "y_i - b", "E": "sum(r_i^2)", "Z": "m b"}
    for made in (
        derive("", "diff(E, b) = 0", "b", names=names),
        show_that("", "E", "sum(r_i y_i) - b sum(r_i)", names=names),
        next_line("", "diff(E, b)", "-2 sum(r_i)", names=names),
        find_false_line("", ["sum((y_i - b)^2)", "E", "2 E"], names=names),
        compute("", "E", {"y": [1], "b": 2}, names=names),
    ):
        assert "r_{i} = y_{i} - b" in made.question and r"E = \sum" in made.question
    assert "Z" not in next_line("", "diff(E, b)", "-2 sum(r_i)", names=names).question
    assert compute("So?", "E", {"y": [1], "b": 2}, names=names, show_names=False).question == "So?"


def test_a_prediction_explains_only_after_an_answer():
    made = predict("Which?", {"Up": "No, not up.", "Down": "Yes."}, 2, solution="By gravity.")
    sheet = Sheet(made, Answers())
    assert not sheet.model()["aids"] and "gravity" not in sheet.markdown()
    missed, hit = (made.check(number)._repr_markdown_() for number in (1, 2))
    assert all(words in missed for words in ("No, not up.", "**Down**", "By gravity."))
    assert "By gravity." in hit


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: next_line("", "sum(b)", "b"), "Line 2 of this exercise is not proved"),
        (lambda: next_line("", "sum(b)", "sum(b)"), "its own answer"),
        (lambda: next_line("", "2 b = m", "b - m/2 = 0", form=forms.solved_for("b")), "alone"),
        (lambda: find_false_line("", ["sum(b)", "m b", "b m"]), "One of them must be false"),
        (lambda: find_false_line("", ["b^2", "tan(b)", "b"]), "neither proved nor refuted"),
        (lambda: compute("", "sum(x_i) + b", {"x": [1]}), "needs a value for b"),
        (lambda: choose("", {"yes": "", "no": ""}, 0), "from 1"),
        (lambda: derive("", "2 w = 4", "b"), "no b to solve for"),
        (lambda: show_that("", "sum(b)", "b"), "not proved"),
        (lambda: show_that("", "w + b", "b + w"), "nothing to show"),
        (lambda: compute("", "b", {"b": 1}, using="b = 2"), "do not satisfy"),
        (lambda: compute("", "b", {"b": "many"}), "must be numbers"),
        (lambda: compute("", "b", {"b": 1}, digits=0), "from 1 to 15"),
        (lambda: derive("", "2 w", "w"), "An equation is needed"),
        (lambda: derive("", "2 w = 4", "w", via=["w - 2 = 0"]), "its own answer"),
    ],
)
def test_a_faulty_exercise_is_refused_when_it_is_made(make, message):
    with pytest.raises(InputError, match=message):
        make()
