import pytest

from tests.vtt.formats.mapfiles import BLUE, GREEN, cellar, colour_at, read_one


def read(answers=None, **fields):
    return read_one({"cellar.dd2vtt": cellar() | fields}, answers=answers or {})


def light(x, y, reach, **fields):
    """In squares from the picture's corner."""
    origin = cellar()["resolution"].get("map_origin", {"x": 0, "y": 0})
    position = {"x": origin["x"] + x, "y": origin["y"] + y}
    return {
        "position": position,
        "range": reach,
        "intensity": 1,
        "color": "ffeccd8b",
        "shadows": True,
    } | fields


@pytest.mark.parametrize(("across", "radii"), [("1", [5, 2]), ("0.5", [10, 4])])
def test_lights_become_lamps_where_the_picture_has_them(across, radii):
    found = read({"hex": across}, lights=[light(1.5, 3, 2), light(6.5, 3, 4.9, intensity=0)])
    assert [(lamp.radius, lamp.on) for lamp in found.board.lights] == [(radii[0], False), (radii[1], True)]
    assert [colour_at(found, lamp.at) for lamp in found.board.lights] == [BLUE, GREEN]
    assert "2 lamps" in found.facts()


def test_a_hex_keeps_its_strongest_light_and_the_unusable_are_counted():
    found = read(lights=[light(1, 1, 2), light(1, 1, 900), light(90, 1, 2), light(1, 1, -1), {}, "torch"])
    assert [lamp.radius for lamp in found.board.lights] == [60]
    assert "Left out for having no position or range: 3 lights." in found.warnings
    assert "Left out for lying outside the picture: 1 light." in found.warnings


@pytest.mark.parametrize(
    ("ambient", "lighting"),
    [
        ("ffffffff", "lit"),
        ("ff8c8c9c", "dim"),
        ("FF1A1A2E", "dark"),
        ("#000000", "dark"),
        ("dusk", "lit"),
        (7, "lit"),
    ],
)
def test_the_ambient_light_sets_the_lighting(ambient, lighting):
    assert read(environment={"ambient_light": ambient}).board.lighting == lighting


def test_a_transparent_ambient_light_is_none_and_not_black():
    assert read(environment={"ambient_light": "00000000"}).board.lighting == "lit"
