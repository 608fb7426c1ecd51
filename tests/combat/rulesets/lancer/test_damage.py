"""The damage model, Brace, and every row of the Structure and Stress tables."""

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    MISS,
    area,
    duel,
    end_turns,
    gun,
    in_turns,
    lancer,
    mech,
    no_shot,
    odds,
    shoot,
)

TURNS = ["A", "B"]


@pytest.mark.parametrize(
    ("damage", "target", "taken"),
    [
        ({"energy": 5}, {"armor": 2}, 3),
        ({"kinetic": 1}, {"armor": 4}, 0),
        ({"kinetic": 3, "explosive": 3}, {"armor": 2}, 4),
        ({"energy": 5}, {"resistances": ["energy"]}, 3),
        ({"energy": 5}, {"resistances": ["kinetic"]}, 5),
        ({"energy": 4, "kinetic": 4}, {"resistances": ["energy"], "armor": 2}, 4),
        ({"explosive": 4}, {"statuses": ["exposed"], "armor": 1}, 7),
        ({"burn": 4}, {"statuses": ["exposed"], "armor": 3}, 4),
        ({"burn": 3}, {"resistances": ["burn"]}, 2),
        ({"kinetic": 5}, {"statuses": ["shredded"], "armor": 3, "resistances": ["kinetic"]}, 5),
        ({"heat": 3}, {"armor": 2}, 0),
        ({"heat": 3}, {"kind": "pilot"}, 3),
    ],
)
def test_damage_in_order(damage, target, taken):
    fight = duel(gun(damage), hp=20, **target)
    assert shoot(fight).attack["damage"] == taken
    assert fight.sheet("B").hp == 20 - taken


def test_overshield_goes_before_hp_and_after_armor():
    fight = duel(gun("6"), overshield=3, armor=1)
    shoot(fight)
    assert (fight.sheet("B").overshield, fight.sheet("B").hp) == (0, 8)


@pytest.mark.parametrize(("face", "hp", "burn"), [(7, 10, 5), (8, 15, 0)])
def test_burn_adds_up_and_is_checked_as_the_victims_turn_ends(face, hp, burn):
    fight = duel(gun({"burn": 3}), turns=TURNS, hp=18, burn=2, engineering=2)
    shoot(fight)
    fight.do("end_turn")
    assert fight.do("end_turn", dice={"check": [face]})["checks"] == [
        {"unit": "B", "total": face + 2, "passed": not burn}
    ]
    assert (fight.sheet("B").hp, fight.sheet("B").burn) == (hp, burn)


def structured(left, faces, **target):
    fight = duel(gun("10"), turns=TURNS, structure=left + 1, max_structure=4, **target)
    return fight, shoot(fight, dice={"check": faces})


@pytest.mark.parametrize(
    ("left", "faces", "status"),
    [
        (3, [5], "impaired"),
        (1, [6, 5, 6], "impaired"),
        (3, [1], "stunned"),
        (2, [1, 4, 10], "stunned"),
        (2, [1, 4, 9], "destroyed"),
        (1, [6, 1, 6], "destroyed"),
        (2, [1, 1], "destroyed"),
        (0, [], "destroyed"),
    ],
)
def test_the_structure_table(left, faces, status):
    fight, _ = structured(left, faces)
    assert (fight.sheet("B").statuses, fight.sheet("B").structure) == ((status,), left)
    assert fight.view().units["B"].defeated == (status == "destroyed")


def test_a_structure_result_lasts_to_the_end_of_the_next_turn():
    fight, _ = structured(3, [1])
    fight.do("end_turn")
    assert "Stunned" in fight.refusal("move", "B", path=[[6, 0]])
    fight.do("end_turn")
    assert fight.sheet("B").statuses == ()


LOADOUT = {
    "weapons": [GUN | {"mount": "Arm"}, BLADE | {"mount": "Arm"}, GUN | {"name": "cannon"}],
    "features": [
        {"name": "Jets"},
        {"name": "Leap", "part_of": "Jets"},
        {"name": "Foam"},
        {"name": "Nerve", "kind": "talent"},
    ],
}


