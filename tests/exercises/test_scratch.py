"""Derivations as people paste them: which is the first line that does not follow?"""

import pytest

from linreg_helpers.exercises import scratch
from linreg_helpers.exercises.own_lines import following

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


def on_the_page(pasted, picks=None):
    return following.follow(pasted.replace(" | ", "\n"), picks or {})


@pytest.mark.parametrize(
    ("pasted", "given"),
    [
        ("Σy = na + bΣx | Σxy = aΣx + bΣx² | b = (nΣxy − ΣxΣy)/(nΣx² − (Σx)²)", "1, 2"),
        ("Σy = na + bΣx, Σxy = aΣx + bΣx²", "1"),
        ("sum(x_i (y_i - b0 - b1 x_i)) = 0 | b0 = ybar - b1 xbar", "1, 2"),
        ("b = Sxy/Sxx | a = ybar - b xbar", "1, 2"),
        ("J = ||Xw - y||^2 | ∇J = 2X^T(Xw - y) | X^T X w = X^T y | w = (X^T X)^-1 X^T y", "3"),
        ("J = ||Xw - y||^2 + λ||w||^2 | (X^T X + λI) w = X^T y", "2"),
        (r"y = Xβ + ε | \hat β = (X^T X)^-1 X^T y", "1, 2"),
        ("X'(y - Xb) = 0   (1) | X'Xb = X'y   (2)", "1"),
        (r"$$ | 1. sum(y_i - b) = 0 | 2. \boxed{b = ybar} | $$", "2"),
        ("Let S = sum((y_i - b)^2) | Setting the slope to zero: | sum(y_i - b) = 0", "3"),
        ("令 sum(y_i - b) = 0，得 | b = ybar (divide by n) | b := b - η sum(b - y_i)", "1"),
    ],
)
def test_what_a_writer_supposes_is_taken_as_given_and_named(pasted, given):
    assert on_the_page(pasted)["summary"].endswith(f"not proved: line {given}.")


@pytest.mark.parametrize(
    "pasted",
    [
        "Σ(x_i - x̄)^2 = Σx_i^2 - x̄^2",
        "Sxx = Σx_i^2 - x̄^2",
        "(AB)^T = A^T B^T",
        "sum(y_i - w x_i - b) = -sum(y_i - w x_i - b)",
        "X^T(Y - X w_hat) | X^T(Y - X w_hat) = X^T X w_hat - X^T Y",
        "(w+b)^2 | which is = w^2+b^2",
        "Σ(y_i - a - b x_i) = Σy_i - a - bΣx_i",
        "Σy = na + bΣx | Σxy = bΣx + aΣx²",
        "Σ(y_i - a - b x_i) = 0 | b = ybar - a xbar",
        "(X^T X + λI) β = X^T y | β = (X^T X)^-1 X^T y",
        r"X^T X β = X^T y | \hat β = (X^T X) X^T y",
        "J = ||Xw - y||^2 + λ||w||^2 | X^T X w = X^T y",
        "J = Σ(a + b x_i - y_i)^2 | ∂J/∂b = 2 Σ(a + b x_i - y_i)",
    ],
)
def test_a_slip_is_not_taken_as_given(pasted):
    told = on_the_page(pasted)
    assert (told["status"], len(told["lines"])) == ("wrong", pasted.count(" | ") + 1)


def test_words_are_shown_as_unchecked_and_any_equation_can_be_given():
    pasted = "w + b = 3 | Now use the [other](page) one: | w - b = 1 | w = 2"
    *_, words, new = on_the_page(pasted)["lines"]
    assert (
        words["status"] == "words" and "Not checked" in words["html"] and "<a" not in words["html"]
    )
    [choice] = new["choices"]
    assert new["status"] == "wrong"
    assert on_the_page(pasted, {new["text"]: choice["pick"]})["summary"].endswith("line 1, 3.")
    assert on_the_page(r"β = (X^T X)^-1 X^T y | y = Xβ + ε")["status"] == "undecided"


@pytest.mark.parametrize(
    ("pasted", "status"),
    [
        ("(w+b)^2 | = w^2+b^2 using (u+t)^2 = u^2+2ut+t^2", "unreadable"),
        ("2w = 4b | w = 2b for m = 1000", "unreadable"),
        ("w^2 = 4 | w = 2 for w > 0", "unreadable"),
        ("w + w | = 2w | Now expand (w+b)^2 | = w^2+2wb+b^2", "unreadable"),
        ("w - 1 | = w - (1) | = w + 1 - (2)", "accepted"),
    ],
)
def test_nothing_that_could_change_a_verdict_is_set_aside(pasted, status):
    assert on_the_page(pasted)["status"] == status


def test_a_given_equation_with_letters_of_its_own_is_not_read_again_in_the_earlier_ones():
    told = on_the_page("X w_hat = Y | θ + 1 = 3 | 2 = 3", {"θ + 1 = 3": following.GIVEN})
    assert [line["status"] for line in told["lines"]] == ["accepted", "accepted", "wrong"]
