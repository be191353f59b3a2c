"""The shipped notebooks, as `linreg-lessons open` serves them."""

import urllib.error
import urllib.request

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg_helpers as lh
from tests.browser.lab import drag, readout, slider

GERMAN = "<b>Fläche</b>;price ($) per m² ($)\r\n1,5;2\r\n2,5;?\r\n3,5;5\r\n4,5;9\r\n".encode(
    "cp1252"
)


def test_the_server_is_local_and_asks_for_its_token(server):
    assert server["hostname"] == "localhost" and len(server["token"]) >= 32
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(server["url"] + "api/contents")


def test_lesson_1_opens_with_its_pictures_and_comes_alive(lab):
    lab.page.goto(f"{lab.server['url']}?token={lab.server['token']}")
    lab.wait_until_idle()
    expect(lab.page.locator(".jp-Notebook h1")).to_contain_text("The model and its error")
    expect(lab.page.locator(".jp-RenderedImage img").first).to_be_attached()
    lab.run_all()
    figure, data = lab.figure(1), lh.penguins()
    drag(slider(figure), 40)
    w, b = readout(figure, "shown_w"), readout(figure, "shown_b")
    assert w > 20
    assert readout(figure) == pytest.approx(np.mean((data.y - w * data.X[:, 0] - b) ** 2))

    code = [n for n, cell in enumerate(lab.notebook().cells) if cell.cell_type == "code"]
    before = [cell.get("outputs") for cell in lab.notebook().cells]
    for index in reversed(code):  # every cell again, in the wrong order
        lab.run_cell(index)
    for old, cell in zip(before, lab.notebook().cells, strict=True):
        texts = (
            [output.data["text/plain"] for output in outputs or []]
            for outputs in (old, cell.get("outputs"))
        )
        assert next(texts) == next(texts)
    expect(lab.page.locator("mjx-merror")).to_have_count(0)


def test_the_lecture_is_given_with_a_clicker_and_a_slider_is_dragged(lab):
    page = lab.open("lecture.ipynb").page
    lab.run_all()
    lab.show_cell(0)
    page.locator(".jp-Notebook h1").click()
    page.get_by_title("Toggle Deck").first.click()
    expect(page.locator(".jp-Deck-Remote")).to_be_visible()

    def turn(key, heading):
        page.keyboard.press(key)
        expect(page.locator(".jp-Notebook h2:visible")).to_contain_text(heading)

    turn("PageDown", "How heavy")
    expect(page.locator(".jp-CodeCell .cm-editor:visible")).to_have_count(0)
    figure = page.locator(".linreg-widget:visible")
    before = readout(figure)
    drag(slider(figure), 40)
    assert readout(figure) < before
    assert figure.bounding_box()["y"] + figure.bounding_box()["height"] <= 720

    turn("PageDown", "Why square")
    answer = page.locator(".jp-MarkdownCell", has_text="Misses above and below")
    expect(answer).to_have_css("opacity", "0")
    page.keyboard.press("ArrowRight")
    expect(answer).to_have_css("opacity", "1")
    turn("ArrowRight", "One number")
    stepper = page.locator(".linreg-stepper:visible")
    expect(stepper).to_contain_text("1 / 4")
    for key, count in (("PageDown", "2 / 4"), ("ArrowRight", "3 / 4"), ("PageUp", "2 / 4")):
        page.keyboard.press(key)
        expect(stepper).to_contain_text(count)
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Deck-Remote")).to_be_hidden()


def test_the_form_takes_an_upload_and_keeps_the_last_good_figure(lab):
    page = lab.new("import linreg_helpers as lh\nform = lh.data_form()\nform").page
    form = page.locator(".linreg-form")

    def upload(content):
        file = {"name": "flats.csv", "mimeType": "text/csv", "buffer": content}
        form.locator("input[type=file]").set_input_files(file)

    upload(GERMAN)
    expect(form.get_by_role("status")).to_contain_text("line 3")
    figure = lab.figure()
    expect(figure).to_contain_text("<b>Fläche</b>")
    expect(figure).to_contain_text("price ($) per m² ($)")
    xs, ys = np.array([1.5, 3.5, 4.5]), np.array([2, 5, 9])
    best = np.mean((ys - np.polyval(np.polyfit(xs, ys, 1), xs)) ** 2)
    assert readout(figure, "best_mse") == pytest.approx(best)

    for content, cause in (
        (b"a\n1\n2\n4\n", "both x and y"),
        (b"x,y\n1,2\n2,many\n3,5\n4,6\n", "many"),
        (b"1" * 10_000_001, "10 MB"),
    ):
        upload(content)
        expect(form.get_by_role("alert")).to_contain_text(cause)
        assert readout(figure, "best_mse") == pytest.approx(best)

    drag(slider(figure), 30)
    lab.wait_for_python(f"form.figures[0].w == {readout(figure, 'shown_w')}")
    form.get_by_role("button", name="Save as SVG").first.click()
    with page.expect_download() as download:
        form.get_by_role("link", name="Download").click()
    assert f"MSE = {readout(figure):.6g} " in download.value.path().read_text("utf-8")
    drag(slider(figure), 30)
    expect(form.get_by_role("link", name="Download")).to_have_count(0)

    form.get_by_label("Paste cells").fill("a\tb\n1\t1\n2\t2\n3\t2")
    expect(form.get_by_role("status")).to_contain_text("Pasted cells")
    expect(figure).not_to_contain_text("Fläche")
    assert readout(lab.figure(), "best_mse") == pytest.approx(1 / 18)
    assert [len(cell.outputs) for cell in lab.notebook().cells] == [1]
