"""Notebooks that are saved, and opened again after their kernel has stopped."""

import shutil

from playwright.sync_api import expect

from linreg_helpers.shipped import notebooks
from tests.browser.lab import answer, drag, readout, slider

FIGURE = "import linreg_helpers as lh\nlh.explore([1, 2, 4], [1, 3, 4])"


def save_and_reopen(lab):
    lab.command("docmanager:save")
    name = lab.page.evaluate(f"{lab.PANEL}.context.path")
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
    lab.open(name)


def test_answers_and_dragged_figures_outlive_the_kernel_and_later_saves(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 1400})
    lab.new(FIGURE, "lh.exercise('8.4')")
    start = readout(lab.figure())
    drag(slider(lab.figure()), 30)
    dragged = readout(lab.figure())
    assert dragged != start
    capstone = lab.page.locator(".linreg-exercise")
    answer(capstone, "w = sum(x_i y_i) / sum(x_i^2)", "right")

    for _ in range(2):
        save_and_reopen(lab)
        expect(capstone.locator(".linreg-accepted li")).to_have_count(2)
        expect(capstone.get_by_role("status")).to_have_attribute("data-status", "right")
        assert readout(lab.figure()) == dragged
    drag(slider(lab.figure()), 30)
    assert readout(lab.figure()) != dragged

    lab.run_all()
    expect(capstone.locator(".linreg-accepted li")).to_have_count(1)
    assert readout(lab.figure()) == start


def test_a_figure_whose_kernel_restarted_before_any_save_reopens_as_its_picture(lab):
    lab.new(FIGURE).figure()
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.restartKernel()")
    lab.wait_until_idle()
    save_and_reopen(lab)
    expect(lab.page.locator(".jp-RenderedImage img")).to_be_visible()


def test_clearing_the_outputs_takes_the_answers_out_of_the_file(lab):
    lab.new("import linreg_helpers as lh\nlh.exercise('1.3')")
    answer(lab.page.locator(".linreg-exercise"), "271828 b", "wrong")
    file = lab.folder / lab.page.evaluate(f"{lab.PANEL}.context.path")
    lab.command("docmanager:save")
    assert "271828 b" in file.read_text("utf-8")
    lab.command("notebook:clear-all-cell-outputs")
    lab.command("docmanager:save")
    assert "271828 b" not in file.read_text("utf-8")


def test_a_lesson_that_was_left_half_way_reopens_with_its_answer(lab):
    shutil.copy(notebooks("en")[0], lab.folder / "half-way.ipynb")
    cells = lab.open("half-way.ipynb").notebook().cells
    first = next(n for n, cell in enumerate(cells) if cell.cell_type == "code")
    asking = next(n for n, cell in enumerate(cells) if "lh.exercise" in cell.source)
    for index in (first, asking):
        lab.run_cell(index)
    lab.show_cell(asking)
    exercise = lab.page.locator(".linreg-exercise")
    answer(exercise, "271828", "wrong")
    save_and_reopen(lab)
    lab.show_cell(asking)
    expect(exercise.get_by_role("textbox")).to_have_value("271828")
