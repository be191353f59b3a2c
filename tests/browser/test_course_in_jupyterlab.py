"""The shipped notebooks, as `linreg-lessons open` serves them."""

import urllib.error
import urllib.request

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg_helpers as lh
from tests.browser.lab import drag, readout, slider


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
    figure, data = lab.figure(2), lh.penguins()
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
