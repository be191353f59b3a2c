"""What lets an exercise be saved and taken elsewhere: its key, fingerprint and recipe."""

import json
import math
import random
import string
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.exercises import forms, rebuild
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.formula import Op
from linreg_helpers.symbols import E, b, m, w, x_bar, y_bar

JUDGING = """
import sys
import linreg_helpers as lh
from linreg_helpers.exercises.bank import BANK
for number in BANK:
    lh.exercise(number).check("2 b")._repr_markdown_()
print(*{"matplotlib", "IPython", "ipywidgets", "anywidget", "pandas"} & set(sys.modules))
"""


def a_lecturers():
    """Exercises, each with a wrong answer and then a right one."""
    flat = lh.define("F(b) = sum((y_i - b)^2)", "A flat line.")
    slope = 2 * m * (b + w * x_bar - y_bar)
    return [
        (lh.next_line("Go.", sp.Derivative(E, b), slope, form=forms.sums_at_most(0)), "b", slope),
        (lh.derive("Go.", "diff(F, b) = 0", b, names=flat), "b = sum(y_i)", "b = ybar"),
        (lh.compute("Go.", "c xbar", {"x": np.array([0.1, 0.2]), "c": sp.S.Half}), "3/20", "3/40"),
        (lh.choose("Go.", {"No": "", "Yes": "Good."}, 2), 1, 2),
        (lh.find_false_line("Go.", ["(u + t)^2", "(t + u)^2", "u^2 + t^2"]), 2, 3),
    ]


def test_a_rebuilt_exercise_gives_the_same_feedback():
    for made, wrong, right in a_lecturers():
        again = rebuild(json.loads(json.dumps(made.recipe())))
        assert (again.key, again.fingerprint) == (made.key, made.fingerprint)
        assert again.fallback() == made.fallback()
        for answer, status in [(wrong, "wrong"), (right, "right")]:
            feedback = again.check(answer)
            assert feedback == made.check(answer) and feedback.status == status


MOST = {"terms": 2}


def count_leaves(node, *, start=0):
    return sum(map(count_leaves, node.args), start) if node.args else 1


def at_most(limit):
    def form(line: pytest.Item, say=string.capwords):
        return say(f"{math.floor(limit)} at most.") if count_leaves(line) > limit else None

    return form


def with_form(form):
    return lh.next_line("Go.", "b + b", "2 b", form=form)


LACKING = {
    "2 At Most.": at_most(2.5),
    "Second.": [lambda line: None, lambda line: "Second." if line.args[2:] else None],
    "Inner.": (lambda _: lambda line: "Inner." if line.args[MOST["terms"] :] else None)(0),
    "Op.": lambda line: "Op." if any(part.op in {Op.ADD} for part in [line]) else None,
    "Course.": lambda line: forms.expanded(line) or ("Course." if line.args[2:] else None),
}


@pytest.mark.parametrize("lack", LACKING)
def test_a_form_function_of_ones_own_travels_with_all_that_it_uses(lack):
    made = with_form(LACKING[lack])
    again = rebuild(json.loads(json.dumps(made.recipe())))
    assert again.fingerprint == made.fingerprint
    assert again.check("b + b + 0").notes == (lack,)
    assert again.check("2 b")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda line: None if pytest else "", "“pytest”"),
        (lambda line, kept=np.zeros(2): None, "“ndarray”"),  # noqa: B008
        (partial(lambda line, limit: None, limit=2), "“partial”"),
        (lambda line, pick=random.choice: pick([None]), "“choice”"),
        (eval("lambda line: None if line else line"), "not at hand"),
    ],
)
def test_a_form_that_cannot_travel_names_the_cause(form, cause):
    with pytest.raises(lh.InputError, match=cause):
        with_form(form).recipe()


def test_keys_and_fingerprints_are_the_same_in_both_languages():
    def marks():
        made = [*map(lh.exercise, BANK), *(case[0] for case in a_lecturers())]
        return [(each.key, each.fingerprint) for each in made]

    english = marks()
    lh.set_language("zh")
    try:
        assert marks() == english
    finally:
        lh.set_language("en")
    assert len(dict(english)) == len(english)
    assert rebuild(lh.exercise("2.1").recipe()).key == "2.1"


def test_a_key_follows_the_question_and_a_fingerprint_the_substance():
    made = lh.next_line("Go.", "sum(b)", "m b")
    helped = lh.next_line("Go.", "Σ b", "b m", hint="Count.")
    reworded = lh.next_line("Go on.", "sum(b)", "m b")
    stricter = lh.next_line("Go.", "sum(b)", "m b", form=forms.sums_at_most(0))
    other = lh.next_line("Go.", "sum(w)", "m w")
    assert [
        (each.key == made.key, each.fingerprint == made.fingerprint)
        for each in (helped, reworded, stricter, other)
    ] == [(True, True), (False, True), (True, False), (False, False)]


def test_judging_loads_nothing_that_draws():
    run = subprocess.run([sys.executable, "-c", JUDGING], capture_output=True, text=True)
    assert (run.returncode, run.stdout.strip()) == (0, ""), run.stderr


def test_answers_that_were_saved_earlier_still_find_their_question():
    """If these change, students' files no longer match: keep the old digests working."""
    made = [lh.exercise("1.1"), lh.exercise("1.2"), lh.exercise("3.1"), lh.exercise("8.4")]
    made.append(lh.show_that("Centre.", "sum(x_i - xbar)", "0"))
    assert [(each.key, each.fingerprint) for each in made] == [
        ("1.1", "b5fad9e43211"),
        ("1.2", "22071efd6633"),
        ("3.1", "dafffb7b1752"),
        ("8.4", "df6c6f6c51c6"),
        ("q-c4436b87419e", "19d7442f7558"),
    ]
