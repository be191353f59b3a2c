"""A student's work, through all that can happen to a cell, a kernel, a server and a notebook."""

import json
import os
import shutil
import signal
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from linreg_helpers.exercises.saved import FILE_NAME
from linreg_helpers.shipped import notebooks
from linreg_helpers.widgets.released import STATE_TYPE
from tests.browser.lab import SLOW_START, Lab, answer, drag, readout, serve, slider
from tests.exercises.test_released_answers import released
from tools.editions import ROOT

IMPORT = "import linreg_helpers as lh"
FIGURE = "lh.explore([1, 2, 4], [1, 3, 4])"
CHOICE = "lh.choose('Is it?', {'Yes': 'It is.', 'No': 'But it is.'}, 1)"
CAPSTONE = "lh.exercise('8.4')"
LINE, SOLVED = "w sum(x_i^2) = sum(x_i y_i)", "w = sum(x_i y_i) / sum(x_i^2)"
SAVED = ROOT.parent / "shared/data/saved"
NOTEBOOK_7 = "--JupyterNotebookApp.expose_app_in_browser=True"  # the same server has both
PLAIN = (sys.executable, "-m", "jupyterlab", "--allow-root", NOTEBOOK_7)


@pytest.fixture(autouse=True)
def tall_window(page):
    page.set_viewport_size({"width": 1280, "height": 2000})


@pytest.fixture(scope="module")
def plain_server(browser, tmp_path_factory):
    """A server that we did not start."""
    with serve(tmp_path_factory.mktemp("plain"), PLAIN) as running:
        yield running


def exercise(lab, words):
    return lab.page.locator(".linreg-exercise").filter(has_text=words)


def cell_of(lab, code):
    return next(n for n, cell in enumerate(lab.notebook().cells) if code in cell.source)


def resume_buttons(lab):
    return lab.page.get_by_role("button", name="Resume")


def claim(widget):
    widget.get_by_role("button", name="Yes, bring them back").click()


def wait_until_changed(lab):
    lab.page.wait_for_function(f"{lab.PANEL}.context.model.dirty")


def save_and_reopen(lab, route=None):
    lab.save()
    name = lab.name()
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
    lab.open(name, route)


def expect_only_stills(lab):
    expect(lab.page.locator(".linreg-shell:visible")).to_have_count(0)
    expect(lab.page.get_by_text("model not found").locator("visible=true")).to_have_count(0)


def test_answer_kill_the_server_reopen_and_go_on(page, tmp_path):
    with serve(tmp_path) as server:
        lab = Lab(page, server).new(IMPORT, CHOICE, "lh.exercise('1.3')", CAPSTONE, run=False)
        name = lab.name()
        lab.run_all()
        lab.save()  # as a lesson is shipped: with its outputs, and no answers
        choice, typed, capstone = (exercise(lab, words) for words in ("Is it?", "1.3", "8.4"))
        choice.get_by_role("button", name="No").click()
        answer(typed, "sum(y_i^2) + m b^2", "wrong")
        answer(capstone, LINE, "accepted")
        capstone.get_by_role("textbox").fill("w = sum(")
        expect(page.locator(".jp-RenderedMarkdown").last).to_contain_text("not checked")
        os.kill(server["pid"], getattr(signal, "SIGKILL", signal.SIGTERM))  # no answer was saved
        expect_only_stills(lab)
        expect(page.get_by_text("sum(y_i^2) + m b^2").first).to_be_visible()
    with (lab.folder / name).with_name(FILE_NAME).open("a") as file:
        file.write('{"version": 1, "exercise": "8.4", "que')

    page.on("dialog", lambda dialog: dialog.accept())
    with serve(tmp_path) as server:
        lab = Lab(page, server).open(name)
        expect(page.get_by_text("Any answers that you gave are kept")).to_have_count(3)
        lab.run_all()
        expect(choice.get_by_role("button", name="No")).to_have_attribute("aria-pressed", "true")
        expect(typed.get_by_role("textbox")).to_have_value("sum(y_i^2) + m b^2")
        expect(typed.get_by_role("status")).to_have_attribute("data-status", "wrong")
        expect(capstone.get_by_role("textbox")).to_have_value("w = sum(")
        answer(capstone, SOLVED, "right")
        lab.run_all()
        expect(capstone.locator(".linreg-line")).to_have_count(3)
        lab.close()


