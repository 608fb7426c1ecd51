import msgspec
import pytest

from combat.engine.commands import GM, Actor
from combat.projection.questions import Unanswered
from combat.scenarios.scenario import read_scenario
from tests.support.fights import PLAYER, SPECTATOR, as_json, game, scenario

GAMES = ("swn", "lancer", "mecha")
ALLY = Actor("player", seat="seat-2", side="players", name="Ally")
OWNED = {
    "notes": "A private thought",
    "gear": [{"name": "Rope", "count": 2}],
    "counters": [{"name": "Credits", "most": None, "value": 250_000}],
}


def pair(name, **fields):
    fight = scenario("A . . B", ruleset=name, A={"sheet": OWNED}, B={"sheet": OWNED}, **fields)
    fight.do("edit_unit", "A", controller=PLAYER.seat)
    return fight


def stats(sheet):
    return {stat.label: stat for section in sheet.sections for stat in section.stats}


def roll(fight, unit, stat, actor=GM, dice=None, **options):
    plan = fight.ask("plan", actor, unit=unit, offer=stat.roll.offer, options=options | stat.roll.options)
    command = as_json(plan.command) | {"activate": False}
    return fight.do_as(actor, command.pop("do"), dice=dice, **command)


@pytest.mark.parametrize("name", GAMES)
def test_notes_are_for_the_player_and_the_gm_and_gear_for_the_side(name):
    fight = pair(name)
    own, gms, allys = (fight.ask("full_sheet", actor, unit="A") for actor in (PLAYER, GM, ALLY))
    assert (own.belongings.notes, gms.belongings.notes) == ("A private thought",) * 2
    assert (allys.belongings.notes, allys.belongings.gear) == (None, own.belongings.gear)
    assert not any(stat.roll for stat in stats(allys).values())
    for actor in (GM, PLAYER, ALLY, SPECTATOR):
        frame = msgspec.json.encode(fight.view(actor))
        assert not any(word in frame for word in (b"private thought", b"Rope", b"Credits"))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("actor", "unit"), [(PLAYER, "B"), (SPECTATOR, "A"), (SPECTATOR, "B")])
def test_an_outsider_reads_no_more_than_the_card_that_they_have(name, actor, unit):
    fight = pair(name)
    sheet, card = fight.ask("full_sheet", actor, unit=unit), fight.view(actor).units[unit].card
    assert (sheet.belongings, sheet.meters, sheet.roll_inputs) == (None, card.meters, ())
    assert list(stats(sheet)) == [stat.label for stat in card.stats]
    assert tuple(each.table for each in sheet.sections if each.table) == card.tables


def test_a_hidden_unit_has_no_sheet():
    fight = scenario("A . . B", ruleset="swn", B={"hidden": True})
    reply = fight.ask("full_sheet", PLAYER, unit="B")
    assert isinstance(reply, Unanswered)
    assert reply == fight.ask("full_sheet", PLAYER, unit="nobody")


@pytest.mark.parametrize("name", GAMES)
def test_every_roll_on_the_demos_sheets_is_accepted(name):
    for unit in read_scenario(game(name).demo).state.units.values():
        placed = {"sheet": as_json(unit.sheet), "at": [0, 0]}
        sheet = scenario(ruleset=name, A=placed).ask("full_sheet", unit="A")
        rolled = [each for each in stats(sheet).values() if each.roll]
        assert len(rolled) >= 4
        for stat in rolled:
            fight = scenario(ruleset=name, A=placed)
            assert roll(fight, "A", stat).entries or fight.state.prompt, stat


def test_an_swn_skill_is_rolled_with_the_chosen_attribute_and_modifier():
    sheet = {"scores": {"dexterity": 14}, "skills": {"Combat/Energy": 1}}
    fight = scenario("A", ruleset="swn", A={"sheet": sheet})
    read = fight.ask("full_sheet", PLAYER, unit="A")
    assert (stats(read)["Dexterity"].value, stats(read)["Dexterity"].note) == ("14", "+1")
    assert [each.field for each in read.roll_inputs] == ["attribute", "difficulty", "modifier"]
    roll(
        fight, "A", stats(read)["Combat/Energy"], PLAYER, {"check": [3, 3]}, attribute="dexterity", modifier=2
    )
    assert fight.log(last=1) == ["A passes a check (Energy) with 10."]


def test_a_mechs_weapons_are_listed_by_mount():
    weapons = [{"name": name, "mount": mount} for name, mount in (("X", "Flex"), ("Y", ""), ("Z", "Flex"))]
    fight = scenario("A", ruleset="lancer", A={"sheet": {"weapons": weapons}})
    (mounts,) = (each.table for each in fight.ask("full_sheet", unit="A").sections if each.title == "Mounts")
    assert [(row.cells[0], row.cells[-1]) for row in mounts.rows] == [("X", "Flex"), ("Z", ""), ("Y", "Main")]


def test_a_game_with_no_layout_gets_one_from_its_card():
    fight = scenario("A . B")
    sheet, card = fight.ask("full_sheet", PLAYER, unit="A"), fight.view(PLAYER).units["A"].card
    assert card.meters
    assert (sheet.meters, sheet.belongings) == (card.meters, None)
    assert [label for label, stat in stats(sheet).items() if not stat.roll] == [
        each.label for each in card.stats
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_rest_leaves_a_counter_with_no_most_alone(name):
    rules = game(name)
    assert rules.rested(rules.read_sheet(OWNED)).counters[0].now == 250_000
