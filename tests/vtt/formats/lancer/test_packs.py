import io
import json
import tarfile

import pytest

from combat.scenarios.errors import BadInput
from tests.vtt.formats.lancer.files import (
    HERON,
    JAMMER,
    NPCS,
    PIKE,
    SATCHEL,
    WARDEN,
    WEAPONS,
    core_files,
    gun,
    item,
    mech,
    mount,
    pack,
    pilot,
    read,
    zipped,
)
from vtt.cli import main
from vtt.formats.files import Folder
from vtt.formats.parsed import ReadContext
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all


def counts(found):
    return {kind: count for kind, count in found.counts.items() if count}


def tarball(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for path, value in files.items():
            data = value if isinstance(value, bytes) else json.dumps(value).encode()
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def test_the_core_data_reads_alike_as_a_zip_and_a_tarball_without_its_placeholders():
    repository, package = read(zipped(core_files())), read(tarball(core_files("package")))
    assert repository == package
    assert (repository.counts["frames"], repository.counts["weapons"], repository.warnings) == (1, 4, ())


def test_a_pack_in_the_version_3_layout_is_not_empty():
    mod = item("wm_sight", allowed_types=["Rifle"])
    template = [{"id": "npct_old", "name": "Old", "template": True}, {"id": "npcf_limp", "name": "Limp"}]
    found = read(
        pack(
            license_heron=[HERON, *WEAPONS, SATCHEL, mod],
            npcc_warden=[PIKE, WARDEN, JAMMER],
            npct_old=template,
        )
    )
    assert counts(found) == {
        "frames": 1,
        "weapons": 4,
        "systems": 1,
        "mods": 1,
        "npc_classes": 1,
        "npc_templates": 1,
        "npc_features": 3,
    }
    assert found.warnings == ()


def test_a_pack_that_adds_nothing_says_so():
    assert "adds nothing" in read(pack(bonds=[{"id": "b"}])).warnings[0]
    assert "weapons.json is an empty file" in read(pack(frames=[HERON], weapons=b"")).warnings[0]


def test_a_zipped_folder_with_windows_text_reads_like_a_clean_pack():
    def saved(value):
        return json.dumps(value, indent=1).replace("\n", "\r\n").encode("utf-8-sig")

    about = {"name": "Marsh Folk", "author": "Us", "version": "1.0"}
    files = {
        "My Pack/LCP_Manifest.json": saved(about),
        "My Pack/Frames.json": saved([HERON]),
        "My Pack/art.png": b"x",
    }
    assert read(zipped(files)) == read(pack(frames=[HERON]))


def test_packs_and_a_pilot_can_come_in_one_upload():
    files = core_files() | {"extra.lcp": pack(weapons=[gun("new")]), "reed.json": pilot(mech(mount("new")))}
    *_, found = read_all([Folder().add_bytes("all.zip", zipped(files))], ReadContext(), READERS)
    assert [each["name"] for each in found.units[0].sheet["weapons"]] == ["New"]


def test_an_entry_with_no_id_gets_the_one_that_compcon_gives_it():
    nameless = {key: value for key, value in HERON.items() if key != "id"} | {"name": "Grey Heron Mk-II!"}
    found = read(pilot(mech(frame="mf__mf_grey_heron_mk_ii")), pack(frames=[nameless]))
    assert found.units[0].sheet["frame"] == "Grey Heron Mk-II!"


def test_a_pack_overrides_the_core_data_whichever_came_first():
    packs = [pack(weapons=[gun("lobber", reach=[("Range", 3)])]), zipped(core_files())]
    assert [
        read(pilot(), *order).units[0].sheet["weapons"][0]["range"] for order in (packs, packs[::-1])
    ] == [3, 3]


def test_a_frame_with_no_hit_points_is_left_out_by_name():
    found = read(pack(frames=[HERON, {"id": "mf_ghost", "name": "Ghost"}]))
    assert found.counts["frames"] == 1
    assert "Ghost (frames.json)" in found.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pack(weapons=b'[{"id": "mw_a", "na'), r"weapons\.json.*cut short"),
        (pack(frames=HERON), r"frames\.json: this should be a JSON list"),
        (pack(frames=[7]), r"frames\.json, entry 1"),
        (zipped({"lcp_manifest.json": [], "frames.json": [HERON]}), "manifest must be"),
        (pack(systems=[{}] * 20_001), "at most 20,000 entries"),
        (pack(systems=b" " * 31 * 2**20), "at most 30 MB"),
    ],
    ids=range(6),
)
def test_a_faulty_pack_is_refused_whole(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_manifest_alone_is_refused():
    with pytest.raises(BadInput, match=r"whole \.lcp"):
        read({"name": "Marsh Folk"}, name="lcp_manifest.json")


def test_one_list_from_a_pack_is_refused_as_that():
    with pytest.raises(BadInput, match="one list from a Lancer content pack"):
        read([item("wm_sight")], name="mods.json")


def test_inspect_prints_counts_and_sheets(tmp_path, capsys, monkeypatch):
    def inspected(name, content, *more):
        (tmp_path / name).write_bytes(content)
        monkeypatch.setattr("sys.argv", ["hexfront", "inspect", str(tmp_path / name), *more, "--json"])
        main()
        return json.loads(capsys.readouterr().out)

    npcs = inspected("npcs.lcp", pack(**NPCS))
    assert (
        npcs.items()
        >= {"kind": "content", "frames": 0, "weapons": 0, "npc_classes": 1, "warnings": []}.items()
    )
    inspected("core.zip", zipped(core_files()))
    file = json.dumps(pilot(mech(name="Zed"), mech(name="Abe"))).encode()
    found = inspected(
        "reed.txt", file, "--with", str(tmp_path / "core.zip"), "--with", str(tmp_path / "npcs.lcp")
    )
    assert found["kind"] == "units"
    assert [(unit["name"], unit["sheet"]["hp"], unit["sheet"]["statuses"]) for unit in found["units"]] == [
        ("Zed", 9, []),
        ("Abe", 9, []),
    ]


def test_any_other_npc_list_holds_features():
    found = read(pack(npc_classes=[WARDEN], npc_class_weapons=[PIKE], npc_tech=[JAMMER]))
    assert (counts(found), found.warnings) == ({"npc_classes": 1, "npc_features": 2}, ())


def test_a_licences_gear_may_say_what_it_is():
    found = read(
        pack(license_heron=[HERON, item("wm_sight", data_type="mod"), item("mw_a", data_type="weapon")])
    )
    assert counts(found) == {"frames": 1, "weapons": 1, "mods": 1}


def test_eidolon_layers_are_not_dropped_in_silence():
    (warning,) = read(pack(frames=[HERON], eidolon_layers=[{"id": "el_fog"}])).warnings
    assert "Eidolon layers" in warning


@pytest.mark.parametrize("bad", ['[{"id": "cb_x", "name": "X",}]', '{"id": "cb_x"}', "[7]"])
def test_one_bad_list_is_left_out_with_a_warning(bad):
    weapons = [{"id": "mw_maul", "name": "Maul", "mount": "Main"}]
    found = read(
        zipped({"lcp_manifest.json": {"name": "Mauls"}, "core_bonuses.json": bad, "weapons.json": weapons})
    )
    assert (found.counts["weapons"], found.counts["core_bonuses"]) == (1, 0)
    (warning,) = found.warnings
    assert "core_bonuses.json" in warning
