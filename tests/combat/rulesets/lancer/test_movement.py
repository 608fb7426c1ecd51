"""Moving, engagement, flight, falling and Overwatch."""

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    HIT,
    MISS,
    area,
    end_turns,
    gun,
    in_turns,
    lancer,
    mech,
    odds,
    row,
    shoot,
    targets,
)

ALONE = ["A"]


def test_a_move_can_be_split_round_an_action():
    fight = in_turns(A=mech(0, weapons=[GUN]), B=mech(9))
    fight.do("move", "A", path=row(1, 3))
    shoot(fight)
    assert "has 1" in fight.refusal("move", "A", path=row(4, 5))
    fight.do("move", "A", path=row(4, 4))
    assert "no movement left" in fight.refusal("move", "A", path=row(5, 5))


def test_boost_moves_again_once_and_may_be_split_too():
    fight = in_turns(A=mech(0))
    fight.do("move", "A", path=row(1, 4))
    assert "costs 5" in fight.refusal("boost", "A", path=row(5, 9))
    fight.do("boost", "A", path=row(5, 7))
    fight.do("move", "A", path=row(8, 8))
    assert "must differ" in fight.refusal("boost", "A", path=row(9, 9))


def test_difficult_terrain_costs_double_unless_flying():
    assert "costs 5" in lancer("A w ~ .", turns=ALONE).refusal("move", "A", path=row(1, 3))
    lancer("A w ~ # .", turns=ALONE, A=mech(flies=True)).do("move", "A", path=row(1, 4))


@pytest.mark.parametrize(("own", "other", "stops"), [(1, 1, True), (0.5, 1, True), (1, 0.5, False)])
def test_engaging_an_equal_or_larger_hostile_ends_the_movement(own, other, stops):
    fight = in_turns(A=mech(0, size=own), B=mech(3, -1, size=other))
    if stops:
        planned = fight.preview({"do": "move", "unit": "A", "path": row(1, 4)})
        assert (planned.path[-1], planned.cost) == ((2, 0), 2)
        assert "becomes engaged with B" in planned.notes[-1]
        fight.do("move", "A", path=row(1, 4))
        assert fight.unit("A").at == (2, 0)
        assert "no movement left" in fight.refusal("move", "A", path=row(3, 3))
        fight.do("boost", "A", path=row(3, 5))
    else:
        fight.do("move", "A", path=row(1, 4))


def test_smaller_hostiles_and_allies_can_be_passed_but_not_stood_on():
    fight = lancer("A B P . C .", B=mech(size=0.5), A=mech(speed=9))
    assert "occupied" in fight.refusal("move", "A", path=row(1, 1))
    fight.do("move", "A", path=row(1, 3))
    assert "C is in the way" in fight.refusal("move", "A", path=row(4, 5))


def test_disengage_ignores_engagement_and_reactions_for_the_turn():
    fight = in_turns(A=mech(0), B=mech(-1, orders="ask", weapons=[BLADE]), C=mech(3, -1))
    fight.do("disengage", "A")
    assert fight.do("move", "A", path=row(1, 4))["prompt"] is None
    fight.do("end_turn")
    assert not fight.sheet("A").turn.disengaged


@pytest.mark.parametrize(("face", "hp"), [(9, 5), (10, 10)])
def test_dangerous_terrain_is_checked_once_a_round(face, hp):
    fight = lancer("A ! ! . !", turns=ALONE)
    assert len(fight.do("move", "A", path=row(1, 4), dice={"check": [face]})["checks"]) == 1
    assert (fight.sheet("A").hp, fight.unit("A").at) == (hp, (4, 0))
    assert fight.do("end_turn")["checks"] == []
    assert len(fight.do("end_turn", dice={"check": [20]})["checks"]) == 1


def test_a_path_through_danger_says_so_and_offers_the_way_round():
    fight = lancer("A ! .\n . . .", turns=ALONE)
    plan = fight.ask("plan", unit="A", offer="move", pick={"hex": [2, 0]})
    assert "Dangerous terrain" in plan.notes[0]
    assert [list(at) for at in plan.alternatives[0].command["path"]] == [[0, 1], [1, 1], [2, 0]]


def test_with_no_way_round_it_offers_to_stop_short():
    plan = lancer("A . ! .", turns=ALONE).ask("plan", unit="A", offer="move", pick={"hex": [3, 0]})
    assert [(each.label, len(each.command["path"])) for each in plan.alternatives] == [("Stop short", 1)]


@pytest.mark.parametrize(("levels", "damage"), [(2, 0), (3, 3), (5, 3), (6, 6), (9, 9), (15, 9)])
def test_falling_off_a_ledge(levels, damage):
    fight = lancer("A . .", map={"hexes": [{"at": [0, 0], "elevation": levels}]}, A=mech(armor=4))
    fight.do("move", "A", path=row(1, 2))
    assert (fight.sheet("A").hp, fight.unit("A").at) == (10 - damage, (2, 0))


