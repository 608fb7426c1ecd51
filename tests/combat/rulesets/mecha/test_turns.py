"""Initiative, the two actions and what they can be spent on."""

import pytest

from tests.combat.rulesets.mecha.fights import STURDY, aim, duel, part, refused, shoot

ORDER = ["A", "B"]
FLIER = {"locations": {"thruster": {}}}


def east(hexes):
    return [[q, 0] for q in range(1, hexes + 1)]


def test_initiative_is_rolled_again_each_round():
    fight = duel({"reflexes": 6, "maneuver": -2}, {"initiative": 1}, turns=None, dice={"initiative": [3, 5]})
    assert fight.state.turn.initiative == {"A": 7, "B": 6}
    fight.do("end_turn")
    fight.do("end_turn", dice={"initiative": [1, 10]})
    assert (fight.state.turn.initiative, fight.state.turn.active) == ({"A": 5, "B": 11}, "B")


def test_two_actions_a_turn_and_unused_ma_is_lost():
    fight = duel(target=STURDY, turns=ORDER)
    fight.do("move", "A", path=east(1))
    shoot(fight)
    assert "used both actions" in fight.refusal("move", "A", path=[[2, 0]])
    assert "used both actions" in refused(fight)
    fight.do("end_turn")
    fight.do("end_turn")
    shoot(fight)
    shoot(fight)


def test_a_move_pays_for_terrain_and_climbing():
    fight = duel(hexes={1: {"terrain": "woods"}, 2: {"elevation": 1}}, turns=ORDER)
    assert fight.refusal("move", "A", path=east(3)) == "That path costs 5 movement; A has 4."
    fight.do("move", "A", path=east(2))


def test_nothing_is_rationed_in_free_play():
    fight = duel(target=STURDY, distance=12)
    fight.do("move", "A", path=east(9))
    assert [shoot(fight).attack["hit"] for _ in range(3)] == [True] * 3


@pytest.mark.parametrize(("verb", "status"), [("dodge", "dodging"), ("brace", "braced")])
def test_a_dodge_or_brace_lasts_to_the_start_of_the_next_turn(verb, status):
    fight = duel(turns=ORDER)
    fight.do(verb, "A")
    assert f"already {status}" in fight.refusal(verb, "A")
    fight.do("end_turn")
    assert fight.sheet("A").statuses == (status,)
    fight.do("end_turn")
    assert fight.sheet("A").statuses == ()


def test_a_condition_that_the_gm_has_timed_outlasts_the_turn():
    fight = duel(turns=ORDER)
    fight.do("set_condition", units=["B"], condition="stunned", turns=2)
    assert fight.do("end_turn")["checks"] == []
    assert fight.sheet("B").statuses == ("stunned",)


def test_moving_or_relaxing_ends_a_brace():
    fight = duel({"statuses": ["braced", "dodging"]}, turns=ORDER)
    assert aim(fight).modifier("braced") == 1
    fight.do("move", "A", path=east(1))
    assert fight.sheet("A").statuses == ("dodging",)
    fight.do("brace", "A")
    fight.do("relax", "A")
    assert fight.sheet("A").statuses == ("dodging",)


def test_dropping_and_standing_each_take_an_action():
    fight = duel(turns=ORDER)
    fight.do("drop", "A")
    assert aim(fight).modifier("prone") == 1
    fight.do("stand", "A")
    assert (fight.sheet("A").statuses, fight.sheet("A").actions) == ((), 0)


def test_taking_off_needs_lift_and_ends_a_stance():
    assert "no wing, thruster or flight MA" in duel().refusal("fly", "A")
    fight = duel(FLIER | {"statuses": ["prone", "braced"]}, turns=ORDER)
    assert "5 levels" in fight.refusal("fly", "A", altitude=5)
    fight.do("fly", "A", altitude=4)
    assert (fight.unit("A").altitude, fight.sheet("A").statuses) == (4, ("flying",))
    assert fight.refusal("drop", "A") == "A flier cannot be prone. Land first."
    assert fight.refusal("brace", "A") == "A flier cannot be braced. Land first."
    fight.do("land", "A")
    assert (fight.unit("A").altitude, fight.sheet("A").statuses, fight.sheet("A").actions) == (0, (), 0)


def test_a_flier_passes_over_ground_and_enemies_and_pays_for_altitude():
    rugged = {1: {"terrain": "hazard"}, 3: {"terrain": "woods", "elevation": 3}}
    fight = duel({"flight_ma": 6}, distance=2, hexes=rugged, altitudes=(1, 0), turns=ORDER)
    assert "costs 5 movement; A has 4" in fight.refusal("move", "A", path=east(5), altitude=3)
    fight.do("move", "A", path=east(4), altitude=3)
    assert (fight.unit("A").at, fight.unit("A").altitude) == ((4, 0), 3)
    assert fight.view().units["A"].health == 1


