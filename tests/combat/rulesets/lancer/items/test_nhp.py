"""What the AI tag does, whichever system has it."""

import pytest

from tests.combat.rulesets.lancer.fights import GUN, end_turns, gun, offered, shoot
from tests.support.fights import PLAYER
from tests.support.lancer_items import built, fight_of, item

NHP = "ms_asura_class_nhp"


def cascades(*items, face=1, damage=None):
    weapon = gun(damage or "8")
    fight = fight_of(A=built(0, weapons=[weapon]), B=built(3, 0, *items, hp=5, max_hp=20, heat_cap=4))
    shoot(fight, dice={"check": [6], "effect": [face]})
    return "enters cascade" in str(fight.log(PLAYER))


@pytest.mark.parametrize("damage", [{"kinetic": "8"}, {"heat": "6"}])
def test_an_nhp_cascades_on_a_1_after_either_check(damage):
    assert [cascades(NHP, face=face, damage=damage) for face in (1, 2)] == [True, False]


def test_nothing_cascades_without_an_nhp_or_a_check():
    assert not cascades()
    assert not cascades("ms_comp_con_class_assistant_unit")
    assert not cascades(NHP, damage="1")


@item("t_technophile:3")
def test_a_talent_keeps_every_nhp_from_cascading():
    assert not cascades(NHP, "t_technophile:3")


@pytest.mark.parametrize("damage", [{"kinetic": "8"}, {"heat": "6"}])
@item("t_technophile:3")
def test_its_owner_is_reminded_that_a_cascade_can_be_allowed(damage):
    b = built(3, 0, "t_technophile:3", hp=5, max_hp=20, heat_cap=4)
    fight = fight_of(A=built(0, weapons=[gun(damage)]), B=b)
    shoot(fight, dice={"check": [6]})
    assert sum("choose to allow" in line for line in fight.log()) == 1


def reminders_of_talents(*items):
    """How many there have been after an attack by the pilot, two by the AI, and the start of the AI's next turn."""
    fight = fight_of(A=built(0, 0, *items, weapons=[gun("1"), gun("1", name="other")]), B=built(3))

    def so_far():
        return sum("Leave out the pilot's talents" in line for line in fight.log(PLAYER))

    shoot(fight)
    counts = [so_far()]
    end_turns(fight, 2)
    fight.do("use", "A", ability="Hand over control")
    shoot(fight, barrage=True)
    shoot(fight, weapon="other")
    counts.append(so_far())
    end_turns(fight, 2)
    return [*counts, so_far()]


@item("t_technophile:1", "ms_technophile_1")
def test_a_pilot_is_reminded_once_a_round_that_a_lesser_nhp_has_no_talents():
    ranks = [f"t_technophile:{rank}" for rank in (1, 2, 3)]
    for items in (["ms_technophile_1"], ranks[:1], ranks[:2]):
        assert reminders_of_talents(*items) == [0, 1, 2]
    assert reminders_of_talents(*ranks) == [0, 0, 0]


def test_the_roll_waits_for_the_choice_of_a_lost_part():
    b = built(3, 0, NHP, hp=5, max_hp=20, reactions="ask", weapons=[GUN, gun(name="other")])
    fight = fight_of(A=built(0, weapons=[gun("8")]), B=b)
    shoot(fight)
    fight.do("answer", choice="no", dice={"check": [3, 1]})
    fight.do("answer", choice="mount:gun", dice={"effect": [1]})
    assert "enters cascade" in str(fight.log())


def test_an_nhp_can_be_given_the_controls():
    fight = fight_of(A=built(0, 0, NHP), B=built(3, weapons=[GUN]))
    assert not [each for each in offered(fight, "B") if "Hand over" in each]
    fight.do("use", "A", ability="Hand over control")
    assert fight.sheet("A").statuses == ("self_driving",)
    assert [badge.label for badge in fight.view().units["A"].card.badges] == ["Self-driving"]