def test_knocked_off_a_ledge_or_into_danger():
    fight = lancer("A B !", map={"levels": ["3 3 0"]}, A=mech(weapons=[gun("0", knockback=1)]))
    shoot(fight, dice={"check": [1]})
    assert fight.sheet("B").hp == 2


@pytest.mark.parametrize("condition", ["immobilized", "stunned"])
def test_a_flier_climbs_and_falls_when_it_is_stopped(condition):
    fight = in_turns(A=mech(0, flies=True))
    assert "has 4 movement" in fight.refusal("fly", "A", altitude=5)
    fight.do("fly", "A", altitude=3)
    assert "has 1" in fight.refusal("move", "A", path=row(1, 2))
    fight.do("set_condition", units=["A"], condition=condition)
    assert (fight.unit("A").altitude, fight.sheet("A").hp) == (0, 7)


def test_a_high_flier_is_not_engaged_and_passes_over():
    fight = lancer("A B .", A=mech(flies=True, altitude=2, weapons=[GUN]))
    assert odds(fight).modifier("engaged") is None
    fight.do("move", "A", path=row(1, 2))
    assert "cannot fly" in fight.refusal("fly", "B", altitude=1)


def test_prone_crawls_cannot_boost_and_standing_takes_the_move():
    fight = in_turns(A=mech(0, statuses=["prone"]))
    assert "costs 6" in fight.refusal("move", "A", path=row(1, 3))
    assert "Prone" in fight.refusal("boost", "A", path=row(1, 1))
    fight.do("move", "A", path=row(1, 1))
    assert "whole standard move" in fight.refusal("stand", "A")
    fight.do("end_turn")
    fight.do("stand", "A")
    assert "no movement left" in fight.refusal("move", "A", path=row(2, 2))
    fight.do("boost", "A", path=row(2, 5))


def test_slowed_keeps_its_move_and_immobilized_has_none():
    fight = lancer(A=mech(0, statuses=["slowed"]), P=mech(0, 3, statuses=["immobilized"]))
    assert "Slowed" in fight.refusal("boost", "A", path=row(1, 1))
    fight.do("move", "A", path=row(1, 4))
    assert "Immobilized" in fight.refusal("move", "P", path=[[1, 3]])


@pytest.mark.parametrize("facing", range(6))
@pytest.mark.parametrize(("size", "gained"), [(2, 1), (4, 2)])
def test_an_even_size_flips_three_ways_onto_the_hex_pointed_at_for_one_movement(size, gained, facing):
    fight = in_turns(A=mech(0, size=size, facing=facing))
    before = set(fight.view().units["A"].hexes)
    (lit,) = fight.ask("aim", unit="A", offer="flip").overlays
    assert len(lit.hexes) == 3 * gained
    for at in lit.hexes:
        fight.do("flip", "A", towards=at)
        after = set(fight.view().units["A"].hexes)
        assert (at in after, len(after - before)) == (True, gained)
        assert fight.ask("offers", unit="A").budget[0].value == 3
        fight.do("undo")


def test_flipping_fits_a_gap_that_the_other_way_round_does_not():
    fight = lancer(". . .\n . . .", A=mech(1, 0, size=2, facing=4), B=mech(0, 0))
    assert "does not fit" in fight.refusal("flip", "A", towards=[0, 0])
    fight.do("flip", "A", towards=[2, 0])
    assert set(fight.view().units["A"].hexes) == {(1, 0), (2, 0), (1, 1)}
    assert "Only sizes 2 and 4" in fight.refusal("flip", "B", towards=[0, 1])


def test_a_door_costs_one_movement():
    fight = lancer("A . . . .", turns=ALONE, map={"edges": [{"at": [0, 0], "direction": 0, "kind": "door"}]})
    fight.do("door", "A", beyond=[1, 0])
    assert "has 3" in fight.refusal("move", "A", path=row(1, 4))


def watched(distance, *weapons, **watcher):
    return in_turns(
        A=mech(distance, hp=30), P=mech(-1), B=mech(0, orders="ask", weapons=list(weapons), **watcher)
    )


@pytest.mark.parametrize(
    ("distance", "weapon", "watcher", "asks"),
    [
        (1, GUN, {}, True),
        (2, GUN, {}, False),
        (3, gun(threat=3), {}, True),
        (4, gun(threat=3), {"range_bonus": 3}, False),
        (1, gun(ordnance=True), {}, False),
        (1, gun(size="superheavy"), {}, False),
        (1, GUN | {"loaded": False}, {}, False),
        (1, GUN, {"statuses": ["jammed"]}, False),
        (1, GUN, {"statuses": ["stunned"]}, False),
        (1, GUN, {"npc": True}, True),
    ],
)
def test_who_may_take_overwatch(distance, weapon, watcher, asks):
    fight = watched(distance, weapon, **watcher)
    plan = fight.ask("plan", unit="A", offer="move", pick={"hex": [distance + 1, 0]})
    assert bool(plan.provokes) == bool(fight.do("move", "A", path=[[distance + 1, 0]])["prompt"]) == asks


