"""The scenario file: one format for demos, exported encounters, simulations, bug reports and rule cases."""

import json
import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine import crew
from combat.engine.commands import NewUnit, Round
from combat.engine.fight import Fight
from combat.engine.gm.props import new_prop
from combat.engine.gm.units import MAX_UNITS, new_unit, require_room
from combat.engine.hazards import with_ready_made
from combat.engine.missions import ready_made
from combat.engine.missions.events import set_events
from combat.engine.missions.problems import problems_of
from combat.engine.prop_definition import MAX_PROPS, NewProp
from combat.engine.refusals import Refusal, checked
from combat.engine.registry import ruleset_named
from combat.engine.resolve import read_command
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import AutopilotSettings, Fog, Item, Name, Prose, Settings, State, Turn, Unit, Zone
from combat.hexes.board import Board
from combat.missions.definition import Mission, Sitrep
from combat.missions.events import MissionEvents
from combat.scenarios.errors import BadInput, explained
from combat.scenarios.maps import MapSpec, board_of
from combat.text import decoded

T = TypeVar("T")

FORMAT = 1
MAX_BYTES = 20_000_000

Faces = dict[str, tuple[int, ...]]
# Given a ruleset's id and a sheet, it writes out the items that the sheet names by their ids in some content.
SheetFiller = Callable[[str, dict[str, Any]], dict[str, Any]]

# These refusals mean that the script is mistyped, not that the rules forbid the step.
_SCRIPT_ERRORS = ("unknown_command", "unknown_field")
_TEXT_OR_NUMBER = re.compile(r'"(?:[^"\\]|\\.)*+"|(NaN|-?Infinity|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)')


class ScenarioFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    name: Annotated[str, Meta(max_length=200)] = "Encounter"
    ruleset: str
    house_rules: dict[str, Any] = {}
    turns: Literal["free"] | tuple[str, ...] | None = None
    fog: Fog = "off"
    show_defences: bool = True
    show_damage: bool = False
    ends_itself: bool = False
    round_limit: Round | None = None
    notes: Prose = ""
    surprise: tuple[Name, ...] = ()
    autopilot: Annotated[tuple[Name, ...], Meta(max_length=MAX_UNITS)] = ()
    dice: Faces = {}
    map: MapSpec = MapSpec()
    zones: tuple[Zone, ...] = ()
    mission: Sitrep | Mission | None = None
    units: Annotated[tuple[NewUnit, ...], Meta(max_length=MAX_UNITS)] = ()
    props: Annotated[tuple[NewProp, ...], Meta(max_length=MAX_PROPS)] = ()
    events: MissionEvents = ()
    script: tuple[dict[str, Any], ...] = ()


class _RefereeFields(Struct, frozen=True):
    """The fields of a step that are for the referee and not part of the command."""

    dice: Faces = {}
    preview: bool = False


class ScriptStep(NamedTuple):
    command: dict[str, Any]
    dice: Faces
    preview: bool


class Scenario(NamedTuple):
    """A scenario that has been checked. `state` is the fight as prepared, and `source` names the file."""

    source: str
    ruleset: Ruleset[Any]
    state: State[Any]
    dice: Faces
    script: tuple[ScriptStep, ...]


def read_scenario(
    path: Path, read_map: Callable[[Path], Board] | None = None, fill: SheetFiller | None = None
) -> Scenario:
    """Without `read_map`, a scenario that names a map file is refused."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}.") from None
    beside = None if read_map is None else partial(_map_beside, path, read_map)
    return scenario_from(parse_json(data, str(path)), str(path), beside, fill=fill)


def _map_beside(path: Path, read_map: Callable[[Path], Board], name: str) -> Board:
    try:
        return read_map(path.parent / name)
    except BadInput as error:
        raise Refusal("bad_map", f"map.file: {error}") from None


def parse_json(data: bytes, source: str) -> Any:
    if len(data) > MAX_BYTES:
        raise BadInput(f"{source}: is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    text = decoded(data).text
    try:
        value = json.loads(text, parse_float=read_number)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        error = explained(error)
        raise BadInput(
            f"{source}: line {error.lineno}, column {error.colno}: not JSON: {error.msg}."
        ) from None
    except UnicodeError:
        raise BadInput(f"{source}: holds something that is not text.") from None
    except RecursionError:
        raise BadInput(f"{source}: is nested too deeply.") from None
    except ValueError:
        place = _place_of_bad_number(text)
        raise BadInput(f"{source}: {place}holds a number that is too large, or is not a number.") from None
    return value


def _place_of_bad_number(text: str) -> str:
    for token in _TEXT_OR_NUMBER.finditer(text):
        if token[1] and not math.isfinite(float(token[1])):
            line = text.count("\n", 0, token.start()) + 1
            return f"line {line}: "
    return ""


def read_number(text: str) -> int | float:
    """Many programs write a whole number as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def scenario_from(
    raw: Any,
    source: str,
    read_map: Callable[[str], Board] | None = None,
    find_ruleset: Callable[[str], Ruleset[Any]] = ruleset_named,
    fill: SheetFiller | None = None,
) -> Scenario:
    try:
        if isinstance(raw, dict) and isinstance(version := raw.get("format"), int) and version != FORMAT:
            raise Refusal("format", f"format: This Hexfront reads format {FORMAT}, not {version}.")
        file = checked(raw, ScenarioFile)
        ruleset = _at("ruleset: ", lambda: find_ruleset(file.ruleset))
        file = _filled(file, partial(fill, ruleset.id)) if fill else file
        state = _with_events(ruleset, _state(file, ruleset, read_map or _no_files), file.events)
        script = (_at(f"script[{at}]: ", partial(_step, ruleset, raw)) for at, raw in enumerate(file.script))
        return Scenario(source, ruleset, state, file.dice, tuple(script))
    except Refusal as refusal:
        raise BadInput(f"{source}: {refusal.text}") from None


