"""The GM adds, places, hides and edits units. Players deploy theirs by the same command."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from combat.engine import crew, turns
from combat.engine.acting import commanded, require_no_pause
from combat.engine.commands import (
    GM,
    Actor,
    AddUnits,
    EditUnit,
    HideUnits,
    NewUnit,
    Place,
    RemoveUnits,
)
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.gm.crews import put_aboard
from combat.engine.limits import require_no_new_excess
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene, is_stranded, outermost, pilot_of, require_on_map
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.hexes.nearby import nearest_first

MAX_UNITS = 500


def new_unit(ruleset: Ruleset[S], new: NewUnit, taken: Collection[str]) -> Unit[S]:
    """A unit from its description, with an id that is not `taken` unless it names its own."""
    name = new.name or new.id or "Unit"
    unit_id = new.id or numbered(re.sub(r"\W+", "-", name.lower()).strip("-") or "unit", taken, "-")
    fields = asdict(new) | {"id": unit_id, "name": name, "sheet": ruleset.read_sheet(new.sheet)}
    return Unit(**fields | {"hidden": new.hidden or new.arrives is not None})


def numbered(name: str, taken: Collection[str], gap: str = " ") -> str:
    """`name` if it is free, or else with the first number that is."""
    stem = re.sub(rf"{gap}\d+$", "", name)
    candidates = (name, *(f"{stem}{gap}{number}" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def require_room(scene: Scene[S], unit: Unit[S]) -> None:
    if unit.aboard is not None:
        return
    hexes = scene.hexes(unit)
    if not scene.has_room_for(hexes):
        raise Refusal(
            "no_room", f"{unit.name} does not fit at {unit.at}: it is off the map or astride a wall."
        )
    if scene.in_play(unit) and is_stranded(scene, unit):
        raise Refusal("no_room", f"{unit.name} cannot stand at {unit.at}: the ground is impassable.")
    for at in hexes if scene.in_play(unit) else ():
        if (other := scene.occupant(at)) and other.id != unit.id:
            raise Refusal("occupied", f"{unit.name} does not fit at {unit.at}: another unit stands there.")


def require_within_limits(ruleset: Ruleset[S], sheet: S, stored: Iterable[S] = ()) -> None:
    """For a sheet that someone has just written. It may keep what the `stored` ones had past a limit."""
    before = (figure for each in stored for figure in ruleset._figures(each))
    require_no_new_excess(ruleset._figures(sheet), before)


def add(fight: Fight[S], command: AddUnits) -> None:
    if len(fight.state.units) + len(command.units) > MAX_UNITS:
        raise Refusal("too_many", f"A fight holds at most {MAX_UNITS} units.")
    # Hidden units block nobody, but those that are added together still stand apart.
    taken: set[Hex] = set()
    for new in command.units:
        if placed := _placed_character(fight, new):
            place(fight, GM, Place(unit=placed.id, at=fight.free_hex_near(replace(placed, at=new.at))))
            continue
        if new.id in fight.state.units:
            raise Refusal("id_taken", f'There is already a unit with the id "{new.id}".')
        unit = new_unit(fight.ruleset, new, fight.state.units)
        name = numbered(unit.name, {other.name for other in fight.state.units.values()})
        unit = replace(unit, name=name, at=_hex_to_add_on(fight, unit, taken))
        require_room(fight, unit)
        taken.update(fight.hexes(unit) if unit.aboard is None else ())
        # A pilot is as hidden as the machine, which may be further down the list.
        fight.tell("The GM adds ", fight.put(unit), ".", kind="gm", secret=unit.aboard is not None)
        fight.ruleset._abilities.sheet_written(fight, unit)


def remove(fight: Fight[S], command: RemoveUnits) -> None:
    for unit in _each(fight, command.units):
        fight.tell("The GM removes ", unit, ".", kind="gm")
        if (pilot := pilot_of(fight, unit)) and pilot.id not in command.units:
            fight.tell(crew.get_out(fight, pilot), " is left on foot.", kind="gm")
        elif unit.aboard is not None:
            crew.get_out(fight, unit)
        fight.remove(unit)
        turn = fight.state.turn
        fight.change_turn(order=turns.without(turn.order, unit.id), done=turns.without(turn.done, unit.id))
        # The next unit that is added may get the same id.
        fight.change_turn(passing=turns.without(turn.passing, unit.id))
        piloting = fight.state.piloting
        fight.change(
            piloting=replace(piloting, units=turns.without(piloting.units, unit.id)),
            kept_dormant=turns.without(fight.state.kept_dormant, unit.id),
        )


def hide(fight: Fight[S], command: HideUnits) -> None:
    on_map = tuple(outermost(fight, unit).id for unit in _each(fight, command.units))
    for unit in _each(fight, on_map):
        if command.hidden and not unit.hidden:
            fight.tell("The GM hides ", fight.update(unit, hidden=True), ".", kind="gm")
        elif unit.hidden and not command.hidden:
            turns.reveal(fight, unit)


def place(fight: Fight[S], actor: Actor, command: Place) -> None:
    unit = commanded(fight, actor, command.unit)
    if actor.is_gm and unit.aboard is not None:
        unit = crew.get_out(fight, unit)
    require_on_map(fight, unit)
    unit = replace(unit, at=command.at, facing=unit.facing if command.facing is None else command.facing)
    if actor.is_gm:
        unit = unit if command.altitude is None else replace(unit, altitude=command.altitude)
        require_room(fight, unit)
        fight.tell("The GM places ", fight.put(unit), ".", kind="gm")
        return
    require_no_pause(fight, actor)
    _require_deployment(fight, unit)
    # What the side does not know of cannot refuse it, and only moves the unit aside.
    require_room(Scene(fight.ruleset, known_state(fight, unit.side)), unit)
    unit = replace(unit, at=fight.free_hex_near(unit))
    require_room(fight, unit)
    fight.tell(fight.put(unit), " deploys.")


def edit(fight: Fight[S], command: EditUnit) -> None:
    unit = fight.unit(command.unit)
    given = {key: value for key, value in asdict(command).items() if value is not UNSET}
    fields = {key: value for key, value in given.items() if key not in ("unit", "aboard")}
    details = [Detail(key, str(value)) for key, value in fields.items() if key != "sheet"]
    if command.sheet is not UNSET:
        old = msgspec.to_builtins(unit.sheet)
        fields["sheet"] = fight.ruleset.read_sheet(
            msgspec.json.decode(msgspec.json.encode(old)) | command.sheet
        )
        new = msgspec.to_builtins(fields["sheet"])
        if changes := [
            Detail(key, _change(key, old.get(key), new[key])) for key in new if new[key] != old.get(key)
        ]:
            fight.tell("The GM edits ", unit, "'s sheet.", kind="gm", details=changes, only_side=unit.side)
    if fields.get("arrives") is not None:
        fields["hidden"] = True
    edited = replace(unit, **fields)
    # A unit that has grown, or got up where another now stands, needs room.
    fight.put(replace(edited, at=fight.free_hex_near(edited)) if fight.in_play(edited) else edited)
    fight.ruleset._abilities.sheet_written(fight, edited)
    if details:
        fight.tell("The GM edits ", edited, ".", kind="gm", details=details, secret=True)
    if command.side is not UNSET and (pilot := pilot_of(fight, edited)):
        fight.update(pilot, side=command.side)
    if command.aboard is not UNSET:
        put_aboard(fight, fight.unit(unit.id), command.aboard)


def _hex_to_add_on(scene: Scene[S], unit: Unit[S], taken: set[Hex]) -> Hex:
    if unit.at not in scene.board.cells or unit.aboard is not None:
        return unit.at
    for at in nearest_first(scene.board, unit.at):
        if at not in taken and taken.isdisjoint(scene.hexes(unit, at)) and scene.fits(unit, at):
            return at
    raise Refusal(
        "no_room", f"{unit.name} does not fit at {unit.at}, nor anywhere that it could walk to from there."
    )


def _placed_character(scene: Scene[S], new: NewUnit) -> Unit[S] | None:
    if not new.source or new.roster_revision is None or new.at not in scene.board.cells:
        return None
    return next((unit for unit in scene.state.units.values() if unit.source == new.source), None)


def _each(scene: Scene[S], unit_ids: tuple[str, ...]) -> list[Unit[S]]:
    return [scene.unit(unit_id) for unit_id in dict.fromkeys(unit_ids)]


def _require_deployment(scene: Scene[S], unit: Unit[S]) -> None:
    if scene.state.phase != "setup":
        raise Refusal("gm_only", "Once the fight has started, only the GM can place a unit. Move it instead.")
    zones = [zone for zone in scene.state.zones if zone.kind == "deployment" and zone.side == unit.side]
    if not {at for zone in zones for at in zone.hexes}.issuperset(scene.hexes(unit)):
        raise Refusal("outside_zone", f"Place {unit.name} inside your deployment zone.")


def _change(field: str, old: Any, new: Any) -> str:
    """The unit's whole side reads this, and its notes are only for its own player."""
    return "changed" if field == "notes" or isinstance(new, dict | list | tuple) else f"{old} → {new}"
