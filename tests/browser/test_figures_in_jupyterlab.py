"""Real sliders, dragged in real JupyterLab."""

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg_helpers as lh
from tests.browser.lab import centre, drag, readout, slider

IMPORT = "import linreg_helpers as lh\n"
PENGUINS = IMPORT + "figure = lh.explore(lh.penguins())\nfigure"
BLACKBOARD = IMPORT + "small = lh.explore(lh.blackboard(), w=0, b=1)\nsmall"


def mse(xs, ys, w, b):
    return np.mean((np.asarray(ys) - w * np.ravel(xs) - b) ** 2)


def drawings(figure):
    return [svg.inner_html() for svg in figure.locator(".linreg-panels > svg").all()]


def in_step(lab, figure, name="figure"):
    """Wait until Python holds the line that the page shows."""
    shown = readout(figure)
    lab.wait_for_python(f"abs({name}.mse - {shown}) <= 1e-12 * {shown}")
    return lab.python(f"[{name}.w, {name}.b]")


def test_dragging_w_moves_every_panel_and_the_mse_is_numpys(lab):
    figure, data = lab.new(PENGUINS).figure(), lh.penguins()
    before = drawings(figure)
    drag(slider(figure), 45)
    w, b = in_step(lab, figure)
    assert w > 20
    assert readout(figure) == pytest.approx(mse(data.X, data.y, w, b), rel=1e-11)
    assert all(old != new for old, new in zip(before, drawings(figure), strict=True))
    assert figure.bounding_box()["height"] < 560

    figure.get_by_role("button", name="Best fit").click()
    assert in_step(lab, figure) == pytest.approx(np.polyfit(data.X[:, 0], data.y, 1), rel=1e-11)
    figure.get_by_role("button", name="Reset").click()
    assert drawings(figure) == before

    figure.locator(".linreg-number").first.fill("49.6856")
    lab.page.keyboard.press("Enter")
    assert in_step(lab, figure)[0] == 49.6856

    lab.python("[setattr(figure, 'w', 512.345), setattr(figure, 'b', -7.0)]")  # past the sliders
    expect(figure.locator('[data-readout="shown_b"]')).to_have_text("− 7")
    assert readout(figure) == pytest.approx(mse(data.X, data.y, 512.345, -7), rel=1e-11)
    assert in_step(lab, figure) == [512.345, -7]


def test_marker_points_and_surface_can_be_dragged_and_the_other_figure_keeps_still(lab):
    lab.new(BLACKBOARD, PENGUINS)
    other = lab.figure(1)
    untouched = drawings(other)
    figure = lab.figure(0)

    drag(figure.get_by_label("The point (w, b)"), 30, -20)
    w, b = in_step(lab, figure, "small")
    assert w > 0.1 and b > 1.1
    assert float(slider(figure).get_attribute("aria-valuenow")) == pytest.approx(w, abs=0.06)

    surface = drawings(figure)[2]
    drag(figure.get_by_label("Data points"), -15, -40)
    w, b = in_step(lab, figure, "small")
    xs, ys = lab.python("[values.tolist() for values in small.points]")
    assert xs[0] < 1 < ys[0] and xs[1:] == [2, 3]
    assert readout(figure) == pytest.approx(mse(xs, ys, w, b))
    assert readout(figure, "best_mse") == pytest.approx(mse(xs, ys, *np.polyfit(xs, ys, 1)))
    assert drawings(figure)[2] != surface

    *flat, surface = drawings(figure)
    drag(figure.get_by_label("Turn the view"), 50, 10)
    assert drawings(figure)[:2] == flat and drawings(figure)[2] != surface

    for preset, least in (("All x equal", 2 / 9), ("Points in a line", 0)):
        figure.get_by_role("button", name=preset).click()
        assert readout(figure, "best_mse") == pytest.approx(least, rel=1e-12, abs=0)
        assert "NaN" not in figure.inner_html()
    assert drawings(other) == untouched


def test_a_hundred_rapid_moves_with_the_kernel_busy(lab):
    lab.new(
        PENGUINS, "import os, time\nwhile not os.path.exists(stop): sum(range(9999))", run=False
    )
    lab.run_cell(0)
    stop = lab.folder / f"stop-{id(lab)}"
    lab.python(f"globals().update(stop={str(stop)!r})")
    lab.command("notebook:move-cursor-down")
    lab.command("notebook:run-cell", wait=False)
    figure = lab.figure()
    mouse, (x, y) = lab.page.mouse, centre(slider(figure))
    mouse.move(x, y)
    mouse.down()
    heights, losses = set(), []
    for move in range(1, 101):
        mouse.move(x + 1.3 * move, y)
        height, loss = figure.evaluate(
            "(box) => [box.offsetHeight, box.querySelector('[data-readout=mse]').dataset.value]"
        )
        heights.add(height)
        losses.append(loss)
    mouse.up()
    assert lab.page.evaluate(f"{lab.PANEL}.content.widgets[1].model.executionState") == "running"
    stop.touch()
    assert len(heights) == 1
    assert len(set(losses)) > 90
    w, _ = in_step(lab, figure)
    assert w == float(slider(figure).get_attribute("aria-valuenow"))


