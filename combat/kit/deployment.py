"""Placing a unit that another brings into the fight: a pilot, a drone or a deployable."""

from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.gm.units import MAX_UNITS, numbered
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.engine.touch import is_behind_window
from combat.hexes.coords import Hex, gap


def id_for(owner: Unit[S], role: str) -> str:
    """The id of a unit that another brings into the fight. A number is added if it is taken."""
    return f"{owner.id[:60]}-{role}"


def new_unit(
    scene: Scene[S], owner: Unit[S], role: str, name: str, at: Hex, sheet: dict[str, Any]
) -> Unit[S]:
    """A unit that another brings into the fight."""
    return Unit(
        id=id_for(owner, role),
        name=name[:76],
        side=owner.side,
        at=at,
        sheet=scene.ruleset.read_sheet(msgspec.json.decode(msgspec.json.encode(sheet))),
        controller=owner.controller,
        orders=owner.orders,
        ability_orders=owner.ability_orders,
    )


def require_placeable(scene: Scene[S], owner: Unit[S], unit: Unit[S], reach: int) -> None:
    if (distance := gap(scene.hexes(owner), scene.hexes(unit))) > reach:
        raise Refusal("out_of_range", f"That hex is {distance} away; the limit is {reach}.")
    if not scene.fits(replace(unit, id="")) or distance == 0:
        raise Refusal("occupied", f"There is no room for {unit.name} there.")
    if is_behind_window(scene, owner, unit):
        raise Refusal("window", "A window is in the way.")
    if not scene.sees(owner, unit):
        raise Refusal("no_sight", f"{owner.name} cannot see that hex.")


def add_to_fight(fight: Fight[S], unit: Unit[S]) -> Unit[S]:
    """The unit takes no turn in the round in which it arrives."""
    if len(fight.state.units) >= MAX_UNITS:
        raise Refusal("too_many", f"A fight holds at most {MAX_UNITS} units.")
    names = {
        other.name for other in fight.state.units.values() if other.side == unit.side and not other.hidden
    }
    unit = replace(unit, id=numbered(unit.id, fight.state.units, "-"), name=numbered(unit.name, names))
    unit = fight.put(replace(unit, at=fight.free_hex_near(unit)))
    if fight.state.phase == "running" and not fight.free_play:
        fight.change_turn(done=(*fight.state.turn.done, unit.id))
    return unit
