"""The game of docs/rulesets.md, installed as anyone else's package would be."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT, environment


@pytest.fixture(scope="session")
def outside(tmp_path_factory):
    """Settings under which a process finds the installed package."""
    folder = tmp_path_factory.mktemp("outside")
    source = shutil.copytree(ROOT / "docs/example-game", folder / "source")
    install = [
        "install",
        "--quiet",
        "--no-index",
        "--no-build-isolation",
        "--target",
        folder / "site",
        source,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return {"PYTHONPATH": str(folder / "site")}


@pytest.mark.slow
def test_it_passes_the_design_checks_as_the_manual_runs_them(outside):
    (checks,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/rulesets.md").read_text(encoding="utf-8"), re.S
    )
    run = subprocess.run(
        [sys.executable, "-c", checks], env=environment(**outside), capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")


def test_it_plays_in_the_browser(outside, open_table):
    table = open_table(demo="snowballs", env=outside, own_server=True)
    table.player.click("red").click([2, 2])
    assert table.player.unit("red")["at"] == [2, 2]
    table.player.attack("throw", "green")
    table.spectator.sees(re.compile("Red (hits|misses) Green"))
