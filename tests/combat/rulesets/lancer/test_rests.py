import pytest

from combat.engine.refusals import Refusal
from tests.support.fights import game, scenario
from tests.support.rests import rested, suggested

LANCER = game("lancer")
WHOLE = {"max_hp": 10, "max_structure": 4, "max_stress": 4, "max_repairs": 5}
BATTERED = WHOLE | {
    "hp": 3,
    "structure": 2,
    "stress": 3,
    "heat": 5,
    "overcharges": 2,
    "statuses": ["exposed", "prone"],
    "weapons": [
        {"name": "Cannon", "range": 10, "destroyed": True},
        {"name": "Rockets", "range": 10, "tags": {"limited": 3, "loading": True}, "used": 2, "loaded": False},
    ],
    "features": [
        {"name": "Core", "kind": "core_power", "action": "protocol", "uses": 1, "used": 1},
        {"name": "Mines", "destroyed": True},
        {"name": "Lay", "part_of": "Mines", "action": "quick", "uses": 2, "used": 1, "destroyed": True},
    ],
    "pilot": {"max_hp": 7, "wounds": 6},
}
WRECK = WHOLE | {"hp": 0, "structure": 2, "stress": 3, "statuses": ["destroyed"]}


def spent(sheet):
    return sheet.overcharges, sheet.weapons[1].used, [each.used for each in sheet.features]


def test_a_rest_cools_clears_reloads_and_heals_half_the_pilot_for_nothing():
    sheet = rested(LANCER, "rest", BATTERED)
    assert (sheet.heat, sheet.statuses, sheet.weapons[1].loaded, sheet.pilot.wounds) == (0, (), True, 2)
    assert (sheet.hp, sheet.structure, sheet.stress, sheet.repairs) == (3, 2, 3, 5)
    assert LANCER._lost_parts(sheet) == ("Cannon", "Mines")


@pytest.mark.parametrize(
    ("chosen", "figures", "lost"),
    [
        ({"hp": 1}, (10, 2, 3, 4), ("Cannon", "Mines")),
        ({"structure": 2}, (3, 4, 3, 1), ("Cannon", "Mines")),
        ({"stress": 1, "weapon:Cannon": 1}, (3, 2, 4, 2), ("Mines",)),
        ({"system:Mines": 1, "give": 3}, (3, 2, 3, 1), ("Cannon",)),
    ],
)
def test_repairs_buy_what_is_chosen(chosen, figures, lost):
    sheet = rested(LANCER, "rest", BATTERED, chosen)
    assert (sheet.hp, sheet.structure, sheet.stress, sheet.repairs) == figures
    assert LANCER._lost_parts(sheet) == lost


def test_a_rest_cannot_spend_more_repairs_than_are_left():
    with pytest.raises(Refusal, match="That costs 6 Repairs, with only 5 to spend"):
        rested(LANCER, "rest", BATTERED, {"structure": 2, "stress": 1})


def test_core_power_limited_uses_and_overcharge_need_a_full_repair():
    assert spent(rested(LANCER, "rest", BATTERED, {"system:Mines": 1})) == (2, 2, [1, 0, 1])
    whole = rested(LANCER, "full", BATTERED | {"repairs": 0})
    assert (spent(whole), whole.repairs, whole.structure, whole.pilot.wounds) == ((0, 0, [0, 0, 0]), 5, 4, 0)


def test_a_full_repair_restocks_the_pilots_own_weapons():
    pilot = {"weapons": [{"name": "Grenade", "range": 5, "tags": {"limited": 2}, "used": 2}]}
    assert rested(LANCER, "full", {"pilot": pilot}).pilot.weapons[0].used == 0


def test_a_wreck_costs_four_and_comes_back_with_one_structure_and_stress():
    assert rested(LANCER, "rest", WRECK).destroyed
    sheet = rested(LANCER, "rest", WRECK, {"wreck": 1})
    assert (sheet.destroyed, sheet.hp, sheet.structure, sheet.stress, sheet.repairs) == (False, 10, 1, 1, 1)
    with pytest.raises(Refusal, match="needs “Repair the wreck”"):
        rested(LANCER, "rest", WRECK, {"structure": 1})


def test_allies_can_pay_towards_a_wreck_and_nothing_else():
    sheet = rested(LANCER, "rest", WRECK | {"repairs": 1}, {"wreck": 1, "given": 3})
    assert (sheet.destroyed, sheet.repairs) == (False, 0)
    with pytest.raises(Refusal, match="needs “Repair the wreck”"):
        rested(LANCER, "rest", WRECK, {"given": 3})


def test_two_frames_repair_more_cheaply():
    traits = [{"name": name, "kind": "trait"} for name in ("Replaceable parts", "Self-Perpetuating")]
    sheet = rested(LANCER, "rest", BATTERED | {"features": traits}, {"hp": 1, "structure": 2})
    assert (sheet.hp, sheet.structure, sheet.repairs) == (10, 4, 3)


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (BATTERED, {"hp": 1, "weapon:Cannon": 1, "structure": 1, "system:Mines": 1}),
        (BATTERED | {"repairs": 3}, {"hp": 1, "weapon:Cannon": 1, "system:Mines": 1}),
        (BATTERED | WRECK | {"repairs": 3}, {}),
        (WHOLE | {"hp": 9, "structure": 3}, {}),
    ],
)
def test_what_is_destroyed_or_half_gone_is_suggested_while_repairs_last(sheet, expected):
    assert suggested(LANCER, "rest", LANCER.read_sheet(sheet)) == expected


def test_a_pilot_on_foot_who_was_down_wakes_with_half_their_hp():
    sheet = rested(LANCER, "rest", {"kind": "pilot", "hp": 0, "max_hp": 7, "statuses": ["destroyed"]})
    assert (sheet.destroyed, sheet.hp) == (False, 4)


def melted(*, ejecting):
    fight = scenario(
        ruleset="lancer", turns=["A", "B"], A={"at": [0, 0], "sheet": {"meltdown": 1}}, B={"at": [-9, 0]}
    )
    if ejecting:
        fight.do("eject", "A", at=[5, 0])
    fight.do("end_turn")
    return LANCER.after_fight(fight.sheet("A"))


def test_a_meltdown_kills_the_pilot_who_is_aboard():
    assert LANCER._is_dead(melted(ejecting=False))


def test_a_pilot_who_got_out_lives_and_only_a_full_repair_prints_a_new_mech():
    sheet = rested(LANCER, "rest", melted(ejecting=True))
    assert (LANCER._is_dead(sheet), LANCER._lost_parts(sheet)) == (False, ("mech",))
    with pytest.raises(Refusal, match="has no option “wreck”"):
        rested(LANCER, "rest", sheet, {"wreck": 1})
    assert rested(LANCER, "full", sheet) == LANCER.read_sheet({})
