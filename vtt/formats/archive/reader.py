"""Checking an archive, with no database. Every fight is replayed from its opening, so none can fail later."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from combat.abilities.definition.ability import Ability
from combat.abilities.editor.games import reader_of, upgraded_ability
from combat.engine.display import Tone
from combat.engine.refusals import Refusal, checked
from combat.engine.registry import ruleset_named
from combat.engine.ruleset import Ruleset
from combat.engine.storage import upgrades
from combat.engine.storage.encoding import StoredState, read_changes, read_entries, read_state
from combat.hexes.board import Board
from combat.kit.templates import Template
from combat.scenarios.errors import BadInput
from combat.scenarios.maps import MAX_HEXES
from vtt.drawings.points import Points
from vtt.formats.archive import contents
from vtt.formats.archive.contents import MANIFEST, ArchiveTable
from vtt.formats.decoding import json_of, shaped
from vtt.formats.files import File
from vtt.formats.limits import MAX_FILE_BYTES, MB
from vtt.formats.packed import damage_named
from vtt.formats.parsed import Parsed, ReadContext, Reader, counted
from vtt.maps.layouts import read_layout

_NOUNS = {
    "scenes": "encounter",
    "maps": "map",
    "roster": "sheet",
    "seats": "seat",
    "handouts": "handout",
    "pictures": "picture",
    "packs": "content pack",
    "commits": "logged action",
}
# What stored JSON of the wrong shape raises, wherever in the engine it is first noticed.
_SHAPE_ERRORS = (msgspec.MsgspecError, LookupError, TypeError, ValueError, AttributeError, RecursionError)


class Manifest(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    name: str
    game: str
    counts: dict[str, int]
    hexfront: str = ""


@dataclass(frozen=True, kw_only=True)
class ParsedCampaign(Parsed):
    """`game` is None, since an archive may be imported from a campaign of any game."""

    kind = "campaign"
    manifest: Manifest
    file: File = field(repr=False)

    def summary(self) -> dict[str, Any]:
        return {"format": self.manifest.format, "ruleset": self.manifest.game, "counts": self.manifest.counts}

    def facts(self) -> tuple[str, ...]:
        counts = self.manifest.counts
        sizes = (counted(counts[name], noun) for name, noun in _NOUNS.items() if counts.get(name))
        return ruleset_named(self.manifest.game).title, *sizes

    def rows(self, table: ArchiveTable) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yields each row with its place in the archive, for messages."""
        expected = self.manifest.counts.get(table.name, 0)
        lines = self.file.folder.find(table.path, self.file)
        found = 0
        if lines:
            with damage_named(lines.name), lines.open() as stream:
                for number in count(1):
                    if not (line := stream.readline(MAX_FILE_BYTES + 1)):
                        break
                    place = f"{lines.name}, row {number}"
                    if len(line) > MAX_FILE_BYTES:
                        raise BadInput(f"{place}: a row may be at most {MAX_FILE_BYTES // MB} MB.")
                    if (found := found + 1) > expected:
                        break
                    row = shaped(json_of(line.decode(), place), dict[str, Any], place)
                    with _checking(place):
                        contents.upgrade_row(table, row, self.manifest.format)
                    yield place, row
        if found != expected:
            raise BadInput(
                f"{self.file.name}: {table.path} does not have the {expected:,} rows that are listed."
            )

    def picture(self, row: Mapping[str, Any]) -> File | None:
        return self.file.folder.find(f"pictures/{row.get('token')}.{row.get('suffix')}", self.file)


def _read(file: File, context: ReadContext) -> ParsedCampaign:
    if isinstance(version := file.fields.get("format"), int) and version > contents.FORMAT:
        raise BadInput(f"{file.name}: {upgrades.TooNew(version, contents.FORMAT)}")
    manifest = shaped(file.json, Manifest, file.name)
    if manifest.counts.get(contents.CAMPAIGN.name) != 1:
        raise BadInput(f"{file.name}: an archive holds exactly one campaign.")
    known = {table.name for table in contents.TABLES}
    if unknown := [name[:40] for name, rows in manifest.counts.items() if rows and name not in known]:
        raise BadInput(
            f"{file.name}: it holds {unknown[0]}, which is newer than this Hexfront. Upgrade it first."
        )
    found = ParsedCampaign(name=manifest.name, manifest=manifest, file=file)
    with _checking(file.name):
        game = ruleset_named(manifest.game)
    _check_history(found, game, context)
    lost = 0
    for table in contents.TABLES:
        for place, row in () if table in (contents.ENCOUNTERS, contents.COMMITS) else found.rows(table):
            with _checking(place):
                _check_row(table, row, game, place)
            lost += table is contents.PICTURES and found.picture(row) is None
    warnings = (f"The server that made it had lost the files of {counted(lost, 'picture')}.",) if lost else ()
    return ParsedCampaign(name=manifest.name, manifest=manifest, file=file, warnings=warnings)


