import re

import pytest

from combat.engine import fight as fight_module
from combat.engine import limits
from tests.support.fights import PLAYER, scenario
from tests.support.servers import ROOT

GAMES = ["swn", "lancer", "mecha"]


def bomb(size, **fields):
    return {"name": "bomb", "range": 10, "pattern": {"shape": "blast", "size": size}} | fields


def launchers(count, **fields):
    return [{"name": f"rack {n}", "link": "all", "fire": "salvo", "burst": 50} | fields for n in range(count)]


def aura(size, name="aura"):
    return {"name": name, "effect": {"pattern": {"shape": "burst", "size": size}, "ongoing": True}}


def duel(game, sheet, **fields):
    return scenario(ruleset=game, A={"at": [0, 0], "sheet": sheet}, B={"at": [3, 0]}, **fields)


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_pattern_past_the_limit_is_refused_wherever_it_is_used_and_the_rest_works(game):
    fight = duel(game, {"weapons": [bomb(50)]}, turns=["A", "B"])
    refusal = "The limit for the size of a blast, burst or cone is 20 hexes, and this is 50."
    offers = {offer.id: offer.refused for offer in fight.ask("offers", PLAYER, unit="A").offers}
    assert (offers["attack:bomb"], offers["move"]) == (refusal, None)
    assert fight.ask("aim", PLAYER, unit="A", offer="attack:bomb").refused == refusal
    assert fight.ask("plan", PLAYER, unit="A", offer="attack:bomb", pick={"hex": [3, 0]}).refused == refusal
    assert fight.refusal("attack", "A", weapon="bomb", aim=[3, 0]) == refusal
    assert fight.ask("suggestion").steps
    fight.do("move", "A", path=[[-1, 0]])


@pytest.mark.parametrize("game", GAMES)
def test_a_pattern_at_the_limit_is_fired(game):
    assert (
        len(duel(game, {"weapons": [bomb(20)]}).do("attack", "A", weapon="bomb", aim=[3, 0])["hexes"]) == 1261
    )


def test_a_blast_in_metres_is_held_to_the_limit_in_the_maps_hexes():
    sheet = {"weapons": [{"name": "charge", "range": 10, "blast": 60}]}
    assert duel("swn", sheet).refusal("attack", "A", weapon="charge", aim=[3, 0]).endswith("this is 30.")
    duel("swn", sheet, map={"metres_per_hex": 3}).do("attack", "A", weapon="charge", aim=[3, 0])


def test_a_stored_ongoing_burst_past_the_limit_is_still_shown():
    (shown,) = duel("lancer", {"features": [aura(22)]}).view().units["A"].auras
    assert (22, 0) in shown.hexes


@pytest.mark.parametrize(("game", "sheet"), [("lancer", {"speed": 100}), ("swn", {"move": 400})])
def test_a_unit_that_is_faster_than_the_limit_moves_up_to_it(game, sheet):
    fight = scenario("A" + " ." * 99, ruleset=game, turns=["A"], A={"sheet": sheet})
    assert max(fight.ask("aim", unit="A", offer="move").overlays[0].hexes) == (60, 0)
    for far in (61, 90):
        refusal = f"The limit for one move is 60 hexes, and this is {far}."
        assert fight.ask("plan", unit="A", offer="move", pick={"hex": [far, 0]}).refused == refusal
        assert fight.refusal("move", "A", path=[[q, 0] for q in range(1, far + 1)]) == refusal
    fight.do("move", "A", path=[[q, 0] for q in range(1, 61)])


def test_linked_salvos_are_limited_in_number_and_in_hits_and_a_smaller_salvo_fits():
    refusal = duel("mecha", {"weapons": launchers(13)}).refusal("attack", "A", weapon="rack 0", target="B")
    assert refusal == "The limit for one link is 12 weapons, and this is 13."
    fight = duel("mecha", {"weapons": launchers(4, range=10, pattern={"shape": "blast", "size": 2})})
    assert re.search("2,000 possible hits.* 3,800", fight.refusal("attack", "A", weapon="rack 0", aim=[3, 0]))
    fight.do("attack", "A", weapon="rack 0", aim=[3, 0], salvo=26)


BOONS = [{"name": f"knack {n}", "effect": {"bonus_damage": "100d6"}} for n in range(41)]


def test_an_attack_with_too_many_bonuses_is_refused():
    fight = duel("lancer", {"features": BOONS, "weapons": [bomb(1)]})
    assert "40 bonuses" in fight.refusal("attack", "A", weapon="bomb", aim=[3, 0])


def test_a_command_that_would_fill_the_log_is_refused_whole(monkeypatch):
    monkeypatch.setattr(fight_module, "LOG_LINES", limits.LOG_LINES._replace(most=2))
    fight = duel("lancer", {"weapons": [bomb(4, damage={"kinetic": "1"})]})
    refusal = fight.refusal("attack", "A", weapon="bomb", aim=[3, 0])
    assert refusal == "The limit for one command is 2 lines of log, so nothing has changed."


PAST_A_LIMIT = [
    *((game, {"weapons": [bomb(21)]}, "sheet.weapons[0].pattern.size") for game in GAMES),
    ("lancer", {"speed": 61}, "sheet.speed"),
    ("lancer", {"features": [aura(21)]}, "sheet.features[0].effect.pattern.size"),
    ("lancer", {"features": [aura(1, f"aura {n}") for n in range(11)]}, "sheet.features"),
    ("lancer", {"features": BOONS}, "sheet.features"),
    ("mecha", {"weapons": launchers(13)}, "sheet.weapons[0].link"),
    ("mecha", {"weapons": [bomb(4, fire="salvo", burst=50)]}, "sheet.weapons[0].burst"),
]


@pytest.mark.parametrize(("game", "sheet", "place"), PAST_A_LIMIT)
def test_the_gm_cannot_write_a_new_figure_past_a_limit(game, sheet, place):
    fight = duel(game, {})
    assert fight.refusal("edit_unit", "A", sheet=sheet).startswith(f"{place}: The limit for ")
    assert fight.refusal("add_units", units=[{"at": [1, 1], "sheet": sheet}]).startswith(
        f"{place}: The limit "
    )


@pytest.mark.parametrize(("game", "sheet", "place"), PAST_A_LIMIT)
def test_a_stored_sheet_past_a_limit_is_edited_and_copied(game, sheet, place):
    fight = duel(game, sheet)
    fight.do("edit_unit", "A", sheet={"statuses": ["stunned"]})
    fight.do("add_units", units=[{"at": [1, 1], "sheet": sheet}])
    duel(game, {}).do("add_units", units=[{"at": [1, 1], "sheet": sheet, "source": "the roster's"}])


def test_what_is_past_a_limit_may_be_moved_or_lessened_but_not_raised_or_repeated():
    fight = duel("lancer", {"weapons": [bomb(50)]})
    fight.do("edit_unit", "A", sheet={"weapons": [bomb(1), bomb(40, name="big one")]})
    assert fight.refusal("edit_unit", "A", sheet={"weapons": [bomb(41)]}).endswith("this is 41.")
    assert fight.refusal("edit_unit", "A", sheet={"weapons": [bomb(40), bomb(30)]}).endswith("this is 30.")


def test_the_manual_states_every_limit():
    section = (ROOT / "docs/rules/board.md").read_text(encoding="utf-8").partition("## Limits")[2]
    stated = re.findall(r"^\|[^|]+\| ([\d,]+) ", section, re.M)
    assert stated == [f"{each.most:,}" for each in vars(limits).values() if isinstance(each, limits.Limit)]
