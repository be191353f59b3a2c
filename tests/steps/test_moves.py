"""Each move gives the line that a teacher writes, and the checker stays the judge."""

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers import moves
from linreg_helpers.formula import LimitError, StepError, latex, parse
from linreg_helpers.symbols import E, X, b, i, m, w, w_hat, x, y

CASES = [
    (moves.constants_out, "sum(2 w x_i)", "2 w sum(x_i)"),
    (moves.constants_out, "sum(b)", "m b"),
    (moves.take_out(w), "sum(ybar x_i) + sum(w x_i)", "sum(ybar x_i) + w sum(x_i)"),
    (moves.split_sums, "sum(y_i - w x_i)", "sum(y_i) - sum(w x_i)"),
    (moves.split_sums, "2 sum((y_i - b) x_i)", "2 (sum(y_i x_i) - sum(b x_i))"),
    (moves.join_sums, "sum(y_i) - m b", "sum(y_i - b)"),
    (moves.join_sums, "sum_j(y_j) - sum_j(x_j)", "sum_j(y_j - x_j)"),
    (moves.centre, "sum(y_i (x_i - xbar))", "sum((y_i - ybar)(x_i - xbar))"),
    (moves.centre, "sum(x_i y_i) + sum(x_i (x_i - xbar))", "sum(y_i x_i) + sum((x_i - xbar)^2)"),
    (moves.factorise, "sum(b x_i - x_i y_i)", "sum(-(y_i - b) x_i)"),
    (moves.with_means(x), "w sum(x_i) / m", "w xbar"),
    (moves.means_as_sums, "m ybar", "sum(y_i)"),
    (moves.drop_zero_sums, "sum(x_i - xbar) + sum(x_i - ybar)", "sum(x_i - ybar)"),
    (moves.write_out(2), "sum(y_i)", "y_1 + y_2"),
    (moves.multiply_out, "w (sum(x_i) + 1)", "w sum(x_i) + w"),
    (moves.gather(w), "w sum(x_i) + w", "w (sum(x_i) + 1)"),
    (moves.gather(w_hat), "A what + lambda what", "(A + lambda I) what"),
    (moves.take_out_left(X.T), "X^T X what - X^T Y", "X^T (X what - Y)"),
    (moves.transpose_products, "(X what)^T", "what^T X^T"),
    (moves.divide_by(2), "2 w - 4 b = 2", "w - 2 b = 1"),
    (moves.move_across(w), "b - 3 w = 0", "3 w = b"),
    (moves.isolate(w), "w sum(x_i^2) = b", "w = b / sum(x_i^2)"),
    (moves.multiply_by_inverse, "A z = a", "z = A^-1 a"),
    (moves.transpose_both_sides, "A z = a", "z^T A^T = a^T"),
]


@pytest.mark.parametrize(("move", "line", "result"), CASES, ids=[case[1] for case in CASES])
def test_a_move_writes_the_expected_line(move, line, result):
    start = lh.given(line)
    if "y_1" in result:
        start = lh.illustrate(f"{line} = {line}", "Two samples.", m=2)
    step = start.apply(move)
    assert latex(step.written) == latex(parse(result))
    assert step.kind in ("proved", "checked") and step.reason.endswith(".")


def test_any_function_is_a_move_and_a_wrong_one_is_refuted():
    start = lh.given((w + b) ** 2)
    assert start.apply(sp.expand).rhs == w**2 + 2 * w * b + b**2
    assert start.apply(sp.expand).reason == "Apply `expand`."
    with pytest.raises(StepError, match="does not follow") as refusal:
        start.apply(lambda line: line / 2)
    assert refusal.value.verdict.status == "refuted"


def test_sympys_own_mistake_is_caught():
    """`simplify` changes the value of nested sums that share an index."""
    totals = sp.Sum(x[i], (i, 1, m)) + sp.Sum(y[i], (i, 1, m))
    with pytest.raises(StepError, match="does not follow"):
        lh.given(sp.Sum(totals * x[i], (i, 1, m))).apply(sp.simplify)


def test_a_division_gets_its_condition_from_the_checker():
    line = lh.given("w sum(x_i^2) = sum(x_i y_i)")
    divided = line.apply(moves.divide_by(sp.Sum(x[i] ** 2, (i, 1, m))))
    assert divided.conditions == ("the xᵢ are not all zero",)


def test_a_substitution_cites_its_line_and_needs_it():
    known, line = lh.given("b = 2 w", number=1), lh.given("w + b = 3")
    assert line.apply(moves.substitute(known)).notes == ("using (1)",)
    assert line.apply(lambda both: both.subs(b, 2 * w), using=known).notes == ("using (1)",)
    with pytest.raises(StepError):
        line.apply(lambda both: both.subs(b, 2 * w))


