"""`derive` and `show_that` with moves, and moves in the answers file."""

import json
from dataclasses import replace
from random import Random

import pytest

import linreg_helpers as lh
from linreg_helpers.exercises.losses import Boxes
from linreg_helpers.exercises.saved import Answers, Sheet
from linreg_helpers.exercises.workbench import workbench

E = {"E": "sum((y_i - w x_i - b)^2)"}
ELEVEN = "w sum(x_i^2) - sum((y_i - b) x_i) = 0"
STEERED = {
    "(6)": lambda: lh.show_that(
        "", "diff(E, b)", "2 (m b - sum(y_i - w x_i))", names=E, moves=True
    ),
    "(9)": lambda: lh.show_that("", "diff(E, b) = 0", "b = ybar - w xbar", names=E, moves=True),
    "b": lambda: lh.derive("", "diff(E, b) = 0", "b", names=E, moves=True),
    "w": lambda: lh.derive("", ELEVEN, "w", using="b = ybar - w xbar", moves=True),
    "w from (8)": lambda: lh.derive("", ELEVEN, "w", using="sum(y_i - w x_i - b) = 0", moves=True),
    "ŵ": lambda: lh.derive("", "2 X^T (X what - Y) = 0", "what", moves=True),
    "θ": lambda: lh.derive("", r"\nabla_\theta \|X\theta - y\|^2 = 0", "θ", moves=True),
    **{
        number: lambda number=number: replace(lh.exercise(number), moves=True)
        for number in ("2.5", "3.5", "4.4", "5.4", "6.5", "7.4", "8.5", "10.4", "11.4")
    },
}


@pytest.mark.parametrize("name", STEERED)
def test_hints_reach_the_goal_after_any_moves(name):
    made, random = STEERED[name](), Random(name)
    for wandering in (0, 4):
        made.reset()
        for step in range(40):
            if not made.complete:
                place = random.randrange(len(made.offers)) if step < wandering else made.suggest()
                assert place is not None, [line.latex for line in made.lines]
                made.play(place)
        assert made.complete, [line.move for line in made.lines]


def test_a_line_that_leads_nowhere_is_left_for_the_start():
    made = lh.derive("", "2 u = t", "u", moves=True)
    assert made.check("4 u^2 = t^2").status == "accepted"
    assert made.offers[made.suggest()] == "Return to the start"
    made.play(made.suggest())
    assert made.play(made.suggest())


def test_without_moves_nothing_is_offered():
    assert lh.derive("", "2 u = t", "u").offers == []


def do(sheet, action, text=""):
    return sheet.respond({"action": action, "text": text})


def test_moves_and_typed_lines_come_back_from_the_file():
    sheet = Sheet(workbench(E["E"], "w", "b"), Answers())
    do(sheet, "move", "differentiate b")
    hint = do(sheet, "hint")["hint"]
    assert (
        "Chain rule" in hint["html"]
        and do(sheet, "look")["offers"][hint["offer"]]["key"] == "chain_rule"
    )
    assert do(sheet, "move", "no such move")["verdict"]["status"] == "undecided"
    do(sheet, "answer", "= -2 sum(y_i - w x_i - b)")
    for action, text in [("move", "split_sums"), ("undo", ""), ("move", "set_to_zero")]:
        shown = do(sheet, action, text)
    again = Sheet(workbench(E["E"], "w", "b"), Answers(sheet.answers.text()))
    assert do(again, "look") == shown and shown["typed"] == "" and shown["hint"] is None
    assert [line.move for line in again.exercise.lines[1:]] == [
        "differentiate b",
        "",
        "set_to_zero",
    ]


def test_the_open_workbench_keeps_the_work_on_each_loss():
    sheet = Sheet(workbench(), Answers())
    course = do(sheet, "move", "differentiate w")["lines"]
    own = Boxes("sum(e_i^2)", "t", "e_i = y_i - t").as_json()
    assert len(do(sheet, "state", own)["lines"]) == 1
    assert do(sheet, "answer", "t = ybar")["finished"]
    summary = do(sheet, "paste", "dE/dt = 0\nE = 1\nt = (\nsum(e_i) = m (ybar - t)")["checked"][
        "summary"
    ]
    assert summary == "True for all values: 1. True at the minimum: 1. False: 1. Not checked: 1."
    assert "does not contain" in do(sheet, "state", Boxes("t^2", "u").as_json())["objection"]
    assert do(sheet, "state", json.dumps(vars(Boxes())))["lines"] == course
    do(sheet, "reset")
    shown = do(sheet, "state", own)
    assert shown["finished"] and shown["pasted"].startswith("dE/dt")
    assert do(Sheet(workbench(), Answers(sheet.answers.text())), "look") == shown
