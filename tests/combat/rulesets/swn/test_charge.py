"""S10."""

import pytest

from tests.combat.rulesets.swn.fights import MISS, aim, east, end_turns, fight, guard, unit

FROM_MELEE = {"charge_from_melee": True}


def run_up(distance, *weapons, rules=None, **fields):
    target = unit([distance, 0], "rifle", facing=3)
    return fight("AB", A=unit([0, 0], *weapons, **fields), B=target, house_rules=rules or {})


def charge(table, last, weapon="knife", dice=MISS):
    return table.do("charge", "A", path=east(1, last), weapon=weapon, target="B", dice=dice)


def refusal(table, last, weapon="knife"):
    return table.refusal("charge", "A", path=east(1, last), weapon=weapon, target="B")


def test_s10_adds_two_to_the_roll_and_the_damage():
    table = run_up(6, "knife", skills={"melee": 1})
    blow = charge(table, 5, dice={"attack": [8], "damage": [3]}).attack
    assert (blow["modifier"], blow["total"], blow["hit"], blow["damage"]) == (3, 20, True, 6)
    assert "before the action" in table.refusal("move", "A", path=[[4, 0]])


def test_s10_covers_one_hex_up_to_the_halved_rate_and_ends_beside_the_target():
    assert "at least one hex" in refusal(run_up(2, "knife"), 0)
    assert "has 5" in refusal(run_up(7, "knife"), 6)
    assert "must end beside" in refusal(run_up(7, "knife"), 5)
    assert charge(run_up(11, "knife", rules={"charge_at_full_rate": True}), 10)["attacks"]


@pytest.mark.parametrize(("weapon", "level"), [("rifle", 3), ("unarmed", 0), ("unarmed", None)])
def test_s10_needs_a_melee_weapon_or_melee_one(weapon, level):
    assert "needs a melee weapon" in refusal(run_up(3, "rifle", skills={"melee": level}), 2, weapon)


def test_s10_bare_hands_charge_only_without_a_gun_in_them():
    table = run_up(3, "rifle", skills={"melee": 1})
    assert "empty hands" in refusal(table, 2, "unarmed")
    table.do("drop", "A")
    assert charge(table, 2, "unarmed").attack["modifier"] == 3
    assert charge(run_up(3, "rifle", kind="suit_mech", skills={"melee": 1}), 2, "unarmed")["attacks"]


def test_s10_draws_its_weapon_only_into_a_free_hand():
    table = run_up(3, "rifle", "knife", skills={"melee": None})
    assert "holding the rifle" in refusal(table, 2)
    table.do("drop", "A")
    assert charge(table, 2).attack["modifier"] == 0


def test_s10_ac_stays_worse_through_a_move_until_the_next_action():
    table = run_up(3, "knife", ac=5)
    charge(table, 2)
    end_turns(table)
    table.do("move", "A", path=[[1, 0]])
    table.do("end_turn")
    assert aim(table, "rifle", by="B", target="A").attack["chance"] == 0.4
    table.do("end_turn")
    table.do("stow", "A")
    table.do("end_turn")
    assert aim(table, "rifle", by="B", target="A").attack["chance"] == 0.3


def test_s10_ac_is_worse_from_the_start_and_a_felled_charger_never_strikes():
    charger = unit([0, 0], "knife", hp=3, facing=3)
    table = fight(A=charger, B=unit([4, 0]), C=guard([-1, 0], orders="always"), house_rules=FROM_MELEE)
    blow = charge(table, 3, dice={"attack": [10], "damage": [1, 1]}).attack
    assert (blow["attacker"], blow["total"], blow["hit"]) == ("C", 20, True)
    assert table.unit("A").at == (0, 0)


def test_s10_is_refused_from_melee_unless_the_house_rule_or_the_gm_allows_it():
    sidestep = {"path": [[1, -1]], "weapon": "knife", "target": "B"}
    assert "already in melee" in run_up(1, "knife").refusal("charge", "A", **sidestep)
    offers = {offer.id: offer.refused for offer in run_up(1, "knife").ask("offers", unit="A").offers}
    assert "already in melee" in offers["charge"]
    assert run_up(1, "knife", rules=FROM_MELEE).do("charge", "A", **sidestep)["attacks"]
    assert run_up(1, "knife").do("charge", "A", override=True, **sidestep)["attacks"]


def test_s10_the_table_finds_the_best_path_or_the_one_asked_for():
    table = fight("AB", A=unit([0, 0], "knife"), B=unit([3, 0], facing=3), C=unit([0, 9]))
    targets = {target.unit: target.refused for target in table.ask("aim", unit="A", offer="charge").targets}
    assert targets == {"B": None, "C": "A charge of 5 hexes cannot reach C."}
    plans = [
        table.ask("plan", unit="A", offer="charge", pick={"unit": "B"}, options={"approach": arc})
        for arc in ("", "flank", "front")
    ]
    assert [plan.attacks[0].modifier for plan in plans] == [6, 4, 2]
    table.do("charge", "A", weapon="knife", target="B")
    assert (table.unit("A").at, table.unit("A").facing) == (plans[0].path[-1], 3)


def test_s10_the_path_found_does_not_provoke_for_a_better_angle():
    table = fight("AB", A=unit([0, 0], "knife"), B=guard([3, 0], facing=3))
    assert table.ask("plan", unit="A", offer="charge", pick={"unit": "B"}).provokes == ()
