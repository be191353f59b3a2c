"""The lessons as stored: complete, checked, current, and readable before any cell has run."""

import re

import nbformat
import pytest

import linreg_helpers as lh
from linreg_helpers import symbols
from linreg_helpers.formula import latex, parse
from linreg_helpers.jupyter import lesson as lesson_module
from linreg_helpers.language import FORMULA, LANGUAGES
from linreg_helpers.steps import Step
from linreg_helpers.typeset.mathml import formula
from linreg_helpers.widgets.released import WIDGET_TYPE
from tests.course.running import LESSONS, WITH_ALGEBRA, run
from tests.steps.mutation import assert_mutants_rejected
from tools.editions import ROOT, SOURCES, edition, path_of

EDITIONS = [pytest.param(s, code, id=f"{code}-{s.stem[:3]}") for s in SOURCES for code in LANGUAGES]
COMPUTED = {
    5: "diff(E, w) = 2 (w sum(x_i^2) - sum((y_i - b) x_i))",
    6: "diff(E, b) = 2 (m b - sum(y_i - w x_i))",
    7: "2 (m b - sum(y_i - w x_i)) = 0",
    8: "m b - sum(y_i - w x_i) = 0",
    9: "b = ybar - w xbar",
    10: "2 (w sum(x_i^2) - sum((y_i - b) x_i)) = 0",
    11: "w sum(x_i^2) - sum((y_i - b) x_i) = 0",
    12: "w sum(x_i^2) = sum(y_i x_i) - sum(b x_i)",
    13: "w sum(x_i^2) = sum(y_i x_i) - sum((ybar - w xbar) x_i)",
    14: "w = sum(y_i (x_i - xbar)) / (sum(x_i^2) - 1/m sum(x_i)^2)",
    26: "diff(E, what) = diff(-Y^T X what - what^T X^T Y + what^T X^T X what, what)",
    27: "diff(E, what) = 2 X^T (X what - Y)",
}


def stored(source, language="en"):
    return nbformat.read(path_of(source, language), 4)


def shown(cell):
    return [output.data for output in cell.get("outputs", []) if "data" in output]


def numbered_equations():
    """The lesson that first shows each of our equation numbers, and its step."""
    found = {}
    for lesson in WITH_ALGEBRA:
        named = [value for value in run(lesson).names.values() if isinstance(value, Step)]
        for step in (*run(lesson).steps, *named):
            if isinstance(step.number, int):
                found.setdefault(step.number, (lesson, step))
    return found


def test_equations_1_to_27_are_shown_where_the_manual_says():
    page = (ROOT / "docs/reference/equations.md").read_text("utf-8")
    rows = re.findall(r"^\| \((\d+)\) \| ?\(?([\d.]*)\)? \| \[(\d)\]", page, re.MULTILINE)
    found = {number: (at, step.book or "") for number, (at, step) in numbered_equations().items()}
    assert sorted(found) == list(range(1, 28))
    assert {int(ours): (int(lesson), book) for ours, book, lesson in rows} == found
    for number, (lesson, _) in found.items():
        boards = str([shown(cell) for cell in stored(LESSONS[lesson]).cells])
        assert f"text{{({number})}}" in boards


@pytest.mark.parametrize(("number", "line"), COMPUTED.items())
def test_sympy_computes_the_equation_as_a_teacher_writes_it(number, line):
    step = numbered_equations()[number][1]
    assert step.held[1] is not None, "typed, and not computed"
    assert step.latex == latex(parse(line, step.names))


@pytest.mark.parametrize("number", WITH_ALGEBRA)
def test_every_move_applies_and_a_changed_sign_or_factor_is_refuted(number):
    outputs = [data for cell in stored(LESSONS[number]).cells for data in shown(cell)]
    assert not any("This move does not" in data.get("text/plain", "") for data in outputs)
    checked = [step for step in run(number).steps if step.kind in ("proved", "checked")]
    assert len(checked) >= 3
    assert all(assert_mutants_rejected(step, limit=2) for step in checked[:30])


@pytest.mark.parametrize("number", [2, 3, 4, 8])
def test_the_lessons_derive_from_the_loss_that_the_figures_draw(number):
    assert run(number).names["E"] == symbols.E


def test_taking_a_lessons_names_builds_no_exercise(monkeypatch):
    monkeypatch.setattr(lh, "exercise", None)
    monkeypatch.setattr(lesson_module, "_run", lesson_module._run.__wrapped__)
    assert lh.lesson(1).eq3.number == 3


def test_the_checker_surfaces_the_conditions():
    assert lh.lesson(3).eq13.conditions == ()
    assert lh.lesson(3).eq14.conditions == ("the xᵢ are not all equal",)
    assert "invertible" in lh.lesson(6).solution.conditions[0]


@pytest.mark.parametrize(("source", "language"), EDITIONS)
def test_the_stored_notebook_is_current(source, language):
    def content(notebook):
        cells = [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]
        return cells, notebook.metadata

    advice = "Run python -m tools.build_notebooks"
    assert content(stored(source, language)) == content(edition(source, language)), advice


@pytest.mark.parametrize(("source", "language"), EDITIONS)
def test_the_stored_notebook_reads_without_a_kernel(source, language):
    notebook = stored(source, language)
    outputs = [data for cell in notebook.cells for data in shown(cell)]
    has_figures = source.stem not in ("glossary", "formula_sheet")
    assert any("image/png" in data for data in outputs) == has_figures
    assert not any(WIDGET_TYPE in data for data in outputs) and "widgets" not in notebook.metadata
    assert "stderr" not in [out.get("name") for c in notebook.cells for out in c.get("outputs", [])]
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    for link in re.findall(r"\]\((.+?\.ipynb)\)", "".join(texts)):
        assert path_of(source, language).with_name(link).is_file()
    for text in texts + [data.get("text/markdown", "") for data in outputs]:
        for written in FORMULA.findall(text):
            assert "\\" not in formula(written.strip("$")), "a command that pages cannot typeset"
