"""Exercises answered with real keys, in real JupyterLab and in an exported page."""

from pathlib import Path

from nbformat import v4
from playwright.sync_api import expect

from linreg_helpers.exercises import exercise
from linreg_helpers.jupyter.exercise import view_of
from linreg_helpers.live.display import EXPORT_TYPE
from linreg_helpers.publish.pages import notebook_page
from tests.browser.lab import answer


def test_a_wrong_answer_then_a_right_one_and_a_capstone_that_outlives_a_reload(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 1400})
    lab.new("import linreg_helpers as lh\nlh.exercise('1.3')", "lh.exercise('8.4')")
    first, capstone = (lab.page.locator(".linreg-exercise").nth(n) for n in (0, 1))

    verdict = answer(first, "sum(y_i^2) - 2b sum(y_i) + b^2", "wrong")
    expect(verdict).to_contain_text("A constant summed only once")
    verdict = answer(first, "<img src=x>", "unreadable")
    expect(verdict.locator("img")).to_have_count(0)
    expect(first.get_by_role("note")).to_have_count(0)
    first.get_by_role("button", name="Hint").press("Enter")
    expect(first.get_by_role("note")).to_contain_text("each of the three terms")
    answer(first, "sum(y_i^2) - 2b sum(y_i) + m b^2", "right")

    lines = capstone.locator(".linreg-accepted li")
    answer(capstone, "-2 sum((y_i - w x_i) x_i) = 0", "accepted")
    answer(capstone, "w = sum(y_i) / sum(x_i)", "wrong")
    answer(capstone, "w sum(x_i^2) = sum(x_i y_i)", "accepted")
    expect(lines).to_have_count(3)
    capstone.get_by_role("button", name="Undo").click()
    expect(lines).to_have_count(2)
    answer(capstone, "w = sum(x_i y_i) / sum(x_i^2)", "right")
    capstone.get_by_role("button", name="Hint").press("b")  # JupyterLab's key for a new cell
    assert len(lab.notebook().cells) == 2

    lab.command("docmanager:save")
    lab.page.reload()
    expect(lines).to_have_count(3, timeout=60_000)
    expect(lines.last).to_contain_text("not all zero")
    expect(first.get_by_role("textbox")).to_have_value("sum(y_i^2) - 2b sum(y_i) + m b^2")
    expect(first.get_by_role("status")).to_contain_text("✓ Right")
    expect(first.get_by_role("note")).to_be_visible()
    answer(first, "sum((y_i - b)^2)", "unfinished")


def test_an_exported_page_marks_choices_and_says_that_typing_needs_python(page, tmp_path):
    shown = [{"module": "exercise", "model": view_of(exercise(n)).model()} for n in ("2.2", "2.1")]
    outputs = [v4.new_output("display_data", {EXPORT_TYPE: item}) for item in shown]
    notebook = v4.new_notebook(cells=[v4.new_code_cell(outputs=outputs)])
    file = tmp_path / "lesson.html"
    file.write_text(notebook_page(notebook, Path("lesson.ipynb")), "utf-8")
    page.goto(file.as_uri())
    choice, typed = (page.locator(".linreg-exercise").nth(n) for n in (0, 1))

    for place, status in ((0, "wrong"), (2, "right")):
        choice.locator(".linreg-choices button").nth(place).click()
        expect(choice.get_by_role("status")).to_have_attribute("data-status", status)
    expect(typed).to_contain_text("needs Python")
    expect(typed.get_by_role("textbox")).to_have_count(0)
    typed.get_by_role("button", name="Solution").click()
    expect(typed.get_by_role("note")).to_contain_text("has the derivative")