def test_entering_threat_draws_nothing_but_starting_again_inside_does():
    fight = watched(4, gun(threat=3))
    assert fight.do("move", "A", path=row(3, 2))["prompt"] is None
    assert fight.do("boost", "A", path=row(3, 3))["prompt"]["unit"] == "B"
    assert fight.unit("A").at == (2, 0)


def test_overwatch_is_once_a_round_and_declining_keeps_it():
    fight = watched(1, gun(threat=3))
    fight.do("move", "A", path=row(2, 2))
    fight.do("answer", choice="no")
    fight.do("move", "A", path=row(3, 3))
    fight.do("answer", choice="yes", dice=MISS)
    fight.do("end_turn")
    assert fight.do("move", "P", path=row(-2, -2))["prompt"] is None
    end_turns(fight, 2)
    assert fight.do("move", "A", path=row(4, 4))["prompt"]["unit"] == "B"


def test_one_reaction_a_turn():
    fight = in_turns(A=mech(1, weapons=[GUN]), B=mech(0, orders="ask", weapons=[BLADE]))
    fight.do("move", "A", path=row(2, 2))
    fight.do("answer", choice="yes", dice=MISS)
    assert shoot(fight)["prompt"] is None


@pytest.mark.parametrize(
    ("weapon", "ends"),
    [(gun("200"), 1), (gun("1", on_hit={"conditions": ["immobilized"]}), 1), (gun("1", knockback=3), 4)],
)
def test_overwatch_can_stop_the_move(weapon, ends):
    fight = watched(1, weapon)
    fight.do("move", "A", path=[[1, 1], [1, 2]])
    fight.do("answer", choice="yes", dice=HIT)
    assert fight.unit("A").at == (ends, 0)


def test_overwatch_offers_each_weapon_and_then_an_auxiliary():
    fight = watched(1, BLADE | {"mount": "Arm"}, gun(name="pistol", size="auxiliary", mount="Arm"))
    prompt = fight.do("move", "A", path=row(2, 2))["prompt"]
    assert [choice["label"] for choice in prompt["choices"]] == ["blade", "pistol", "Hold fire"]
    assert "Auxiliary" in fight.do("answer", choice="yes", dice=MISS)["prompt"]["text"]
    assert fight.do("answer", choice="yes", dice=MISS).attack["weapon"] == "pistol"
    assert fight.unit("A").at == (2, 0)


@pytest.mark.parametrize(
    ("weapon", "caught"), [(area("cone", 3, threat=2), ["A"]), (area("burst", 2, threat=2), ["A", "C"])]
)
def test_overwatch_places_a_pattern_clear_of_allies_if_it_can(weapon, caught):
    fight = in_turns(A=mech(2), B=mech(0, orders="ask", weapons=[weapon]), C=mech(2, -1))
    fight.do("move", "A", path=[[3, 0]])
    assert targets(fight.do("answer", choice="yes", dice=MISS)) == caught


def test_the_mover_is_shown_enemy_threat_and_others_their_own():
    fight = watched(5, gun(threat=2))
    for unit in "AB":
        (overlay,) = fight.ask("offers", unit=unit).overlays
        assert set(overlay.hexes) == set(fight.unit("B").at.within(2))


@pytest.mark.parametrize(("altitude", "size", "passes"), [(1, 1, True), (1, 2, False), (2, 2, True)])
def test_a_walker_passes_under_a_flier_that_clears_it(altitude, size, passes):
    fight = lancer(A=mech(0, size=size), B=mech(3, size=size, flies=True, altitude=altitude))
    fight.do("disengage", "A")
    if passes:
        fight.do("move", "A", path=row(1, 6))
    else:
        assert "B is in the way" in fight.refusal("move", "A", path=row(1, 6))


def slowing_watcher():
    return mech(-1, orders="always", weapons=[gun("1", threat=5, on_hit={"conditions": ["slowed"]})])


def test_a_boost_that_overwatch_slows_is_lost_and_the_standard_move_is_not():
    fight = in_turns(A=mech(0), B=slowing_watcher())
    fight.do("boost", "A", path=row(1, 4), dice=HIT)
    assert "has 4" in fight.refusal("move", "A", path=row(1, 5))
    fight.do("move", "A", path=row(1, 4))


def test_a_move_that_overwatch_slows_loses_what_a_boost_added():
    fight = in_turns(A=mech(0), B=slowing_watcher())
    fight.do("boost", "A")
    fight.do("move", "A", path=row(1, 8), dice=HIT)
    assert fight.unit("A").at == (4, 0)


def test_a_boost_leaves_the_standard_move_for_standing_up():
    fight = in_turns(A=mech(0), B=mech(9))
    fight.do("boost", "A", path=row(1, 2))
    fight.do("set_condition", units=["A"], condition="prone")
    fight.do("stand", "A")
    assert "has 2" in fight.refusal("move", "A", path=row(3, 5))


def test_engagement_that_ends_a_split_boost_leaves_the_standard_move():
    fight = in_turns(A=mech(0), B=mech(4, -1))
    fight.do("boost", "A", path=row(1, 1))
    fight.do("move", "A", path=row(2, 3))
    assert "has 4" in fight.refusal("move", "A", path=row(2, -2))
