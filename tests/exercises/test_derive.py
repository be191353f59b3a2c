"""A student's own derivation, line by line."""

from random import Random

import pytest
import sympy as sp

from linreg_helpers.errors import InputError
from linreg_helpers.exercises import derive, exercise, forms


def test_each_line_is_checked_against_the_students_line_before():
    made = exercise("8.4")
    assert made.check("sum(x_i (w x_i - y_i)) = 0").status == "accepted"
    wrong = made.check("w sum(x_i^2) = sum(x_i) sum(y_i)")
    assert (wrong.status, wrong.slip) == ("wrong", "sum_of_products")
    assert r"x_{i} (w x_{i} - y_{i}) = 0" in wrong._repr_markdown_()
    assert made.check("w sum(x_i^2) = sum(x_i y_i)").status == "accepted"
    assert made.check("w sum(x_i^2) = sum(x_i y_i)").status == "unfinished"
    assert not made.complete and len(made.lines) == 3
    assert made.check("w = sum(x_i y_i) / sum(x_i^2)").status == "right"
    assert made.complete
    assert "not all zero" in made.lines[-1].note


def test_a_line_can_be_undone_but_not_the_start():
    made = exercise("8.5")
    assert made.check("w = sum(x_i y_i) / (sum(x_i^2) + lambda)")
    assert made.complete
    for _ in range(2):
        made.undo()
        assert len(made.lines) == 1 and not made.complete


def test_w_on_both_sides_is_not_solved():
    made = exercise("8.5")
    assert made.check("w = (sum(x_i y_i) - w sum(x_i^2)) / lambda").status == "accepted"
    assert made.check("w = w + diff(E, w)").status == "accepted"
    assert made.check("w = w").status == "accepted"


def test_a_condition_stays_with_the_lines_after_it():
    made = derive("Solve.", "c u = t", "u")
    assert made.check("u - t / c = 0").status == "accepted"
    assert made.check("c u - t = 0").status == "accepted"
    assert made.lines[-1].needs == made.lines[1].needs != ()


def test_a_derivative_is_worked_out_over_several_lines():
    made = exercise("8.4")
    assert made.check("diff(E, w) = 2 sum((y_i - w x_i) x_i)").slip == "lost_minus"
    assert made.check("-2 sum((y_i - w x_i) x_i)").status == "unfinished"
    lines = ["diff(E, w) = -2 sum((y_i - w x_i) x_i)", "= 2 w sum(x_i^2) - 2 sum(x_i y_i)", "= 0"]
    assert [made.check(line).status for line in lines] == ["accepted"] * 3
    assert [line.typed for line in made.lines[1:]] == lines
    assert made.check("w = sum(x_i y_i) / sum(x_i^2)")


def test_any_line_that_follows_is_accepted():
    made = derive("Solve.", "2 u = t", "u")
    for line in ("sum(x_i) = m xbar", "4 u^2 = t^2", "2 u c = t c"):
        assert made.check(line).status == "accepted"
    assert made.check("u = -t/2").status == "wrong"
    assert made.check("u = t/2")


@pytest.mark.parametrize(
    ("start", "unknown", "answer"),
    [
        (r"\nabla_\theta \|X\theta - y\|^2 = 0", "θ", "theta = (X^T X)^-1 X^T y"),
        (r"\sum (y_i - \beta_0 - \beta_1 x_i) = 0", "beta_0", "β₀ = ybar - β₁ xbar"),
        ("sum(y_i - w_0 - w_1 x_i) = 0", "w_0", "w_0 = ybar - w_1 xbar"),
        ("sum(y_i - a - b x_i) = 0", "a", "a = ybar - b xbar"),
        (sp.Eq(2 * sp.Symbol("t"), 3), sp.Symbol("t"), "t = 3/2"),
    ],
)
def test_any_unknown_can_be_solved_for(start, unknown, answer):
    feedback = derive("Solve.", start, unknown).check(answer)
    assert feedback, feedback._repr_markdown_()


def test_an_index_outside_its_sum_is_pointed_out_unless_the_line_holds_for_every_i():
    made = exercise("8.4")
    assert "outside every sum" in made.check("w = y_i / x_i").notes[0]
    assert made.check("d/dw (y_i - w x_i)^2 = -2 x_i (y_i - w x_i)").status == "accepted"


def test_it_is_not_finished_while_an_eliminated_letter_remains():
    made = derive("", "w sum(x_i^2) - sum((y_i - b) x_i) = 0", "w", using="b = ybar - w xbar")
    early = made.check("w = sum((y_i - b) x_i) / sum(x_i^2)")
    assert early.status == "accepted" and "$b$" in early.notes[0] and not made.complete
    assert made.check("w = sum(x_i (y_i - ybar)) / sum(x_i (x_i - xbar))")


def test_a_form_may_be_asked_of_the_answer():
    made = derive("", "sum(y_i - w x_i - b) = 0", "b", form=forms.sums_at_most(0))
    assert "no sum sign" in made.check("b = sum(y_i - w x_i) / m").notes[0]
    assert made.check("b = ybar - w xbar") and not made.is_leap
    assert made.fingerprint != derive("", "sum(y_i - w x_i - b) = 0", "b").fingerprint
    with pytest.raises(InputError, match="own answer"):
        derive("", "m b = sum(y_i)", "b", via=["b = sum(y_i) / m"], form=forms.sums_at_most(0))


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_proved_from_the_impossible(seed):
    """The only solution is u = t/k. No trick may finish with another, or pass for a step."""
    random = Random(seed)
    k, wrong = random.randint(2, 9), random.choice(["42", "t", "t + 1", "0", "c"])
    zero = random.choice([f"({k} u - t)", f"(u - t/{k})", f"(t - {k} u)^2", f"c ({k} u - t)"])
    trick = random.choice(
        [
            [f"(u - ({wrong})) {zero} = 0", f"u - ({wrong}) = 0 / ({zero})", f"u = {wrong}"],
            [f"u {zero} = ({wrong}) {zero}", f"u {zero} / ({zero}) = {wrong}", f"u = {wrong}"],
            [f"u = sqrt(t)^2 / {k} + 0 u", f"u = abs(t) / {k}"],
        ]
    )
    made = derive("", f"{k} u + 0 c = t", "u")
    first, *others = map(made.check, trick)
    assert first.status == "accepted" and not any(each.line for each in others)
    aside = made.check(f"{zero} - {zero} = 0")
    assert aside.line.is_aside and "side calculation" in aside.headline
    assert made.check(f"u = t / {k}") and made.lines[-1].needs == ()


def test_a_line_that_is_always_true_is_refused_if_a_slip_explains_it():
    made = exercise("3.5")
    assert made.check("2 sum((y_i - ybar) - w (x_i - xbar)) = 0").slip == "lost_inner_derivative"
    assert made.check("sum(x_i - xbar) = 0").line.is_aside
