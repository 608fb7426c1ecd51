"""Universal VTT: a picture on a square grid, with walls and doors. Our hexes are laid over it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.hexes.board import Board, Cell, EdgeKind
from combat.hexes.coords import Orientation, from_offset
from combat.scenarios.errors import BadInput
from combat.scenarios.maps import MAX_HEXES
from vtt.formats import images
from vtt.formats.boards import Lattice, ParsedMap, Point, WallBuilder, clipped
from vtt.formats.decoding import shaped
from vtt.formats.files import File
from vtt.formats.parsed import ReadContext, Reader, counted
from vtt.formats.uvtt_lights import ambient_lighting, with_lamps
from vtt.maps import pictures

_Squares = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Extent = Annotated[float, Meta(ge=0.5, le=4000)]
_SIZES = {"0.5": "Half a square", "1": "One square", "1.5": "A square and a half", "2": "Two squares"}
_ORIENTATIONS = {"pointy": "Pointy-topped, in rows", "flat": "Flat-topped, in columns"}
_OPENINGS = {"window": "Windows", "open_door": "Open doors"}
_ROW = math.sqrt(3) / 2


class _GridPoint(Struct):
    x: _Squares = 0
    y: _Squares = 0


class _Size(Struct):
    x: _Extent
    y: _Extent


class _Resolution(Struct):
    map_size: _Size
    map_origin: _GridPoint | None = None
    pixels_per_grid: Annotated[float, Meta(ge=0, le=1e6)] | None = None


class _Portal(Struct):
    bounds: list[_GridPoint] = []
    closed: bool = True


class _Document(Struct):
    """`format` is not read: every version so far has this shape."""

    resolution: _Resolution
    line_of_sight: list[list[_GridPoint]] | None = None
    objects_line_of_sight: list[list[_GridPoint]] | None = None
    portals: list[_Portal] | None = None
    lights: list[object] | None = None
    environment: object = None
    image: str | None = None


def _is_uvtt(file: File) -> bool:
    return "line_of_sight" in file.fields or (
        isinstance(resolution := file.fields.get("resolution"), dict) and "map_size" in resolution
    )


def _read(file: File, context: ReadContext) -> ParsedMap:
    document = shaped(file.json, _Document, file.name)
    size = document.resolution.map_size
    sizes = {key: label for key, label in _SIZES.items() if _fits(size, float(key))}
    if "1" not in sizes:
        raise BadInput(
            f"{file.name}: the map is {size.x:g} × {size.y:g} squares; a map has at most {MAX_HEXES:,} hexes."
        )
    across = context.ask("hex", "Width of a hex", sizes, "1", hint="Wider hexes can close narrow passages.")
    lying = context.ask("orientation", "Hexes", _ORIENTATIONS, "pointy")
    board, lattice = _ground(size, float(across.chosen), "flat" if lying.chosen == "flat" else "pointy")
    builder = WallBuilder(board, lattice, file.name)
    hint = "Dungeondraft marks its windows in this way. Other programs mean a door that stands open."
    openings = context.ask("openings", "Openings that are not closed", _OPENINGS, "window", hint=hint)
    has_openings = not all(portal.closed for portal in document.portals or ())
    warnings = list(_build(document, builder, "window" if openings.chosen == "window" else "open_door"))
    board, art = replace(board, edges=builder.edges()), None
    origin = document.resolution.map_origin or _GridPoint()
    board = with_lamps(
        board, document.lights or [], lattice, (origin.x, origin.y), float(across.chosen), warnings
    )
    board = replace(board, lighting=ambient_lighting(document.environment))
    if not document.image:
        warnings.append("The file has no picture.")
    elif context.pictures:
        context.progress(0.4, "Unpacking the picture")
        art, scale = _art(document, file.name, warnings)
        board = replace(board, picture=lattice.on_picture((0, 0), scale))
    return ParsedMap(
        name=file.title,
        board=board,
        art=art,
        warnings=tuple(warnings),
        questions=(across, lying, *[openings] * has_openings),
    )


READER = Reader("Universal VTT maps", _is_uvtt, _read)


def _fits(size: _Size, across: float) -> bool:
    return (
        across <= max(1, min(size.x, size.y))
        and size.x * size.y / (across * across * _ROW) <= MAX_HEXES * 0.98
    )


def _ground(size: _Size, across: float, orientation: Orientation) -> tuple[Board, Lattice]:
    """Every hex whose centre is on the picture, in squares from its top left.

    Walls run along whole and half squares, so the odd fractions keep every centre off them.
    """
    along, down = (size.x, size.y) if orientation == "pointy" else (size.y, size.x)
    first_along, first_down = across * 0.2500137, across * 0.4000291
    cells = {
        from_offset(*((place, line) if orientation == "pointy" else (line, place)), orientation): Cell()
        for line in range(math.ceil((down - first_down) / (across * _ROW)))
        for place in range(math.ceil((along - first_along) / across - line % 2 / 2))
    }
    if orientation == "pointy":
        lattice = Lattice((first_along, first_down), (across, 0), (across / 2, across * _ROW))
    else:
        lattice = Lattice((first_down, first_along), (across * _ROW, across / 2), (0, across))
    return Board(orientation=orientation, theme="urban").with_cells(cells), lattice


def _build(document: _Document, builder: WallBuilder, opening: EdgeKind) -> Iterator[str]:
    """Adds the walls and doors, and yields warnings. A cropped export keeps the walls of its whole level."""
    size, origin = document.resolution.map_size, document.resolution.map_origin or _GridPoint()

    def placed(spot: _GridPoint) -> Point:
        return spot.x - origin.x, spot.y - origin.y

    walls_outside = doors_outside = doors_lost = 0
    for line in (*(document.line_of_sight or ()), *(document.objects_line_of_sight or ())):
        for start, end in pairwise(map(placed, line)):
            builder.wall(start, end)
            walls_outside += not clipped(start, end, (0, 0, size.x, size.y))
    for portal in document.portals or ():
        ends = [placed(spot) for spot in portal.bounds]
        if len(ends) > 1 and not clipped(ends[0], ends[-1], (0, 0, size.x, size.y)):
            doors_outside += 1
        elif len(ends) < 2 or not builder.door(ends[0], ends[-1], "door" if portal.closed else opening):
            doors_lost += 1
    if walls_outside or doors_outside:
        walls, doors = counted(walls_outside, "wall segment"), counted(doors_outside, "door")
        yield f"The export was cropped: {walls} and {doors} lie outside its picture, and were left out."
    if doors_lost:
        yield f"Left out for lying between no two hexes, as on the map's rim: {counted(doors_lost, 'door')}."


def _art(document: _Document, name: str, warnings: list[str]) -> tuple[pictures.PreparedPicture, Point]:
    """The picture, and its pixels to a square."""
    image = images.opened(images.from_base64(document.image or "", f"{name}, image"), name)
    size, stated = document.resolution.map_size, document.resolution.pixels_per_grid or 0
    width, height = image.size
    scale = stated, stated
    if max(abs(width - size.x * stated), abs(height - size.y * stated)) >= stated / 2:
        scale = width / size.x, height / size.y
        warnings.append(
            f"The picture is {width:,} × {height:,}, not the size that the file states. It was fitted to the grid."
        )
    art = pictures.encoded(image)
    if art.width < width:
        warnings.append(f"The picture was scaled down to {art.width:,} × {art.height:,}, for browsers' sake.")
    return art, (scale[0] * art.width / width, scale[1] * art.height / height)
