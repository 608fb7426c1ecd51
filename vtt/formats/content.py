"""The content whose ids a scenario may name, and the `--with` flag that gives it on the command line."""

from argparse import ArgumentParser
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import SheetFiller
from vtt.formats.disk import DiskFolder
from vtt.formats.lancer.compendium import GAME, Compendium
from vtt.formats.parsed import Content, ParsedContent, ReadContext
from vtt.formats.reading import read_all


def add_content_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--with",
        dest="content",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="core data or a content pack that the file refers to; may be repeated",
    )


def content_in(paths: Iterable[Path], game: str | None = None) -> tuple[Content, ...]:
    """A later pack replaces an earlier one with the same key."""
    content: dict[str, Content] = {}
    for path in paths:
        # Loading every reader would slow a command that is given no content.
        from vtt.formats.readers import READERS

        for found in read_all([DiskFolder().add_path(path)], ReadContext(game=game), READERS):
            if not isinstance(found, ParsedContent):
                raise BadInput(f"{path}: --with takes core data or a content pack, and this is neither.")
            content[found.content.key] = found.content
    return tuple(content.values())


def sheet_filler(content: tuple[Content, ...]) -> SheetFiller:
    compendium = cache(lambda: Compendium(content))

    def filled(game: str, sheet: dict[str, Any]) -> dict[str, Any]:
        names_content = any(
            _may_name_content(sheet.get(key), bool(content)) for key in ("abilities", "weapons")
        )
        if game != GAME or not (names_content or (content and "features" in sheet)):
            return sheet
        from vtt.formats.lancer.earlier_sheets import written_with_ids
        from vtt.formats.lancer.written_sheets import with_items

        return with_items(sheet, compendium()) if names_content else written_with_ids(sheet, compendium())

    return filled


def _may_name_content(entries: object, by_name: bool) -> bool:
    """An id has an underscore. With no content, one is looked up only to say that it is missing."""

    def may(entry: object) -> bool:
        if isinstance(entry, dict):
            return "id" in entry and entry.keys().isdisjoint(("do", "use"))
        return isinstance(entry, str) and (by_name or "_" in entry)

    return isinstance(entries, list) and any(map(may, entries))
