"""Whether two lines are the same as they are written."""

from contextlib import nullcontext

import pytest

from linreg_helpers.formula import parse, read, read_names
from linreg_helpers.private_names import brackets_kept
from linreg_helpers.steps.likeness import restates, same_line


@pytest.mark.parametrize(
    ("line", "other"),
    [
        ("ybar - w xbar", "-xbar w + (ybar)"),
        ("1/m sum(y_i)", "sum_j(y_j) / m"),
        ("(w + b) + c", "w + (c + b)"),
        ("2 lambda X^T Y", "lambda * 2 X^T Y"),
        ("w/2", "0.5 w"),
        ("-(w/b)", "-w/b"),
        ("sum_i(x_i sum_j(x_i y_j))", "sum_j(x_j sum_i(y_i x_j))"),
    ],
)
def test_order_brackets_and_index_letters_do_not_matter(line, other):
    assert same_line(parse(line), parse(other))


@pytest.mark.parametrize(
    ("line", "other"),
    [
        ("2 (w + b)", "2 w + 2 b"),
        ("w - (b + c)", "w - b + c"),
        ("A B", "B A"),
        ("w / b", "b / w"),
        ("w (-b)", "-w b"),
        ("w w", "w^2"),
        ("w = b", "b = w"),
        ("sum_i(x_i sum_j(x_i y_j))", "sum_i(x_i sum_j(x_j y_i))"),
    ],
)
def test_a_step_of_algebra_gives_another_line(line, other):
    assert not same_line(parse(line), parse(other))


def test_a_line_is_restated_with_names_written_out_or_its_sides_swapped():
    named = read("w = 1/S", read_names({"S": "sum(x_i^2)"}))
    assert restates(named, parse("1/sum(x_i^2) = w"))
    assert not same_line(named, parse("w = 1/sum(x_i^2)"))
    assert not restates(parse("ybar"), parse("sum(y_i)/m"))


@pytest.mark.parametrize("keeping", [brackets_kept, nullcontext])
@pytest.mark.parametrize(
    ("line", "other", "is_restated"),
    [
        ("2 (m b - sum(y_i))", "-2 sum(y_i) + 2 m b + 0", True),
        ("2 (w + b) c", "(2 b + 2 w) c", True),
        ("w w / m", "m^-1 w^2", True),
        ("c (w + b)", "c w + c b", False),
        ("w + w", "2 w", False),
        ("A B", "B A", False),
    ],
)
def test_a_goal_is_reached_however_its_numbers_are_arranged(line, other, is_restated, keeping):
    with keeping():
        assert restates(parse(line), parse(other)) == is_restated
