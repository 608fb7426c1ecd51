"""The opposed roll, its odds, and bursts: rule M9."""

import itertools

import pytest

from tests.combat.rulesets.mecha.fights import STURDY, aim, duel, shoot

BURSTS = ("salvo", "machinefire", "autofire")


def plan(fight, **options):
    return fight.ask("plan", unit="A", offer="attack:gun", pick={"unit": "B"}, options=options)


def test_a_tie_hits_unless_ruled_otherwise():
    assert shoot(duel(), [5], [5]).attack["hit"]
    assert not shoot(duel(), [4], [5]).attack["hit"]
    assert not shoot(duel(house_rules={"ties_hit": False}), [5], [5]).attack["hit"]
    assert shoot(duel(house_rules={"ties_hit": False}), [6], [5]).attack["hit"]


def test_tens_are_rolled_again_on_either_side():
    attack = shoot(duel({"reflexes": 2}), [10, 10, 3], [10, 10, 6]).attack
    assert (attack["total"], attack["hit"]) == (25, False)
    assert shoot(duel({"reflexes": 2}), [10, 10, 3], [10, 10, 5]).attack["hit"]


@pytest.mark.parametrize(("scale", "against"), [("mech", 9), ("powersuit", 9), ("human", 7)])
def test_defence_is_piloting_or_on_foot_dodge(scale, against):
    target = {"scale": scale, "reflexes": 6, "maneuver": -2, "skills": {"piloting": 5, "dodge": 1}}
    assert plan(duel(target=target)).attacks[0].against == f"d10 + {against}"


def test_an_immobilized_target_rolls_defence_unless_ruled_otherwise():
    prone, ruling = {"statuses": ["prone"], "reflexes": 3}, {"immobilized_roll_defence": False}
    assert not shoot(duel(target=prone), [2], [1]).attack["hit"]
    assert shoot(duel(target=prone, house_rules=ruling), [2], [9]).attack["hit"]
    assert aim(duel(target=prone, house_rules=ruling)).attack["chance"] == pytest.approx(0.9)
    assert not shoot(duel(house_rules=ruling), [2], [9]).attack["hit"]


@pytest.mark.parametrize("fire", BURSTS)
@pytest.mark.parametrize(
    ("house_rules", "hits"),
    [
        ({}, [0, 1, 2, 3, 4, 4, 4]),
        ({"bursts_hit_on_a_tie": False}, [0, 0, 1, 2, 3, 4, 4]),
        ({"ties_hit": False}, [0, 0, 2, 3, 4, 4, 4]),
    ],
)
def test_a_hit_for_each_point_of_margin_up_to_the_burst(fire, house_rules, hits):
    fight = duel(target=STURDY, distance=5, gun={"fire": fire, "burst": 4}, house_rules=house_rules)
    assert [shoot(fight, [face], [4]).attack["hits"] for face in range(3, 10)] == hits


def test_a_single_shot_hits_once_whatever_the_margin_or_burst():
    assert shoot(duel(gun={"burst": 4})).attack["hits"] == 1
    assert shoot(duel(house_rules={"bursts_hit_on_a_tie": False}), [5], [5]).attack["hits"] == 1


def test_the_gm_can_force_the_outcome():
    fight = duel(target=STURDY, gun={"fire": "autofire", "burst": 3})
    assert shoot(fight, [1], [9], force="hit").attack["hits"] == 1
    assert shoot(fight, [9], [1], force="miss").attack["hits"] == 0
    assert aim(fight, force="hit").attack["chance"] == 1


def rolls(most_tens):
    return [
        ([10] * tens + [last], 0.1 ** (tens + 1)) for tens in range(most_tens + 1) for last in range(1, 10)
    ]


@pytest.mark.parametrize(
    ("edge", "house_rules"), [(-6, {}), (3, {"bursts_hit_on_a_tie": False}), (0, {"ties_hit": False})]
)
def test_previewed_odds_agree_with_playing_out_every_roll(edge, house_rules):
    fight = duel({"reflexes": edge}, STURDY, gun={"fire": "autofire", "burst": 3}, house_rules=house_rules)
    (odds,) = plan(fight).attacks
    found = [0.0] * 4
    for (attack, first), (defence, second) in itertools.product(rolls(2), repeat=2):
        found[shoot(fight, attack, defence).attack["hits"]] += first * second
        fight.commits.pop()
    # Three tens in a row, on either side, are the 0.2% that is not played out.
    assert [share.chance for share in odds.spread] == pytest.approx(found, abs=0.002)
    assert odds.chance == pytest.approx(sum(found[1:]), abs=0.002)


@pytest.mark.parametrize("edge", [-30, -11, -10, -9, -1, 0, 1, 9, 10, 30])
def test_the_chance_is_exact_far_into_the_tails(edge):
    pairs = itertools.product(rolls(8), repeat=2)
    expected = sum(one * two for (attack, one), (defence, two) in pairs if sum(attack) + edge >= sum(defence))
    assert aim(duel({"reflexes": edge})).attack["chance"] == pytest.approx(expected, abs=1e-7)


def test_the_chances_of_a_long_burst_are_folded_and_still_add_up():
    (odds,) = plan(duel(gun={"fire": "machinefire", "burst": 30})).attacks
    assert [share.label for share in odds.spread[-2:]] == ["9 hits", "10+ hits"]
    assert sum(share.chance for share in odds.spread) == pytest.approx(1)
