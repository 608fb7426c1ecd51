"""Drones and deployables."""

from tests.combat.rulesets.lancer.fights import area, gun, offered, shoot
from tests.combat.rulesets.lancer.items.acting import statuses
from tests.combat.rulesets.lancer.items.placing import (
    FAIL,
    PASS,
    areas,
    difficulty,
    end,
    field,
    foe,
    friend,
    hp,
    refusal,
    use,
    walk,
)
from tests.support.fights import PLAYER
from tests.support.lancer_items import item

DRONE, SECOND = "A-drone", "A-drone-2"
HIVE, PLATE = "ms_hive_drone", "ms_perimeter_command_plate"


def place(fight, unit):
    return tuple(fight.unit(unit).at)


@item("ms_turret_drones")
def test_each_turret_adds_to_one_allied_hit_a_round_as_my_reaction():
    fight = field("ms_turret_drones", P=friend(0, 2), Q=friend(0, -2), R=friend(1, 1), B=foe(4))
    use(fight, "Turret", aim=[-2, 1])
    end(fight, 5)
    use(fight, "Turret", aim=[-2, 0])
    assert [each for each in offered(fight) if "Recall" in each] == []
    left = []
    for unit in "PQR":
        end(fight)
        shoot(fight, unit)
        left += hp(fight, "B")
    assert left == [33, 26, 22]


@item(HIVE)
def test_a_hive_shelters_allies_and_bites_enemies_once():
    fight = field(HIVE, B=foe(5))
    use(fight, "Hive", aim=[2, 0])
    assert (difficulty(fight, "B", "A"), difficulty(fight, "B", DRONE)) == (1, 1)
    end(fight)
    walk(fight, "B", 4, 5, 4)
    assert hp(fight, "B") == [39]
    end(fight, 2)
    assert hp(fight, "B") == [38]


def test_a_drone_is_one_thing_that_is_moved_recalled_and_keeps_its_damage():
    fight = field(HIVE)
    use(fight, "Hive", aim=[-2, 0])
    fight.do("damage", units=[DRONE], amount="2")
    use(fight, "Redeploy", aim=[-5, 0])
    end(fight, 2)
    assert (place(fight, DRONE), fight.state.turn.order) == ((-5, 0), ("A", "B"))
    assert "already deployed" in refusal(fight, "Hive", aim=[1, 0])
    assert "no actions" in fight.refusal("hide", DRONE)
    use(fight, "Recall")
    assert (DRONE in fight.state.units, areas(fight)) == (False, [])
    use(fight, "Hive", aim=[1, 0])
    assert hp(fight, DRONE) == [3]
    fight.do("end_combat")
    assert DRONE not in fight.state.units


def test_a_destroyed_drone_destroys_its_system():
    fight = field(HIVE)
    use(fight, "Hive", aim=[-2, 0])
    fight.do("damage", units=[DRONE], amount="5")
    assert ([each.destroyed for each in fight.sheet("A").features], areas(fight)) == ([True], [])


@item("t_drone_commander:1")
def test_a_shepherd_has_tougher_drones_and_moves_one_as_a_protocol():
    fight = field(HIVE, "t_drone_commander:1")
    use(fight, "Hive", aim=[-2, 0])
    end(fight, 2)
    assert refusal(fight, "Shepherd", target="A")
    use(fight, "Shepherd", target=DRONE)
    assert "-7,0" not in [each.id for each in fight.state.prompt.choices]
    fight.do("answer", choice="-6,0")
    assert (place(fight, DRONE), hp(fight, DRONE)) == ((-6, 0), [10])


def test_standing_orders_choose_the_only_drone_when_a_step_names_no_target():
    fight = field(HIVE, "t_drone_commander:1")
    assert refusal(fight, "Shepherd") == "Choose a target."
    use(fight, "Hive", aim=[-2, 0])
    end(fight, 2)
    use(fight, "Shepherd", aim=[-6, 0])
    assert place(fight, DRONE) == (-6, 0)


@item("t_drone_commander:2")
def test_consuming_lock_on_makes_my_drones_pulse():
    fight = field(
        "ms_turret_drones",
        "t_drone_commander:2",
        me={"weapons": [gun("4")]},
        B=foe(4, statuses=["lock_on"]),
        C=foe(0, 4),
        D=foe(0, 5),
    )
    use(fight, "Turret", aim=[0, 3])
    shoot(fight, dice={"damage": [5]})
    assert hp(fight, "B", "C", "D", DRONE) == [36, 35, 40, 5]


