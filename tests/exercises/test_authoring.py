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
    show_that,
)

MANUAL = Path(__file__).parents[2] / "docs" / "exercises.md"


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
        (lambda: derive("", "2 w", "w"), "An equation is needed"),
        (lambda: derive("", "2 w = 4", "w", via=["w - 2 = 0"]), "its own answer"),
    ],
)
def test_a_faulty_exercise_is_refused_when_it_is_made(make, message):
    with pytest.raises(InputError, match=message):
        make()
