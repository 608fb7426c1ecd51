"""Items that follow an action, give one, or last until something happens."""

import pytest

from combat.engine.rests import taken
from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    HIT,
    end_turns,
    gun,
    lancer,
    no_shot,
    odds,
    row,
    shoot,
)
from tests.combat.rulesets.lancer.items.acting import facing, invade, statuses, use
from tests.combat.rulesets.lancer.items.armed import FAILS, PASSES, foe
from tests.support.fights import game
from tests.support.lancer_items import built, fight_of, item

LOADING = gun(loading=True)
ARMED = {"weapons": [GUN]}


@item("mf_standard_pattern_i_everest:t0")
def test_one_quick_action_a_fight_is_free():
    key = "mf_standard_pattern_i_everest:t0"
    fight = facing(key, weapons=[GUN])
    shoot(fight)
    fight.do("boost", "A")
    use(fight, key)
    fight.do("overcharge", "A")
    shoot(fight)
    shoot(fight)
    assert no_shot(fight)
    end_turns(fight, 2)
    assert "no uses left" in fight.refusal("use", "A", ability=key)


@item("ms_asura_class_nhp")
def test_two_more_quick_actions_may_not_repeat():
    fight = facing("ms_asura_class_nhp", weapons=[GUN])
    use(fight, "ms_asura_class_nhp")
    shoot(fight)
    assert "must differ" in no_shot(fight)
    fight.do("disengage", "A")
    fight.do("boost", "A")
    assert fight.refusal("lock_on", "A", target="B")
    assert fight.sheet("A").heat == 3


@item("ms_redundant_systems_upgrade")
def test_stabilize_as_a_quick_action_asks_only_what_matters():
    fight = facing("ms_redundant_systems_upgrade", heat=4, burn=2)
    use(fight, "ms_redundant_systems_upgrade")
    assert (fight.sheet("A").heat, fight.sheet("A").burn, fight.sheet("A").turn.spent) == (0, 0, 1)
    fight = facing("ms_redundant_systems_upgrade", heat=4, hp=5, max_hp=20)
    use(fight, "ms_redundant_systems_upgrade")
    fight.do("answer", choice="repair:reload")
    assert (fight.sheet("A").heat, fight.sheet("A").hp) == (4, 20)


@item("t_grease_monkey:2")
def test_stabilize_clears_what_others_caused():
    brace = {"name": "Dig in", "use": {"kind": "activated", "cost": "free"}}
    brace["do"] = [{"kind": "condition", "condition": "immobilized", "to": "me"}]
    fight = facing("t_grease_monkey:2", brace, statuses=["impaired", "slowed", "lock_on", "shredded"])
    use(fight, "Dig in")
    fight.do("stabilize", "A")
    assert statuses(fight, "A") == {"shredded", "immobilized"}


@item("cb_adaptive_reactor")
def test_cooling_can_buy_back_stress():
    for first, left in (("cool", (3, 3)), ("repair", (2, 4))):
        fight = facing("cb_adaptive_reactor", stress=2, max_stress=4)
        fight.do("stabilize", "A", first=first)
        assert (fight.sheet("A").stress, fight.sheet("A").repairs) == left


@item("mf_sherman:t1")
def test_cooling_can_stop_at_the_danger_zone():
    fight = facing("mf_sherman:t1", heat=6, heat_cap=7)
    fight.do("stabilize", "A")
    assert fight.sheet("A").heat == 4


@item("mf_lancaster:t1")
def test_a_wreck_is_repaired_for_four_repairs():
    wreck = built(1, 0, statuses=["destroyed"])
    fight = facing("mf_lancaster:t1", others={"P": wreck, "Q": built(0, 1)})
    assert fight.refusal("use", "A", ability="mf_lancaster:t1", target="Q")
    use(fight, "mf_lancaster:t1", target="P")
    sheet = fight.sheet("P")
    assert (sheet.destroyed, sheet.hp, sheet.structure, sheet.stress, fight.sheet("A").repairs) == (
        False,
        1,
        1,
        1,
        1,
    )


@item("mf_lancaster:t2")
def test_only_a_neighbour_spends_shared_repairs():
    hurt = {"hp": 5, "max_hp": 20, "repairs": 0}
    fight = fight_of(P=built(1, 0, **hurt), Q=built(3, 0, **hurt), A=built(0, 0, "mf_lancaster:t2"), B=foe(9))
    fight.do("stabilize", "P", first="repair")
    assert (fight.sheet("P").hp, fight.sheet("A").repairs) == (20, 4)
    end_turns(fight, 1)
    assert fight.refusal("stabilize", "Q", first="repair")


