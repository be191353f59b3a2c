"""A student's own derivation, line by line."""

from linreg_helpers.exercises import derive, exercise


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
    assert made.check("w = w").status == "wrong"


def test_a_condition_stays_with_the_lines_after_it():
    made = derive("Solve.", "c u = t", "u")
    assert made.check("u - t / c = 0").status == "accepted"
    assert made.check("c u - t = 0").status == "accepted"
    assert made.lines[-1].needs == made.lines[1].needs != ()


def test_a_derivative_alone_is_judged_but_not_listed():
    made = exercise("8.4")
    assert made.check("diff(E, w) = -2 sum((y_i - w x_i) x_i)").status == "unfinished"
    assert made.check("diff(E, w) = 2 sum((y_i - w x_i) x_i)").slip == "lost_minus"
    assert made.check("-2 sum((y_i - w x_i) x_i)").status == "unfinished"
    assert len(made.lines) == 1
