"""The traits and reactions of our own enemies and of the demo's mechs."""

import pytest

from combat.engine.commands import AUTOPILOT
from combat.rulesets.lancer import RULESET
from combat.scenarios.scenario import read_scenario
from combat.tactics.autopilot import decide
from tests.combat.rulesets.lancer.fights import BLADE, GUN, HIT, MISS, in_turns, mech, odds, shoot

ENEMIES = {each.name: each.sheet for each in RULESET.library().ready_made if each.group == "Tier 1 NPCs"}
DEMO = {unit.name: unit.sheet for unit in read_scenario(RULESET.demo).state.units.values()}


def foe(name, q, r=0, **sheet):
    """It would be asked about anything that is optional."""
    return mech(q, r, orders="ask", **ENEMIES[name] | sheet)


def player(q=0, r=0, **sheet):
    return mech(q, r, **{"hp": 30, "weapons": [GUN, BLADE]} | sheet)


def with_the_abilities_of(name, q, r=0):
    return player(q, r, abilities=DEMO[name].abilities) | {"ability_orders": "always"}


def lasting(fight, unit):
    return [each.name for each in fight.state.lasting.values() if each.holder == unit]


def test_every_enemy_has_some_and_none_asks_the_gm():
    assert len(ENEMIES) == 11
    for name, sheet in ENEMIES.items():
        abilities = RULESET.read_sheet(sheet).abilities
        assert 1 <= len(abilities) <= 3, name
        assert not any(getattr(each.use, "optional", False) or each.choose for each in abilities), name


def test_the_demos_enemies_have_what_the_librarys_do():
    for sheet in DEMO.values():
        assert sheet.abilities
        if sheet.npc:
            assert sheet.abilities == RULESET.read_sheet(ENEMIES[sheet.frame]).abilities


@pytest.mark.parametrize(
    ("name", "weapon", "distance", "friend_at"), [("Picket", "Autorifle", 5, 6), ("Tick", "Cutter", 1, -1)]
)
def test_some_aim_better_with_a_friend(name, weapon, distance, friend_at):
    def accuracy(q):
        fight = in_turns(B=foe(name, distance), C=foe(name, q), A=player())
        return odds(fight, "B", "A", weapon).modifier("feature")

    assert (accuracy(friend_at), accuracy(9)) == (1, None)


def test_a_pickets_miss_spoils_one_shot():
    fight = in_turns(B=foe("Picket", 5), A=player())
    shoot(fight, "B", "A", "Autorifle", MISS)
    fight.do("end_turn")
    assert shoot(fight, dice=MISS).modifier("feature") == -1
    assert lasting(fight, "A") == []


@pytest.mark.parametrize(
    ("name", "dice", "lost"), [("Tick", HIT, 2), ("Kiln", HIT, 1), ("Duellist", {"attack": [1, 15]}, 5)]
)
def test_some_answer_a_blade_and_not_a_gun(name, dice, lost):
    for weapon, distance in (("blade", 1), ("gun", 4)):
        fight = in_turns(A=player(), B=foe(name, distance))
        assert shoot(fight, weapon=weapon, dice=dice)["prompt"] is None
        assert fight.sheet("A").hp == 30 - lost * (weapon == "blade")


def test_a_mastiff_avenges_its_pack_and_tears_at_the_fallen():
    fight = in_turns(A=player(statuses=["prone"]), B=foe("Picket", 5), C=foe("Mastiff", -2))
    shoot(fight, dice={"attack": [20, 15], "damage": [1, 1]})
    assert fight.sheet("A").hp == 30 - 6


def test_a_heron_picks_off_stragglers_and_hides_once_hit():
    fight = in_turns(A=player(), B=foe("Heron", 8))
    shoot(fight, dice={"damage": [1]})
    assert lasting(fight, "B") == ["Chaff"]
    fight.do("end_turn")
    shoot(fight, "B", "A", "Needle gun")
    assert fight.sheet("A").hp == 30 - 9


def test_a_hot_kiln_vents_smoke():
    fight = in_turns(B=foe("Kiln", 5, heat=7), A=player())
    fight.do("end_turn")
    assert (fight.sheet("B").heat, lasting(fight, "B")) == (3, ["Soot"])


def test_a_trebuchet_brackets_what_it_misses_and_kicks_what_comes_near():
    fight = in_turns(B=foe("Trebuchet", 0), A=player(-4, speed=6))
    shoot(fight, "B", "A", "Shell thrower", MISS)
    assert lasting(fight, "A") == ["Bracketed"]
    fight.do("end_turn")
    fight.do("move", "A", path=[[-3, 0], [-2, 0], [-1, 0]], dice={"check": [1]})
    assert fight.scene.distance(fight.unit("A"), fight.unit("B")) == 3


def test_a_shrike_jinks_once():
    fight = in_turns(A=player(), B=foe("Shrike", 5))
    assert not shoot(fight, dice={"attack": [15, 1]}).attack["hit"]
    fight.do("end_turn")
    fight.do("end_turn")
    assert shoot(fight, dice={"attack": [15, 1]}).attack["hit"]


def test_a_whisper_burns_hackers_and_marks_those_it_hacks():
    fight = in_turns(A=player(), B=foe("Whisper", 5))
    shoot(fight, weapon="Invade", dice=MISS)
    assert fight.sheet("A").heat == 2
    fight.do("end_turn")
    shoot(fight, "B", "A", "Fever loop")
    assert "lock_on" in fight.sheet("A").statuses


@pytest.mark.parametrize(("rolled", "left"), [(6, 7), (4, 6)])
def test_a_shepherd_halves_only_a_heavy_blow(rolled, left):
    fight = in_turns(A=player(), B=foe("Picket", 5), C=foe("Shepherd", 7))
    shoot(fight, dice={"damage": [rolled]})
    assert fight.sheet("B").hp == left


def test_a_basilica_shelters_its_side_and_hits_harder_once_breached():
    fight = in_turns(A=player(), B=foe("Basilica", 6), C=foe("Picket", 4))
    assert odds(fight, target="C").modifier("cover") == -1
    shoot(fight, bonus_damage=18, dice={"damage": [2], "check": [6]})
    fight.do("end_turn")
    shoot(fight, "B", "A", "Turrets", {"attack": [19], "accuracy": [1]})
    assert fight.sheet("A").hp == 30 - 5


def test_the_autopilot_sets_them_off_with_no_question():
    fight = in_turns(B=foe("Picket", 5), A=player(evasion=21))
    while (command := decide(fight.scene))["do"] != "end_turn":
        assert fight.state.prompt is None
        fight.do_as(AUTOPILOT, command.pop("do"), **command)
    assert lasting(fight, "A") == ["Ducking"]


def test_the_demos_mechs():
    fight = in_turns(
        A=with_the_abilities_of("Needle", 0),
        B=player(4),
        P=with_the_abilities_of("Ember", 5),
        Q=with_the_abilities_of("Anvil", 6),
        R=with_the_abilities_of("Tumbler", 4, 3),
    )
    shoot(fight, dice={"attack": [20], "damage": [1, 1]})
    assert "shredded" in fight.sheet("B").statuses
    fight.do("end_turn")
    shoot(fight, "B", "P", "blade", {"damage": [6]}, barrage=True)
    assert (fight.sheet("P").hp, fight.sheet("B").burn) == (27, 2)
    shoot(fight, "B", "R", dice=MISS)
    assert lasting(fight, "R") == ["Barrel roll"]
