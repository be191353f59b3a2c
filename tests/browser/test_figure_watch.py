"""A hand can reach the place where a watched equation holds, and leave it again."""

import pytest
from playwright.sync_api import expect

import linreg_helpers as lh
from tests.browser.lab import centre
from tests.figures.lines import eq7, eq8, eq9, eq10, error
from tests.figures.page import show, value


def marks(figure):
    return figure.locator("[data-holds]").evaluate_all(
        "(cards) => cards.map((card) => card.dataset.holds === 'true')"
    )


def sweep(page, start, end, look):
    """What `look` gives at every fourth pixel of a drag."""
    steps, seen = int(max(abs(end[0] - start[0]), abs(end[1] - start[1])) / 4), []
    page.mouse.move(*start)
    page.mouse.down()
    for step in range(1, steps + 1):
        page.mouse.move(*(a + (z - a) * step / steps for a, z in zip(start, end, strict=True)))
        seen.append(look())
    page.mouse.up()
    return seen


@pytest.mark.parametrize("control", ["intercept b", "The point"])
def test_a_quick_drag_finds_7_and_the_mark_is_never_wrong(page, control):
    figure = show(page, lh.explore(lh.blackboard(), w=0.5, b=-0.3, watch=[eq7, eq8, eq9]))
    x, y = centre(figure.get_by_label(control).first)
    way = ((x - 60, y), (x + 60, y)) if control == "intercept b" else ((x, y), (x + 6, y - 70))
    seen = sweep(page, *way, lambda: (marks(figure), value(page, "w"), value(page, "h")))
    for marked, w, b in seen:
        assert marked == [abs(b - (5 / 3 - 2 * w)) < 1e-12] * 3
    assert any(marked[0] for marked, _, _ in seen) and not seen[-1][0][0]


def test_the_dot_finds_the_crossing_of_two_equations(page):
    drawn = lh.zero_lines([-1, 0, 1, 4], [1, 0, 3, 4], watch=[eq7, eq10])
    figure = show(page, drawn)
    dot = figure.get_by_label("The point")
    figure.get_by_role("button", name="Best fit").click()
    x, y = centre(dot)
    figure.get_by_role("button", name="Reset").click()
    assert sweep(page, centre(dot), (x + 2, y - 1), lambda: marks(figure))[-1] == [True, True]
    assert (value(page, "w"), value(page, "h")) == pytest.approx((5 / 7, 9 / 7), abs=1e-12)


def test_arrow_keys_stop_at_a_solution_and_go_on(page):
    figure = show(page, lh.explore(lh.blackboard(), w=0.5, b=0.6, watch=eq9))
    seen = []
    for _ in range(9):
        figure.get_by_role("slider").last.press("ArrowRight")
        seen += marks(figure)
    assert seen.count(True) == 1 and value(page, "h") > 0.68


def test_the_browser_puts_the_numbers_in(page):
    figure = show(page, lh.fit_by_eye(lh.blackboard(), watch=[error, eq9]))
    for box, text in zip(figure.get_by_role("textbox").all(), ("-1", "3.6667"), strict=True):
        box.fill(text)
        box.press("Enter")
    first, second = figure.locator(".linreg-values").all()
    expect(first).to_contain_text("= (1 − (−1) × 1 − 3.667)² + (2 − (−1) × 2 − 3.667)² + ")
    expect(second).to_have_text("3.6667 ≠ 3.66667")
