import pytest

from tests.combat.rulesets.lancer import fights
from tests.vtt.formats.lancer.files import (
    core_files,
    gun,
    item,
    mech,
    mount,
    named,
    pilot,
    read,
    sheet_of,
    tagged,
    zipped,
)


def fitted(weapon, *, systems=(), mods=(), skills=(0, 0, 0, 0), **record):
    record |= {"mod": {"id": mods[0]["id"]}} if mods else {}
    wader = mech(mount(weapon["id"][3:], **record), systems=[each["id"] for each in systems])
    (only,) = sheet_of(pilot(wader, skills=skills), weapons=[weapon], systems=list(systems), mods=list(mods))[
        "weapons"
    ]
    return only


def ways(weapon):
    """Range, pattern, Threat and whether it is melee, for each profile."""
    return [
        (each["range"], each["pattern"] and tuple(each["pattern"].values()), each["threat"], each["melee"])
        for each in (weapon, *weapon["profiles"])
    ]


@pytest.mark.parametrize(
    ("kind", "reach", "expected"),
    [
        ("Cannon", [("Range", 15), ("Blast", 2)], [(15, ("blast", 2), 1, False)]),
        ("CQB", [("Threat", 3), ("range", "8")], [(8, None, 3, False)]),
        ("CQB", [("Cone", 3), ("Threat", 3)], [(None, ("cone", 3), 3, False)]),
        ("CQB", [("Cone", 7), ("Line", 10)], [(None, ("cone", 7), 1, False), (None, ("line", 10), 1, False)]),
        ("Melee", [("Threat", 2)], [(None, None, 2, True)]),
        ("Melee", [("Burst", 1)], [(None, ("burst", 1), 1, True)]),
        ("Melee", [], [(None, None, 1, True)]),
        ("Special", [("Threat", 1), ("Range", 10)], [(None, None, 1, True), (10, None, 1, False)]),
    ],
)
def test_ranges_and_patterns(kind, reach, expected):
    assert ways(fitted(gun("x", kind=kind, reach=reach))) == expected


def test_a_weapon_that_has_only_profiles():
    def mode(name, *tags, **fields):
        return {
            key: value
            for key, value in gun(name, tags=tags, **fields).items()
            if key not in ("id", "mount", "type")
        }

    idle = mode("cold", damage=[("Energy", "N/A")], reach=[("Range", "N/A")], effect="Charge it.")
    modes = [idle, mode("low"), mode("high", ("heat_self", "1d3+1"), damage=[("Energy", "3d6")])]
    weapon = fitted(
        {"id": "mw_x", "name": "X", "mount": "Superheavy", "tags": tagged("ordnance"), "profiles": modes}
    )
    (high,) = weapon["profiles"]
    assert (weapon["name"], weapon["size"], weapon["damage"], weapon["tags"]["heat"]) == (
        "X",
        "superheavy",
        {"kinetic": "1d6"},
        "",
    )
    assert (high["name"], high["damage"], high["tags"]["heat"], high["tags"]["ordnance"]) == (
        "High",
        {"energy": "3d6"},
        "1d3+1",
        True,
    )
    assert weapon["text"] == "Profile: Low\nCold: Charge it."


def test_variable_damage_is_a_choice_unless_the_player_has_made_it():
    weapon = gun("x", damage=[("Variable", 3), ("Burn", 2)])
    open_ = fitted(weapon)
    assert [next(iter(each["damage"])) for each in (open_, *open_["profiles"])] == [
        "kinetic",
        "energy",
        "explosive",
    ]
    settled = fitted(weapon, customDamageType="Energy")
    assert (settled["damage"], settled["profiles"]) == ({"energy": "3", "burn": "2"}, [])


@pytest.mark.parametrize(
    ("written", "damage", "warns"), [("1-6", {"energy": "1"}, True), ("???", {}, True), ("N/A", {}, False)]
)
def test_damage_that_is_not_dice(written, damage, warns):
    found = read(
        pilot(mech(mount("x"))), zipped(core_files(weapons=[gun("x", damage=[("Energy", written)])]))
    )
    assert found.units[0].sheet["weapons"][0]["damage"] == damage
    assert any(f'X: Its damage is "{written}"' in each for each in found.warnings) == warns


def test_tags_with_no_value_a_number_or_dice():
    weapon = gun(
        "x", tags=["smart", "unique", ("reliable", "2"), ("limited", "1d6+2"), "knockback", ("sticky", 3)]
    )
    tags = fitted(weapon, skills=(0, 0, 0, 5))["tags"]
    assert (tags["smart"], tags["reliable"], tags["limited"], tags["other"]) == (
        True,
        2,
        6 + 2,
        ["Knockback", "Sticky 3"],
    )
    assert fitted(weapon, maxUseOverride=4)["tags"]["limited"] == 4


