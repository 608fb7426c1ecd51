"""Every sound, rendered offline at full volume."""

import shutil
import subprocess
from itertools import combinations
from pathlib import Path

import pytest

# About 46 dB below full scale.
AUDIBLE = 0.005


@pytest.fixture
def page(browser):
    command = [shutil.which("npx"), "--no", "esbuild", "sounds.js", "--bundle"]
    script = subprocess.run(command, cwd=Path(__file__).parent, check=True, stdout=subprocess.PIPE).stdout
    page = browser.new_page()
    page.add_script_tag(content=script.decode())
    yield page
    page.close()


@pytest.fixture
def sounds(page):
    return {name: page.evaluate("name => measure([name])", name) for name in page.evaluate("names")}


def differ(first, second):
    """Whether, at some moment, one is twice as loud as the other or half as high again."""
    for moment in range(20):
        quiet, loud = sorted(each["loudness"][moment] for each in (first, second))
        low, high = sorted(each["pitch"][moment] for each in (first, second))
        if loud > AUDIBLE and (loud > 2 * quiet or high > 1.5 * low):
            return True
    return False


def test_each_is_audible_does_not_clip_and_ends(sounds):
    for name, sound in sounds.items():
        assert max(sound["loudness"]) > 3 * AUDIBLE, name
        assert 0.1 < sound["peak"] < 0.9, name
        assert sound["loudness"][-1] == 0, name


def test_no_two_are_alike(sounds):
    assert [(a, b) for a, b in combinations(sounds, 2) if not differ(sounds[a], sounds[b])] == []


def test_all_of_them_at_once_do_not_clip(page):
    assert page.evaluate("measure(names)")["peak"] < 1
