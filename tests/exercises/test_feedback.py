"""What a student is told, whatever they type."""

from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.exercises import exercise
from linreg_helpers.exercises.saved import Answers, Sheet
from linreg_helpers.proof.prover.equality import Prover
from linreg_helpers.symbols import b
from linreg_helpers.typeset.prose import prose

TYPED = ["1.1", "1.3", "3.1", "7.2", "8.4"]
MARKUP = [
    "<img src=x onerror=alert(1)>",
    "b\n\n<script>alert(1)</script>",
    "b \r\r<a href='x'>link</a>",
    "```\n[link](x) ![picture](x)",
    r"$\href{x}{y}$",
    "__import__('os').getcwd()",
]


def elements(html):
    found, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.add(tag)
    parser.feed(html)
    return found


def send(made, text):
    return Sheet(made, Answers()).respond({"action": "answer", "text": text})["verdict"]


def test_a_wrong_line_gets_a_counterexample_that_keeps_the_answer_back():
    shown = exercise("1.3").check("sum(y_i^2) - 2 b sum(y_i) + b^2")._repr_markdown_()
    assert "m = 2" in shown and "= 1\n" in shown.replace("$", "") and "= -3$" in shown
    assert "m b^{2}" not in shown


def test_a_right_line_states_its_conditions():
    shown = exercise("3.1").check("b = sum(x_i (y_i - w x_i)) / sum(x_i)")._repr_markdown_()
    assert r"provided that $\sum_{i=1}^{m} x_{i} \neq 0$" in shown


@pytest.mark.parametrize("answer", ["sum(y_i^2) - 2 b sum(y_i) + m tan(b)", sp.sin(b)], ids=str)
def test_an_undecided_answer_is_not_called_wrong(answer):
    feedback = exercise("1.3").check(answer)
    assert (feedback.status, feedback.slip) == ("undecided", None)


def test_a_typo_is_pointed_at():
    feedback = exercise("1.3").check("sum(y_i^2) + q")
    assert feedback.status == "unreadable"
    assert "    sum(y_i^2) + q\n                 ^" in feedback._repr_markdown_()


@pytest.mark.parametrize("number", [*TYPED, "1.2"])
@pytest.mark.parametrize("answer", ["", "=", "9**9**9", "(" * 99, "b+" * 600, None, [1], True])
def test_nonsense_is_unreadable(number, answer):
    assert exercise(number).check(answer).status == "unreadable"


@pytest.mark.parametrize("number", TYPED)
def test_typed_markup_stays_text(number):
    made = exercise(number)
    for text in MARKUP:
        reply = send(made, text=text)
        assert reply["status"] == "unreadable"
        assert elements(reply["html"]) <= {"p", "strong", "pre", "code"}


PIECES = [*"wbm20XYIE", "0.5", "sum(x_i^2)", "ybar", "what", "X^T", "lambda", "diff(E,w)", "[1;2]"]
FORMULAS = st.recursive(
    st.sampled_from(PIECES),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{} {}", "({})/({})", "({}-{})^2", "({})^-1 {}", "sum({})-{}"]),
        inner,
        inner,
    ),
    max_leaves=5,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(TYPED), st.lists(FORMULAS, min_size=1, max_size=2).map("=".join))
def test_any_formula_gets_feedback_that_can_be_shown(number, text):
    assert prose(exercise(number).check(text)._repr_markdown_())


def test_a_fault_in_the_checker_still_gets_a_reply(monkeypatch):
    made = exercise("1.3")
    monkeypatch.setattr(Prover, "holds", lambda *_: 1 / 0)
    reply = send(made, text="b")
    assert reply["status"] == "undecided" and "ZeroDivision" not in reply["html"]


def test_answers_on_several_threads_get_their_own_feedback():
    made = exercise("2.1")
    answers = ["2 w sum(x_i^4) - 2 sum(x_i^2 y_i)", "w sum(x_i^4) - sum(x_i^2 y_i)", "?"] * 2
    with ThreadPoolExecutor(3) as pool:
        statuses = [feedback.status for feedback in pool.map(made.check, answers)]
    assert statuses == ["right", "wrong", "unreadable"] * 2