def test_on_hit_may_be_a_string_or_an_object():
    assert {
        fitted(gun("x", on_hit=each))["text"]
        for each in ("<i>Ouch</i>", {"detail": "Ouch"}, [{"detail": "Ouch"}])
    } == {"On hit: Ouch"}


def test_a_range_bonus_reaches_only_the_weapons_and_ranges_that_it_names():
    only = {"damage_types": ["Energy"], "weapon_types": ["Rifle"], "range_types": ["Range"]}
    cells = [item("ms_cells", ("range", 5, only), ("range", 1, {"weapon_types": ["Melee"]}))]
    energy = [("Energy", 1)]
    assert ways(fitted(gun("x", damage=energy, reach=[("Range", 8), ("Blast", 1)]), systems=cells)) == [
        (13, ("blast", 1), 1, False)
    ]
    assert ways(fitted(gun("x", damage=energy, reach=[("Line", 5)]), systems=cells)) == [
        (None, ("line", 5), 1, False)
    ]
    assert fitted(gun("x"), systems=cells)["range"] == 10
    assert fitted(gun("x", kind="Melee", reach=[("Threat", 1)]), systems=cells)["threat"] == 2


def test_an_attack_bonus_for_ranged_weapons_passes_over_a_blade():
    scope = [item("ms_scope", ("attack", 1, {"range_types": ["Range"]}))]
    blade = gun("x", kind="Melee", reach=[("Threat", 1)])
    assert [fitted(each, systems=scope)["attack_bonus"] for each in (gun("x"), blade)] == [1, 0]


def test_a_mod_adds_to_its_weapon_but_a_limited_one_is_spent():
    added = {"added_range": [{"type": "Range", "val": 5}], "added_tags": tagged("seeking")}
    mod = item("wm_x", added_damage=[{"type": "Kinetic", "val": 2}], **added)
    weapon = fitted(gun("x"), mods=[mod])
    assert (weapon["range"], weapon["damage"], weapon["tags"]["seeking"]) == (15, {"kinetic": "1d6+2"}, True)
    sheet = sheet_of(
        pilot(mech(mount("beak", mod={"id": "wm_x"}))), mods=[mod | {"tags": tagged(("limited", 3))}]
    )
    charge = named(sheet["features"])["X"]
    assert (sheet["weapons"][0]["damage"], charge["uses"], charge["effect"]["bonus_damage"]) == (
        {"kinetic": "1d6"},
        3,
        "2",
    )


def test_a_mods_knockback_adds_to_the_weapons_and_a_bonus_gives_none_of_its_own():
    mod, mesh = item("wm_x", added_tags=tagged(("knockback", 1))), item("ms_mesh", ("knockback", 1))
    maul = gun("x", kind="Melee", tags=[("knockback", 2)])
    assert fitted(maul, mods=[mod])["tags"]["knockback"] == 3
    assert [fitted(each, systems=[mesh])["tags"]["knockback"] for each in (maul, gun("x"))] == [3, 0]


def in_a_fight(*systems):
    file = pilot(mech(systems=["ms_satchel", *(each["id"] for each in systems)]), level=4)
    return fights.lancer(
        A=fights.mech(0, **sheet_of(file, systems=list(systems))), B=fights.mech(4), C=fights.mech(5)
    )


def test_an_imported_mech_fights_at_once():
    fight = in_a_fight()
    report = fight.do("attack", "A", weapon="Lobber", aim=[4, 0], dice={"attack": [6, 5], "damage": [2]})
    assert [(each["total"], each["damage"]) for each in report["attacks"]] == [(8, 3), (7, 0)]


def test_a_grenade_explodes_and_shares_its_uses_with_the_mine():
    fight = in_a_fight()
    fight.do("use", "A", feature="Toss", aim=[4, 0], dice={"check": [20, 1]})
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (8, 6)
    fight.do("use", "A", feature="Deploy Trap")
    assert "no uses left" in fight.refusal("use", "A", feature="Toss", aim=[4, 0])


def test_a_drone_is_deployed_and_an_invasion_is_rolled():
    hive = item(
        "ms_hive", ("drone_hp", 5), deployables=[{"name": "Midge", "type": "Drone", "hp": "5 + {grit}"}]
    )
    fight = in_a_fight(hive, item("ms_worm", actions=[{"name": "Burrow", "activation": "Invade"}]))
    fight.do("use", "A", feature="Hive", aim=[0, 8])
    assert [unit.sheet.hp for unit in fight.state.units.values() if unit.sheet.kind == "drone"] == [12]
    fights.shoot(fight, weapon="Worm")
    assert fight.sheet("B").heat == 2
