"""Typed numbers, labels that stay in sight, and fingers on a phone."""

import random
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

import linreg_helpers as lh
from linreg_helpers.live import LiveFigure, Scene, k
from linreg_helpers.markup import format_number, readable_number
from linreg_helpers.widgets.display import module_source
from tests.browser.lab import centre
from tests.figures.page import show, value

TALLEST = [
    lambda: lh.explore(lh.penguins()),
    lambda: lh.descent(lh.blackboard()),
    lh.noise_fan,
]


@pytest.fixture
def phone(browser):
    screen = {"width": 390, "height": 760}
    context = browser.new_context(viewport=screen, has_touch=True, is_mobile=True)
    yield context.new_page()
    context.close()


def type_in(box, text):
    box.fill(text)
    box.press("Enter")


def finger(page, start, way, rest=0):
    """Put a finger down, leave it for `rest` seconds by the events' own clock, and move it."""
    device, now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000

    def touch(kind, step, seconds):
        point = {"x": start[0] + way[0] * step / 8, "y": start[1] + way[1] * step / 8}
        points = [] if kind == "touchEnd" else [point]
        event = {"type": kind, "touchPoints": points, "timestamp": now + seconds}
        device.send("Input.dispatchTouchEvent", event)

    touch("touchStart", 0, 0)
    for step in range(1, 9):
        touch("touchMove", step, rest + step / 60)
    touch("touchEnd", 8, rest + 0.5)


def test_a_typed_number_is_taken_whole_or_not_at_all(page):
    figure = show(page, lh.explore([1, 2, 4], [1, 2, 3]))
    box = figure.get_by_role("textbox").first
    for text, number in (
        ("2/3", 2 / 3),
        ("1.004", 1.004),
        ("1", 1),
        ("－１。５", -1.5),
        ("1e3", 1000),
    ):
        type_in(box, text)
        assert value(page, "w") == number
    for text in ("2x", "1,5", "1/0", "", "1/2/3", "2²"):
        type_in(box, text)
        assert value(page, "w") == 1000
        assert "such as" in box.evaluate("(box) => box.validationMessage")
    figure.get_by_role("button", name="Best fit").click()
    expect(box).to_have_value("0.6429")


def test_a_degree_must_be_one_that_there_is(page):
    box = show(page, lh.polynomial()).get_by_role("textbox").first
    for text in ("2.5", "12", "-1"):
        type_in(box, text)
        assert "whole number from 0 to 11" in box.evaluate("(box) => box.validationMessage")
    assert value(page, "degree") == 1


def test_the_view_from_above_names_both_attributes(page):
    figure = show(page, lh.plane(lh.penguins(["flipper_length", "bill_length"])))
    figure.get_by_role("button", name="From above").click()
    panel = figure.locator("svg").first.bounding_box()
    for name in ("x₁: flipper", "x₂: bill"):
        boxes = [label.bounding_box() for label in figure.get_by_text(name).all()]
        assert any(0 < box["y"] - panel["y"] < panel["height"] - box["height"] for box in boxes)


@pytest.mark.parametrize("draw", TALLEST)
def test_on_a_phone_sliders_and_all_panels_share_the_screen(phone, draw):
    figure = show(phone, draw())
    boxes = [panel.bounding_box() for panel in figure.locator(".linreg-panels > svg").all()]
    assert min(box["width"] for box in boxes) > 170
    assert boxes[-1]["y"] + boxes[-1]["height"] - figure.bounding_box()["y"] < 760


@pytest.mark.parametrize("control", ["Data points", "Turn the view", "intercept b"])
def test_a_swipe_scrolls_the_page_and_moves_nothing(phone, control):
    figure = show(phone, lh.explore(lh.blackboard()))
    before, (x, y) = figure.inner_html(), centre(figure.get_by_label(control).first)
    finger(phone, (x + 40 * (control == "intercept b"), y), (4, -80))
    phone.wait_for_function("scrollY > 30")
    assert figure.inner_html() == before


@pytest.mark.parametrize(("way", "rest"), [((60, -30), 0), ((0, -60), 0.4)])
def test_a_finger_that_starts_sideways_or_rests_first_drags(phone, way, rest):
    figure = show(phone, lh.explore(lh.blackboard()))
    finger(phone, centre(figure.get_by_label("Data points")), way, rest)
    assert value(phone, "ys")[0] > 1.2
    assert phone.evaluate("scrollY") == 0


def test_python_and_the_browser_write_numbers_alike(page):
    chance = random.Random(3)
    ties = [0.125, -0.15, 2.5, 0.1015625, 1234567.5, 999.95, 9.9996e-5, 0.0, -0.0, 1e9, 1e300]
    others = [round(chance.uniform(-9, 9), 4) * 10.0 ** chance.randint(-9, 12) for _ in range(500)]
    cases = [(value, digits) for value in ties + others for digits in (2, 3, 4, 6, 11, 13)]
    written = page.evaluate(
        """async ([source, cases]) => {
            const module = await import(`data:text/javascript,${encodeURIComponent(source)}`);
            return cases.map((pair) =>
                [module.formatNumber(...pair), module.readableNumber(...pair)]);
        }""",
        [module_source(LiveFigure.module.with_name("numbers.js")), cases],
    )
    assert written == [[format_number(*case), readable_number(*case)] for case in cases]
    assert [format_number(tie, 2) for tie in (0.125, -0.145)] == ["0.13", "−0.15"]


@pytest.mark.parametrize(("order", "colour"), [(1, (0, 0, 255)), (-1, (255, 0, 0))])
def test_the_nearest_of_a_lecturers_own_faces_is_on_top(page, order, colour):
    scene = Scene("Two squares.", [3.5])
    square = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    nearness = k * scene.parameter("order", order)
    axes = scene.panel((-1, 1), (-1, 1), bare=True)
    scene.faces(axes, square, ["#f00", "#00f"], pieces=2, nearness=nearness, tone=k, light=1)
    figure = LiveFigure(scene)
    for picture in figure.picture(), show(page, figure).locator("svg").screenshot():
        image = Image.open(BytesIO(picture)).convert("RGB")
        assert image.getpixel((image.width // 2, image.height // 2)) == colour