@item("mf_raleigh:t0", "ms_roland_chamber")
def test_a_quiet_turn_reloads_and_the_next_shot_is_heavier():
    fight = facing("mf_raleigh:t0", "ms_roland_chamber", weapons=[LOADING])
    shoot(fight, dice={"damage": [1]})
    end_turns(fight, 2)
    assert no_shot(fight)
    end_turns(fight, 2)
    shoot(fight, dice=FAILS | {"damage": [1], "bonus_damage": [4]})
    assert (fight.sheet("B").hp, statuses(fight), fight.state.lasting) == (34, {"prone"}, {})


@item("ms_external_ammo_feed")
def test_one_weapon_is_reloaded_for_heat():
    empty = [LOADING | {"name": name, "loaded": False} for name in ("gun", "cannon")]
    fight = facing("ms_external_ammo_feed", weapons=empty)
    use(fight, "ms_external_ammo_feed")
    fight.do("answer", choice="weapon:cannon", dice={"heat": [2]})
    assert ([each.loaded for each in fight.sheet("A").weapons], fight.sheet("A").heat) == ([False, True], 3)


@item("ms_auto_cooler")
@pytest.mark.parametrize(("upset", "heat"), [("", 0), ("move", 4), ("shot", 4)])
def test_heat_clears_after_a_still_round(upset, heat):
    fight = facing("ms_auto_cooler", heat=4, target=ARMED)
    use(fight, "ms_auto_cooler")
    if upset == "move":
        fight.do("move", "A", path=[[0, 1]])
    end_turns(fight, 1)
    if upset == "shot":
        shoot(fight, "B", "A")
    end_turns(fight, 1)
    assert (fight.sheet("A").heat, fight.state.lasting) == (heat, {})


@item("ms_core_siphon")
def test_the_first_attack_gains_what_the_others_lose():
    fight = facing("ms_core_siphon", weapons=[GUN])
    use(fight, "ms_core_siphon")
    assert [shoot(fight).attack["modifier"], invade(fight, "").attack["modifier"]] == [1, -1]


@item("mf_vlad:t0", "ms_charged_stake")
def test_a_stake_holds_hurts_and_shreds_until_it_is_pulled_out():
    fight = facing("mf_vlad:t0", "ms_charged_stake", distance=1, target={"armor": 2})
    use(fight, "ms_charged_stake", target="B", dice=FAILS | {"damage": [3]})
    end_turns(fight, 1)
    assert fight.refusal("stabilize", "B", also="immobilized")
    fight.do("end_turn", dice={"damage": [2]})
    assert (fight.sheet("B").hp, statuses(fight)) == (35, {"immobilized", "shredded"})
    end_turns(fight, 1)
    use(fight, "ms_charged_stake", "B", PASSES)
    assert not statuses(fight)


@item("mf_vlad:t0")
def test_a_smaller_unit_is_shredded_while_it_is_grappled():
    fight = facing("mf_vlad:t0", distance=1, target={"size": 0.5})
    shoot(fight, weapon="Grapple")
    assert statuses(fight) == {"shredded"}
    fight.do("break_grapple", "A")
    assert not statuses(fight)


@item("mf_dusk_wing:t1")
def test_invisible_on_its_own_turn():
    fight = facing("mf_dusk_wing:t1")
    assert statuses(fight, "A") == {"invisible"}
    end_turns(fight, 1)
    assert not statuses(fight, "A")


@item("mf_swallowtail:t0")
def test_invisible_after_a_still_turn_until_it_reacts():
    fight = facing("mf_swallowtail:t0", distance=1, weapons=[BLADE], reactions="always")
    end_turns(fight, 1)
    assert statuses(fight, "A") == {"invisible"}
    fight.do("move", "B", path=[[2, 0]])
    assert not statuses(fight, "A")
    end_turns(fight, 1)
    fight.do("move", "A", path=[[-1, 0]])
    end_turns(fight, 1)
    assert not statuses(fight, "A")


