"""One slide runner: in an exported page, and over the open notebook in JupyterLab."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from linreg_helpers.shipped import notebooks
from tests.browser.lab import drag, readout, slider
from tests.browser.sites import cell, export, exported, text, visit, write

TALK = [
    text("# A talk\n\n[To the table](#A-table)", "slide"),
    cell("import linreg_helpers as lh\nimport pandas as pd\nlh.projector()"),
    text("## A figure", "slide"),
    cell("lh.explore(lh.blackboard())"),
    text("## A question", "slide"),
    text("Because", "fragment"),
    text("Wait for it", "notes"),
    text("of this"),
    text("Never shown", "skip"),
    text("## A derivation", "slide"),
    cell('lh.step_through(lh.given("2 w = 4", "A.").then("w = 2", "B.").then("2 = w", "C."))'),
    text("## A table", "slide"),
    cell("pd.DataFrame({'n': range(11), 'square': [n * n for n in range(11)]})"),
    text("## A fit", "slide"),
    cell("print('Printed')\nlh.fit(lh.blackboard())"),
    text("## An exercise", "slide"),
    cell('lh.exercise("2.1")'),
]
# What is on the screen once the next frame has been painted, and whether all of it fits, with
# each reason beside its line.
SCREEN = """async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const stage = document.querySelector(".linreg-stage");
    const lines = stage.querySelector(".current .linreg-lines");
    const fits = stage.scrollHeight <= stage.clientHeight + 1 && stage.scrollWidth <= 1280
        && (!lines || lines.dataset.layout === "margin");
    return [stage.querySelector(".current").innerText, fits];
}"""


def expect_slide(page, heading):
    expect(page.locator(".linreg-stage > .current").locator("h1, h2")).to_contain_text(heading)


def throttle(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})


def present(lab, start=None):
    lab.run_all()
    lab.show_cell(0)
    if start:
        lab.page.locator(".linreg-projector select").select_option(start)
    lab.page.get_by_role("button", name="Present").click()


def give_the_talk(page):
    press, stage = page.keyboard.press, page.locator(".linreg-stage")
    expect_slide(page, "A talk")
    press("Space")
    figure = stage.locator(".current")
    before = readout(figure)
    drag(slider(figure), 40)
    assert readout(figure) != before
    assert figure.locator(".linreg-panels").bounding_box()["height"] > 340
    number = figure.locator(".linreg-number").first
    shown = number.input_value()
    number.fill("7")
    press("Escape")  # takes back what was typed, and no more
    expect(number).to_have_value(shown)
    expect(stage).to_be_focused()
    drag(slider(figure), -20)
    press("ArrowRight")  # the slider has the focus, but it was dragged
    expect_slide(page, "A question")
    expect(stage.get_by_text("of this")).to_be_hidden()
    press("ArrowDown")
    expect(stage.get_by_text("of this")).to_be_visible()
    expect(stage.get_by_text("Wait for it")).to_be_hidden()
    expect(stage.get_by_text("Never shown")).to_have_count(0)
    press("n")
    expect(stage.get_by_text("Wait for it")).to_be_visible()
    press("n")

    press("b")
    assert set(pixels(page)) == {0}
    press("PageDown")  # brings the picture back, and no more
    page.mouse.wheel(0, 900)
    expect_slide(page, "A question")
    expect(stage.get_by_text("Because")).to_be_in_viewport()
    for key in ("PageDown", "PageDown", "PageDown", "ArrowUp"):
        press(key)
    expect(stage.locator(".current")).to_contain_text("2 / 3")
    page.reload()
    expect(stage.locator(".current")).to_contain_text("2 / 3")

    press("Home")
    stage.get_by_role("link", name="To the table").click()
    for heading, small in (("table", "td"), ("fit", "pre"), ("exercise", "input")):
        expect_slide(page, heading)
        page.wait_for_function(f"({SCREEN})().then(([, fits]) => fits)")
        size = "(part) => parseFloat(getComputedStyle(part).fontSize)"
        assert stage.locator(f".current {small}").first.evaluate(size) >= 20, heading
        press("PageDown")
    box = stage.get_by_role("textbox")
    box.press_sequentially("b n")
    box.press("Enter")
    expect(box).to_have_value("b n")
    expect(stage.locator(".current .linreg-verdict")).to_have_attribute("data-status", "wrong")
    press("PageUp")
    expect_slide(page, "A fit")


def pixels(page):
    return Image.open(BytesIO(page.screenshot())).convert("L").tobytes()


def page_through(page):
    """Forwards one press at a time; then, on a slow computer, steadily and in bursts both ways."""
    screens = [page.evaluate(SCREEN)]
    while len(screens) < 2 or screens[-1] != screens[-2]:
        page.keyboard.press("ArrowRight")
        screens.append(page.evaluate(SCREEN))
    del screens[-1]
    assert len(screens) > page.locator(".linreg-stage > section").count() > 10
    assert [shown for shown, fits in screens if not fits] == []
    throttle(page)
    place = len(screens) - 1
    for key, turn in (("PageUp", -1), ("PageDown", 1)):
        for presses in (1, 7, len(screens) - 10):  # ends one short, where a lost press shows
            for _ in range(presses):
                page.keyboard.press(key, delay=250 if presses == 7 else 0)
            place += turn * presses
            assert page.evaluate(SCREEN) == screens[place]


def test_a_talk_in_a_page(page, tmp_path):
    talk = exported(tmp_path, "talk", *TALK)
    give_the_talk(visit(page, talk))
    expect_slide(visit(page, talk, "#A-question"), "A question")


def test_a_talk_in_jupyterlab_leaves_the_notebook_as_it_was(lab):
    page = lab.open(write(lab.folder / "talk.ipynb", *TALK).name).page
    present(lab)
    lab.command("docmanager:save")
    give_the_talk(page)
    page.keyboard.press("Escape")
    expect(page.locator(".linreg-slides")).to_have_count(0)
    assert [made.source for made in lab.notebook().cells] == [made.source for made in TALK]

    lab.show_cell(0)
    expect(page.locator(".linreg-projector select")).to_have_value("6")
    page.locator(".linreg-projector select").select_option("4")
    for count in ("2 / 3", "3 / 3"):  # Esc keeps the place, down to the line
        page.get_by_role("button", name="Present").click()
        page.keyboard.press("Space")
        expect(page.locator(".linreg-stage > .current")).to_contain_text(count)
        page.keyboard.press("Escape")
        expect(page.locator(".linreg-slides")).to_have_count(0)

    unsaved = "content.model.cells.get(4).sharedModel.setSource('## An edit')"
    page.evaluate(f"{lab.PANEL}.{unsaved}")
    lab.show_cell(0)
    page.locator(".linreg-projector select").select_option("2")
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("Space")  # at once, while the slides are being drawn
    expect_slide(page, "An edit")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_exported_lecture_fits_loses_no_key_and_prints(page, tmp_path, language):
    [lecture] = (path for path in notebooks(language) if path.stem == "lecture")
    page_through(visit(page, export(tmp_path, lecture) / "lecture.html"))
    page.emulate_media(media="print")
    for part in ("section", ".linreg-board", ".fragment"):
        assert page.locator(f"{part}:visible").count() == page.locator(part).count() > 1


def test_the_lecture_in_jupyterlab_fits_and_loses_no_key(lab):
    present(lab.open("lecture.ipynb"))
    expect_slide(lab.page, "least squares")
    page_through(lab.page)


def test_the_room_calls_the_moves_and_sees_the_latest_lines(page, tmp_path):
    bench = 'lh.workbench("sum((y_i - w x_i - b)^2)", "w", "b", question="Which move?")'
    slide = text("## Moves", "slide"), cell(f"import linreg_helpers as lh\n{bench}")
    visit(page, exported(tmp_path, "talk", *TALK[:2], *slide)).keyboard.press("PageDown")
    lines = page.locator(".current .linreg-line")
    for count, key in enumerate("41111", 2):
        page.keyboard.press(key)
        expect(lines).to_have_count(count, timeout=90_000)
        for part in lines.nth(count - 2), lines.last, page.locator(".linreg-offers"):
            expect(part).to_be_in_viewport(ratio=0.99)
