"""Map files from other tools, as a scenario's `map.file` names them."""

from pathlib import Path

from combat.hexes.board import Board
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import Scenario, SheetFiller, read_scenario
from vtt.formats import megamek, uvtt
from vtt.formats.boards import ParsedMap
from vtt.formats.disk import DiskFolder
from vtt.formats.files import File
from vtt.formats.parsed import ReadContext
from vtt.formats.reading import read_all
from vtt.formats.tiled import reader as tiled
from vtt.maps.pictures import PreparedPicture

MAP_READERS = (tiled.READER, uvtt.READER, megamek.READER)


def read_map(file: File, context: ReadContext) -> ParsedMap:
    """The one map in a file or a zip."""
    found, *others = read_all([file], context, MAP_READERS)
    if others or not isinstance(found, ParsedMap):
        raise BadInput(f"{file.name}: this holds {len(others) + 1} maps, and a scenario has one.")
    return found


def read_map_file(path: Path) -> Board:
    """Reads the board without its picture."""
    return read_map(DiskFolder().add_path(path), ReadContext(pictures=False)).board


def read_scenario_with_art(
    path: Path, fill: SheetFiller | None = None
) -> tuple[Scenario, PreparedPicture | None]:
    """A scenario, and the picture of the map file that it names."""
    found: list[ParsedMap] = []

    def board_in(map_file: Path) -> Board:
        found.append(read_map(DiskFolder().add_path(map_file), ReadContext()))
        return found[0].board

    return read_scenario(path, board_in, fill), found[0].art if found else None