@item("t_drone_commander:3")
def test_a_pulse_goes_from_ally_to_ally_and_hurts_enemies_in_its_path():
    fight = field("t_drone_commander:3", P=friend(3), Q=friend(3, 3), B=foe(3, 1), C=foe(1, 1))
    assert "more than 3" in refusal(fight, "Invigorate", target="Q")
    use(fight, "Invigorate", targets=["P", "Q"])
    assert ([fight.sheet(each).overshield for each in "APQ"], hp(fight, "B", "C")) == ([0, 4, 4], [38, 40])


@item("mf_hydra:core")
def test_my_one_companion_has_my_figures_and_moves_in_my_turn():
    fight = field("mf_hydra:core", me={"speed": 3, "evasion": 12}, B=foe(6))
    use(fight, "Guardian", aim=[0, 3])
    assert difficulty(fight, "B", "A") == 0
    fight.do_as(PLAYER, "move", DRONE, path=[[0, 2], [0, 1]])
    assert (difficulty(fight, "B", "A"), fight.sheet(DRONE).evasion) == (1, 12)
    assert fight.refusal("move", DRONE, path=[[0, 2], [0, 3]])
    assert refusal(fight, "Deploy Snare", aim=[1, 0])
    end(fight)
    assert "turn" in fight.refusal("move", DRONE, path=[[0, 2]])
    end(fight)
    walk(fight, DRONE, [0, 2], [0, 3], [0, 4])


@item("mf_hydra:core")
def test_the_core_power_deploys_all_four_and_handles_them_together():
    fight = field("mf_hydra:core", B=foe(6), C=foe(0, 6), D=foe(-6))
    use(fight, "Full Deployment")
    for at in ("1,-1", "4,0", "0,4", "-4,0"):
        fight.do("answer", choice=at)
    for unit, at in (("B", [5, 0]), ("C", [0, 5]), ("D", [-5, 0])):
        end(fight)
        walk(fight, unit, at, check=FAIL)
    assert [statuses(fight, each) for each in "BCD"] == [{"immobilized"}, {"shredded"}, {"lock_on"}]
    end(fight)
    use(fight, "Recall Snare")
    use(fight, "Redeploy Hunter", aim=[2, 2])
    assert (statuses(fight, "B"), fight.sheet("A").turn.spent) == (set(), 1)


@item("ms_pattern_a_jericho_deployable_cover")
def test_two_sections_of_cover_are_placed_and_picked_up():
    fight = field("ms_pattern_a_jericho_deployable_cover", me={"orders": "ask"})
    use(fight, "Jericho", aim=[1, 0])
    assert {each.id for each in fight.state.prompt.choices} == {"0,1", "1,-1", "enough"}
    fight.do("answer", choice="0,1")
    assert (difficulty(fight, "B", "A"), hp(fight, "A-deployable", "A-deployable-2")) == (2, [10, 10])
    fight.do("damage", units=["A-deployable"], amount="10")
    end(fight, 2)
    assert "already deployed" in refusal(fight, "Jericho", aim=[-1, 0])
    use(fight, "Pick up")
    end(fight, 2)
    use(fight, "Jericho", aim=[-1, 0])
    assert (fight.state.prompt, place(fight, "A-deployable-2")) == (None, (-1, 0))


@item("ms_aegis_shield_generator")
def test_a_generator_takes_a_die_off_damage_three_times():
    fight = field("ms_aegis_shield_generator")
    use(fight, "Aegis", aim=[-1, 0])
    for _ in range(4):
        end(fight)
        shoot(fight, "B", "A", dice={"effect": [3]})
        end(fight)
    assert hp(fight, "A") == [13]


def test_a_generator_spends_no_die_on_heat():
    fight = field("ms_aegis_shield_generator", me={"heat_cap": 10})
    use(fight, "Aegis", aim=[-1, 0])
    for _ in range(3):
        end(fight)
        fight.do("attack", "B", weapon="Invade", target="A", dice={"attack": PASS})
        end(fight)
    end(fight)
    shoot(fight, "B", "A", dice={"effect": [3]})
    assert (fight.sheet("A").heat, hp(fight, "A")) == (6, [19])


