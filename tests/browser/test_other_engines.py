"""A page, a talk and a lesson in JupyterLab, in Firefox and in WebKit."""

import shutil
import uuid
from io import BytesIO
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium.common import MoveTargetOutOfBoundsException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from linreg_helpers.shipped import notebooks
from tests.browser import engines
from tests.browser.engines import wait_for
from tests.browser.lab import Lab
from tests.browser.sites import cell, export, text, write
from tests.browser.test_lecture import TALK

CHAPTER = [
    text(r'<div id="hat" style="font-size: 100px; padding: 0.4em">$\hat{w}$</div>'),
    cell("import linreg_helpers as lh\nlh.explore(lh.blackboard())"),
    cell('lh.given("w = 2", "A.").then("w = 2 + b + b - b - b", "B.")'),
    cell('lh.exercise("2.1")'),
]


@pytest.fixture(scope="module", params=engines.ENGINES)
def driver(request):
    with engines.start(request.param) as started:
        yield started


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engines")
    return export(folder, write(folder / "a.ipynb", *CHAPTER), write(folder / "b.ipynb", *TALK))


def load(driver, page):
    driver.get(page.as_uri())
    wait_for(driver, "document.body.dataset.ready")


def find(driver, selector):
    found = wait_for(driver, f"document.querySelector({selector!r})")
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
    return found


def answer_wrongly(driver, root):
    find(driver, f"{root} input[type=text]").send_keys("2 w", Keys.ENTER)
    find(driver, f"{root} .linreg-verdict[data-status=wrong] math")


def take_hold(driver, slider):
    """A notebook scrolls by itself while its outputs settle, so a press may miss."""

    def is_held(_):
        ActionChains(driver).release().click_and_hold(find(driver, slider)).perform()
        return driver.execute_script(f"return document.querySelector('{slider}.noUi-active')")

    WebDriverWait(driver, 60, ignored_exceptions=[MoveTargetOutOfBoundsException]).until(is_held)


def drag_the_dot(driver, root):
    """On to the axes' labels and beyond, where a browser might begin to select text."""
    mse = f"document.querySelector('{root} [data-readout=mse]')?.dataset.value"
    handle, before = find(driver, f"{root} .linreg-handle"), wait_for(driver, mse)
    box = driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", handle)
    x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
    moves = ActionBuilder(driver)
    moves.pointer_action.move_to_location(x, y).pointer_down().move_to_location(x + 20, y + 20)
    moves.pointer_action.move_to_location(x + 80, y + 240).pointer_up()
    moves.perform()
    wait_for(driver, f"{mse} !== '{before}'")
    assert driver.execute_script("return getSelection().toString()") == ""


def test_a_page_drags_judges_and_remembers(driver, site):
    load(driver, site / "a.html")
    drag_the_dot(driver, "main")
    answer_wrongly(driver, "main")
    driver.refresh()
    find(driver, ".linreg-verdict[data-status=wrong]")


def test_a_hat_sits_on_its_letter_and_a_derivations_lines_are_not_centred(driver, site):
    load(driver, site / "a.html")

    def rows_of_ink_and_paper(_):
        box = wait_for(driver, "document.getElementById('hat').getBoundingClientRect().toJSON()")
        screen = Image.open(BytesIO(driver.get_screenshot_as_png())).convert("L")
        picture = screen.crop([box[side] for side in ("left", "top", "right", "bottom")])
        inked = (np.asarray(picture) < 128).any(axis=1)
        return [len(list(run)) for _, run in groupby(inked)][1:-1]  # empty until it is painted

    hat, gap, letter = WebDriverWait(driver, 60).until(rows_of_ink_and_paper)
    assert gap < letter / 3 and hat < letter
    short, long = driver.execute_script(
        """return [...document.querySelectorAll(".linreg-right math")]
            .map((math) => math.firstChild.getBoundingClientRect().left)"""
    )
    assert short == pytest.approx(long, abs=2)


def test_a_talk_turns(driver, site):
    load(driver, site / "b.html")
    ActionChains(driver).send_keys(" ", Keys.DOWN, *[Keys.PAGE_DOWN] * 4, Keys.UP).perform()
    wait_for(driver, "location.hash === '#4.1'")
    assert "2 / 3" in find(driver, "section.current").text


def test_a_lesson_in_jupyterlab(driver, server):
    name = f"{uuid.uuid4().hex}/lesson.ipynb"  # a folder with no answers in it
    (Path(server["root_dir"]) / name).parent.mkdir()
    shutil.copy(notebooks()[1], Path(server["root_dir"]) / name)
    address = f"{server['url']}lab/workspaces/{uuid.uuid4().hex}/tree/{name}"
    driver.get(f"{address}?token={server['token']}")
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    wait_for(driver, f"{session}?.session?.kernel?.status === 'idle'")
    driver.execute_script(
        "return jupyterapp.commands.execute('notebook:run-all-cells').then(() => 1)"
    )

    def scroll_to(source):
        driver.execute_script(
            f"""const notebook = {Lab.PANEL}.content;
            const isIt = (cell) => cell.model.sharedModel.source.includes(arguments[0]);
            notebook.scrollToItem(notebook.widgets.findIndex(isIt), "start")""",
            source,
        )

    scroll_to("lh.slices")
    figure = ".linreg-widget:has(.linreg-live)"
    mse = f"document.querySelector('{figure} [data-readout]')?.dataset.value"
    before = wait_for(driver, mse)
    take_hold(driver, f"{figure} [role=slider]")
    ActionChains(driver).move_by_offset(40, 0).release().perform()
    wait_for(driver, f"{mse} !== '{before}'")
    scroll_to('lh.exercise("2.1")')
    answer_wrongly(driver, "[aria-label*='2.1']")
    driver.execute_script(f"return {session}.shutdown()")
