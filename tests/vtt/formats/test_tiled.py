import base64
import gzip
import io
import struct
import zlib

import pytest
import zstandard
from PIL import Image

from combat.hexes.board import Cell, Label
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from tests.vtt.formats.mapfiles import (
    BLUE,
    GREEN,
    RED,
    colour_at,
    layer,
    read_one,
    saved,
    tiled_files,
    tmx,
    zipped,
)

CELLS = struct.pack("<6I", 1, 2, 3, 0, 1, 2)
PACKED = {
    "": CELLS,
    "zlib": zlib.compress(CELLS),
    "gzip": gzip.compress(CELLS, mtime=0),
    "zstd": zstandard.compress(CELLS),
}


def read(*arguments, answers=None, **keywords):
    return read_one(tiled_files(tmx(*arguments, **keywords)), answers=answers or {})


def as_json(**layer_fields):
    ground = {"type": "tilelayer", "name": "ground", "width": 3, "height": 2} | layer_fields
    sizes = {"width": 3, "height": 2, "tilewidth": 32, "tileheight": 32, "hexsidelength": 16}
    return sizes | {
        "orientation": "hexagonal",
        "tilesets": [{"firstgid": 1, "source": "..\\sets\\land.tsx"}],
        "layers": [ground],
    }


def tile_with(kind="", **properties):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
    return f'<tile id="0" type="{kind}"><properties>{listed}</properties></tile>'


def terrain(found):
    return [cell.terrain for cell in found.board.cells.values()]


@pytest.mark.parametrize(
    ("stagger", "orientation", "hexes"),
    [
        ('staggeraxis="x" staggerindex="odd"', "flat", [(-1, 0), (0, -1), (1, -1), (0, 0), (1, 0)]),
        ('staggeraxis="x" staggerindex="even"', "flat", [(-1, -1), (0, -1), (1, -2), (0, 0), (1, -1)]),
        ('staggeraxis="y" staggerindex="odd"', "pointy", [(0, -1), (1, -1), (2, -1), (0, 0), (1, 0)]),
        ('staggeraxis="y" staggerindex="even"', "pointy", [(-1, -1), (0, -1), (1, -1), (0, 0), (1, 0)]),
        ("", "pointy", [(0, -1), (1, -1), (2, -1), (0, 0), (1, 0)]),
    ],
)
def test_every_stagger_places_an_infinite_maps_hexes_and_their_art(stagger, orientation, hexes):
    found = read(layer('<chunk x="-1" y="-1" width="3" height="2">1,2,3,0,1,2</chunk>'), stagger)
    assert (found.board.orientation, set(found.board.cells)) == (orientation, set(hexes))
    assert [colour_at(found, at) for at in hexes] == [GREEN, BLUE, RED, GREEN, BLUE]
    assert [found.board.cells[at].terrain for at in hexes] == ["clear", "water", "clear", "clear", "water"]


@pytest.mark.parametrize("compression", PACKED)
def test_base64_reads_like_csv_in_either_syntax(compression):
    text = base64.b64encode(PACKED[compression]).decode()
    in_xml = tmx(layer(f"\n   {text}\n  ", f'encoding="base64" compression="{compression}"'))
    for map_file in (in_xml, as_json(data=text, encoding="base64", compression=compression)):
        assert read_one(tiled_files(map_file)) == read()


@pytest.mark.parametrize(
    "map_file",
    [
        as_json(data=[1, 2, 3, 0, 1, 2]),
        as_json(chunks=[{"x": 0, "y": 0, "width": 3, "height": 2, "data": [1, 2, 3, 0, 1, 2]}]),
        tmx(layer('<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/><tile gid="1"/><tile gid="2"/>', "")),
        tmx(f'<group name="all"><group>{layer()}</group></group>'),
        tmx().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map'),
        tmx().replace("\n", "\r\n").encode("utf-8-sig"),
        tmx().encode("utf-16"),
        tmx().replace("ground", "forêt").encode("cp1252"),
    ],
    ids=["json", "json chunks", "xml tiles", "groups", "doctype", "bom", "utf-16", "cp1252"],
)
def test_it_reads_the_same_however_it_was_saved(map_file):
    found, usual = read_one(tiled_files(map_file)), read()
    assert (found.board, found.art) == (usual.board, usual.art)


def test_tilesets_are_found_in_a_zip_or_among_files_that_lost_their_folders_and_case():
    files = tiled_files()
    loose = {name.rpartition("/")[2].replace("land", "LAND"): content for name, content in files.items()}
    decoy = {"old/land.tsx": "<tileset/>", "__MACOSX/maps/._ford.tmx": b"\0\5"}
    assert read_one(loose) == read()
    assert read_one({"ford.zip": zipped(decoy | files)}).art == read().art