def test_a_walker_cannot_change_altitude():
    assert "must take off" in duel(FLIER).refusal("move", "A", path=east(1), altitude=2)


def test_the_gm_can_put_a_unit_in_the_air_and_knock_it_down():
    fight = duel()
    fight.do("set_condition", units=["B"], condition="flying")
    assert (fight.unit("B").altitude, aim(fight).modifier("flying")) == (1, -1)
    fight.do("set_condition", units=["B"], condition="prone")
    assert (fight.unit("B").altitude, fight.sheet("B").statuses) == (0, ("prone",))


def test_an_entangled_unit_can_shoot_but_must_break_free_to_move():
    target = {"reflexes": 4, "skills": {"melee": 3}, "weapons": ["pulse laser"]}
    fight = duel(target=target, gun={"entangles": True, "damage": 0})
    shoot(fight, [1], [9])
    assert fight.sheet("B").statuses == ()
    shoot(fight)
    assert "must break free" in fight.refusal("move", "B", path=[[7, 0]])
    fight.do("attack", "B", weapon="Pulse Laser", target="A")
    assert fight.do("break_free", "B", dice={"check": [7]})["checks"] == [
        {"unit": "B", "total": 14, "passed": False}
    ]
    fight.do("break_free", "B", dice={"check": [8]})
    fight.do("move", "B", path=[[7, 0]])


def test_the_stunned_lose_their_actions_and_try_again_each_turn():
    fight = duel({"statuses": ["stunned"]}, turns=ORDER)
    assert "is stunned" in refused(fight)
    assert "comes by itself" in fight.refusal("recover", "A")
    fight.do("end_turn")
    assert fight.do("end_turn", dice={"check": [7]})["checks"] == [{"unit": "A", "total": 7, "passed": False}]
    assert "is stunned" in fight.refusal("dodge", "A")
    fight.do("end_turn")
    fight.do("end_turn", dice={"check": [6]})
    shoot(fight)


def test_in_free_play_the_stun_roll_is_made_by_hand():
    fight = duel({"statuses": ["stunned"]})
    fight.do("recover", "A", dice={"check": [1]})
    assert fight.sheet("A").statuses == ()


def test_knocking_out_the_last_enemy_wins():
    fight = duel(target={"scale": "human"}, turns=ORDER, ends_itself=True)
    shoot(fight, location=[2], knockout=True, dice={"check": [10]})
    assert fight.state.winner == "players"


def test_a_unit_that_wakes_under_another_moves_aside():
    fight = duel(target={"statuses": ["unconscious"]}, distance=1)
    fight.do("move", "A", path=east(1))
    fight.do("set_condition", units=["B"], condition="unconscious", on=False)
    assert fight.unit("B").at.distance(fight.unit("A").at) == 1


def test_each_hazard_entered_harms_a_leg():
    fight = duel(hexes={1: {"terrain": "hazard"}, 2: {"terrain": "hazard"}}, turns=ORDER)
    fight.do("move", "A", path=east(3), dice={"part": [1, 1]})
    assert (part(fight, "right_leg", "A"), fight.unit("A").at) == ((3, 0), (3, 0))


def test_a_door_costs_one_hex_of_a_move():
    fight = duel(turns=ORDER)
    fight.do("set_edge", at=[2, 0], direction=0, kind="door")
    fight.do("dodge", "A")
    fight.do("move", "A", path=east(2))
    fight.do("door", "A", beyond=[3, 0])
    fight.do("door", "A", beyond=[3, 0])
    assert "used both actions" in fight.refusal("door", "A", beyond=[3, 0])


def test_a_readied_attack_is_taken_once_on_another_turn():
    fight = duel(target=STURDY, turns=ORDER)
    fight.do("dodge", "A")
    fight.do("ready", "A", trigger="when it moves")
    fight.do("end_turn")
    shoot(fight)
    assert refused(fight) == "It is not A's turn."


def test_a_stunned_unit_loses_its_readied_action_but_the_gm_can_override():
    fight = duel(target=STURDY, turns=ORDER)
    fight.do("ready", "A")
    fight.do("end_turn")
    fight.do("set_condition", units=["A"], condition="stunned")
    assert refused(fight) == "It is not A's turn."
    shoot(fight, override=True)
