"""Every row of the table of attack modifiers: rules M1 to M8."""

import pytest

from combat.rulesets.mecha.house_rules import Values
from tests.combat.rulesets.mecha.fights import BLADE, GUN, aim, duel, label, refused
from tests.support.fights import scenario

WOODS = {"terrain": "woods"}
WINGED = {"weapons": [GUN], "locations": {name: {} for name in ("left wing", "tail", "thruster", "tail fan")}}


@pytest.mark.parametrize(
    ("kind", "reach", "by_distance"),
    [
        ("beam", 8, [2, 2, 1, 1, 0, 0, 0, 0]),
        ("projectile", 7, [2, 1, 1, 0, 0, 0, 0]),
        ("beam", 3, [1, 0, 0]),
        ("beam", 1, [0]),
        ("missile", 8, [0, 0, 0, 1, 1, 2, 2, 2]),
        ("missile", 7, [0, 0, 0, 1, 1, 2, 2]),
        ("missile", 10, [0, 0, 0, 0, 1, 1, 1, 2, 2, 2]),
        ("melee", 4, [0, 0, 0, 0]),
    ],
)
def test_range_bands_are_inclusive_unrounded_and_do_not_add_up(kind, reach, by_distance):
    gun = {"kind": kind, "range": reach}
    assert [aim(duel(gun=gun, distance=far)).attack["modifier"] for far in range(1, reach + 1)] == by_distance
    assert (
        refused(duel(gun=gun, distance=reach + 1)) == f"B is {reach + 1} hexes away; the gun reaches {reach}."
    )


def test_height_counts_towards_range():
    assert aim(duel(distance=1, altitudes=(3, 0))).modifier("range") == 1
    assert "9 hexes away" in refused(duel(distance=1, altitudes=(0, 9)))
    assert "2 hexes away" in refused(duel({"weapons": [BLADE]}, distance=1, altitudes=(0, 2)), weapon="blade")


def test_woods_between_give_cover():
    drawing = """
        . . . . . . .
         A . w . . B .
        . . . . . . .
    """
    report = aim(scenario(drawing, ruleset="mecha", A={"sheet": {"weapons": [GUN]}}))
    assert (report.modifier("cover"), label(report, "cover")) == (-5, "Partial cover: behind woods")


def test_a_shot_along_a_hex_edge_takes_the_clearer_side():
    def cover(middle):
        return aim(scenario(f". A .\n {middle}\n. B .", ruleset="mecha", A={"sheet": {"weapons": [GUN]}}))

    assert cover("w .").modifier("cover") is None
    assert cover("w w").modifier("cover") == -5


@pytest.mark.parametrize(
    ("hexes", "cover"),
    [
        ({6: WOODS}, -5),
        ({3: {"terrain": "smoke"}}, -5),
        ({1: {"terrain": "barricade"}}, -5),
        ({2: WOODS, 3: WOODS, 6: WOODS}, -5),
        ({0: WOODS}, None),
        ({7: WOODS}, None),
        ({3: {"terrain": "rough"}, 4: {"terrain": "hazard"}, 6: {"terrain": "water"}}, None),
        # Height clears a crossed hex that is lower than the attacker, and nothing else.
        ({0: {"elevation": 1}, 3: WOODS}, 0),
        ({3: WOODS | {"elevation": -1}}, 0),
        ({0: {"elevation": 1}, 3: WOODS | {"elevation": 1}}, -5),
        ({0: {"elevation": 2}, 2: WOODS, 4: WOODS | {"elevation": 2}, 6: {"elevation": 2}}, -5),
        ({0: {"elevation": 3}, 6: WOODS}, -5),
        ({3: WOODS, 6: {"elevation": 3}}, -5),
        ({0: {"terrain": "building"}, 3: WOODS}, 0),
        # A rise is cover only when it is above both.
        ({3: {"elevation": 1}}, -5),
        ({3: {"terrain": "building", "height": 1}}, -5),
        ({0: {"elevation": 1}, 3: {"elevation": 1}}, None),
        ({3: {"elevation": 1}, 6: {"elevation": 1}}, None),
        ({6: {"terrain": "building"}}, None),
    ],
)
def test_partial_cover(hexes, cover):
    report = aim(duel(hexes=hexes))
    assert (report.modifier("cover"), report.attack["modifier"]) == (cover, cover or 0)


