"""The exported course, opened from the disk with no server and no kernel."""

import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import linreg_helpers as lh
from linreg_helpers.command import main
from linreg_helpers.shipped import notebooks
from tests.browser.lab import drag, readout, slider

NAMES = ["index", *(path.stem for path in notebooks())]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a USB stick")
    main(["export", "--out", str(folder)])
    main(["export", "--out", str(folder / "zh"), "--lang", "zh", str(notebooks("zh")[-1])])
    lh.set_language("en")
    return folder


@pytest.fixture
def visit(page, site):
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def visit(name):
        page.goto((site / f"{name}.html").as_uri())
        page.locator("body[data-ready]").wait_for()
        return page

    yield visit
    assert trouble == []


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious]


@pytest.mark.parametrize("name", NAMES)
def test_each_page_is_small_live_accessible_and_fits_a_phone(visit, page, site, name):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark" if NAMES.index(name) % 2 else "light")
    visit(name)
    assert (site / f"{name}.html").stat().st_size < 2e6
    assert page.locator(".live:empty").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert "$" not in "".join(page.locator(".cell > p, .output > p").all_inner_texts())
    for link in page.locator("a").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))"):
        assert (site / link).is_file()
    assert serious_faults(page) == []


def test_a_slider_moves_the_figure_and_the_mse_is_numpys(visit):
    figure, data = visit(NAMES[1]).locator(".linreg-figure").nth(1), lh.penguins()
    drag(slider(figure), 30)
    w, b = readout(figure, "shown_w"), readout(figure, "shown_b")
    assert w > 20
    assert readout(figure) == pytest.approx(np.mean((data.y - w * data.X[:, 0] - b) ** 2))


def test_descent_plays_and_survives_a_rate_that_diverges(visit):
    figure = visit(NAMES[8]).locator(".linreg-figure").first
    rate, step = figure.get_by_role("slider").all()
    step.fill("57")
    before = readout(figure)
    figure.get_by_role("button", name="Play").click()
    expect(step).to_have_value("60")
    assert readout(figure) < before
    rate.press("End")
    expect(figure.get_by_text("Diverging")).to_be_visible()
    assert readout(figure) > 1e6 and not re.search("NaN|Infinity", figure.inner_html())


def test_an_exercise_offers_its_solution_and_the_form_says_that_it_needs_python(visit):
    exercise = visit(NAMES[1]).locator(".linreg-exercise").first
    expect(exercise).to_contain_text("needs Python")
    before = exercise.inner_text()
    exercise.get_by_role("button", name="Solution").click()
    assert len(exercise.inner_text()) > len(before) + 20
    expect(visit(NAMES[9]).locator(".needs-python")).to_have_count(1)


@pytest.mark.parametrize("name", ["lecture", "zh/lecture"])
def test_the_lecture_pages_through_and_each_screen_fits(visit, name):
    page = visit(name)
    screen = """async () => {
        // A board fits itself in a ResizeObserver. A newer one runs after it, before the paint.
        await new Promise((done) => {
            new ResizeObserver((_, observer) => done(observer.disconnect())).observe(document.body);
        });
        const slide = document.querySelector("section.current");
        const board = slide.querySelector(".linreg-board");
        const fits = slide.getBoundingClientRect().bottom <= 720 && slide.scrollWidth <= 1280;
        return [slide.innerText, fits && (!board || board.scrollHeight <= board.clientHeight + 1)];
    }"""
    screens = [page.evaluate(screen)]
    while len(screens) < 2 or screens[-1] != screens[-2]:
        page.keyboard.press("ArrowRight")
        screens.append(page.evaluate(screen))
    assert len(screens) > 70
    assert [text for text, fits in screens if not fits] == []
    for earlier in reversed(screens[:-2]):
        page.keyboard.press("PageUp")
        assert page.evaluate(screen) == earlier
    expect(page.locator(".notes").first).to_be_hidden()
    page.keyboard.press("n")
    expect(page.locator(".notes").first).to_be_visible()


def test_a_chinese_page_draws_its_first_heading_in_its_own_font(visit):
    page = visit("zh/index")
    tools = page.context.new_cdp_session(page)
    for part in ("DOM", "CSS"):
        tools.send(f"{part}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    heading = tools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = tools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert [font["familyName"] for font in fonts] == ["Linreg Hans"]


def test_the_printed_lecture_shows_every_slide_line_and_answer(visit):
    page = visit("lecture")
    page.emulate_media(media="print")
    for part in ("section", ".linreg-line", ".fragment"):
        assert page.locator(f"{part}:visible").count() == page.locator(part).count() > 3
    assert serious_faults(page) == []
