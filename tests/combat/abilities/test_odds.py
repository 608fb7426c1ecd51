"""Previewed odds against brute force: the attack is really made with every way that its dice can fall."""

import pytest

from combat.engine.commands import GM
from combat.engine.resolve import read_command, resolve
from tests.support.fights import scenario

GUN = {"name": "gun", "range": 20}
SHEETS = {
    "swn": {"weapons": [GUN | {"damage": "1"}], "ac": 5},
    "lancer": {"weapons": [GUN | {"damage": {"kinetic": "1"}}], "evasion": 12},
    "mecha": {"weapons": [GUN | {"range": 4, "damage": 1}]},
}
_DECIDING = ("attack", "accuracy", "defence", "effect", "invisible")
# An exploding die has no last face, so the least likely ways are left out, and allowed for.
_LEAST = {"swn": 0, "lancer": 0, "mecha": 2e-6}


def when(event, *effects, **fields):
    return {
        "name": fields.pop("name", event),
        "use": {"kind": "triggered", "on": event},
        "do": effects,
    } | fields


def passive(stat, amount):
    return {"name": stat, "do": [{"kind": "modify", "stat": stat, "amount": amount}]}


REROLL, LOW_DIE = {"kind": "reroll"}, {"kind": "figure", "figure": "die", "at_most": 3}
POOL = {"spends": [{"counter": "Luck"}], "counters": [{"name": "Luck", "most": 1}]}
CASES = {
    "passives on both sides": ([passive("attack", 2)], [passive("attacks_against", -1)]),
    "a reroll of a low die": ([when("about_to_miss", REROLL, when=[LOW_DIE])], []),
    "a die added to a miss": ([when("about_to_miss", {"kind": "add_to_roll", "amount": "1d3"})], []),
    "a parry on a roll of its own": (
        [],
        [
            when(
                "about_to_be_hit",
                {"kind": "roll", "amount": "1d3", "against": 3, "passed": [{"kind": "outcome"}]},
            )
        ],
    ),
    "a hit that was helped can still be turned": (
        [when("about_to_miss", {"kind": "add_to_roll", "amount": 3})],
        [when("about_to_be_hit", {"kind": "add_to_roll", "amount": "-1d2"})],
    ),
    "two that share their last point": (
        [
            when("about_to_miss", {"kind": "add_to_roll", "amount": 2}, name=name, **POOL)
            for name in ("first", "second")
        ],
        [],
    ),
    "the better of two low dice": ([when("about_to_miss", REROLL | {"keep": "higher"}, when=[LOW_DIE])], []),
}


class Unrolled(Exception):
    pass


class GivenDice:
    """Raises `Unrolled` with the sides of the first deciding die that it has no face for."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def face(self, sides, purpose):
        if purpose not in _DECIDING:
            return 1
        if (face := next(self.faces, None)) is None:
            raise Unrolled(sides)
        return face


def brute_force(fight, command, least):
    """The chance of a hit, and the chance of the ways that were left out."""
    hit, left_out, ways = 0, 0, [((), 1.0)]
    while ways:
        faces, chance = ways.pop()
        try:
            outcome = resolve(fight.ruleset, fight.state, command, GivenDice(faces), GM)
        except Unrolled as unrolled:
            (sides,) = unrolled.args
            if chance / sides < least:
                left_out += chance
            else:
                ways += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
            continue
        (roll,) = (entry.attack for entry in outcome.entries if entry.attack)
        hit += chance * roll.hit
    return hit, left_out


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("game", SHEETS)
def test_the_preview_agrees_with_brute_force(game, case, monkeypatch):
    def duel(mine, theirs):
        a, b = ({"orders": "never", "sheet": SHEETS[game] | {"abilities": each}} for each in (mine, theirs))
        return scenario(ruleset=game, map={"radius": 4}, A=a | {"at": [0, 0]}, B=b | {"at": [3, 0]})

    attack = {"weapon": "gun", "target": "B"}
    fight = duel(*CASES[case])
    previewed = fight.preview_of("attack", "A", **attack).attack
    command = read_command(fight.ruleset, {"do": "attack", "unit": "A"} | attack)
    # Each roll works out its odds again for the log, which nothing here reads.
    monkeypatch.setattr("combat.rulesets.mecha.attack.odds._may_be_changed", lambda *_: False)
    hit, left_out = brute_force(fight, command, _LEAST[game])
    assert left_out < 0.005
    assert hit - 1e-6 <= previewed["chance"] <= hit + left_out + 1e-6
    assert abs(previewed["chance"] - duel([], []).preview_of("attack", "A", **attack).attack["chance"]) > 0.01
    first = next(each for side in CASES[case] for each in side)
    assert any(each["label"].startswith(first["name"]) for each in previewed["modifiers"])


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize(
    ("attacker", "target", "event"), [("B", "A", "about_to_miss"), ("A", "B", "about_to_be_hit")]
)
def test_the_logged_odds_leave_out_an_enemys_reroll_that_did_not_go_off(game, attacker, target, event):
    def logged(abilities):
        a, b = ({"orders": "never", "sheet": SHEETS[game] | {"abilities": each}} for each in ([], abilities))
        fight = scenario(ruleset=game, map={"radius": 4}, A=a | {"at": [0, 0]}, B=b | {"at": [3, 0]})
        high, low = ([9], [1]) if game == "mecha" else ([19], [2])
        dice = {"attack": high, "defence": low} if attacker == "B" else {"attack": low, "defence": high}
        fight.do("attack", attacker, weapon="gun", target=target, dice=dice)
        return [entry.attack for entry in fight.commits[-1].entries if entry.attack]

    assert logged([when(event, REROLL)]) == logged([]) != []