def test_what_is_high_enough_blocks_the_shot_instead():
    assert "no line of sight" in refused(duel(hexes={3: {"terrain": "building"}}))
    assert "no line of sight" in refused(duel(hexes={3: {"elevation": 2}}))
    on_foot = {"scale": "human"}
    assert "no line of sight" in refused(duel(on_foot, on_foot, hexes={3: {"elevation": 1}}))


def test_cancelled_cover_stays_listed_with_its_reason():
    from_above = aim(duel(hexes={3: WOODS}, altitudes=(1, 0)))
    assert label(from_above, "cover") == "Cover behind woods: no effect, the shot comes from higher up"
    in_melee = aim(duel({"weapons": [BLADE]}, distance=1, hexes={1: WOODS}), weapon="blade")
    assert (in_melee.modifier("cover"), label(in_melee, "cover")) == (0, "Cover in woods: no effect in melee")


def test_a_flier_has_no_cover_from_what_the_shot_passes_over():
    assert aim(duel(hexes={6: WOODS}, altitudes=(0, 1))).modifier("cover") == 0
    assert aim(duel(hexes={3: WOODS}, altitudes=(0, 2))).modifier("cover") == 0
    assert aim(duel({"scale": "human"}, hexes={1: WOODS}, altitudes=(0, 2))).modifier("cover") == -5


def test_a_wrecked_mech_is_cover_and_a_fallen_powersuit_is_not():
    def cover(scale):
        return aim(duel(C={"at": [3, 0], "sheet": {"scale": scale, "locations": {"torso": {"kills": 0}}}}))

    assert cover("mech").modifier("cover") == -5
    assert cover("powersuit").modifier("cover") is None


@pytest.mark.parametrize("terrain", ["rough", "water"])
def test_flat_terrain_can_be_ruled_cover(terrain):
    fight = duel(hexes={6: {"terrain": terrain}}, house_rules={"flat_terrain_is_cover": True})
    assert aim(fight).modifier("cover") == -5


@pytest.mark.parametrize("cause", ["stunned", "unconscious", "entangled", "prone", "braced", "at MA 0"])
def test_each_cause_immobilizes_and_voids_a_dodge(cause):
    target = {"ma": 0, "statuses": ["dodging"]} if cause == "at MA 0" else {"statuses": [cause, "dodging"]}
    report = aim(duel(target=target))
    assert (report.modifier("immobilized"), report.modifier("dodging"), report.attack["modifier"]) == (
        1,
        0,
        1,
    )
    assert label(report, "dodging") == f"Dodging: no effect while {cause}"


@pytest.mark.parametrize(
    ("attacker", "target", "modifier"),
    [
        ([], [], 0),
        ([], ["stunned", "entangled", "prone", "braced"], 1),
        ([], ["dodging"], -2),
        ([], ["flying"], -1),
        ([], ["flying", "dodging"], -3),
        ([], ["flying", "dodging", "stunned"], 0),
        (["prone"], [], 1),
        (["braced"], [], 1),
        (["prone", "braced"], ["dodging"], 0),
        (["flying", "dodging", "entangled"], [], 0),
    ],
)
def test_states_add_up(attacker, target, modifier):
    assert aim(duel({"statuses": attacker}, {"statuses": target})).attack["modifier"] == modifier


def test_a_flier_is_judged_by_its_flight_ma():
    assert aim(duel(target={"ma": 0, "flight_ma": 6, "statuses": ["flying"]})).modifier("immobilized") is None
    assert aim(duel(target={"ma": 0, "flight_ma": 6})).modifier("immobilized") == 1


