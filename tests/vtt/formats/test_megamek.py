import pytest

from combat.hexes.board import Cell
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from tests.vtt.formats.mapfiles import read_one
from vtt.formats.maps import read_map_file

FORD = """\
# Drawn for the tests, café included.
size 3 2
option exit_roads_to_pavement false
description "A ford. Mind the "deep" part"
tag "Water (Auto)"
hex 0101 0 "" ""
hex 0201 -1 "water:0" ""
hex 0301 2 "foliage_elev:2;woods:1" ""
hex 0102 0 "road:1:9" ""
hex 0202 1 "bldg_elev:4;pavement:1;building:2:0;bldg_cf:40" ""
hex 0302 0 "rough:1" ""
end
"""


def read(text):
    return read_one({"ford.board": text})


def test_hexes_fill_flat_topped_rows_with_odd_columns_lower():
    imported = read(FORD)
    assert imported.board.orientation == "flat"
    assert imported.board.cells == {
        Hex(0, 0): Cell(),
        Hex(1, 0): Cell("water", -1),
        Hex(2, -1): Cell("woods", 2),
        Hex(0, 1): Cell("road"),
        Hex(1, 1): Cell("building", 1, height=4),
        Hex(2, 0): Cell("rough"),
    }
    assert imported.warnings == ()


@pytest.mark.parametrize(
    "content",
    [
        FORD.replace("\n", "\r\n").encode(),
        FORD.replace("\n", "\r").encode(),
        FORD.replace("\n", "  \n\n  ").encode(),
        FORD.replace(" ", "\t").encode(),
        FORD.replace('" ""\n', '" "" # checked\n').encode(),
        FORD.removesuffix("\nend\n").encode(),
        FORD.upper().encode(),
        FORD.encode("utf-8-sig"),
        FORD.encode("utf-16"),
        FORD.encode("cp1252"),
    ],
    ids=["crlf", "cr", "spaced", "tabs", "comments", "no end", "capitals", "bom", "utf-16", "cp1252"],
)
def test_it_reads_the_same_however_it_was_saved(content):
    assert read_one({"ford.txt": content}).board == read(FORD).board


def test_a_hex_is_placed_by_its_turn_in_the_file_not_by_its_label():
    board = read("size 101 2\n" + 'hex 0000 0 "" ""\n' * 201 + 'hex 10102 7 "" ""').board
    assert [at for at, cell in board.cells.items() if cell.elevation] == [Hex(100, -49)]


@pytest.mark.parametrize(
    ("terrains", "cell", "lost"),
    [
        ("jungle:2;woods:1", Cell("woods"), ""),
        (
            "woods:1;water:1;building:3;bldg_elev:1",
            Cell("building", height=1),
            "woods under building (1), water under building (1)",
        ),
        ("road:1;woods:1", Cell("woods"), "road under woods (1)"),
        ("mud:1;water:0", Cell("water"), "mud under water (1)"),
        ("rough:1;road:1;pavement:1", Cell("road"), "rough under road (1)"),
        ("pavement:1;rubble:2", Cell("rough"), "pavement under rubble (1)"),
        ("water:2;bridge:1:9;bridge_elev:2", Cell("road", 2), "water under bridge (1)"),
        ("magma:1", Cell("hazard"), ""),
        ("impassable:1", Cell("impassable"), ""),
        ("smoke:1;", Cell("smoke"), ""),
        ("fortified:1", Cell("barricade"), ""),
        ("fuel_tank:1;fuel_tank_elev:1", Cell("barricade", material="steel"), ""),
    ],
)
def test_one_terrain_stands_for_all_in_a_hex_and_the_others_are_reported(terrains, cell, lost):
    imported = read(f'size 1 1\nhex 0101 0 "{terrains}" ""')
    assert imported.board.cells == {Hex(0, 0): cell}
    assert "".join(each.partition(": ")[2].rstrip(".") for each in imported.warnings) == lost


@pytest.mark.parametrize(
    ("hex_line", "theme"),
    [
        ('"" "snow"', "snow"),
        ('"sand:1" ""', "desert"),
        ('"pavement:1" ""', "urban"),
        ('"" "grassy"', "grass"),
    ],
)
def test_most_hexes_decide_the_theme(hex_line, theme):
    assert read('size 3 1\nhex 1 0 "" "lunar"\n' + f"hex 2 0 {hex_line}\n" * 2).board.theme == theme


def test_missing_hexes_are_clear():
    imported = read("size 4 5\nend")
    assert list(imported.board.cells.values()) == [Cell()] * 20
    assert imported.warnings == ("The file lists 0 of the board's 20 hexes; the rest are clear ground.",)


def test_whatever_is_left_out_is_reported():
    imported = read('size 1 1\nhex 0101 0 "geyser:1;fluff:3" ""\nwind 3\nhex 0201 0 "geyser:1" ""')
    extra, terrain, line = imported.warnings
    assert imported.board.cells == {Hex(0, 0): Cell()}
    assert "2 hexes for a board of 1" in extra
    assert terrain.endswith(": geyser (2).")
    assert line.startswith("Line 3 ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "ford.board: the file is empty"),
        ('{"size": 3}', "ford.board: this is not a file that Hexfront imports"),
        ("size 3", "line 1: the size needs a width and a height"),
        ("size 1001 5", "line 1: the width is 1001; it must be from 1 to 1000"),
        ("size 300 300", "line 1: the board is 300 × 300; a map has at most 62,500 hexes"),
        ("size 5 0", "line 1: the height is 0"),
        ("size 1 1\nsize 2 2", "line 2: the size is given twice"),
        ('hex 0101 0 "" ""', "line 1: a hex comes before the size"),
        ("size 1 1\r\n\r\nhex 0101", "line 3: a hex needs a label, a level"),
        ('size 1 1\nhex 0101 high "" ""', 'line 2: the level must be a whole number, not "high"'),
        ('size 1 1\nhex 0101 1001 "" ""', "line 2: the level is 1001"),
        ('size 1 1\nhex 0101 0 "woo', "line 2: a quotation mark is never closed"),
        ('size 1 1\nhex 0101 0 "building:1;bldg_elev:-2" ""', "line 2: bldg_elev is -2"),
        pytest.param("size 1 1\nhex " + "0" * 2001, "line 2: the line is longer than", id="long line"),
        pytest.param("size 1 1" + "\n" * 200_000, "at most 200,000 lines", id="many lines"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_a_file_is_read_from_its_path(tmp_path):
    path = tmp_path / "ford.board"
    with pytest.raises(BadInput, match=r"ford\.board: the file cannot be opened"):
        read_map_file(path)
    path.write_text(FORD, encoding="utf-8")
    assert read_map_file(path) == read(FORD).board
