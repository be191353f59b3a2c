"""The exported course, opened from the disk with no server and no kernel."""

import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import linreg_helpers as lh
from linreg_helpers.shipped import notebooks
from tests.browser import sites
from tests.browser.lab import drag, readout, slider
from tests.browser.sites import cell, exported, text

NAMES = ["index", *(path.stem for path in notebooks()), "scratch-page"]

CUT_WITH_NO_SIGN = """[...document.querySelectorAll("math")]
    .filter((math) => math.checkVisibility() && !math.closest("[data-more]"))
    .filter((math) => math.firstChild.getBoundingClientRect().right > innerWidth)
    .map((math) => math.textContent)"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a USB stick")
    return sites.export(folder)


@pytest.fixture
def visit(page, site):
    trouble = []
    page.route("**/checker-*.js", lambda route: route.fulfill(body=""))  # it has tests of its own
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def visit(name):
        return sites.visit(page, site / f"{name}.html")

    yield visit
    assert trouble == []


def test_the_index_opens_on_a_live_figure(visit):
    expect(visit("index").locator(".opening .linreg-panels")).to_be_in_viewport(ratio=1)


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
        file, _, anchor = link.partition("#")
        assert (site / file).exists()
        if not file:
            assert page.evaluate("(id) => document.getElementById(decodeURIComponent(id))", anchor)
    assert page.evaluate(CUT_WITH_NO_SIGN) == []
    assert serious_faults(page) == []


def test_the_formula_sheet_prints_on_one_page(visit):
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
        printed = visit("formula_sheet").pdf(format=paper, margin=margin)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1


def test_a_slider_moves_the_figure_and_the_mse_is_numpys(page, tmp_path):
    shown = cell("import linreg_helpers as lh\nlh.explore(lh.penguins())")
    figure, data = sites.visit(page, exported(tmp_path, "a", shown)), lh.penguins()
    before = readout(figure, "shown_w")
    drag(slider(figure), 30)
    w, b = readout(figure, "shown_w"), readout(figure, "shown_b")
    assert w != before
    assert readout(figure) == pytest.approx(np.mean((data.y - w * data.X[:, 0] - b) ** 2))


def test_descent_plays_and_survives_a_rate_that_diverges(visit):
    figure = visit("08_gradient_descent").locator(".linreg-figure").first
    rate, step = figure.get_by_role("slider").all()
    step.fill("57")
    before = readout(figure)
    figure.get_by_role("button", name="Play").click()
    expect(step).to_have_value("60")
    assert readout(figure) < before
    rate.press("End")
    expect(figure.get_by_text("Diverging")).to_be_visible()
    assert readout(figure) > 1e6 and not re.search("NaN|Infinity", figure.inner_html())


def test_a_chapter_folds_its_code_and_survives_a_faulty_part(page, tmp_path):
    (tmp_path / "faulty.js").write_text("export default { render() { throw new Error(); } };")
    (tmp_path / "faulty.css").write_text("")
    faulty = """from pathlib import Path
class Faulty(lh.widgets.display.Live):
    module = Path("faulty.js").resolve()
    def model(self): return {}
Faulty()"""
    sources = [
        "import linreg_helpers as lh, linreg_helpers.widgets.display\nprint(6 * 7)",
        faulty,
        "import pandas as pd\nlh.explore(pd.Series([1, 2, 4], name='a\\x0bb'), [1, 2, 2])",
        'lh.exercise("2.4")',
        "lh.data_form()",
    ]
    sites.visit(page, exported(tmp_path, "a", *map(cell, sources)))
    expect(page.locator(".needs-python")).to_contain_text(["not be drawn", "needs Python"])
    expect(page.locator(".linreg-panels svg").first).to_be_visible()
    expect(page.locator(".linreg-exercise")).to_be_visible()
    assert "42" in page.inner_text("main") and "6 * 7" not in page.inner_text("main")
    assert page.locator(".needs-python a").get_attribute("href") == "index.html#python"
    page.get_by_label("Show the code").check()
    page.reload()
    expect(page.get_by_label("Show the code")).to_be_checked()
    assert "6 * 7" in page.inner_text("main") and "lh.exercise" not in page.inner_text("main")


def test_a_formula_too_wide_for_a_phone_shrinks_or_says_that_it_scrolls(page, tmp_path):
    sums = [rf"\frac{{{'+'.join('x' * count)}}}{{2}}" for count in (13, 40)]  # they cannot wrap
    cells = text(f"$${sums[0]}$$"), text(f"$${sums[1]}$$"), text(f"So ${sums[1]}$.")
    page.set_viewport_size({"width": 375, "height": 700})
    shrunk, *wide = sites.visit(page, exported(tmp_path, "a", *cells)).locator(".math").all()
    assert shrunk.evaluate("(part) => part.style.fontSize && part.scrollWidth <= part.clientWidth")
    for part in wide:
        expect(part).to_have_attribute("data-more", "")
        part.evaluate("(part) => part.scrollTo(9999, 0)")
        expect(part).not_to_have_attribute("data-more", "")


def test_a_chinese_page_draws_its_text_and_any_verdict_in_its_own_font(page, tmp_path):
    asked = cell("import linreg_helpers as lh\nlh.set_language('zh')\nlh.exercise('2.1')")
    page.route("**/checker-*.js", lambda route: route.fulfill(body=""))
    sites.visit(page, exported(tmp_path, "a", text("# 最小二乘法"), asked))
    page.locator("h1").evaluate("(heading) => heading.append('漏舍')")  # as only verdicts have
    page.screenshot()  # which waits for the text to be laid out
    tools = page.context.new_cdp_session(page)
    for part in ("DOM", "CSS"):
        tools.send(f"{part}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    heading = tools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = tools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert [font["familyName"] for font in fonts] == ["Linreg Hans"]
