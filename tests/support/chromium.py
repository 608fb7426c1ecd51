"""Finds a browser for Playwright, and shares it among tests. Run as a module, it fetches one if there is none."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright

_ON_PATH = (
    # The same engine without the windows, for about half the work.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "msedge",
)
_ON_MACOS = [
    f"/Applications/{name}.app/Contents/MacOS/{name}"
    for name in ("Google Chrome", "Chromium", "Microsoft Edge")
]
_ON_WINDOWS = [
    f"{os.environ[root]}/{program}"
    for root in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    for program in ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
    if root in os.environ
]

# Each new window would load the address bar's pop-ups, which cost as much as the page under test.
_NOT_NEEDED = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup")
# Chromium heeds only the last such list, so this repeats those of Playwright's that bear on pages or the network.
_OFF_IN_PLAYWRIGHT = (
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "TcpPortRandomizationWin",
    "ThirdPartyStoragePartitioning",
    "msForceBrowserSignIn",
)
_FLAGS = ["--disable-gpu", f"--disable-features={','.join(_NOT_NEEDED + _OFF_IN_PLAYWRIGHT)}"]


def installed_browser():
    """HEXFRONT_CHROMIUM names one that is somewhere else."""
    names = [os.environ.get("HEXFRONT_CHROMIUM", ""), *_ON_PATH, *_ON_MACOS, *_ON_WINDOWS]
    return next(filter(None, map(shutil.which, names)), None)


@cache
def chromium_path():
    """For `launch(executable_path=...)`, or None. Call it outside any `sync_playwright()` block."""
    if found := installed_browser():
        return found
    try:
        with sync_playwright() as playwright:
            path = playwright.chromium.executable_path
            if Path(path).exists():
                # A download can still lack the system's libraries.
                playwright.chromium.launch(executable_path=path).close()
                return path
    except Error:
        pass
    return None


@contextmanager
def _running(loop):
    """Playwright leaves its event loop marked as running, and Django will not use a database under one."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def chromium():
    """The one browser of this process, and its event loop."""
    path = chromium_path()
    if path is None:
        pytest.skip("There is no Chromium. `python -m tests.support.chromium` fetches one.")
    with _running(None):
        playwright = sync_playwright().start()
        loop = asyncio.get_running_loop()
        launched = playwright.chromium.launch(executable_path=path, args=_FLAGS)
    yield launched, loop
    with _running(loop):
        launched.close()
        playwright.stop()


@pytest.fixture
def browser(chromium):
    """Whatever the test leaves open is closed after it."""
    launched, loop = chromium
    with _running(loop):
        yield launched
        for context in launched.contexts:
            context.close()


if __name__ == "__main__":
    if not chromium_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
        chromium_path.cache_clear()
    sys.exit(0 if chromium_path() else 1)