def test_the_owner_picks_a_mount_and_loses_all_on_it():
    fight, report = structured(3, [2, 3], **LOADOUT)
    assert [choice["label"] for choice in report["prompt"]["choices"]] == ["gun and blade", "cannon"]
    assert report["prompt"]["unit"] == "B"
    fight.do("answer", choice="mount:Arm")
    assert [weapon.destroyed for weapon in fight.sheet("B").weapons] == [True, True, False]
    fight.do("end_turn")
    assert "destroyed" in no_shot(fight, "B", "A")


def test_the_owner_picks_a_system():
    fight, report = structured(3, [4, 4], **LOADOUT)
    assert [choice["label"] for choice in report["prompt"]["choices"]] == ["Jets", "Foam"]
    fight.do("answer", choice="yes")
    assert [feature.destroyed for feature in fight.sheet("B").features] == [True, True, False, False]


def test_with_no_system_a_mount_goes_and_with_neither_the_house_rule_decides():
    assert structured(3, [3, 6], weapons=[GUN])[0].sheet("B").weapons[0].destroyed
    assert structured(3, [3, 6])[0].sheet("B").statuses == ("stunned",)
    mild = lancer(house_rules={"nothing_left_to_lose": False}, A=mech(0, weapons=[gun("10")]), B=mech(5))
    shoot(mild, dice={"check": [3, 6]})
    assert mild.sheet("B").statuses == ()


def test_one_hit_can_cost_several_structure_with_a_check_for_each():
    fight = duel(gun("23"))
    shoot(fight, dice={"check": [6, 5, 5]})
    assert (fight.sheet("B").hp, fight.sheet("B").structure) == (7, 2)
    rolls = [
        roll.faces for entry in fight.commits[-1].entries for roll in entry.rolls if roll.purpose == "check"
    ]
    assert rolls == [(6,), (5, 5)]


def test_a_wreck_is_cover():
    fight = lancer("A . B C", A=mech(weapons=[gun("10")]), B=mech(npc=True))
    shoot(fight)
    assert odds(fight, target="C").modifier("cover") == -2


@pytest.mark.parametrize(("heat", "after", "stress"), [(6, 6, 4), (7, 1, 3), (12, 6, 3), (13, 1, 2)])
def test_heat_above_the_cap_costs_stress_and_the_excess_stays(heat, after, stress):
    fight = duel(gun({"heat": heat}))
    shoot(fight, dice={"check": [6] * 3})
    assert (fight.sheet("B").heat, fight.sheet("B").stress) == (after, stress)


def stressed(left, faces):
    fight = duel(gun({"heat": 7}), turns=TURNS, stress=left + 1, max_stress=4)
    shoot(fight, dice={"check": faces})
    return fight


@pytest.mark.parametrize(
    ("left", "faces", "statuses", "meltdown"),
    [
        (3, [5], ("impaired",), None),
        (3, [2], ("exposed",), None),
        (1, [4, 6, 6], ("exposed",), None),
        (3, [1], ("exposed",), None),
        (2, [1, 3, 10], ("exposed",), None),
        (2, [1, 3, 9, 4], (), 4),
        (1, [1, 5, 5], (), 1),
        (2, [1, 1], (), 1),
        (0, [], (), 1),
    ],
)
def test_the_stress_table(left, faces, statuses, meltdown):
    sheet = stressed(left, faces).sheet("B")
    assert (sheet.statuses, sheet.meltdown, sheet.stress) == (statuses, meltdown, left)


def test_a_full_action_retries_a_slow_meltdown_but_not_a_certain_one():
    fight = stressed(2, [1, 3, 9, 4])
    fight.do("end_turn")
    fight.do("avert_meltdown", "B", dice={"check": [9]})
    end_turns(fight, 2)
    assert fight.sheet("B").meltdown == 3
    fight.do("avert_meltdown", "B", dice={"check": [10]})
    assert fight.sheet("B").meltdown is None
    doomed = stressed(2, [1, 1])
    doomed.do("end_turn")
    assert "no meltdown that can be stopped" in doomed.refusal("avert_meltdown", "B")


