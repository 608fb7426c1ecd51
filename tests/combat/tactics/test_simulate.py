import json

import pytest

from combat.scenarios.scenario import scenario_from
from combat.tactics.parallel_runs import runs_of
from combat.tactics.simulation import ROUND_LIMIT, chance_of, played_out, run_of, seeds, summary_of
from tests.support.fights import game
from tests.support.servers import hexfront

DUEL = {
    "ruleset": "swn",
    "map": {"radius": 6},
    "units": [
        {"id": "ada", "side": "players", "at": [-3, 0], "sheet": {"weapons": ["rifle"], "attack_bonus": 4}},
        {"id": "raider", "at": [3, 0], "sheet": {"weapons": ["rifle"]}},
    ],
}


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps(DUEL))
    return tmp_path / "duel.json"


@pytest.mark.slow
def test_the_command_counts_every_run_and_repeats_itself(duel):
    first, second = (hexfront("simulate", duel, "--runs", 24, "--seed", 5, "--json") for _ in range(2))
    result = json.loads(first.stdout)
    assert (first.stdout, first.stderr) == (second.stdout, "")
    assert (
        result["runs"]
        == sum(result["wins"].values()) + result["draws"]
        == sum(result["rounds"].values())
        == 24
    )
    assert result["wins"]["players"] > result["wins"]["enemies"] > 0


def test_the_report_says_what_it_leaves_out(duel):
    assert "not automated" in " ".join(hexfront("simulate", duel, "--runs", 2).stdout.split())


def test_the_number_of_processes_changes_nothing():
    scenario = scenario_from(DUEL, "duel")
    assert list(runs_of(scenario, seeds(1, 8), processes=1)) == list(
        runs_of(scenario, seeds(1, 8), processes=2)
    )


def test_a_run_can_be_played_again_from_its_seed():
    scenario = scenario_from(DUEL, "duel")
    assert (
        played_out(scenario, "a").commits
        == played_out(scenario, "a").commits
        != played_out(scenario, "b").commits
    )


@pytest.mark.parametrize("runs", ["0", "-1", "1000000000", "many"])
def test_an_absurd_run_count_is_refused(duel, runs):
    run = hexfront("simulate", duel, "--runs", runs)
    assert (run.returncode, "--runs" in run.stderr, "Traceback" in run.stderr) == (2, True, False)


def test_a_fight_needs_two_sides(duel):
    duel.write_text(json.dumps(DUEL | {"units": DUEL["units"][:1]}))
    run = hexfront("simulate", duel)
    assert (run.returncode, "duel.json: units: A fight needs" in run.stderr) == (2, True)


def test_a_fight_that_cannot_end_is_a_draw_at_the_round_limit():
    units = [{"side": "players", "at": [0, 0]}, {"at": [2, 0]}]
    walled = {
        "ruleset": "skirmish",
        "turns": "free",
        "map": {"drawing": [". . ."], "rooms": ["a"]},
        "units": units,
    }
    run = run_of(scenario_from(walled, "walled", find_ruleset=game), "0")
    assert (run.winner, run.rounds, run.downed) == (None, ROUND_LIMIT, ())


def test_the_interval_is_wilsons():
    chance = chance_of(8, 10)
    assert (chance.low, chance.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


def test_a_mission_ends_the_fight_and_its_wins_are_counted_by_objective(duel):
    run = {"kind": "reach", "id": "run", "title": "Reach the [b]lift", "zones": ["lift"], "wins": True}
    units = [{"side": "players", "at": [0, 0]}, {"at": [6, 0], "sheet": {"move": 0}}]
    zones = [{"kind": "objective", "id": "lift", "hexes": [[-4, 0]]}]
    duel.write_text(json.dumps(DUEL | {"units": units, "zones": zones, "mission": {"objectives": [run]}}))
    result = json.loads(hexfront("simulate", duel, "--runs", 2, "--json").stdout)
    assert (result["wins_by"], result["rounds"]) == ({"players": {run["title"]: 2}, "enemies": {}}, {"1": 2})
    assert [(each["id"], each["side"], each["met"]["share"]) for each in result["objectives"]] == [
        ("run", "players", 1)
    ]
    assert "players: Reach the [b]lift" in hexfront("simulate", duel, "--runs", 2).stdout


@pytest.mark.parametrize("ruleset", ["swn", "lancer", "mecha"])
def test_control_is_won_on_points_at_its_last_round(ruleset):
    still = {"swn": {"move": 0}, "lancer": {"speed": 0, "sensors": 0}, "mecha": {"ma": 0}}[ruleset]
    raw = {
        "ruleset": ruleset,
        "units": [{"side": "players", "at": [0, 0], "sheet": still}, {"at": [6, 0], "sheet": still}],
        "zones": [{"kind": "objective", "hexes": [at]} for at in ([0, 0], [3, 0])],
        "mission": "control",
    }
    control = scenario_from(DUEL | raw, "control")
    summary = summary_of(control, [run_of(control, "0")])
    assert (summary.wins_by["players"], summary.rounds) == ({"Points": 1}, {"6": 1})
    assert summary.scores == {"players": 6, "enemies": 0}
