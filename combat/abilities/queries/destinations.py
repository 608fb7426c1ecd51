"""Where an effect that moves, teleports or pushes a unit can take it."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.simple_effects import Move, Push, Teleport
from combat.abilities.queries.standing import refuse_if_forbidden
from combat.abilities.queries.testing import amount_of, unit_in_role
from combat.abilities.records import Context
from combat.abilities.rules import rules_of
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.hexes.coords import Hex, grown
from combat.kit.movement import Gait

ANY_DISTANCE = 100
# A prompt stores its choices. These are all the hexes within 18.
_MOST_OFFERED = 1026
_FURTHEST_OFFERED = 18


def fixed_distance(scene: Scene[Any], context: Context, effect: Move | Teleport | Push) -> int | None:
    """In hexes, or None if dice decide it."""
    amount = amount_of(scene, context, effect.amount or str(getattr(effect, "distance", 0)))
    return None if amount.terms else min(ANY_DISTANCE, rules_of(scene).hexes(scene, max(0, amount.bonus)))


def move_gait(scene: Scene[Any], unit: Unit[Any], distance: int, manner: Move) -> Gait[Any]:
    refuse_if_forbidden(scene, unit, "move")
    return rules_of(scene).gait_of(scene, unit, distance, manner)


def require_can_teleport(scene: Scene[Any], user: Unit[Any], unit: Unit[Any], effect: Teleport) -> None:
    refuse_if_forbidden(scene, unit, "teleport")
    # One that chooses where it goes is moving of its own will.
    if unit.id == user.id or (effect.amount and not effect.steered):
        rules_of(scene).require_can_teleport(scene, unit)


def require_can_arrive(scene: Scene[Any], unit: Unit[Any], at: Hex) -> None:
    """What bars a teleport out of a place bars one into it."""
    if scene.state.lasting:
        refuse_if_forbidden(scene, there := replace(unit, at=at), "teleport")
        if scene.is_cut_off(unit, there):
            raise Refusal("no_path", f"{unit.name} cannot teleport across that edge.")


def destinations(
    scene: Scene[Any], context: Context, effect: Move | Teleport | Push, unit: Unit[Any], distance: int
) -> list[Hex]:
    """The first is the one to take if nobody is asked."""
    if isinstance(effect, Move):
        return _ends_of_paths(scene, context, effect, unit, distance)
    beside = (
        unit_in_role(scene, context, effect.beside)
        if isinstance(effect, Teleport) and effect.beside
        else None
    )
    near = (
        grown(scene.hexes(beside), 1 + int(scene.body(unit).size))
        if beside
        else unit.at.within(min(distance, _FURTHEST_OFFERED))
    )
    hexes = [at for at in near if at in scene.board.cells and 0 < at.distance(unit.at) <= distance]
    if isinstance(effect, Push):
        # It may be thrown at something. Unless told otherwise, it goes as far from the pusher as it can.
        pusher = scene.unit(context.me).at
        hexes.sort(key=lambda at: (-at.distance(pusher), at))
    else:
        hexes = [
            at
            for at in sorted(hexes, key=lambda at: (at.distance(unit.at), at))
            if scene.fits(unit, at) and (beside is None or scene.distance(replace(unit, at=at), beside) <= 1)
            if not refusal_of(partial(require_can_arrive, scene, unit, at))
        ]
    return hexes


def _ends_of_paths(
    scene: Scene[Any], context: Context, effect: Move, unit: Unit[Any], distance: int
) -> list[Hex]:
    gait = move_gait(scene, unit, distance, effect)
    costs = gait.reachable()
    ends = sorted(costs, key=lambda at: (costs[at], at))
    if effect.heading != "anywhere":
        if (other := unit_in_role(scene, context, effect.of)) is None or other.id == unit.id:
            return []
        unit = replace(unit, altitude=altitude_after(effect, unit, other))
        gaps = {at: scene.distance(replace(unit, at=at), other) for at in (unit.at, *ends)}
        if effect.heading == "beside":
            ends = [at for at in ends if gaps[at] <= 1]
        else:
            sign = 1 if effect.heading == "towards" else -1
            best = min(
                gaps, key=lambda at: (sign * gaps[at], costs.get(at, 0), _off_line(unit.at, other.at, at))
            )
            ends = [best] if best != unit.at else []
    return ends[:_MOST_OFFERED]


def altitude_after(effect: Move, unit: Unit[Any], other: Unit[Any]) -> int:
    """A flight to a hex beside another unit climbs or dives as far as it must."""
    if not (effect.flying and effect.heading == "beside"):
        return unit.altitude
    return min(max(unit.altitude, other.altitude - 1), other.altitude + 1)


def _off_line(start: Hex, end: Hex, at: Hex) -> int:
    return abs((at.q - start.q) * (end.r - start.r) - (at.r - start.r) * (end.q - start.q))


def require_first_move(scene: Scene[Any], ability: Ability, context: Context) -> None:
    """An ability that begins by moving a unit is refused if it cannot go, or not to where it has been told."""
    first = next(iter(ability.do), None)
    if not isinstance(first, Move | Teleport) or (unit := unit_in_role(scene, context, first.to)) is None:
        return
    if isinstance(first, Teleport):
        require_can_teleport(scene, scene.unit(context.me), unit, first)
        if context.at:
            require_can_arrive(scene, unit, context.at)
    elif first.amount is not None:
        move_gait(scene, unit, 0, first)
    if first.amount is None or (distance := fixed_distance(scene, context, first)) is None:
        return
    if context.path and isinstance(first, Move):
        move_gait(scene, unit, distance, first).preview(context.path)
    end = context.path[-1] if context.path else context.at
    if end is not None and end not in destinations(scene, context, first, unit, distance):
        raise Refusal("out_of_range", f"{ability.name} cannot take {unit.name} there.")
