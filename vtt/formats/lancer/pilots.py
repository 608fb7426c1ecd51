"""A pilot file from COMP/CON, version 2 or 3. Its shape tells which, and one reader takes both."""

import hashlib
from dataclasses import dataclass
from typing import Any

from combat.engine.refusals import Refusal
from combat.scenarios.errors import BadInput
from vtt.formats.files import File
from vtt.formats.lancer.compendium import GAME, Compendium
from vtt.formats.lancer.entries import JsonEntry, Scaling
from vtt.formats.limits import MB
from vtt.formats.parsed import ImportQuestion, ParsedUnit, ParsedUnits, ReadContext, Reader, listed

MAX_PILOT_BYTES = 10 * MB
MAX_MECHS = 30
_MOST_LEVEL = 40
_ALL = "all"


@dataclass(frozen=True, kw_only=True)
class ParsedPilot(ParsedUnits):
    """`favourite` is the key of the mech that the file has as chosen, or else of its first."""

    favourite: str = ""


def _pilot_fields(file: File) -> dict[str, Any]:
    fields = file.fields
    return fields["data"] if "EXPORT_TYPE" in fields and isinstance(fields.get("data"), dict) else fields


def _recognises(file: File) -> bool:
    fields = _pilot_fields(file)
    return (
        "EXPORT_TYPE" in file.fields
        or len(fields.keys() & {"callsign", "mechs", "mechSkills"}) > 1
        or _is_other(fields)
    )


def _is_other(fields: dict[str, Any]) -> bool:
    return (
        "npcType" in fields
        or fields.keys() >= {"class", "tier", "templates"}
        or fields.keys() >= {"frame", "loadouts"}
    )


def read_pilot(file: File, context: ReadContext) -> ParsedPilot:
    if file.size > MAX_PILOT_BYTES:
        raise BadInput(f"{file.name}: a pilot's file may be at most {MAX_PILOT_BYTES // MB} MB.")
    try:
        return _found(_pilot(_pilot_fields(file)), Compendium(context.content), context)
    except Refusal as refusal:
        raise BadInput(f"{file.name}: {refusal.text}") from None


def _pilot(fields: dict[str, Any]) -> JsonEntry:
    if _is_other(fields) or not fields.keys() & {"callsign", "mechSkills"}:
        raise Refusal(
            "not_a_pilot",
            "this COMP/CON file is not a pilot. Export the whole pilot. "
            "For an NPC, import its content pack and then choose Build an NPC.",
        )
    level, skills = JsonEntry(fields).whole("level", -1), fields.get("mechSkills")
    if not 0 <= level <= _MOST_LEVEL:
        raise Refusal("malformed", f'"level" should be a number from 0 to {_MOST_LEVEL}.')
    if (
        not isinstance(skills, list)
        or len(skills) != 4
        or any(JsonEntry({"": each}).number("") is None for each in skills)
    ):
        raise Refusal(
            "malformed", '"mechSkills" should be four numbers: Hull, Agility, Systems and Engineering.'
        )
    if not isinstance(mechs := fields.get("mechs", []), list) or len(mechs) > MAX_MECHS:
        raise Refusal("malformed", f'"mechs" should be a list of at most {MAX_MECHS} mechs.')
    return JsonEntry(fields, Scaling(level))


def _found(pilot: JsonEntry, compendium: Compendium, context: ReadContext) -> ParsedPilot:
    # These load the game's rules, which telling files apart has no need of.
    from vtt.formats.lancer.mechs import frame_of, mech_sheet
    from vtt.formats.lancer.sheet_builder import SheetBuilder

    callsign = pilot.line("callsign") or pilot.line("name") or "The pilot"
    mechs = pilot.entries("mechs")
    chosen = pilot.line("favorite_mech") or pilot.entry("state").line("active_mech_id")
    whole = SheetBuilder(compendium)
    units: list[ParsedUnit] = []
    favourite, lost = "", []
    for number, mech in enumerate(mechs):
        name = mech.line("name") or callsign
        builder = SheetBuilder(compendium)
        frame = frame_of(mech, builder)
        try:
            # Even with no frame, the rest is looked up, so that one message names all that is missing.
            sheet = mech_sheet(pilot, mech, frame, builder)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{name}: {refusal.text}") from None
        whole.missing |= builder.missing
        if frame.entry("stats").whole("hp") < 1:
            frame_id = mech.entry("frame").id or "not named"
            lost.append(f"{name} cannot be built: its frame ({frame_id}) is not in the imported content.")
            continue
        is_repeat = any(mech.id == other.id for other in mechs[:number])
        key = _key(pilot.id, callsign.casefold(), mech.id or name, str(number) * is_repeat)
        units.append(builder.unit(name, sheet, "character", key))
        whole.warnings |= builder.warnings
        whole.as_text |= dict.fromkeys(builder.by_automation(sheet)["manual"])
        if not favourite or (chosen and mech.id == chosen):
            favourite = key

    warnings = [*lost, *_missing_warnings(pilot, list(whole.missing), compendium)]
    if lost and not units:
        cause = [] if compendium.has_core else ["The GM must import the Lancer core data first."]
        raise Refusal("no_frame", " ".join([*cause, *warnings]))
    warnings += whole.warnings
    if not mechs:
        warnings.append(f"{callsign} has no mech, so there is nothing to import. Add one in COMP/CON.")
    if whole.as_text:
        warnings.append(f"Kept as text on the sheet, to apply by hand: {listed(whole.as_text, 60)}.")
    questions = _which_mechs(pilot, callsign, units, favourite, context)
    answer = questions[0].chosen if questions else _ALL
    return ParsedPilot(
        name=callsign,
        game=GAME,
        units=tuple(unit for unit in units if answer in (_ALL, unit.key)),
        favourite=favourite,
        warnings=tuple(warnings),
        questions=questions,
    )


def _key(*parts: str) -> str:
    """It survives levelling up. The callsign is in it because copies of one file share their ids."""
    return "mech:" + hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


def _missing_warnings(pilot: JsonEntry, missing: list[str], compendium: Compendium) -> list[str]:
    if not missing:
        return []
    packs = [f"{brew.line('LcpName')} {brew.line('LcpVersion')}".strip() for brew in pilot.entries("brews")]
    sentences = [f"Not in the imported content, and so left out: {listed(missing, 60)}."]
    if any(packs):
        sentences.append(f"The file lists these packs: {listed(filter(None, packs), 60)}.")
    wanted = "the packs that hold them" if compendium.has_core else "the Lancer core data and any packs"
    return [" ".join([*sentences, f"Import {wanted}, then this pilot again."])]


def _which_mechs(
    pilot: JsonEntry, callsign: str, units: list[ParsedUnit], favourite: str, context: ReadContext
) -> tuple[ImportQuestion, ...]:
    if len(units) < 2:
        return ()
    options = {_ALL: f"All {len(units)}"} | {
        unit.key: f"Only {unit.name}{', the one in use' * (unit.key == favourite)}" for unit in units
    }
    text = f"Which of {callsign}'s mechs should join the roster?"
    return (context.ask(_key(pilot.id, callsign), text, options, _ALL),)


READER = Reader("COMP/CON pilots", _recognises, read_pilot)
