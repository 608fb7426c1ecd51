"""Maps and tilesets in the shape of Tiled's JSON. XML and older JSON are brought to it first."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from vtt.formats.decoding import shaped
from vtt.formats.files import File
from vtt.formats.tiled import tmx

Pixels = Annotated[float, Meta(ge=-1e7, le=1e7)]
Length = Annotated[int, Meta(ge=0, le=1_000_000)]
Place = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]


class Described(Struct, kw_only=True):
    """Version 1.9 says `class` where others say `type`. Before 1.2, `properties` was an object."""

    name: str | int | float | None = ""
    type: str = ""
    class_: str = field(name="class", default="")
    properties: list[dict[str, Any]] | dict[str, Any] | None = None

    @property
    def label(self) -> str:
        return str(self.name or "")[:60]

    def values(self) -> dict[str, Any]:
        if isinstance(self.properties, list):
            return {str(each.get("name")): each.get("value") for each in self.properties}
        return self.properties or {}


class TiledPoint(Struct):
    x: Pixels = 0
    y: Pixels = 0


class Pictured(Described, kw_only=True):
    """`image` is a path or a data URL."""

    image: str = ""
    transparentcolor: str = ""


class Tile(Pictured, kw_only=True):
    """In a collection of images, `x`, `y`, `width` and `height` may pick a part of its image."""

    id: Gid = 0
    x: Length = 0
    y: Length = 0
    width: Length = 0
    height: Length = 0
    terrain: list[int] = []


class WangTile(Struct):
    tileid: int = 0
    wangid: list[int] = []


class WangSet(Struct):
    colors: list[Described] = []
    wangtiles: list[WangTile] = []


class Tileset(Pictured, kw_only=True):
    firstgid: Gid = 1
    source: str = ""
    tilewidth: Length = 0
    tileheight: Length = 0
    margin: Length = 0
    spacing: Length = 0
    tileoffset: TiledPoint = field(default_factory=TiledPoint)
    objectalignment: str = ""
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] | dict[Gid, Tile] = []
    tileproperties: dict[Gid, dict[str, Any]] = {}
    terrains: list[Described] = []
    wangsets: list[WangSet] = []


class Text(Struct):
    text: str = ""


class TiledObject(Described, kw_only=True):
    """What Tiled calls an object."""

    gid: Gid = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    visible: bool = True
    ellipse: bool = False
    polygon: list[TiledPoint] = []
    polyline: list[TiledPoint] = []
    text: Text | None = None


class Chunk(Struct):
    x: Place = 0
    y: Place = 0
    width: Length = 0
    height: Length = 0
    data: list[Gid] | str = ""


class Layer(Pictured, kw_only=True):
    visible: bool = True
    opacity: Pixels = 1
    tintcolor: str = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Length = 0
    height: Length = 0
    encoding: str = "csv"
    compression: str | None = ""
    data: list[Gid] | str | None = None
    chunks: list[Chunk] = []
    objects: list[TiledObject] = []
    draworder: str = "topdown"
    repeatx: bool = False
    repeaty: bool = False
    layers: "list[Layer]" = []


class TiledMap(Described, kw_only=True):
    orientation: str = "orthogonal"
    width: Length = 0
    height: Length = 0
    tilewidth: Annotated[int, Meta(ge=2, le=16_000)]
    tileheight: Annotated[int, Meta(ge=2, le=16_000)]
    hexsidelength: Annotated[int, Meta(ge=-16_000, le=16_000)] = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    backgroundcolor: str = ""
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def map_in(file: File) -> TiledMap:
    return shaped(tmx.as_json(file.xml) if file.is_xml else file.json, TiledMap, file.name)


def tileset_in(file: File) -> Tileset:
    return shaped(tmx.as_json(file.xml) if file.is_xml else file.json, Tileset, file.name)
