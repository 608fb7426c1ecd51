"""Telling formats apart, the limits that all readers share, and damage."""

import gzip
import io
import json
import struct
import tarfile

import pytest

from combat.scenarios.errors import BadInput
from combat.text import CODE_PAGES, RARE_CODE_PAGES
from tests.vtt.formats.damage import damaged
from tests.vtt.formats.mapfiles import (
    TILESET,
    as_bytes,
    cellar,
    layer,
    read_files,
    read_one,
    tile_sheet,
    tiled_files,
    tmx,
    zipped,
)
from tests.vtt.formats.test_megamek import FORD
from tests.vtt.formats.test_tiled import as_json
from vtt.formats import limits
from vtt.formats.decoding import json_of
from vtt.formats.files import Folder
from vtt.formats.parsed import ReadContext
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all

DUEL = {"ruleset": "swn", "map": {"radius": 2}, "units": [{"id": "ada", "at": [0, 0], "sheet": {"hp": 8}}]}


def tarred(files, link=None):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, member in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(member))
            archive.addfile(entry, io.BytesIO(as_bytes(member)))
        if link:
            entry = tarfile.TarInfo(link[0])
            entry.type, entry.linkname = tarfile.SYMTYPE, link[1]
            archive.addfile(entry)
    return gzip.compress(content.getvalue(), mtime=0)


def with_index(content, offset, layout, value):
    """A zip whose index says something else of every file."""
    content, at = bytearray(content), 0
    while (at := content.find(b"PK\1\2", at + 1)) > 0:
        struct.pack_into(layout, content, at + offset, value)
    return bytes(content)


def test_formats_are_told_by_content_and_strangers_are_listed():
    files = {"a.tmx": FORD, "b.board": cellar(), "c.png": DUEL, "notes.rtf": r"{\rtf1 Thanks}"}
    found = read_files(files)
    assert [(each.name, each.kind) for each in found] == [
        ("b", "map"),
        ("a", "map"),
        ("Encounter", "encounter"),
    ]
    assert found[0].warnings[-1].endswith("skipped: notes.rtf.")


@pytest.mark.parametrize("wrap", [zipped, tarred, lambda files: zipped({"inner.zip": zipped(files)})])
def test_an_archive_reads_like_its_files(wrap):
    assert read_one({"bundle": wrap(tiled_files())}) == read_one(tiled_files())


def test_an_answer_can_be_for_one_map_of_several():
    first, second = read_files({"a": cellar(), "b": cellar()}, answers={"1:orientation": "flat"})
    assert (first.board.orientation, second.board.orientation) == ("pointy", "flat")


def test_json_survives_raw_line_breaks_and_half_an_emoji():
    assert json_of('\ufeff{"notes": "one\ntwo \\ud83d"}\x1a', "a") == {"notes": "one\ntwo ?"}


def test_an_upload_reaches_nothing_on_the_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (own := tmp_path / "land.tsx").write_text(TILESET)
    for reference in ("land.tsx", str(own), f"../../../../../..{own}", own.as_uri()):
        files = {"../escaped.tmx": tmx(tileset=f'<tileset firstgid="1" source="{reference}"/>')}
        for upload in (
            files,
            {"a.zip": zipped(files)},
            {"a.tgz": tarred(files, link=("land.tsx", str(own)))},
        ):
            assert read_one(upload).warnings[0].startswith("Missing, so not drawn: land.tsx.")
    with pytest.raises(BadInput, match="was not found with the scenario"):
        read_one({"a.json": DUEL | {"map": {"file": str(own)}}})
    with pytest.raises(BadInput, match="declares XML entities"):
        read_one(
            {
                "a.tmx": tmx("&own;").replace(
                    "<map", f'<!DOCTYPE map [<!ENTITY own SYSTEM "{own.as_uri()}">]><map'
                )
            }
        )
    assert list(tmp_path.iterdir()) == [own]
    assert not (tmp_path.parent / "escaped.tmx").exists()


