"""Damage to scenery, and what follows when it breaks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.engine.display import Tone
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import visible
from combat.engine.interruptions import queue_last
from combat.engine.log import Detail, Witness
from combat.engine.scene import units_on
from combat.engine.scenery.stand_ins import health_left, name_of, stand_in_for, strength_of
from combat.engine.state import S, Unit
from combat.engine.steps import Step
from combat.hexes.board import Cell, Edge, door_id
from combat.hexes.scenery import Piece, broken, piece_called, scenery_at, with_scenery


class _Line(NamedTuple):
    """Pieces that are alike, fare alike and are missed by the same sides share a line of the log."""

    unseen_by: tuple[str, ...]
    name: str
    outcome: str


def damage_scenery(
    fight: Fight[S],
    amounts: Mapping[Piece, int],
    dealer: Unit[S] | None,
    details: Sequence[Detail] = (),
    is_told: bool = False,
) -> bool:
    """The amounts have got through any armour. If the damage `is_told` of already, only a break is logged.

    Returns whether anything broke.
    """
    damaged: dict[Piece, Edge | Cell] = {}
    breaking: list[Piece] = []
    outcomes: dict[Piece, tuple[str, str]] = {}
    for piece, amount in amounts.items():
        thing = scenery_at(fight.board, piece)
        if thing is None or (strength := strength_of(fight, thing)) is None:
            continue
        if amount >= health_left(strength, thing):
            breaking.append(piece)
            outcomes[piece] = name_of(fight, thing), _verb_for(thing)
            continue
        if amount > 0:
            damaged[piece] = replace(thing, damage=thing.damage + amount)
        if not is_told:
            loss = f"loses {strength.amount(amount)}" if amount > 0 else "holds"
            outcomes[piece] = name_of(fight, thing), loss
    if damaged:
        fight.change(board=with_scenery(fight.board, damaged))
    break_scenery(fight, breaking, dealer)
    _tell(fight, outcomes, details)
    return bool(breaking)


def break_scenery(fight: Fight[S], pieces: Sequence[Piece], breaker: Unit[S] | None) -> None:
    """The caller tells of it."""
    things = {piece: thing for piece in pieces if (thing := scenery_at(fight.board, piece))}
    if not things:
        return
    fight.irreversible = True
    above = units_on(fight, [piece.at for piece in things if piece.direction is None])
    levels = [fight.level(unit) for unit in above]
    fight.change(board=with_scenery(fight.board, {piece: broken(thing) for piece, thing in things.items()}))
    for unit, level in zip(above, levels, strict=True):
        if (drop := level - fight.level(unit)) > 0 and not unit.altitude and fight.in_play(unit):
            fight.then(fight.ruleset._scenery.fall(unit, drop) or ComeDown(unit=unit.id))
    for thing in things.values():
        if isinstance(thing, Edge) and thing.is_door and thing.kind != "open_door":
            fight.ruleset._abilities.happened(fight, "opened_door", breaker, door_id(thing))


class ComeDown(Step[Any], frozen=True, tag="come_down"):
    """For a game in which a fall does no harm."""

    def run(self, fight: Fight[Any]) -> None:
        fight.tell(fight.unit(self.unit), " comes down with the building.", tone="warn")


def _verb_for(thing: Edge | Cell) -> str:
    return "breaks open" if isinstance(thing, Edge) else "is reduced to rubble"


def _tell(fight: Fight[S], outcomes: Mapping[Piece, tuple[str, str]], details: Sequence[Detail]) -> None:
    """Lines that all sides read come first, so that the dice go with them whatever else was hit."""
    regions = {side: visible(fight, side) for side in fight.state.settings.seated} if outcomes else {}
    lines = Counter(
        _Line(
            tuple(
                side
                for side, region in regions.items()
                if region is not None and not any(at in region for at in piece.hexes)
            ),
            *outcome,
        )
        for piece, outcome in outcomes.items()
    )
    for (unseen_by, name, outcome), count in sorted(lines.items()):
        places = f", in {count} places" * (count > 1)
        tone: Tone = "neutral" if outcome == "holds" else "warn"
        fight.tell(f"{name} {outcome}{places}.", kind="harm", tone=tone, details=details)
        missed = dict.fromkeys(unseen_by, Witness(missed_all=True, by_fog=True))
        fight.entries[-1] = replace(fight.entries[-1], witnesses=missed)


def bring_in_target(fight: Fight[S], user: Unit[S], target: str | None) -> None:
    """If the target of an action is scenery, a unit stands in for it until all that the action sets off is over."""
    if unit := stand_in_for(fight, user, target):
        health = fight.ruleset._scenery.health(fight.put(unit).sheet)
        queue_last(fight, SettleScenery(unit=user.id, target=unit.id, health=health))


class SettleScenery(Step[Any], frozen=True, tag="settle_scenery"):
    """The scenery takes what its stand-in has lost of the `health` that it began with."""

    target: str
    health: int

    def run(self, fight: Fight[Any]) -> None:
        unit, piece = fight.state.units.get(self.target), piece_called(self.target)
        if unit and piece:
            fight.remove(unit)
            lost = self.health - fight.ruleset._scenery.health(unit.sheet)
            damage_scenery(fight, {piece: lost}, fight.state.units.get(self.unit), is_told=True)


STEPS = (ComeDown, SettleScenery)
