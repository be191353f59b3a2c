"""Each slip is named in the bank and in exercises made here, and never for a right answer."""

import pytest

from linreg_helpers.exercises import exercise, next_line
from linreg_helpers.exercises.slips import Slip, find_slip, find_slip_in_identity
from linreg_helpers.formula import parse
from linreg_helpers.symbols import A, B, X, w_hat, z

IN_THE_BANK = [
    ("1.3", "sum(y_i^2) - 2 b sum(y_i) + b^2", Slip.SUM_OF_CONSTANT),
    ("1.3", "b b m + Σyᵢ²", Slip.LOST_CROSS_TERM),
    ("1.3", "sum(y_i^2 - b^2)", Slip.LOST_CROSS_TERM),
    ("1.3", "m^2 ybar^2 - 2 b sum(y_i) + m b^2", Slip.SUM_OF_SQUARES),
    ("1.3", "sum(y_i^2) - 2 b ybar + m b^2", Slip.LOST_M),
    ("2.1", "2 sum(y_i x_i^2) - 2 w sum(x_i^4)", Slip.LOST_MINUS),
    ("2.1", "sum(x_i^2 (w x_i^2 - y_i))", Slip.LOST_TWO),
    ("2.1", "2 w sum(x_i^4) - 2 m ybar sum(x_i^2)", Slip.SUM_OF_PRODUCTS),
    ("2.1", "2 w sum(x_i^2)^2 - 2 sum(x_i^2 y_i)", Slip.SUM_OF_SQUARES),
    ("3.1", "b = sum(y_i - w x_i)", Slip.CANCELLED_IN_SUM),
    ("5.2", "what^T X X^T what", Slip.SWAPPED_FACTORS),
    ("6.1", "X^T what^T X v - Y^T X v", Slip.TRANSPOSED_IN_ORDER),
    ("6.3", "A^T a", Slip.LOST_TERM),
    ("6.3", "A^T a + z", Slip.LOST_TWO),
    ("7.2", "what = (X^T Y + lambda a) (X^T X + lambda I)^-1", Slip.SWAPPED_FACTORS),
    ("7.2", "(lambda a + X'Y) inv(X'X + lambda I)", Slip.SWAPPED_FACTORS),
    ("8.2", "b - 2 m eta (b + w xbar - ybar)", Slip.LOST_M),
    ("8.4", "w = ybar / xbar", Slip.CANCELLED_IN_SUM),
    ("8.4", "w sum(x_i) = sum(y_i)", Slip.CANCELLED_IN_SUM),
    ("2.1", "-2 sum(y_i - w x_i^2)", Slip.LOST_INNER_DERIVATIVE),
    ("8.4", "2 sum(y_i - w x_i) = 0", Slip.LOST_INNER_DERIVATIVE),
    ("8.5", "-2 sum(y_i - w x_i) + 2 lambda w = 0", Slip.LOST_INNER_DERIVATIVE),
    ("8.5", "w sum(x_i^2) - sum(x_i y_i) + 2 lambda w = 0", Slip.LOST_TWO),
]

# The line, its answer, a wrong answer, and the slip.
NEW = [
    (
        "diff(sum((c - t x_i)^2), t)",
        "2 t sum(x_i^2) - 2 c sum(x_i)",
        "2Σxᵢ(c − t xᵢ)",
        "lost_minus",
    ),
    ("diff(u^2 + c u, u)", "2 u + c", "c + u", "lost_two"),
    ("diff(u^3 + c u, u)", "3 u^2 + c", "3 u u", "lost_term"),
    ("diff((5 u + c)^3 / 7, u)", "15/7 (5 u + c)^2", "3/7 (c + 5 u)^2", "lost_inner_derivative"),
    ("sum(3 x_i)", "3 m xbar", "xbar + 2 xbar", "lost_m"),
    ("sum(x_i + 3 c)", "sum(x_i) + 3 m c", "3 c + m xbar", "sum_of_constant"),
    ("sum((x_i + c) y_i)", "sum(y_i (c + x_i))", "m ybar (m xbar + c)", "sum_of_products"),
    ("sum(c y_i^2)", "c sum(y_i^2)", "c m^2 ybar^2", "sum_of_squares"),
    ("t sum(y_i^2) = sum(x_i y_i)", "t = Σxᵢyᵢ / Σyᵢ²", "t = xbar / ybar", "cancelled_in_sum"),
    ("(m c + u) / m", "c + u / m", "u + c", "cancelled_in_sum"),
    ("(A B z)^T", "z^T B^T A^T", "A^T B^T z^T", "transposed_in_order"),
    ("(A B)^T + A", "B^T A^T + A", "A + (B A)^T", "transposed_in_order"),
    ("A (B + I) z", "A B z + A z", "(B + I) A z", "swapped_factors"),
    ("(u + 3 t)^2", "u^2 + 6 u t + 9 t^2", "9 t t + u u", "lost_cross_term"),
    ("norm(z - a)^2", "z^T z - 2 a^T z + a^T a", "a^T a + norm(z)^2", "lost_cross_term"),
    ("(z - a)^T A (z - a)", "(z - a)^T (A z - A a)", "z^T A z + a^T A a", "lost_cross_term"),
    ("X^T X v = 2 X^T Y", "v = 2 (X^T X)^-1 X^T Y", "v = inv(X) (Y + Y)", "inverted_factors"),
]


