"""What is said of one unit after another is one line of the log."""

import pytest

from tests.support.fights import PLAYER, scenario

GAMES = ["skirmish", "swn", "lancer", "mecha"]
DEN = {"dormant": True, "group": "den"}


def told(table, words, *actor):
    return [line for line in table.log(*actor, last=1) if words in line]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_group_wakes_in_one_line(ruleset):
    table = scenario("A . B C D", ruleset=ruleset, turns=None, B={"group": "den"}, C={"group": "den"})
    table.do("edit_units", units=["B", "C", "D"], dormant=True)
    table.do("edit_units", units=["B", "C", "D"], dormant=False)
    assert told(table, "the fight", PLAYER) == ["B, C and D join the fight."]


def test_a_line_names_and_counts_only_the_units_that_its_reader_knows_of():
    far = {key: DEN | {"at": [9, -index]} for index, key in enumerate("DEFGH")}
    near = {"B": {"at": [1, 0]}, "C": {"at": [2, 0]}}
    table = scenario(ruleset="swn", fog="sight", A={"at": [0, 0], "sight_range": 3}, **near, **far)
    table.do("edit_units", units=list("BCDEFGH"), dormant=True)
    table.do("edit_units", units=list("BCDEFGH"), dormant=False)
    assert told(table, "the fight") == ["B and C join the fight.", "D, E, F and 2 others join the fight."]
    assert told(table, "the fight", PLAYER) == ["B and C join the fight."]


@pytest.mark.parametrize("ruleset", GAMES)
def test_passed_turns_are_one_line_and_the_turn_that_follows_keeps_its_own(ruleset):
    squad = {key: {"group": "g"} for key in "BCD"}
    table = scenario("A . . . . B C D E", ruleset=ruleset, turns=list("ABCDE"), **squad)
    table.do("pass", group="g")
    table.do("end_turn")
    assert table.log(PLAYER, last=1) == ["B, C and D pass.", "E's turn."]


def test_initiative_is_one_line():
    table = scenario("A . B C", ruleset="mecha", turns=None)
    assert [line for line in table.log() if "initiative" in line] == ["A, B and C roll initiative."]
