"""Time from opening a page to its first verdict, against bare Pyodide's start, in one Chromium.

    python -m benchmarks.checker_start [--runs N] [--against PAGE]

Bare Pyodide is npm's package as it comes, in a worker, until `1 + 1` has run. Ours is a page with a
figure and an exercise, with the answer typed at once. Both are timed with no network (ours from the
disk), and from a server that compresses with gzip and sends 10 Mbit/s. PAGE is another page with
exercise 2.1 as its first, such as one that an earlier version exported.
"""

import argparse
import gzip
import mimetypes
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from playwright.sync_api import sync_playwright

from linreg_helpers.publish.checker import runtime
from tests.browser.lab import find_browser
from tests.browser.sites import cell, exported

SLOW_LINK = 10e6 / 8  # bytes a second
PACKET = 2**16
WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
BARE = """<link rel="icon" href="data:,"><script>
new Worker("bare.mjs", { type: "module" }).onmessage = () => (window.done = true);
</script>"""


@cache
def compressed(file):
    return gzip.compress(file.read_bytes(), 6)


@contextmanager
def served(page, speed):
    """Yields the page's address, and the sizes of what is sent. All requests share one link."""
    link, sent = Lock(), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            file = page.parent / self.path.lstrip("/")
            content = compressed(file)
            sent.append(len(content))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/zip")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            with suppress(ConnectionError):
                for start in range(0, len(content), PACKET):
                    packet = content[start : start + PACKET]
                    with link:
                        time.sleep(len(packet) / speed)
                    self.wfile.write(packet)

        def log_message(self, *_):
            pass

    for file in page.parent.iterdir():  # so that compressing is not timed
        compressed(file)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{page.name}", sent
        server.shutdown()


def start_bare(page, address):
    page.goto(address)
    page.wait_for_function("window.done")


def first_verdict(page, address):
    page.goto(address, wait_until="domcontentloaded")
    box = page.locator(".linreg-exercise").get_by_role("textbox").first
    box.fill("2 (w sum(x_i^4) + sum(x_i^2 y_i))")
    box.press("Enter")
    page.wait_for_function("document.querySelector('.linreg-verdict[data-status=wrong]')")


def measure(playwright, task, file, speed):
    """Seconds and bytes. In a new browser, so that nothing is left from the run before."""
    with (
        served(file, speed or float("inf")) as (address, sent),
        playwright.chromium.launch(executable_path=find_browser()) as browser,
    ):
        page = browser.new_page()
        page.set_default_timeout(120_000)
        start = time.perf_counter()
        task(page, address if speed or task is start_bare else file.as_uri())
        return time.perf_counter() - start, sum(sent)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--against", type=Path)
    chosen = parser.parse_args()
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        sources = ["import linreg_helpers as lh", "lh.explore(lh.penguins())", 'lh.exercise("2.1")']
        bare = runtime.download_pyodide(folder)
        (bare / "bare.mjs").write_text(WORKER)
        (bare / "index.html").write_text(BARE)
        tasks = {
            "bare Pyodide": (start_bare, bare / "index.html"),
            "first verdict": (first_verdict, exported(folder, "lesson", *map(cell, sources))),
        }
        if chosen.against:
            tasks["the other page"] = (first_verdict, chosen.against.resolve())
        for title, speed in (("No network", None), ("10 Mbit/s", SLOW_LINK)):
            runs = [
                [measure(playwright, *task, speed) for task in tasks.values()]
                for _ in range(chosen.runs)
            ]
            medians = [list(map(median, zip(*own, strict=True))) for own in zip(*runs, strict=True)]
            print(f"{title}, medians of {chosen.runs}:")
            for name, (seconds, size) in zip(tasks, medians, strict=True):
                sent = f", {size / 1e6:.2f} MB" if speed else ""
                print(f"  {name:15}{seconds:6.2f} s, {seconds / medians[0][0]:.2f}×{sent}")


if __name__ == "__main__":
    main()
