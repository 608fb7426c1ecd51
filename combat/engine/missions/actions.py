"""The actions that a mission adds in every game: leaving by an exit, and testing a zone."""

from collections.abc import Iterator

from combat.engine import turns
from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.missions.judging import true_zone_of
from combat.engine.missions.presence import (
    hexes_of,
    is_contested,
    is_inside,
    members,
    objectives_of,
    touching,
    zones_named,
)
from combat.engine.missions.tracking import change_objective, change_progress
from combat.engine.missions.wording import label_of
from combat.engine.offers import Direct, Offer
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, pilot_of
from combat.engine.sides import is_inert
from combat.engine.state import S, Unit, Zone
from combat.engine.steps import Step
from combat.missions.definition import Escort, Extract, Hold, Objective

_TEST = "Test the zone"


class LeaveMap(Action[S], frozen=True, tag="leave_map"):
    """Leave the map from an exit as the turn ends, with an escorted unit that is beside it and uncontested."""

    def preview(self, scene: Scene[S]) -> Preview:
        unit = scene.unit(self.unit)
        exits = _exits_at(scene, unit)
        notes = [f"{unit.name} ends its turn, and takes no further part in the fight."]
        for objective in exits:
            if isinstance(objective, Escort) and (other := scene.state.units.get(objective.unit)):
                goes = escorted_out(scene, objective, unit) is not None
                notes.append(f"{other.name} {'goes too' if goes else 'stays behind'}.")
        return Preview(notes=tuple(notes))

    def perform(self, fight: Fight[S]) -> None:
        unit = fight.unit(self.unit)
        if fight.state.turn.active == unit.id:
            turns.end_turn(fight, unit, Depart(unit=unit.id))
        else:
            fight.then(Depart(unit=unit.id))


class Depart(Step[S], frozen=True, tag="depart"):
    def run(self, fight: Fight[S]) -> None:
        unit = fight.unit(self.unit)
        if not fight.in_play(unit):
            return
        going = {unit.id: unit}
        pilot = pilot_of(fight, unit)
        for objective in _exits_at(fight, unit):
            counts = [unit.id]
            if isinstance(objective, Escort):
                if (other := escorted_out(fight, objective, unit)) is None:
                    continue
                going[other.id] = other
            elif objective.prop:
                carriers = (unit.id, *([pilot.id] if pilot else ()))
                if not any(
                    item.id == objective.prop and item.carrier in carriers for item in fight.state.items
                ):
                    continue
            elif pilot and pilot.id in objective.who.units:
                counts.append(pilot.id)
            counted = fight.state.progress.of(objective.id).counted
            change_objective(fight, objective, counted=tuple(dict.fromkeys((*counted, *counts))))
        for each in going.values():
            fight.tell(each, " leaves the map.", tone="info")
        change_progress(fight, left=(*fight.state.progress.left, *going))
        for each in going.values():
            fight.update(each, hidden=True, arrives=None, readied=None)


class TestZone(Action[S], frozen=True, tag="test_zone"):
    """A full action inside a zone tells the unit's side whether that is the true one."""

    def preview(self, scene: Scene[S]) -> Preview:
        _, zone = _zone_to_test(scene, scene.unit(self.unit))
        scene.ruleset._missions.require_full_action(scene, self, _TEST)
        return Preview(hexes=zone.hexes)

    def perform(self, fight: Fight[S]) -> None:
        unit = fight.unit(self.unit)
        objective, zone = _zone_to_test(fight, unit)
        is_paid = fight.ruleset._missions.spend_full_action(fight, self, _TEST)
        tested = fight.state.progress.of(objective.id).tested
        change_objective(fight, objective, tested=tested | {unit.side: (*tested.get(unit.side, ()), zone.id)})
        is_true = true_zone_of(fight.state, objective) == zone.id
        fight.tell(
            unit,
            f" tests {label_of(zone)}: it is {'the true zone' if is_true else 'not the true zone'}.",
            tone="good" if is_true else "info",
            only_side=unit.side,
        )
        if not is_paid and fight.rationed(unit):
            turns.end_turn(fight, fight.unit(unit.id))


