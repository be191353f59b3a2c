"""Lesson 9's form, with files as students bring them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import drag, readout, slider
from tests.data import libreoffice

CODE = "import linreg_helpers as lh\nform = lh.data_form()\nform"
GERMAN = "<b>Fläche</b>;price ($) per m² ($)\n1,5;2\n2,5;?\n3,5;5\n4,5;9\n".encode("cp1252")


def upload(form, content, name="flats.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    form.locator("input[type=file]").set_input_files(file)


def status(form):
    return form.locator(".linreg-form-panel").get_by_role("status")


def test_the_form_takes_an_upload_and_keeps_the_last_good_figure(lab):
    page = lab.new(CODE).page
    form = page.locator(".linreg-form")
    cells = "a\tb\n1\t1\n2\t2\n3\t2"
    form.get_by_label("Paste cells").fill(cells)
    expect(status(form)).to_contain_text("Pasted cells")

    upload(form, GERMAN)
    expect(form.locator("[data-line='3']")).to_contain_text("left out: no value")
    expect(form.locator("[data-line='1']")).to_contain_text("<b>Fläche</b>")
    expect(form.get_by_label("Decimal mark").locator(":checked")).to_have_text("from the file")
    figure = form.locator(".linreg-widget").first
    expect(figure).to_contain_text("price ($) per m² ($)")
    xs, ys = np.array([1.5, 3.5, 4.5]), np.array([2, 5, 9])
    best = np.mean((ys - np.polyval(np.polyfit(xs, ys, 1), xs)) ** 2)
    assert readout(figure) == pytest.approx(best)

    for content, cause in (
        (b"a\n1\n2\n4\n", "both x and y"),
        (b"x,y\n1,2\n2,many\n3,5\n4,6\n", "many"),
        (b"1" * 10_000_001, "10 MB"),
    ):
        upload(form, content)
        expect(form.locator(".linreg-problem")).to_contain_text(cause)
        assert readout(figure) == pytest.approx(best)

    drag(slider(figure), 30)
    lab.wait_for_python(f"form.figures[0].w == {readout(figure, 'shown_w')}")
    form.get_by_role("button", name="Save as SVG").first.click()
    with page.expect_download() as download:
        form.get_by_role("link", name="Download").click()
    assert f"MSE = {readout(figure):.4g}" in download.value.path().read_text("utf-8")
    drag(slider(figure), 30)
    expect(form.get_by_role("link", name="Download")).to_have_count(0)

    form.get_by_label("Paste cells").fill(cells)
    expect(status(form)).to_contain_text("Pasted cells")
    lab.wait_for_python("form.data.y.tolist() == [1, 2, 2]")


def test_rows_can_be_typed_and_any_can_be_ticked_out(lab):
    page = lab.new(CODE).page
    form = page.locator(".linreg-form")
    box = form.get_by_label("Paste cells")
    box.fill("\n".join(["x\ty", *(f"{n}\t{n % 7}" for n in range(50))]))
    box.press("Enter")
    box.press_sequentially("50 3")
    expect(status(form)).to_contain_text("51 rows")
    form.get_by_role("button", name="Show line 6–49").click()
    form.get_by_label("Use line 30").uncheck()
    expect(status(form)).to_contain_text("50 rows")
    expect(form.get_by_label("Use line 30")).to_be_in_viewport()
    form.get_by_label("Leave out lines").fill("30-32")
    form.get_by_label("Leave out lines").press("Enter")
    expect(status(form)).to_contain_text("48 rows")
    lab.wait_for_python("form.data.y.tolist()[-2:] == [0, 3] and 28 not in form.data.X")


def test_workbooks_from_libreoffice_are_corrected_in_the_form_and_come_back(lab, tmp_path):
    books = libreoffice.saved(libreoffice.lab_report(), tmp_path)
    form = lab.new(CODE).page.locator(".linreg-form")
    for path in books.values():
        upload(form, path.read_bytes(), path.name)
        expect(form.locator(".linreg-problem")).to_contain_text("mixes units")
        form.get_by_role("button", name="Read the sheet “Data”").click()
        expect(status(form)).to_contain_text(f"{path.name}: 4 rows")
        for line, remark in (3, "names"), (5, "hidden"), (7, "no value"), (9, "total"):
            expect(form.locator(f"[data-line='{line}']")).to_contain_text(remark)
        lab.wait_for_python("form.data.y.tolist() == [12, 14, 16, 20]")

    expect(form).not_to_contain_text("pass ")
    form.get_by_label("Use line 5").uncheck()
    expect(form.get_by_label("Leave out lines")).to_have_value("5")
    form.get_by_label("y", exact=True).select_option("Share")
    chosen = "form.data.y.tolist() == [5, 15, 20, 25]"
    lab.wait_for_python(chosen)

    lab.run_cell(0)
    expect(form.locator("[data-line='5']")).to_contain_text("left out by you")
    lab.wait_for_python(chosen)
    lab.page.wait_for_function(
        f"JSON.stringify({lab.PANEL}.content.model.toJSON()).includes('Share (%)')"
    )
    assert "Spring lab" not in lab.save()
    lab.page.evaluate(f"async () => {{ await {lab.PANEL}.sessionContext.restartKernel(); }}")
    lab.wait_until_idle()
    lab.run_cell(0)
    expect(status(form)).to_contain_text("that you fitted last")
    lab.wait_for_python(chosen)
