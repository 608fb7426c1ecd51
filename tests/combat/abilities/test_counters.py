"""Counters and limits: what is stored of them, and what an edit or a second ability does to them."""

import pytest

from combat.engine.refusals import Refusal
from tests.combat.abilities.written import action, armed, counter, damage, duel, modify, on, part
from tests.combat.rulesets.lancer.fights import shoot

ENEMY = [part("units", among="enemies", range=10)]


def strike(**fields):
    return action(damage(1), choose=ENEMY, **fields)


def use(fight, ability="It"):
    return fight.do("use", "A", ability=ability, target="B")


def next_round(fight):
    fight.do("end_turn")
    fight.do("end_turn")


def test_an_edit_to_a_counter_that_an_ability_brings_keeps_only_what_was_spent():
    def with_ki(**fields):
        return strike(spends=[{"counter": "Ki"}], counters=[{"name": "Ki"} | fields])

    fight = duel([with_ki(most=2)])
    use(fight)
    fight.do("edit_unit", "A", sheet={"abilities": [with_ki(most=6, resets="round")]})
    assert counter(fight, "A", "Ki") == 5
    next_round(fight)
    assert counter(fight, "A", "Ki") == 6
    use(fight)
    fight.do("edit_unit", "A", sheet={"abilities": []})
    assert "Ki" not in [each.label for each in fight.view().units["A"].card.meters]


def test_a_limit_comes_back_by_its_period_as_edited():
    fight = duel([strike(limit={"per": "mission"})])
    use(fight)
    fight.do("edit_unit", "A", sheet={"abilities": [strike(limit={"per": "round"})]})
    assert "no uses left" in fight.refusal("use", "A", ability="It", target="B")
    next_round(fight)
    use(fight)
    assert fight.sheet("B").hp == 28


def test_a_lasting_effect_brings_its_counter_full_each_time():
    zap = strike(name="Zap", spends=[{"counter": "Volts"}], counters=[{"name": "Volts", "most": 3}])
    fight = duel([action(part("apply", to="me", lasts="scene", abilities=[zap]))], turns="free")
    for _ in range(2):
        fight.do("use", "A", ability="It")
        use(fight, "Zap")
        assert counter(fight, "A", "Volts") == 2


@pytest.mark.parametrize(
    ("ability", "field"),
    [(strike(spends=[{"counter": "Rage"}]), "spends"), (action(part("counter", counter="Rage")), "do")],
)
def test_a_sheet_must_have_the_counter_that_its_ability_changes(ability, field):
    with pytest.raises(
        Refusal, match=rf'abilities\[0\].{field}\[0\].counter: This sheet has no counter "Rage"'
    ):
        duel().ruleset.read_sheet({"abilities": [ability]})


def test_the_log_says_when_a_target_lacks_the_counter():
    fight = duel([action(part("counter", counter="Rage", to="target"), choose=ENEMY)])
    use(fight)
    assert "B has no counter called Rage." in fight.log(last=1)


@pytest.mark.parametrize("fields", [{"limit": {"shared": "Pool"}}, {"cost": "reaction"}])
def test_two_switches_cannot_both_take_the_last_use_or_the_reaction(fields):
    switches = [on("attacking", modify("damage", 2), name=name, optional=True, **fields) for name in "XY"]
    both = {"X": True, "Y": True}
    assert duel(switches).refusal("attack", "A", weapon="gun", target="B", switches=both)
    fight = duel(switches, ability_orders="always")
    shoot(fight)
    assert fight.sheet("B").hp == 24


def test_a_limit_for_each_target_counts_the_unit_that_was_chosen():
    fight = duel(
        [on("hit", damage(1), limit={"each_target": True}, choose=ENEMY)], C=armed(6, 0), turns="free"
    )
    shoot(fight)
    fight.do("answer", choice="C")
    shoot(fight)
    assert (fight.state.prompt, fight.sheet("B").hp, fight.sheet("C").hp) == (None, 21, 29)
