"""Time from a mouse event on a slider to the frame that holds the changed picture, in JupyterLab.

    python -m benchmarks.figure_speed
    python -m benchmarks.figure_speed start      only how soon the main figure appears
    python -m benchmarks.figure_speed imports    only the same with its imports, against matplotlib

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

MOVES = 29  # to the right, and back
STARTS = 11
# Each route's first cell loads its libraries and makes its 30 points, and is not timed.
IMPORT = "import linreg_helpers as lh\ndata = lh.noisy_line(30)\nlh.explore;"
FIND_PEERS = f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\n"
PEERS = FIND_PEERS + "import figure_peers, ipywidgets\n"
OURS = "() => document.querySelector('.linreg-panels [data-name=mark-1-0] path').getAttribute('d')"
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
START = """async ([picture, isLive]) => {
    PANEL.content.activeCellIndex = 1;
    const started = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    const needed = isLive ? [picture, "[role=slider]"] : [picture];
    while (!needed.every((part) => document.querySelector(part))) {
        await new Promise(requestAnimationFrame);
    }
    return performance.now() - started;
}"""
PICTURES = {
    OURS: ".linreg-panels svg",
    IMAGE: ".jp-OutputArea img",
    CANVAS: ".jp-OutputArea canvas",
}
SMALL = "lh.explore(data)"
STILL = "import figure_peers\nfigure_peers.still()"
BUSY = "while True: pass"
ROUTES = {
    "interact": ([PEERS, "figure_peers.with_interact()"], IMAGE),
    "ipympl": (["%matplotlib widget\n" + PEERS, "figure_peers.with_ipympl()"], CANVAS),
    "explore": ([IMPORT, SMALL], OURS),
    "explore, kernel busy": ([IMPORT, SMALL, BUSY], OURS),
    "explore, 10^6 rows": ([IMPORT, "lh.explore(lh.noisy_line(10**6))"], OURS),
}
WITH_IMPORTS = {
    "matplotlib": ([FIND_PEERS, STILL], IMAGE),
    "explore": (["pass", f"{IMPORT}\n{SMALL}"], OURS),
}
TARGETS = {"interact": 20, "ipympl": 10}


def time_start(lab: Lab, cells: list[str], picture: str) -> float:
    """Seconds from running the cell, in a fresh kernel, until its picture and slider appear."""
    page = lab.new(*cells, run=False).page
    lab.run_cell(0)
    page.wait_for_timeout(2000)
    return page.evaluate(START.replace("PANEL", lab.PANEL), [picture, STILL not in cells]) / 1000


def time_moves(lab: Lab, cells: list[str], look: str) -> float:
    """The median milliseconds for a move."""
    page = lab.page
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
        page.mouse.move(x + 4 * min(move, MOVES + 1 - move), y)
        delays.append(page.evaluate("window.delay"))
        page.wait_for_timeout(300 + 7 * move % 17)  # at each phase of the screen's refresh
    return median(delays)


def time_lesson(lab: Lab, name: str) -> float:
    lab.open(name)
    started = time.perf_counter()
    lab.run_all()
    return time.perf_counter() - started


def main() -> int:
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=find_browser())
        print("Chromium", browser.version)

        def new_lab() -> Lab:
            return Lab(browser.new_page(viewport={"width": 1280, "height": 720}), server)

        def compare_starts(routes: dict[str, tuple[list[str], str]], times: int) -> list[float]:
            starts: dict[str, list[float]] = {name: [] for name in routes}
            for name in [*routes] * times:  # in turns, so that both meet the same load
                lab, (cells, look) = new_lab(), routes[name]
                starts[name].append(time_start(lab, cells, PICTURES[look]))
                lab.close()
            (peer, _), (theirs, ours) = routes, map(median, starts.values())
            print(f"explore appears in {ours:.2f} s, {peer} in {theirs:.2f} s: {ours / theirs:.2f}")
            return [theirs, ours]

        if sys.argv[1:] != ["start"]:
            print("With the imports:", end=" ")
            compare_starts(WITH_IMPORTS, 3)
        if sys.argv[1:] == ["imports"]:
            return 0
        theirs, ours = compare_starts(
            {name: ROUTES[name] for name in ("interact", "explore")}, STARTS
        )
        if sys.argv[1:] == ["start"]:
            return ours > theirs

        moves, missed = {}, ours > theirs
        for name, (cells, look) in ROUTES.items():
            lab = new_lab()
            appears = time_start(lab, cells, PICTURES[look])
            moves[name] = time_moves(lab, cells, look)
            lab.close()
            ratios = {peer: moves[peer] / moves[name] for peer in TARGETS if name not in TARGETS}
            missed |= any(ratio < TARGETS[peer] for peer, ratio in ratios.items())
            against = "".join(f"  {ratio:5.1f}x {peer}" for peer, ratio in ratios.items())
            print(f"{name:22} appears in {appears:4.2f} s  move {moves[name]:6.1f} ms{against}")
        for path in notebooks():
            lab = new_lab()
            print(f"{path.stem:30} Run All {time_lesson(lab, path.name):4.1f} s")
            lab.close()
    return missed


if __name__ == "__main__":
    sys.exit(main())
