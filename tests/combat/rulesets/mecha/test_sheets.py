"""Reading sheets, the library, and what the table is shown of a unit."""

import itertools
import re

import msgspec
import pytest

from combat.conformance import CHECKS
from combat.engine.refusals import Refusal
from combat.rulesets.mecha import RULESET
from combat.rulesets.mecha.checks import reflex_modifiers, total_of
from combat.scenarios.scenario import read_scenario, scenario_from
from tests.combat.rulesets.mecha.fights import GUN, aim, duel, shoot
from tests.support.fights import PLAYER, as_json

LIBRARY = RULESET.library()
ODD_BODY = {
    "weapons": [GUN | {"name": f"gun {number}"} for number in range(5)],
    "locations": {
        name: {} for name in ("wing", "left wing", "tail", "fan", "thruster 2", "third arm", "hind leg")
    }
    | {"pod": {"kind": "sensor"}},
}


def test_a_blank_sheet_is_an_unarmoured_class_6_mech():
    sheet = as_json(RULESET.read_sheet({}))
    assert {name: sheet[name] for name in ("scale", "reflexes", "ma", "skills", "statuses", "weapons")} == {
        "scale": "mech",
        "reflexes": 0,
        "ma": 4,
        "skills": {},
        "statuses": [],
        "weapons": [],
    }
    limbs = dict.fromkeys(("left_arm", "right_arm", "left_leg", "right_leg"), (7, 0))
    body = {name: (part["kills"], part["armor"]) for name, part in sheet["locations"].items()}
    assert body == {"head": (6, 0), "torso": (12, 0), "sensor": (2, 0)} | limbs


@pytest.mark.parametrize(
    "raw",
    [
        {},
        ODD_BODY,
        {"scale": "Human", "locations": {"Left Leg": {"kills": 0}}, "statuses": ["Flying", "prone"]},
        {"weapons": [GUN, GUN | {"damage": "3", "link": 1}, GUN | {"name": "GUN"}, "net gun"]},
        *[unit.sheet for unit in LIBRARY.ready_made],
        {"weapons": LIBRARY.catalogue["weapons"]},
    ],
)
def test_a_printed_sheet_reads_back_unchanged(raw):
    sheet = RULESET.read_sheet(raw)
    assert RULESET.read_sheet(as_json(sheet)) == sheet
    assert len({weapon.name.casefold() for weapon in sheet.weapons}) == len(raw.get("weapons", ()))


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ({"weapons": [GUN | {"damage": "lots"}]}, 'sheet.weapons[0].damage: "lots" is not a roll'),
        ({"weapons": [GUN | {"damage": "-2"}]}, "sheet.weapons[0].damage: A weapon does from 0"),
        ({"weapons": [GUN | {"mount": "tail"}]}, 'sheet.weapons[0].mount: This body has no "tail"'),
        ({"weapons": ["death ray"]}, 'sheet.weapons[0]: The catalogue has no "death ray"'),
        ({"weapons": [GUN | {"burst": 0}]}, "sheet.weapons[0].burst"),
        ({"locations": {"pod": {}}}, "sheet.locations.pod: Its name does not say"),
        ({"locations": {"torso": 3}}, "sheet.locations.torso: Expected an object"),
        ({"locations": {"tail": {"armour": 3}}}, 'sheet.locations.tail: Unknown field "armour"'),
        ({"locations": None}, "sheet.locations"),
        ({"skills": {"knitting": 3}}, "Unknown value 'knitting'"),
        ({"maneuver": 1}, "sheet.maneuver"),
        ({"hp": 3}, 'Unknown field "hp"'),
    ],
)
def test_a_bad_sheet_is_refused_by_place_and_cause(raw, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        RULESET.read_sheet(raw)


def test_editing_a_leg_away_has_the_same_effect_as_shooting_it():
    fight = duel()
    body = as_json(fight.sheet("B").locations)
    fight.do("edit_unit", unit="B", sheet={"locations": body | {"left_leg": body["left_leg"] | {"kills": 0}}})
    assert (fight.sheet("B").ma, fight.sheet("B").statuses) == (2, ("prone",))
    fight.do("edit_unit", unit="B", sheet={"locations": body})
    assert fight.sheet("B").ma == 4


def test_editing_a_wing_away_ends_flight():
    fight = duel(target={"statuses": ["flying"], "locations": {"wing": {}}}, altitudes=(0, 2))
    fight.do("edit_unit", unit="B", sheet={"locations": {"wing": {"kills": 0}}})
    assert aim(fight).modifier("flying") is None
    fight.do("move", "B", path=[[7, 0]])
    assert fight.unit("B").altitude == 0


def test_damage_and_ammunition_outlast_a_fight_until_a_rest():
    fight = duel(
        target={"locations": {"left_leg": {"armor": 2}}}, gun={"damage": 9, "ammo": 3}, turns=["A", "B"]
    )
    fresh = [fight.sheet("A"), fight.sheet("B")]
    shoot(fight, called="left_leg")
    attacker, target = (RULESET.after_fight(fight.sheet(unit)) for unit in "AB")
    assert (attacker.weapons[0].ammo, attacker.actions, target.ma, target.statuses) == (2, 2, 2, ())
    assert [RULESET.rested(attacker), RULESET.rested(target)] == fresh


@pytest.mark.parametrize("sheet", [ODD_BODY, *(unit.sheet for unit in LIBRARY.ready_made)])
def test_the_diagram_has_a_box_and_a_chance_for_every_part(sheet):
    fight = duel(target=sheet)
    called = fight.ask("plan", unit="A", offer="attack:gun", pick={"unit": "B"}).inputs[0]
    target = fight.sheet("B")
    parts = {*target.locations, *(f"weapon:{weapon.name}" for weapon in target.weapons)}
    assert {part.id for part in called.diagram} == parts
    assert {choice.id: choice.chance for choice in called.choices} == {
        name: aim(fight, called=name).attack["chance"] for name in ("", *parts)
    }
    for (x, y, w, h), (x2, y2, w2, h2) in itertools.combinations((part.box for part in called.diagram), 2):
        assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


@pytest.mark.parametrize("show_defences", [True, False])
def test_an_enemys_diagram_shows_damage_but_not_its_kills_or_armour(show_defences):
    fight = duel(
        target={"locations": {"torso": {"armor": 3}}}, gun={"damage": 4}, show_defences=show_defences
    )
    shoot(fight, location=[2])

    def torso(diagram):
        return next((part.health, part.note) for part in diagram if part.id == "torso")

    assert torso(fight.view().units["B"].card.diagram) == (0.917, "11/12 A2")
    assert torso(fight.view(PLAYER).units["B"].card.diagram) == (0.6, "")
    plan = fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"unit": "B"})
    assert torso(plan.inputs[0].diagram) == (0.6, "")
    told = msgspec.json.encode([fight.lines(PLAYER), plan]).decode().lower().replace("pierce armour", "")
    assert "armour" not in told
    assert "11 left" not in told
    assert ("takes 1 kill" in told) == show_defences