REFUSALS = {
    "the file is empty": lambda: b"",
    "a picture with no map data": tile_sheet,
    "a Tiled tileset": lambda: TILESET,
    "Make a zip instead": lambda: b"Rar!\x1a\x07\0",
    "not a file that Hexfront imports. It reads: .*Tiled": lambda: {"hello": 1},
    "holds nothing that Hexfront imports": lambda: zipped({"a.png": tile_sheet()}),
    "line 1, column .*probably cut short": lambda: json.dumps(cellar())[:-30],
    "line 2, column 2: this is not valid JSON": lambda: '{"a": 1,\n oops: "and more"}',
    "line 1, column 8: .*a comma has nothing after it": lambda: '{"a": 1,\n}',
    "its first line is a comment": lambda: "// Mine\n{}",
    "a number is out of range": lambda: '{"a": NaN}',
    "damaged or cut short": lambda: zipped(tiled_files())[:-40],
    "cellar.dd2vtt, line 1": lambda: zipped(
        {"ford.board": FORD, "cellar.dd2vtt": json.dumps(cellar())[:-30]}
    ),
    "has a password": lambda: with_index(zipped({"a": FORD}), 8, "<H", 1),
    "unusual compression": lambda: with_index(zipped({"a": FORD}), 10, "<H", 12),
    "unpack to at most 2,048 MB": lambda: with_index(zipped({"a": FORD, "b": FORD}), 24, "<I", 2**31 - 1),
    "one may be at most 100 MB": lambda: with_index(
        zipped({"a": " " * 20 + "{" + " " * 2**20}), 24, "<I", 2**27
    ),
    "at most 20,000 files": lambda: zipped(dict.fromkeys(map(str, range(limits.MAX_FILES + 1)), b"")),
    "unpack to at most 200 MB": lambda: gzip.compress(bytes(limits.MB)) * 1000,
    "nested at most 2 deep": lambda: zipped({"a": zipped({"b": zipped({"c": FORD})})}),
    "import at most 100 at a time": lambda: zipped(dict.fromkeys(map(str, range(101)), FORD)),
    "nested more than 64 levels": lambda: '{"a":' * 70 + "1" + "}" * 70,
    "nested more than 64": lambda: '{"a":' + "[" * 100_000,
    "more than 64 levels deep": lambda: tmx("<group>" * 5000 + "</group>" * 5000),
    "at most 4,000,000 values": lambda: '{"a":[' + "[]," * 2_100_000 + "1]}",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_refusal_names_the_cause(message):
    with pytest.raises(BadInput, match=message):
        read_one({"upload": REFUSALS[message]()})


def test_a_file_past_the_limit_is_refused_from_its_first_bytes():
    file = Folder().add(
        "vast.dd2vtt", limits.MAX_FILE_BYTES + limits.MB, lambda: io.BytesIO(b'{"format": 0.3')
    )
    with pytest.raises(BadInput, match=r"vast\.dd2vtt: the file is 101 MB; one may be at most 100 MB"):
        read_all([file], ReadContext(), READERS)


def test_a_scenario_of_another_game_is_refused():
    with pytest.raises(BadInput, match=r"this is for Stars Without Number.*, but the campaign plays Lancer"):
        read_one({"duel.json": DUEL}, game="lancer")


_OBJECTS = """<group offsetx="2" opacity="0.9" tintcolor="#ffeedd"><imagelayer repeatx="1" offsety="3">
<image source="../sets/art/land tiles.png" trans="00ff00"/></imagelayer><objectgroup name="walls">
<object gid="2" x="9" y="30" width="20" height="20" rotation="10"/>
<object x="30" y="0"><polygon points="0,0 5,40 9,9"/></object>
<object name="door" x="60" y="4" width="4" height="20"><ellipse/></object></objectgroup></group>"""
_TILES = [{"id": 1, "image": "land tiles.png", "x": 1, "y": 1, "width": 30, "height": 30, "terrain": [0]}]
_INLINE = {
    "firstgid": 1,
    "tiles": _TILES,
    "tilerendersize": "grid",
    "tileoffset": {"x": 1},
    "terrains": [{"name": "sea"}],
}
SOUND = {
    "megamek": ("a", {"a": FORD}),
    "uvtt": ("a", {"a": cellar()}),
    "tmx": ("maps/ford.tmx", tiled_files(tmx(layer() + _OBJECTS))),
    "tmj": ("maps/ford.tmx", tiled_files(as_json(data=[1, 2, 3, 0, 1, 2]) | {"tilesets": [_INLINE]})),
    "tsx": ("sets/land.tsx", tiled_files()),
    "tile art": ("sets/art/land tiles.png", tiled_files()),
    "scenario": ("a", {"a": DUEL}),
    "zip": ("a", {"a": zipped(tiled_files())}),
    "tar": ("a", {"a": gzip.decompress(tarred({"a": FORD}))[:1536]}),
    "tgz": ("a", {"a": tarred({"a": FORD})}),
}


@pytest.mark.parametrize("kind", SOUND)
@pytest.mark.slow
def test_damage_is_refused_or_read_and_never_crashes(kind):
    name, files = SOUND[kind]
    sound, outcomes = read_one(files), []
    for seed in range(120):
        try:
            found = read_files(files | {name: damaged(as_bytes(files[name]), seed)})
            outcomes.append(found == [sound])
            json.dumps([(each.summary(), each.facts(), each.warnings) for each in found], allow_nan=False)
        except BadInput:
            outcomes.append(False)
    assert outcomes.count(False) > 10


def test_a_code_page_is_named_in_the_preview_and_another_can_be_chosen():
    files = {"roster.csv": "name;hp;ac\r\nГромов;8;7\r\n".encode("cp1251")}
    found = read_one(files, game="swn")
    assert (found.units[0].name, found.questions[0].chosen) == ("Громов", "cp1251")
    assert "read as Cyrillic (Windows-1251): roster.csv" in found.warnings[0]
    for code_page in CODE_PAGES | RARE_CODE_PAGES:
        letter = next(each for each in "ñłжλשمก田김" if each.encode(code_page, "ignore"))
        content = f"name;hp\r\nPe{letter}a;8\r\n".encode(code_page)
        found = read_one({"roster.csv": content}, game="swn", answers={"0:encoding": code_page})
        assert (found.units[0].name, found.questions[0].chosen) == (f"Pe{letter}a", code_page)


def test_each_file_has_its_own_encoding_and_a_choice_leaves_unicode_alone():
    duel = json.dumps(DUEL | {"name": "Peña"}, ensure_ascii=False)
    files = {"a.json": duel.encode(), "b.json": duel.encode("cp1252"), "c.json": duel.encode("mac-roman")}
    found = read_files(files, answers={"encoding": "cp1252", "2:encoding": "mac-roman"})
    assert [(each.name, len(each.warnings)) for each in found] == [("Peña", 0), ("Peña", 1), ("Peña", 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_in_a_zip_is_read_without_the_flag_for_unicode(encoding):
    name = "café".encode(encoding)
    assert read_one({"a.zip": zipped({"x" * len(name): FORD}).replace(b"x" * len(name), name)}).name == "café"


@pytest.mark.parametrize("wrap", [dict, lambda files: {"all.zip": zipped(files)}])
def test_a_roster_is_read_together_with_a_map_but_notes_and_tile_numbers_are_not(wrap):
    files = {"foes.csv": "name,hp\nRaider,8\n", "ford.board": FORD, "allies.txt": "name\thp\nAda\t9\n"}
    files |= {"README.txt": "Name\nThe ford\n", "layer.csv": "1,2,3\n"}
    ford, *rosters = read_files(wrap(files), game="swn")
    assert [each.units[0].name for each in rosters] == ["Raider", "Ada"]
    assert ford.skipped == ("README.txt", "layer.csv")


def test_a_stray_null_in_a_short_roster_and_a_point_in_a_whole_number_do_no_harm():
    assert read_one({"a.csv": "name,hp\nAda\0,8\n"}, game="swn").units[0].name == "Ada"
    assert len(read_one({"a.json": DUEL | {"map": {"radius": 1.0}}}).ground.board.cells) == 7
