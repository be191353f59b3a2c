"""Typed answers in an exported page, opened from the disk."""

import gzip
import json
import shutil

import pytest
import sympy
from playwright.sync_api import expect

import linreg_helpers as lh
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.exercises.computing import Compute
from linreg_helpers.exercises.saved import FILE_NAME, Answers, AnswersFile, Sheet, replay
from linreg_helpers.formula import latex
from linreg_helpers.language import in_language
from linreg_helpers.publish.checker import runtime
from tests.browser.lab import answer
from tests.browser.sites import cell, exported, visit

OWN = [
    'lh.next_line("Expand.", "sum(r_i)", "sum(y_i) - m b", names={"r_i": "y_i - b"})',
    'lh.derive("Solve for b.", "sum(y_i - b) = 0", "b")',
    'lh.next_line("Gather.", "b + w + b", "2 b + w", via=["b + b + w"], '
    'form=lambda line: lh.forms.expanded(line) or ("Two terms." if line.args[2:] else None))',
]
RIGHT, WRONG = "2 (w sum(x_i^4) - sum(x_i^2 y_i))", "2 (w sum(x_i^4) + sum(x_i^2 y_i))"


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    sources = ["import linreg_helpers as lh", 'lh.exercise("2.1")', 'lh.exercise("2.4")', OWN[1]]
    return exported(tmp_path_factory.mktemp("a USB stick"), "lesson", *map(cell, sources))


def exercises_of(page):
    return page.locator(".linreg-exercise").all()


