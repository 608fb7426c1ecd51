"""A map's grid, and the cells of its layers."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from combat.scenarios.maps import MAX_HEXES
from vtt.formats.boards import Lattice
from vtt.formats.images import from_base64
from vtt.formats.limits import MAX_TILES
from vtt.formats.packed import inflated
from vtt.formats.tiled.document import Chunk, Layer, TiledMap

# The four bits above these flip and turn a tile.
TILE_BITS = 2**28 - 1
_FURTHEST = 5000


class DecodedLayer(NamedTuple):
    """A layer with what its groups pass down to it. `cells` keep their flags."""

    layer: Layer
    cells: dict[Hex, int]


class Grid:
    """Tiled's own measures, in pixels. It rounds so that both halves of a hex are equal."""

    def __init__(self, tiled: TiledMap) -> None:
        self.is_flat = tiled.staggeraxis == "x"
        self._even = int(tiled.staggerindex == "even")
        long, short = (tiled.tilewidth, tiled.tileheight)[:: 1 if self.is_flat else -1]
        side = max(tiled.hexsidelength, 2 - long)
        point = int((long - side) / 2)
        pitch, half = max(point + side, 1), short // 2
        long = max(pitch + point, 1)
        if self.is_flat:
            self.width, self.height = long, 2 * half
            self.lattice = Lattice((long / 2, half + self._even * half), (pitch, half), (0, 2 * half))
        else:
            self.width, self.height = 2 * half, long
            self.lattice = Lattice((half + self._even * half, long / 2), (2 * half, 0), (half, pitch))

    def hex_of(self, column: int, row: int) -> Hex:
        if self.is_flat:
            return Hex(column, row - (column + self._even) // 2)
        return Hex(column - (row + self._even) // 2, row)


def decoded_layers(tiled: TiledMap, grid: Grid, name: str) -> list[DecodedLayer]:
    """Every layer but the groups, lowest first."""
    layers = []
    hexes: set[Hex] = set()
    room = MAX_TILES
    for layer in _flattened(tiled.layers, Layer()):
        place = f'{name}, layer "{layer.label}"'
        cells: dict[Hex, int] = {}
        for chunk in _chunks(tiled, layer):
            room -= chunk.width * chunk.height
            if room < 0:
                raise BadInput(f"{name}: a map's layers may have at most {MAX_TILES:,} cells in all.")
            for index, gid in enumerate(_gids(chunk, layer, place)):
                if gid & TILE_BITS:
                    row, column = divmod(index, chunk.width)
                    at = grid.hex_of(chunk.x + column, chunk.y + row)
                    cells[at] = gid
                    hexes.add(at)
                    if len(hexes) > MAX_HEXES:
                        raise BadInput(f"{name}: a map has at most {MAX_HEXES:,} hexes.")
        layers.append(DecodedLayer(layer, cells))
    if any(abs(q) > _FURTHEST or abs(r) > _FURTHEST for q, r in hexes):
        raise BadInput(f"{name}: tiles may lie at most {_FURTHEST:,} hexes from the map's origin.")
    return layers


def _flattened(layers: Sequence[Layer], group: Layer) -> Iterator[Layer]:
    for layer in layers:
        # Before 0.15, an image layer's place was its x and y.
        x, y = (layer.x, layer.y) if layer.type == "imagelayer" else (0, 0)
        inherited = replace(
            layer,
            visible=layer.visible and group.visible,
            opacity=min(max(layer.opacity, 0), 1) * group.opacity,
            offsetx=(layer.offsetx or x) + group.offsetx,
            offsety=(layer.offsety or y) + group.offsety,
            tintcolor=f"{group.tintcolor} {layer.tintcolor}".strip(),
        )
        if layer.type == "group":
            yield from _flattened(layer.layers, inherited)
        else:
            yield inherited


def _chunks(tiled: TiledMap, layer: Layer) -> Sequence[Chunk]:
    if layer.chunks or layer.data is None:
        return layer.chunks
    return [
        Chunk(
            int(layer.x), int(layer.y), layer.width or tiled.width, layer.height or tiled.height, layer.data
        )
    ]


def _gids(chunk: Chunk, layer: Layer, place: str) -> Sequence[int]:
    count = chunk.width * chunk.height
    gids: Sequence[int]
    if isinstance(chunk.data, list):
        gids = chunk.data
    elif layer.encoding == "csv":
        words = chunk.data.replace(",", " ").split(maxsplit=count)
        if bad := next((word for word in words[:count] if not _is_gid(word)), None):
            raise BadInput(f'{place}: "{bad[:20]}" is not the number of a tile.')
        gids = [*map(int, words[:count]), *(0 for _ in words[count:])]
    elif layer.encoding == "base64":
        content = from_base64(chunk.data, place)
        if layer.compression in ("zlib", "gzip", "zstd"):
            content = inflated(content, layer.compression, 4 * count + 3, place)
        elif layer.compression:
            raise BadInput(f'{place}: the compression "{layer.compression[:20]}" is not zlib, gzip or zstd.')
        gids = struct.unpack_from(f"<{min(len(content) // 4, count + 1)}I", content)
    else:
        raise BadInput(f'{place}: the encoding "{layer.encoding[:20]}" is not csv or base64.')
    if len(gids) != count:
        found = "more" if len(gids) > count else f"only {len(gids):,}"
        raise BadInput(
            f"{place}: {chunk.width} × {chunk.height} needs {count:,} cells, and there are {found}."
        )
    return gids


def _is_gid(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 10 and int(word) < 2**32
