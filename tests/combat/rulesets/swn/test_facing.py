"""S5 and S6."""

import pytest

from combat.hexes.coords import ORIGIN
from tests.combat.rulesets.swn.fights import MISS, aim, attack, fight, guard, unit
from tests.support.fights import PLAYER


@pytest.mark.parametrize("direction", range(6))
def test_s5_an_attacker_ends_facing_its_target(direction):
    table = fight(A=unit([0, 0], "rifle", facing=1), B=unit(ORIGIN.step(direction, 3)))
    attack(table, "rifle")
    assert table.unit("A").facing == direction


@pytest.mark.parametrize(("choice", "facing"), [({"keep_facing": True}, 1), ({"facing": 5}, 5)])
def test_s5_unless_it_chooses_otherwise(choice, facing):
    table = fight(A=unit([0, 0], "rifle", facing=1), B=unit([-3, 0]))
    attack(table, "rifle", **choice)
    assert table.unit("A").facing == facing


def test_s5_turning_is_free_but_only_on_ones_own_turn():
    table = fight("AB", A=unit([0, 0], "rifle"), B=unit([4, 0]))
    table.do("turn", "A", facing=3)
    table.do("move", "A", path=[[1, 0]])
    assert table.unit("A").facing == 3
    attack(table, "rifle")
    assert "not B's turn" in table.refusal("turn", "B", facing=1)


@pytest.mark.parametrize(("turns", "facing"), [(False, 0), (True, 5)])
def test_s5_a_free_attack_does_not_turn_its_maker(turns, facing):
    table = fight(A=unit([0, 1]), B=guard(orders="always"), house_rules={"free_attack_turns": turns})
    table.do("move", "A", path=[[0, 2]], dice=MISS)
    assert table.unit("B").facing == facing


def test_s5_a_three_hex_vehicle_needs_room_to_turn():
    table = fight(A=unit([0, 0], "rifle", kind="vehicle", size=2), B=unit([-1, 0]))
    assert "no room" in table.refusal("turn", "A", facing=3)
    attack(table, "rifle")
    assert table.unit("A").facing == 0


def test_s5_a_move_made_on_the_board_ends_facing_onwards_or_a_neighbouring_enemy():
    table = fight(A=unit([0, 0], facing=3), B=unit([3, 1]))
    facings = [
        table.ask("plan", unit="A", offer="move", pick={"hex": [q, 0]}).command["facing"] for q in (2, 3)
    ]
    assert facings == [0, 5]


def test_s5_a_selected_unit_shows_its_arcs():
    table = fight(A=unit([5, 0]), B=unit([0, 0]))
    arcs = {overlay.mark: set(overlay.hexes) for overlay in table.ask("offers", PLAYER, unit="B").overlays}
    assert arcs == {"": {(1, 0), (1, -1), (0, 1)}, "+2": {(0, -1), (-1, 1)}, "+4": {(-1, 0)}}


@pytest.mark.parametrize("facing", range(6))
@pytest.mark.parametrize(("turn", "bonus"), list(enumerate([0, 0, 2, 4, 2, 0])))
def test_s6_only_melee_gains_from_the_flank_and_rear(facing, turn, bonus):
    attacker = unit(ORIGIN.step(facing + turn), "knife", "revolver", wielding=None)
    table = fight(A=attacker, B=unit([0, 0], facing=facing))
    assert aim(table, "knife").attack["modifier"] == bonus
    assert aim(table, "revolver").attack["modifier"] == 0