@pytest.mark.parametrize(("number", "answer", "slip"), IN_THE_BANK)
def test_a_slip_is_named_in_the_bank(number, answer, slip):
    feedback = exercise(number).check(answer)
    assert (feedback.status, feedback.slip) == ("wrong", slip)
    assert slip.explanation in feedback._repr_markdown_()


@pytest.mark.parametrize(("line", "answer", "wrong", "slip"), NEW)
def test_a_slip_is_named_in_a_new_exercise(line, answer, wrong, slip):
    made = next_line("Go on.", line, answer)
    feedback = made.check(wrong)
    assert (feedback.status, feedback.slip) == ("wrong", slip)
    assert (made.check(answer).status, made.check(answer).slip) == ("right", None)


def test_every_slip_is_tried_in_a_new_exercise():
    assert {case[-1] for case in NEW} == set(Slip)


@pytest.mark.parametrize(("line", "answer"), [case[:2] for case in NEW])
def test_the_search_itself_names_no_slip_for_a_right_line(line, answer):
    lines = [parse(line), parse(answer)]
    assert [find_slip(written, lines) for written in lines] == [None, None]


@pytest.mark.parametrize(
    ("number", "answer"),
    [("1.3", "7"), ("2.1", "2 w sum(x_i^3)"), ("3.1", "b = 5 w"), ("6.1", "X + Y"), ("6.3", "a")],
)
def test_an_answer_that_is_merely_wrong_names_no_slip(number, answer):
    feedback = exercise(number).check(answer)
    assert (feedback.status, feedback.slip) == ("wrong", None)


def test_agreeing_with_a_slip_on_three_samples_is_not_enough():
    almost = "sum(y_i^2) - 2 b sum(y_i) + b^2 + (m - 3)"
    assert exercise("1.3").check(almost).slip is None


@pytest.mark.parametrize(
    ("identity", "slip"),
    [
        ("2 sum((y_i - ybar) - w (x_i - xbar)) = 0", "lost_inner_derivative"),
        ("sum(y_i - ybar) - w sum(x_i - xbar) = 0", "lost_inner_derivative"),
        ("sum(x_i - xbar) = 0", None),
        ("w sum(x_i - xbar) = 0", None),
        ("sum(w x_i) = w sum(x_i)", None),
    ],
)
def test_a_slip_that_leaves_an_identity_is_told_from_a_side_calculation(identity, slip):
    assert find_slip_in_identity(parse(identity), exercise("3.5").route) == slip


def test_slips_are_named_in_sympy_objects():
    made = next_line("Transpose.", (A * B).T * z + z, "(B^T A^T + I) z")
    assert made.check(A.T * B.T * z + z).slip == Slip.TRANSPOSED_IN_ORDER
    outer = X * w_hat * (X * w_hat).T
    assert exercise("5.2").check(outer).slip == Slip.SWAPPED_FACTORS


@pytest.mark.parametrize(
    ("number", "value", "slip"),
    [
        ("1.1", "1/3", "lost_m"),
        ("2.3", "-18", "lost_minus"),
        ("2.3", "9", "lost_two"),
        ("3.3", "-3/7", "lost_minus"),
        ("3.3", "0", None),
        ("3.3", "1", None),
        ("10.2", "2", None),
        ("8.1", "6/5", "lost_minus"),
        ("8.1", "2/5", "lost_m"),
        ("4.1", "128", "sum_of_squares"),
        *(("3.3", chance, None) for chance in ("1/2", "3/2", "1/7", "3/13", "3/19")),
        *(("10.2", chance, None) for chance in ("1/5", "4/5", "6/5", "8/5", "14/5")),
    ],
)
def test_a_wrong_number_suggests_the_slip_that_gives_it(number, value, slip):
    assert exercise(number).check(value).slip == slip
