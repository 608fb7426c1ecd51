"""Locations (M10), linked weapons (M11), armour, lost parts, stun and ammunition."""

import pytest

from combat.scenarios.errors import BadInput
from tests.combat.rulesets.mecha.fights import GUN, STURDY, aim, duel, part, refused, shoot

PERSON = {"scale": "human"}
LIMBS = ["head", "torso", "torso", "torso", "right_arm", "left_arm", "right_leg"]
PAIR = {"weapons": [GUN | {"link": "pair"}, GUN | {"name": "twin", "link": "pair", "mount": "left arm"}]}


def burst(fire, damage=1):
    return {"fire": fire, "burst": 4, "damage": damage}


@pytest.mark.parametrize(
    ("target", "table"),
    [
        ({"locations": {"wing": {}}}, [*LIMBS, "left_leg", "wing", "sensor"]),
        (
            {"locations": {"tail": {}}, "without": ["sensor"], "weapons": [GUN]},
            [*LIMBS, "left_leg", "tail", "weapon"],
        ),
        (PERSON, [*LIMBS, "right_leg", "left_leg", "left_leg"]),
        ({"scale": "powersuit"}, [*LIMBS, "right_leg", "left_leg", "left_leg"]),
    ],
)
def test_the_location_tables(target, table):
    fight = duel(target=target, gun={"damage": 0})
    assert [shoot(fight, location=[face]).attack["locations"][0] for face in range(1, 11)] == table


def test_a_row_with_several_parts_chooses_evenly_among_them():
    fight = duel(target={"weapons": [GUN], "locations": {"fan": {}}}, gun={"damage": 0})
    found = [shoot(fight, location=[10], dice={"part": [face]}).attack["locations"][0] for face in (1, 2, 3)]
    assert found == ["sensor", "fan", "weapon"]


def test_extra_limbs_share_their_sides_row():
    fight = duel(target={"locations": {"hind left leg": {}}}, gun={"damage": 0})
    assert shoot(fight, location=[8], dice={"part": [2]}).attack["locations"] == ["hind_left_leg"]
    assert shoot(fight, location=[7], dice={"part": [2]}).attack["locations"] == ["right_leg"]


def test_a_part_that_is_lacking_or_lost_is_rolled_again():
    fight = duel(target={"locations": {"left_arm": {"kills": 0}}})
    assert shoot(fight, location=[9, 6, 9, 1]).attack["locations"] == ["head"]


def test_the_gm_can_rewrite_the_tables():
    tables = {"mech_locations": {"2": "Left Leg"}, "person_locations": {"1": "tail, or torso"}}
    assert shoot(duel(house_rules=tables), location=[2]).attack["locations"] == ["left_leg"]
    assert shoot(duel(target=PERSON, house_rules=tables), location=[1]).attack["locations"] == ["torso"]
    with pytest.raises(BadInput, match='mech_locations: "nose" on a 3 is not a part'):
        duel(house_rules={"mech_locations": {"3": "nose"}})


def test_a_table_that_reaches_nothing_hits_the_torso():
    fight = duel(house_rules={"mech_locations": {str(face): "wing" for face in range(1, 11)}})
    assert shoot(fight).attack["locations"] == ["torso"]


@pytest.mark.parametrize(
    ("fire", "called", "locations"),
    [
        ("salvo", None, ["right_arm", "left_arm", "right_leg", "left_leg"]),
        ("salvo", "head", ["head", "right_arm", "left_arm", "right_leg"]),
        ("machinefire", "head", ["head", "right_arm", "left_arm", "right_leg"]),
        ("autofire", None, ["right_arm"] * 4),
        ("autofire", "head", ["head"] * 4),
    ],
)
def test_further_hits_scatter_unless_they_are_autofire(fire, called, locations):
    report = shoot(duel(target=STURDY, gun=burst(fire)), location=[5, 6, 7, 8], called=called)
    assert report.attack["locations"] == locations


def test_autofire_is_wasted_once_its_part_is_destroyed():
    fight = duel(gun=burst("autofire", damage=4))
    attack = shoot(fight, location=[6, 2, 2]).attack
    assert (attack["hits"], attack["damage"], part(fight, "left_arm"), part(fight, "torso")) == (
        4,
        7,
        (0, 0),
        (12, 0),
    )


def test_a_salvo_goes_round_a_part_that_it_has_just_destroyed():
    attack = shoot(duel(gun=burst("salvo", damage=7)), [2], [1], location=[6, 6, 2]).attack
    assert (attack["locations"], attack["damage"]) == (["left_arm", "torso"], 14)


def test_linked_weapons_roll_apart_for_one_action():
    fight = duel(PAIR, STURDY, turns=["A", "B"])
    attacks = shoot(fight, [8, 6], [3, 5], location=[5, 8], weapon="twin")["attacks"]
    assert [(each["weapon"], each["total"], each["locations"], each["damage"]) for each in attacks] == [
        ("gun", 8, ["right_arm"], 2),
        ("twin", 6, ["left_leg"], 2),
    ]
    assert fight.sheet("A").actions == 1


