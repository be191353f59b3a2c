"""Nothing typed is thrown away, and no verdict is given on a reading that was not meant."""

import pytest

import linreg_helpers as lh
from linreg_helpers.exercises import exercise

CASES = [
    ("1.1", "E = 1, MSE = 1/3", "right"),
    ("1.1", "MSE = 1/3, so E = 1", "right"),
    ("1.1", "E(1, 0) = 0 + 0 + 1 = 1", "right"),
    ("1.1", "SSE = 1", "right"),
    ("1.1", "E = 1, MSE = 1", "wrong"),
    ("1.1", "MSE = 1", "wrong"),
    ("1.1", "MSE = 1/3", "unfinished"),
    ("1.1", "1/3 = 1", "wrong"),
    ("1.1", "1 = 1/3", "wrong"),
    ("1.1", "E != 1", "unfinished"),
    ("1.1", "E > 1", "unfinished"),
    ("1.1", "3, 2, 1", "unfinished"),
    ("1.1", "2½", "wrong unreadable"),
    ("1.3", "n b^2 + sum(y_i^2) - 2 b sum(y_i)", "right"),
    ("1.3", "E = sum((y_i - b)^2) = sum(y_i^2) - 2 b sum(y_i) + m b^2", "right"),
    ("1.3", "sum(y_i^2) + b^2 = sum(y_i^2) - 2 b sum(y_i) + m b^2", "wrong"),
    ("1.3", "Y^T Y - 2 b sum(y_i) + m b^2", "unfinished"),
    ("2.1", "2 w sum(x_i^4) - 2 sum(x_i^2 y_i) = 0", "unfinished"),
    ("2.1", "dE/dw = 2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "right"),
    ("2.3", "dE/dw = 18", "right"),
    ("2.3", "dE/db = 18", "wrong"),
    ("2.3", "w = 1, b = 1, dE/dw = 18", "right"),
    ("3.1", "b = (sum(x_i y_i) - w sum(x_i^2))/mxbar", "ambiguous right"),
    ("3.1", "b = (sum(x_i y_i) - w sum(x_i^2))/sum(x_i), sum(x_i) != 0", "right"),
    ("3.1", "b = 0 = (sum(x_i y_i) - w sum(x_i^2))/sum(x_i)", "wrong"),
    ("3.3", "w = 3/7, b = 15/7", "right"),
    ("3.3", "w = 15/7, b = 3/7", "wrong"),
    ("3.3", "w = 3/7, b = 2", "wrong"),
    ("3.3", "b = 3/7", "wrong"),
    ("3.3", "xbar = 2, ybar = 3, w = 6/14 = 3/7 ≈ 0.43", "right"),
    ("3.3", "0.42857142857142855", "unfinished"),
    ("3.3", "β0 = 3/7", "wrong"),
    ("3.3", "β1 = 3/7", "right"),
    ("5.1", "MSE = 5", "wrong"),
    ("5.1", "E = 5", "right"),
    ("4.1", "det(H) = 56", "right"),
    ("4.2", "m(b-ybar)^2, so b = ybar", "unfinished"),
    ("4.2", "m(b-ybar)^2 >= 0", "unfinished"),
    ("4.2", "0 <= m(b-ybar)^2", "unfinished"),
    ("4.2", "b^2, m(b-ybar)^2", "unfinished"),
    ("4.2", "sum(y_i) = m ybar, so m(b-ybar)^2", "right"),
    ("4.2", "norm(Y - b ones)^2 - norm(Y - ybar ones)^2", "unfinished"),
    ("5.2", "(Xw)^T(Xw)", "right"),
    ("5.2", "||X w_hat||_2^2", "right"),
    ("6.1", "w^T X^T X v - y^T X v", "right"),
    ("6.1", "sum((X what - Y)_i (X v)_i)", "unfinished"),
    ("6.3", "A^t a + 2z", "right"),
    ("6.3", "a^T A + 2 z^T", "unfinished"),
    ("6.3", "a^T A + z^T", "wrong"),
    ("7.4", "w^T v = 0", "accepted undecided"),
    ("8.5", "w = sum(x_i y_i)/(sum(x_i^2) + lambda), lambda > 0", "right"),
    ("8.1", "w = 4/5", "right"),
    ("8.1", "w = 1 - 0.1 * 2 = 0.8", "right"),
    ("8.1", "0,8", "unreadable"),
    ("8.2", "b = b - 2 eta (w xbar + b - ybar)", "right"),
    ("8.4", "dE/dw = -2 sum(x_i (y_i - w x_i))", "accepted"),
    ("8.4", "dE/dw = -2 sum(x_i (y_i - w x_i)) = 0", "accepted"),
    ("8.4", "dE/dw = 2 sum(x_i (y_i - w x_i)) = 0", "wrong"),
    ("8.4", "d/dw Σ(y_i - w x_i)^2 = 0", "accepted"),
    ("8.4", "w^* = sum(x_i y_i)/sum(x_i^2)", "right"),
    ("8.4", r"\beta_1 = \frac{\sum X_i Y_i}{\sum X_i^2}", "right"),
    ("8.4", "w = sum_{i=1}^{n}(x_i y_i)/sum_{i=1}^{n}(x_i^2)", "right"),
    ("8.4", "w sum(x_i^2) = sum(x_i y_i), so w = sum(x_i y_i)/sum(x_i^2)", "right"),
    ("8.4", "w sum(x_i) = sum(x_i y_i), so w = sum(x_i y_i)/sum(x_i^2)", "wrong"),
    ("8.4", "w = sum(x_i y_i)/sum(x_i^2) = ybar/xbar", "wrong"),
    ("8.5", "diff(sum((y_i - w x_i)^2), w) = -2 lambda w", "accepted"),
]


@pytest.mark.parametrize(("number", "typed", "statuses"), CASES)
def test_an_answer_as_a_student_types_it(number, typed, statuses):
    feedback = exercise(number).check(typed)
    assert feedback.status in statuses.split(), feedback._repr_markdown_()


def test_the_feedback_says_what_a_letter_or_a_label_was_taken_for():
    assert "$n$" in exercise("1.3").check("n b^2 + sum(y_i^2) - 2 b sum(y_i)").letters[0]
    assert "SSE was taken as your name" in exercise("1.1").check("SSE = 1")._repr_markdown_()


def test_a_guessed_shape_makes_no_answer_wrong():
    zero = lh.next_line("", "X^T (Y - X (X^T X)^-1 X^T Y)", "0")
    assert zero.check("0") and zero.check("1").status == "wrong"
    assert lh.next_line("", "(X^T X)^-1 X^T X + A - A", "I").check("I_n").status != "wrong"


def test_a_row_gradient_is_told_so():
    assert "transpose of the right gradient" in exercise("6.3").check("a^T A + 2 z^T").notes[0]


def test_two_readings_are_shown_and_the_student_picks():
    made = lh.derive("Solve.", "2 m b = c", "b")
    asked = made.check("b = c/2m")
    assert asked.status == "ambiguous" and len(set(asked.readings)) == 2 and not made.lines[1:]
    statuses = {}
    for place, shown in enumerate(asked.readings):
        made.reset()
        statuses[made.check("b = c/2m", place).status] = shown
        assert [line.reading for line in made.lines[1:]] == [place] * made.complete
    assert statuses.keys() == {"right", "wrong"} and r"\frac{c}{2 m}" in statuses["right"]


def test_a_preview_shows_the_reading_and_judges_nothing():
    made = exercise("8.4")
    text = "w = sum(x_i y_i)/sum(x_i^2)"
    shown = made.preview(text)
    assert not made.lines[1:] and shown == made.check(text).reading
    assert [made.preview(half) for half in ("", "sum(", "?")] == [""] * 3
    assert exercise("6.1").preview("X Y") == r"\mathbf{X} \mathbf{Y}"


@pytest.mark.parametrize("line", ["c = Σx²", "A = Σx²", "w = (X^TX)^-1X^TY"])
def test_a_letter_of_the_student_s_own_is_not_called_wrong(line):
    feedback = exercise("8.4").check(line)
    assert feedback.status == "undecided" and "no meaning in this exercise" in feedback.notes[0]


def test_the_main_chain_goes_on_after_a_side_calculation():
    made = exercise("2.5")
    lines = ["= -2Σy_i + 2wΣ(x_i - xbar) + 2mb", "Σ(x_i - xbar) = 0", "= 1", "= 2(mb - Σy_i)"]
    statuses = [made.check(line).status for line in lines]
    assert statuses == ["accepted", "accepted", "wrong", "right"]
