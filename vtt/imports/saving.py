"""Storing what the readers parsed in a campaign."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec
from django.db import transaction
from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.engine.sheets.changes import lines_of
from combat.engine.storage import upgrades
from combat.scenarios.errors import BadInput
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry, Seat, new_token
from vtt.formats.abilities import ParsedAbilities
from vtt.formats.boards import ParsedMap
from vtt.formats.encounters import ParsedEncounter
from vtt.formats.parsed import Content, Parsed, ParsedContent, ParsedUnit, ParsedUnits
from vtt.imports import packs
from vtt.imports.batches import Batch
from vtt.imports.linking import link_roster, sheet_linker
from vtt.imports.models import Pack
from vtt.maps.models import Map
from vtt.maps.scenario_pictures import board_with_own_picture, with_own_pictures
from vtt.play import abilities, history, uploads
from vtt.play.encounters import prepare
from vtt.play.roster import spread_changes

# Each stands in the lobby, and joins every new encounter.
MAX_CHARACTERS = 100
UPDATE_KEEPS = "Its damage, edits, notes and abilities stay, and so do its name and picture."
_LONGEST_NAME = 80
_LONGEST_NOTES = 4000


@transaction.atomic
def save_content(campaign: Campaign, content: Content, sharing: packs.Sharing = "nowhere") -> Pack:
    pack = packs.use(campaign, unsaved_pack(content))
    packs.share(campaign, pack, sharing)
    link_roster(campaign, f"Its items were found in {pack.name}")
    return pack


def unsaved_pack(content: Content) -> Pack:
    key, name, version = (
        plain_text(content.key, 200),
        plain_text(content.name, 200),
        plain_text(content.version, 80),
    )
    return Pack(key=key, name=name, version=version, format=content.format, data=content.data)


def room_needed(found: Parsed) -> int:
    """Roughly how many bytes saving it adds to a campaign."""
    match found:
        case ParsedMap():
            return len(msgspec.json.encode(found.board)) + (found.art.size if found.art else 0)
        case ParsedEncounter():
            art = found.ground.art
            return len(msgspec.json.encode(found.scenario.state)) + (art.size if art else 0)
        case ParsedContent():
            return len(found.content.data)
        case ParsedAbilities():
            return len(msgspec.json.encode(found.abilities))
        case ParsedUnits():
            return room_for_units(found.units)
    return 0


def room_for_units(units: Iterable[ParsedUnit]) -> int:
    return sum(len(msgspec.json.encode(unit.sheet)) for unit in units)


def save_map(campaign: Campaign, found: ParsedMap) -> Map:
    board = replace(found.board, metres_per_hex=campaign.ruleset.metres_per_hex)
    return Map.objects.add(
        campaign,
        plain_text(found.name, 200),
        board_with_own_picture(campaign, board, found.art),
        found.starts,
    )


def save_abilities(campaign: Campaign, found: ParsedAbilities) -> None:
    try:
        abilities.add(campaign, found.abilities)
    except Refusal as refusal:
        raise BadInput(f"{found.name}: {refusal.text}") from None


def save_encounter(campaign: Campaign, found: ParsedEncounter) -> CampaignEncounter:
    state = with_own_pictures(campaign, found.scenario.state, found.ground.art)
    linked = sheet_linker(campaign)
    units = {key: replace(unit, sheet=linked(unit.sheet)) for key, unit in state.units.items()}
    return prepare(campaign, replace(state, units=units, name=plain_text(found.name, 200) or "Encounter"))


class RosterImport:
    """Units on their way to the roster. `add` does the slow work and writes nothing, so `save` is brief.

    With a `seat`, they are that player's, and only that player's sheets can be updated.
    """

    def __init__(self, campaign: Campaign, seat: Seat | None = None) -> None:
        self._campaign, self._seat = campaign, seat
        roster = list(campaign.roster.defer("sheet", "uploaded"))
        self._by_source = {entry.source: entry for entry in roster}
        self._names = _Names({entry.name for entry in roster if not entry.binned})
        self._batches: list[Batch] = []
        self._updates: dict[str, tuple[str, RosterEntry]] = {}
        self._has_characters = False
        self._linked = sheet_linker(campaign)
        # The source of each pilot's usual machine, by the pilot's.
        self._crews: dict[str, str] = {}

    def add(self, units: Sequence[ParsedUnit]) -> list[RosterEntry]:
        """Their entries, of which the new ones have no id."""
        entries: dict[str, RosterEntry] = {}
        new = []
        for unit in units:
            sources = [source for source in _sources(unit, self._seat) if source not in entries]
            try:
                read = self._campaign.ruleset.read_sheet(unit.sheet)
            except Refusal as refusal:
                raise BadInput(f"{unit.name}: {refusal.text}") from None
            sheet = msgspec.json.encode(read).decode()
            if entry := self._earlier(sources):
                self._updates[entry.source] = sheet, entry
            else:
                new.append(entry := self._entry_for(unit, sources))
                entry.sheet = msgspec.json.encode(self._linked(read)).decode()
                if unit.key:
                    entry.uploaded, entry.uploaded_format = sheet, upgrades.FORMAT
            entry.notes = entry.notes or unit.notes.replace("\0", "")[:_LONGEST_NOTES]
            self._has_characters |= entry.is_character
            entries[entry.source] = entry
        party = {unit.name: key for unit, key in zip(units, entries, strict=True) if unit.part == "character"}
        self._crews |= {
            key: party[unit.usual_machine]
            for unit, key in zip(units, entries, strict=True)
            if unit.usual_machine
        }
        self._by_source |= entries
        self._batches.append(Batch(RosterEntry, new))
        return list(entries.values())

    @transaction.atomic
    def save(self) -> None:
        for batch in self._batches:
            batch.insert()
        for source, (sheet, earlier) in self._updates.items():
            with history.locked(self._campaign):
                entry = self._campaign.roster.get(source=source)
                uploads.store(entry, sheet, self._linked, author=self._seat.name if self._seat else "")
                entry.revise(None, notes=entry.notes or earlier.notes)
        for pilot, machine in self._crews.items():
            roster = self._campaign.roster
            roster.filter(source=pilot).update(machine=roster.get(source=machine))
        if self._has_characters:
            if self._campaign.characters.count() > MAX_CHARACTERS:
                raise BadInput(f"A party has at most {MAX_CHARACTERS} characters. Import these as opponents.")
            spread_changes(self._campaign)

    def _earlier(self, sources: list[str]) -> RosterEntry | None:
        known = (self._by_source[source] for source in sources if source in self._by_source)
        return next((each for each in known if self._seat is None or each.seat_id == self._seat.pk), None)

    def _entry_for(self, unit: ParsedUnit, sources: list[str]) -> RosterEntry:
        return RosterEntry(
            campaign=self._campaign,
            source=next((each for each in sources if each not in self._by_source), new_token()),
            name=self._names.free(unit.name),
            part=RosterEntry.Part.CHARACTER if self._seat else unit.part,
            seat=self._seat,
            secret_name=plain_text(unit.secret_name, _LONGEST_NAME),
        )


@transaction.atomic
def save_units(
    campaign: Campaign, units: Sequence[ParsedUnit], seat: Seat | None = None
) -> list[RosterEntry]:
    """Saves a few units in one transaction."""
    roster_import = RosterImport(campaign, seat)
    entries = roster_import.add(units)
    roster_import.save()
    return entries


def sheet_updated_by(campaign: Campaign, unit: ParsedUnit, seat: Seat | None = None) -> RosterEntry | None:
    """The roster entry that importing this unit would update, for that player or else for the GM."""
    sheets = campaign.roster.filter(source__in=_sources(unit, seat)).defer("sheet")
    return (sheets.filter(seat=seat) if seat else sheets).first()


def changes_by(entry: RosterEntry, unit: ParsedUnit) -> list[str]:
    """In words, what importing the unit would change on that entry's sheet."""
    try:
        uploaded = entry.campaign.ruleset.read_sheet(unit.sheet)
        after = sheet_linker(entry.campaign)(uploads.merged(entry, uploaded))
    except Refusal as refusal:
        raise BadInput(f"{unit.name}: {refusal.text}") from None
    return lines_of(history.changes_to(entry.campaign, history.sheet_of(entry), after))


def _sources(unit: ParsedUnit, seat: Seat | None) -> list[str]:
    """An entry's `source` remembers its key. The second is for a player whose file someone else has used."""
    keys = [unit.key, f"{unit.key} {seat.key if seat else ''}"] if unit.key else []
    return [hashlib.blake2s(key.encode(errors="replace"), digest_size=16).hexdigest() for key in keys]


class _Names:
    """Numbers a taken name without searching again from 2 each time."""

    def __init__(self, taken: set[str]) -> None:
        self._taken, self._tried = taken, Counter[str]()

    def free(self, wanted: str) -> str:
        name = stem = plain_text(wanted, _LONGEST_NAME) or "Unnamed"
        while name in self._taken:
            self._tried[stem] += 1
            number = f" {self._tried[stem] + 1}"
            name = stem[: _LONGEST_NAME - len(number)] + number
        self._taken.add(name)
        return name


def plain_text(text: str, length: int) -> str:
    """One line that any database can hold."""
    return " ".join(text.replace("\0", "").split())[:length]
