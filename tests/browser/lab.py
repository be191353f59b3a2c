"""A real JupyterLab, started by the project's own command and driven in Chromium."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import unicodedata
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.ports import free_ports

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"kernelShutdown": True},
}
COMMAND = (sys.executable, "-m", "linreg_helpers.command", "open")
SLOW_START = "[anywidget] Failed to initialize model"  # harmless: see widgets/canvas.py


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def write_settings(folder):
    for name, values in SETTINGS.items():
        file = folder / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))


@contextmanager
def serve(home, command=COMMAND, cwd=None, patience=60):
    """Run `command` with settings of its own under `home`. Yields the server's own description."""
    write_settings(home / "settings")
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }
    options = [
        "--no-browser",
        f"--port={free_ports(1)[0]}",
        "--expose-app-in-browser",
        "--LabApp.extension_manager=readonly",
    ]
    for file in (home / "runtime").glob("jpserver-*.json"):  # left by a server that was killed
        file.unlink()
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [*command, *options], cwd=cwd or home, env=environment, stdout=log, stderr=log
        )
    deadline, server = time.monotonic() + patience, None
    try:
        while server is None:
            alive = process.poll() is None and time.monotonic() < deadline
            assert alive, (home / "server.log").read_text()
            time.sleep(0.2)
            for file in (home / "runtime").glob("jpserver-*.json"):
                if "is running at" in (home / "server.log").read_text():
                    server = json.loads(file.read_text())
        yield server
    finally:
        if server:
            os.kill(server["pid"], 15)
        else:
            process.terminate()
        process.wait(30)


class Lab:
    """One browser tab with one notebook."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.folder = Path(server["root_dir"])
        self.errors = []
        page.on("pageerror", self.note_error)

    def note_error(self, error):
        if SLOW_START not in str(error):
            self.errors.append(str(error))

    def open(self, name, route=None):
        url, token = self.server["url"], self.server["token"]
        route = route or f"lab/workspaces/{uuid.uuid4().hex}/tree"
        self.page.goto(f"{url}{route}/{name}?token={token}")
        self.wait_until_idle()
        return self

    def fresh_name(self):
        """In a folder of its own, and so with an answers file of its own."""
        folder = self.folder / uuid.uuid4().hex
        folder.mkdir()
        return f"{folder.name}/lesson.ipynb"

    def new(self, *cells, run=True):
        name = self.fresh_name()
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        if run:
            self.run_all()
        return self

    def wait_until_idle(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=90_000)

    def command(self, name, arguments=None, wait=True):
        call = "window.jupyterapp.commands.execute(name, args)"
        body = f"async ([name, args]) => {{ {'await ' if wait else ''}{call}; }}"
        self.page.evaluate(body, [name, arguments or {}])

    def run_all(self, wait=True):
        self.command("notebook:run-all-cells", wait=wait)

    def show_cell(self, index):
        self.page.evaluate(f"(n) => {self.PANEL}.content.scrollToItem(n, 'start')", index)

    def run_cell(self, index):
        self.page.evaluate(f"(n) => {{ {self.PANEL}.content.activeCellIndex = n; }}", index)
        self.command("notebook:run-cell")

    def notebook(self):
        return nbformat.from_dict(self.page.evaluate(f"{self.PANEL}.content.model.toJSON()"))

    def name(self):
        return self.page.evaluate(f"{self.PANEL}.context.path")

    def save(self):
        """Returns the text of the saved file."""
        self.page.evaluate(f"{self.PANEL}.context.save()")
        return (self.folder / self.name()).read_text("utf-8")

    def python(self, expression):
        """The value of a JSON-able expression in the notebook's kernel."""
        reply = self.page.evaluate(
            f"""async (value) => (await {self.PANEL}.sessionContext.session.kernel.requestExecute(
                {{code: "", silent: true, user_expressions: {{value}}}}).done).content""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )["user_expressions"]["value"]
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def wait_for_python(self, condition):
        deadline = time.monotonic() + 20
        while not self.python(f"bool({condition})"):
            assert time.monotonic() < deadline, f"never true: {condition}"
            self.page.wait_for_timeout(50)

    def figure(self, index=0):
        figure = self.page.locator(".linreg-widget").nth(index)
        figure.locator(".linreg-panels svg").first.wait_for()
        figure.scroll_into_view_if_needed()
        return figure

    def close(self):
        self.page.evaluate(f"async () => {{ await {self.PANEL}?.sessionContext?.shutdown(); }}")
        self.page.close()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(locator, right, down=0, steps=5):
    """A notebook scrolls by itself while its outputs settle, so a press on a slider may miss."""
    mouse = locator.page.mouse
    for _ in range(20):
        locator.scroll_into_view_if_needed()
        x, y = centre(locator)
        mouse.move(x, y)
        mouse.down()
        if locator.evaluate("(node) => !node.matches('.noUi-handle:not(.noUi-active)')"):
            break
        mouse.up()
    mouse.move(x + right, y + down, steps=steps)
    mouse.up()


def slider(figure, index=0):
    return figure.get_by_role("slider").nth(index)


def answer(widget, text, status):
    box, verdict = widget.get_by_role("textbox"), widget.get_by_role("status")
    box.fill(text[:-3])
    box.press_sequentially(text[-3:])
    box.press("Enter")
    expect(verdict).to_have_attribute("data-status", status, timeout=20_000)
    return verdict


def readout(figure, name="mse"):
    """A readout's exact value, once the text that the reader sees is known to agree with it."""
    element = figure.locator(f'[data-readout="{name}"]')
    text, value = element.evaluate("(node) => [node.textContent, Number(node.dataset.value)]")
    powers = re.sub(r"^(−?)10(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])", r"\g<1>1×10", text)
    plain = "".join(unicodedata.normalize("NFKC", powers).split())
    shown = float(plain.replace("×10", "e").replace("−", "-"))
    assert abs(shown - value) <= 1e-2 * abs(value), (text, value)
    return value
