import pytest

from combat.engine.refusals import Refusal
from tests.support.fights import game
from tests.support.rests import rested

SWN = game("swn")
HURT = {"level": 3, "hp": 4, "max_hp": 20}
COUNTERS = [
    {"name": "Psi points", "most": 6, "value": 1},
    {"name": "Effort", "most": 3, "value": 0},
    {"name": "System Strain", "most": 10, "value": 4, "counts": "strain"},
    {"name": "Stims", "most": 3, "value": 1},
]


@pytest.mark.parametrize(
    ("chosen", "hp"),
    [({}, 7), ({"nights": 3}, 13), ({"nights": 30}, 20), ({"bed": 1}, 10), ({"frail": 1, "nights": 2}, 4)],
)
def test_each_night_gives_hit_points_equal_to_the_level(chosen, hp):
    assert rested(SWN, "night", HURT, chosen).hp == hp


def test_a_night_gives_back_psi_points_and_effort_and_one_strain():
    def after(kind, chosen=None):
        return [each.now for each in rested(SWN, kind, {"counters": COUNTERS}, chosen).counters]

    assert after("night") == [6, 3, 3, 1]
    assert after("night", {"nights": 9}) == [6, 3, 0, 1]
    assert after("full") == [6, 3, 0, 3]


def test_counters_that_abilities_bring_rest_in_the_same_way():
    used = {"used": 3, "per": "mission"}
    usage = {"counter:psi points": used, "counter:system strain": used, "trauma_kit": used}
    sheet = rested(SWN, "night", {"ability_usage": usage})
    left = {key: each.used for key, each in sheet.ability_usage.items()}
    assert left == {"counter:system strain": 2, "trauma_kit": 3}


def test_a_night_gives_back_an_old_sheets_psychic_powers_but_not_its_items():
    powers = [{"name": name, "psychic": name == "Mend", "uses": 2, "used": 2} for name in ("Mend", "Stim")]
    assert [each.used for each in rested(SWN, "night", {"powers": powers}).powers] == [0, 2]


def test_reloading_does_not_restock_what_has_run_out():
    gun = {"range": 30, "magazine": 6, "spent": 6}
    weapons = [
        gun | {"name": "Pistol"},
        gun | {"name": "Rifle", "ammo": True, "dry": ["standard"]},
        gun | {"name": "Knives", "thrown": True},
    ]

    def spent(chosen):
        return [each.spent for each in rested(SWN, "night", {"weapons": weapons}, chosen).weapons]

    assert (spent({}), spent({"reload": 1}), spent({"restock": 1})) == ([6, 6, 6], [0, 6, 6], [6, 0, 0])


def test_a_machine_is_repaired_by_a_full_recovery_and_not_by_sleep():
    wreck = {"kind": "vehicle", "hp": 0, "max_hp": 20}
    assert (rested(SWN, "night", wreck).hp, rested(SWN, "full", wreck).hp) == (0, 20)


@pytest.mark.parametrize("status", ["stable", "unconscious"])
def test_whoever_was_out_wakes_with_one_hit_point_and_then_heals(status):
    sheet = rested(SWN, "night", HURT | {"hp": 0, "statuses": [status, "suit_torn"]}, by_gm=False)
    assert (sheet.hp, sheet.statuses) == (4, ("suit_torn",))


def test_only_the_gm_can_rest_someone_who_was_left_dying():
    dying = HURT | {"hp": 0, "statuses": ["dying"], "rounds_dying": 3}
    with pytest.raises(Refusal, match="The dying cannot sleep it off"):
        rested(SWN, "night", dying, by_gm=False)
    sheet = rested(SWN, "night", dying)
    assert (sheet.hp, sheet.statuses, sheet.rounds_dying) == (4, (), 0)
