import pytest

from combat.engine.refusals import Refusal
from combat.engine.rests import rests_of, taken
from tests.support.fights import PLAYER, as_json, game, scenario
from tests.support.rests import DEAD, rested, suggested


@pytest.mark.parametrize("name", DEAD)
def test_no_rest_raises_the_dead(name):
    rules = game(name)
    dead = rules.after_fight(rules.read_sheet(DEAD[name]))
    assert rules._is_dead(rules.rested(dead))
    for rest in rests_of(rules, by_gm=True):
        with pytest.raises(Refusal, match="No rest raises the dead"):
            taken(rules, rest, dead, {}, by_gm=True)


@pytest.mark.parametrize("name", DEAD)
def test_whoever_is_brought_back_can_fight_but_is_not_healed(name):
    rules = game(name)
    alive = rules._revived(rules.read_sheet(DEAD[name]))
    fight = scenario(ruleset=name, A={"at": [0, 0], "sheet": as_json(alive)})
    assert not rules._is_dead(alive)
    assert not fight.scene.defeated(fight.unit("A"))
    assert alive != rules.rested(alive)


@pytest.mark.parametrize("name", DEAD)
def test_a_player_who_heals_their_own_dead_only_asks_the_gm(name):
    fight = scenario(ruleset=name, A={"at": [0, 0], "sheet": DEAD[name]})
    fight.do_as(PLAYER, "damage", units=["A"], amount="5", heal=True)
    assert fight.ruleset._is_dead(fight.sheet("A"))
    fight.do("settle_requests", requests=[fight.state.requests[0].id], accept=True)
    assert not fight.ruleset._is_dead(fight.sheet("A"))


@pytest.mark.parametrize(
    ("name", "players", "gms"),
    [
        ("lancer", ["Rest"], ["Full Repair", "Heal everything"]),
        ("swn", ["Night's rest"], ["Full recovery", "Heal everything"]),
        ("mecha", ["Repair and heal"], ["Heal everything"]),
        ("skirmish", ["Rest"], []),
    ],
)
def test_who_may_take_which_rest(name, players, gms):
    rules = game(name)
    assert [rest.title for rest in rests_of(rules, by_gm=False)] == players
    assert [rest.title for rest in rests_of(rules, by_gm=True)] == players + gms
    for rest in rests_of(rules, by_gm=True)[len(players) :]:
        with pytest.raises(Refusal, match="Only the GM"):
            taken(rules, rest, rules.read_sheet({}), {}, by_gm=False)


@pytest.mark.parametrize("name", DEAD)
def test_each_period_comes_back_with_its_own_kind_of_rest(name):
    rules, periods = game(name), ("scene", "rest", "mission", "never")
    sheet = {
        "counters": [{"name": each, "value": 0, "resets": each} for each in periods],
        "ability_usage": {each: {"used": 1, "per": each} for each in periods},
    }
    usual, *full = rests_of(rules, by_gm=True)
    for rest, left in ((usual, ["mission", "never"]), *((each, ["never"]) for each in full)):
        after = rested(rules, rest.id, sheet)
        assert [each.name for each in after.counters if not each.now] == list(after.ability_usage) == left


@pytest.mark.parametrize("name", DEAD)
def test_every_ready_made_can_take_what_is_suggested_after_any_damage(name):
    rules, mended = game(name), 0
    for made in rules.library().ready_made:
        fight = scenario(ruleset=name, A={"at": [0, 0], "sheet": made.sheet})
        for _ in range(4):
            fight.do("damage", units=["A"], amount="7")
            while prompt := fight.state.prompt:
                fight.do("answer", choice=prompt.choices[0].id)
            if not rules._is_dead(sheet := fight.sheet("A")):
                usual = rests_of(rules, by_gm=True)[0].id
                after = rested(rules, usual, sheet, suggested(rules, usual, sheet))
                assert rules.read_sheet(as_json(after)) == after
                mended += after != sheet
    assert mended


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [({"nights": 0}, "from 1 to 30"), ({"nights": 31}, "from 1 to 30"), ({"nap": 1}, "no option “nap”")],
)
def test_a_wrong_choice_is_named(chosen, cause):
    with pytest.raises(Refusal, match=cause):
        rested(game("swn"), "night", {}, chosen)