def test_a_generator_can_spend_two_dice_in_one_round():
    fight = field("ms_aegis_shield_generator", B=foe(5), C=foe(0, 5))
    use(fight, "Aegis", aim=[-1, 0])
    for shooter in "BC":
        end(fight)
        shoot(fight, shooter, "A", dice={"effect": [3]})
    assert hp(fight, "A") == [18]


@item("ms_portable_bunker")
def test_a_bunker_unfolds_and_shelters_those_inside_from_those_outside():
    weapons = [gun("4"), area("blast", 0, 10, "4") | {"name": "shell"}]
    fight = field("ms_portable_bunker", B=foe(-5, weapons=weapons))
    use(fight, "Portable", aim=[2, 0])
    walk(fight, "A", 1, 2)
    assert difficulty(fight, "B", "A") == 0
    end(fight, 3)
    assert difficulty(fight, "B", "A") == 2
    fight.do("attack", "B", weapon="shell", aim=[2, 0], dice={"attack": PASS})
    assert hp(fight, "A") == [18]


EMPTY = [gun(name=name, loading=True) | {"loaded": False} for name in ("one", "two")]


@item("ms_restock_drone")
def test_an_ally_uses_up_a_primed_restock_drone():
    fight = field("ms_restock_drone", P=friend(2, heat=5, statuses=["slowed"], weapons=EMPTY), B=foe(1, 1))
    use(fight, "Restock", aim=[1, 0])
    assert not any("Activate" in each for each in offered(fight))
    end(fight)
    assert not any("Activate" in each for each in offered(fight, "B"))
    use(fight, "Activate", "P", dice={"effect": [3]})
    fight.do("answer", choice="weapon:two")
    sheet = fight.sheet("P")
    assert (sheet.heat, sheet.statuses, [each.loaded for each in sheet.weapons]) == (2, (), [False, True])
    assert DRONE not in fight.state.units


@item("ms_autoloader_drone")
def test_one_neighbour_a_round_reloads():
    fight = field("ms_autoloader_drone", me={"weapons": EMPTY[:1]}, P=friend(2, weapons=EMPTY[:1]), B=foe(6))
    use(fight, "Autoloader", aim=[1, 0])
    use(fight, "Reload at")
    end(fight)
    assert fight.sheet("A").weapons[0].loaded
    assert "no uses left" in refusal(fight, "Reload at", "P")


@item("ms_iceout_drone")
def test_no_tech_works_on_or_from_those_beside_the_drone():
    fight = field("ms_iceout_drone")
    use(fight, "ICEOUT", aim=[3, 0])
    assert "immune" in fight.refusal("lock_on", "A", target="B")
    end(fight)
    assert "tech actions" in fight.refusal("lock_on", "B", target="A")


@item("ms_perimeter_command_plate")
def test_a_plate_holds_or_pushes_whoever_steps_on_it():
    fight = field("ms_perimeter_command_plate", B=foe(5))
    pushing, holding = (
        each.id
        for each in fight.ask("plan", unit="A", offer=f"use:{PLATE}", pick={"hex": [3, 0]}).inputs[0].choices
    )
    use(fight, "Perimeter", aim=[3, 0], option=holding)
    end(fight)
    walk(fight, "B", 4, 3, 2, check=FAIL)
    assert statuses(fight, "B") == {"immobilized"}
    use(fight, "Break free", "B", dice={"check": PASS})
    assert statuses(fight, "B") == set()
    fight = field("ms_perimeter_command_plate", B=foe(5), C=foe(6, 0))
    use(fight, "Perimeter", aim=[3, 0], option=pushing)
    end(fight)
    walk(fight, "B", 4, check=FAIL)
    fight.do("answer", choice="7,0")
    assert (place(fight, "B"), statuses(fight, "B")) == ((5, 0), {"prone"})


@item("ms_lotus_projector")
def test_a_scout_drone_shows_figures_and_undoes_hiding():
    fight = field("ms_lotus_projector", B=foe(4, statuses=["hidden"]), C=foe(8))
    use(fight, "Lotus", aim=[3, 0])
    meters = [[each.label for each in fight.view(PLAYER).units[key].card.meters] for key in "BC"]
    assert ["HP" in each for each in meters] == [True, False]
    end(fight, 2)
    assert (statuses(fight, "B"), statuses(fight, DRONE)) == (set(), {"invisible"})
    end(fight, 2)
    assert "cannot hide" in fight.refusal("hide", "B")