@pytest.mark.parametrize("kind", ["beam", "missile"])
def test_the_bands_on_the_map_are_the_modifiers_of_a_shot_there(kind):
    gun = {"kind": kind, "range": 7}
    overlays = duel(gun=gun).ask("aim", unit="A", offer="attack:gun").overlays
    drawn = {at.q: int(each.mark or 0) for each in overlays for at in each.hexes if at.r == 0 and at.q > 0}
    assert drawn == {far: aim(duel(gun=gun, distance=far)).attack["modifier"] for far in range(1, 8)}


def test_the_log_shows_the_working():
    fight = duel(
        target={"reflexes": 2, "locations": {"torso": {"armor": 3}}},
        gun={"damage": 4, "fire": "machinefire", "burst": 3},
    )
    shoot(fight, [7], [4], location=[2, 1])
    assert fight.log(last=1) == ["A hits B twice with the gun: 5 Kills to the torso and head."]
    details = {each.label: each.value for each in fight.lines(last=1)[0].details}
    assert (details["Defender: Reflexes"], details["Defence total"]) == ("+2", "6")
    assert details["Margin"] == "+1: 2 hits"
    assert details["Hit 1: torso"] == "4 Kills − armour 3 = 1; 11 left, armour now 2"


def test_the_demo_opens_on_a_players_unit_whatever_is_rolled():
    units = read_scenario(RULESET.demo).state.units.values()
    edge = {unit.id: total_of(reflex_modifiers(unit.sheet)) + unit.sheet.initiative for unit in units}
    assert 1 + edge.pop("kestrel") >= 10 + max(edge.values())


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.slow
def test_the_design_holds_for_every_ready_made_unit(check):
    units = [
        {"id": unit.name, "side": ("players", "enemies")[index % 2], "at": [index % 2 * 2, index - 4]}
        | {"sheet": unit.sheet}
        for index, unit in enumerate(LIBRARY.ready_made)
    ]
    ground = {"radius": 7, "hexes": [{"at": [1, r], "terrain": "hazard"} for r in range(-3, 3)]}
    check(scenario_from(as_json({"ruleset": "mecha", "map": ground, "units": units}), "test"), 1, 80)
