"""Map files from other tools, told apart by what they hold and never by their names."""

from pathlib import Path

from msgspec import Struct

from combat.hexes.board import Board
from combat.scenarios.errors import BadInput
from vtt.imports import megamek

MAX_BYTES = 16 * 2**20


class ImportedMap(Struct, frozen=True):
    """`warnings` are sentences about what was left out or guessed."""

    board: Board
    warnings: tuple[str, ...]


def read_map(content: bytes, name: str) -> ImportedMap:
    """Read a map in any format that we know. `name` is only for messages."""
    if len(content) > MAX_BYTES:
        raise BadInput(f"{name}: a map file may be at most {MAX_BYTES // 2**20} MB.")
    text = _decoded(content)
    if not text.strip():
        raise BadInput(f"{name}: the file is empty.")
    if megamek.is_board(text):
        return ImportedMap(*megamek.read_board(text, name))
    raise BadInput(
        f'{name}: this is not a map that Hexfront reads. A MegaMek board has a line like "size 16 17".'
    )


def read_map_file(path: Path) -> Board:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: the map cannot be opened ({error.strerror}).") from error
    return read_map(content, str(path)).board


def _decoded(content: bytes) -> str:
    """Stray bytes of an older encoding can only be in prose, which no reader needs exactly."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", errors="replace")
    return content.decode("utf-8-sig", errors="replace")
