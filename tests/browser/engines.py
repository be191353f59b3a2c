"""Firefox and WebKit, driven by Selenium: Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

ENGINES = ("firefox", "webkit")


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed.")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as its users have it
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@contextmanager
def start(engine):
    with {"firefox": firefox, "webkit": webkit}[engine]() as driver:
        driver.set_window_size(1280, 900)
        driver.set_script_timeout(120)
        yield driver


def wait_for(driver, expression):
    """The value of a JavaScript expression, once it is truthy."""
    return WebDriverWait(driver, 120, 0.1).until(
        lambda _: driver.execute_script(f"return {expression}"), expression
    )
