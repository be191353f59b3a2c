"""The workbench on its own page, on a phone, and in JupyterLab by keyboard alone."""

import pytest
from playwright.sync_api import expect

from linreg_helpers.exercises.saved import FILE_NAME, AnswersFile
from linreg_helpers.publish.checker.scratch_page import SCRATCH
from tests.browser.sites import cell, exported, visit

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
TO_A_DERIVATIVE = ["Chain rule", "Work out the derivative", "Take constants out"]
TO_SUMS = ["Set it to zero", "Divide by", "Split the sum", "Take constants out"]
TO_NINE = [
    "with respect to b",
    *TO_A_DERIVATIVE,
    *TO_SUMS,
    "Use the means",
    "Divide by",
    "the b terms",
]
TO_FOURTEEN = [
    *("with respect to w", *TO_A_DERIVATIVE, *TO_SUMS),
    *("Substitute (9)", "the w terms", "Factor out", "Divide to isolate"),
    *("Write means as sums", "Use only", "Join the sums", "Factorise"),
]


def workbench_page(folder):
    lesson = exported(folder, "lesson", cell("import linreg_helpers as lh\nlh.exercise('2.1')"))
    return lesson.with_name(SCRATCH)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    return workbench_page(tmp_path_factory.mktemp("site"))


@pytest.fixture
def phone(browser):
    with browser.new_context(**PHONE) as context:
        yield context.new_page()


def tap(page, names):
    lines = page.locator(".linreg-line")
    for name in names:
        count = lines.count()
        page.locator(".linreg-offers button", has_text=name).tap()
        expect(lines).to_have_count(count + 1, timeout=90_000)


def test_taps_alone_lead_from_the_loss_to_nine_and_fourteen(phone, address):
    visit(phone, address)
    tap(phone, TO_NINE)
    expect(phone.locator(".linreg-results")).to_contain_text("(9)")
    expect(phone.locator(".linreg-solution")).to_have_count(0)
    tap(phone, TO_FOURTEEN)
    for _ in ("now", "the next day"):
        for part in ("(9)", "(14)", "not all equal"):
            expect(phone.locator(".linreg-solution")).to_contain_text(part, timeout=90_000)
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        phone.reload()


def test_work_is_neither_cleared_by_one_tap_nor_missing_without_a_word(phone, address):
    tap(visit(phone, address), TO_NINE[:2])
    lines, afresh = phone.locator(".linreg-line"), phone.locator(".linreg-afresh")
    afresh.tap()
    expect(afresh).to_contain_text("Press again")
    phone.reload()
    expect(phone.locator(".linreg-notice")).to_contain_text("Your earlier work is safe")
    expect(lines).to_have_count(3, timeout=90_000)
    expect(phone.locator(".linreg-notice")).to_be_hidden()
    afresh.tap()
    afresh.tap()
    expect(lines).to_have_count(1)


def test_an_earlier_draft_is_checked_against_a_loss_of_ones_own(phone, address):
    draft = "dE/dt = 2 sum(y_i - t)\nt = ybar"
    visit(phone, address).evaluate("(text) => localStorage.setItem('linreg-scratch', text)", draft)
    phone.reload()
    pasting = phone.locator(".linreg-pasting")
    expect(pasting.get_by_role("textbox")).to_have_value(draft)
    phone.get_by_text("Use a loss of your own").tap()
    phone.get_by_label("Loss, which").fill("sum((y_i - t)^2)")
    phone.get_by_label("Unknowns").fill("t")
    phone.get_by_role("button", name="Use this loss").tap()
    pasting.get_by_role("button", name="Check all").tap()
    expect(pasting).to_contain_text("True at the minimum: 1. False: 1.", timeout=90_000)

    box = phone.get_by_label("Or type the next line")
    box.fill("t = ")
    phone.locator(".linreg-exercise > .linreg-symbols").get_by_text("ȳ").tap()
    box.press("Enter")
    expect(phone.locator(".linreg-solution")).to_contain_text("The solution")
    phone.reload()
    expect(pasting.get_by_role("textbox")).to_have_value(draft)
    expect(phone.locator(".linreg-solution")).to_contain_text("The solution", timeout=90_000)


def test_hints_and_keys_lead_to_the_normal_equations_in_jupyterlab(lab):
    lab.new(
        "import linreg_helpers as lh\n"
        "bench = lh.workbench('(Y - X what)^T (Y - X what)', 'what')\nbench"
    )
    shown, keys = lab.page.locator(".linreg-exercise"), lab.page.keyboard
    lines = shown.locator(".linreg-line")
    for count in range(2, 12):
        shown.get_by_role("button", name="Hint").press("Enter")
        keys.press(shown.locator(".linreg-suggested kbd").inner_text())
        expect(lines).to_have_count(count)
    expect(shown.locator(".linreg-solution")).to_contain_text("invertible")
    normal = "lh.show('X^T X what = X^T Y').latex"
    assert lab.python(f"bench.lines[-2].latex == {normal} and bench.complete")
    assert [each.cell_type for each in lab.notebook().cells] == ["code"]  # 1 makes a heading
    attempts = AnswersFile((lab.folder / lab.name()).with_name(FILE_NAME)).of(
        lab.python("bench.key")
    )
    assert [attempt.action for attempt in attempts] == ["move"] * 10
