"""Shields, parries and the Manoeuvre Pool."""

import pytest

from combat.engine.refusals import Refusal
from tests.combat.abilities.written import choices, counter
from tests.combat.rulesets.mecha.fights import BLADE, GUN, aim, duel, part, refused, shoot
from tests.support.fights import PLAYER, game

SALVO = {"kind": "missile", "range": 20, "fire": "salvo", "burst": 3, "damage": 4}
POOL = {"abilities": ["pool_attack", "pool_defence", "pool_check"]}


def answer(fight, choice="yes", **dice):
    return fight.do("answer", choice=choice, dice={"location": [2] * 9} | dice)


def test_a_salvo_asks_once_and_the_shield_wears_with_each_missile():
    fight = duel(target={"shield": {"sp": 4}, "locations": {"torso": {"armor": 1}}}, gun=SALVO)
    shoot(fight)
    assert "A is about to hit B three times with the gun, on a total of 9." in text(fight)
    report = answer(fight, effect=[9])
    assert report["prompt"] is None
    # 0, 1 and 2 Kills get past the shield, and the first of those wears the armour away.
    assert (fight.sheet("B").shield.sp, part(fight, "torso")) == (1, (10, 0))
    assert fight.log()[-1] == "A hits B three times with the gun: 2 Kills to the torso."


def text(fight):
    return "".join(getattr(word, "name", word) for word in fight.state.prompt.words)


@pytest.mark.parametrize(("face", "kills", "sp"), [(5, 12, 4), (4, 10, 5)])
def test_a_block_must_match_the_attacks_total(face, kills, sp):
    fight = duel(target={"reflexes": 3, "maneuver": -1, "skills": {"melee": 3}, "shield": {"defence": -1}})
    shoot(fight)
    assert fight.state.prompt.choices[0].chance == pytest.approx(0.6)
    answer(fight, effect=[face])
    assert (part(fight, "torso")[0], fight.sheet("B").shield.sp) == (kills, sp)


def test_declining_changes_nothing_and_the_entry_keeps_its_dice():
    plain, shielded = duel(), duel(target={"shield": {}})
    shoot(plain, location=[2])
    shoot(shielded)
    answer(shielded, "no")
    assert shielded.commits[-1].entries[-1] == plain.commits[-1].entries[-1]


@pytest.mark.parametrize(
    "sheet",
    [
        {"shield": {"sp": 0}},
        {"shield": {}, "locations": {"left_arm": {"kills": 0}}},
        {"shield": {}, "statuses": ["stunned"]},
        {"abilities": ["parry"], "weapons": [GUN]},
    ],
)
def test_nobody_is_asked_who_has_nothing_to_stop_it_with(sheet):
    assert shoot(duel(target=sheet, gun=BLADE | {"name": "gun"}, distance=1))["prompt"] is None


def test_armour_piercing_halves_a_shield_and_a_rifle_does_not_wear_a_mechs():
    fight = duel(target={"shield": {"sp": 5}}, gun={"damage": 4, "ap": True})
    shoot(fight)
    answer(fight, effect=[9])
    assert part(fight, "torso")[0] == 10
    fight = duel(target={"shield": {"sp": 5}}, gun={"damage": "2d6"})
    shoot(fight)
    answer(fight, effect=[9])
    assert fight.sheet("B").shield.sp == 5


def test_a_blocked_net_does_not_entangle():
    fight = duel(target={"shield": {}}, gun={"damage": 0, "entangles": True})
    shoot(fight)
    answer(fight, effect=[9])
    assert (fight.sheet("B").statuses, fight.log()[-1]) == (
        (),
        "A hits B with the gun, but the shield holds.",
    )


def test_a_parry_uses_the_sturdiest_blade_and_only_in_melee():
    target = {"abilities": ["parry"], "weapons": [BLADE, BLADE | {"name": "axe", "kills": 4}]}
    fight = duel({"weapons": [GUN, BLADE | {"damage": 6}]}, target, distance=1)
    assert shoot(fight, location=[1])["prompt"] is None
    shoot(fight, weapon="blade")
    answer(fight, effect=[9])
    assert (part(fight, "torso")[0], [each.kills for each in fight.sheet("B").weapons]) == (10, [3, 3])


