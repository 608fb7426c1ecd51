"""Reading sheets, NPC templates, the library and the demo."""

import pytest

from combat.conformance import CHECKS
from combat.engine.refusals import Refusal
from combat.rulesets.lancer import RULESET
from combat.scenarios.scenario import read_scenario, scenario_from
from tests.combat.rulesets.lancer.fights import GUN, duel, gun
from tests.support.fights import PLAYER, as_json

LIBRARY = RULESET.library()
read = RULESET.read_sheet


def test_a_blank_sheet_prints_the_contracts_defaults():
    expected = {
        "size": 1,
        "hp": 10,
        "armor": 0,
        "evasion": 8,
        "e_defense": 8,
        "speed": 4,
        "grit": 0,
        "heat": 0,
    }
    expected |= {
        "heat_cap": 6,
        "structure": 4,
        "range_bonus": 0,
        "resistances": [],
        "statuses": [],
        "weapons": [],
    }
    assert as_json(read({})).items() >= expected.items()


@pytest.mark.parametrize(
    ("raw", "hp", "most"), [({"hp": 7}, 7, 7), ({"hp": 3, "max_hp": 9}, 3, 9), ({"max_hp": 14}, 14, 14)]
)
def test_hp_is_its_own_maximum_unless_told(raw, hp, most):
    assert (read(raw).hp, read(raw).max_hp) == (hp, most)


@pytest.mark.parametrize(
    ("templates", "figures"),
    [
        ([], (12, 1, 1, 1)),
        (["grunt"], (1, 1, 1, 1)),
        (["Veteran"], (12, 2, 2, 1)),
        (["elite"], (12, 2, 2, 2)),
        (["elite", "veteran"], (12, 3, 3, 2)),
        (["ultra"], (17, 4, 4, 2)),
    ],
)
@pytest.mark.parametrize("before", [None, ["grunt"], ["ultra"]])
def test_templates_apply_once_and_can_be_changed_at_the_table(templates, figures, before):
    fight = duel(hp=12, npc={"templates": templates if before is None else before})
    fight.do("edit_unit", "B", sheet={"npc": as_json(fight.sheet("B").npc) | {"templates": templates}})
    sheet = fight.sheet("B")
    assert (sheet.max_hp, sheet.structure, sheet.stress, sheet.activations) == figures


def test_a_figure_written_by_hand_beats_the_npc_default():
    assert read({"npc": 2, "structure": 3}).structure == 3


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        ({"size": 1.5}, "sheet.size: A size is"),
        ({"weapons": [gun("lots")]}, 'sheet.weapons[0].damage.kinetic: "lots" is not a roll'),
        ({"weapons": [gun({"psychic": 1})]}, "sheet.weapons[0].damage"),
        ({"weapons": [gun(heat="x")]}, "sheet.weapons[0].tags.heat"),
        ({"weapons": [gun(shiny=True)]}, "Unknown field"),
        ({"weapons": [gun(pattern={"shape": "cone", "size": 0})]}, "at least 1 hex long"),
        ({"weapons": ["spoon"]}, "not in the catalogue"),
        ({"weapons": 3}, "sheet.weapons: Expected a list"),
        ({"statuses": ["sleepy"]}, "sheet.statuses[0]"),
        ({"features": [{"name": "x", "effect": {"ongoing": True}}]}, "Only a burst"),
        ({"npc": {"tier": 4}}, "sheet.npc.tier"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_place(raw, fault):
    with pytest.raises(Refusal) as refusal:
        read(raw)
    assert fault in refusal.value.text


def test_two_weapons_of_one_name_are_told_apart():
    assert [weapon.name for weapon in read({"weapons": [GUN, GUN]}).weapons] == ["gun", "gun 2"]


def test_everything_in_the_library_reads_back_unchanged():
    whole = {name: list(entries) for name, entries in LIBRARY.catalogue.items()}
    for raw in (whole, {"hp": 0, "structure": 0, "stress": 0}, *(each.sheet for each in LIBRARY.ready_made)):
        assert read(as_json(read(raw))) == read(raw)


def test_there_are_ten_enemies_or_more_at_each_tier():
    npcs = [sheet.npc for each in LIBRARY.ready_made if (sheet := read(each.sheet)).npc]
    assert all(sum(npc.tier == tier for npc in npcs) >= 10 for tier in (1, 2, 3))


def test_damage_outlasts_a_fight_and_a_rest_mends_it():
    worn = {"hp": 3, "max_hp": 10, "structure": 2, "max_structure": 4, "heat": 5, "overcharges": 2, "burn": 2}
    sheet = read(worn | {"statuses": ["prone", "exposed"], "weapons": [GUN | {"destroyed": True}]})
    after = RULESET.after_fight(sheet)
    assert (after.hp, after.structure, after.heat, after.burn, after.statuses) == (3, 2, 5, 0, ("exposed",))
    assert RULESET.rested(sheet) == read({"weapons": [GUN]})


def test_an_enemys_card_shows_no_figures():
    card = duel(weapons=[GUN], features=["Redline"], statuses=["prone"]).view(PLAYER).units["B"].card
    assert (card.meters, card.stats, [badge.label for badge in card.badges]) == ((), (), ["Prone"])
    assert [[row.cells for row in table.rows] for table in card.tables] == [[("gun",)]]


def test_the_demo_shows_all_four_patterns_and_several_sizes():
    mechs = [
        unit.sheet for unit in read_scenario(RULESET.demo).state.units.values() if unit.side == "players"
    ]
    shapes = {weapon.pattern.shape for sheet in mechs for weapon in sheet.weapons if weapon.pattern}
    assert (len(mechs), shapes) == (4, {"line", "cone", "blast", "burst"})
    assert len({sheet.size for sheet in mechs}) >= 2


def menagerie():
    """Every ready-made enemy, against two mechs that carry the whole catalogue between them."""
    weapons, abilities = (list(LIBRARY.catalogue[name]) for name in ("weapons", "abilities"))
    enemies = [each for each in LIBRARY.ready_made if each.group == "Tier 1 NPCs"]
    units = [
        {
            "side": "players",
            "at": [-2, 3 * half],
            "sheet": {
                "hp": 30,
                "size": 1 + half,
                "weapons": weapons[half::2],
                "abilities": abilities[half::2],
            },
        }
        for half in (0, 1)
    ] + [
        {"at": [2 + 3 * (index % 2), 3 * (index // 2) - 8], "sheet": each.sheet}
        for index, each in enumerate(enemies)
    ]
    return scenario_from(as_json({"ruleset": "lancer", "map": {"radius": 13}, "units": units}), "menagerie")


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.slow
def test_the_design_holds_for_the_whole_library(check):
    check(menagerie(), 1, commands=60)


@pytest.mark.parametrize("name", ["hp", "structure", "stress", "repairs"])
def test_an_edit_that_puts_a_maximum_below_what_it_has_is_refused(name):
    with pytest.raises(Refusal, match=f"sheet.max_{name}: This is less than"):
        RULESET.read_sheet(as_json(RULESET.read_sheet({})) | {f"max_{name}": 2})
