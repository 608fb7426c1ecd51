"""How the work of each question and command grows with the units. It is counted in calls, never timed."""

import cProfile
import pstats

import pytest

from benchmarks.server.fight import SHEETS, WEAPON, Fight, scenario_of
from combat.dice.rolling import RandomDice
from combat.engine.storage.patches import diff
from combat.hexes import shadows
from combat.projection.audiences import GM_AUDIENCE, audience_of
from combat.projection.projecting import ViewCache, view_for
from combat.scenarios.opening import opened
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, Table

AURA = {"name": "aura", "effect": {"pattern": {"shape": "burst", "size": 2}, "ongoing": True, "accuracy": 1}}
# What makes each unit matter to the others: a zone of control, or a burst that travels with it.
EXTRAS = {
    "swn": {"weapons": ["knife", *SHEETS["swn"]["weapons"]], "skills": {"melee": 1}},
    "lancer": {"features": [AURA]},
    "mecha": {},
}


class WatchedTable(Table):
    """The benchmark's fight, shown to the GM and the players after each command."""

    def __init__(self, game, units):
        raw = scenario_of(Fight(units, game=game, has_door=True))
        raw["units"] = [unit | {"sheet": unit["sheet"] | EXTRAS[game]} for unit in raw["units"]]
        scenario = scenario_from(raw, "test")
        super().__init__(scenario.ruleset, opened(scenario, RandomDice(0)))
        self.caches = {audience: ViewCache() for audience in (GM_AUDIENCE, audience_of(PLAYER))}
        self.views = self.project()

    def project(self):
        return {each: view_for(self.ruleset, self.state, each, cache) for each, cache in self.caches.items()}

    def play(self, *command, **fields):
        self.do_as(PLAYER, *command, **fields)
        before, self.views = self.views, self.project()
        return diff(before, self.views)

    def use_door(self):
        return self.play("door", "u0", beyond=self.unit("u0").at.step(0))


@pytest.fixture(scope="module", params=list(SHEETS))
def tables(request):
    return WatchedTable(request.param, 20), WatchedTable(request.param, 200)


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile)


def growth(tables, work):
    few, many = (calls(lambda table=table: work(table)).total_calls for table in tables)
    return many / few


def test_chat_costs_the_same_with_ten_times_the_units(tables):
    assert growth(tables, lambda table: table.play("say", text="Hello")) < 1.1


@pytest.mark.parametrize(
    "question",
    [
        {"kind": "offers"},
        {"kind": "aim", "offer": f"attack:{WEAPON}"},
        {"kind": "aim", "offer": "move", "danger": True},
        {"kind": "plan", "offer": "move", "pick": {"hex": [20, 3]}},
    ],
    ids=["offers", "aim", "danger", "path"],
)
def test_a_question_costs_at_most_ten_times_as_much_with_ten_times_the_units(tables, question):
    assert growth(tables, lambda table: table.ask(actor=PLAYER, unit="u0", **question)) <= 10


def test_danger_in_the_open_does_not_trace_a_line_from_every_enemy(tables):
    # Each is new, so that it remembers no sight line from another test.
    fresh = [WatchedTable(table.ruleset.id, len(table.state.units)) for table in tables]
    assert growth(fresh, lambda table: table.ask("aim", PLAYER, unit="u0", offer="move", danger=True)) < 2


@pytest.mark.parametrize("tables", ["swn"], indirect=True)
def test_so_does_aiming_a_charge(tables):
    assert growth(tables, lambda table: table.ask("aim", PLAYER, unit="u0", offer="charge")) <= 10


def test_a_door_works_out_no_whole_field_of_view_and_describes_only_those_beside_it(tables):
    table = tables[1]
    counts = {key[2]: value[0] for key, value in calls(table.use_door).stats.items()}
    assert shadows.lit_from.__name__ not in counts
    assert counts.get("describe", 0) < 20
    assert table.views == {each: view_for(table.ruleset, table.state, each) for each in table.views}
    assert growth(tables, WatchedTable.use_door) <= 10