@pytest.mark.parametrize(
    ("lost", "warning"), [("sets/land.tsx", "land.tsx"), ("sets/art/land tiles.png", "land tiles.png")]
)
@pytest.mark.parametrize("instead", [None, b"<broken"])
def test_a_missing_or_damaged_tileset_or_picture_is_a_warning(lost, warning, instead):
    files = {name: content for name, content in (tiled_files() | {lost: instead}).items() if content}
    found = read_one(files)
    assert (len(found.board.cells), found.art, found.board.picture) == (5, None, None)
    assert warning in found.warnings[0]


@pytest.mark.parametrize(
    ("flags", "red_side"),
    [
        (0, (-1, -1)),
        (8, (1, -1)),
        (4, (-1, 1)),
        (12, (1, 1)),
        (2, (0.37, -1.37)),
        (1, (1.37, -0.37)),
        (10, (1.37, 0.37)),
    ],
)
def test_the_top_bits_flip_a_tile_and_then_turn_it_clockwise(flags, red_side):
    image = Image.new("RGB", (32, 32), GREEN)
    image.paste(RED, (4, 4, 14, 14))
    tileset = '<tileset firstgid="1"><tile id="4"><image source="mark.png"/></tile></tileset>'
    found = read_one(
        {"a.tmx": tmx(layer(f"{flags << 28 | 5},0,0,0,0,0"), tileset=tileset), "mark.png": saved(image)}
    )
    x, y = (21 * part for part in red_side)
    assert (colour_at(found, (0, 0), x, y), colour_at(found, (0, 0), -x, -y)) == (RED, GREEN)


def test_tall_art_overhangs_the_row_behind_and_its_key_colour_is_left_out():
    tower = Image.new("RGB", (32, 64), "#ff00ff")
    tower.paste(RED, (0, 0, 8, 64))
    data = base64.b64encode(saved(tower)).decode()
    tilesets = f"""<tileset firstgid="1" source="../sets/land.tsx"/><tileset firstgid="9" tilewidth="32"
        tileheight="64"><image trans="ff00ff"><data encoding="base64">{data}</data></image></tileset>"""
    found = read(layer("1,1,1,9,0,0"), tileset=tilesets)
    assert (colour_at(found, (0, 0), 12), colour_at(found, (1, 0))) == (RED, GREEN)


def test_image_layers_and_tile_objects_are_drawn_in_their_places():
    backdrop = '<imagelayer offsetx="-2000" offsety="-2000"><image source="sky.png"/></imagelayer>'
    marker = '<objectgroup><object gid="3" x="64" y="32" width="32" height="32"/></objectgroup>'
    sky = Image.new("RGB", (2032, 4000), BLUE)
    found = read_one(tiled_files(tmx(layer("1,1,1,0,0,0") + backdrop + marker)) | {"sky.png": saved(sky)})
    assert [colour_at(found, (q, 0)) for q in range(3)] == [BLUE, GREEN, RED]


@pytest.mark.parametrize(
    ("described", "cell"),
    [
        ('<tile id="0" class="hexForest_02"/>', Cell("woods")),
        ('<tile id="0"><image source="tiles/grass_road.png"/></tile>', Cell("road")),
        (tile_with("tree", Terrain="smoke"), Cell("smoke")),
        (tile_with(water="false"), Cell()),
        (tile_with(solid="true", height=4), Cell("building", height=4)),
        (tile_with("hill", elevation=3), Cell(elevation=3)),
        ('<terraintypes><terrain name="Sand"/><terrain name="Lava"/></terraintypes>'
         '<tile id="0" terrain="1,1,,0"/>', Cell("hazard")),
        ('<wangsets><wangset><wangcolor name="Swamp"/>'
         '<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>', Cell("rough")),
        ('<tile id="0" type="season"/>', Cell()),
    ],
)  # fmt: skip
def test_names_and_properties_give_a_guess(described, cell):
    found = read(layer("1,0,0,0,0,0"), tileset=f'<tileset firstgid="1">{described}</tileset>')
    assert found.board.cells == {Hex(0, 0): cell}


def test_a_json_tileset_of_before_version_1_2_keeps_its_properties():
    old = {"firstgid": 1, "tiles": {"0": {"type": "river"}}, "tileproperties": {"1": {"kind": "jungle"}}}
    assert terrain(read_one({"a.json": as_json(data=[1, 2, 0, 0, 0, 0]) | {"tilesets": [old]}})) == [
        "water",
        "woods",
    ]


def test_the_gm_says_what_a_tile_means_and_decoration_leaves_what_is_under_it():
    layers = layer("2,1,1,0,0,0") + layer("3,3,0,0,0,0")
    guessed = read(layers)
    assert {question.id: question.chosen for question in guessed.questions} == {
        "tile-1": "clear",
        "tile-2": "water",
        "tile-3": "decoration",
    }
    assert all(question.picture.startswith("data:image/png") for question in guessed.questions)
    assert terrain(guessed) == ["water", "clear", "clear"]
    told = read(layers, answers={"tile-1": "hill", "tile-2": "nonsense", "tile-3": "woods"})
    assert list(told.board.cells.values()) == [Cell("woods"), Cell("woods", 1), Cell(elevation=1)]
    assert told.warnings == ()


