"""Content and pilots of our own invention, in COMP/CON's shapes."""

import io
import json
import zipfile
from copy import deepcopy

from vtt.formats.files import Folder
from vtt.formats.parsed import ReadContext
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all


def gun(
    key, mount="Main", kind="Rifle", damage=(("Kinetic", "1d6"),), reach=(("Range", 10),), tags=(), **more
):
    return {
        "id": f"mw_{key}",
        "name": key.replace("_", " ").title(),
        "license": "Heron",
        "mount": mount,
        "type": kind,
        "damage": [{"type": each, "val": value} for each, value in damage],
        "range": [{"type": each, "val": value} for each, value in reach],
        "tags": tagged(*tags),
    } | more


def tagged(*tags):
    return [
        {"id": f"tg_{tag}"} if isinstance(tag, str) else {"id": f"tg_{tag[0]}", "val": tag[1]} for tag in tags
    ]


def item(key, *bonuses, **more):
    """A bonus is an id, a value, and perhaps further fields."""
    listed = [{"id": name, "val": value} | dict(*rest) for name, value, *rest in bonuses]
    return {"id": key, "name": key.partition("_")[2].replace("_", " ").title(), "bonuses": listed} | more


STATS = {"size": 1, "structure": 4, "stress": 4, "armor": 1, "hp": 9, "evasion": 7, "edef": 6, "heatcap": 5}
STATS |= {"repcap": 3, "sensor_range": 12, "tech_attack": -1, "save": 11, "speed": 3, "sp": 6}
HERON = {
    "id": "mf_heron",
    "name": "Heron",
    "mechtype": ["Artillery"],
    "mounts": ["Main", "Flex", "Heavy"],
    "stats": STATS,
    "traits": [{"name": "Stilts", "description": "Wades <b>deep</b> water.<br>Never slips."}],
    "core_system": {
        "name": "Still Pond",
        "active_name": "Strike",
        "active_effect": "Stab.",
        "activation": "Protocol",
    },
}
WEAPONS = [
    gun(
        "lobber",
        kind="Cannon",
        damage=[("Explosive", "1d6+1")],
        reach=[("Range", 15), ("Blast", 1)],
        tags=["arcing"],
    ),
    gun("popper", "Auxiliary", "CQB", [("Kinetic", "1d3")], [("Range", 5), ("Threat", 3)], [("reliable", 1)]),
    gun("long_gun", "Heavy", damage=[("Energy", 7)], reach=[("Range", 40)], tags=["ap", ("reliable", 7)]),
    gun("beak", kind="Melee", reach=[("Threat", 2)], tags=[("thrown", 4), ("knockback", 1)]),
]
SATCHEL = {
    "id": "ms_satchel",
    "name": "Satchel",
    "tags": tagged(("limited", 2), "unique"),
    "actions": [
        {
            "name": "Toss",
            "activation": "Quick",
            "range": [{"type": "Range", "val": 5}, {"type": "Blast", "val": 1}],
            "damage": [{"type": "Explosive", "val": 4}],
            "detail": "Everyone there makes an Agility save, and takes half if they pass.",
        }
    ],
    "deployables": [{"name": "Trap", "type": "Mine", "detail": "It waits."}],
}
CORE = {
    "frames": [{"id": "missing_frame", "name": "ERR", "mechtype": []}, HERON],
    "weapons": [{"id": "missing_mechweapon", "name": "ERR"}, *WEAPONS],
    "systems": [SATCHEL, item("ms_padding", ("hp", 2), effect="Soft.")],
    "talents": [
        {
            "id": "t_angler",
            "name": "Angler",
            "ranks": [
                {"name": "Bait", "description": "Lure one in."},
                {
                    "name": "Hook",
                    "description": "Hold it.",
                    "actions": [{"name": "Yank", "activation": "Reaction", "frequency": "1/round"}],
                },
                {"name": "Land", "description": "Finish it."},
            ],
        }
    ],
    "core_bonuses": [
        item("cb_integrated_weapon"),
        item("cb_improved_armament"),
        item("cb_superheavy_mounting"),
    ],
    "pilot_gear": [item("pg_waders", ("pilot_hp", 3), ("pilot_evasion", 8, {"replace": True}), type="Armor")],
}

