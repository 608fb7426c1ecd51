import io
import json

import pytest
from ruamel.yaml import YAML

from combat.scenarios.errors import BadInput
from tests.vtt.formats.rosters.files import read


def item(name, kind, **system):
    return {"name": name, "type": kind, "_id": name.lower(), "system": system}


def actor(kind="npc", items=(), **system):
    return item("Zoë Marsh", kind, **system) | {"items": list(items), "_stats": {"systemId": "swnr"}}


def character():
    scores = {"str": 7, "dex": 14, "con": 13, "int": 18, "wis": 3, "cha": 4}
    cell = {"type": "typeAPower", "max": 8, "value": 5}
    items = [
        item("Shoot", "skill", rank=1),
        item("Heal", "skill", rank=2),
        item("Stab", "skill", rank=-1),
        item("Telepathy", "skill", rank=0),
        item("Knife", "weapon", damage="1d4", range={"normal": 6, "max": 9}, shock={"dmg": 1, "ac": 15}),
        item(
            "Arc gun",
            "weapon",
            damage="2d6",
            ab=1,
            range={"normal": 20, "max": 60},
            ammo=cell,
            location="readied",
        ),
        item("Odd rod", "weapon", damage="1d6 + @str.mod"),
        item("Vest", "armor", ac=14, use=True, location="readied"),
        item("Plate", "armor", ac=18, use=True, location="stowed"),
        item("Buckler", "armor", ac=13, use=True, location="readied", shield=True, shieldACBonus=1),
        item("Wary", "feature", description="<p>Sleeps &amp; listens.</p><p>Wakes first.</p>"),
        item("Rope", "item", quantity=2),
        item("rope", "item"),
    ]
    return actor(
        "character",
        items,
        health={"value": 9, "max": 17},
        ab=3,
        level={"value": 3, "exp": 7},
        credits={"balance": 1250, "debt": 0, "owed": -5},
        goals="<p>Find the ship.</p>",
        stats={key: {"base": score, "modModifier": None} for key, score in scores.items()},
        systemStrain={"value": 2, "permanent": 1},
        **{"class": "Warrior"},
    )


def as_yaml(document):
    YAML(typ="safe", pure=True).dump(document, text := io.StringIO())
    return text.getvalue()


def imported(document, write=json.dumps, **answers):
    return read(write(document), name="actor.txt", **answers)


@pytest.mark.parametrize("write", [json.dumps, as_yaml])
def test_a_character(write):
    found = imported(character(), write)
    (unit,) = found.units
    sheet = unit.sheet
    assert (unit.name, unit.part, sheet["character_class"]) == ("Zoë Marsh", "character", "warrior")
    assert [sheet[key] for key in ("hp", "max_hp", "ac", "attack_bonus", "level")] == [9, 17, 5, 3, 3]
    assert list(sheet["attributes"].values()) == [-1, 1, 0, 2, -2, -1]
    assert list(sheet["scores"].values()) == [7, 14, 13, 18, 3, 4]
    assert sheet["saves"] == {"physical": 13, "mental": 14, "evasion": 11, "tech": 13, "luck": 13}
    guns = dict.fromkeys(("projectile", "energy", "gunnery", "primitive"), 1)
    assert sheet["skills"] == guns | {"medical": 2, "telepathy": 0, "psychic": 0}
    keys = ("name", "skill", "max_range", "magazine", "spent", "to_hit")
    assert [[each[key] for key in keys] for each in sheet["weapons"]] == [
        ["Arc gun", "energy", 60, 8, 3, 0],
        ["Knife", "melee", 0, 0, 0, 0],
    ]
    assert sheet["wielding"] == "Arc gun"
    assert [(each["name"], each["text"]) for each in sheet["abilities"]] == [
        ("Wary", "Sleeps & listens.\nWakes first.")
    ]
    assert [(each["name"], each["most"], each["value"]) for each in sheet["counters"]] == [
        ("System Strain", 12, 2),
        ("Credits", None, 1250),
        ("Experience", None, 7),
    ]
    assert [tuple(each.values()) for each in sheet["gear"][:2]] == [
        ("Rope", 3, ""),
        ("Vest", 1, "Worn, ascending AC 14"),
    ]
    assert (sheet["edition"], sheet["notes"]) == ("revised", "Goals: Find the ship.")
    for text in ("Odd rod (1d6 + @str.mod)", "Shock: Knife 1/AC 15", "Credits owed: -5"):
        assert text in unit.notes
    assert "Kept as text in the GM's notes: Shock, Weapons, Credits owed." in found.warnings


