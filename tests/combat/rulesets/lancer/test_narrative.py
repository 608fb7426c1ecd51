"""Skill triggers, pilot gear and reserves, and the attacks that every NPC has."""

import pytest

from tests.combat.rulesets.lancer.fights import GUN, in_turns, lancer, mech, offered, shoot

FLARE = {"name": "Flare", "kind": "gear", "on_foot": True, "uses": 2, "action": "quick"}
FAVOUR = {"name": "Favour", "kind": "reserve", "uses": 1}
PILOT = {"triggers": [{"name": "Spot", "bonus": 4}]}


def test_a_trigger_adds_to_a_check_that_the_mechs_conditions_do_not_touch():
    fight = in_turns(B=mech(3), A=mech(0, pilot=PILOT, statuses=["impaired"]))
    for fields, face, outcome in (
        ({"trigger": "spot"}, 6, "passes"),
        ({}, 6, "fails"),
        ({"trigger": "Spot", "against": 20}, 15, "fails"),
    ):
        fight.do("skill_check", "A", dice={"check": [face]}, **fields)
        assert outcome in fight.log()[-1]
    assert 'no trigger called "Lie"' in fight.refusal("skill_check", "A", trigger="Lie")


def test_a_full_repair_brings_back_gear_but_not_a_reserve():
    fight = in_turns(B=mech(3), A=mech(0, features=[FLARE, FAVOUR]))
    for name in ("Flare", "Favour"):
        fight.do("spend", "A", feature=name)
    assert "no uses left" in fight.refusal("spend", "A", feature="Favour")
    assert [each.used for each in fight.ruleset.rested(fight.sheet("A")).features] == [0, 1]


def test_gear_is_used_on_foot_and_stays_used():
    fight = lancer(A=mech(0, features=[FLARE], pilot=PILOT), B=mech(5))
    assert "use:Flare" not in offered(fight)
    fight.do("dismount", "A", at=[1, 0])
    (pilot,) = fight.state.units.keys() - {"A", "B"}
    assert "taken Flare along" in fight.refusal("spend", "A", feature="Flare")
    fight.do("use", pilot, feature="Flare")
    fight.do("skill_check", pilot, trigger="Spot")
    fight.do("mount", pilot, target="A")
    assert fight.sheet("A").features[0].used == 1


@pytest.mark.parametrize(("tier", "damage"), [(1, 3), (2, 4), (3, 6)])
def test_an_npc_rams_grapples_and_improvises_by_its_tier(tier, damage):
    def attack(weapon):
        return shoot(
            lancer(A=mech(0, npc=tier, weapons=[GUN | {"range": None}]), B=mech(1)), weapon=weapon
        ).attack

    assert [attack(each)["total"] for each in ("Ram", "Grapple", "Improvised attack", "gun")] == [
        *[15 + tier] * 3,
        15,
    ]
    assert attack("Improvised attack")["damage"] == damage
