"""What the hand tools say of healing, and the amounts that they refuse."""

import pytest

from tests.support.fights import PLAYER, scenario

GAMES = [("swn", "is healed for {}"), ("lancer", "regains {} HP"), ("mecha", "regains {} Kills")]


@pytest.mark.parametrize(("game", "words"), GAMES)
def test_healing_at_full_health_gives_the_true_figure(game, words):
    fight = scenario("A . B", ruleset=game)
    fight.do("damage", units=["A"], amount="10", heal=True)
    assert fight.log(PLAYER)[-1] == f"A {words.format(0)}."


@pytest.mark.parametrize(("game", "words"), GAMES)
def test_only_the_gm_learns_how_much_an_enemy_had_to_regain(game, words):
    fight = scenario("A . B", ruleset=game)
    fight.do("damage", units=["B"], amount="10", heal=True)
    assert fight.log(PLAYER)[-1] == f"B {words.format('up to 10')}."
    assert fight.log()[-1] == f"B in fact {words.format(0)}."


def test_healing_stops_at_what_was_lost():
    fight = scenario("A . B", ruleset="swn", A={"sheet": {"hp": 10}})
    fight.do("damage", units=["A"], amount="3")
    fight.do("damage", units=["A"], amount="10", heal=True)
    assert fight.log()[-1] == "A is healed for 3."


@pytest.mark.parametrize("amount", ["-5", "\u22125", "-1d6", "2-7"])
@pytest.mark.parametrize("heal", [False, True])
def test_a_negative_amount_is_refused_and_cannot_be_requested(amount, heal):
    fight = scenario("A . B", ruleset="swn")
    assert "cannot be negative" in fight.refusal("damage", units=["B"], amount=amount, heal=heal)
    assert "cannot be negative" in fight.refusal("damage", by=PLAYER, units=["B"], amount=amount, heal=heal)


def test_dice_that_fall_below_nothing_deal_nothing():
    fight = scenario("A . B")
    before = fight.sheet("B")
    fight.do("damage", units=["B"], amount="1d4-2", dice={"damage": [1]})
    assert fight.sheet("B") == before
