"""Frames a second while the main figure is dragged in a page, on a phone four times as slow.

    python -m benchmarks.phone_frames

A real touch takes hold. The page itself then moves it once in every frame, as a screen would: moves
sent from outside would share the cores with the page. The peer is the same finger beside the
figure. Fails below 55 of its 60 frames.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, sync_playwright

from tests.browser.lab import centre, find_browser
from tests.browser.sites import cell, exported, text, visit

PHONE = {"width": 390, "height": 844}
DRAGS = 7
DRAG = """async (target, [x, y]) => {
    const times = [];
    for (let move = 0; move <= 120; move++) {
        times.push(await new Promise(requestAnimationFrame));
        const offset = Math.abs((move % 120) - 60) - 30;
        if (target.type === "range") {
            target.stepUp(move < 60 ? -2 : 2);
            target.dispatchEvent(new Event("input"));
        } else {
            const place = { clientX: x + offset, clientY: y, pointerType: "touch", bubbles: true };
            target.dispatchEvent(new PointerEvent("pointermove", place));
        }
    }
    return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}"""


def frames_a_second(target: Locator) -> float:
    """The median of some drags, each of which goes 60 pixels left and back."""
    page, (x, y) = target.page, centre(target)
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for kind, offset in ("touchStart", 0), ("touchMove", 30):
        points = [{"x": x + offset, "y": y}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.evaluate("""() => new MutationObserver(() => (window.drawn = (window.drawn ?? 0) + 1))
        .observe(document.querySelector(".linreg-panels"), { attributes: true, subtree: true })""")
    rate = median(target.evaluate(DRAG, [x, y]) for _ in range(DRAGS))
    is_peer = target.evaluate("(node) => !node.closest('.linreg-figure')")
    assert is_peer or page.evaluate("drawn") > 0.95 * 120 * DRAGS, "The figure did not follow."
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
