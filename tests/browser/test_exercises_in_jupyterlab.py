"""Exercises answered with real keys, in real JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.lab import answer


def test_a_wrong_answer_then_a_right_one_and_a_capstone_that_outlives_a_reload(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 1400})
    lab.new("import linreg_helpers as lh\nlh.exercise('1.3')", "lh.exercise('8.4')")
    first, capstone = (lab.page.locator(".linreg-exercise").nth(n) for n in (0, 1))

    verdict = answer(first, "sum(y_i^2) - 2b sum(y_i) + b^2", "wrong")
    expect(verdict).to_contain_text("A constant summed only once")
    verdict = answer(first, "<img src=x>", "unreadable")
    expect(verdict.locator("img")).to_have_count(0)
    expect(first.get_by_role("note")).to_have_count(0)
    first.get_by_role("button", name="Hint").press("Enter")
    expect(first.get_by_role("note")).to_contain_text("each of the three terms")
    answer(first, "sum(y_i^2) - 2b sum(y_i) + m b^2", "right")

    lines = capstone.locator(".linreg-line")
    answer(capstone, "-2 sum((y_i - w x_i) x_i) = 0", "accepted")
    answer(capstone, "w = sum(y_i) / sum(x_i)", "wrong")
    answer(capstone, "w sum(x_i^2) = sum(x_i y_i)", "accepted")
    expect(lines).to_have_count(3)
    capstone.get_by_role("button", name="Undo").click()
    expect(lines).to_have_count(2)
    answer(capstone, "w = sum(x_i y_i) / sum(x_i^2)", "right")
    capstone.get_by_role("button", name="Hint").press("b")  # JupyterLab's key for a new cell
    assert len(lab.notebook().cells) == 2

    lab.command("docmanager:save")
    lab.page.reload()
    expect(lines).to_have_count(3, timeout=60_000)
    expect(lines.last).to_contain_text("not all zero")
    expect(first.get_by_role("textbox")).to_have_value("sum(y_i^2) - 2b sum(y_i) + m b^2")
    expect(first.get_by_role("status")).to_contain_text("✓ Right")
    expect(first.get_by_role("note")).to_be_visible()
    answer(first, "sum((y_i - b)^2)", "unfinished")


def test_the_reading_shows_while_typing_and_the_student_picks_among_several(lab):
    lab.new("import linreg_helpers as lh\nlh.exercise('3.1')")
    typed = lab.page.locator(".linreg-exercise")
    box, verdict = typed.get_by_role("textbox"), typed.get_by_role("status")
    box.press_sequentially("b = 1/m")
    expect(typed.locator(".linreg-preview mfrac")).to_have_text("1m")
    expect(verdict).to_be_empty()

    picked = []
    for reading in (0, 1):
        answer(typed, "b = (sum(x_i y_i) - w sum(x_i^2))/mxbar", "ambiguous")
        typed.get_by_role("button", name="I mean this").nth(reading).click()
        expect(verdict).to_have_attribute("data-status", re.compile("right|wrong"))
        picked.append(verdict.get_attribute("data-status"))
    assert sorted(picked) == ["right", "wrong"]
    lab.run_cell(0)
    expect(verdict).to_have_attribute("data-status", picked[-1])

    typed.get_by_role("button", name="Start afresh").click()
    expect(box).to_have_value("")
    lab.run_cell(0)
    expect(box).to_have_value("")
    expect(verdict).to_be_empty()
