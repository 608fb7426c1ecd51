"""Finds a browser for Playwright. Run as a module, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

_ON_PATH = (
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


if __name__ == "__main__":
    if not chromium_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
        chromium_path.cache_clear()
    sys.exit(0 if chromium_path() else 1)
