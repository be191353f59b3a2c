"""Exercises made by a lecturer, and the manual that shows how."""

import re
from pathlib import Path

import pytest

from linreg_helpers.errors import InputError
from linreg_helpers.exercises import choose, compute, derive, find_false_line, forms, next_line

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
        (lambda: find_false_line("", ["b^2", "sqrt(b^4)", "b"]), "neither proved nor refuted"),
        (lambda: compute("", "sum(x_i) + b", {"x": [1]}), "needs a value for b"),
        (lambda: choose("", {"yes": "", "no": ""}, 0), "from 1"),
        (lambda: derive("", "2 w", "w"), "An equation is needed"),
        (lambda: derive("", "2 w = 4", "w", via=["w - 2 = 0"]), "its own answer"),
    ],
)
def test_a_faulty_exercise_is_refused_when_it_is_made(make, message):
    with pytest.raises(InputError, match=message):
        make()
