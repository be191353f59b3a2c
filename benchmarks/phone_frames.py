"""Frames a second while the main figure is dragged in a page, on a phone four times as slow.

    python -m benchmarks.phone_frames

The peer is the same finger on the same page beside the figure. Fails below 55 of its 60 frames.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

from tests.browser.lab import centre, find_browser
from tests.browser.sites import cell, exported, text, visit

PHONE = {"width": 390, "height": 844}
COUNT = """() => {
    window.frames_ = [];
    const note = (time) => frames_.push(time) && (window.next = requestAnimationFrame(note));
    requestAnimationFrame(note);
}"""
RATE = """() => {
    cancelAnimationFrame(next);
    return (1000 * (frames_.length - 1)) / (frames_.at(-1) - frames_[0]);
}"""


def frames_a_second(target: Locator) -> float:
    """While a finger goes right and left from the middle of `target`."""
    page, (x, y) = target.page, centre(target)
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def touch(kind: str, *offsets: float) -> None:
        points = [{"x": x + offset, "y": y} for offset in offsets]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0)
    touch("touchMove", 20)
    page.evaluate(COUNT)
    for move in range(180):
        touch("touchMove", 20 - abs(move % 60 - 30))
    rate = page.evaluate(RATE)
    touch("touchEnd")
    return rate


def main() -> int:
    code = "import linreg_helpers as lh\nlh.explore(lh.penguins(), w=49, b=-5600)"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as p:
        file = exported(Path(folder), "figure", text("# Penguins"), cell(code))
        browser = p.chromium.launch(executable_path=find_browser())
        rates = {}
        for name, selector in {
            "nothing": "h1",
            "the slider": "[type=range]",
            "the dot": "[aria-label^='The point']",
            "a data point": "[aria-label^='Data points']",
            "the surface": "[aria-label^='Turn']",
        }.items():
            page = browser.new_page(
                viewport=PHONE, device_scale_factor=2, has_touch=True, is_mobile=True
            )
            rates[name] = frames_a_second(visit(page, file).locator(selector).first)
            print(
                f"{name:14}{rates[name]:5.1f} frames a second  {rates[name] / rates['nothing']:.2f}"
            )
            page.close()
    return min(rates.values()) < 55 / 60 * rates["nothing"]


if __name__ == "__main__":
    sys.exit(main())
