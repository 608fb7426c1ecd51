"""The GM puts a mech's pilot on foot, or back inside."""

from combat.engine.turns import has_turn_left
from tests.combat.rulesets.lancer.fights import lancer, mech


def duel():
    return lancer(turns=None, A=mech(0, max_structure=4), B=mech(8))


def test_a_pilot_has_a_turn_left_only_if_the_mech_had():
    for acted in (False, True):
        fight = duel()
        if acted:
            fight.do("activate", "A")
            fight.do("end_turn")
        fight.do("edit_unit", "A", aboard=None)
        assert "unmanned" in fight.sheet("A").statuses
        assert has_turn_left(fight.scene, fight.unit("A-pilot")) != acted


def test_they_can_be_put_back_from_any_distance_with_their_wounds():
    fight = duel()
    fight.do("edit_unit", "A", aboard=None)
    fight.do("place", "A-pilot", at=[5, 5])
    fight.do("damage", units=["A-pilot"], amount="2")
    assert "empty machine" in fight.refusal("edit_unit", "A-pilot", aboard="B")
    fight.do("edit_unit", "A-pilot", aboard="A")
    assert ([*fight.state.units], fight.sheet("A").pilot.wounds) == (["A", "B"], 2)
