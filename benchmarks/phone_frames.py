"""Frames a second while the main figure is dragged in a page, on a phone four times as slow.

    python -m benchmarks.phone_frames
    python -m benchmarks.phone_frames 1     at the processor's full speed

A real touch takes hold. The page itself then moves it once in every frame, as a screen would: moves
sent from outside would share the cores with the page. The peer is the same finger beside the
figure. The last drags are of figures that watch equations, or E with its numbers put in, and cross
the places to which they snap. Fails below 55 of its 60 frames.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, sync_playwright

from tests.browser.lab import centre, find_browser
from tests.browser.sites import cell, exported, text, visit

PHONE = {"width": 390, "height": 844}
DRAGS = 5
THROTTLE = int(sys.argv[1]) if sys.argv[1:] else 4
SETUP = """import linreg_helpers as lh
from linreg_helpers.symbols import E, b
error = lh.define(("E(w, b)", E), "The error.")
eq7 = lh.derivative(error, b).apply(lh.moves.set_to_zero, number=7)
eq8 = eq7.apply(lh.moves.divide_by(2), number=8)
eq9 = eq8.then("b = ybar - w xbar", "Solve for b.", number=9)
"""
DOT, SLIDER = "[aria-label^='The point']", "[type=range]"
# For each figure, what is dragged.
FIGURES = {
    "lh.explore(lh.penguins(), w=49, b=-5600)": {
        "nothing": "h1",
        "the slider": SLIDER,
        "the dot": DOT,
        "a data point": "[aria-label^='Data points']",
        "the surface": "[aria-label^='Turn']",
    },
    "lh.zero_lines([-1, 0, 1, 4], [1, 0, 3, 4], watch=[eq7, eq8, eq9])": {
        "watching (7) to (9), the dot": DOT,
    },
    "lh.explore(lh.penguins(), w=49, b=-5400, watch=[eq7, eq8, eq9])": {
        "the same on 342 points, a slider": f"{SLIDER}[aria-label^=height]",
    },
    "lh.fit_by_eye(lh.blackboard(), watch=error)": {"watching E, a slider": SLIDER},
}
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
    device.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    for kind, offset in ("touchStart", 0), ("touchMove", 30):
        points = [{"x": x + offset, "y": y}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.evaluate("""() => new MutationObserver(() => (window.drawn = (window.drawn ?? 0) + 1))
        .observe(document.querySelector(".linreg-panels"), { attributes: true, subtree: true })""")
    rate = median(target.evaluate(DRAG, [x, y]) for _ in range(DRAGS))
    # A figure rests while it is snapped to an equation.
    is_peer = target.evaluate("(node) => !node.closest('.linreg-figure')")
    assert is_peer or page.evaluate("drawn") > 0.75 * 120 * DRAGS, "The figure did not follow."
    return rate


def main() -> int:
    rates = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=find_browser())
        for code, targets in FIGURES.items():
            file = exported(Path(folder), "figure", text("# Penguins"), cell(SETUP + code))
            for name, selector in targets.items():
                page = browser.new_page(
                    viewport=PHONE, device_scale_factor=2, has_touch=True, is_mobile=True
                )
                rate = rates[name] = frames_a_second(visit(page, file).locator(selector).first)
                print(f"{name:34}{rate:5.1f} frames a second  {rate / rates['nothing']:.2f}")
                page.close()
    return min(rates.values()) < 55 / 60 * rates["nothing"]


if __name__ == "__main__":
    sys.exit(main())
