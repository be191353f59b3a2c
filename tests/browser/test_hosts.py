"""Servers that the course did not start: a plain JupyterLab, and a JupyterHub."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from linreg_helpers.exercises.saved import FILE_NAME
from tests.browser.lab import Lab, answer, drag, readout, serve, slider, write_settings
from tests.ports import free_ports
from tools.editions import METADATA, ROOT

CELLS = ("import linreg_helpers as lh", "lh.explore([1, 2, 4], [1, 3, 4])", "lh.exercise('3.3')")
PLAIN = (sys.executable, "-m", "jupyterlab", "--allow-root")
LACKING = {"bo": "anywidget", "cy": "@jupyter-widgets/jupyterlab-manager"}  # by user; ada has both
HUB = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.cmd = [{python!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.args += ["--LabApp.extension_manager=readonly"]
c.Spawner.env_keep = ["PATH", "PYTHONPATH"]
c.Spawner.http_timeout = 120
"""
# What shell.js reads of the widget manager, none of which is documented.
UNDOCUMENTED = """async (id) => {
  const panel = window.jupyterapp.shell.currentWidget;
  const view = "application/vnd.jupyter.widget-view+json";
  const manager = await panel.content.rendermime.createRenderer(view)._manager.promise;
  const model = await manager.get_model(id);
  const names = ["comm_live", "comm.jsServicesComm.isDisposed", "widget_manager.context.model",
    "widget_manager.kernel.connectionStatus", "widget_manager.kernel.iopubMessage"];
  return names.filter((name) => name.split(".").reduce((at, part) => at?.[part], model) == null);
}"""


@pytest.fixture(autouse=True)
def tall_window(page):
    page.set_viewport_size({"width": 1280, "height": 2000})


def make_home(home, lacking):
    write_settings(home / ".jupyter/lab/user-settings")
    cells = [nbformat.v4.new_code_cell(cell) for cell in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), home / "lesson.ipynb")
    if lacking:
        config = home / ".jupyter/labconfig/page_config.json"
        config.parent.mkdir()
        config.write_text(json.dumps({"disabledExtensions": {lacking: True}}))


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    """Its address, and the folder of its users' homes."""
    proxy = shutil.which("configurable-http-proxy", path=ROOT / "node_modules/.bin")
    if proxy is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The hub needs `npm install`.")
    folder, ports = tmp_path_factory.mktemp("hub"), free_ports(3)
    for user in ("ada", *LACKING):
        make_home(folder / user, LACKING.get(user))
    settings = {"proxy": proxy, "homes": f"{folder}/{{username}}", "python": sys.executable}
    (folder / "jupyterhub_config.py").write_text(HUB.format(*ports, **settings))
    log, deadline = folder / "hub.log", time.monotonic() + 90
    with log.open("w") as file:
        command = [sys.executable, "-m", "jupyterhub"]
        process = subprocess.Popen(command, cwd=folder, stdout=file, stderr=file)
    try:
        while "JupyterHub is now running" not in log.read_text():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{ports[0]}", folder
    finally:
        process.terminate()
        process.wait(60)


def log_in_and_run(page, hub, user):
    address, folder = hub
    page.goto(f"{address}/hub/user-redirect/lab/tree/lesson.ipynb")
    page.get_by_label("Username").fill(user)
    page.get_by_label("Password").press("Enter", no_wait_after=True)
    page.wait_for_url(f"**/user/{user}/lab/**", timeout=120_000)
    lab = Lab(page, {"root_dir": folder / user})
    lab.wait_until_idle()
    lab.run_all()
    return lab


def work_in(lab):
    start = readout(lab.figure())
    drag(slider(lab.figure()), 30)
    assert readout(lab.figure()) != start
    answer(lab.page.locator(".linreg-exercise"), "1234", "wrong")
    expect(lab.page.get_by_text("Paused").locator("visible=true")).to_have_count(0)
    expect(lab.page.get_by_text("anywidget").locator("visible=true")).to_have_count(0)


def test_on_a_hub_figures_move_and_answers_are_kept(page, hub):
    lab = log_in_and_run(page, hub, "ada")
    work_in(lab)
    assert '"text": "1234"' in Path(lab.folder, FILE_NAME).read_text("utf-8")


@pytest.mark.parametrize("user", LACKING)
def test_a_hub_that_lacks_an_extension_is_named_as_the_cause(page, hub, user):
    log_in_and_run(page, hub, user)
    expect(page.get_by_text("lacks the extension").locator("visible=true")).to_have_count(2)
    expect(page.get_by_text("Paused").locator("visible=true")).to_have_count(0)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()


def test_a_plain_server_can_resume_and_has_the_names_that_we_rely_on(page, tmp_path):
    with serve(tmp_path, PLAIN) as server:
        lab = Lab(page, server).new(*CELLS)
        work_in(lab)
        model = lab.python("__import__('ipywidgets').Box().model_id")
        assert page.evaluate(UNDOCUMENTED, model) == [], "shell.js needs these names"
        page.evaluate(f"{lab.PANEL}.sessionContext.restartKernel()")
        expect(page.get_by_role("button", name="Resume")).to_have_count(2)
        page.get_by_role("button", name="Resume").last.click()
        expect(page.locator(".linreg-exercise").get_by_role("textbox")).to_have_value("1234")
        expect(page.locator(".linreg-live")).to_have_count(2)
        lab.close()