_BY_TIER = {
    "armor": [0, 1, 2],
    "hp": [10, 12, 14],
    "evade": [8, 9, 10],
    "edef": [7, 8, 9],
    "heatcap": [6, 6, 6],
}
_BY_TIER |= {"speed": [4, 5, 6], "sensor": [15, 15, 15], "save": [10, 12, 14], "systems": [1, 2, 3]}
_BY_TIER |= {
    "hull": [0, 1, 2],
    "agility": [-1, -1, 0],
    "size": [[2, 1], [2, 1], [2]],
    "activations": [1, 1, 1],
}
WARDEN = {"id": "npcc_warden", "name": "WARDEN", "role": "defender", "stats": _BY_TIER}
PIKE = {
    "id": "npcf_pike",
    "name": "Pike Gun",
    "type": "Weapon",
    "weapon_type": "Heavy Cannon",
    "attack_bonus": [1, 2, 3],
    "accuracy": [0, 1, 1],
    "damage": [{"type": "Kinetic", "damage": [4, 6, 8]}],
    "range": [{"type": "Line", "val": 6}],
    "tags": tagged("loading", ("reliable", "{2/3/4}")),
    "on_hit": "Shoves {1/2/3} spaces.",
}
JAMMER = {
    "id": "npcf_jammer",
    "name": "Jammer",
    "type": "Tech",
    "tech_type": "Full",
    "attack_bonus": [2, 4, 6],
}
JAMMER |= {"effect": "Static.", "tags": tagged(("recharge", 5))}
BULK = {
    "id": "npcf_bulk",
    "name": "Bulk",
    "type": "Trait",
    "effect": "Thick.",
    "bonus": {"hp": 5, "evade": -1},
}
NPCS = {
    "npc_classes": [WARDEN | {"base_features": ["npcf_pike"], "optional_features": ["npcf_jammer"]}],
    "npc_templates": [{"id": "npct_hulk", "name": "Hulk", "base_features": ["npcf_bulk"]}],
    "npc_features": [PIKE, JAMMER, BULK],
}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, value in files.items():
            archive.writestr(path, value if isinstance(value, bytes) else json.dumps(value))
    return content.getvalue()


def core_files(root="lancer-data-master", **more):
    lists = {kind: CORE.get(kind, []) + more.get(kind, []) for kind in CORE | more}
    files = {f"{root}/lib/{kind}.json": entries for kind, entries in lists.items()}
    about = {"name": "LANCER Core", "version": "Test"}
    return files | {
        f"{root}/lib/info.json": about,
        f"{root}/package.json": {},
        f"{root}/scripts/a.csv": b"name,hp",
    }


def pack(name="Marsh Folk", **lists):
    manifest = {"name": name, "author": "Us", "version": "1.0", "item_prefix": "mf"}
    return zipped(
        {"lcp_manifest.json": manifest} | {f"{kind}.json": entries for kind, entries in lists.items()}
    )


def read(content, *packs, name="file", **setting):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    contents = tuple(read(each).content for each in packs)
    (found,) = read_all(
        [Folder().add_bytes(name, content)], ReadContext(content=contents, **setting), READERS
    )
    return found


def mount(*keys, kind="Main", extra=(), **record):
    def slots(held):
        return [{"size": kind, "weapon": key and {"id": f"mw_{key}"} | record} for key in held]

    return {
        "mount_type": kind,
        "lock": False,
        "slots": slots(keys),
        "extra": slots(extra),
        "bonus_effects": [],
    }


def mech(*mounts, name="Wader", frame="mf_heron", systems=(), **loadout):
    mounts = mounts or (mount("lobber"), mount("popper", kind="Flex", extra=["popper"]), mount("long_gun"))
    loadout |= {"mounts": list(mounts), "systems": [{"id": each} for each in systems]}
    stored = {"current_hp": 0, "current_structure": 0, "current_repairs": 0, "cc_ver": "ERR"}
    return {
        "id": f"id-{name}",
        "name": name,
        "frame": frame,
        "loadouts": [loadout],
        "active_loadout_index": 0,
    } | stored


def pilot(*mechs, level=0, skills=(0, 0, 0, 0), **more):
    return {
        "id": "id-reed",
        "callsign": "Reed",
        "name": "Ines Okafor",
        "level": level,
        "mechSkills": list(skills),
        "core_bonuses": [],
        "mechs": list(mechs or [mech()]),
    } | more


def version_3(old):
    """The same pilot with a copy of each item in it, in an envelope."""
    known = {entry["id"]: entry for entries in CORE.values() for entry in entries}

    def embed(value):
        if isinstance(value, list):
            return [embed(each) for each in value]
        if not isinstance(value, dict):
            return value
        fields = {key: embed(each) for key, each in value.items()}
        fields |= {"data": known[value["id"]]} if value.get("id") in known else {}
        return fields | ({"frameData": known[value["frame"]]} if "frame" in value else {})

    data = embed(deepcopy(old)) | {"core_bonuses": [known[key] for key in old["core_bonuses"]]}
    if "loadout" in data:
        data |= {"loadouts": [{}, data.pop("loadout")], "active_index": 1}
    return {"EXPORT_TYPE": "Save Pilot", "data": data}


def sheet_of(file, **more):
    """The sheet of a pilot's only mech, with `more` entries in the core data."""
    (unit,) = read(file, zipped(core_files(**more))).units
    return unit.sheet


def named(things):
    return {each["name"]: each for each in things}
