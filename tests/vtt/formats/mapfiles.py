"""Small map files of our own making, and a way to read any files as an upload."""

import base64
import io
import json
import zipfile

from PIL import Image, ImageDraw

from vtt.formats.files import Folder
from vtt.formats.parsed import ReadContext
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all

GREEN, BLUE, RED = (40, 160, 40), (30, 60, 220), (220, 30, 30)

TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="land" tilewidth="32" tileheight="32" margin="1" spacing="2">
 <image source="art/land tiles.png"/>
 <tile id="0" type="meadow"/>
 <tile id="1" class="DeepWater"/>
</tileset>"""


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def read_files(files, **setting):
    folder = Folder()
    return read_all(
        [folder.add_bytes(name, as_bytes(content)) for name, content in files.items()],
        ReadContext(**setting),
        READERS,
    )


def read_one(files, **setting):
    (found,) = read_files(files, **setting)
    return found


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(member), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def saved(image, kind="PNG"):
    content = io.BytesIO()
    image.save(content, kind)
    return content.getvalue()


def tile_sheet():
    """Green, blue and red discs, with a margin and spacing."""
    image = Image.new("RGBA", (102, 34))
    for index, colour in enumerate((GREEN, BLUE, RED)):
        ImageDraw.Draw(image).circle((17 + 34 * index, 17), 14, colour)
    return saved(image)


def layer(data="1,2,3,0,1,2", attributes='encoding="csv"', more=""):
    return f'<layer name="ground" width="3" height="2" {more}><data {attributes}>{data}</data></layer>'


def tmx(layers=None, stagger="", tileset='<tileset firstgid="1" source="../sets/land.tsx"/>'):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="hexagonal" width="3" height="2" tilewidth="32" '
        f'tileheight="32" hexsidelength="16" {stagger}>\n{tileset}\n{layer() if layers is None else layers}\n</map>'
    )


def tiled_files(map_file=None):
    return {
        "maps/ford.tmx": map_file or tmx(),
        "sets/land.tsx": TILESET,
        "sets/art/land tiles.png": tile_sheet(),
    }


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def cellar(origin=(0, 0), kind="PNG", **changes):
    """Eight squares by six: a green room and a blue one, with a wall between them and a door in it."""
    image = Image.new("RGB", (160, 120), GREEN)
    image.paste(BLUE, (80, 0, 160, 120))

    def placed(*points):
        return spots(*((x + origin[0], y + origin[1]) for x, y in points))

    return {
        "format": 0.3,
        "resolution": {"map_origin": spots(origin)[0], "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 20},
        "line_of_sight": [placed((4, 0), (4, 1), (4, 1), (4, 2)), placed((4, 3), (4, 6))],
        "portals": [{"position": {"x": 99, "y": 99}, "bounds": placed((4, 2), (4, 3)), "closed": True}],
        "image": base64.b64encode(saved(image, kind)).decode(),
    } | changes


def colour_at(found, at, across=0, down=0):
    """Which of the three colours the map's picture has at a hex's centre, or so many pixels from it."""
    laid = found.board.picture
    x, y = (origin + at[0] * q + at[1] * r for origin, q, r in zip(laid.origin, laid.q, laid.r, strict=True))
    *pixel, alpha = Image.open(io.BytesIO(found.art.content)).convert("RGBA").getpixel((x + across, y + down))
    near = (
        each for each in (GREEN, BLUE, RED) if max(abs(a - b) for a, b in zip(each, pixel, strict=True)) < 70
    )
    return next(near, None) if alpha > 200 else None
