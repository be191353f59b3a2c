"""Time from opening a page to its first verdict, against bare Pyodide's start, in one Chromium.

    python -m benchmarks.checker_start

Bare Pyodide is npm's package as it comes, served from localhost to a worker, until `1 + 1` has run.
Ours is a page with a figure and an exercise, opened from the disk, with the answer typed at once.
"""

import gzip
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

from linreg_helpers.publish.checker import runtime
from tests.browser.lab import find_browser
from tests.browser.sites import cell, exported

RUNS = 5
WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
BARE = """<script>
new Worker("bare.mjs", { type: "module" }).onmessage = () => (window.done = true);
</script>"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def start_bare(page, address):
    page.goto(address)
    page.wait_for_function("window.done")


def first_verdict(page, address):
    page.goto(address)
    box = page.locator(".linreg-exercise").get_by_role("textbox")
    box.fill("2 (w sum(x_i^4) + sum(x_i^2 y_i))")
    box.press("Enter")
    page.wait_for_function("document.querySelector('.linreg-verdict').dataset.status == 'wrong'")


def seconds(playwright, task, address):
    """In a new browser, so that nothing compiled is left from the run before."""
    with playwright.chromium.launch(executable_path=find_browser()) as browser:
        page = browser.new_page()
        start = time.perf_counter()
        task(page, address)
        return time.perf_counter() - start


def main():
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        sources = ["import linreg_helpers as lh", "lh.explore(lh.penguins())", 'lh.exercise("2.1")']
        ours = exported(folder, "lesson", *map(cell, sources))
        bare = runtime.download_pyodide(folder)
        (bare / "bare.mjs").write_text(WORKER)
        (bare / "index.html").write_text(BARE)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=bare))
        Thread(target=server.serve_forever, daemon=True).start()
        tasks = {
            start_bare: f"http://127.0.0.1:{server.server_port}/",
            first_verdict: ours.as_uri(),
        }
        runs = [[seconds(playwright, *task) for task in tasks.items()] for _ in range(RUNS)]
        size = len(gzip.compress((ours.parent / runtime.NAME).read_bytes(), 6))
    peer, own = map(median, zip(*runs, strict=True))
    print(f"bare Pyodide {peer:.2f} s, first verdict {own:.2f} s: {own / peer:.2f}× (goal: 2×)")
    print("each run:", ", ".join(f"{own / peer:.2f}×" for peer, own in runs))
    print(f"runtime: {size / 1e6:.1f} MB compressed (limit: 15)")


if __name__ == "__main__":
    main()