def test_a_hidden_layer_is_not_drawn_and_decides_terrain_only_if_asked():
    layers = layer("1,0,0,0,0,0") + layer("2,2,0,0,0,0", more='visible="0"')
    assert (terrain(read(layers)), colour_at(read(layers), (0, 0))) == (["clear", "water"], GREEN)
    assert terrain(read(layers, answers={"hidden": "terrain"})) == ["water", "water"]


def test_objects_become_walls_doors_labels_and_starting_places():
    objects = """<objectgroup name="Walls"><object x="32" y="0"><polyline points="0,0 0,24"/></object>
        <object type="door" x="62" y="8" width="4" height="16"/></objectgroup>
        <objectgroup><object name="Player start" x="80" y="16"><point/></object><object name="camera"/>
        <object x="8" y="8" width="16" height="16"><text>Old ford</text></object></objectgroup>"""
    found = read(layer("1,1,1,0,0,0") + objects)
    assert [(edge.at, edge.direction, edge.kind) for edge in found.board.edges] == [
        ((0, 0), 0, "wall"),
        ((1, 0), 0, "door"),
    ]
    assert found.board.labels == (Label(Hex(0, 0), "Old ford"),)
    assert found.starts == (((2, 0), (1, 0)), ())
    assert found.warnings[-1].endswith("leaves out 1.")


def squeezed(content, width=3, height=2):
    data = base64.b64encode(zlib.compress(content)).decode()
    return tmx(
        f'<layer name="ground" width="{width}" height="{height}">'
        f'<data encoding="base64" compression="zlib">{data}</data></layer>'
    )


@pytest.mark.parametrize(
    ("map_file", "message"),
    [
        (
            tmx().replace("hexagonal", "orthogonal"),
            'has a square grid \\("orthogonal"\\), and only hexagonal',
        ),
        (tmx()[:-20], "line 4: this is not valid XML: it ends too soon"),
        (tmx(layer("1,2,3")), 'layer "ground": 3 × 2 needs 6 cells, and there are only 3'),
        (tmx(layer("1,2,3,4,5,x")), '"x" is not the number of a tile'),
        (tmx(layer("0,0,0,0,0,0")), "has no tiles"),
        (tmx(layer("AAAA", 'encoding="base64" compression="lzma"')), '"lzma" is not zlib, gzip or zstd'),
        (tmx(layer("AAAA", 'encoding="base64" compression="zlib"')), "damaged or cut short"),
        (tmx(stagger='staggeraxis="z"'), "at staggeraxis: Invalid enum value 'z'"),
        (tmx(layer('<chunk x="9000" y="0" width="1" height="1">1</chunk>')), "at most 5,000 hexes from"),
        (squeezed(bytes(10**7)), "needs 6 cells, and there are more"),
        (squeezed(b"", 100_000, 100_000), "at most 2,000,000 cells"),
        (squeezed(b"\1\0\0\0" * 251**2, 251, 251), "at most 62,500 hexes"),
        (
            tmx(layer() + '<objectgroup><object gid="1" width="90000" height="90000"/></objectgroup>'),
            "too much to draw",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_file_and_the_cause(map_file, message):
    with pytest.raises(BadInput, match=rf"^maps/ford\.tmx.*{message}"):
        read_one(tiled_files(map_file))


def picture_layer(image):
    return f'<imagelayer name="Art"><image source="data:,{base64.b64encode(saved(image)).decode()}"/></imagelayer>'


def test_a_map_that_is_only_a_picture_has_a_hex_in_every_cell():
    found = read_one({"a.tmx": tmx(picture_layer(Image.new("RGB", (112, 56), GREEN)), tileset="")})
    assert [colour_at(found, at) for at in found.board.cells] == [GREEN] * 6


def test_a_picture_with_a_few_tiles_on_it_can_have_hexes_in_the_other_cells():
    files = tiled_files(tmx(picture_layer(Image.new("RGB", (112, 56), GREEN)) + layer("0,2,0,0,0,0")))
    assert len(read_one(files).board.cells) == 1
    cells = read_one(files, answers={"empty": "clear"}).board.cells
    assert sorted(cell.terrain for cell in cells.values()) == ["clear"] * 5 + ["water"]


def test_sixteen_bit_grey_art_keeps_its_shade():
    found = read_one(
        tiled_files(tmx(picture_layer(Image.new("I;16", (112, 56), 0x4000)) + layer("0,0,0,0,0,2")))
    )
    art = Image.open(io.BytesIO(found.art.content)).convert("RGBA")
    assert art.getpixel((2, 2))[:3] == pytest.approx((64, 64, 64), abs=8)
