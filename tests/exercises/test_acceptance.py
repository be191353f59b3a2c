"""Students' lines, and problems of the kinds that textbooks set, exactly as they were written.

The cases were made for this project, and their verdicts are model-labelled.
"""

import json
from pathlib import Path

import pytest

import linreg_helpers as lh

CASES = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
for_each_problem = pytest.mark.parametrize("problem", CASES["problems"], ids=lambda p: p["after"])


def posed(problem):
    arguments = dict(problem["kwargs"])
    if "notation" in arguments:
        arguments["names"] = lh.notation(**arguments.pop("notation"))
    if problem["constructor"] == "derive":
        arguments["unknown"] = arguments.pop("goal")
    return getattr(lh, problem["constructor"])(**arguments)


@pytest.mark.parametrize("case", CASES["verdicts"], ids=lambda c: f"{c['exercise']} {c['lines']}")
def test_the_last_line_gets_a_fair_verdict(case):
    made = lh.exercise(case["exercise"])
    feedback = [made.check(line) for line in case["lines"]][-1]
    status = case["expect"].removeprefix("not ")
    assert (feedback.status == status) == (status == case["expect"]), feedback._repr_markdown_()


@for_each_problem
@pytest.mark.parametrize("way", [0, 1])
def test_a_right_solution_finishes_a_textbooks_problem(problem, way):
    made = posed(problem)
    for line in problem["good_lines"][way]:
        feedback = made.check(line)
        assert feedback.is_true, f"{line}\n{feedback._repr_markdown_()}"
    assert feedback.status == "right", feedback._repr_markdown_()


@for_each_problem
def test_a_typical_slip_in_a_textbooks_problem_is_wrong(problem):
    feedback = posed(problem).check(problem["bad_line"])
    assert feedback.status == "wrong", feedback._repr_markdown_()
