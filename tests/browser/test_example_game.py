"""The game of docs/rulesets.md, installed as anyone else's package would be."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, environment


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
    reaction, checks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/rulesets.md").read_text(encoding="utf-8"), re.S
    )
    assert reaction in (ROOT / "docs/example-game/snowballs/__init__.py").read_text(encoding="utf-8")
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


def test_the_manuals_reaction_is_asked_once_and_answered_in_the_browser(outside, open_table):
    table = open_table(demo="snowballs", env=outside, own_server=True)
    miss = {"unit": "green", "weapon": "snowball", "target": "red", "force": "miss", "override": True}
    with table.server.connect("gm") as gm:
        assert gm.command("attack", **miss) is None
        table.player.answer("yes")
        table.spectator.sees(re.compile("Red (hits|misses) Green"))
        assert gm.command("attack", **miss) is None
        assert gm.view["prompt"] is None


def test_an_ability_is_used_from_the_action_bar(outside, open_table):
    table = open_table(demo="snowballs", env=outside, own_server=True)
    with table.server.connect("gm") as gm:
        assert gm.command("damage", units=["red"], amount="1") is None
    table.player.click("red").choose("Hot cocoa").click("red").confirm()
    table.spectator.sees("Red uses Hot cocoa.").sees("Red warms up.")
    assert table.player.meter("red", "Warmth") == 3