def test_work_is_in_the_saved_notebook_and_one_click_resumes_it(lab):
    lab.new(IMPORT, FIGURE, CAPSTONE)
    capstone, start = exercise(lab, "8.4"), readout(lab.figure())
    expect(resume_buttons(lab)).to_have_count(0)
    picture = json.loads(lab.save())["cells"][1]["outputs"][0]["data"]["image/png"]
    drag(slider(lab.figure()), 30)
    dragged = readout(lab.figure())
    assert dragged != start
    wait_until_changed(lab)
    assert json.loads(lab.save())["cells"][1]["outputs"][0]["data"]["image/png"] != picture
    lab.run_cell(1)
    assert readout(lab.figure()) == dragged

    lab.save()
    lab.page.reload()
    expect(capstone).to_be_visible(timeout=60_000)
    lab.save()
    answer(capstone, LINE, "accepted")
    wait_until_changed(lab)
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.restartKernel()")
    expect_only_stills(lab)
    expect(resume_buttons(lab)).to_have_count(2)
    saved = lab.save()
    assert LINE in "".join(json.loads(saved)["cells"][2]["outputs"][0]["data"]["text/markdown"])
    assert "export default" not in saved and "font-face" not in saved and len(saved) < 150_000

    # A copy in another folder has no answers file, and offers the answers that it brings.
    copy = lab.fresh_name()
    (lab.folder / copy).write_text(saved, "utf-8")
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
    lab.open(copy)
    expect(lab.page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(lab.page.get_by_text(LINE)).to_be_visible()
    resume_buttons(lab).nth(1).click()
    claim(capstone)
    answer(capstone, SOLVED, "right")
    expect(capstone.locator(".linreg-line")).to_have_count(3)
    assert readout(lab.figure()) == dragged

    lab.command("notebook:clear-all-cell-outputs")
    assert LINE not in lab.save()


def test_a_figure_whose_code_has_changed_starts_afresh(lab):
    lab.new(IMPORT, f"figure = {FIGURE}\nfigure.w = 0.25\nfigure")
    drag(slider(lab.figure()), 30)
    lab.wait_for_python("figure.w != 0.25")
    code = f"figure = {FIGURE}\nfigure.w = 0.5\nfigure"
    lab.page.evaluate(f"(code) => {lab.PANEL}.model.cells.get(1).sharedModel.setSource(code)", code)
    lab.run_cell(1)
    assert lab.python("figure.w") == 0.5


def test_shift_enter_goes_on_to_the_next_cell(lab):
    lab.new(IMPORT, CHOICE, CAPSTONE, FIGURE, "'The end.'")
    choice, capstone = exercise(lab, "Is it?"), exercise(lab, "8.4")
    uses = [
        choice.get_by_role("button", name="Yes").click,
        lambda: capstone.get_by_role("textbox").fill(LINE),
        lambda: drag(slider(lab.figure()), 30),
    ]
    for index, use in enumerate(uses, 1):
        use()
        lab.page.keyboard.press("Shift+Enter")
        lab.page.wait_for_function(f"{lab.PANEL}.content.activeCellIndex === {index + 1}")
    expect(choice.get_by_role("status")).to_have_attribute("data-status", "right")
    expect(capstone.get_by_role("status")).to_have_attribute("data-status", "accepted")
    assert [cell.execution_count for cell in lab.notebook().cells] == [1, 2, 3, 4, 5]
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function(f"{lab.PANEL}.model.cells.get(4).executionCount === 6")


def test_two_tabs_share_one_file_and_a_file_that_cannot_be_written_is_reported(lab, page, server):
    lab.new(IMPORT, CAPSTONE)
    answers = (lab.folder / lab.name()).with_name(FILE_NAME)
    answers.mkdir()  # which not even root can write to
    first = exercise(lab, "8.4")
    answer(first, LINE, "accepted")
    expect(first.get_by_role("alert")).to_contain_text("not being saved")
    answers.rmdir()
    answer(first, "w = 0", "wrong")
    expect(first.get_by_role("alert")).to_have_count(0)

    copy = answers.with_name("copy.ipynb")
    copy.write_text(lab.save(), "utf-8")
    other = Lab(page.context.new_page(), server).open(copy.relative_to(lab.folder).as_posix())
    other.run_all()
    second = exercise(other, "8.4")
    answer(second, "w sum(x_i^2) - sum(x_i y_i) = 0", "accepted")
    answer(first, SOLVED, "right")
    expect(first.locator(".linreg-line")).to_have_count(4)

    other.page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
    other.page.on("dialog", lambda dialog: dialog.accept())
    other.open(lab.name())  # the same notebook now, and so the same kernel
    other.page.evaluate(f"{lab.PANEL}.sessionContext.restartKernel()")
    expect_only_stills(lab)
    other.page.close()


def test_nothing_in_an_unsigned_notebook_runs_or_reaches_a_signed_one(lab):
    notebook = released("3.3", typed="5/14", request={"id": 1, "text": "5/14"})
    for widget in notebook.metadata.widgets[STATE_TYPE].state.values():
        widget.state["_esm"] = "window.marker = true; export default { render() {} };"
        widget.state["question"] = "<img src=x onerror='window.marker = true'>"
    name = lab.fresh_name()
    nbformat.write(notebook, lab.folder / name)
    lab.open(name)
    expect(lab.page.get_by_text("5/14")).to_be_visible()
    assert "marker" not in lab.save()
    resume_buttons(lab).click()
    lab.page.get_by_role("dialog").get_by_role("button", name="Run").click()
    claim(exercise(lab, "3.3"))
    expect(exercise(lab, "3.3").get_by_role("textbox")).to_have_value("5/14")
    assert "marker" not in lab.save() and not lab.page.evaluate("window.marker")


@pytest.mark.skipif(not SAVED.is_dir(), reason="../shared/data is absent")
@pytest.mark.parametrize(("which", "lesson"), [("server", "03"), ("plain_server", "08")])
def test_answers_that_the_first_release_saved_can_be_claimed(request, page, which, lesson):
    lab = Lab(page, request.getfixturevalue(which))
    name = lab.fresh_name()
    shutil.copyfile(next(SAVED.glob(f"{lesson}_*.ipynb")), lab.folder / name)
    lab.open(name).run_all()
    verdicts = {"03": {"3.1": "right", "3.3": "wrong"}, "08": {"8.4": "accepted"}}[lesson]
    for number, status in verdicts.items():
        lab.show_cell(cell_of(lab, f'exercise("{number}")'))
        shown = exercise(lab, f"Exercise {number}")
        claim(shown)
        expect(shown.get_by_role("status")).to_have_attribute("data-status", status)
    if lesson == "08":
        expect(shown.locator(".linreg-line")).to_have_count(3)
    else:
        assert "export default" not in lab.save()
    lab.close()


@pytest.mark.skipif(not SAVED.is_dir(), reason="../shared/data is absent")
def test_homework_holds_no_trial_and_an_older_ones_enters_no_file_unasked(lab):
    notebook = nbformat.read(SAVED / "homework_tried.ipynb", as_version=4)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    name = lab.fresh_name()
    nbformat.write(notebook, lab.folder / name)
    lab.open(name).run_all()
    homework = exercise(lab, "Find b.")
    expect(homework).to_contain_text("Are they your own work?")
    assert "b = ybar" in lab.save() and not (lab.folder / name).with_name(FILE_NAME).exists()
    claim(homework)
    expect(homework.get_by_role("status")).to_have_attribute("data-status", "right")
    wait_until_changed(lab)
    assert "ybar" not in lab.save()
    lab.run_all()
    expect(homework.get_by_role("status")).to_have_attribute("data-status", "right")
    assert "ybar" not in lab.save() and "bar{y}" not in lab.save()


def test_voila_says_that_it_keeps_no_answers_and_offers_the_file(page, tmp_path):
    pytest.importorskip("voila")
    with serve(tmp_path, PLAIN) as server:  # of which Voilà is an extension
        cells = map(nbformat.v4.new_code_cell, [IMPORT, CHOICE, CAPSTONE])
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=list(cells), metadata=kernel)
        nbformat.write(notebook, tmp_path / "shown.ipynb")
        address = f"{server['url']}voila/render/shown.ipynb?token={server['token']}"
        page.goto(address, timeout=120_000)
        choice, capstone = (page.locator(".linreg-exercise").nth(n) for n in range(2))
        expect(capstone).to_contain_text("Your answers are not kept here", timeout=120_000)
        answer(capstone, SOLVED, "right")
        with page.expect_download() as download:
            choice.get_by_role("button", name="Download my answers").click()
        file = download.value.path()
        page.goto(address, timeout=120_000)
        with page.expect_file_chooser(timeout=120_000) as chooser:
            choice.get_by_role("button", name="Load my answers", exact=True).click(timeout=120_000)
        chooser.value.set_files(file)
        expect(capstone.get_by_role("status")).to_have_attribute("data-status", "right")
    assert not (tmp_path / FILE_NAME).exists()