def answers_to(exercise):
    """Its author's own lines, each also with a slip in it; then some that fit no exercise."""
    lines = [latex(tree) for tree in getattr(exercise, "route", [])]
    if isinstance(exercise, Compute):
        lines = [sympy.latex(value) for value in (-exercise.answer, exercise.answer)]
    slips = [line.replace("-", "+", 1) for line in lines if "-" in line]
    return [*slips[-2:], *lines[1:], "1/3", "w = sum(x_i) ybar", "sum(x_i", "(" * 500 + "w"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_whole_bank_and_a_lecturers_own_are_judged_as_in_jupyterlab(page, tmp_path, language):
    sources = [*(f'lh.exercise("{number}")' for number in BANK), *OWN]
    first = cell(f"import linreg_helpers as lh\nlh.set_language('{language}')")
    bank = exported(tmp_path, "bank", first, *map(cell, sources))
    bank.with_name(runtime.REST).unlink()  # the course must do without it
    page.on("console", lambda message: print(message.text))  # names the module that is lacking
    visit(page, bank)
    same = """(shown, html) => {
        const expected = Object.assign(document.createElement("div"), {innerHTML: html});
        return [shown.innerHTML, expected.innerHTML];
    }"""
    submit = """async (root, text) => {
        const [box, verdict] = ["input", ".linreg-verdict"].map((part) => root.querySelector(part));
        const numbers = [...root.querySelectorAll(".linreg-choice-number")];
        if (!box) return numbers.find((number) => number.textContent === text).click();
        box.value = text;
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        while (verdict.dataset.status === "checking") await new Promise((on) => setTimeout(on, 5));
    }"""
    statuses = set()
    with in_language(language):
        for source, widget in zip(sources, exercises_of(page), strict=True):
            sheet = Sheet(eval(source), Answers())
            options = [str(option.number) for option in sheet.exercise.options]
            for typed in options or answers_to(sheet.exercise):
                verdict = sheet.respond({"action": "answer", "text": typed})["verdict"]
                widget.evaluate(submit, typed)
                shown, expected = widget.locator(".linreg-verdict").evaluate(same, verdict["html"])
                assert shown == expected, (source, typed)
                statuses |= set() if options else {verdict["status"]}
    assert statuses >= {"right", "accepted", "unfinished", "wrong", "unreadable"}


def test_a_form_function_may_use_what_the_course_does_not(page, tmp_path):
    own = """import linreg_helpers as lh
def form(line):
    import csv, email.utils, numpy.fft, sympy.stats
    mean = sympy.stats.E(sympy.stats.Die("d"))
    return f"Mean {mean}, sum {numpy.fft.fft([1, 2])[0].real}." if line.args[2:] else None
lh.next_line("Gather.", "b + w + b", "2 b + w", form=form)"""
    [exercise] = exercises_of(visit(page, exported(tmp_path, "a", cell(own))))
    exercise.get_by_role("textbox").fill("3 b - b + w")
    exercise.get_by_role("button", name="Check").click()
    expect(exercise.get_by_role("status")).to_contain_text("Mean 7/2, sum 3.0.", timeout=120_000)


def test_the_index_judges_answers_that_it_has_not_seen(page, lesson, tmp_path):
    file = tmp_path / FILE_NAME
    Sheet(lh.exercise("2.1"), AnswersFile(file)).respond({"action": "answer", "text": RIGHT})
    visit(page, lesson.with_name("index.html")).locator("[type=file]").set_input_files(file)
    expect(page.locator(".cards .lesson")).to_contain_text("1 of 3", timeout=60_000)
    expect(page.locator("p.unsaved")).to_be_hidden()
    lessons = visit(page, lesson.with_name("index.html")).locator(".cards .lesson")
    assert "1 of 3" in lessons.inner_text()
    assert page.locator("body").get_attribute("data-checker") is None  # it did not start again


def test_answers_outlive_a_reload_and_travel_to_jupyterlab_and_back(page, lesson, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    typed, choice, derivation = exercises_of(visit(page, lesson))
    expect(page.locator(".checker")).to_contain_text("Loading")
    choice.locator(".linreg-choices button").nth(2).click()
    answer(typed, WRONG, "wrong")
    answer(derivation, "sum(y_i) = m b", "accepted")
    page.reload()
    expect(choice.get_by_role("status")).to_have_attribute("data-status", "right")
    expect(typed.get_by_role("textbox")).to_have_value(WRONG)
    expect(derivation.locator(".linreg-line")).to_have_count(2)
    expect(page.locator(".checker")).to_have_count(0)
    assert all(url.startswith(("file:", "data:")) for url in requests)

    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").first.click()
    assert download.value.suggested_filename == FILE_NAME
    file = tmp_path / FILE_NAME
    download.value.save_as(file)
    saved = Answers(file.read_text("utf-8"))
    verdicts = [feedback.status for _, feedback in replay(lh.exercise("2.1"), saved.attempts)]
    assert (verdicts, saved.skipped) == (["wrong"], [])
    Sheet(lh.exercise("2.1"), AnswersFile(file)).respond({"action": "answer", "text": RIGHT})

    choice.locator(".linreg-choices button").nth(0).click()  # later than any in the file
    picker, report = page.locator("nav input[type=file]"), page.locator("nav output")
    picker.set_input_files(lesson.with_name("index.html"))
    expect(report).to_contain_text("holds no answers")
    file.write_text("\ufeffcut sho\n" + file.read_text("utf-8"), "utf-8", newline="\r\n")
    picker.set_input_files(file)
    expect(report).to_contain_text("could not be read: 1")
    expect(typed.get_by_role("status")).to_have_attribute("data-status", "right")
    expect(choice.get_by_role("status")).to_have_attribute("data-status", "wrong")


def test_a_page_without_its_runtime_says_so_and_keeps_what_was_typed(page, lesson, tmp_path):
    shutil.copy(lesson, tmp_path)
    typed, *_ = exercises_of(visit(page, tmp_path / lesson.name))
    typed.get_by_role("textbox").fill(RIGHT)
    typed.get_by_role("button", name="Check").click()
    expect(typed.get_by_role("alert")).to_contain_text(runtime.NAME)
    shutil.copy(lesson.with_name(runtime.NAME), tmp_path)
    page.reload()
    expect(typed.get_by_role("status")).to_have_attribute("data-status", "right")


def test_a_browser_that_stores_nothing_says_so_and_still_saves_a_file(page, lesson):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    _, choice, _ = exercises_of(visit(page, lesson))
    choice.locator(".linreg-choices button").nth(2).click()
    expect(choice.get_by_role("alert")).to_contain_text("not keeping your answers")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").first.click()
    assert json.loads(download.value.path().read_text("utf-8"))["text"] == "3"


def test_a_page_and_its_runtime_are_at_most_10_mb_compressed(lesson):
    files = (lesson, lesson.with_name(runtime.NAME))
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 10e6
