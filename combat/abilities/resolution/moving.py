"""The effects that move, teleport and push a unit, and that ask where to when nothing has said so yet."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.simple_effects import Move, Push, Teleport
from combat.abilities.queries.destinations import (
    ANY_DISTANCE,
    altitude_after,
    destinations,
    fixed_distance,
    move_gait,
    require_can_arrive,
    require_can_teleport,
)
from combat.abilities.queries.sites import origin_of
from combat.abilities.queries.testing import amount_of, unit_in_role
from combat.abilities.records import Context, Shove
from combat.abilities.resolution.pushing import Pushed, stands_firm
from combat.abilities.rules import announce_arrival, rules_of
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex, gap
from combat.kit.movement import Gait, Walk
from combat.kit.pushing import in_pushing_order

_STAY = Choice("stay", "Stay")
# A push towards a hex is a push away from one this many times as far behind the unit.
_BEHIND = 20


class AbilityWalk(Walk[Any], frozen=True, tag="ability_walk"):
    """Its path was checked when it was chosen."""

    start: Hex
    manner: Move = Move()

    def gait(self, scene: Scene[Any], unit: Unit[Any]) -> Gait[Any]:
        return rules_of(scene).gait_of(scene, unit, ANY_DISTANCE, self.manner)

    def reaction(self, unit: Unit[Any], enemy: Unit[Any]) -> Step[Any]:
        return Strike(unit=enemy.id, target=unit.id)

    def finished(self, fight: Fight[Any], unit: Unit[Any], spent: int) -> None:
        rules_of(fight).after_moving(fight, replace(unit, at=self.start))

    def _kinds(self) -> tuple[str, ...]:
        return "ability", *["flight"] * self.manner.flying


class Strike(Step[Any], frozen=True, tag="ability_strike"):
    """What a move that an ability gives has provoked."""

    target: str

    def run(self, fight: Fight[Any]) -> None:
        rules_of(fight).strike_at_mover(fight, fight.unit(self.unit), fight.unit(self.target))


class Relocate(Step[Any], frozen=True, tag="ability_relocate"):
    """`mover` goes up to `distance` hexes, and whoever commands `unit` says where."""

    context: Context
    effect: Move | Teleport | Push
    mover: str
    distance: int

    def run(self, fight: Fight[Any]) -> None:
        mover, chooser = fight.unit(self.mover), fight.unit(self.unit)
        if fight.defeated(mover):
            return
        if isinstance(self.effect, Teleport) and self.effect.towards:
            self._go_towards(fight, mover, fight.unit(self.context.me))
            return
        ends, context = self._ends(fight), self.context
        given = context.path[-1] if context.path else context.at
        given = given if self.unit == context.me else None
        if given is not None and (given in ends or (isinstance(self.effect, Push) and given != mover.at)):
            self._go(fight, given)
        elif given is not None and isinstance(self.effect, Teleport):
            fight.tell(mover, "'s teleport fails: it cannot get there.", only_side=mover.side)
        elif ends and getattr(self.effect, "heading", "") in ("towards", "away"):
            self._go(fight, ends[0])
        elif ends:
            choices = [Choice(f"{at.q},{at.r}", "", at=at) for at in ends]
            may_stay = not isinstance(self.effect, Push) and self.mover == self.unit
            words = (f"{context.name}: where does ", mover, " go?")
            fight.ask(self, chooser, *words, choices=[*choices, *[_STAY] * may_stay], orders="ask")

    def answered(self, fight: Fight[Any], choice: str) -> None:
        for at in self._ends(fight):
            if choice == f"{at.q},{at.r}":
                self._go(fight, at)

    def _go_towards(self, fight: Fight[Any], mover: Unit[Any], other: Unit[Any]) -> None:
        """It stops short of the other unit, and fails if anything else is where it would end."""
        end = mover.at
        for _ in range(self.distance):
            if gap(fight.hexes(mover, end), fight.hexes(other)) > 1:
                end = min(
                    end.neighbours(),
                    key=lambda at: (at.distance(other.at), _off_line(mover.at, other.at, at)),
                )
        if end != mover.at:
            self._go(fight, end)

    def _known(self, fight: Fight[Any]) -> Scene[Any]:
        return Scene(fight.ruleset, known_state(fight, fight.unit(self.unit).side))

    def _ends(self, fight: Fight[Any]) -> list[Hex]:
        scene = self._known(fight)
        return destinations(scene, self.context, self.effect, scene.unit(self.mover), self.distance)

    def _path(self, fight: Fight[Any], manner: Move, end: Hex) -> tuple[Hex, ...]:
        """The one that came with the use, if it will do."""
        scene = self._known(fight)
        gait = move_gait(scene, scene.unit(self.mover), self.distance, manner)
        if self.context.path[-1:] == (end,):
            with suppress(Refusal):
                return gait.preview(self.context.path).path[1:]
        return gait.path_to(end)

    def _go(self, fight: Fight[Any], end: Hex) -> None:
        mover = fight.unit(self.mover)
        match self.effect:
            case Move():
                path = self._path(fight, self.effect, end)
                if other := unit_in_role(fight, self.context, self.effect.of):
                    mover = fight.update(mover, altitude=altitude_after(self.effect, mover, other))
                fight.then(walk_of(fight, mover, path, self.effect))
            case Teleport() if fight.fits(mover, end):
                teleport(fight, mover, end)
            case Teleport():
                fight.tell(mover, "'s teleport fails: there is no room.", only_side=mover.side)
            case Push():
                behind = Hex(
                    *(start - _BEHIND * (stop - start) for start, stop in zip(mover.at, end, strict=True))
                )
                _push(
                    fight,
                    self.context,
                    fight.hexes(mover, behind),
                    [mover],
                    min(self.distance, mover.at.distance(end)),
                )


def _off_line(start: Hex, end: Hex, at: Hex) -> int:
    return abs((end.q - start.q) * (at.r - start.r) - (end.r - start.r) * (at.q - start.q))


def walk_of(fight: Fight[Any], unit: Unit[Any], path: tuple[Hex, ...], manner: Move) -> Step[Any]:
    return rules_of(fight).walk(fight, unit, path, manner) or AbilityWalk(
        unit=unit.id, path=path, start=unit.at, manner=manner
    )


def teleport(fight: Fight[Any], unit: Unit[Any], at: Hex, kinds: tuple[str, ...] = ("ability",)) -> None:
    require_can_arrive(fight, unit, at)
    # Two entries, so that a side that sees one end does not learn the other.
    fight.tell(unit, " teleports away.")
    _appear(fight, unit, fight.update(unit, at=fight.free_hex_near(replace(unit, at=at))), kinds)


def _appear(fight: Fight[Any], before: Unit[Any], there: Unit[Any], kinds: tuple[str, ...]) -> None:
    fight.tell(there, " appears.", tone="info")
    fight.irreversible = True
    rules_of(fight).after_moving(fight, before)
    announce_arrival(fight, before)
    fight.ruleset._abilities.moved(fight, there, 1, ("teleport", "unprovoking", *kinds), before.at)


def _swap(fight: Fight[Any], one: Unit[Any], other: Unit[Any]) -> None:
    earlier = fight.state
    swapped = Scene(
        fight.ruleset,
        replace(
            earlier,
            units=earlier.units | {one.id: replace(one, at=other.at), other.id: replace(other, at=one.at)},
        ),
    )
    first, second = swapped.unit(one.id), swapped.unit(other.id)
    overlap = set(swapped.hexes(first)) & set(swapped.hexes(second))
    if overlap or not (swapped.fits(first) and swapped.fits(second)):
        raise Refusal("no_room", "There is no room for them to change places.")
    for unit in (one, other):
        fight.tell(unit, " teleports away.")
    fight.put(first)
    fight.put(second)
    for unit in (one, other):
        _appear(fight, unit, fight.unit(unit.id), ("ability",))


def _push(
    fight: Fight[Any], context: Context, origin: tuple[Hex, ...], targets: list[Unit[Any]], distance: int
) -> None:
    shove = Shove(context.me, ("ability", context.name))
    for target, source in in_pushing_order(fight, fight.unit(context.me), origin, targets, distance):
        step = rules_of(fight).push(target, source, distance, shove)
        fight.then(step or Pushed(unit=target.id, source=source, distance=distance, shove=shove))


def carry_out(
    fight: Fight[Any], context: Context, effect: Move | Teleport | Push, units: Sequence[Unit[Any]]
) -> None:
    me = fight.unit(context.me)
    if not units:
        return
    if isinstance(effect, Push):
        units = [unit for unit in units if not stands_firm(fight, unit, Shove(me.id))]
        if not effect.anywhere:
            centre = unit_in_role(fight, context, effect.of) or me
            origin = (origin_of(fight, context) if centre.id == me.id else ()) or fight.hexes(centre)
            targets = [
                unit for unit in units if origin != fight.hexes(unit) or unit.id != centre.id or context.area
            ]
            _push(
                fight,
                context,
                origin,
                targets,
                _distance(fight, context, effect) * (-1 if effect.pull else 1),
            )
            return
    if isinstance(effect, Teleport):
        for unit in units:
            require_can_teleport(fight, me, unit, effect)
    if isinstance(effect, Teleport) and effect.swap:
        require_can_teleport(fight, me, me, effect)
        if units[0].id != me.id:
            _swap(fight, me, units[0])
    elif isinstance(effect, Push) or effect.amount is not None:
        distance = _distance(fight, context, effect)
        for unit in units:
            chooser = me if isinstance(effect, Push) or effect.steered else unit
            fight.then(
                Relocate(unit=chooser.id, context=context, effect=effect, mover=unit.id, distance=distance)
            )
    elif isinstance(effect, Move):
        fight.then(walk_of(fight, me, context.path, effect))
    elif context.at:
        for unit in units:
            teleport(fight, fight.unit(unit.id), context.at)


def _distance(fight: Fight[Any], context: Context, effect: Move | Teleport | Push) -> int:
    if (fixed := fixed_distance(fight, context, effect)) is not None:
        return fixed
    total = fight.roll(amount_of(fight, context, effect.amount or "0"), "effect").total
    fight.tell(fight.unit(context.me), f" rolls {total} for {context.name}.", kind="roll")
    return min(ANY_DISTANCE, rules_of(fight).hexes(fight, max(0, total)))
