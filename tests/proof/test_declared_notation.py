"""A lecturer's notation, declared once, holds in checks, steps, exercises and printing."""

import re
from pathlib import Path

import pytest
import sympy as sp
from latex2mathml.converter import convert

import linreg_helpers as lh
from linreg_helpers.errors import InputError
from linreg_helpers.formula import ShapeError
from linreg_helpers.symbols import i, m, x

BOOK = lh.notation(
    count="N",
    unknowns="theta s",
    data="v",
    matrices={"Z": "N x q", "gamma": "q", "S": "q x q", "D": "N x N", "M": "2 x (q + 1)"},
    symmetric="S",
    diagonal="D",
    positive="v s",
    names={"J(theta)": "sum(v_i (y_i - theta x_i)^2)"},
)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("sum(theta) = N theta", "proved"),
        ("Σv = N vbar", "proved"),
        ("sum(v[i]) = Σvi", "proved"),
        ("diff(gamma^T S gamma, gamma) = 2 S gamma", "proved"),
        ("diff(gamma^T Z^T D Z gamma, gamma) = 2 Z^T D Z gamma", "proved"),
        ("y^T D y = sum(D_ii y_i^2)", "proved"),
        ("sqrt(s^2) = s", "proved"),
        ("sqrt(theta^2) = theta", "refuted"),
        ("gamma^T S gamma = sum_k(S_kk gamma_k^2)", "refuted"),
        ("(M M^T)^T = M M^T", "proved"),
    ],
)
def test_verdicts_honour_it(line, status):
    assert lh.check(line, names=BOOK).status == status


def test_sizes_are_told_apart():
    with pytest.raises(ShapeError):
        lh.check("X gamma", "Z gamma", names=BOOK)


def test_steps_print_it_and_give_back_its_symbols():
    flat = lh.given("dJ/dθ = 0", "Flat.", names=BOOK)
    slope = flat.then("theta = sum(v_i x_i y_i)/sum(v_i x_i^2)", "Solve.")
    assert r"\sum_{i=1}^{N} v_{i}" in slope.latex and "every N" in slope.status_text
    assert slope.lhs == BOOK["theta"] and slope.rhs.has(BOOK["v"], BOOK["N"])
    assert lh.evaluate(slope, x=[1, 2], y=[1, 3], v=[2, 1]) == sp.Rational(4, 3)


def test_the_courses_columns_take_its_count():
    step = lh.prove("(y^T Z)^T = Z^T y", "", names=BOOK)
    assert step.status_text == "Proved for every N and q"
    assert {matrix.rows for matrix in step.rhs.atoms(sp.MatrixSymbol)} == {BOOK["N"]}


def test_sympy_objects_are_read_in_it():
    assert lh.show(sp.Sum(x[i], (i, 1, m)), names=BOOK).latex == r"\sum_{i=1}^{N} x_{i}"
    assert lh.check(sp.Sum(BOOK["theta"], (i, 1, BOOK["N"])), "N theta", names=BOOK)


def test_a_symbol_that_was_given_comes_back():
    beta = sp.Symbol("beta", negative=True)
    assert lh.prove("beta + beta = 2 beta", "", names=lh.notation(unknowns=[beta])).rhs == 2 * beta


def test_an_exercise_is_solved_in_it():
    task = lh.derive("Find θ.", "dJ/dθ = 0", "theta", names=BOOK)
    assert task.check("θ Σv_i x_i^2 = Σv_i x_i y_i").status == "accepted"
    assert task.check("θ = Σv_i x_i y_i / Σx_i^2").status == "wrong"
    assert task.check("θ = Σv_i x_i y_i / Σv_i x_i^2").status == "right"


def test_m_may_be_the_slope():
    school = lh.notation(count="n", unknowns="m c")
    assert lh.check("d/dm Σ(y_i - m x_i - c) = -n xbar", names=school)
    assert lh.check("sum(1)", "m", names=school).status == "refuted"


def test_it_shows_itself():
    shown = BOOK._repr_markdown_()
    assert r"- $\mathbf{S}$: $q \times q$, symmetric" in shown
    for formula in shown.split("$")[1::2]:
        convert(formula)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"symmetric": "S"}, "square size"),
        ({"matrices": {"Z": "n x q"}, "diagonal": "Z"}, "square size"),
        ({"matrices": {"Z": "n x q x r"}}, "Write a size"),
        ({"matrices": {"Z": "__import__('os')"}}, "Write a size"),
        ({"matrices": {"Z": "99 x 2"}}, "at most 12"),
        ({"matrices": {"Z": "q x q"}, "positive": "Z"}, "only a diagonal"),
        ({"count": "n", "unknowns": "n"}, "already has a meaning"),
        ({"unknowns": "r", "data": "r"}, "already has a meaning"),
        ({"unknowns": "<b>"}, "looks like"),
    ],
)
def test_a_bad_declaration_names_its_cause(options, words):
    with pytest.raises(InputError, match=words):
        lh.notation(**options)


def test_the_examples_in_the_manual_run():
    page = (Path(__file__).parents[2] / "docs/reference/notation.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 2
    exec("\n".join(examples), {})