READER = Reader("campaign archives", lambda file: file.base == MANIFEST, _read, manifest=MANIFEST)


def _check_row(table: ArchiveTable, row: dict[str, Any], game: Ruleset[Any], place: str) -> None:
    if table is contents.CAMPAIGN:
        rules = upgrades.upgraded_house_rules(game, row["house_rules"], row["format"])
        checked(rules, game.house_rules_type, "house_rules")
        if row["game"] != game.id:
            raise ValueError("its game is not the one that the manifest names")
    elif table is contents.ROSTER:
        sheet = shaped(json_of(row["sheet"], place), dict[str, Any], place)
        game.read_sheet(upgrades.upgraded_sheet(game, sheet, row["format"]))
        if row.get("uploaded"):
            sheet = shaped(json_of(row["uploaded"], place), dict[str, Any], place)
            game.read_sheet(upgrades.upgraded_sheet(game, sheet, row["uploaded_format"]))
    elif table is contents.SHEET_EVENTS:
        read_changes(game, row["recorded"], row["format"])
    elif table is contents.ABILITIES:
        raw = upgraded_ability(game, json_of(row["definition"], place), row["format"])
        reader_of(game).require_sound(checked(raw, Ability, "ability"), "ability")
        msgspec.convert(row.get("items", []), list[str])
    elif table is contents.DRAWINGS:
        msgspec.json.decode(row["points"], type=Points)
        msgspec.convert(row["tone"], Tone)
        if row.get("template"):
            msgspec.json.decode(row["template"], type=Template)
    elif table is contents.MAPS:
        _check_board(read_layout(row["layout"], row["format"]).board)


def _check_history(found: ParsedCampaign, game: Ruleset[Any], context: ReadContext) -> None:
    """Encounters and their commits come in the same order, so only one fight is in memory at a time."""
    commits = found.rows(contents.COMMITS)
    waiting, seen = next(commits, None), 0
    for place, encounter in found.rows(contents.ENCOUNTERS):
        with _checking(place):
            stored = opening = read_state(game, encounter["opening"], encounter["format"])
            _check_board(opening.state.board)
            if {encounter["ruleset"], opening.state.ruleset} != {game.id}:
                raise ValueError("the encounter is of another game")
        number = 0
        while waiting and waiting[1].get("encounter") == encounter.get("id"):
            context.progress((seen := seen + 1) / found.manifest.counts["commits"], "Checking the fights")
            if waiting[1].get("number") is not None:
                with _checking(waiting[0]):
                    stored = _after(opening, stored, waiting[1], number)
                number += 1
            waiting = next(commits, None)
        if not number:
            raise BadInput(f"{place}: the encounter has no history.")
    if waiting:
        raise BadInput(f"{waiting[0]}: this belongs to no encounter.")


def _after(
    opening: StoredState[Any], stored: StoredState[Any], commit: dict[str, Any], number: int
) -> StoredState[Any]:
    if commit["number"] != number:
        raise ValueError(f"commit {number} is missing")
    read_entries(stored.ruleset, commit["entries"], commit["format"])
    starts = [(stored, commit["change"]), *([(opening, commit["snapshot"])] if commit["snapshot"] else ())]
    for start, patch in starts:
        stored = start.after([(commit["format"], patch)])
        if stored.state.board is not start.state.board:
            _check_board(stored.state.board)
    return stored


def _check_board(board: Board) -> None:
    """Counts hexes by their runs, before anything expands those into single hexes."""
    runs = [(int(r), length) for r, row in board.rows.items() for _, length, _ in row]
    if sum(abs(length) for _, length in runs) > MAX_HEXES:
        raise ValueError(f"a map has at most {MAX_HEXES:,} hexes")


@contextmanager
def _checking(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Refusal as refusal:
        raise BadInput(f"{place}: {refusal.text}") from None
    except upgrades.TooNew as error:
        raise BadInput(f"{place}: {error}") from None
    except _SHAPE_ERRORS as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
        raise BadInput(f"{place}: the archive is damaged: {cause[:200]}.") from None
