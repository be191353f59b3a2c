"""Time from a tap on a move to the new line and its offers, on the way from E to (9) and (14).

    python -m benchmarks.workbench_speed

It is timed in JupyterLab, and in the exported page with the CPU throttled 4×. Chromium's throttle
leaves workers alone, so the time that the page waits for its worker is counted four times over.
The peer is the round trip of a request that does no mathematics: a tap on "Undo" at the start.
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from linreg_helpers.exercises.saved import Answers, Sheet
from linreg_helpers.exercises.workbench import workbench
from tests.browser.lab import Lab, find_browser, serve
from tests.browser.sites import visit
from tests.browser.test_workbench import PHONE, TO_FOURTEEN, TO_NINE, workbench_page

THROTTLE = 4
WATCH_WORKER = """
window.inWorker = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const sent = performance.now();
  const count = (event) => (window.inWorker += event.timeStamp - sent);
  this.addEventListener("message", count, { once: true });
  post.call(this, message);
};"""
TAP = """async (button) => {
  const moves = button.closest(".linreg-moves");
  const [start, before] = [performance.now(), window.inWorker ?? 0];
  button.click();
  await new Promise((done) => {
    const look = () => moves.ariaBusy === "false" && done();
    new MutationObserver(look).observe(moves, { attributeFilter: ["aria-busy"] });
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return [performance.now() - start, (window.inWorker ?? 0) - before];
}"""


def taps(page, slowing=1):
    """The seconds for each move, and for each idle request. A worker is slowed by `slowing`."""

    def timed(button):
        whole, in_worker = button.evaluate(TAP)
        return (whole + (slowing - 1) * in_worker) / 1000

    undo, idle = page.get_by_role("button", name="Undo"), []
    for _ in range(5):
        undo.evaluate("(button) => button.ariaDisabled = 'false'")
        idle.append(timed(undo))
    names = [*TO_NINE, *TO_FOURTEEN]
    moves = [timed(page.locator(".linreg-offers button", has_text=name)) for name in names]
    assert "(14)" in page.locator(".linreg-solution").inner_text()
    return moves, idle


def in_python():
    sheet, seconds = Sheet(bench := workbench(), Answers()), []
    while (place := bench.suggest()) is not None:
        start = time.process_time()
        sheet.respond({"action": "move", "text": bench.on_offer()[place].key})
        seconds.append(time.process_time() - start)
    return seconds


def report(name, target, moves, idle):
    print(
        f"{name:22} median {median(moves):.3f} s (target {target}), slowest {max(moves):.3f} s, "
        f"{median(moves) / median(idle):.1f}× an idle request"
    )


def main():
    print(f"{'Python alone':22} median {median(in_python()):.3f} s of processor time")
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        browser = playwright.chromium.launch(executable_path=find_browser())
        with serve(folder) as server:
            lab = Lab(browser.new_page(), server).new("import linreg_helpers as lh\nlh.workbench()")
            report("JupyterLab", 0.1, *taps(lab.page))
            lab.close()
        page = browser.new_page(**PHONE)
        page.add_init_script(WATCH_WORKER)
        visit(page, workbench_page(folder))
        page.locator("body[data-checker=ready]").wait_for(state="attached", timeout=120_000)
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        report(f"Page, throttled {THROTTLE}×", 0.5, *taps(page, THROTTLE))


if __name__ == "__main__":
    main()