@pytest.mark.parametrize(
    ("called", "modifier"),
    [
        ("torso", -1),
        *[(name, -2) for name in ("head", "left_arm", "Right Arm", "left_leg", "right_leg", "wing", "tail")],
        *[(name, -3) for name in ("weapon", "weapon:gun", "sensor", "eye")],
        *[(name, -4) for name in ("thruster", "fan", "tail_fan")],
    ],
)
def test_called_shots_and_knockouts_add_up(called, modifier):
    fight = duel(target=WINGED)
    assert aim(fight, called=called).attack["modifier"] == modifier
    assert aim(fight, called=called, knockout=True).attack["modifier"] == modifier - 3


@pytest.mark.parametrize(
    "called", ["wing", "tail", "thruster", "weapon", "weapon:gun", "middle_arm", "spleen"]
)
def test_a_called_part_must_exist(called):
    assert refused(duel(), called=called).startswith("B has no ")


def test_a_lost_part_cannot_be_called():
    fight = duel(target={"locations": {"left_arm": {"kills": 0}}})
    assert refused(fight, called="left_arm").startswith("B has already lost its left arm.")


@pytest.mark.parametrize(
    ("attacker", "target", "ranged", "melee"),
    [
        ("human", "mech", 3, 3),
        ("powersuit", "mech", 3, 3),
        ("mech", "human", -3, 0),
        ("mech", "powersuit", -3, 0),
        ("mech", "mech", None, None),
        ("human", "powersuit", None, None),
        ("powersuit", "human", None, None),
    ],
)
def test_scale(attacker, target, ranged, melee):
    fight = duel({"scale": attacker, "weapons": [GUN, BLADE]}, {"scale": target}, distance=1)
    assert (aim(fight).modifier("scale"), aim(fight, weapon="blade").modifier("scale")) == (ranged, melee)


@pytest.mark.parametrize(("kind", "skill"), [("beam", 1), ("projectile", 1), ("missile", 2), ("melee", 3)])
def test_the_attacker_adds_reflexes_skill_and_accuracy(kind, skill):
    sheet = {"reflexes": 8, "maneuver": -3, "skills": {"Gunnery": 1, "missiles": 2, "melee": 3}}
    report = aim(duel(sheet, gun={"kind": kind, "accuracy": 2}), modifier=-1)
    assert report.attack["modifier"] - (report.modifier("range") or 0) == 8 - 3 + skill + 2 - 1


SITUATIONS = {
    "half_range": ({"distance": 4}, {}),
    "quarter_range": ({"distance": 2}, {}),
    "missile_half_range": ({"distance": 4, "gun": {"kind": "missile"}}, {}),
    "missile_long_range": ({"gun": {"kind": "missile"}}, {}),
    "cover": ({"hexes": {6: WOODS}}, {}),
    "dimness": ({}, {}),
    "immobilized": ({"target": {"ma": 0}}, {}),
    "dodging": ({"target": {"statuses": ["dodging"]}}, {}),
    "flying": ({"target": {"statuses": ["flying"]}}, {}),
    "prone": ({"attacker": {"statuses": ["prone"]}}, {}),
    "braced": ({"attacker": {"statuses": ["braced"]}}, {}),
    "called_torso": ({}, {"called": "torso"}),
    "called_limb": ({}, {"called": "head"}),
    "called_weapon": ({"target": WINGED}, {"called": "weapon"}),
    "called_sensor": ({}, {"called": "sensor"}),
    "called_thruster": ({"target": WINGED}, {"called": "thruster"}),
    "knockout": ({}, {"knockout": True}),
    "against_mech": ({"attacker": {"scale": "human"}}, {}),
    "against_small": ({"target": {"scale": "human"}}, {}),
    "sensors_lost": ({"attacker": {"locations": {"head": {"kills": 0}}}}, {}),
}


@pytest.mark.parametrize("name", Values.__struct_fields__)
def test_the_gm_can_change_every_value_during_a_fight(name):
    situation, choices = SITUATIONS[name]
    fight = duel(**situation)
    fight.do("switch_lights", lighting="dim" if name == "dimness" else "lit")
    fight.do("configure", house_rules={"modifiers": {name: 17}})
    assert aim(fight, **choices).attack["modifier"] == 17
