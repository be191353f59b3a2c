"""What a board says, in each of its forms."""

import pytest

import linreg_helpers as lh
from linreg_helpers import moves
from linreg_helpers.formula import parse
from linreg_helpers.steps.blackboard import with_numbers
from linreg_helpers.symbols import Expect, w, x_bar, y_bar
from linreg_helpers.typeset.boards import board_html


@pytest.fixture(scope="module")
def solved():
    error = lh.define("E(w) = sum((y_i - w x_i)^2)", "50% of {this} & more_.")
    level = lh.derivative(error, w).apply(moves.set_to_zero).apply(moves.divide_by(2))
    alone = level.apply(moves.move_across(w)).apply(moves.isolate(w), number=1)
    return alone.then("sum(x_i y_i) / sum(x_i^2)", "Reorder.", number=2)


def test_a_condition_stands_once_where_it_arises(solved):
    rows = lh.board(solved).rows
    assert [row.number for row in rows if row.conditions] == [1]
    later = lh.board(solved, since=solved.previous)
    assert not any(row.conditions for row in later.rows) and "Earlier conditions" in later.mark
    assert later.earlier_conditions == [*rows[-2].conditions] and "not all zero" in later.latex


def test_a_condition_comes_with_a_name_and_is_stated_at_its_definition():
    slope = lh.define("w_star = sum(x_i y_i) / sum(x_i^2)", "The slope.")
    level = lh.prove("sum(x_i (y_i - w_star x_i)) = 0", "Substitute.", names=slope)
    assert level.conditions == slope.conditions == ("the xᵢ are not all zero",)
    assert [bool(row.conditions) for row in lh.board(slope, level).rows] == [True, False]
    assert not lh.board(level).rows[0].conditions and lh.board(level).earlier_conditions
    assert lh.results(level).rows[0].conditions


def test_a_line_that_the_reason_names_is_not_cited_again():
    known, line = lh.given("b = 2 w", number=1), lh.given("w + b = 3")
    assert lh.board(line.apply(moves.substitute(known))).rows[-1].notes == ()
    assert lh.board(line.apply(moves.substitute(known), "Use b.")).rows[-1].notes == ("using (1)",)


def test_a_numbered_line_can_be_found_and_its_label_stays_text():
    page = board_html(lh.board(lh.given("w = b", number='<b a="1">')).rows)
    assert 'data-equation="&lt;b a=&quot;1&quot;&gt;"' in page and "<b " not in page


def test_a_result_and_a_numbered_line_have_their_left_side(solved):
    reordered = solved.then("sum(y_i x_i) / sum(x_i x_i)", "Reorder.")
    end = reordered.then("sum(x_i y_i) / sum(x_i x_i)", "Again.")
    rows = lh.board(end, since=solved.previous).rows
    assert [row.shown_left for row in rows] == ["w", "w", "", "w"]
    assert [row.is_result for row in rows] == [False, False, False, True]


def test_results_are_whole_equations_without_their_working(solved):
    first, second = lh.results((solved, "The slope."), solved.previous).rows
    assert (first.shown_left, first.number, first.reason) == ("w", 2, "The slope.")
    assert first.is_result and first.conditions and not (second.conditions or second.reason)


def test_one_mark_speaks_only_for_what_is_proved(solved):
    assert lh.board(solved).mark == "✓ Proved for every m"
    assert "except" in lh.board(solved, lh.state(r"w^2 \geq 0", "A square.")).mark
    assert lh.board(solved.chain[0]).mark == ""


def test_the_static_form_and_the_latex_hold_every_line(solved):
    board = lh.board(solved)
    assert board._repr_markdown_().count("$") == 4
    for text in (board._repr_markdown_(), board.latex):
        assert text.count("&=") == len(board.rows) == len(solved.chain)
    assert r"\tag{2}" in board.latex


def test_a_reason_stays_text_in_latex(solved):
    written = lh.board(lh.define("H = w", "50% of {this} & $w$.")).latex
    assert r"\text{50}\%\text{ of }\{\text{this}\}\text{ }\&\text{ }{\textstyle w}" in written


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("w = sum(y_i (x_i - xbar)) / sum((x_i - xbar)^2)", r"= \frac{1}{2}"),
        ("b = ybar - w xbar", r"= \frac{5}{3} - 2 w"),
        ("sum(y_i - w x_i - b) = 0", "-6 w - 3 b + 5 = 0"),
        ("what = (X^T X)^-1 X^T Y", r"\frac{1}{2} \\ \frac{2}{3} \end{pmatrix}"),
        ("what = X^+ Y", r"\frac{1}{2} \\ \frac{2}{3} \end{pmatrix}"),
        ("c = sum(what^T xhat_i)", "= 6 w + 3 b"),
    ],
)
def test_a_line_on_the_blackboard_numbers(line, ending):
    parts = with_numbers(parse(line))
    assert parts[-1].endswith(ending) and r"\sum" not in "".join(parts)


def test_no_numbers_are_put_inside_an_expectation():
    mean = Expect(y_bar)
    assert with_numbers(lh.given((w, mean)).line) == []
    label, *numbers = with_numbers(lh.given((mean, w * x_bar)).line)
    assert r"\bar{y}" in label and numbers[-1] == "= 2 w"


def test_a_matrix_of_a_declared_size_has_no_blackboard_values():
    book = lh.notation(count="n", matrices={"X": "n x p", "beta": "p"})
    assert with_numbers(lh.given("X^T (y - X beta) = 0", names=book).line) == []


@pytest.mark.parametrize(
    "line", ["A z = a", "w = b", "X v = 0", "w = x_5", "diff(sum(w x_i)^2, w) = 0"]
)
def test_a_line_with_no_blackboard_values_offers_none(line):
    assert with_numbers(parse(line)) == []
