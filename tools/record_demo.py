"""Record the README's pictures in real JupyterLab: python -m tools.record_demo"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab, centre, find_browser, serve
from tools.editions import ROOT


def record(lab: Lab) -> list[Image.Image]:
    figure = lab.new("import linreg_helpers as lh\nlh.explore(lh.penguins(every=8))").figure()
    mouse, frames = lab.page.mouse, []
    sliders = figure.get_by_role("slider")
    for handle, way in (
        (sliders.first, [*np.linspace(0, 110, 14), *np.linspace(110, 45, 9)]),
        (sliders.last, np.linspace(0, 48, 9)),
        (figure.get_by_label("Turn the view"), 60 * np.sin(np.linspace(0, np.pi, 16))),
    ):
        x, y = centre(handle)
        mouse.move(x, y)
        mouse.down()
        for right in way:
            mouse.move(x + right, y)
            frames.append(Image.open(io.BytesIO(figure.screenshot())).convert("RGB"))
        mouse.up()
    return frames


def photograph_board(lab: Lab) -> None:
    code = "import linreg_helpers as lh\nlh.workbench('sum((y_i - w x_i - b)^2)', 'w', 'b')"
    bench = lab.new(code).page.locator(".linreg-exercise")
    for move in "with respect to b", "Chain rule", "Work out the derivative":
        bench.locator(".linreg-offers button", has_text=move).click()
    bench.get_by_role("button", name="Set it to zero").wait_for()
    bench.screenshot(path=ROOT / "docs/board.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=find_browser())
        first, *rest = record(Lab(browser.new_page(), server))
        photograph_board(Lab(browser.new_page(viewport={"width": 1280, "height": 900}), server))
    palette = first.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in (first, *rest))
    first.save(ROOT / "docs/explore.gif", save_all=True, append_images=rest, duration=110, loop=0)
