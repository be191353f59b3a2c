"""The frame around the pages: contents, citations, progress and the other edition."""

import pytest
from playwright.sync_api import expect

from tests.browser.sites import cell, export, text, visit, write

LONG = "\n\n".join(["A paragraph."] * 40)
FIRST = [
    text("# 1 · First"),
    text(LONG),
    text("## The result"),
    cell('import linreg_helpers as lh\nlh.given("2 w = 4", "A.").then("w = 2", "B.", number=9)'),
    text(r"$$a = b \tag{1}$$"),
    cell('lh.find_false_line("Which?", ["(u + t)^2", "(u + t)(u + t)", "u^2 + t^2"])'),
    text(LONG),
]
SECOND = [
    text("# 2 · Second\n\nBy (9) and (1), but not by (8), f(9), `(9)` or $(9)$."),
    text(r"$$c = d \tag{1}$$"),
]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Exported one notebook at a time, and so each page learns of the later ones afterwards."""
    folder = tmp_path_factory.mktemp("weeks")
    export(folder / "site", write(folder / "week10.ipynb", *SECOND))
    export(folder / "site", write(folder / "week2.ipynb", *FIRST, description="What $w$ is."))
    export(folder / "site/zh", write(folder / "zh/week2.ipynb", text("# 1 · 第一课")))
    return folder / "site"


def test_each_page_leads_to_its_sections_its_neighbours_and_the_other_edition(page, site):
    contents = visit(page, site / "week2.html").get_by_role("navigation", name="Contents")
    expect(contents.get_by_role("link")).to_have_text(["1 First", "The result", "2 Second"])
    contents.get_by_role("link", name="The result").click()
    expect(page.locator("h2")).to_be_in_viewport()
    expect(contents.locator("[aria-current=location]")).to_have_text("The result")
    page.locator("[rel=next]").click()
    expect(page).to_have_title("2 · Second")
    page.locator("[rel=prev]").click()
    page.get_by_role("link", name="中文").click()
    expect(page).to_have_title("1 · 第一课")
    page.get_by_role("link", name="English").click()
    expect(page).to_have_title("1 · First")


def test_a_cited_equation_has_a_preview_and_a_link_across_lessons(page, site):
    cited, preview = visit(page, site / "week10.html").locator("p a"), page.locator(".preview")
    expect(cited).to_have_text(["(9)", "(1)"])
    cited.last.hover()
    expect(preview).to_contain_text("c=d")  # the page's own (1), not that of the other
    cited.first.hover()
    expect(preview).to_contain_text("w=2")
    cited.first.click()
    expect(page.locator("[data-equation='9']")).to_be_in_viewport()


def test_on_a_phone_a_tap_previews_and_the_menu_opens(browser, site):
    with browser.new_context(viewport={"width": 375, "height": 700}, has_touch=True) as phone:
        page = visit(phone.new_page(), site / "week10.html")
        page.get_by_role("link", name="(9)").tap()
        expect(page.locator(".preview")).to_be_in_viewport(ratio=1)
        page.locator(".preview a").tap()
        page.locator("body.lesson[data-ready] [data-equation='9']").wait_for()
        expect(page.locator("[data-equation='9']")).to_be_in_viewport()
        page.get_by_role("button", name="Contents").tap()
        page.get_by_role("link", name="The result").tap()
        expect(page.locator("#menu")).to_be_hidden()


def test_the_index_shows_progress_offers_to_continue_and_warns_of_unsaved_answers(page, site):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    button, first = page.locator("a.continue"), page.locator(".cards .lesson").first
    visit(page, site / "index.html")
    expect(page.locator(".opening .linreg-panels")).to_have_count(0)  # these are not the lessons
    expect(first).to_contain_text("What w is.")
    expect(button).to_have_text("Start 1 · First")

    visit(page, site / "week2.html", "#The-result").locator(".linreg-choices button").first.click()
    assert page.evaluate("window.asked")
    visit(page, site / "index.html")
    expect(first).to_contain_text("0 of 1")
    expect(button).to_have_attribute("href", "week2.html#The-result")

    button.click()
    page.locator(".linreg-choices button").last.click()
    expect(page.locator(".contents [data-finished]")).to_have_text("1 First")
    visit(page, site / "index.html")
    expect(first).to_contain_text("1 of 1")
    expect(button).to_have_text("Continue 2 · Second")
    with page.expect_download():
        page.locator("p.unsaved").get_by_role("button").click()
    expect(visit(page, site / "week2.html").locator(".unsaved:visible")).to_have_count(0)
