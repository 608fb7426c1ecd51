"""What a hit reports, in every game, and to whom."""

import pytest

from tests.support.fights import PLAYER, SPECTATOR, scenario

# An attacker's sheet, a target's, the dice of a hit that deals 8, and words that tell of the target's sheet.
GAMES = {
    "swn": (
        {"weapons": [{"name": "gun", "range": 100, "damage": "1d8"}]},
        {"kind": "suit_mech", "armor": 3},
        {"attack": [20], "damage": [8]},
        ["Armor"],
    ),
    "lancer": (
        {"weapons": [{"name": "gun", "range": 8, "damage": {"kinetic": 8}}]},
        {"armor": 3, "overshield": 1, "npc": True},
        {"attack": [15]},
        ["Armor", "HP left", "absorbs 1"],
    ),
    "mecha": (
        {"weapons": [{"name": "gun", "damage": 8}]},
        {"locations": {"torso": {"armor": 3}}},
        {"attack": [9], "defence": [1], "location": [2]},
        ["armour 3", "7 left", "armour now 2"],
    ),
}


def hit(game, by="A", target="B", sheet=None, **fields):
    armed, armoured, dice, _ = GAMES[game]
    units = {by: {"at": [0, 0], "sheet": armed}, target: {"at": [3, 0], "sheet": sheet or armoured}}
    fight = scenario(ruleset=game, **units, **fields)
    return fight, fight.do("attack", by, weapon="gun", target=target, dice=dice)


def secrets_told(game, fight, *actor):
    working = [f"{each.label} {each.value}" for line in fight.lines(*actor) for each in line.details]
    return [secret for secret in GAMES[game][3] if any(secret in each for each in working)]


@pytest.mark.parametrize("show_defences", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_armour_and_health_left_are_for_those_who_may_read_the_sheet(game, show_defences):
    fight, _ = hit(game, show_defences=show_defences)
    assert secrets_told(game, fight) == GAMES[game][3]
    assert secrets_told(game, fight, PLAYER) == secrets_told(game, fight, SPECTATOR) == []
    plan = fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"unit": "B"})
    assert plan.attacks
    assert not any("Armor" in note for note in plan.notes)

    fight, _ = hit(game, by="B", target="A", show_defences=show_defences)
    assert secrets_told(game, fight, PLAYER) == GAMES[game][3]
    assert secrets_told(game, fight, SPECTATOR) == []


def test_a_scan_opens_the_working_too():
    fight, _ = hit("lancer")
    fight.do("scan", "A", target="B")
    assert secrets_told("lancer", fight, PLAYER) == []
    fight.do("attack", "A", weapon="gun", target="B", dice={"attack": [15]})
    assert secrets_told("lancer", fight, PLAYER) == ["Armor", "HP left"]


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("swn", {"hp": 3}),
        ("lancer", {"hp": 3, "npc": True}),
        ("mecha", {"locations": {"torso": {"kills": 3}}}),
    ],
)
def test_a_hit_takes_off_no_more_than_the_target_had(game, sheet):
    assert hit(game, sheet=sheet)[1].attack["damage"] == 3
