"""The GM changes several units at once, as one command that one undo reverses."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import asdict, replace

from combat.engine import groups, turns
from combat.engine.commands import EditUnits, HideUnits
from combat.engine.fight import Fight
from combat.engine.gm import units as gm_units
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import outermost, pilot_of
from combat.engine.state import S, Unit

_PLAIN_FIELDS = ("side", "group", "controller", "arrives", "light", "dark_sight")


def edit(fight: Fight[S], command: EditUnits) -> None:
    units = [fight.unit(key) for key in dict.fromkeys(command.units)]
    given = {key: value for key, value in asdict(command).items() if value is not UNSET}
    if not command.groups.keys() <= set(command.units):
        raise Refusal("no_unit", "groups: Every unit that is given a group must be among the units.")
    if command.hidden is False and given.get("arrives") is not None:
        raise Refusal("malformed", "A unit that arrives in a later round is hidden until then.")
    fields = {key: given[key] for key in _PLAIN_FIELDS if key in given}
    # A machine takes these from its pilot.
    for_pilots = {key: given[key] for key in ("side", "controller") if key in given}
    for unit in units:
        fight.update(
            unit, **fields | ({"group": command.groups[unit.id]} if unit.id in command.groups else {})
        )
        if for_pilots and (pilot := pilot_of(fight, unit)):
            fight.update(pilot, **for_pilots)
    if "hidden" in given or given.get("arrives") is not None:
        gm_units.hide(fight, HideUnits(units=command.units, hidden=command.hidden is not False))
    if command.autopilot is not UNSET:
        _give_to_autopilot(fight, units, command.autopilot)
    if command.dormant is not UNSET:
        (_put_to_sleep if command.dormant else groups.wake_units)(fight, units)
    details = [Detail(key, str(value)) for key, value in given.items() if key not in ("units", "groups")]
    whom = units[0] if len(units) == 1 else f"{len(units)} units"
    fight.tell("The GM edits ", whom, ".", kind="gm", details=details, secret=True)


def _give_to_autopilot(fight: Fight[S], units: Sequence[Unit[S]], on: bool) -> None:
    piloting, keys = fight.state.piloting, dict.fromkeys(outermost(fight, unit).id for unit in units)
    chosen = (*(key for key in piloting.units if key not in keys), *(keys if on else ()))
    stopped = piloting.stopped and bool(chosen) and not on
    fight.change(piloting=replace(piloting, units=chosen, stopped=stopped))


def _put_to_sleep(fight: Fight[S], units: Sequence[Unit[S]]) -> None:
    """They give up their places in the order, unless that is fixed, and roll again when they wake."""
    for unit in groups.set_dormant(fight, units, True):
        if fight.state.phase == "setup":
            continue
        turn = fight.state.turn
        fight.update(unit, readied=None)
        fight.change(kept_dormant=(*fight.state.kept_dormant, unit.id))
        fight.change_turn(
            order=turns.without(turn.order, unit.id) if turn.mode == "game" else turn.order,
            initiative={key: score for key, score in turn.initiative.items() if key != unit.id},
        )
