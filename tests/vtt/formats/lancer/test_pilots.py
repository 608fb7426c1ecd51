import json

import pytest

from combat.scenarios.errors import BadInput
from tests.vtt.formats.lancer.files import (
    HERON,
    STATS,
    core_files,
    item,
    mech,
    mount,
    named,
    pilot,
    read,
    sheet_of,
    version_3,
    zipped,
)

CORE = zipped(core_files())
BREWS = [{"LcpName": "Marsh Folk", "LcpVersion": "1.0"}, {"LcpName": "Far Shore"}]


def test_a_flex_mount_keeps_its_second_weapon():
    assert [(each["name"], each["mount"]) for each in sheet_of(pilot())["weapons"]] == [
        ("Lobber", "Mount 1 (Main)"),
        ("Popper", "Mount 2 (Flex)"),
        ("Popper 2", "Mount 2 (Flex)"),
        ("Long Gun", "Mount 3 (Main)"),
    ]


def test_a_stored_hp_of_zero_is_not_believed():
    sheet = sheet_of(pilot(level=5, skills=(3, 3, 2, 1)))
    assert sheet.items() >= {
        "grit": 3, "hp": 9 + 3 + 6, "max_hp": 18, "repairs": 3 + 1, "max_repairs": 4, "structure": 4, "stress": 4,
        "evasion": 7 + 3, "speed": 3 + 1, "e_defense": 6 + 2, "tech_attack": -1 + 2, "heat_cap": 5 + 1, "heat": 0,
        "save_target": 11 + 3, "sensors": 12, "armor": 1, "hull": 3, "agility": 3, "systems": 2, "engineering": 1,
    }.items()  # fmt: skip


def test_a_frame_from_a_missing_pack_is_named_with_the_packs_and_makes_no_mech():
    lost = mech(mount("odd"), frame="xx_stork", name="Stork")
    with pytest.raises(BadInput, match=r"reed\.json.*xx_stork.*mw_odd.*Marsh Folk 1\.0, Far Shore"):
        read(pilot(lost, brews=BREWS), CORE, name="reed.json")
    found = read(pilot(lost, mech(), brews=BREWS), CORE)
    assert [unit.name for unit in found.units] == ["Wader"]
    assert "xx_stork" in found.warnings[0]


def test_every_other_kind_of_missing_id_is_named():
    wader = mech(mount("odd"), mount("lobber", mod={"id": "wm_odd"}), systems=["ms_odd"])
    file = pilot(
        wader,
        talents=[{"id": "t_odd"}],
        core_bonuses=["cb_odd"],
        loadout={"armor": [{"id": "pg_odd"}]},
        brews=BREWS,
    )
    found = read(file, CORE)
    for key in ("mw_odd", "wm_odd", "ms_odd", "t_odd", "cb_odd", "pg_odd"):
        assert key in found.warnings[0]
        assert key in found.units[0].sheet["notes"]
    assert "Far Shore" in found.warnings[0]


def test_without_the_core_data_the_message_asks_for_it():
    with pytest.raises(BadInput, match=r"^file: The GM must import the Lancer core data first\..*mf_heron"):
        read(pilot())


def test_version_3_needs_no_content_and_gives_the_same_sheet():
    old = pilot(
        mech(systems=["ms_satchel", "ms_padding"], integratedWeapon=mount("popper")),
        level=3,
        talents=[{"id": "t_angler", "rank": 2}],
        core_bonuses=["cb_integrated_weapon"],
        loadout={"armor": [{"id": "pg_waders"}], "gear": [None]},
    )
    new = version_3(old)
    assert read(new).units == read(new["data"]).units == read(old, CORE).units


@pytest.mark.parametrize(
    ("key", "bonus"),
    [
        ("integratedWeapon", "cb_integrated_weapon"),
        ("improved_armament", "cb_improved_armament"),
        ("superheavy_mounting", "cb_superheavy_mounting"),
    ],
)
def test_a_granted_mount_counts_only_with_its_core_bonus(key, bonus):
    wader = mech(mount(None), integratedMounts=[{"weapon": {"id": "mw_beak"}}], **{key: mount("popper")})
    assert list(named(sheet_of(pilot(wader))["weapons"])) == ["Beak"]
    assert list(named(sheet_of(pilot(wader, core_bonuses=[bonus]))["weapons"])) == ["Popper", "Beak"]


@pytest.mark.parametrize("key", ["extraMounts", "extraIntegratedMounts", "integratedMounts"])
def test_no_list_of_mounts_loses_its_weapons(key):
    wader = mech(mount("lobber"), **{key: [mount("beak", extra=["popper"])]})
    lobber, beak, popper = sheet_of(pilot(wader))["weapons"]
    assert (beak["name"], popper["name"]) == ("Beak", "Popper")
    assert lobber["mount"] != beak["mount"] == popper["mount"]


def test_the_active_loadout_is_the_one_taken():
    wader = mech(mount("lobber"))
    wader |= {"loadouts": [*wader["loadouts"], *mech(mount("beak"))["loadouts"]], "active_loadout_index": 1}
    assert list(named(sheet_of(pilot(wader))["weapons"])) == ["Beak"]