def test_a_rest_mends_a_shield_and_its_mount_must_exist():
    mecha = game("mecha")
    assert mecha.rested(mecha.read_sheet({"shield": {"sp": 1, "max_sp": 6}})).shield.sp == 6
    with pytest.raises(Refusal, match=r'shield\.mount: This body has no "tail"'):
        mecha.read_sheet({"shield": {"mount": "tail"}})


def test_an_enemy_sees_a_shield_but_not_its_sp():
    card = duel(target={"shield": {"sp": 7}}).view(PLAYER).units["B"].card
    assert (card.tables[0].rows[0].cells[0], card.meters) == ("Shield", ())


def test_pool_points_add_to_an_attack_and_come_back_each_round():
    fight = duel(POOL, turns=["A", "B"])
    assert aim(fight).modifier("ability") is None
    assert aim(fight, switches={"pool_attack": 2}).attack["chance"] == aim(fight, modifier=2).attack["chance"]
    assert shoot(fight, switches={"pool_attack": 2}).attack["total"] == 11
    assert "takes 2 Manoeuvre Pool, and A has 1" in refused(fight, switches={"pool_attack": 2})
    fight.do("end_turn")
    assert counter(fight, "A", "Manoeuvre Pool") == 1
    fight.do("end_turn")
    assert counter(fight, "A", "Manoeuvre Pool") == 3


def test_linked_weapons_pay_for_the_points_once():
    fight = duel(POOL | {"weapons": [GUN | {"link": "x"}, GUN | {"name": "twin", "link": "x"}]})
    report = shoot(fight, attack=[1, 2], defence=[9, 9], switches={"pool_attack": 2})
    assert [each["total"] for each in report["attacks"]] == [3, 4]
    assert counter(fight, "A", "Manoeuvre Pool") == 1


def test_the_defender_is_offered_the_fewest_points_that_turn_a_hit():
    fight = duel(target=POOL)
    assert shoot(fight, attack=[9], defence=[6], location=[1])["prompt"] is None
    assert choices(shoot(fight, attack=[7], defence=[6])) == ["Pool: defence (2 Manoeuvre Pool)", "No"]
    assert not answer(fight).attack["hit"]
    assert counter(fight, "B", "Manoeuvre Pool") == 1


def test_pool_points_save_a_check_and_a_break_for_freedom():
    fight = duel(POOL | {"statuses": ["entangled"]})
    fight.do("check", "A", difficulty=9, dice={"check": [8]})
    assert text(fight).startswith("A is about to fail a check: 8, needing 9.")
    answer(fight)
    assert fight.log()[-1] == "A passes a Piloting check with 9."
    fight.do("break_free", "A", dice={"check": [10, 3]})
    answer(fight)
    assert (fight.sheet("A").statuses, counter(fight, "A", "Manoeuvre Pool")) == ((), 0)


def test_the_sheets_own_counter_sizes_the_pool():
    fight = duel(POOL | {"counters": [{"name": "Manoeuvre Pool", "most": 6, "resets": "round"}]})
    assert aim(fight, switches={"pool_attack": 6}).modifier("ability") == 6


def test_undo_takes_back_an_attack_with_its_block():
    fight = duel(target={"shield": {}}, gun=SALVO | {"ammo": 3})
    before = fight.state.units
    shoot(fight)
    answer(fight, effect=[9])
    fight.do("undo")
    assert fight.state.units == before


@pytest.mark.parametrize("gone", ["A", "B"])
def test_the_fight_goes_on_if_the_gm_removes_a_unit_at_the_prompt(gone):
    fight = duel({"weapons": [GUN | {"link": "x"}, GUN | {"name": "twin", "link": "x"}]}, {"shield": {}})
    shoot(fight, attack=[9, 9], defence=[1, 1])
    fight.do("remove_units", units=[gone])
    while fight.state.prompt:
        answer(fight, "no")
    assert fight.state.stack == ()
    assert gone == "B" or part(fight, "torso")[0] < 12
