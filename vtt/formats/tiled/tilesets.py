"""A map's tiles: what is said of each, and what it looks like."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor

from combat.scenarios.errors import BadInput
from vtt.formats import images
from vtt.formats.files import File
from vtt.formats.limits import MAX_PIXELS
from vtt.formats.tiled.document import Pictured, Tile, Tileset, tileset_in
from vtt.maps.pictures import in_mode

_MOST_TILESETS = 1000


class LoadedTileset:
    """One tileset. Its paths start from `file`. `terrains` are the names that its terrain brushes give tiles."""

    def __init__(self, tileset: Tileset, file: File) -> None:
        self.tileset, self.file = tileset, file
        listed = tileset.tiles
        self.tiles = dict(listed) if isinstance(listed, dict) else {tile.id: tile for tile in listed}
        for number, properties in tileset.tileproperties.items():
            self.tiles[number] = replace(self.tiles.get(number, Tile()), properties=properties)
        self.terrains = {
            number: [tileset.terrains[at].label for at in tile.terrain if 0 <= at < len(tileset.terrains)]
            for number, tile in self.tiles.items()
        }
        for wang in tileset.wangsets:
            for each in wang.wangtiles:
                names = [wang.colors[at - 1].label for at in each.wangid[:8] if 0 < at <= len(wang.colors)]
                self.terrains.setdefault(each.tileid, []).extend(names)


class Tiles:
    """Looks tiles up by a cell's number without its flags. What cannot be found or read is noted in `problems`."""

    def __init__(self, tilesets: Sequence[Tileset], file: File) -> None:
        if len(tilesets) > _MOST_TILESETS:
            raise BadInput(f"{file.name}: a map may use at most {_MOST_TILESETS:,} tilesets.")
        self.missing: dict[str, None] = {}
        self.problems: dict[str, None] = {}
        self._pixels = MAX_PIXELS
        self._images: dict[tuple[object, str], Image.Image | None] = {}
        self._files: dict[tuple[File, str], File | None] = {}
        self._outside: dict[File, LoadedTileset] = {}
        ordered = sorted(tilesets, key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in ordered]
        self._tilesets = [self._load(tileset, file) for tileset in ordered]
        self._no_tileset = LoadedTileset(Tileset(), file)

    def place_of(self, gid: int) -> tuple[LoadedTileset, int]:
        index = bisect_right(self._firsts, gid) - 1
        return (self._tilesets[index], gid - self._firsts[index]) if index >= 0 else (self._no_tileset, gid)

    def tile_image_of(self, gid: int) -> Image.Image | None:
        loaded, number = self.place_of(gid)
        tileset, tile = loaded.tileset, loaded.tiles.get(number)
        if tile and tile.image:
            image = self.image_of(tile, loaded.file)
            if image and tile.width and tile.height and tile.x < image.width and tile.y < image.height:
                right, bottom = min(tile.x + tile.width, image.width), min(tile.y + tile.height, image.height)
                return image.crop((tile.x, tile.y, right, bottom))
            return image
        width, height, margin, spacing = (
            tileset.tilewidth,
            tileset.tileheight,
            tileset.margin,
            tileset.spacing,
        )
        if not (width and height and (image := self.image_of(tileset, loaded.file))):
            return None
        row, column = divmod(number, max((image.width - margin + spacing) // (width + spacing), 1))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return (
            image.crop((x, y, x + width, y + height))
            if x + width <= image.width and y + height <= image.height
            else None
        )

    def image_of(self, owner: Pictured, beside: File) -> Image.Image | None:
        source = owner.image if owner.image.startswith("data:") else self._find(owner.image, beside)
        if source is None:
            return None
        key = source, owner.transparentcolor
        if key not in self._images:
            self._images[key] = self._opened(source, owner.transparentcolor, beside)
        return self._images[key]

    def _opened(self, source: File | str, transparent: str, beside: File) -> Image.Image | None:
        try:
            if isinstance(source, File):
                image = images.opened(source.content, source.name, self._pixels)
            else:
                image = images.opened(images.from_base64(source, beside.name), beside.name, self._pixels)
        except images.TooManyPixels:
            raise
        except BadInput as error:
            self.problems[f"{error} It was not drawn."] = None
            return None
        self._pixels -= image.width * image.height
        image = in_mode(image, "RGBA")
        if key := colour_of(transparent):
            red, green, blue, _ = ImageChops.difference(image, Image.new("RGBA", image.size, key)).split()
            kept = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda gap: 255 * bool(gap))
            image.putalpha(ImageChops.darker(image.getchannel("A"), kept))
        return image

    def _load(self, tileset: Tileset, file: File) -> LoadedTileset:
        if not tileset.source:
            return LoadedTileset(tileset, file)
        if source := self._find(tileset.source, file):
            try:
                self._outside[source] = self._outside.get(source) or LoadedTileset(tileset_in(source), source)
                return self._outside[source]
            except BadInput as error:
                self.problems[f"{error} Its tiles have no art or names."] = None
        return LoadedTileset(Tileset(name=stem_of(tileset.source)), file)

    def _find(self, reference: str, beside: File) -> File | None:
        if reference and (beside, reference) not in self._files:
            self._files[beside, reference] = found = beside.folder.find(reference, beside)
            if found is None:
                self.missing[reference.replace("\\", "/").rpartition("/")[2][:80]] = None
        return self._files.get((beside, reference))

    def claim_pictures(self) -> None:
        """Mark the pictures of unused tiles as used, so that they are reported neither as skipped nor as missing."""
        for loaded in set(self._tilesets):
            for owner in (loaded.tileset, *loaded.tiles.values()):
                if owner.image and not owner.image.startswith("data:"):
                    loaded.file.folder.find(owner.image, loaded.file)


def stem_of(path: str) -> str:
    return "" if path.startswith("data:") else PurePosixPath(path[-200:].replace("\\", "/")).stem


def colour_of(text: str) -> tuple[int, ...] | None:
    """Tiled writes #RRGGBB or #AARRGGBB."""
    digits = text.removeprefix("#")
    with suppress(ValueError):
        if len(digits) in (6, 8):
            return (*ImageColor.getrgb(f"#{digits[-6:]}"), int(digits[:-6] or "ff", 16) % 256)
    return None
