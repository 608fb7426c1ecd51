import pytest

from combat.engine.refusals import Refusal
from tests.support.fights import game
from tests.support.rests import rested, suggested

MECHA = game("mecha")
LOST = {"kills": 0, "max_kills": 6, "armor": 0, "max_armor": 2}
BATTERED = MECHA.read_sheet(
    {
        "ma": 6,
        "locations": {"left_arm": LOST, "right_leg": LOST, "torso": LOST | {"kills": 2}},
        "weapons": [{"name": "Rockets", "ammo": 1, "max_ammo": 8, "kills": 0, "max_kills": 3}],
        "shield": {"sp": 1, "max_sp": 5},
    }
)


def test_only_the_chosen_parts_are_repaired():
    sheet = rested(MECHA, "repair", BATTERED, {"part:right_leg": 1, "armor:torso": 1, "ammo:Rockets": 1})
    parts = [sheet.locations[name] for name in ("left_arm", "right_leg", "torso")]
    assert [(part.kills, part.armor) for part in parts] == [(0, 0), (6, 0), (2, 2)]
    assert (BATTERED.ma, sheet.ma, sheet.weapons[0].ammo, sheet.shield.sp) == (3, 6, 8, 1)
    assert MECHA._lost_parts(sheet) == ("left arm", "Rockets")


def test_everything_is_suggested_for_a_machine():
    sheet = rested(MECHA, "repair", BATTERED, suggested(MECHA, "repair", BATTERED))
    assert sheet == MECHA.rested(BATTERED)
    assert (sheet.shield.sp, sheet.weapons[0].kills, MECHA._lost_parts(sheet)) == (5, 3, ())


def test_armour_needs_a_part_under_it_and_a_sensor_needs_a_head():
    with pytest.raises(Refusal, match="needs “Replace the left arm”"):
        rested(MECHA, "repair", BATTERED, {"armor:left_arm": 1})
    with pytest.raises(Refusal, match="needs “Replace the head”"):
        rested(MECHA, "repair", {"locations": {"head": LOST}}, {"part:sensor": 1})


@pytest.mark.parametrize("scale", ["mech", "powersuit"])
def test_a_wrecked_machine_is_not_dead_and_can_be_repaired(scale):
    wreck = {"scale": scale, "locations": {"torso": LOST}}
    assert rested(MECHA, "repair", wreck, {"part:torso": 1}, by_gm=False).locations["torso"].kills == 6


def test_a_person_heals_by_the_hit_and_is_not_expected_to_regrow_an_arm():
    hurt = {"torso": {"kills": 2, "max_kills": 12}, "left_arm": LOST}
    person = MECHA.read_sheet({"scale": "human", "statuses": ["unconscious"], "locations": hurt})
    assert suggested(MECHA, "repair", person) == {"part:torso": 10}
    sheet = rested(MECHA, "repair", person, {"part:torso": 3})
    assert (sheet.locations["torso"].kills, sheet.statuses) == (5, ())
