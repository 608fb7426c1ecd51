"""S8."""

import pytest

from tests.combat.rulesets.swn.fights import attack, east, end_turns, fight, offers, refused_attack, unit


def armed(**fields):
    return fight("AB", A=unit([0, 0], "rifle", "revolver", **fields), B=unit([0, 1]))


def test_s8_drawing_is_free_with_the_attack():
    table = armed(wielding=None)
    attack(table, "revolver")
    assert table.sheet("A").wielding == "revolver"


def test_s8_drawing_alone_is_the_action():
    table = armed(wielding=None)
    table.do("draw", "A", weapon="revolver")
    assert "one action" in refused_attack(table, "revolver")


def test_s8_stowing_costs_the_action():
    table = armed()
    assert "Drop it (free) or stow it" in refused_attack(table, "revolver")
    table.do("stow", "A")
    assert "one action" in refused_attack(table, "revolver")
    end_turns(table)
    attack(table, "revolver")
    assert len(table.sheet("A").weapons) == 2


def test_s8_a_dropped_weapon_lies_on_the_hex_with_its_ammunition_until_picked_up():
    table = armed()
    attack(table, "rifle")
    table.do("drop", "A")
    assert [(item.name, item.at) for item in table.state.items] == [("Rifle", (0, 0))]
    assert "no weapon" in refused_attack(table, "rifle")
    table.do("end_turn")
    table.do("pick_up", "B")
    assert (table.state.items, table.sheet("B").held.rounds) == ((), 5)
    assert "one action" in table.refusal("attack", "B", weapon="rifle", target="A")


def test_s8_picking_up_needs_reach_and_a_free_hand():
    table = fight(A=unit([0, 0], "rifle", "revolver"), B=unit([0, 5], "knife"))
    table.do("drop", "A")
    assert "No such weapon" in table.refusal("pick_up", "B")
    attack(table, "revolver")
    assert "holding the revolver" in table.refusal("pick_up", "A")
    table.do("stow", "A")
    table.do("move", "A", path=east(1, 2))
    assert "No such weapon" in table.refusal("pick_up", "A", weapon="rifle")


def test_s8_empty_hands_have_nothing_to_drop_or_stow():
    table = armed(wielding=None)
    assert "not holding" in table.refusal("drop", "A")
    assert "not holding" in table.refusal("stow", "A")


def test_s8_anyone_can_kick_without_letting_go():
    table = armed()
    attack(table, "unarmed")
    assert table.sheet("A").wielding == "rifle"


@pytest.mark.parametrize("kind", ["suit_mech", "mech", "vehicle"])
def test_s8_built_in_weapons_are_exempt(kind):
    table = armed(kind=kind)
    assert "built in" in table.refusal("drop", "A")
    attack(table, "revolver")
    assert table.state.items == ()


def test_s8_the_table_offers_to_drop_and_draw_in_one_go():
    table = armed()
    assert offers(table)["attack:revolver"].refused is None
    plan = table.ask("plan", unit="A", offer="attack:revolver", pick={"unit": "B"})
    assert "Drops the rifle" in plan.notes[0]
    attack(table, "revolver", drop_held=plan.command["drop_held"])
    assert (table.sheet("A").wielding, table.state.items[0].name) == ("revolver", "Rifle")
