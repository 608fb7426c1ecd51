"""MegaMek `.board` files: a `size` line, then one `hex` line for each hex, row by row."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from combat.hexes.board import Board, Cell, Terrain, Theme
from combat.hexes.coords import from_offset
from combat.scenarios.errors import BadInput
from combat.scenarios.maps import MAX_HEXES
from combat.text import decoded
from vtt.formats.boards import ParsedMap
from vtt.formats.files import File
from vtt.formats.limits import MB
from vtt.formats.packed import is_packed
from vtt.formats.parsed import ReadContext, Reader, listed

MAX_SIDE = 1000
MAX_LEVEL = 1000
MAX_LINES = 200_000
MAX_LINE_LENGTH = 2000

# A MegaMek hex holds several terrains and ours holds one: the first of these that it has.
_TERRAINS: Mapping[str, Terrain] = {
    "building": "building",
    "impassable": "impassable",
    "bridge": "road",
    "woods": "woods",
    "jungle": "woods",
    "fire": "hazard",
    "magma": "hazard",
    "hazardous_liquid": "hazard",
    "water": "water",
    "fuel_tank": "barricade",
    "heavy_industrial": "barricade",
    "fortified": "barricade",
    "smoke": "smoke",
    "road": "road",
    "rubble": "rough",
    "pavement": "road",
    "rough": "rough",
    "swamp": "rough",
    "mud": "rough",
}
_MATERIALS = {"fuel_tank": "steel", "heavy_industrial": "steel"}
# These only describe another terrain in their hex, or choose its art.
_DETAILS = ("bldg_", "bridge_", "fuel_tank_", "foliage_elev")
_THEMES: Mapping[str, Theme] = {"snow": "snow", "desert": "desert", "mars": "desert", "lunar": "urban"}
_REMARKS = frozenset({"tag", "option", "background", "description", "note"})

_OPENING = re.compile(r"(?:^|\r)[ \t]*(?:size[ \t]+-?\d|hex[ \t]+\d+[ \t])", re.IGNORECASE | re.MULTILINE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_WORD = re.compile(r'"[^"]*"|#.*|[^\s"]+|"')
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class _BadLine(Exception):
    """The cause alone. `_read_board` adds the file and the line."""


def _is_board(file: File) -> bool:
    """Remarks of any length may come before the size."""
    if file.is_json or file.is_xml or is_packed(file.head) or "\0" in file.opening[:20]:
        return False
    return _OPENING.search(decoded(file.start(MB)).text) is not None


def _read_board(file: File, context: ReadContext) -> ParsedMap:
    name = file.name
    lines = _LINE_END.split(file.text.rstrip("\x1a"), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise BadInput(f"{name}: a board may have at most {MAX_LINES:,} lines.")
    parser = _BoardParser()
    for number, line in enumerate(lines, start=1):
        try:
            parser.read(line, number)
        except _BadLine as error:
            raise BadInput(f"{name}, line {number}: {error}") from None
    if not parser.width:
        raise BadInput(f'{name}: the board has no line like "size 16 17".')
    return ParsedMap(name=file.title, board=parser.board(), warnings=tuple(parser.warnings()))


READER = Reader("MegaMek boards", _is_board, _read_board)


class _BoardParser:
    """A board as far as it has been read."""

    def __init__(self) -> None:
        self.width = self.height = 0
        self.cells: list[Cell] = []
        self.themes: Counter[Theme] = Counter()
        self.left_out: Counter[str] = Counter()
        self.covered: Counter[str] = Counter()
        self.unknown_lines: list[int] = []

    def read(self, line: str, number: int) -> None:
        keyword, *rest = line.lower().split(maxsplit=1) or ["#"]
        if keyword == "size":
            self._size(_words("".join(rest)))
        elif keyword == "hex":
            self._hex(_words("".join(rest)))
        elif keyword != "end" and keyword not in _REMARKS and not keyword.startswith("#"):
            self.unknown_lines.append(number)

    def _size(self, words: list[str]) -> None:
        if self.width:
            raise _BadLine("the size is given twice; a file holds one board.")
        if len(words) != 2:
            raise _BadLine('the size needs a width and a height, as in "size 16 17".')
        self.width = _number(words[0], "the width", 1, MAX_SIDE)
        self.height = _number(words[1], "the height", 1, MAX_SIDE)
        if self.width * self.height > MAX_HEXES:
            raise _BadLine(
                f"the board is {self.width} × {self.height}; a map has at most {MAX_HEXES:,} hexes."
            )

    def _hex(self, words: list[str]) -> None:
        if not self.width:
            raise _BadLine('a hex comes before the size; put a line like "size 16 17" first.')
        if not 2 <= len(words) <= 4:
            raise _BadLine('a hex needs a label, a level and its terrain, as in: hex 0101 0 "woods:1" ""')
        _, level, written, theme = [*words, "", ""][:4]
        terrains = _terrains(written)
        top, *under = [each for each in _TERRAINS if each in terrains] or [""]
        self.cells.append(_cell(top, _number(level, "the level", -MAX_LEVEL, MAX_LEVEL), terrains))
        self.covered.update(f"{each} under {top}" for each in under if _is_lost(each, top))
        self.themes[_theme(theme, terrains)] += 1
        self.left_out.update(each for each in terrains if _is_left_out(each))

    def board(self) -> Board:
        count = self.width * self.height
        cells = self.cells[:count] + [Cell()] * (count - len(self.cells))
        theme = self.themes.most_common(1)[0][0] if self.themes else "grass"
        return Board(orientation="flat", theme=theme).with_cells(
            {from_offset(i % self.width, i // self.width, "flat"): cell for i, cell in enumerate(cells)}
        )

    def warnings(self) -> Iterator[str]:
        given, count = len(self.cells), self.width * self.height
        if given < count:
            yield f"The file lists {given} of the board's {count} hexes; the rest are clear ground."
        if given > count:
            yield f"The file lists {given} hexes for a board of {count}; those past its end were left out."
        if self.left_out:
            yield f"Unknown terrain was left out (with its count of hexes): {_tally(self.left_out)}."
        if self.covered:
            yield f"A hex has one terrain here, so these gave way (with their count of hexes): {_tally(self.covered)}."
        if self.unknown_lines:
            first, *others = self.unknown_lines
            more = f", like {len(others)} more" if others else ""
            yield f"Line {first} is not part of the board format and was skipped{more}."


def _words(text: str) -> list[str]:
    if len(text) > MAX_LINE_LENGTH:
        raise _BadLine(f"the line is longer than {MAX_LINE_LENGTH:,} characters.")
    words = [word for word in _WORD.findall(text) if not word.startswith("#")]
    if '"' in words:
        raise _BadLine("a quotation mark is never closed; the file may have been cut short.")
    return [word.strip('"') for word in words]


def _number(word: str, what: str, least: int, most: int) -> int:
    if not _NUMBER.fullmatch(word):
        raise _BadLine(f'{what} must be a whole number, not "{word[:20]}".')
    if not least <= int(word) <= most:
        raise _BadLine(f"{what} is {int(word)}; it must be from {least} to {most}.")
    return int(word)


def _terrains(written: str) -> dict[str, str]:
    """Each name with its level, from `name:level:exits;name:level`."""
    entries = (entry.split(":") for entry in written.split(";") if entry.strip())
    return {name.strip(): rest[0].strip() if rest else "" for name, *rest in entries}


def _cell(name: str, level: int, terrains: Mapping[str, str]) -> Cell:
    if not name:
        return Cell(elevation=level)
    if name == "building":
        return Cell("building", level, _number(terrains.get("bldg_elev", "1"), "bldg_elev", 0, MAX_LEVEL))
    if name == "bridge":
        # Units cross on the deck, not on the bed below it.
        level += _number(
            terrains.get("bridge_elev", "0"), "bridge_elev", -MAX_LEVEL - level, MAX_LEVEL - level
        )
    return Cell(_TERRAINS[name], level, material=_MATERIALS.get(name, ""))


def _theme(named: str, terrains: Mapping[str, str]) -> Theme:
    if "snow" in terrains or "ice" in terrains:
        return "snow"
    if "sand" in terrains:
        return "desert"
    if "pavement" in terrains:
        return "urban"
    return next((theme for word, theme in _THEMES.items() if word in named), "grass")


def _is_left_out(name: str) -> bool:
    return name not in _TERRAINS and not name.startswith(_DETAILS) and not name.endswith("fluff")


def _is_lost(name: str, top: str) -> bool:
    """Most buildings stand on pavement, and nobody misses it."""
    return _TERRAINS[name] != _TERRAINS[top] and (name, top) != ("pavement", "building")


def _tally(hexes: Counter[str]) -> str:
    return listed((f"{name[:40]} ({count})" for name, count in hexes.most_common()), 30)
