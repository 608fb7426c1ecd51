"""Drawing a map's layers into one picture, as Tiled shows them."""

import base64
import io
import math
from collections.abc import Callable, Iterable, Sequence

from PIL import Image, ImageChops

from combat.hexes.board import Picture
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from vtt.formats.boards import Point
from vtt.formats.files import File
from vtt.formats.tiled.document import Layer, TiledObject
from vtt.formats.tiled.layers import TILE_BITS, DecodedLayer, Grid
from vtt.formats.tiled.objects import turned
from vtt.formats.tiled.tilesets import Tiles, colour_of

_MIRRORED, _UPENDED, _TURNED_60, _TURNED_120 = (1 << bit for bit in (31, 30, 29, 28))
# Small tiles are enlarged to about this, or a browser would blur them.
_HEX_PIXELS = 96
_MOST_PIXELS = 24_000_000
_LONGEST_SIDE = 8192
_MOST_PAINTED = 40 * _MOST_PIXELS
_SWATCH = 64


class Canvas:
    """The part of Tiled's plane that has hexes on it. Sizes are Tiled's pixels unless they are `scale`d."""

    def __init__(self, hexes: Iterable[Hex], grid: Grid, tiles: Tiles, file: File) -> None:
        self._grid, self._tiles, self._file = grid, tiles, file
        xs, ys = zip(*map(grid.lattice.centre, hexes), strict=True)
        # Our hexes are regular, so they can reach further than Tiled's.
        across, down = math.ceil(grid.width * 0.67), math.ceil(grid.height * 0.67)
        self._corner = math.floor(min(xs)) - across, math.floor(min(ys)) - down
        width, height = max(xs) + across - self._corner[0], max(ys) + down - self._corner[1]
        wanted = max(1, _HEX_PIXELS // max(grid.width, grid.height))
        scale = min(wanted, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
        self._scale = math.floor(scale) if scale > 1 else scale
        self._size = math.ceil(width * self._scale), math.ceil(height * self._scale)
        self._image: Image.Image | None = None
        self._painted = 0

    @property
    def placing(self) -> Picture:
        return self._grid.lattice.on_picture(self._corner, (self._scale, self._scale))

    def draw(
        self, layers: Sequence[DecodedLayer], background: str, progress: Callable[[float], None]
    ) -> Image.Image | None:
        """Returns None if there was nothing to draw with."""
        for index, (layer, cells) in enumerate(layers):
            progress(index / len(layers))
            if layer.visible and layer.opacity:
                self._draw_cells(layer, cells)
                self._draw_image(layer)
                shapes = [shape for shape in layer.objects if shape.gid & TILE_BITS and shape.visible]
                for shape in (
                    shapes if layer.draworder == "index" else sorted(shapes, key=lambda each: each.y)
                ):
                    self._draw_shape(layer, shape)
        if self._image and (colour := colour_of(background)):
            return Image.alpha_composite(Image.new("RGBA", self._size, colour), self._image)
        return self._image

    def _draw_cells(self, layer: Layer, cells: dict[Hex, int]) -> None:
        """Back to front, each standing on the bottom left of its cell, so that tall art overhangs."""
        grid = self._grid
        sprites = {gid: self._sprite(gid, layer) for gid in set(cells.values())}
        for y, x, gid in sorted((*grid.lattice.centre(at)[::-1], gid) for at, gid in cells.items()):
            if sprite := sprites[gid]:
                image, (across, down) = sprite
                self._paint(image, (x - grid.width / 2 + across, y + grid.height / 2 + down))

    def _sprite(self, gid: int, layer: Layer) -> tuple[Image.Image, Point] | None:
        """A tile ready to paint, and the way from its cell's bottom left to its own middle."""
        if (tile_image := self._tiles.tile_image_of(gid & TILE_BITS)) is None:
            return None
        tileset = self._tiles.place_of(gid & TILE_BITS)[0].tileset
        box = size = float(tile_image.width), float(tile_image.height)
        if tileset.tilerendersize == "grid":
            box = size = self._grid.width, self._grid.height
            if tileset.fillmode == "preserve-aspect-fit":
                fit = min(box[0] / tile_image.width, box[1] / tile_image.height)
                size = tile_image.width * fit, tile_image.height * fit
        angle = 60 * bool(gid & _TURNED_60) + 120 * bool(gid & _TURNED_120)
        across, down = layer.offsetx + tileset.tileoffset.x, layer.offsety + tileset.tileoffset.y
        return self._styled(tile_image, size, layer, gid, angle), (across + box[0] / 2, down - box[1] / 2)

    def _draw_image(self, layer: Layer) -> None:
        if (tile_image := self._tiles.image_of(layer, self._file)) is None:
            return
        left, top = layer.offsetx, layer.offsety
        if not (layer.repeatx or layer.repeaty):
            # Only the part under the hexes is worth enlarging.
            x, y = math.floor(self._corner[0] - left), math.floor(self._corner[1] - top)
            width, height = (math.ceil(side / self._scale) + 1 for side in self._size)
            box = max(x, 0), max(y, 0), min(x + width, tile_image.width), min(y + height, tile_image.height)
            if box[0] >= box[2] or box[1] >= box[3]:
                return
            self._spend((box[2] - box[0]) * (box[3] - box[1]))
            tile_image, left, top = tile_image.crop(box), left + box[0], top + box[1]
        image, size = self._styled(tile_image, tile_image.size, layer), tile_image.size

        def places(axis: int, start: float, repeats: bool) -> Sequence[float]:
            step, first = size[axis], self._corner[axis]
            if not repeats:
                return [start + step / 2]
            count = math.ceil(self._size[axis] / self._scale / step) + 1
            return [first - (first - start) % step + (turn + 0.5) * step for turn in range(min(count, 500))]

        for y in places(1, top, layer.repeaty):
            for x in places(0, left, layer.repeatx):
                self._paint(image, (x, y))

    def _draw_shape(self, layer: Layer, shape: TiledObject) -> None:
        if (tile_image := self._tiles.tile_image_of(shape.gid & TILE_BITS)) is None:
            return
        tileset = self._tiles.place_of(shape.gid & TILE_BITS)[0].tileset
        width, height = abs(shape.width) or tile_image.width, abs(shape.height) or tile_image.height
        anchor = "bottomleft" if tileset.objectalignment in ("", "unspecified") else tileset.objectalignment
        across = ("left" in anchor) - ("right" in anchor) + 2 * tileset.tileoffset.x / tile_image.width
        down = ("top" in anchor) - ("bottom" in anchor) + 2 * tileset.tileoffset.y / tile_image.height
        image = self._styled(tile_image, (width, height), layer, shape.gid, shape.rotation)
        self._paint(image, turned(shape, layer, (across * width / 2, down * height / 2)))

    def _styled(
        self, tile_image: Image.Image, size: Point, layer: Layer, flags: int = 0, angle: float = 0
    ) -> Image.Image:
        width, height = (max(1, math.ceil(side * self._scale)) for side in size)
        # Turning a long thin picture makes a large square one.
        area = (width + height) ** 2 // 2 if angle % 90 else width * height
        self._spend(8 * area + tile_image.width * tile_image.height)
        enlarged = self._scale > 1 and width >= tile_image.width
        image = tile_image.resize(
            (width, height), Image.Resampling.NEAREST if enlarged else Image.Resampling.BICUBIC
        )
        if flags & _MIRRORED:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if flags & _UPENDED:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if angle:
            image = image.rotate(-angle, Image.Resampling.BICUBIC, expand=True)
        tints = [*map(colour_of, layer.tintcolor.split()[:8]), (255, 255, 255, round(255 * layer.opacity))]
        for tint in tints:
            if tint and min(tint) < 255:
                image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
        return image

    def _paint(self, image: Image.Image, middle: Point) -> None:
        # Even a tiny one costs a call.
        self._spend(max(image.width * image.height, 400))
        self._image = self._image or Image.new("RGBA", self._size)
        x = math.floor((middle[0] - self._corner[0]) * self._scale - image.width / 2 + 0.5)
        y = math.floor((middle[1] - self._corner[1]) * self._scale - image.height / 2 + 0.5)
        if -image.width < x < self._size[0] and -image.height < y < self._size[1]:
            self._image.alpha_composite(image, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))

    def _spend(self, pixels: int) -> None:
        self._painted += pixels
        if self._painted > _MOST_PAINTED:
            raise BadInput(
                f"{self._file.name}: its art overlaps too much to draw ({_MOST_PAINTED // 10**6} megapixels "
                "of paint at most). Merge or hide some layers."
            )


def swatch(tile_image: Image.Image | None) -> str:
    """A tile as a data URL."""
    if tile_image is None:
        return ""
    fit = _SWATCH / max(tile_image.size)
    size = max(1, round(tile_image.width * fit)), max(1, round(tile_image.height * fit))
    content = io.BytesIO()
    tile_image.resize(size, Image.Resampling.NEAREST if fit > 1 else Image.Resampling.BICUBIC).save(
        content, "PNG"
    )
    return f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}"