@item("cb_ghostweave")
@pytest.mark.parametrize(
    ("verbs", "stays"),
    [((), True), (("boost", "hide"), True), (("disengage",), False), (("hide", "overcharge"), False)],
)
def test_invisible_for_the_round_after_only_hiding_and_boosting(verbs, stays):
    fight = facing("cb_ghostweave")
    for verb in verbs:
        fight.do(verb, "A")
    assert "invisible" in statuses(fight, "A")
    end_turns(fight, 1)
    assert ("invisible" in statuses(fight, "A")) == stays


@item("ms_active_camouflage")
def test_invisible_until_damaged():
    fight = facing("ms_active_camouflage", target=ARMED)
    use(fight, "ms_active_camouflage")
    end_turns(fight, 1)
    shoot(fight, "B", "A", "Invade", force="hit")
    assert ("invisible" in statuses(fight, "A"), fight.sheet("A").heat) == (True, 4)
    shoot(fight, "B", "A", force="hit")
    assert "invisible" not in statuses(fight, "A")


@item("mf_metalmark:core", "cb_universal_compatibility")
@pytest.mark.parametrize(("face", "used"), [(19, 1), (20, 0)])
def test_a_core_power_cloaks_and_restores(face, used):
    fight = facing("mf_metalmark:core", "cb_universal_compatibility", hp=3, max_hp=20, heat=5)
    use(fight, "mf_metalmark:core", dice={"effect": [face]})
    end_turns(fight, 4)
    sheet = fight.sheet("A")
    assert (sheet.statuses, sheet.hp, sheet.heat, sheet.features[0].used) == (("invisible",), 20, 0, used)


@item("mf_gorgon:t1")
def test_two_reactions_in_a_turn():
    dodge = {"use": {"kind": "activated", "cost": "reaction"}}
    fight = facing("mf_gorgon:t1", *(dodge | {"name": name} for name in "XYZ"))
    use(fight, "X")
    use(fight, "Y")
    assert "already taken a reaction" in fight.refusal("use", "A", ability="Z")


@item("mf_napoleon:t1")
def test_bracing_takes_one_damage():
    fight = facing("mf_napoleon:t1", reactions="always", target={"weapons": [gun("9")]})
    end_turns(fight, 1)
    shoot(fight, "B", "A")
    assert (fight.sheet("A").hp, statuses(fight, "A")) == (19, {"braced"})


@item("mf_tortuga:core")
def test_two_overwatches_a_round_at_threat_3_hold_their_targets():
    others = {"C": foe(0, 3), "D": foe(-3)}
    fight = facing("mf_tortuga:core", distance=3, weapons=[GUN], reactions="always", others=others)
    use(fight, "mf_tortuga:core")
    for name, step in (("C", [0, 4]), ("D", [-4, 0]), ("B", [4, 0])):
        end_turns(fight, 1)
        fight.do("move", name, path=[step], dice=HIT)
        assert statuses(fight, name) == (set() if name == "B" else {"immobilized"})


@item("mf_monarch:core")
def test_missiles_reach_everyone_chosen():
    fight = facing("mf_monarch:core", distance=20, others={"C": foe(0, 15), "D": foe(3)})
    use(fight, "mf_monarch:core", targets=["B", "C"], dice={"damage": [3], "check": [1, 20]})
    assert [fight.sheet(each).hp for each in "BCD"] == [33, 36, 40]


@item("mf_pegasus:core")
def test_a_point_of_damage_that_nothing_lessens():
    proof = {
        "armor": 3,
        "abilities": [{"name": "Proof", "do": [{"kind": "grant", "trait": "immune_to_damage"}]}],
    }
    fight, fire = facing("mf_pegasus:core", target=proof), {"option": "Fire Omnigun", "target": "B"}
    for shots in (1, 3):
        for _ in range(shots):
            use(fight, "mf_pegasus:core", **fire)
        assert fight.refusal("use", "A", ability="mf_pegasus:core", **fire)
        end_turns(fight, 2)
        if shots == 1:
            use(fight, "mf_pegasus:core")
    assert fight.sheet("B").hp == 36


@item("mf_goblin:core")
def test_a_passenger_has_hard_cover():
    fight = facing("mf_goblin:core", size=0.5, target=ARMED, others={"P": built(-1, 0)})
    use(fight, "mf_goblin:core", target="P")
    end_turns(fight, 2)
    assert odds(fight, "B", "A").modifier("cover") == -2


