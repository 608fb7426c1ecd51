from tests.combat.rulesets.lancer.fights import end_turns, gun, odds, shoot
from tests.support.lancer_items import built, fight_of, item


@item("mf_black_witch:t0")
def test_kinetic_damage_is_halved_after_armor():
    fight = fight_of(A=built(0, weapons=[gun("7")]), B=built(3, 0, "mf_black_witch:t0", armor=1))
    shoot(fight)
    assert fight.sheet("B").hp == 17


def test_structured_bonuses_reach_the_figures():
    bonuses = ("cb_reinforced_frame", "cb_sloped_plating", "cb_full_subjectivity_sync", "ms_personalizations")
    fight = fight_of(A=built(0, 0, *bonuses), B=built(3, 0, *bonuses, hp=3, max_hp=20, armor=4))
    figures = [(each.hp, each.max_hp, each.armor, each.evasion) for each in map(fight.sheet, "AB")]
    assert figures == [(27, 27, 1, 10), (3, 27, 4, 10)]


def test_more_charges_and_tougher_drones():
    plain, better = (
        fight_of(A=built(0, 0, "ms_turret_drones", *more)).sheet("A").features[0]
        for more in ((), ("cb_integrated_ammo_feeds", "mf_hydra:t0"))
    )
    drones = [each.deployables[0] if each.deployables else each.effect.deploys for each in (plain, better)]
    assert (better.uses - plain.uses, drones[1].hp - drones[0].hp) == (2, 5)


def test_a_talent_brings_only_its_latest_weapon():
    sheet = fight_of(A=built(0, 0, "t_engineer:1", "t_engineer:2")).sheet("A")
    assert [each.item for each in sheet.weapons] == ["mw_prototype_2"]


@item("cb_heatfall_coolant_system")
def test_overcharge_stops_at_a_plain_die():
    fight = fight_of(A=built(0, 0, "cb_heatfall_coolant_system", overcharges=5, heat_cap=20), B=built(3))
    fight.do("overcharge", "A", dice={"heat": [2]})
    assert fight.sheet("A").heat == 2


@item("ms_expanded_compartment")
def test_a_passenger_at_the_controls_hampers_the_mech_until_they_hand_them_back():
    fight = fight_of(A=built(0, 0, "ms_expanded_compartment"), B=built(3))
    fight.do("use", "A", ability="ms_expanded_compartment")
    assert fight.refusal("use", "A", ability="ms_expanded_compartment")
    end_turns(fight, 2)
    assert set(fight.sheet("A").statuses) == {"impaired", "slowed"}
    fight.do("use", "A", ability="ms_expanded_compartment")
    assert fight.sheet("A").statuses == ()


@item("ms_eva_module")
def test_it_flies_only_in_the_surroundings_that_it_is_for():
    afloat = built(0, 0, "ms_eva_module", chosen={"ms_eva_module": ["Low gravity or water"]})
    fight = fight_of(A=afloat, B=built(3, 0, "ms_eva_module"))
    fight.do("fly", "A", altitude=1)
    end_turns(fight, 1)
    assert fight.refusal("fly", "B", altitude=1)


def test_the_highest_rank_of_a_talent_brings_its_special_equipment():
    fight = fight_of(A=built(0, 0, "t_technophile:1", "t_technophile:2"), B=built(3))
    assert [each.item for each in fight.sheet("A").features][2:] == ["ms_technophile_2"]
    assert fight.do("check", "A", skill="hull", dice={"check": [2, 15]})["checks"][-1]["passed"]


@item("ms_technophile_2", "ms_technophile_3")
def test_one_check_or_save_a_round_is_rolled_again():
    fight = fight_of(A=built(0, 0, "ms_technophile_2"), B=built(3, 0, "ms_technophile_3"))
    for unit in "AB":
        fight.do("check", unit, against=12, dice={"check": [2, 15]})
        assert "passes" in fight.log()[-1]
        fight.do("check", unit, dice={"check": [2, 15]})
        assert "fails" in fight.log()[-1]


def reminders_on_losing_structure(*items):
    fight = fight_of(A=built(0, weapons=[gun("25")]), B=built(3, 0, *items))
    shoot(fight, dice={"check": [6]})
    return sum("remember" in line for line in fight.log())


@item("cb_the_lesson_of_shaping")
def test_the_table_is_reminded_of_a_second_nhps_cascade_once():
    assert reminders_on_losing_structure("cb_the_lesson_of_shaping") == 1


@item("mw_prototype_2", "mw_prototype_3")
def test_a_prototype_has_the_tweaks_that_were_chosen():
    for key in ("mw_prototype_2", "mw_prototype_3"):
        plain, accurate, smart = (
            odds(
                fight_of(
                    A=built(0, weapons=[key], chosen={key: chosen}), B=built(1, evasion=15, e_defense=5)
                ),
                weapon=key,
            ).attack["chance"]
            for chosen in ([], ["Accuracy"], ["Smart"])
        )
        assert plain < accurate < smart
