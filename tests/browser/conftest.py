import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Lab, find_browser, serve

expect.set_options(timeout=30_000)  # two test processes share two cores with JupyterLab


@pytest.fixture(scope="session")
def browser():
    path = find_browser()
    if path is None:
        reason = "The browser tests need Chromium or Chrome, and neither was found."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    yield context.new_page()
    context.close()


@pytest.fixture
def lab(page, server):
    lab = Lab(page, server)
    yield lab
    errors = list(lab.errors)  # a kernel that is exiting may tear its last message
    lab.close()
    assert errors == []
