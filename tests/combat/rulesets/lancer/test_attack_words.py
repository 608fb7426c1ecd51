"""The words that tell attacks apart and change them, apart from any item."""

import pytest

from combat.engine.refusals import Refusal
from combat.engine.resolve import read_command
from combat.rulesets.lancer.sheet.reading import READER
from combat.rulesets.swn.sheet.reading import READER as SWN_READER
from tests.combat.rulesets.lancer.fights import area, duel, gun, in_turns, mech, odds, shoot

FIRST = {"kind": "first", "per": "turn"}


def passive(*effects, when=()):
    return {"name": "Knack", "when": list(when), "do": list(effects)}


def modify(stat, amount="1"):
    return {"kind": "modify", "stat": stat, "amount": amount}


def grant(trait):
    return {"kind": "grant", "trait": trait}


def test_a_hidden_unit_in_a_pattern_does_not_take_the_first_rolls_bonus():
    a = mech(0, weapons=[area("line", 5)], abilities=[passive(modify("attack"), when=[FIRST])])
    fight = in_turns(A=a, B=mech(2, hidden=True), C=mech(3), D=mech(4))
    rolls = {each["target"]: each["modifier"] for each in shoot(fight, target="C")["attacks"]}
    assert (rolls["C"], rolls["D"]) == (1, 0)


def test_typed_bonus_damage_is_halved_among_several_and_extra_damage_is_not():
    knack = passive(modify("burn_bonus", "4"), modify("extra_heat", "4"))
    fight = in_turns(
        A=mech(0, weapons=[area("line", 5, damage="1")], abilities=[knack]), B=mech(2), C=mech(3)
    )
    shoot(fight)
    assert any(
        "4 burn (Knack)" in each.attack.odds.damage for each in fight.commits[-1].entries if each.attack
    )
    assert (fight.sheet("B").burn, fight.sheet("B").heat) == (2, 4)


def test_granted_tags_count_in_the_odds_and_on_a_miss():
    knack = passive(grant("smart"), modify("reliable", "2"))
    fight = duel(gun(reliable=1), attacker={"abilities": [knack]}, evasion=1, e_defense=11)
    assert odds(fight).attack["chance"] == pytest.approx(0.5)
    shoot(fight, dice={"attack": [2]})
    assert fight.sheet("B").hp == 8


def test_damage_that_cannot_be_reduced_is_still_doubled_by_exposed():
    tough = passive(modify("damage_taken", "-3"), {"kind": "resist"})
    knack = passive(grant("irreducible"))
    fight = duel(gun("4"), attacker={"abilities": [knack]}, armor=2, statuses=["exposed"], abilities=[tough])
    assert shoot(fight).attack["damage"] == 8


@pytest.mark.parametrize("command", [{"do": "granted_attack"}, {"do": "attack", "kinds": ["reaction"]}])
def test_a_command_cannot_claim_what_only_an_ability_gives(command):
    with pytest.raises(Refusal):
        read_command(duel().ruleset, command | {"unit": "A", "weapon": "gun", "target": "B"})


def test_a_first_roll_inside_another_test_is_refused():
    with pytest.raises(Refusal, match="cannot be inside"):
        READER.read(passive(modify("attack"), when=[{"kind": "not", "tests": [FIRST]}]))


def test_a_game_that_cannot_change_a_given_attack_says_so():
    riposte = {"kind": "attack", "to": "attacker", "do": [grant("half_damage")]}
    with pytest.raises(Refusal, match=r"do\[0\].do: This game does not have this"):
        SWN_READER.read({"name": "Riposte", "use": {"kind": "triggered", "on": "was_hit"}, "do": [riposte]})