@item("ms_comp_con_class_assistant_unit")
def test_a_mech_fights_on_in_the_same_activation_as_its_pilot():
    key = "ms_comp_con_class_assistant_unit"
    fight = lancer(turns=None, A=built(0, 0, key, weapons=[GUN]), B=foe(4))
    fight.do("activate", "A")
    use(fight, key)
    fight.do("dismount", "A", at=[0, 1])
    end_turns(fight, 1)
    while fight.state.turn.round == 1:
        if fight.state.turn.active is None:
            fight.do("activate", "B")
        end_turns(fight, 1)
    fight.do("activate", "A")
    assert shoot(fight).attack["hit"]
    end_turns(fight, 1)
    assert fight.sheet(fight.state.turn.active).kind == "pilot"


@item("ms_sekhmet_class_nhp")
def test_a_berserk_mech_skirmishes_for_free_and_cannot_shoot():
    fight = facing("ms_sekhmet_class_nhp", distance=1, weapons=[GUN, BLADE])
    use(fight, "ms_sekhmet_class_nhp")
    assert no_shot(fight)
    shoot(fight, weapon="blade", dice={"attack": [20], "damage": [1, 1], "bonus_damage": [3, 3]})
    assert (fight.sheet("B").hp, fight.sheet("A").turn.spent) == (36, 0)
    end_turns(fight, 2)
    use(fight, "ms_sekhmet_class_nhp#2")
    assert statuses(fight, "A") == {"stunned"}


@item("ms_cable_winch_system")
def test_a_cable_needs_a_failed_save():
    for dice in (PASSES, FAILS):
        fight = facing("ms_cable_winch_system", distance=1)
        use(fight, "ms_cable_winch_system", target="B", dice=dice)
        assert bool(fight.state.lasting) == (dice is FAILS)


@item("ms_stuncrown")
def test_a_flash_calls_for_two_saves_of_enemies():
    fight = facing("ms_stuncrown", distance=3, others={"P": built(0, 1), "C": foe(0, -4)})
    use(fight, "ms_stuncrown", dice={"check": [1, 20]})
    assert [statuses(fight, each) for each in "BPC"] == [{"jammed"}, set(), set()]


@item("ms_emp_pulse")
def test_a_pulse_stuns_its_user_always_and_others_once():
    fight = facing("ms_emp_pulse", distance=1)
    for others in ({"stunned"}, set()):
        use(fight, "ms_emp_pulse", dice=FAILS)
        assert (statuses(fight, "A"), statuses(fight)) == ({"stunned"}, others)
        end_turns(fight, 4)


@item("ms_lightning_generator")
def test_lightning_is_stronger_and_automatic_in_the_danger_zone():
    fight = facing("ms_lightning_generator", distance=1, heat=2, target={"armor": 1})
    use(fight, "ms_lightning_generator")
    assert fight.sheet("B").hp == 39
    end_turns(fight, 2)
    assert (fight.sheet("B").hp, fight.sheet("A").heat) == (35, 4)
    assert fight.refusal("use", "A", ability="ms_lightning_generator")


@item("ms_flak_launcher")
def test_flak_grounds_a_flier_unharmed():
    fight = facing("ms_flak_launcher", target={"flies": True, "altitude": 6}, others={"C": foe(0, 3)})
    assert fight.refusal("use", "A", ability="ms_flak_launcher", target="C")
    use(fight, "ms_flak_launcher", target="B", dice=FAILS)
    assert (fight.unit("B").altitude, fight.sheet("B").hp, statuses(fight)) == (0, 40, {"slowed"})
    end_turns(fight, 2)
    assert fight.refusal("fly", "B", altitude=1)


@item("ms_clamp_bombs")
@pytest.mark.parametrize(("last", "left"), [(7, [33, 36]), (8, [40, 40])])
def test_bombs_burst_unless_shaken_off(last, left):
    fight = fight_of(A=built(0, 0, "ms_clamp_bombs"), B=foe(4, armor=2), C=foe(7, 1))
    use(fight, "ms_clamp_bombs", target="B", dice=FAILS)
    end_turns(fight, 1)
    fight.do("move", "B", path=row(5, last))
    fight.do("end_turn", dice={"damage": [4]})
    assert [fight.sheet(each).hp for each in "BC"] == left