ACTIONS = (LeaveMap, TestZone)
STEPS = (Depart,)


def offers(scene: Scene[S], unit: Unit[S], in_place: bool) -> Iterator[Offer[S]]:
    """Those for which the unit stands `in_place`, or else the others."""
    if scene.state.mission is None:
        return
    if _exits(scene, unit) and (refusal_of(lambda: _exits_at(scene, unit)) is None) == in_place:
        leave: LeaveMap[S] = LeaveMap(unit=unit.id)
        hint = "From the exit. It ends the turn."
        yield Offer(
            "leave_map",
            "Leave the map",
            "flag",
            "action",
            Direct(leave),
            cost="Free",
            hint=hint,
            confirm=True,
        )
    if _with_decoys(scene, unit) and (refusal_of(lambda: _zone_to_test(scene, unit)) is None) == in_place:
        test: TestZone[S] = TestZone(unit=unit.id)
        cost = scene.ruleset._missions.full_action
        hint = "Learn whether the zone that it stands in is the true one."
        yield Offer("test_zone", _TEST, "search", "action", Direct(test), cost=cost, hint=hint, confirm=True)


def escorted_out(scene: Scene[S], objective: Escort, leaver: Unit[S]) -> Unit[S] | None:
    """The escorted unit, if it would go with one who leaves now."""
    unit = scene.state.units.get(objective.unit)
    if unit is None or leaver.id in (unit.id, unit.aboard):
        return unit
    is_beside = scene.in_play(unit) and any(other.id == leaver.id for other in touching(scene, unit))
    return unit if is_beside and not is_contested(scene, unit) else None


def _exits(scene: Scene[S], unit: Unit[S]) -> list[Escort | Extract]:
    return [
        each
        for each in _own_objectives(scene, unit)
        if (isinstance(each, Escort) and each.leaves)
        or (
            isinstance(each, Extract)
            and any(unit.id in (member.id, member.aboard) for member in members(scene, each, unit.side))
        )
    ]


def _exits_at(scene: Scene[S], unit: Unit[S]) -> list[Escort | Extract]:
    if not (exits := _exits(scene, unit)):
        raise Refusal("no_exit", f"The mission gives {unit.name} no exit to leave by.")
    if not (here := [each for each in exits if is_inside(scene, unit, hexes_of(scene.state, each))]):
        raise Refusal("not_at_exit", f"{unit.name} must stand in the exit to leave.")
    return here


def _with_decoys(scene: Scene[S], unit: Unit[S]) -> list[Hold]:
    return [each for each in _own_objectives(scene, unit) if isinstance(each, Hold) and each.decoys]


def _own_objectives(scene: Scene[S], unit: Unit[S]) -> list[Objective]:
    if scene.state.phase != "running" or is_inert(scene, unit):
        return []
    return [each for each in objectives_of(scene.state) if each.side in (None, unit.side)]


def _zone_to_test(scene: Scene[S], unit: Unit[S]) -> tuple[Hold, Zone]:
    objectives = sorted(_with_decoys(scene, unit), key=lambda each: each.secret)
    if not objectives:
        raise Refusal("no_decoys", f"The mission gives {unit.name} no zone to test.")
    here = [
        (objective, zone)
        for objective in objectives
        for zone in zones_named(scene.state, objective.zones)
        if is_inside(scene, unit, frozenset(zone.hexes))
    ]
    for objective, zone in here:
        if zone.id not in scene.state.progress.of(objective.id).tested.get(unit.side, ()):
            return objective, zone
    if here:
        raise Refusal("tested", "That zone has been tested already.")
    raise Refusal("not_in_zone", f"{unit.name} must stand in a zone to test it.")
