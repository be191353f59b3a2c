"""The lessons as stored: complete, checked, current, and readable before any cell has run."""

import re

import nbformat
import pytest

import linreg_helpers as lh
from linreg_helpers.language import FORMULA, LANGUAGES
from linreg_helpers.live.display import WIDGET_TYPE
from linreg_helpers.steps import Step
from linreg_helpers.typeset.mathml import formula
from tests.proof.mutation import assert_mutants_rejected
from tools.editions import ROOT, SOURCES, cells_of, edition, path_of

EDITIONS = [pytest.param(s, code, id=f"{code}-{s.stem[:2]}") for s in SOURCES for code in LANGUAGES]


def stored(source, language="en"):
    return nbformat.read(path_of(source, language), 4)


def shown(cell):
    return [output.data for output in cell.get("outputs", []) if "data" in output]


def numbered_equations():
    """(lesson, the book's number or "") for each of our equation numbers that a lesson shows."""
    found = {}
    for lesson, source in enumerate(SOURCES[:9], 1):
        for data in (data for cell in stored(source).cells for data in shown(cell)):
            if number := re.match(r"\*\*\((\d+)\)\*\*", text := data.get("text/markdown", "")):
                book = re.search(r"\((3\.\d+)\) in the book", text)
                found[int(number[1])] = (lesson, book[1] if book else "")
    return found


def test_equations_1_to_27_are_all_shown():
    assert sorted(numbered_equations()) == list(range(1, 28))


def test_the_map_of_equations_is_right():
    page = (ROOT / "docs/equations.md").read_text("utf-8")
    rows = re.findall(r"^\| \((\d+)\) \| ?\(?([\d.]*)\)? \| \[(\d)\]", page, re.MULTILINE)
    assert {int(ours): (int(lesson), book) for ours, book, lesson in rows} == numbered_equations()


@pytest.mark.parametrize("source", SOURCES[:8], ids=lambda source: source.stem[:2])
def test_a_changed_sign_or_factor_is_rejected_in_every_step(source, monkeypatch):
    steps, verified = [], Step.verified
    monkeypatch.setattr(Step, "verified", lambda step: steps.append(verified(step)) or steps[-1])
    monkeypatch.setattr(lh, "exercise", str)
    names = {"display": lambda *_: None}
    for cell in cells_of(source):
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert len(steps) >= 5
    assert all(assert_mutants_rejected(step, limit=3) for step in steps)


def test_the_checker_surfaces_the_conditions():
    assert lh.lesson(3).eq13.conditions == ()
    assert lh.lesson(3).eq14.conditions == ("the xᵢ are not all equal",)
    assert "invertible" in lh.lesson(6).solution.conditions[0]


@pytest.mark.parametrize(("source", "language"), EDITIONS)
def test_the_stored_notebook_is_current(source, language):
    def content(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    advice = "Run python -m tools.build_notebooks"
    assert content(stored(source, language)) == content(edition(source, language)), advice


@pytest.mark.parametrize(("source", "language"), EDITIONS)
def test_the_stored_notebook_reads_without_a_kernel(source, language):
    notebook = stored(source, language)
    outputs = [data for cell in notebook.cells for data in shown(cell)]
    assert any("image/png" in data for data in outputs)
    assert not any(WIDGET_TYPE in data for data in outputs) and "widgets" not in notebook.metadata
    assert "stderr" not in [out.get("name") for c in notebook.cells for out in c.get("outputs", [])]
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    for link in re.findall(r"\]\((.+?\.ipynb)\)", "".join(texts)):
        assert path_of(source, language).with_name(link).is_file()
    for text in texts + [data.get("text/markdown", "") for data in outputs]:
        for latex in FORMULA.findall(text):
            assert "\\" not in formula(latex.strip("$")), "a command that pages cannot typeset"


@pytest.mark.parametrize("source", SOURCES[:8], ids=lambda source: source.stem[:2])
def test_each_lesson_has_three_exercises(source):
    assert source.read_text("utf-8").count(f'lh.exercise("{source.stem[1]}.') >= 3