def _filled(file: ScenarioFile, fill: Callable[[dict[str, Any]], dict[str, Any]]) -> ScenarioFile:
    units = (
        replace(new, sheet=_at(f"units[{index}].", partial(fill, new.sheet)))
        for index, new in enumerate(file.units)
    )
    return replace(file, units=tuple(units))


def _state(file: ScenarioFile, ruleset: Ruleset[Any], read_map: Callable[[str], Board]) -> State[Any]:
    house_rules = {**ruleset._scenario_house_rules, **file.house_rules}
    board = board_of(file.map, ruleset.metres_per_hex, read_map)
    state: State[Any] = State(
        name=file.name,
        ruleset=ruleset.id,
        house_rules=checked(house_rules, ruleset.house_rules_type, "house_rules"),
        board=_at("map.hazards: ", partial(with_ready_made, ruleset, board)),
        zones=file.zones,
        settings=Settings(
            fog=file.fog,
            show_defences=file.show_defences,
            show_damage=file.show_damage,
            ends_itself=file.ends_itself,
            round_limit=file.round_limit,
            surprise=file.surprise,
            notes=file.notes,
        ),
    )
    named = {new.id for new in file.units if new.id}
    units: dict[str, Unit[Any]] = {}
    for index, new in enumerate(file.units):
        if new.id in units:
            raise Refusal("id_taken", f'units[{index}].id: Two units have the id "{new.id}".')
        unit = _at(f"units[{index}].", partial(new_unit, ruleset, new, named | units.keys()))
        _at(f"units[{index}].at: ", partial(require_room, Scene(ruleset, replace(state, units=units)), unit))
        units[unit.id] = unit
    state = replace(state, items=_props(Scene(ruleset, replace(state, units=units)), file.props))
    for index, unit_id in enumerate(file.autopilot):
        if unit_id not in units:
            raise Refusal("no_unit", f'autopilot[{index}]: No unit has the id "{unit_id}".')
    state = replace(state, piloting=AutopilotSettings(units=file.autopilot))
    for side in file.surprise:
        if all(unit.side != side for unit in units.values()):
            raise Refusal("no_side", f'surprise: No unit is on the side "{side}".')
    state = _with_crews(ruleset, replace(state, units=units, turn=_turn(file.turns, units)))
    return _at("mission: ", partial(_with_mission, ruleset, state, file.mission))


def _props(scene: Scene[Any], props: tuple[NewProp, ...]) -> tuple[Item, ...]:
    named = {new.id for new in props if new.id}
    items: dict[str, Item] = {}
    for index, new in enumerate(props):
        if new.id in items:
            raise Refusal("id_taken", f'props[{index}].id: Two props have the id "{new.id}".')
        item = _at(f"props[{index}].", partial(new_prop, scene, new, named | items.keys()))
        items[item.id] = item
    return tuple(items.values())


def _with_events(ruleset: Ruleset[Any], state: State[Any], events: MissionEvents) -> State[Any]:
    if not events:
        return state
    fight = Fight(ruleset, state, RandomDice(0))
    set_events(fight, events)
    crew.settle(fight)
    return fight.state


def _with_mission(ruleset: Ruleset[Any], state: State[Any], mission: Sitrep | Mission | None) -> State[Any]:
    if mission is None:
        return state
    fight = Fight(ruleset, state, RandomDice(0))
    if isinstance(mission, Mission):
        fight.change(mission=mission, units=dict(state.units))
    else:
        ready_made.play_on_own_zones(fight, mission)
    # The party may join it in a campaign, so its sides are counted only as it starts.
    if problems := problems_of(fight, to_start=False):
        raise Refusal("unplayable", problems[0])
    return fight.state


def _with_crews(ruleset: Ruleset[Any], state: State[Any]) -> State[Any]:
    if all(unit.aboard is None for unit in state.units.values()):
        return state
    fight = Fight(ruleset, state, RandomDice(0))
    for index, unit in enumerate(state.units.values()):
        if unit.aboard is not None:
            _at(f"units[{index}].aboard: ", partial(crew.require_own_seat, fight, unit))
    crew.settle(fight)
    return fight.state


def _step(ruleset: Ruleset[Any], raw: dict[str, Any]) -> ScriptStep:
    directions = checked(raw, _RefereeFields)
    command = {name: value for name, value in raw.items() if name not in _RefereeFields.__struct_fields__}
    try:
        read_command(ruleset, command)
    except Refusal as refusal:
        if refusal.code in _SCRIPT_ERRORS or not isinstance(command.get("do"), str):
            raise
    return ScriptStep(command, directions.dice, directions.preview)


def _turn(turns: Literal["free"] | tuple[str, ...] | None, units: dict[str, Unit[Any]]) -> Turn:
    if turns is None or isinstance(turns, str):
        return Turn(mode="game" if turns is None else "free")
    for index, unit_id in enumerate(turns):
        if unit_id not in units:
            raise Refusal("no_unit", f'turns[{index}]: No unit has the id "{unit_id}".')
        if unit_id in turns[:index]:
            raise Refusal("malformed", f'turns[{index}]: "{unit_id}" is listed twice.')
    return Turn(mode="fixed", order=turns)


def _at(place: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except Refusal as refusal:
        raise Refusal(refusal.code, place + refusal.text) from None


def _no_files(name: str) -> Board:
    raise Refusal("no_files", "map.file: A map file can be named only on the command line.")