@item("ms_plasma_gauntlet")
@pytest.mark.parametrize(("dice", "after"), [(FAILS, (30, {"prone"}, 15)), (PASSES, (35, set(), 13))])
def test_a_gauntlet_heats_and_stuns_its_user(dice, after):
    assert facing("ms_plasma_gauntlet", distance=1).refusal(
        "use", "A", ability="ms_plasma_gauntlet", target="B"
    )
    fight = facing("ms_plasma_gauntlet", distance=1, heat=10, heat_cap=20)
    use(fight, "ms_plasma_gauntlet", target="B", dice=dice | {"damage": [1, 2, 3, 4]})
    assert (fight.sheet("B").hp, statuses(fight), fight.sheet("A").heat) == after
    assert statuses(fight, "A") == {"stunned"}


def led(*ranks, orders="always"):
    return facing(*ranks, target=ARMED, others={"P": built(0, 1, weapons=[GUN], orders=orders)})


@item("t_leader:1")
def test_three_dice_each_give_accuracy_once():
    fight = led("t_leader:1")
    for _ in range(3):
        use(fight, "t_leader:1", target="P")
        end_turns(fight, 1)
        assert [
            shoot(fight, "P").attack["modifier"],
            shoot(fight, "P", weapon="Invade", dice={"attack": [1]}).attack["modifier"],
        ] == [1, 0]
        end_turns(fight, 2)
    assert "has 0" in fight.refusal("use", "A", ability="t_leader:1", target="P")
    rest = game("lancer")._rests()[0]
    rested = taken(game("lancer"), rest, fight.sheet("A"), {}, by_gm=True)
    assert rested.ability_usage["counter:command dice"].used == 2


@item("t_leader:2")
def test_a_die_is_given_as_an_ally_starts_and_can_be_returned():
    fight = led("t_leader:1", "t_leader:2")
    end_turns(fight, 1)
    assert fight.sheet("A").ability_usage["counter:command dice"].used == 1
    use(fight, "Return the die", "P")
    assert "has Command dice 5 of 5" in fight.log()[-1]


@item("t_leader:3")
def test_a_die_can_add_damage_or_take_it_off():
    fight = led("t_leader:1", "t_leader:3", orders="ask")
    use(fight, "t_leader:1", target="P")
    end_turns(fight, 1)
    shoot(fight, "P")
    fight.do("answer", choice="yes", dice={"damage": [1], "bonus_damage": [4]})
    assert (fight.sheet("B").hp, fight.state.lasting) == (35, {})
    end_turns(fight, 2)
    use(fight, "t_leader:1", target="P")
    end_turns(fight, 2)
    shoot(fight, "B", "P", dice={"damage": [6]})
    fight.do("answer", choice="yes", dice={"effect": [4]})
    assert fight.sheet("P").hp == 18


def test_a_die_is_not_offered_for_a_hit_that_deals_no_damage():
    fight = facing("t_leader:1", "t_leader:3", others={"P": built(3, 0, side="players", orders="ask")})
    use(fight, "t_leader:1", target="P")
    end_turns(fight, 1)
    shoot(fight, "P", weapon="Grapple")
    assert (fight.state.prompt, len(fight.state.lasting)) == (None, 1)


@item("mf_iskander:t0")
def test_one_grenade_or_mine_a_round_goes_further():
    key, boom = "charges", [{"kind": "damage", "amount": "3"}]
    charge = {"item": key, "use": {"kind": "activated"}}
    grenade = charge | {"name": "Grenade", "choose": [{"kind": "area", "range": 5}], "do": boom}
    laid = charge | {
        "name": "Mine",
        "choose": [{"kind": "hex"}],
        "do": [{"kind": "trap", "secret": True, "do": boom}],
    }
    fight = facing("mf_iskander:t0", grenade, laid, distance=15)
    use(fight, key, aim=[15, 0])
    assert fight.sheet("B").hp == 37
    mine = {"ability": key, "option": "Mine", "aim": [0, 12]}
    assert "no uses left" in fight.refusal("use", "A", **mine)
    end_turns(fight, 2)
    fight.do("use", "A", **mine)


@item("mf_lancaster:t2")
def test_shared_repairs_can_be_withheld():
    hurt = built(1, 0, hp=5, max_hp=20, repairs=0)
    fight = fight_of(P=hurt, A=built(0, 0, "mf_lancaster:t2"), B=foe(9))
    use(fight, "mf_lancaster:t2")
    assert "epair" in fight.refusal("stabilize", "P", first="repair")
