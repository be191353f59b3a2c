"""The board in real JupyterLab: alignment, revealing, numbers, LaTeX, and a false step."""

from playwright.sync_api import expect

from tests.browser.sites import cell, exported, visit

SLOPE = """
import linreg_helpers as lh
from linreg_helpers import moves
from linreg_helpers.symbols import E, b, w
eq5 = lh.derivative(lh.define(("E(w, b)", E), "The error."), w, number=5)
level = eq5.apply(moves.set_to_zero).apply(moves.divide_by(2))
level.apply(moves.move_across(w)).apply(moves.isolate(w), number=12)
"""
PARTS = """(board) => [...board.querySelectorAll(".linreg-line")].map((line) =>
    [".linreg-left math", ".linreg-right math", ".linreg-line-number", ".linreg-reason"].map(
        (part) => line.querySelector(part).getBoundingClientRect().toJSON()))"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1


def test_a_board_is_aligned_revealed_tried_and_copied(lab):
    page = lab.new(SLOPE).page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board = page.locator(".linreg-board")
    lines = board.locator(".linreg-line:visible")
    expect(lines).to_have_count(5)
    expect(board.locator(".linreg-mark")).to_have_text("✓ Proved for every m")
    expect(board.locator(".linreg-condition")).to_have_count(1)
    expect(lines.last.locator(".linreg-condition")).to_contain_text("not all zero")
    expect(lines.last.locator(".changed").first).to_be_visible()

    expect(board.locator('.linreg-result[data-equation="12"] .linreg-left')).to_be_visible()

    for width, layout in ((1280, "margin"), (930, "stacked"), (560, "flowing")):
        page.set_viewport_size({"width": width, "height": 720})
        expect(board.locator(".linreg-lines")).to_have_attribute("data-layout", layout)
        rows = board.evaluate(PARTS)
        assert layout == "flowing" or len({round(row[1]["left"]) for row in rows}) == 1
        assert not any(overlap(row[3], part) for row in rows for part in row[:3])
    page.set_viewport_size({"width": 1280, "height": 720})

    lines.nth(2).get_by_role("button").click()
    expect(lines.nth(2).locator(".linreg-numbers")).to_contain_text("14w+6b−11=0")
    board.get_by_role("button", name="Line by line").click()
    expect(lines).to_have_count(1)
    page.keyboard.press("Enter")
    expect(lines).to_have_count(2)
    board.get_by_role("button", name="Show all").click()
    expect(lines).to_have_count(5)
    board.get_by_role("button", name="Copy as LaTeX").click()
    assert r"\tag{12}" in page.evaluate("navigator.clipboard.readText()")


def test_a_board_fits_a_phone_and_keeps_its_left_side_on_a_slide(page, tmp_path):
    long = "lh.given('sum((y_i - w x_i - b - ybar)^2)').apply(lh.moves.multiply_out)"
    slope = "lh.step_through(lh.derivative(lh.define(('E(w, b)', E), 'The error.'), w))"
    visit(page, exported(tmp_path, "boards", cell(SLOPE), cell(long), cell(slope)))
    page.set_viewport_size({"width": 360, "height": 720})
    board = page.locator(".linreg-board").nth(1)
    expect(board.locator(".linreg-lines")).to_have_attribute("data-layout", "flowing")
    board.locator(".linreg-try").click()
    for part in (board.locator(".linreg-written"), board.locator(".linreg-numbers")):
        assert part.evaluate("(node) => node.scrollWidth - node.clientWidth") <= 1
        assert part.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") >= 13

    page.set_viewport_size({"width": 1280, "height": 720})
    page.add_style_tag(content=".linreg-revealing { max-height: 220px }")
    board = page.locator(".linreg-revealing")
    for _ in range(5):
        board.get_by_role("button", name="Next line").click()
        expect(board.locator(".linreg-line:visible .linreg-left").first).to_be_visible()
    expect(board.locator('[data-state="gone"]').nth(1)).to_be_attached()


def test_a_false_step_shows_its_counterexample_and_stops_the_run(lab):
    false = 'import linreg_helpers as lh\nlh.given("sum(b)").then("b", "A slip.")'
    cell = lab.new(false, "print('not reached')").page.locator(".jp-CodeCell").first
    expect(cell).to_contain_text("Left side")
    expect(cell).to_contain_text("the cell stops here")
    expect(cell).not_to_contain_text("step.py")
    first, second = lab.notebook().cells
    assert [output.output_type for output in first.outputs] == ["display_data", "error"]
    assert not second.outputs
