"""What a release's referee printed, every later one must print, though it may add keys."""

import json
import re

import pytest

from tests.contract.frozen.facts import FROZEN, GAMES, assert_kept, differences
from tests.support.servers import ROOT, hexfront

SCENARIOS = sorted(FROZEN.glob("format-*/referee/*.json"))
_WORDING = ("label", "text")


def released(scenario):
    return json.loads(scenario.with_suffix(".out").read_text(encoding="utf-8"))


def promised(printed):
    """Without the wording of refusals, labels and prompts, which is private."""

    def unworded(value):
        if isinstance(value, dict):
            return {key: unworded(each) for key, each in value.items() if key not in _WORDING}
        return [unworded(each) for each in value] if isinstance(value, list) else value

    steps = [unworded(step) | {"refused": step["refused"] is not None} for step in printed["steps"]]
    return printed | {"steps": steps, "unit_ids": list(printed["units"])}


@pytest.fixture(scope="module")
def printed():
    result = hexfront("referee", *SCENARIOS)
    assert result.returncode == 0, result.stderr
    return dict(zip(SCENARIOS, map(json.loads, result.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: f"{path.parents[1].name}-{path.stem}")
def test_the_referee_prints_what_it_did(scenario, printed):
    assert_kept(promised(released(scenario)), promised(printed[scenario]))


def accepted_steps(games):
    for path in SCENARIOS:
        scenario = json.loads(path.read_text(encoding="utf-8"))
        for step, report in zip(scenario["script"], released(path)["steps"], strict=True):
            if scenario["ruleset"] in games and report["refused"] is None and not step.get("preview"):
                yield step


def documented_steps(page):
    """For each row of a table with the column `do` or Step: the steps that it names, and its other code words."""
    column = None
    for line in (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if column is None or not cells:
            column = next((index for index, cell in enumerate(cells) if cell in ("`do`", "Step")), None)
        elif steps := re.findall(r"`(\w+)`", cells[column]):
            yield set(steps), set(re.findall(r"`([a-z_]+)`", line))


@pytest.mark.parametrize(
    ("page", "games"), [("scenarios.md", GAMES), *((f"rules/{game}.md", (game,)) for game in GAMES)]
)
def test_every_documented_step_and_field_is_frozen(page, games):
    """If this fails for something new, add a scenario to the latest folder and run freeze.py on that folder."""
    accepted, rows = list(accepted_steps(games)), list(documented_steps(page))
    names = {step["do"] for step in accepted}
    assert rows
    for steps, words in rows:
        assert steps <= names
        given = [pair for step in accepted if step["do"] in steps for pair in step.items()]
        assert words <= names | {word for pair in given for word in pair if isinstance(word, str)}


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ({"hp": 1, "weapons": [{"name": "Rifle", "new": 0}], "new": 0}, []),
        ({"health": 1, "weapons": [{"name": "Rifle"}]}, [".hp is lost"]),
        ({"hp": True, "weapons": [{"name": "Rifle"}]}, [".hp was 1, and is True"]),
        ({"hp": 1, "weapons": [{"name": "Gun"}]}, [".weapons[0].name was 'Rifle', and is 'Gun'"]),
        ({"hp": 1, "weapons": []}, [".weapons was [{'name': 'Rifle'}], and is []"]),
    ],
)
def test_only_new_keys_pass_the_comparison(now, found):
    assert list(differences({"hp": 1, "weapons": [{"name": "Rifle"}]}, now)) == found
