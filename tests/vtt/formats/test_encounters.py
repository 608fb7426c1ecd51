"""Scenario files out and in, and map files on the command line."""

import json
import re

import pytest
from django.urls import reverse
from msgspec.structs import replace

from combat.engine.registry import ruleset_named
from combat.scenarios.scenario import read_scenario, scenario_from
from tests.support.campaigns import direct, draft_of, new_campaign
from tests.support.servers import get, hexfront
from tests.support.uploads import imported
from tests.vtt.formats.mapfiles import as_bytes, cellar, tiled_files, zipped
from vtt.formats.encounters import scenario_file
from vtt.play import encounters

GAMES = ["swn", "lancer", "mecha"]


def exported(client, encounter):
    return client.get(reverse("export_encounter", args=[encounter.campaign_id, encounter.pk]))


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder / next(iter(files))


@pytest.mark.parametrize("game", GAMES)
def test_a_prepared_fight_reads_back_exactly(game):
    demo = read_scenario(ruleset_named(game).demo)
    assert scenario_from(json.loads(scenario_file(demo.ruleset, demo.state)), "export").state == demo.state


def test_an_export_of_a_running_fight_is_refereed_simulated_and_imported(gm, campaign, tmp_path):
    fight = encounters.put_on_table(draft_of(campaign, "Ada"))
    direct(fight, "start_combat")
    direct(fight, "edit_unit", unit="raider", notes="Lies.", controller=campaign.first_gm_seat.key)
    fight.revise(None, name='Ford "é"/\n2')
    response = exported(gm, fight)
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Ford%20_%C3%A9___2.json"
    path = written(tmp_path, {"ford.json": response.content})
    assert set(json.loads(hexfront("referee", path).stdout)["units"]) == {"ada", "raider"}
    assert json.loads(hexfront("simulate", path, "--runs", 1, "--seed", 1, "--json").stdout)["runs"] == 1
    sequel = new_campaign(name="Sequel")
    imported(gm, sequel, {"ford.json": response.content})
    before, after = encounters.state_of(fight), encounters.state_of(sequel.encounters.get(is_draft=True))
    assert (after.board, after.phase) == (before.board, "setup")
    assert after.units["raider"] == replace(
        before.units["raider"],
        controller=None,
        sheet=campaign.ruleset.after_fight(before.units["raider"].sheet),
    )


def test_a_scenario_keeps_its_picture_only_in_the_campaign_that_has_it(gm, campaign):
    imported(gm, campaign, {"cellar.dd2vtt": cellar()})
    board = campaign.maps.get().board
    content = exported(
        gm, encounters.prepare(campaign, encounters.new_state(campaign, "Cellar", board, ((), ()), "off"))
    ).content
    for place, picture in ((campaign, board.picture), (new_campaign(name="Sequel"), None)):
        imported(gm, place, {"cellar.json": content})
        assert encounters.state_of(place.encounters.first()).board == replace(board, picture=picture)


def test_a_map_that_comes_with_its_scenario_is_that_scenarios_ground(gm, campaign):
    files = {
        "raid.json": {"ruleset": "swn", "map": {"file": "maps/cellar.dd2vtt"}},
        "cellar.dd2vtt": cellar(),
    }
    imported(gm, campaign, files)
    assert gm.get(encounters.state_of(campaign.encounters.get()).board.picture.url).status_code == 200


@pytest.mark.parametrize("files", [tiled_files(), {"ford.zip": zipped(tiled_files())}], ids=["loose", "zip"])
def test_inspect_prints_a_map_and_needs_no_data_folder(tmp_path, files):
    done = hexfront(
        "inspect",
        written(tmp_path, files),
        "--answer",
        "tile-3=road",
        "--json",
        HEXFRONT_DATA_DIR=str(tmp_path / "data"),
    )
    assert json.loads(done.stdout) == {
        "kind": "map",
        "name": "ford",
        "hexes": 5,
        "orientation": "pointy",
        "elevation": [0, 0],
        "terrain": {"clear": 2, "water": 2, "road": 1},
        "picture": [372, 204],
        "walls": 0,
        "doors": 0,
        "warnings": [],
    }
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone"], "gone: the file cannot be opened"),
        (["."], "not a file"),
        (["cellar", "--with", "cellar"], "--with takes core data"),
    ],
)
def test_inspect_refuses_with_status_2(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(written(tmp_path, {"cellar": cellar()}).parent)
    done = hexfront("inspect", *arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_the_walls_of_a_map_file_stop_a_walk(tmp_path):
    script = [{"unit": "ada", "do": "move", "path": [path]} for path in ([4, 0], [2, 0])]
    raid = {
        "ruleset": "swn",
        "turns": "free",
        "map": {"file": "cellar"},
        "units": [{"id": "ada", "at": [3, 0]}],
        "script": script,
    }
    steps = json.loads(
        hexfront("referee", written(tmp_path, {"raid.json": raid, "cellar": cellar()})).stdout
    )["steps"]
    assert [bool(step["refused"]) for step in steps] == [True, False]


def test_serving_a_scenario_shows_the_art_of_its_map_file(start_server, tmp_path):
    path = written(
        tmp_path, {"raid.json": {"ruleset": "swn", "map": {"file": "maps/ford.tmx"}}} | tiled_files()
    )
    server = start_server(scenario=path)
    with server.connect("player") as player:
        cookie = re.search(r"hexfront_opened=\w+", str(get(server.links["player"])[1]))[0]
        assert get(server.url + player.view["board"]["picture"]["url"], Cookie=cookie)[0] == 200


def test_an_encounter_on_an_uploaded_dark_map_has_its_lamps_and_fog_by_sight(gm, campaign):
    origin = cellar()["resolution"].get("map_origin", {"x": 0, "y": 0})
    lamp = {"position": {"x": origin["x"] + 2, "y": origin["y"] + 2}, "range": 3}
    imported(
        gm,
        campaign,
        {"cellar.dd2vtt": cellar() | {"environment": {"ambient_light": "ff101010"}, "lights": [lamp]}},
    )
    new = encounters.new_state(campaign, "Cellar", campaign.maps.get().board, ((), ()), "off")
    state = encounters.state_of(encounters.put_on_table(encounters.prepare(campaign, new)))
    assert (state.board.lighting, state.settings.fog) == ("dark", "sight")
    assert [lamp.radius for lamp in state.board.lights] == [3]
