import json

import pytest

from combat.scenarios.errors import BadInput
from combat.scenarios.referee import refereed
from combat.scenarios.scenario import parse_json, read_scenario, scenario_from
from tests.support.fights import game
from vtt.formats.maps import read_map_file

ADA = {"id": "ada", "name": "Zoë", "side": "players", "at": [0, 0]}
RAIDER = {"id": "raider", "at": [3, 0]}
FILE = {"format": 1, "ruleset": "skirmish", "turns": ["ada", "raider"], "units": [ADA, RAIDER]}
SHOT = {"unit": "ada", "do": "attack", "weapon": "gun", "target": "raider"}


def read(**changes):
    return scenario_from(FILE | changes, "fight.json", find_ruleset=game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(FILE, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert parse_json(text.encode(encoding), "fight.json") == FILE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1, column 1: not JSON: the file is empty"),
        (b'{"a": 1,\n}', "line 1, column 8: not JSON: a comma has nothing after it"),
        (b'```json\n{"a": 1}\n```', "line 1, column 1: not JSON: .*code fence"),
        (b'// Mine\n{"a": 1}', "line 1, column 1: not JSON: .*comment"),
        (b'{"a": [1, 2', "line 1, column 12: not JSON: .*cut short"),
        (b'{\n"a": 1,,}', "line 2, column 8: not JSON: (?!.*cut short)"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"b": "\\" NaN",\n"a": NaN}', "line 2: .*not a number"),
        (b'{"a": 1e999}', "line 1: .*not a number"),
        (b'{"a": "\\ud800"}', "not text"),
        (b" " * 20_000_001, "limit of 20 MB"),
    ],
    ids=range(11),
)
def test_what_is_not_json_is_refused_with_its_place(data, cause):
    with pytest.raises(BadInput, match=f"^fight.json: .*{cause}"):
        parse_json(data, "fight.json")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "format: This Hexfront reads format 1, not 2."),
        ({"ruleset": "chess"}, 'ruleset: There is no game called "chess".'),
        ({"colour": 1}, 'Unknown field "colour".'),
        ({"units": [ADA, RAIDER | {"sheet": {"luck": 1}}]}, 'units[1].sheet: Unknown field "luck".'),
        ({"units": [ADA, RAIDER | {"at": [0]}]}, "units[1].at: Expected a list"),
        ({"units": [ADA, RAIDER | {"at": [0, 0]}]}, "units[1].at: raider does not fit at [0, 0]: another"),
        (
            {"units": [ADA, RAIDER | {"at": [99, 0]}]},
            "units[1].at: raider does not fit at [99, 0]: it is off",
        ),
        ({"units": [ADA, ADA]}, 'units[1].id: Two units have the id "ada".'),
        ({"turns": ["bo"]}, 'turns[0]: No unit has the id "bo".'),
        ({"surprise": ["pirates"]}, 'surprise: No unit is on the side "pirates".'),
        ({"map": {"radius": 10**6}}, "map.radius: Expected a whole number of at most 140."),
        (
            {"map": {"hexes": [{"at": [0, 0], "terrain": "lava"}]}},
            "map.hexes[0].terrain: Unknown value 'lava'.",
        ),
        ({"map": {"hexes": [{"at": [50, 0]}]}}, "map.hexes[0]: [50, 0] is not on the map."),
        ({"map": {"drawing": [". ?"]}}, 'map.drawing[0]: "?" is not in the legend'),
        ({"map": {"drawing": [".."]}}, 'map.drawing[0]: "." in column 2 lies between two hexes.'),
        ({"map": {"file": "town.board"}}, "map.file: A map file can be named only on the command line."),
        ({"map": {"board": {"rows": {"0": [[0, 10**9, {}]]}}}}, "map.board: A map has at most"),
        ({"script": [SHOT | {"loudly": True}]}, 'script[0]: Unknown field "loudly".'),
        ({"script": [{"do": "dance"}]}, 'script[0]: Skirmish has no command "dance".'),
        ({"script": [SHOT, {"do": 3}]}, 'script[1]: A command is an object that says what to "do".'),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(changes, message):
    with pytest.raises(BadInput) as error:
        read(**changes)
    assert str(error.value).startswith(f"fight.json: {message}")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"nowhere\.json: cannot be read"):
        read_scenario(tmp_path / "nowhere.json")


def test_a_fault_in_a_map_file_names_the_scenario_too(tmp_path):
    (tmp_path / "raid.json").write_text(json.dumps({"ruleset": "swn", "map": {"file": "town.board"}}))
    with pytest.raises(BadInput, match=r"raid\.json: map\.file: .*town\.board: the file cannot be opened"):
        read_scenario(tmp_path / "raid.json", read_map_file)


@pytest.mark.parametrize("name", ["Attack", "attacks", "atack"])
def test_a_misspelt_roll_is_not_left_to_chance(name):
    with pytest.raises(BadInput, match=rf'script\[0\]: dice: .* called "{name}"\. Write "attack"'):
        refereed(read(script=[SHOT | {"dice": {name: [5]}}]))


def test_faces_for_a_roll_that_never_comes_are_ignored():
    [step] = refereed(read(script=[SHOT | {"dice": {"attack": [], "location": [5]}}]))["steps"]
    assert (step["refused"], len(step["attacks"])) == (None, 1)


def test_rooms_are_walled_in_and_an_edge_can_open_them():
    drawn = {
        "drawing": [". . . ."],
        "rooms": ["a a b b"],
        "edges": [{"at": [1, 0], "direction": 0, "kind": "none"}],
    }
    assert len(read(map=drawn).state.board.edges) == 18


def test_the_referee_reports_each_step_and_goes_on_after_a_refusal():
    script = [SHOT | {"preview": True}, SHOT | {"dice": {"attack": [9]}}, SHOT | {"dice": {"attack": [5]}}]
    result = refereed(read(script=script))
    previewed, refused, rolled = result["steps"]
    assert (previewed["attacks"][0]["chance"], "hit" in previewed["attacks"][0]) == (0.5, False)
    assert (refused["refused"], refused["attacks"]) == ("The attack die is a d6, which cannot show 9.", [])
    assert rolled["attacks"][0] | {"total": 5, "hit": True, "damage": 1} == rolled["attacks"][0]
    assert result["units"]["raider"] | {"at": [3, 0], "facing": 0} == result["units"]["raider"]
    assert result["units"]["raider"]["sheet"]["hp"] == 2


def test_a_whole_number_may_be_written_with_a_point():
    text = json.dumps(FILE | {"format": 1.0, "units": [ADA | {"at": [2.0, 0.0]}, RAIDER]})
    scenario = scenario_from(parse_json(text.encode(), "fight.json"), "fight.json", find_ruleset=game)
    assert scenario.state.units["ada"].at == (2, 0)