@pytest.mark.parametrize("route", [None, "notebooks"], ids=["JupyterLab", "Notebook 7"])
def test_a_lesson_on_a_server_that_we_did_not_start(page, plain_server, route):
    lab = Lab(page, plain_server)
    name = lab.fresh_name()
    shutil.copyfile(notebooks("en")[0], lab.folder / name)
    lab.open(name, route).run_all()
    lab.show_cell(cell_of(lab, "lh.fit_by_eye"))
    start = readout(lab.figure())
    drag(slider(lab.figure()), 30)
    assert readout(lab.figure()) != start
    asking = cell_of(lab, 'exercise("1.3")')
    lab.show_cell(asking)
    typed = exercise(lab, "Exercise 1.3")
    answer(typed, "271828 b", "wrong")

    save_and_reopen(lab, route)
    lab.show_cell(asking)
    still = page.locator(".jp-Cell").filter(has_text="271828 b")
    expect(still.get_by_text("271828 b", exact=True)).to_be_visible()
    page.locator(".jp-Cell").get_by_text("model not found").first.wait_for(state="attached")
    expect_only_stills(lab)
    still.get_by_role("button", name="Resume").click()
    expect(typed.get_by_role("textbox")).to_have_value("271828 b", timeout=90_000)
    answer(typed, "sum(y_i^2) - 2b sum(y_i) + m b^2", "right")
    lab.close()


def test_widgets_that_miss_anywidgets_time_limit_still_answer(lab, page):
    # Throttling makes a miss likely. Cutting the limit makes it certain.
    page.add_init_script(
        """const timeout = AbortSignal.timeout;
        AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);"""
    )
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    lab.new(IMPORT, f"figure = {FIGURE}\nfigure", CAPSTONE, run=False)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    lab.run_all()
    answer(exercise(lab, "8.4"), SOLVED, "right")
    lab.python("figure.set(w=0, b=0)")
    expect(lab.figure().locator('[data-readout="mse"]')).to_have_attribute(
        "data-value", f"{26 / 3}"
    )
    assert any(SLOW_START in error for error in errors)
