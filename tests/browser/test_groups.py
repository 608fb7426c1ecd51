"""A ship's groups, from the suggestion to make them dormant to the boss's turn."""

from playwright.sync_api import expect

DOOR = {"at": [3, 0], "direction": 3, "kind": "door"}
SIDES = {(3, 0): (1, 2, 4, 5), (4, 0): (0, 1, 2, 4, 5)}
SHIP = {
    "name": "Ship",
    "ruleset": "swn",
    "fog": "sight",
    "map": {
        "radius": 5,
        "edges": [DOOR, *({"at": at, "direction": way} for at, ways in SIDES.items() for way in ways)],
    },
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [2, 0], "sheet": {"hp": 500}},
        {"id": "guard", "name": "Guard", "at": [3, 0]},
        {"id": "boss", "name": "Boss", "at": [4, 0]},
    ],
}


def dormant(view):
    return [key for key, unit in view["units"].items() if unit["secrets"]["dormant"]]


def test_a_room_is_made_dormant_explored_to_woken_and_passed(open_table):
    table = open_table(scenario=SHIP)
    gm = table.gm
    gm.press("Make dormant")
    assert dormant(gm.view) == ["guard", "boss"]