def test_linked_weapons_fire_at_the_same_moment():
    fight = duel(PAIR, {"locations": {"left_leg": {"kills": 1}}})
    attacks = shoot(fight, [9, 9], [1, 1], location=[1], called="left_leg")["attacks"]
    assert [(each["modifier"], each["locations"]) for each in attacks] == [(-2, ["left_leg"]), (-2, ["head"])]
    fight = duel(PAIR, {"locations": {"torso": {"kills": 1}}})
    assert [each["damage"] for each in shoot(fight, [9, 9], [1, 1], location=[2, 2])["attacks"]] == [1, 0]
    assert fight.log().count("B is destroyed.") == 1


@pytest.mark.parametrize(
    ("twin", "why"),
    [({"range": 5}, "reaches 5"), ({"ammo": 0}, "out of ammunition"), ({"kills": 0}, "destroyed")],
)
def test_a_linked_weapon_that_cannot_fire_is_left_out_with_the_reason(twin, why):
    first, second = PAIR["weapons"]
    fight = duel({"weapons": [second | twin, first, GUN | {"name": "other", "link": "another"}]})
    plan = fight.ask("plan", unit="A", offer="attack:twin", pick={"unit": "B"})
    assert [odds.weapon for odds in plan.attacks] == ["gun"]
    assert why in plan.notes[0]
    assert why in refused(fight, weapon="twin")


@pytest.mark.parametrize(
    ("gun", "armor", "after"),
    [
        ({"damage": 5}, 3, (10, 2)),
        ({"damage": 3}, 3, (12, 2)),
        ({"damage": 1}, 3, (12, 2)),
        ({"damage": 0}, 3, (12, 3)),
        ({"damage": 5, "ap": True}, 4, (9, 3)),
        ({"damage": 5, "ap": True}, 3, (8, 2)),
        ({"damage": 40}, 0, (0, 0)),
        ({"damage": "1d6+23"}, 3, (12, 3)),
        ({"damage": "1d6+24"}, 3, (12, 2)),
        ({"damage": "1d6+48"}, 0, (11, 0)),
        ({"damage": "1d6+49"}, 0, (10, 0)),
        ({"damage": "1d6-9"}, 0, (12, 0)),
    ],
)
def test_armour_comes_off_a_hit_and_is_worn_by_a_whole_kill(gun, armor, after):
    fight = duel(target={"locations": {"torso": {"armor": armor}}}, gun=gun)
    attack = shoot(fight, location=[2], dice={"damage": [1]}).attack
    assert (part(fight, "torso"), attack["damage"]) == (after, 12 - after[0])


def test_a_person_counts_in_hits():
    armoured = PERSON | {"locations": {"torso": {"kills": 40, "armor": 4}}}
    fight = duel(PERSON, armoured, gun={"damage": "2d6", "fire": "autofire", "burst": 2})
    shoot(fight, location=[2], dice={"damage": [6, 4, 1, 5]})
    assert part(fight, "torso") == (32, 4)
    fight = duel(target=armoured, gun={"damage": 1})
    shoot(fight, location=[2])
    assert part(fight, "torso") == (19, 3)


def lose(name, target=None, **fields):
    fight = duel(target=target, gun={"damage": 50}, **fields)
    shoot(fight, called=name, force="hit")
    return fight


@pytest.mark.parametrize(
    ("scale", "name", "defeated"),
    [
        ("mech", "torso", True),
        ("mech", "head", False),
        ("powersuit", "head", True),
        ("human", "head", True),
        ("human", "left_arm", False),
    ],
)
def test_which_losses_end_a_unit(scale, name, defeated):
    fight = lose(name, {"scale": scale})
    assert fight.view().units["B"].defeated == defeated
    if defeated:
        assert refused(fight) == "B is out of the fight."


def test_weapons_go_with_their_arm():
    fight = lose("right_arm", {"weapons": [GUN, GUN | {"name": "spare", "mount": "torso"}]})
    assert fight.log()[-1] == "B loses the right arm and gun."
    assert fight.refusal("attack", "B", weapon="gun", target="A") == "The gun was lost with the right arm."
    fight.do("attack", "B", weapon="spare", target="A")


def test_a_weapon_can_be_shot_off():
    fight = lose("weapon:spare", {"weapons": [GUN, GUN | {"name": "spare"}]})
    assert [weapon.kills for weapon in fight.sheet("B").weapons] == [3, 0]
    assert part(fight, "right_arm") == (7, 0)


def test_the_head_takes_the_sensors():
    assert "already lost its sensor" in refused(lose("head"), called="sensor")


def test_each_lost_leg_drops_a_mech_and_halves_its_ma():
    fight = lose("left_leg", {"ma": 5})
    assert fight.log()[-1] == "B loses the left leg, falls prone and slows to MA 2."
    fight.do("stand", "B")
    assert (fight.sheet("B").ma, fight.sheet("B").statuses) == (2, ())
    shoot(fight, called="right_leg")
    assert (fight.sheet("B").ma, fight.sheet("B").statuses) == (1, ("prone",))
    assert "no leg left" in fight.refusal("stand", "B")
    fight.do("damage", units=["B"], amount="14", heal=True)
    assert fight.sheet("B").ma == 5


