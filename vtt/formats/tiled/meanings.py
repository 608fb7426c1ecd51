"""What a tile means. No field says, so its names and properties give a guess, and the GM has the last word."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.hexes.board import Cell
from vtt.formats.tiled.document import Tile
from vtt.formats.tiled.tilesets import LoadedTileset, stem_of

DECORATION = "decoration"
MEANINGS: Mapping[str, tuple[str, Cell | None]] = {
    "clear": ("Clear", Cell()),
    "road": ("Road", Cell("road")),
    "rough": ("Rough", Cell("rough")),
    "woods": ("Woods", Cell("woods")),
    "water": ("Water", Cell("water")),
    "hazard": ("Hazard", Cell("hazard")),
    "smoke": ("Smoke", Cell("smoke")),
    "barricade": ("Barricade", Cell("barricade")),
    "building": ("Building", Cell("building")),
    "impassable": ("Impassable (only a flier crosses)", Cell("impassable")),
    "hill": ("Hill (clear, +1)", Cell(elevation=1)),
    "mountain": ("Peak (rough, +2)", Cell("rough", 2)),
    DECORATION: ("Only decoration", None),
}
# Where a name has several of these words, as in "grass_road", the earliest meaning wins.
_WORDS = {
    meaning: frozenset(words.split())
    for meaning, words in json.loads(Path(__file__).with_suffix(".json").read_bytes()).items()
}
_LEVELS = ("elevation", "level", "altitude")


class Guess(NamedTuple):
    """`meaning` is empty if nothing gave a clue."""

    name: str
    meaning: str
    numbers: Mapping[str, int]

    def cell(self, meaning: str) -> Cell | None:
        cell = MEANINGS[meaning][1]
        if cell is None:
            return None
        level = next((self.numbers[name] for name in _LEVELS if name in self.numbers), cell.elevation)
        height = abs(self.numbers.get("height", cell.height)) if cell.terrain == "building" else cell.height
        return replace(cell, elevation=level, height=height)


def guess(loaded: LoadedTileset, number: int, layer: str) -> Guess:
    """`layer` is the name of the only layer that has this tile, if there is one."""
    tile = loaded.tiles.get(number, Tile())
    values = {name.lower(): value for name, value in tile.values().items()}
    commonest = [name for name, _ in Counter(loaded.terrains.get(number, ())).most_common(1)]
    names = [tile.class_, tile.type, stem_of(tile.image), *commonest]
    clues = [str(values.get("terrain", "")), *names, *_said(values), layer, loaded.tileset.label]
    numbers = {
        name: int(text) for name, value in values.items() if re.fullmatch(r"-?[0-9]{1,3}", text := str(value))
    }
    telling = next(filter(_meaning_of, clues), "")
    name = next(filter(None, names), f"{telling[:40] or 'Tile'} {number}")
    return Guess(name[:60], _meaning_of(telling), numbers)


def words_of(texts: Iterable[str]) -> set[str]:
    """Split at capitals, digits and marks: "hexForest_02" has "hex" and "forest"."""
    return {
        word.lower() for text in texts for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text[:200])
    }


def _meaning_of(clue: str) -> str:
    words = words_of([clue])
    return next((meaning for meaning, known in _WORDS.items() if words & known), "")


def _said(values: Mapping[str, Any]) -> Iterator[str]:
    """The text of each property, and the name of each that is switched on."""
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _said(value)
        elif value is True or value == "true":
            yield name
        elif (value is False or value == "false") and name in ("walkable", "passable"):
            yield "impassable"
        elif isinstance(value, str):
            yield value