@pytest.mark.parametrize(
    ("name", "skill", "bonus", "own"),
    [
        ("Laser Rifle", "", 1, 0),
        ("Laser Rifle", "", 2, 1),
        ("Laser Rifle", "", 0, 0),
        ("Laser Rifle", "combat/energy", 2, 0),
        ("Rifle", "", 1, 1),
    ],
)
def test_an_energy_weapons_bonus_is_counted_once(name, skill, bonus, own):
    gun = item(name, "weapon", ab=bonus, skill=skill, range={"normal": 300, "max": 500})
    sheet = imported(actor(items=[gun, item("Combat/Energy", "skill", rank=0)])).units[0].sheet
    assert sheet["weapons"][0]["to_hit"] == own


def test_an_actor_keeps_its_key_as_it_changes_and_a_namesake_has_another():
    def key(created, **system):
        export = actor(**system) | {"_id": "", "_stats": {"systemId": "swnr", "createdTime": created}}
        return imported(export).units[0].key

    assert key(1, ab=1) == key(1, ab=2) != key(2, ab=1)


def test_an_npc():
    attacks = {"damage": "1d8", "bonusDamage": 1, "number": 2}
    beast = actor(baseAc=13, hitDice=4, saves=13, moralScore=9, skillBonus=2, speed=15, attacks=attacks)
    (unit,) = imported(beast, movement="doubled").units
    sheet = unit.sheet
    assert [sheet[key] for key in ("hp", "level", "ac", "morale", "move", "attacks")] == [18, 4, 7, 9, 30, 2]
    assert (unit.part, set(sheet["saves"].values()), sheet["weapons"][0]["damage"]) == (
        "opponent",
        {13},
        "1d8+1",
    )
    assert (sheet["skills"]["perception"], sheet["skills"]["melee"]) == (2, 0)


def test_an_old_export_that_names_no_system():
    old = {
        "name": "Guard",
        "type": "npc",
        "data": {"baseAc": "15", "health": {"value": 3, "max": 6}, "ab": None},
    }
    sheet = imported(old).units[0].sheet
    assert (sheet["ac"], sheet["hp"], sheet["max_hp"]) == (5, 3, 6)


@pytest.mark.parametrize("write", [json.dumps, as_yaml])
@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (actor("ship", ac=14), "is a Foundry ship"),
        (item("Knife", "weapon", damage="1d4"), 'item of the type "weapon"'),
        (actor() | {"_stats": {"systemId": "dnd5e"}}, 'game system "dnd5e"'),
        (item("Orc", "npc", hp=4), "actor of another game system"),
        ({"name": "Dock", "walls": [], "_stats": {"systemId": "swnr"}}, "is a Foundry scene"),
        (actor(baseAc="high"), "at baseAc"),
        (actor(ab=99), "attack_bonus"),
        (actor(items=[item("Gun", "weapon", range=3)]), 'item "Gun", at range'),
    ],
)
def test_what_is_refused_is_named(document, cause, write):
    with pytest.raises(BadInput, match=cause):
        imported(document, write)


_DOUBLING = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("tail", "cause"),
    [
        pytest.param(_DOUBLING, "aliases written out", id="aliases"),
        pytest.param("a: &a [*a]", "line 4: an alias must come after", id="cycle"),
        pytest.param("a: " + "[" * 100 + "]" * 100, "64 levels", id="depth"),
        pytest.param("a: !!python/name:builtins.len ''", "line 4: this is not valid YAML", id="tag"),
        pytest.param("a: [1, 2", "not valid YAML", id="cut"),
        pytest.param("a: 2020-13-45", "cannot be read", id="date"),
        pytest.param("#" * 2**20, "at most 1 MB", id="size"),
    ],
)
def test_bad_yaml(tail, cause):
    with pytest.raises(BadInput, match=cause):
        read(f"name: A\ntype: npc\nsystem: {{baseAc: 10}}\n{tail}")


def test_an_alias_is_followed():
    sheet = read("name: A\ntype: npc\nsystem: {baseAc: &n 12, saves: *n}").units[0].sheet
    assert sheet["saves"]["luck"] == 12


def test_each_kind_of_import_warns_of_a_near_miss():
    slip = 'The rules do not read the skill "Percepton". Did you mean Perception?'
    assert slip in imported(actor(items=[item("Percepton", "skill", rank=1)])).warnings
    assert f"Row 3: {slip}" in read("name,skills\nA,melee: 1\nB,Percepton: 1").warnings
    unit = {"id": "a", "name": "Ada", "side": "players", "at": [0, 0], "sheet": {"skills": {"Percepton": 1}}}
    scenario = {"format": 1, "ruleset": "swn", "map": {"radius": 2}, "units": [unit]}
    assert f"Ada: {slip}" in imported(scenario).warnings
