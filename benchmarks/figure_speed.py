"""Time from a mouse event on a slider to the frame that holds the changed picture, in JupyterLab.

    python -m benchmarks.figure_speed

Also times how soon a figure appears and how long each lesson runs. Fails if a ratio is missed.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from linreg_helpers.shipped import notebooks
from tests.browser.lab import Lab, centre, find_browser, serve, slider

MOVES = 15
IMPORT = "import linreg_helpers as lh\n"
PEERS = f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\nimport figure_peers\n"
OURS = "() => document.querySelector('.linreg-panels [data-name=mark-2-0] path').getAttribute('d')"
IMAGE = """() => {
    const image = document.querySelector('.jp-OutputArea img');
    return image?.complete ? image.src : window.picture;
}"""
# ipympl paints each new picture onto its canvas with drawImage.
CANVAS = """() => {
    if (window.painted === undefined) {
        window.painted = 0;
        const paint = CanvasRenderingContext2D.prototype.drawImage;
        CanvasRenderingContext2D.prototype.drawImage = function (...all) {
            if (all[0] instanceof HTMLImageElement) window.painted++;
            return paint.apply(this, all);
        };
    }
    return window.painted;
}"""
WATCH = """() => {
    const look = LOOK;
    window.picture = look();
    window.delay = new Promise((resolve) => addEventListener("mousemove", (event) => {
        const frame = () => look() !== window.picture
            ? resolve(performance.now() - event.timeStamp) : requestAnimationFrame(frame);
        requestAnimationFrame(frame);
    }, { capture: true, once: true }));
}"""
SMALL = "lh.explore(lh.noisy_line(30))"
BUSY = "while True: pass"
ROUTES = {
    "interact": ([PEERS, "figure_peers.with_interact()"], IMAGE),
    "ipympl": (["%matplotlib widget\n" + PEERS, "figure_peers.with_ipympl()"], CANVAS),
    "explore": ([IMPORT, SMALL], OURS),
    "explore, kernel busy": ([IMPORT, SMALL, BUSY], OURS),
    "explore, 10^6 rows": ([IMPORT, "lh.explore(lh.noisy_line(10**6))"], OURS),
}
TARGETS = {"interact": 20, "ipympl": 10}


def time_route(lab: Lab, cells: list[str], look: str) -> tuple[float, float]:
    """Seconds until the figure is there, and the median milliseconds for a move."""
    page = lab.new(*cells, run=False).page
    lab.run_cell(0)
    started = time.perf_counter()
    lab.run_cell(1)
    page.locator(".linreg-panels svg, .jp-OutputArea img, .jp-OutputArea canvas").first.wait_for()
    appears = time.perf_counter() - started
    if BUSY in cells:
        lab.command("notebook:move-cursor-down")
        lab.command("notebook:run-cell", wait=False)
    page.wait_for_timeout(2500)
    x, y = centre(slider(page))
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(1000)
    delays = []
    for move in range(1, MOVES + 1):
        page.evaluate(WATCH.replace("LOOK", look))
        page.mouse.move(x + 4 * move, y)
        delays.append(page.evaluate("window.delay"))
        page.wait_for_timeout(300)
    return appears, median(delays)


def time_lesson(lab: Lab, name: str) -> float:
    lab.open(name)
    started = time.perf_counter()
    lab.run_all()
    return time.perf_counter() - started


def main() -> int:
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=find_browser())
        print("Chromium", browser.version)
        moves, missed = {}, False
        for name, (cells, look) in ROUTES.items():
            lab = Lab(browser.new_page(viewport={"width": 1280, "height": 720}), server)
            appears, moves[name] = time_route(lab, cells, look)
            lab.close()
            ratios = {peer: moves[peer] / moves[name] for peer in TARGETS if name not in TARGETS}
            missed |= any(ratio < TARGETS[peer] for peer, ratio in ratios.items())
            against = "".join(f"  {ratio:5.1f}x {peer}" for peer, ratio in ratios.items())
            print(f"{name:22} appears in {appears:4.2f} s  move {moves[name]:6.1f} ms{against}")
        for path in notebooks():
            lab = Lab(browser.new_page(viewport={"width": 1280, "height": 720}), server)
            print(f"{path.stem:30} Run All {time_lesson(lab, path.name):4.1f} s")
            lab.close()
    return missed


if __name__ == "__main__":
    sys.exit(main())
