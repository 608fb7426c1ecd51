"""The system's own Firefox and WebKit, by WebDriver. Playwright can drive only builds that it downloads itself."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from tests.support.services import program


@contextmanager
def _firefox(env):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=env)) as driver:
        yield driver


@contextmanager
def _webkit(env):
    """It cannot run without a screen, so it gets a virtual one."""
    path, screen = (
        program("WebKitWebDriver"),
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"],
    )
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env |= {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=env)) as driver:
                yield driver
        finally:
            xvfb.terminate()


@pytest.fixture(params=[_firefox, _webkit], ids=["firefox", "webkit"])
def other_browser(request, tmp_path):
    """A Selenium driver. The test is skipped, with the name of what is missing, where there is no such browser."""
    with request.param(os.environ | {"XDG_CACHE_HOME": str(tmp_path)}) as driver:
        driver.set_window_size(1366, 860)
        yield driver