@item("ms_sentinel_drone")
def test_a_sentinel_fires_once_before_each_attack_nearby():
    weapons = [area("blast", 1, 10, "1")]
    fight = field("ms_sentinel_drone", B=foe(4, weapons=weapons), C=foe(7), P=friend(0, 1))
    use(fight, "Sentinel", aim=[3, 1])
    end(fight)
    fight.do("attack", "B", weapon="gun", aim=[0, 0], dice={"attack": FAIL})
    end(fight)
    shoot(fight, "C", "A")
    assert hp(fight, "B", "C") == [37, 40]


@item("ms_puppetmaster")
def test_i_move_drones_and_hurt_those_beside_them():
    fight = field("ms_puppetmaster", B=foe(5), C=foe(2, 3), D=foe(2, 0, kind="drone"))
    use(fight, "Guide", target="D")
    fight.do("answer", choice="4,0")
    assert refusal(fight, "Electropulse", target="C")
    use(fight, "Electropulse", target="B")
    assert hp(fight, "B") == [38]


@item("ms_tempest_drone")
def test_a_tempest_throws_back_whoever_comes_near():
    fight = field("ms_tempest_drone", B=foe(4, 2))
    use(fight, "Tempest", aim=[4, 0])
    end(fight)
    walk(fight, "B", [4, 1], check=FAIL)
    shoot(fight, "B", DRONE)
    assert (place(fight, "B"), hp(fight, "B", DRONE)) == ((4, 4), [36, 3])


@item("ms_assassin_drone")
def test_an_assassin_shoots_whoever_enters_or_starts_moving_in_its_area():
    fight = field("ms_assassin_drone", me={"grit": 2}, B=foe(8), C=foe(5, 1), D=foe(0, 7))
    use(fight, "Assassin", aim=[1, 0])
    fight.do("answer", choice="5,0")
    for unit, at in (("B", [7, 0]), ("C", [6, 1]), ("D", [0, 6])):
        end(fight)
        walk(fight, unit, at, attack=[6])
    assert hp(fight, "B", "C", "D") == [37, 37, 40]


@item("ms_h0r_os_system_upgrade_ii")
def test_a_construct_is_cover_until_it_is_dispelled():
    fight = field("ms_h0r_os_system_upgrade_ii", B=foe(3))
    use(fight, "Construct", aim=[1, 0])
    end(fight)
    use(fight, "Dispel", "B", dice={"check": PASS})
    assert "A-deployable" not in fight.state.units


@item("mw_ghast_nexus")
def test_a_deployed_nexus_is_fired_from_where_it_hovers():
    fight = field(me={"weapons": ["mw_ghast_nexus"]}, B=foe(12), C=foe(-5))
    assert "beyond" in fight.refusal("attack", "A", weapon="mw_ghast_nexus", target="B")
    use(fight, "Ghast", aim=[8, 0])
    assert "beyond" in fight.refusal("attack", "A", weapon="mw_ghast_nexus", target="C")
    assert shoot(fight, weapon="mw_ghast_nexus").attack["damage"]
    assert fight.sheet(DRONE).armor == 2
    fight.do("damage", units=[DRONE], amount="9")
    assert fight.sheet("A").weapons[0].destroyed


@item("mw_annihilation_nexus")
def test_a_burst_is_centred_on_a_drone_and_comes_again_once():
    key = "mw_annihilation_nexus"
    fight = field("ms_turret_drones", me={"weapons": [key]}, B=foe(8), C=foe(-2))
    use(fight, "Turret", aim=[6, 0])
    end(fight, 3)
    assert refusal(fight, "Annihilation")
    shoot(fight, target=DRONE, weapon=key, dice={"damage": [1]})
    assert hp(fight, "B", "C", DRONE) == [36, 40, 5]
    end(fight, 3)
    use(fight, "Annihilation", dice={"attack": [15], "damage": [1]})
    assert hp(fight, "B", "C") == [36, 36]
    end(fight, 3)
    assert refusal(fight, "Annihilation")


@item(HIVE)
def test_the_swarms_of_two_owners_do_not_stack():
    fight = field(HIVE, P=friend(3, 1, abilities=[HIVE]), B=foe(6), C=foe(7))
    use(fight, "Hive", aim=[4, 0])
    end(fight)
    use(fight, "Hive", "P", aim=[4, 1])
    end(fight)
    assert hp(fight, "B") == [39]
    end(fight)
    walk(fight, "C", [7, -1], [6, -1], 5)
    assert hp(fight, "C") == [39]
