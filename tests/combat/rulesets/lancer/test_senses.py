"""What abilities do to sight, cover and being Invisible."""

import pytest

from tests.combat.rulesets.lancer.fights import GUN, area, duel, lancer, mech, no_shot, odds


def having(*traits):
    return {"abilities": [{"name": each, "do": [{"kind": "grant", "trait": each}]} for each in traits]}


@pytest.mark.parametrize(
    ("attacker", "target", "share"),
    [
        ((), ("invisible",), 0.5),
        (("ignores_invisible",), ("invisible",), 1),
        ((), ("invisible", "visible"), 1),
        ((), ("attacks_miss",), 0),
    ],
)
def test_the_odds_follow_what_hides_a_target(attacker, target, share):
    fight = duel(attacker=having(*attacker), **having(*target))
    assert odds(fight).attack["chance"] == pytest.approx(share * odds(duel()).attack["chance"])


def test_hard_cover_from_an_ability_beats_soft_cover_on_the_map_and_allows_hiding():
    assert (
        odds(lancer("A . w B", A=mech(weapons=[GUN]), B=mech(**having("hard_cover")))).modifier("cover") == -2
    )
    fight = duel(**having("hard_cover"))
    fight.do("hide", "B")
    assert fight.sheet("B").statuses == ("hidden",)


def test_short_sight_reaches_only_adjacent_hexes():
    weapons = [GUN, area("blast", 1, 10, name="pod")]
    fight = lancer(A=mech(0, weapons=weapons, **having("short_sight")), B=mech(2), C=mech(0, 1))
    assert "cannot see" in no_shot(fight)
    assert "cannot see" in no_shot(fight, weapon="pod", target=None, aim=[3, 0])
    assert "cannot see" in fight.refusal("lock_on", "A", target="B")
    assert odds(fight, target="C").attack["target"] == "C"
