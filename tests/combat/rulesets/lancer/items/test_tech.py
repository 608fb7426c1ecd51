"""Invade options and other tech actions."""

import pytest

from combat.engine.fog.knowledge import seen_units
from combat.engine.scene import Scene
from tests.combat.rulesets.lancer.fights import (
    GUN,
    HIT,
    area,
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
from tests.support.fights import PLAYER
from tests.support.lancer_items import built, fight_of, item

ARMED = {"weapons": [GUN], "heat_cap": 20}


@item("ms_neurospike")
def test_an_invade_option_keeps_the_heat_and_replaces_the_conditions():
    fight = facing("ms_neurospike", target=ARMED)
    assert "Choose one of" in fight.refusal("attack", "A", weapon="Invade", option="Tea", target="B")
    invade(fight, "Shrike Code")
    assert (fight.sheet("B").heat, statuses(fight)) == (2, set())
    assert "must differ" in fight.refusal("attack", "A", weapon="Invade", option="Mirage", target="B")
    end_turns(fight, 1)
    shoot(fight, "B", "A")
    end_turns(fight, 2)
    shoot(fight, "B", "A")
    assert fight.sheet("B").heat == 4


@item("ms_neurospike")
def test_a_pattern_is_one_attack_for_the_heat_that_attacking_costs():
    fight = facing("ms_neurospike", target={"weapons": [area("line", 5)]}, others={"P": built(2)})
    invade(fight, "Shrike Code")
    end_turns(fight, 2)
    assert len(shoot(fight, "B", "A")["attacks"]) == 2
    assert fight.sheet("B").heat == 4


@item("ms_neurospike")
def test_only_the_chosen_ally_is_invisible_to_the_target():
    fight = facing("ms_neurospike", target=ARMED, others={"P": built(0, 1)})
    invade(fight, "Mirage")
    fight.do("answer", choice="P")
    end_turns(fight, 2)
    assert odds(fight, "B", "P").attack["chance"] == pytest.approx(odds(fight, "B", "A").attack["chance"] / 2)
    end_turns(fight, 1)
    assert not fight.state.lasting


@item("t_hacker:1")
@pytest.mark.parametrize(("answer", "heat"), [("option:Take 2 heat", 4), ("option:Be pushed 3", 2)])
def test_the_target_chooses_heat_or_a_push_when_lock_on_is_consumed(answer, heat):
    fight = facing("t_hacker:1", target={"statuses": ["lock_on"]})
    invade(fight, "")
    assert fight.state.prompt.unit == "B"
    fight.do("answer", choice=answer)
    if heat == 2:
        fight.do("answer", "A", choice="7,0")
    assert (fight.sheet("B").heat, fight.unit("B").at.q) == (heat, 7 if heat == 2 else 4)
    end_turns(fight, 2)
    invade(fight, "")
    assert fight.state.prompt is None


@item("t_hacker:2")
def test_three_faults_last_until_they_are_mended():
    fight = facing("t_hacker:2", target={"npc": None, "heat_cap": 20})
    fight.do("full_tech", "A")
    invade(fight, "Jam Cockpit")
    invade(fight, "Hack./Slash")
    fight.do("overcharge", "A")
    invade(fight, "Disable Life Support")
    end_turns(fight, 1)
    assert "dismounted" in fight.refusal("dismount", "B", at=[5, 0])
    assert "tech actions" in fight.refusal("lock_on", "B", target="A")
    use(fight, "t_hacker:2", "B", PASSES, option="End Disable Life Support")
    fight.do("shut_down", "B")
    assert [each.name for each in fight.state.lasting.values()] == ["Jam Cockpit"]


@item("t_hacker:3")
def test_burn_equals_the_targets_heat():
    fight = facing("t_hacker:3", target={"heat": 4})
    use(fight, "t_hacker:3", target="B")
    assert (fight.sheet("B").hp, fight.sheet("B").burn) == (36, 4)


@item("ms_hunter_logic_suite")
def test_prey_cannot_see_its_stalker_until_it_hurts_it_or_come_closer_when_afraid():
    fight = facing("ms_hunter_logic_suite", target=ARMED, others={"P": built(0, 1)})
    fight.do("full_tech", "A")
    invade(fight, "Stalk Prey")
    invade(fight, "Terrify")
    end_turns(fight, 2)
    halved = pytest.approx(odds(fight, "B", "P").attack["chance"] / 2, abs=1e-3)
    assert odds(fight, "B", "A").attack["chance"] == halved
    assert fight.refusal("move", "B", path=[[3, 0]])
    assert statuses(fight) == {"impaired"}
    shoot(fight, "B", "A", force="hit")
    assert [each.name for each in fight.state.lasting.values()] == ["Terrify"]


@item("ms_h0r_os_system_upgrade_i")
def test_a_target_is_walked_away_or_jammed_once():
    fight = facing("ms_h0r_os_system_upgrade_i", target=ARMED, others={"C": foe(4, 1)})
    invade(fight, "Eject Power Cores")
    assert (statuses(fight), fight.sheet("B").hp, fight.sheet("C").hp) == ({"jammed"}, 40, 38)
    end_turns(fight, 3)
    assert fight.refusal("attack", "A", weapon="Invade", option="Eject Power Cores", target="B")
    invade(fight, "Puppet System")
    fight.do("answer", "A", choice="8,0")
    assert fight.unit("B").at.q == 8


def test_a_script_can_say_where_a_target_is_walked():
    key = "ms_h0r_os_system_upgrade_i"
    for step, fields in (
        ("attack", {"weapon": "Invade", "aim": [8, 0]}),
        ("use", {"ability": key, "path": [[5, 0], [6, 0], [7, 0], [8, 0]]}),
    ):
        fight = facing(key, target=ARMED)
        fight.do(step, "A", option="Puppet System", target="B", dice={"attack": [15]}, **fields)
        assert fight.unit("B").at == (8, 0)


@item("ms_beckoner")
def test_places_are_swapped_and_neighbours_are_summoned():
    fight = facing("ms_beckoner", distance=6, target=ARMED, others={"C": foe(9, size=0.5)})
    fight.do("full_tech", "A")
    invade(fight, "Summon")
    assert (fight.unit("C").at.q, fight.unit("A").at.q) == (7, 0)
    invade(fight, "Beckon", dice={"damage": [3]})
    assert (fight.unit("A").at.q, fight.unit("B").at.q, fight.sheet("A").hp) == (6, 0, 15)
    end_turns(fight, 3)
    invade(fight, "Beckon", "C")
    assert fight.unit("A").at.q == 6


@item("ms_smite")
def test_smiting_stuns_once_and_searing_counts_neighbours():
    fight = facing("ms_smite", distance=1, target=ARMED, others={"C": foe(2), "D": foe(1, 1, size=0.5)})
    fight.do("full_tech", "A")
    invade(fight, "Smite", dice=FAILS | {"damage": [2]})
    invade(fight, "Sear", dice={"damage": [2]})
    assert (statuses(fight), fight.sheet("B").heat, fight.sheet("A").hp) == ({"stunned"}, 8, 16)
    end_turns(fight, 4)
    invade(fight, "Smite", dice=FAILS)
    assert not statuses(fight)


@item("ms_viral_logic_suite")
def test_a_crowd_is_slowed_until_it_parts_and_moving_costs_heat():
    fight = facing("ms_viral_logic_suite", target=ARMED, others={"C": foe(4, 1)})
    fight.do("full_tech", "A")
    invade(fight, "Logic Bomb", dice=FAILS)
    invade(fight, "Banish")
    end_turns(fight, 2)
    assert statuses(fight, "C") == {"slowed"}
    fight.do("move", "B", path=row(5, 8))
    end_turns(fight, 3)
    assert (fight.sheet("B").heat, statuses(fight, "C")) == (10, set())


@item("ms_aggressive_system_sync")
def test_heat_for_keeping_away_and_for_keeping_company():
    key = "ms_aggressive_system_sync"
    fight = facing(key, target=ARMED)
    use(fight, key, target="B", option="Chains of Prometheus")
    end_turns(fight, 3)
    use(fight, key, "B", PASSES)
    end_turns(fight, 1)
    assert fight.sheet("B").heat == 6
    fight = facing(key, target=ARMED, others={"C": foe(5)})
    use(fight, key, target="B", option="Excommunicate")
    end_turns(fight, 2)
    fight.do("move", "B", path=[[4, 1]])
    assert (fight.sheet("B").heat, fight.sheet("C").heat) == (3, 3)


@item("ms_metafold_carver")
def test_a_target_is_drawn_closer_unless_the_hex_is_taken_or_leaves_the_field():
    fight = facing("ms_metafold_carver", distance=8, target=ARMED, others={"C": foe(3, size=0.5)})
    fight.do("full_tech", "A")
    invade(fight, "Ophidian Trek", dice={"effect": [4]})
    assert fight.unit("B").at.q == 8
    invade(fight, "Ophidian Trek", dice={"effect": [2]})
    assert tuple(fight.unit("B").at) == (5, 0)
    end_turns(fight, 3)
    invade(fight, "Fold Space")
    assert statuses(fight) == {"absent"}
    end_turns(fight, 2)
    assert not statuses(fight)


@item("ms_law_of_blades")
def test_an_enemy_is_made_to_attack_as_its_reaction():
    fight = facing("ms_law_of_blades", target=ARMED, others={"C": foe(5)})
    use(fight, "ms_law_of_blades", target="B", option="Predator/Prey Concepts")
    fight.do("answer", "A", choice="C", dice=HIT | {"damage": [4]})
    assert (fight.sheet("C").hp, len(fight.sheet("B").round.reactions)) == (36, 1)
    end_turns(fight, 3)
    use(fight, "ms_law_of_blades", target="B", option="Slave Systems")
    fight.do("answer", "A", choice="option:Ram", dice=HIT)
    assert statuses(fight, "C") == {"prone"}


@item("ms_markerlight")
def test_a_marked_target_has_no_soft_cover_and_one_hit_becomes_critical():
    covered = {"abilities": [{"name": "Smoke", "do": [{"kind": "grant", "trait": "cover"}]}]}
    fight = facing("ms_markerlight", target=covered, others={"P": built(0, 1, weapons=[GUN])})
    use(fight, "ms_markerlight", target="B")
    assert (fight.sheet("B").heat, statuses(fight)) == (2, {"lock_on"})
    end_turns(fight, 1)
    first = shoot(fight, "P", dice={"attack": [10], "accuracy": [1], "damage": [1, 5]})
    assert (first.attack["modifier"], fight.sheet("B").hp) == (1, 35)
    fight.do("overcharge", "P")
    second = shoot(fight, "P", dice={"accuracy": [1], "damage": [1, 5]})
    assert (second.attack["modifier"], fight.sheet("B").hp) == (-1, 34)


@item("ms_tracking_bug")
def test_a_tracked_target_is_known_until_it_mends_itself():
    fight = facing("ms_tracking_bug", target={"statuses": ["invisible"]}, weapons=[GUN])
    fight.do("attack", "A", weapon="Tracking Bug", target="B", force="hit")
    assert any("HP 40" in line for line in fight.log(PLAYER))
    assert odds(fight).attack["chance"] > 0.5
    end_turns(fight, 1)
    assert "cannot hide" in fight.refusal("hide", "B")
    use(fight, "ms_tracking_bug", "B", PASSES)
    fight.do("hide", "B")


@item("ms_tracking_bug")
def test_a_tracked_target_is_seen_behind_a_wall():
    drawing = """
        A . . B .
         . # # . .
        . . . . .
    """
    places = {"A": built(0, 0, "ms_tracking_bug"), "B": foe(0)}
    units = {name: {key: each for key, each in unit.items() if key != "at"} for name, unit in places.items()}
    fight = lancer(drawing, turns=["A", "B"], fog="sight", **units)
    use(fight, "ms_tracking_bug", target="B")
    end_turns(fight, 1)
    fight.do("move", "B", path=[[3, 1], [2, 2]])
    assert "B" in fight.view(PLAYER).units
    use(fight, "ms_tracking_bug", "B", PASSES)
    assert "B" not in seen_units(Scene(fight.ruleset, fight.state), "players")


@item("ms_eye_of_horus")
def test_the_hidden_and_invisible_are_plain_within_sensors():
    unseen = {"statuses": ["hidden", "invisible"]}
    fight = facing("ms_eye_of_horus", target=unseen, weapons=[gun(range=20)], others={"C": foe(12, **unseen)})
    use(fight, "ms_eye_of_horus")
    assert odds(fight).attack["chance"] > 0.5
    assert "Hidden" in no_shot(fight, target="C")
    use(fight, "Read an enemy", target="B")
    assert "HP 40, Evasion 8" in fight.log(PLAYER)[-1]


@item("ms_osiris_class_nhp")
def test_each_hit_goes_a_stage_further():
    fight, found = facing("ms_osiris_class_nhp", target=ARMED), []
    for _ in range(6):
        use(fight, "ms_osiris_class_nhp", target="B")
        found.append(statuses(fight))
        end_turns(fight, 2)
    assert found == [set(), {"slowed", "impaired"}, {"stunned"}, set(), set(), {"slowed", "impaired"}]


@item("ms_sisyphus_class_nhp")
def test_two_rolls_are_noted():
    fight = facing("ms_sisyphus_class_nhp")
    use(fight, "ms_sisyphus_class_nhp", dice={"effect": [3, 19]})
    assert [each.value for each in fight.state.lasting.values()] == [3, 19]


@item("ms_metahook")
def test_a_link_reminds_of_shared_conditions():
    fight = facing("ms_metahook", others={"P": built(0, 1)})
    use(fight, "ms_metahook", target="P")
    end_turns(fight, 2)
    fight.do("lock_on", "B", target="P")
    assert "Copy heat" in fight.log(PLAYER)[-1]


@item("mf_minotaur:core")
def test_a_maze_stuns_until_an_ever_easier_save():
    fight = facing("mf_minotaur:core")
    use(fight, "mf_minotaur:core", target="B")
    for _ in range(4):
        assert statuses(fight) == {"stunned"}
        end_turns(fight, 1)
        fight.do("end_turn", dice={"check": [10], "accuracy": [1] * 3})
    assert not statuses(fight)


@item("mf_minotaur:core")
def test_a_tech_hit_can_be_followed_by_a_worse_condition():
    fight = facing("mf_minotaur:core")
    follow = {"ability": "mf_minotaur:core", "option": "Metafold Maze", "target": "B"}
    assert fight.refusal("use", "A", **follow)
    invade(fight, "")
    fight.do("use", "A", **follow)
    assert statuses(fight) == {"impaired", "slowed", "immobilized"}


@item("t_spotter:1")
def test_an_adjacent_ally_rolls_twice_when_it_consumes_lock_on():
    fight = fight_of(
        P=built(0, 1, weapons=[GUN]), A=built(0, 0, "t_spotter:1"), B=foe(4, statuses=["lock_on"])
    )
    once = odds(fight, "P", consume_lock=False, modifier=1).attack["chance"]
    assert odds(fight, "P").attack["chance"] == pytest.approx(1 - (1 - once) ** 2, abs=1e-3)
    assert shoot(fight, "P", dice={"attack": [1, 12, 1], "accuracy": [1, 1]}).attack["hit"]


@item("t_spotter:2")
@pytest.mark.parametrize("moves", [False, True])
def test_standing_still_gives_a_second_lock_on(moves):
    fight = facing("t_spotter:2", others={"C": foe(0, 4)})
    fight.do("lock_on", "A", target="B")
    assert "Armor 0, Speed 4" in fight.log(PLAYER)[-1]
    if moves:
        fight.do("move", "A", path=[[1, 0]])
    end_turns(fight, 1)
    assert ("lock_on" in statuses(fight, "C")) != moves


@item("t_spotter:3")
def test_an_ally_acts_at_once_and_uses_up_the_lock_on():
    fight = facing("t_spotter:3", others={"P": built(0, 1), "Q": built(-1, 0)})
    assert fight.refusal("use", "A", ability="t_spotter:3", target="P")
    fight.do("lock_on", "A", target="B")
    use(fight, "t_spotter:3", target="P")
    fight.do("boost", "P", path=[[0, 2]])
    assert (statuses(fight), len(fight.sheet("P").round.reactions)) == (set(), 1)
    assert fight.refusal("hide", "P")


@item("cb_the_lesson_of_the_held_image")
def test_lock_on_as_an_ally_starts_its_turn_once_a_round():
    fight = facing(
        "cb_the_lesson_of_the_held_image", others={"P": built(0, 1, weapons=[GUN]), "Q": built(0, 2)}
    )
    end_turns(fight, 1)
    assert statuses(fight) == {"lock_on"}
    shoot(fight, "P")
    end_turns(fight, 1)
    assert not statuses(fight)


@item("mf_swallowtail:t1")
def test_the_rounds_first_lock_on_shreds():
    fight = facing("mf_swallowtail:t1", others={"C": foe(0, 4)})
    fight.do("full_tech", "A")
    for target in "BC":
        fight.do("lock_on", "A", target=target)
    assert (statuses(fight), statuses(fight, "C")) == ({"lock_on", "shredded"}, {"lock_on"})