@pytest.mark.parametrize(
    "move", [moves.chain_rule, moves.join_sums, moves.matrix_rules, moves.take_out_left(X.T), abs]
)
def test_a_move_that_does_not_apply_says_so(move):
    step = lh.given(sp.Sum(x[i] ** 2, (i, 1, m))).apply(move)
    assert (
        "does not apply" in step.status_text
        and "does not apply" in lh.board(step)._repr_markdown_()
    )
    assert "Proved" not in lh.board(step)._repr_markdown_()


@pytest.mark.parametrize(
    ("line", "move", "words"),
    [
        ("w + b", moves.divide_by(2), "needs an equation"),
        ("w = b", moves.set_to_zero, "needs an expression"),
        ("w = b", moves.divide_by, "function of one"),
        ("w = b", "expand", "function of one"),
        ("2 w = b", lambda line: sp.solve(line, w), "not a list"),
        ("w = b", moves.divide_by(0), "zero"),
    ],
)
def test_a_misused_move_names_the_cause(line, move, words):
    with pytest.raises(StepError, match=words):
        lh.given(line).apply(move)


def test_a_name_given_as_a_symbol_stays_a_name():
    S = sp.Symbol("S", real=True)
    spread = lh.define((S, sp.Sum(x[i] ** 2, (i, 1, m))), "A name.")
    step = lh.given(w * (S + 1), names=spread).apply(moves.multiply_out)
    assert r"\sum" not in step.latex and r"\sum" in step.apply(moves.substitute(spread)).latex


def test_joining_sums_does_not_capture_the_index_of_a_sum_further_out():
    xs, ys = (sp.Sum(column[i], (i, 1, m)) for column in (x, y))
    start = lh.given(sp.Sum(x[i] * xs + x[i] * ys, (i, 1, m)))
    assert lh.evaluate(start.apply(moves.join_sums).rhs, x=[1, 2, 3], y=[1, 2, 2]) == 6 * (6 + 5)


@pytest.mark.parametrize("move", [moves.multiply_out, moves.gather(w), moves.split_sums])
def test_too_many_terms_are_refused_before_any_is_worked_out(move):
    many = sp.Add(w, *sp.symbols("p:12", real=True))
    with pytest.raises(LimitError, match="more than 1000 terms"):
        lh.given(sp.Sum((many + x[i]) ** 18, (i, 1, m))).apply(move)
    with pytest.raises(LimitError, match="more than 1000 terms"):
        lh.given("(A + B + A^T)^20").apply(moves.multiply_out)


def test_a_decimal_stays_exact_through_moves():
    slope = lh.derivative(lh.define(("E(w)", 0.1 * w**2 - w), "A penalty."), w)
    level = slope.apply(moves.set_to_zero).apply(moves.divide_by(0.3)).apply(moves.move_across(w))
    assert level.apply(moves.isolate(w)).rhs == 5


def test_moves_leave_sympys_settings_alone():
    lh.derivative(lh.define(("E(w, b)", E), "The error."), w)
    assert (2 * (w + b)).is_Add


def test_the_source_of_a_move_can_be_read():
    assert "def chain_rule(" in lh.source(moves.chain_rule)._repr_markdown_()


def test_a_row_that_vanishes_is_still_sized():
    assert lh.given("2 (w + b) + 0 xhat_i^T what").apply(moves.multiply_out).kind == "proved"
    assert lh.given("diff(b xhat_i, t)").sides[1].cols == 1


@pytest.mark.parametrize(
    ("derivative", "value"),
    [
        ("diff(what^T xhat_i, what)", "xhat_i"),
        ("diff(xhat_i xhat_i^T what, what)", "xhat_i xhat_i^T"),
        ("diff(v_1 v^T what, what)", "v_1 v"),
        ("diff(ybar v^T what, what)", "ybar v"),
        ("diff(X^T Y, what)", "0 A"),
    ],
)
def test_sympy_differentiates_beside_rows_entries_and_means(derivative, value):
    assert lh.check(value, lh.given(derivative).rhs).status == "proved"


@pytest.mark.parametrize(
    "derivative", ["diff(ybar Y^T Y, Y)", "diff(what^T xhat_i, X)", "diff(what_1 what, what)"]
)
def test_a_dependence_that_sympy_would_miss_is_refused(derivative):
    with pytest.raises(lh.InputError, match="no form for this derivative"):
        _ = lh.given(derivative).rhs