@pytest.mark.parametrize(
    ("bonuses", "figure", "value"),
    [
        ([("hp", 2), ("hp", "5 + {grit}")], "hp", 11 + 2 + 7),
        ([("hp", "{ll}/2")], "hp", 11 + 2),
        ([("hp", 4, {"replace": True}), ("hp", 1)], "hp", 4 + 1),
        (
            [("evasion", 4), ("evasion", 1, {"overwrite": True}), ("evasion", 2, {"overwrite": True})],
            "evasion",
            2,
        ),
        ([("hp", "{hull} + {AGI} + 2 * {size}")], "hp", 11 + 2),
        ([("armor", 9)], "armor", 4),
        ([("structure", -1)], "max_structure", 3),
        ([("edef", 2)], "e_defense", 8),
        ([("sensor", 5)], "sensors", 17),
        ([("size", 1)], "size", 2),
        ([("size", 5)], "size", 3),
        ([("speed", 2, {"condition": "When wet"})], "speed", 3),
        ([("save", None, {"accuracy": 1})], "save_target", 13),
        ([("hp", "9**9**9"), ("hp", "1/0"), ("hp", "exit()")], "hp", 11),
        ([("range", 3, {"range_types": ["Range"]})], "range_bonus", 3),
    ],
)
def test_bonuses(bonuses, figure, value):
    assert sheet_of(pilot(mech(systems=["ms_x"]), level=3), systems=[item("ms_x", *bonuses)])[figure] == value


def test_bonuses_come_from_all_that_is_always_on_and_not_from_the_core_power():
    def hp(value):
        return item("x_y", ("hp", value))["bonuses"]

    core = HERON["core_system"] | {"passive_bonuses": hp(2), "active_bonuses": hp(500)}
    frame = HERON | {
        "id": "mf_x",
        "traits": [{"name": "T", "bonuses": hp(1)}],
        "core_system": core,
        "stats": STATS | {"size": 0.5},
    }
    talent = {
        "id": "t_x",
        "ranks": [{"bonuses": hp(300), "exclusive": True}, {"bonuses": hp(4)}, {"bonuses": hp(200)}],
    }
    file = pilot(
        mech(mount("lobber", mod={"id": "wm_x"}), frame="mf_x"),
        talents=[{"id": "t_x", "rank": 2}],
        core_bonuses=["cb_x"],
    )
    sheet = sheet_of(
        file,
        frames=[frame],
        talents=[talent],
        mods=[item("wm_x", ("hp", 8))],
        core_bonuses=[item("cb_x", ("hp", 16), ("size", 1))],
    )
    assert (sheet["hp"], sheet["size"]) == (9 + 31, 1)


def test_the_pilot_on_foot_wears_their_armour():
    foot = sheet_of(pilot(level=2, loadout={"armor": [{"id": "pg_waders"}]}))["pilot"]
    assert (foot["name"], foot["max_hp"], foot["evasion"], foot["e_defense"]) == ("Reed", 6 + 1 + 3, 8, 10)


def test_what_is_not_automated_is_text_and_the_preview_says_which():
    found = read(pilot(mech(systems=["ms_padding"]), talents=[{"id": "t_angler", "rank": 2}]), CORE)
    features, details = named(found.units[0].sheet["features"]), dict(found.units[0].details)
    assert features["Stilts"]["text"] == "Wades deep water.\nNever slips."
    assert features["Angler 1: Bait"]["text"] == "Lure one in."
    assert [
        (features[name]["action"], features[name]["uses"], features[name]["per"])
        for name in ("Angler 2: Hook", "Strike")
    ] == [
        ("reaction", 1, "round"),
        ("protocol", 1, "mission"),
    ]
    assert details["Kept as text, to apply by hand"] == "Stilts, Strike, Angler 1: Bait, Angler 2: Hook"
    assert details["Bonuses in the figures; anything else that they do is text"] == "Padding"
    assert "Stilts, Strike, Angler 1: Bait, Angler 2: Hook" in found.warnings[0]


def test_notes_become_plain_text_and_private_fields_are_dropped():
    notes = "<p>Owes 3 &lt; 4</p><script>alert(1)</script><img src='https://example.invalid/SECRET'>"
    private = dict.fromkeys(("player_name", "remoteKey", "cloud_portrait"), "SECRET")
    found = read(pilot(mech() | private, notes=notes, **private), CORE)
    assert found.units[0].sheet["notes"].endswith("Pilot's notes: Owes 3 < 4")
    assert "SECRET" not in repr(found)


def test_a_pilot_may_have_no_mech_or_six():
    empty = read(pilot() | {"mechs": []})
    assert (empty.units, "has no mech" in empty.warnings[0]) == ((), True)
    file = pilot(*(mech(name=name) for name in "FEDCBA"), state={"active_mech_id": "id-C"})
    found = read(file, CORE)
    assert "".join(unit.name for unit in found.units) == "FEDCBA"
    only = read(file, CORE, answers={found.questions[0].id: found.favourite})
    assert [unit.name for unit in only.units] == ["C"]


def test_json_saved_by_windows_reads_the_same():
    text = json.dumps(pilot(callsign="Røde"), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert (
        len(
            {repr(read(text.encode(code), CORE).units) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")}
        )
        == 1
    )


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pilot(level="high"), '"level" should be'),
        (pilot(skills=(1, 2)), '"mechSkills" should be four numbers'),
        (pilot(*[mech()] * 31), "at most 30 mechs"),
        (pilot(mech(*[mount("popper")] * 25)), "Wader: A sheet holds at most 24 weapons"),
        (pilot(mech(systems=["ms_padding"] * 201)), "the limit is 200"),
        ({"npcType": "unit", "name": "Warden"}, "not a pilot"),
        ({"EXPORT_TYPE": "Save Encounter", "data": {}}, "not a pilot"),
    ],
)
def test_refusals_name_the_cause(file, cause):
    with pytest.raises(BadInput, match=cause):
        read(file, CORE)


def test_another_games_campaign_refuses_a_pilot():
    with pytest.raises(BadInput, match="this is for Lancer"):
        read(version_3(pilot()), game="swn")


def test_a_mechs_name_may_be_as_long_as_any_on_the_roster():
    assert read(pilot(mech(name="W" * 80)), CORE).units[0].name == "W" * 80
