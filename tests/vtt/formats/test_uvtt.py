import base64
import io
import math
import random
import struct
import zlib

import pytest
from PIL import Image

from combat.scenarios.errors import BadInput
from tests.vtt.formats.mapfiles import BLUE, GREEN, cellar, colour_at, read_one, saved, spots


def read(document, **answers):
    return read_one({"cellar.dd2vtt": document}, answers=answers)


def rooms(board, doors_open=False):
    """The groups of hexes that can reach one another."""
    shut = {frozenset(edge.between) for edge in board.edges if edge.kind == "wall" or not doors_open}
    left, found = set(board.cells), []
    while left:
        found.append(room := [left.pop()])
        for at in room:
            room += (reached := [near for near in at.neighbours() if near in left and {at, near} not in shut])
            left -= set(reached)
    return found


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("across", ["0.5", "1", "1.5"])
def test_the_wall_parts_the_rooms_of_the_picture_and_the_door_joins_them(orientation, across):
    found = read(cellar(), orientation=orientation, hex=across)
    assert found.board.orientation == orientation
    colours = [{colour_at(found, at) for at in room} - {None} for room in rooms(found.board)]
    assert colours in ([{GREEN}, {BLUE}], [{BLUE}, {GREEN}])
    assert len(rooms(found.board, doors_open=True)) == 1


def test_an_ordinary_door_opens_with_one_click():
    assert read(cellar()).summary() | {"walls": 0} == {
        "hexes": 56,
        "orientation": "pointy",
        "elevation": [0, 0],
        "terrain": {"clear": 56},
        "picture": [160, 120],
        "walls": 0,
        "doors": 1,
    }


def test_an_opening_that_is_not_closed_is_a_window_unless_the_gm_says_that_it_is_an_open_door():
    document = cellar(portals=[{"bounds": spots((4, 2), (4, 3)), "closed": False}])
    found = read(document)
    assert {edge.kind for edge in found.board.edges} == {"wall", "window"}
    assert (found.summary()["doors"], found.questions[-1].chosen) == (0, "window")
    assert {edge.kind for edge in read(document, openings="open_door").board.edges} == {"wall", "open_door"}
    assert len(read(cellar()).questions) == len(found.questions) - 1


@pytest.mark.parametrize("version", [0.2, 0.3, 1.0, 1, "1.0"])
def test_no_version_is_refused(version):
    assert read(cellar(format=version)) == read(cellar())


def test_a_cropped_export_has_its_walls_where_its_picture_shows_them():
    cropped = cellar(origin=(21, 12.5))
    cropped["line_of_sight"].append(spots((4, 0), (4, 6)))
    cropped["portals"].append({"bounds": spots((2, 2), (2, 3))})
    found = read(cropped)
    assert found.board == read(cellar()).board
    assert "1 wall segment and 1 door lie outside" in found.warnings[0]


@pytest.mark.parametrize("seed", range(20))
def test_no_gap_opens_in_any_closed_outline(seed):
    chance = random.Random(seed)
    angles = [(step + chance.random() * 0.6) * math.tau / 6 for step in range(6)]
    snap = chance.choice([1, 2, 4, 1000])
    corners = [
        (round((4 + 3.4 * math.cos(a)) * snap) / snap, round((3 + 2.2 * math.sin(a)) * snap) / snap)
        for a in angles
    ]
    outline = cellar(line_of_sight=None, portals=[], objects_line_of_sight=[spots(*corners, corners[0])])
    found = read(outline, orientation=chance.choice(["flat", "pointy"]))
    laid = found.board.picture

    def is_inside(at):
        x, y = ((laid.origin[i] + at.q * laid.q[i] + at.r * laid.r[i]) / 20 for i in (0, 1))
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        return (
            sum(
                (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
                for (x1, y1), (x2, y2) in sides
            )
            % 2
        )

    insides = [{is_inside(at) for at in room} for room in rooms(found.board)]
    assert set(map(frozenset, insides)) == {frozenset({0}), frozenset({1})}


@pytest.mark.parametrize("kind", ["WEBP", "JPEG"])
def test_the_picture_may_be_of_another_kind_or_a_data_url(kind):
    document = cellar(kind=kind)
    found = read(document | {"image": f"data:image/{kind};base64,{document['image'].rstrip('=')}"})
    assert (found.board, colour_at(found, (1, 1))) == (read(cellar()).board, GREEN)


def test_a_picture_that_was_shrunk_later_is_fitted_to_the_grid():
    found = read(cellar(image=base64.b64encode(saved(Image.new("RGB", (80, 60)))).decode()))
    assert found.board.picture.q == (10, 0)
    assert "fitted to the grid" in found.warnings[0]


def test_a_picture_too_long_for_a_browser_is_scaled_down_with_its_grid():
    size = {"map_size": {"x": 200, "y": 1}, "pixels_per_grid": 100}
    found = read(
        cellar(resolution=size, image=base64.b64encode(saved(Image.new("L", (20_000, 100)))).decode())
    )
    assert (found.art.width, found.board.picture.q) == (16_000, (80, 0))


def test_walls_and_picture_may_be_absent():
    found = read({"resolution": {"map_size": {"x": 3, "y": 3}}})
    assert (found.board.edges, found.art, found.warnings) == ((), None, ("The file has no picture.",))


def claiming(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    picture = saved(Image.new("RGB", (1, 1)))
    return base64.b64encode(
        picture[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture[33:]
    ).decode()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"resolution": {"map_size": {"x": 0, "y": 5}}}, r"at resolution\.map_size\.x"),
        (
            {"resolution": {"map_size": {"x": 300, "y": 300}}},
            "300 × 300 squares; a map has at most 62,500 hexes",
        ),
        ({"line_of_sight": [[{"x": "west"}]]}, r"at line_of_sight\[0\]\[0\]\.x"),
        ({"image": cellar()["image"][:200]}, "damaged or cut short"),
        ({"image": "aGVsbG8="}, "not a PNG"),
        ({"image": claiming(13_000)}, "at most 160 megapixels"),
        ({"image": claiming(60_000)}, "at most 160 megapixels"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(changes, message):
    with pytest.raises(BadInput, match=rf"^cellar\.dd2vtt.*{message}"):
        read(cellar(**changes))


def test_a_picture_with_malformed_camera_notes_is_read():
    content = io.BytesIO()
    Image.new("RGB", (160, 120), GREEN).save(content, "PNG", exif=b"Exif\0\0nonsense")
    assert read_one({"a": cellar(image=base64.b64encode(content.getvalue()).decode())}).art.width == 160
