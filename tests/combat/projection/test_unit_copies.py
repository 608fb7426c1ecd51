"""What the GM copies can be added again, in every game, and is never a second character."""

import pytest

from combat.dice.rolling import RandomDice
from combat.engine.registry import ruleset_named
from combat.engine.state import PARTY
from combat.scenarios.opening import opened
from combat.scenarios.scenario import read_scenario
from tests.combat.kit.test_crew import crews
from tests.support.fights import PLAYER, SPECTATOR, Table, as_json, scenario


def pasted(copies):
    """As the browser sends them: under new ids."""
    return [
        unit | {"id": f"{unit['id']}-copy", "aboard": unit["aboard"] and f"{unit['aboard']}-copy"}
        for unit in as_json(copies.units)
    ]


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_a_whole_demo_is_copied_and_undone_at_once(game):
    demo = read_scenario(ruleset_named(game).demo)
    fight = Table(demo.ruleset, opened(demo, RandomDice(0)))
    before = fight.state.units
    on_map = [key for key, unit in before.items() if unit.aboard is None]
    fight.do("add_units", units=pasted(fight.ask("copies", units=on_map)))
    units = fight.state.units
    assert len({unit.name for unit in units.values()}) == len(units) == 2 * len(before)
    for key, unit in before.items():
        copy = units[f"{key}-copy"]
        assert (copy.side, copy.group, copy.hidden) == (unit.side, unit.group, unit.hidden)
        assert copy.aboard == (unit.aboard and f"{unit.aboard}-copy")
        assert copy.sheet.abilities == unit.sheet.abilities
        assert copy.sheet == ruleset_named(game).after_fight(unit.sheet)
    fight.do("undo")
    assert fight.state.units == before


def test_a_characters_copy_has_neither_their_name_nor_their_place_in_the_roster():
    fight = scenario("A . B")
    hero = {"id": "ada", "name": "Ada", "side": PARTY, "at": [1, 0], "source": "abc", "roster_revision": 3}
    fight.do("add_units", units=[hero])
    [copy] = fight.ask("copies", units=["ada"]).units
    assert (copy["name"], copy["source"], copy["roster_revision"]) == ("Ada 2", "copy", None)


def test_only_a_group_with_nobody_left_out_is_whole():
    fight = scenario("A B C D", B={"group": "pair"}, C={"group": "pair"}, D={"group": "alone"})
    assert fight.ask("copies", units=["A", "B", "D"]).whole_groups == ("alone",)


@pytest.mark.parametrize("asker", [PLAYER, SPECTATOR])
def test_only_the_gm_copies(asker):
    fight = scenario("A B")
    refusals = {fight.ask("copies", asker, units=[unit]).refused for unit in ("A", "B", "nobody")}
    assert refusals == {"Only the GM can copy units."}


@pytest.mark.parametrize("game", ["swn", "mecha"])
@pytest.mark.parametrize(("named", "machine", "pilot"), [("A", "A", "P"), ("C", "B", "C")])
def test_a_machine_and_its_pilot_are_copied_together(game, named, machine, pilot):
    fight = crews(game)
    fight.do("add_units", units=pasted(fight.ask("copies", units=[named])))
    assert (fight.unit(pilot).aboard, fight.unit(f"{pilot}-copy").aboard) == (machine, f"{machine}-copy")
    assert fight.sheet(f"{machine}-copy") == fight.sheet(machine)