@pytest.mark.parametrize("name", ["wing", "thruster"])
def test_a_wing_or_thruster_ends_flight(name):
    flier = {"statuses": ["flying"], "locations": {"wing": {}, "thruster": {}}}
    fight = lose(name, flier, altitudes=(0, 3))
    assert (fight.unit("B").altitude, fight.sheet("B").statuses) == (0, ())
    assert fight.refusal("fly", "B") == f"B cannot fly without its {name}."


def test_a_flier_that_loses_a_leg_stays_up():
    fight = lose("left_leg", {"statuses": ["flying"]}, altitudes=(0, 3))
    assert (fight.unit("B").altitude, fight.sheet("B").statuses) == (3, ("flying",))


@pytest.mark.parametrize(("face", "statuses"), [(6, ()), (7, ("stunned",))])
def test_a_hurt_person_rolls_at_or_under_stun(face, statuses):
    fight = duel(PERSON, PERSON, gun={"damage": "1d6"})
    report = shoot(fight, location=[2], dice={"check": [face]})
    assert report["checks"] == [{"unit": "B", "total": face, "passed": not statuses}]
    assert fight.sheet("B").statuses == statuses


def test_machines_the_unhurt_and_the_dead_make_no_stun_roll():
    unhurt = duel(PERSON, PERSON | {"locations": {"torso": {"armor": 6}}}, gun={"damage": "1d6"})
    for fight in (duel(), duel(target={"scale": "powersuit"}), unhurt, duel(target=PERSON)):
        report = shoot(fight, location=[2])
        assert (report.attack["hit"], report["checks"]) == (True, [])


def test_a_knockout_forces_the_roll_even_through_armour_but_not_on_a_miss():
    fight = duel(target={"locations": {"torso": {"armor": 9}}})
    assert shoot(fight, [1], [9], knockout=True)["checks"] == []
    shoot(fight, location=[2], knockout=True, dice={"check": [7]})
    assert fight.sheet("B").statuses == ("stunned",)
    shoot(fight, location=[2], knockout=True, dice={"check": [7]})
    assert fight.sheet("B").statuses == ("stunned", "unconscious")


@pytest.mark.parametrize(("face", "defeated"), [(6, False), (7, True)])
def test_a_knockout_never_kills(face, defeated):
    fight = duel(PERSON, PERSON)
    shoot(fight, called="head", knockout=True, dice={"check": [face]})
    assert (part(fight, "head"), fight.view().units["B"].defeated) == ((1, 0), defeated)


def test_a_salvo_spends_what_it_launches_hit_or_miss():
    fight = duel(target=STURDY, gun=burst("salvo") | {"ammo": 9})
    shoot(fight, [1], [9])
    assert shoot(fight, salvo=2).attack["hits"] == 2
    assert "the most is 3" in refused(fight, salvo=4)
    assert shoot(fight).attack["hits"] == 3
    assert refused(fight) == "The gun is out of ammunition."


def test_a_burst_spends_one_shot_and_a_preview_none():
    fight = duel(target=STURDY, gun=burst("machinefire") | {"ammo": 1})
    aim(fight)
    assert shoot(fight).attack["hits"] == 4
    assert fight.sheet("A").weapons[0].ammo == 0


def test_a_pattern_attacks_each_unit_caught_with_cover_from_its_centre():
    blast = {"pattern": {"shape": "blast", "size": 1}, "ammo": 2}
    fight = duel(gun=blast, hexes={3: {"terrain": "woods"}}, C={"at": [7, 0]}, D={"at": [9, 0]})
    assert "cannot be called" in refused(fight, called="head")
    report = shoot(fight, [9, 1], [1, 9], location=[2], target=None, aim=[6, 0])
    assert len(report["hexes"]) == 7
    assert [(each["target"], each["modifier"], each["damage"]) for each in report["attacks"]] == [
        ("B", 0, 2),
        ("C", 0, 0),
    ]
    assert fight.sheet("A").weapons[0].ammo == 1


@pytest.mark.parametrize(("symmetric", "count"), [(False, 6), (True, 7)])
def test_cones_follow_the_ruling(symmetric, count):
    cone = {"pattern": {"shape": "cone", "size": 3}, "range": None}
    fight = duel(gun=cone, distance=2, house_rules={"symmetric_cones": symmetric})
    assert len(aim(fight, target=None, origin=[1, 0], direction=0)["hexes"]) == count


def test_the_gms_damage_rolls_a_location_and_converts():
    fight = duel()
    fight.do("damage", units=["B"], amount="3", dice={"location": [1]})
    fight.do("damage", units=["B"], amount="60", kind="hits", dice={"location": [1]})
    assert part(fight, "head") == (1, 0)


@pytest.mark.parametrize(("damage", "ending"), [(2, "but the armour holds."), (0, "for no damage.")])
def test_a_harmless_hit_says_so(damage, ending):
    fight = duel(target={"locations": {"torso": {"armor": 3}}}, gun={"damage": damage})
    shoot(fight, location=[2])
    assert fight.log(last=1) == [f"A hits B with the gun, {ending}"]
