"""Derivations as people paste them: which is the first line that does not follow?"""

import pytest

from linreg_helpers.exercises import scratch

WHOLE = """E = sum((y_i - w x_i - b)^2)
dE/db = -2 sum(y_i - w x_i - b)
= 2 m (b + w xbar - ybar) = 0
b = ybar - w xbar
dE/dw = -2 sum(x_i (y_i - w x_i - b))
-2 sum(x_i (y_i - w x_i - b)) = 0
sum(x_i (y_i - w x_i - ybar + w xbar)) = 0
w = sum(x_i (y_i - ybar)) / sum(x_i (x_i - xbar))"""


def follow(pasted):
    made = scratch()
    return made, [made.check(line) for line in pasted.split("\n")]


def test_a_whole_derivation_with_what_it_takes_as_given():
    made, told = follow(WHOLE)
    assert [feedback.status for feedback in told] == ["accepted"] * 8
    assert [place for place, line in enumerate(made.lines) if line.is_given] == [0, 2, 5]
    assert "taken as given" in told[2].notes[0] and "not all equal" in made.lines[-1].note
    made.reset()
    assert made.check("dJ/dw = 0").status == "unreadable" and not made.lines


@pytest.mark.parametrize(
    ("right", "wrong", "number"),
    [
        ("db = -2", "db = 2", 2),
        ("2 m (b", "2 (b", 3),
        ("b = ybar - w", "b = ybar + w", 4),
        ("dw = -2 sum(x_i", "dw = -2 sum(y_i", 5),
        ("- ybar + w xbar", "- ybar - w xbar", 7),
        ("/ sum(x_i (x_i - xbar))", "/ sum(x_i^2)", 8),
    ],
)
def test_the_first_false_line_is_found(right, wrong, number):
    statuses = [feedback.status for feedback in follow(WHOLE.replace(right, wrong))[1]]
    assert statuses[:number] == ["accepted"] * (number - 1) + ["wrong"]


@pytest.mark.parametrize(
    "pasted",
    [
        "sum((x_i - xbar)^2) = sum(x_i^2 - 2 x_i xbar + xbar^2)\n= sum(x_i^2) - m xbar^2",
        "sum(y_i - b) = 0\nsum(y_i) = m b\nb = ybar",
        "diff(E, w)\n= -2 sum(x_i (y_i - w x_i - b))",
        "dE/db = 0\nb = ybar - w xbar",
        "E = sum((y_i - b)^2)\ndE/db = 0\ndE/db = 2 m b - 2 sum(y_i)\nb = ybar",
        "J(θ) = 1/2 ||Xθ - y||^2\n∇_θ J = X^T X θ - X^T y = 0\nθ = (X^T X)^-1 X^T y",
        "S = Σ(y_i - a - b x_i)^2\n∂S/∂a = -2Σ(y_i - a - b x_i) = 0\na = ybar - b xbar",
    ],
)
def test_it_starts_wherever_its_first_line_does(pasted):
    told = follow(pasted)[1]
    assert {feedback.status for feedback in told} == {"accepted"}, told


@pytest.mark.parametrize(
    "pasted",
    [
        "w/2b\n= w/(2b)",
        "E = sum(y_i - w x_i - b)^2\ndE/db = -2 sum(y_i - w x_i - b)",
        "RSS = sum_{i=1}^n (y_i - β_0 - β_1 x_i)^2\n= sum((β_0 + β_1 x_i - y_i)^2)",
        "J = 1/2m sum((θ x_i - y_i)^2)\ndJ/dθ\n= 1/m sum(x_i (θ x_i - y_i))",
        "sum(b) = m b\nS = sum(y_i - b)^2\ndS/db = 2 m b - 2 sum(y_i)",
    ],
)
def test_a_line_that_follows_from_another_reading_of_its_start_is_not_called_wrong(pasted):
    made, told = follow(pasted)
    *before, last = pasted.split("\n")
    assert told[-1].status == "ambiguous" and len(set(told[-1].readings)) == 2
    assert made.check(last + " + 1").status == "wrong"
    assert made.check(last, 0).status == "wrong"
    assert made.check(last, 1).status == "accepted"
    assert [line.typed for line in made.lines] == [*before, last]
    assert told[-1].readings[1] in [line.latex for line in made.lines]


def test_a_bare_first_line_is_a_start_and_an_undefined_e_is_the_courses():
    made, [told] = follow("diff(E, w)")
    assert made.lines[0].note == "Starting point" and "course's error" in told.letters[-1]
