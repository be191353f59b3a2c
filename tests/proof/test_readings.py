"""An answer is read in its exercise's letters, and nothing of it is thrown away."""

import pytest

from linreg_helpers.formula import (
    FormulaError,
    ShapeError,
    UnknownName,
    parse,
    read,
    read_names,
    readings,
)

LINE = [parse("m b = sum(y_i - w x_i)")]
MATRIX = [parse("(X what - Y)^T X v")]


def only(text, context=LINE):
    (reading,) = (reading for reading in readings(text, {}, context) if reading.likely)
    return reading


@pytest.mark.parametrize(
    "typed",
    [
        "β₀ = ȳ − β₁x̄",
        r"\hat\beta_0 = \bar y - \hat\beta_1 \bar x",
        "theta0 = ybar - theta1 xbar",
        "w_0 = ybar - w_1 xbar",
        "b^* = ybar - w^* xbar",
        r"\hat b = \bar y - \hat w \bar x",
        "a = ybar - b xbar",
        "b = ybar - a xbar",
        "b = ybar - k xbar",
        "alpha = Ybar - beta Xbar",
    ],
)
def test_other_letters_stand_for_the_slope_and_the_intercept(typed):
    reading = only(typed)
    assert reading.statements[0].sides == parse("b = ybar - w xbar").args
    assert "was taken for $w$." in " ".join(reading.notes)


@pytest.mark.parametrize(
    "typed",
    ["2/n X^T (Xw - y)", "2/N X'(Xθ - y)", "2/m X^T (X b - Y)", r"2/n X^T (X\hat\beta - y)"],
)
def test_other_letters_stand_for_the_columns(typed):
    assert only(typed, MATRIX).statements[0].sides == (parse("2/m X^T (X what - Y)"),)


def test_the_course_letters_stand_for_a_lecturers():
    context = [parse("sum((y_i - beta_0 - beta_1 x_i)^2)")]
    assert only("b + w xbar", context).statements[0].sides == (parse("beta_0 + beta_1 xbar"),)


def test_two_letters_in_one_statement_are_two_numbers():
    assert only("w - w^*").statements[0].sides == (parse("w - w_star"),)
    with pytest.raises(UnknownName):
        only("w - beta_1")


def test_a_slope_that_nothing_marks_has_two_readings():
    assert [reading.likely for reading in readings("a - b", {}, LINE)] == [True, True]


def test_m_as_the_slope_is_kept_in_mind():
    usual, other = readings("c = ybar - m xbar", {}, LINE)
    assert usual.likely and not other.likely
    assert other.statements[0].sides == parse("b = ybar - w xbar").args


@pytest.mark.parametrize(
    ("typed", "outline"),
    [
        ("w = 15/7, b = 3/7", [("", "=", False), ("", "=", False)]),
        ("w = 1 and b = 2.", [("", "=", False), ("", "=", False)]),
        ("w = 3/7 ≈ 0.43", [("", "=≈", False)]),
        ("m (b - ybar)^2 >= 0, so b = ybar", [("", "≥", False), ("", "=", True)]),
        (r"m b = 1 \Rightarrow b \neq 0", [("", "=", False), ("", "≠", True)]),
        ("m b = 1，所以 b = 1/m。", [("", "=", False), ("", "=", True)]),
        ("E = 1; SSE = 1; cost = 1", [("E", "", False), ("SSE", "", False), ("cost", "", False)]),
        (r"\frac{\partial E(w, b)}{\partial b} = 2 m b = 0", [("dE(w,b)/db", "=", False)]),
        ("det = 1, ∇ = 2, μ1 = 3", [("det", "", False), ("∇", "", False), ("mu1", "", False)]),
        ("∇J = w", [("∇J", "", False)]),
    ],
)
def test_nothing_is_thrown_away(typed, outline):
    statements = only(typed).statements
    assert [(s.label, "".join(s.signs), s.follows) for s in statements] == outline


@pytest.mark.parametrize(
    "typed", ["q w = 1", "2 E = 1", "E != 1", "1 = E", "theta_7", "0,8", "x_i"]
)
def test_what_has_no_meaning_in_the_exercise_is_refused(typed):
    with pytest.raises(FormulaError) as caught:
        readings(typed, {}, LINE)
    assert caught.value.pointer


def test_a_column_never_turns_into_a_number_to_fit():
    with pytest.raises(ShapeError):
        readings("X^T w", {}, MATRIX)


def test_a_letter_keeps_its_role_from_the_line_before():
    before = read("sum_{i=1}^n (y_i - x_i^T w)^2")
    assert read("n w", after=[before]) == parse("m wvec")


def test_a_bold_name_keeps_its_subscript():
    names = read_names({"g": "v", "g_next": "2 v"})
    assert read(r"\boldsymbol{g}_{\mathrm{next}}", names) == read("g_next", names)


def test_a_name_keeps_its_meaning_from_the_line_before():
    before = read("2 E(w)", read_names({"E(w)": "w^2"}))
    assert read("E(b)", after=[before]).meaning == parse("b^2")
