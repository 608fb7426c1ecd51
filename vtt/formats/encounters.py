"""Scenario files: reading one as an encounter, and writing an encounter as one."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from combat.dice.rolling import RandomDice
from combat.engine.commands import NewUnit
from combat.engine.copies import afresh
from combat.engine.fight import Fight
from combat.engine.missions.pruning import playable_part
from combat.engine.prop_definition import NewProp, described
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import MAX_PROSE, Item, State, Unit
from combat.hexes.board import Board
from combat.scenarios.errors import BadInput
from combat.scenarios.maps import MapSpec
from combat.scenarios.scenario import FORMAT, Scenario, ScenarioFile, read_number, scenario_from
from vtt.formats.boards import ParsedMap
from vtt.formats.content import sheet_filler
from vtt.formats.files import File
from vtt.formats.maps import read_map
from vtt.formats.parsed import Parsed, ReadContext, Reader, counted


@dataclass(frozen=True, kw_only=True)
class ParsedEncounter(Parsed):
    kind = "encounter"
    scenario: Scenario = field(repr=False)
    ground: ParsedMap

    def summary(self) -> dict[str, Any]:
        units = self.scenario.state.units.values()
        sheets = [{"name": unit.name, "sheet": msgspec.to_builtins(unit.sheet)} for unit in units]
        return {"ruleset": self.game, "units": sheets, **self.ground.summary()}

    def facts(self) -> tuple[str, ...]:
        return (counted(len(self.scenario.state.units), "unit"), *self.ground.facts())


def read_encounter(file: File, context: ReadContext) -> ParsedEncounter:
    maps: list[ParsedMap] = []

    def named_map(reference: str) -> Board:
        if (beside := file.folder.find(reference, file)) is None:
            raise BadInput(f'{file.name}: map.file: "{reference[:200]}" was not found with the scenario.')
        maps.append(read_map(beside, context))
        return maps[0].board

    raw = msgspec.json.Decoder(float_hook=read_number).decode(msgspec.json.encode(file.json))
    scenario = scenario_from(raw, file.name, named_map, fill=sheet_filler(context.content))
    board = scenario.state.board
    if not board.cells:
        raise BadInput(f"{file.name}: map: The map has no hexes.")
    warnings = [warning for found in maps for warning in found.warnings]
    for unit in scenario.state.units.values():
        warnings += (f"{unit.name}: {slip}" for slip in scenario.ruleset.sheet_warnings(unit.sheet))
    if board.lighting == "dark" and scenario.state.settings.fog != "sight":
        warnings.append('The map is dark, but without "fog": "sight" the players still see what is unlit.')
    if scenario.script or scenario.dice:
        warnings.append("Its script and scripted dice were left out: only `hexfront referee` plays them.")
    return ParsedEncounter(
        name=scenario.state.name,
        game=scenario.ruleset.id,
        scenario=scenario,
        ground=ParsedMap(name=file.title, board=board, art=maps[0].art if maps else None),
        warnings=tuple(warnings),
    )


READER = Reader("Hexfront scenarios", lambda file: "ruleset" in file.fields, read_encounter)


def scenario_file(game: Ruleset[Any], state: State[Any]) -> bytes:
    """The map, units and settings as they stand, ready to be fought afresh. One unit a line."""
    has_begun = state.phase != "setup"
    state, left_out = playable_part(_clear_of_walls(game, afresh(game, state)))
    turn, settings = state.turn, state.settings
    sides = {unit.side for unit in state.units.values()}
    fixed = tuple(dict.fromkeys(each for each in turn.order if each in state.units))
    file = ScenarioFile(
        name=state.name,
        ruleset=state.ruleset,
        house_rules=msgspec.to_builtins(state.house_rules),
        turns=None if turn.mode == "game" else "free" if turn.mode == "free" else fixed,
        fog=settings.fog,
        show_defences=settings.show_defences,
        show_damage=settings.show_damage,
        ends_itself=settings.ends_itself,
        round_limit=settings.round_limit,
        notes=_with_omissions(settings.notes, left_out),
        surprise=tuple(side for side in settings.surprise if side in sides and not has_begun),
        autopilot=tuple(key for key in state.piloting.units if key in state.units),
        zones=state.zones,
        events=state.events,
        mission=state.mission,
        props=tuple(_prop(state, item) for item in state.items if item.is_prop),
    )
    fields = {"format": FORMAT} | _non_default(file, ScenarioFile(ruleset=""))
    fields["map"] = _non_default(MapSpec(board=state.board), MapSpec())
    lines = [f' "{name}": {_json(value)},' for name, value in fields.items()]
    units = ",\n".join(f"  {_json(_described(unit))}" for unit in state.units.values())
    return "\n".join(["{", *lines, ' "units": [', units, " ]", "}", ""]).encode()


def _clear_of_walls(game: Ruleset[Any], state: State[Any]) -> Scene[Any]:
    """The GM can draw a wall through a large unit, but a file cannot have one there."""
    fight = Fight(game, state, RandomDice())
    for unit in state.units.values():
        if unit.aboard is None and not fight.has_room_for(fight.hexes(unit)):
            fight.update(unit, at=fight.free_hex_near(unit))
    return fight


def _with_omissions(notes: str, causes: list[str]) -> str:
    """A file with a mission that cannot be played would be refused whole. The GM's own notes are never cut."""
    if not causes:
        return notes
    told = "\n".join(["Left out of this file, because it cannot be played:", *causes])
    return f"{notes}\n\n{told}".lstrip()[:MAX_PROSE]


def _described(unit: Unit[Any]) -> dict[str, Any]:
    """Seats belong to one campaign, so no unit keeps its controller."""
    arrives = unit.arrives if unit.hidden else None
    fields = asdict(replace(unit, controller=None, roster_revision=None, arrives=arrives))
    new = NewUnit(**{name: fields[name] for name in NewUnit.__struct_fields__ if name in fields})
    return {"id": unit.id, "name": unit.name, "side": unit.side, "at": unit.at} | _non_default(
        new, NewUnit(at=unit.at)
    )


def _prop(state: State[Any], item: Item) -> NewProp:
    return replace(described(item), carrier=item.carrier if item.carrier in state.units else None)


def _non_default(struct: msgspec.Struct, plain: msgspec.Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(struct).items() if value != getattr(plain, name)}


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