def test_self_destruct_is_a_delayed_burst_that_a_save_halves():
    fight = in_turns(A=mech(0), B=mech(2, hp=20), C=mech(0, 2, hp=20), D=mech(3))
    fight.do("self_destruct", "A")
    end_turns(fight, 4)
    assert not fight.sheet("A").destroyed
    report = fight.do("end_turn", dice={"damage": [3, 3, 3, 4], "check": [9, 10]})
    assert len(report["hexes"]) == 19
    assert [fight.sheet(each).hp for each in "ABCD"] == [0, 7, 13, 10]
    assert fight.scene.cell(fight.unit("A").at).terrain == "clear"


def test_an_npc_is_destroyed_at_0_hp_and_exposed_over_its_cap():
    fight = duel(gun({"kinetic": 5, "heat": 7}), npc=True, orders="ask")
    assert shoot(fight)["prompt"] is None
    assert (fight.sheet("B").statuses, fight.sheet("B").stress) == (("exposed",), 1)
    shoot(fight)
    assert fight.sheet("B").destroyed


def braced():
    fight = in_turns(
        A=mech(0, weapons=[gun({"kinetic": 7, "burn": 2, "heat": 3})]),
        B=mech(5, orders="ask", hp=30, armor=2, weapons=[GUN]),
        P=mech(0, 3, weapons=[GUN]),
    )
    assert [choice["label"] for choice in shoot(fight)["prompt"]["choices"]] == [
        "Brace: take 4 damage (1 burn) and 2 heat",
        "Take 7 damage (2 burn) and 3 heat",
    ]
    fight.do("answer", choice="yes")
    return fight


def test_brace_resists_everything_after_armor():
    sheet = braced().sheet("B")
    assert (sheet.hp, sheet.burn, sheet.heat) == (26, 1, 2)


def test_after_bracing_the_next_turn_is_one_quick_action_and_then_it_is_over():
    fight = braced()
    assert odds(fight, "P", override=True).modifier("braced") == -1
    assert shoot(fight, "P", override=True)["prompt"] is None
    fight.do("end_turn")
    for verb, fields in (("move", {"path": [[6, 0]]}), ("overcharge", {}), ("stabilize", {})):
        assert "braced" in fight.refusal(verb, "B", **fields)
    fight.do("boost", "B", path=[[6, 0]])
    assert "braced" in no_shot(fight, "B", "A")
    fight.do("end_turn", dice={"check": [20]})
    assert odds(fight, "P").modifier("braced") is None


def test_brace_is_not_offered_on_a_miss_and_each_victim_of_a_blast_is_asked():
    assert shoot(duel(gun(reliable=2), orders="ask"), dice=MISS)["prompt"] is None
    fight = lancer(
        A=mech(0, weapons=[area("blast", 1, 9, "6")]), B=mech(5, orders="ask"), C=mech(6, orders="ask")
    )
    assert shoot(fight, target=None, aim=[5, 0])["prompt"]["unit"] == "B"
    assert fight.do("answer", choice="no")["prompt"]["unit"] == "C"
    fight.do("answer", choice="yes")
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (4, 7)


def test_the_gm_can_hurt_heal_and_rebuild_by_hand():
    fight = duel(npc=True, armor=2)
    fight.do("damage", units=["B"], amount="4", kind="heat")
    fight.do("damage", units=["B"], amount="3", kind="heat", heal=True)
    fight.do("damage", units=["B"], amount="10", kind="armor-piercing")
    assert (fight.sheet("B").heat, fight.sheet("B").destroyed) == (1, True)
    fight.do("damage", units=["B"], amount="4", heal=True)
    assert (fight.sheet("B").hp, fight.sheet("B").destroyed) == (4, False)