def test_dragging_during_run_all_leaves_every_figure_whole(lab):
    later = [f"time.sleep(0.3)\nlh.explore(lh.anscombe({n}), w=1, b=0)" for n in (1, 2, 3)]
    lab.new("import time\n" + PENGUINS, *later, run=False)
    lab.page.set_viewport_size({"width": 1280, "height": 2400})
    lab.run_all(wait=False)
    first = lab.figure()
    for turn in range(300):
        drag(slider(first), 30 if turn % 2 else -30)
        if lab.page.locator(".linreg-figure").count() == 4:
            break
    for number in (1, 2, 3):
        data, figure = lh.anscombe(number), lab.figure(number)
        assert len(drawings(figure)) == 3
        assert readout(figure) == pytest.approx(mse(data.X, data.y, 1, 0))
    data = lh.penguins()
    assert readout(first) == pytest.approx(mse(data.X, data.y, *in_step(lab, first)))
    assert [len(cell.outputs) for cell in lab.notebook().cells] == [3] * 4  # still, notice, widget
    lab.command("logconsole:open")
    expect(lab.page.locator(".jp-LogConsolePanel")).to_contain_text("No log messages")


def test_reloading_the_page_brings_the_figure_back_as_it_was(lab):
    figure = lab.new(BLACKBOARD).figure()
    drag(figure.get_by_label("Data points"), 0, -30)
    figure.get_by_role("button", name="Best fit").click()
    line, loss = in_step(lab, figure, "small"), readout(figure)
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_idle()
    figure = lab.figure()
    assert readout(figure) == loss
    assert in_step(lab, figure, "small") == line
    drag(slider(figure), 30)
    assert in_step(lab, figure, "small")[0] > line[0]


def test_saving_in_the_figures_own_cell_writes_what_the_screen_shows(lab):
    file = lab.folder / f"figure-{id(lab)}.svg"
    figure = lab.new(BLACKBOARD + f".save({str(file)!r})\nsmall").figure()
    assert "slope w = 0 " in file.read_text("utf-8")
    figure.get_by_role("button", name="Best fit").click()
    in_step(lab, figure, "small")
    lab.run_cell(0)
    assert lab.python("small.w") == pytest.approx(0.5)
    assert "slope w = 0.5 " in file.read_text("utf-8")


def test_a_slider_snaps_to_a_watched_equation_and_python_agrees(lab):
    watch = "watch=lh.given('b = ybar - w xbar')"
    figure = lab.new(
        IMPORT + f"small = lh.explore(lh.blackboard(), w=0.5, b=0, {watch})\nsmall"
    ).figure()
    mouse, (x, y) = lab.page.mouse, centre(slider(figure, 1))
    mouse.move(x, y)
    mouse.down()
    for right in range(4, 120, 4):
        mouse.move(x + right, y)
        if figure.locator("[data-holds=true]").count():
            break
    mouse.up()
    assert in_step(lab, figure, "small") == pytest.approx([1 / 2, 2 / 3], abs=1e-12)
    assert lab.python("small.holds") == [True]
    expect(figure.get_by_role("status")).to_have_text("✓ holds")


def test_every_control_has_a_name_and_works_by_keyboard_in_the_dark_theme(lab):
    figure = lab.new(BLACKBOARD).figure()
    lab.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    try:
        label = figure.locator("svg text").first
        expect(label).to_have_css("fill", "rgb(255, 255, 255)")
    finally:
        lab.command("apputils:change-theme", {"theme": "JupyterLab Light"})
    for name in ("slope w", "intercept b", "Data points", "The point (w, b)", "Turn the view"):
        control, before = figure.get_by_label(name).first, drawings(figure)
        control.focus()
        lab.page.keyboard.press("ArrowUp")
        expect(control).to_be_focused()
        assert drawings(figure) != before, name
    figure.get_by_role("button", name="Best fit").focus()
    for key in ("b", "Enter"):  # to JupyterLab, b would mean "insert a cell"
        lab.page.keyboard.press(key)
    assert len(lab.notebook().cells) == 1
    assert readout(figure) == pytest.approx(readout(figure, "best_mse"))


def test_a_million_rows_are_sampled_for_drawing_and_all_count_in_the_mse(lab):
    figure = lab.new(IMPORT + "figure = lh.explore(lh.noisy_line(10**6))\nfigure").figure()
    drag(slider(figure), 40)
    data = lh.noisy_line(10**6)
    assert readout(figure) == pytest.approx(mse(data.X, data.y, *in_step(lab, figure)), rel=1e-11)
    expect(figure).to_contain_text("500 of the 1\u202f000\u202f000")
