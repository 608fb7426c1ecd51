"""Pilots getting into and out of machines, and what must hold while they are aboard.

A pilot who is aboard keeps the hex at which they boarded, which nothing reads: they are wherever the machine is.
A prepared encounter only refers to a character's sheet and player, so there those stay as they are.
"""

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, pilot_of, units_aboard
from combat.engine.state import S, Unit
from combat.engine.turns import without
from combat.hexes.coords import Hex, gap, grown
from combat.hexes.nearby import same_room

_FURTHEST_EXIT = 3


def require_seat(scene: Scene[S], pilot: Unit[S], machine_id: str) -> Unit[S]:
    """The machine, if the one could be the other's pilot. It may have another pilot now."""
    rules, machine = scene.ruleset._crew, scene.state.units.get(machine_id)
    if machine is None:
        raise Refusal("no_unit", f'No unit has the id "{machine_id}".')
    if not rules.can_pilot(pilot.sheet):
        raise Refusal("not_a_pilot", f"{pilot.name} is not a person who could crew a machine.")
    if not rules.needs_pilot(machine.sheet):
        raise Refusal("not_a_machine", f"{machine.name}'s sheet does not say that it needs a pilot.")
    if rules.is_wreck(machine.sheet):
        raise Refusal("wrecked", f"{machine.name} is a wreck.")
    return machine


def require_own_seat(scene: Scene[S], pilot: Unit[S]) -> Unit[S]:
    """The machine that a unit is said to be aboard, if it can be."""
    machine = require_seat(scene, pilot, pilot.aboard or "")
    if (first := pilot_of(scene, machine)) and first.id != pilot.id:
        raise Refusal("occupied", f"{first.name} is already aboard {machine.name}.")
    return machine


def get_in(fight: Fight[S], pilot: Unit[S], machine: Unit[S]) -> None:
    """The caller tells of it first, while the pilot can still be seen."""
    pilot = fight.update(pilot, aboard=machine.id, readied=None, altitude=0)
    if not fight.state.draft:
        fight.ruleset._crew.boarded(fight, pilot)
    _keep_together(fight, fight.unit(pilot.id), fight.unit(machine.id))
    _hand_over(fight, pilot, machine)


def get_out(fight: Fight[S], pilot: Unit[S], at: Hex | None = None) -> Unit[S]:
    """At that hex or the nearest free one, or else beside the machine."""
    machine = fight.state.units.get(pilot.aboard or "")
    seated = machine and pilot_of(fight, machine)
    pilot = replace(fight.unit(pilot.id), aboard=None)
    if machine is not None:
        at = at or exit_of(fight, machine, pilot)
        pilot = replace(pilot, at=at, facing=machine.facing, hidden=machine.hidden, arrives=machine.arrives)
    fight.put(replace(pilot, at=fight.free_hex_near(pilot)))
    if machine is not None and seated and seated.id == pilot.id and not fight.state.draft:
        _move_conditions(fight, fight.update(machine, readied=None), pilot)
        fight.ruleset._crew.left(fight, fight.unit(machine.id))
        _hand_over(fight, machine, pilot)
    return fight.unit(pilot.id)


def exit_of(scene: Scene[S], machine: Unit[S], pilot: Unit[S]) -> Hex:
    """The nearest safe hex on the machine's side of any wall, and of those the one furthest behind it."""
    own, cells, behind = scene.hexes(machine), scene.board.cells, machine.at.step(machine.facing + 3)
    ground = scene.level(machine) - machine.altitude

    def rank(at: Hex) -> tuple[object, ...]:
        cell = cells[at]
        return cell.terrain == "hazard", gap(own, [at]), abs(cell.surface - ground), at.distance(behind), at

    around = sorted((at for at in grown(own, _FURTHEST_EXIT).difference(own) if at in cells), key=rank)
    if scene.board.windows:
        room = same_room(scene.board, machine.at, _FURTHEST_EXIT + len(own))
        around = [at for at in around if at in room]
    usable = (at for at in around if scene.fits(pilot, at) and scene.sees(machine, scene.post(pilot, at)))
    return next(usable, machine.at)


def share_turn(fight: Fight[S], giver: Unit[S], taker: Unit[S]) -> None:
    """A pilot and a machine have one turn a round between them, so the `taker` has had it if the `giver` has."""
    turn = fight.state.turn
    begun = fight.is_active(giver) or (giver.id in turn.suspended and giver.id not in turn.delayed)
    if begun or giver.id in turn.done:
        fight.change_turn(done=(*without(turn.done, taker.id), taker.id))


def settle(fight: Fight[S]) -> None:
    """After any command: put on foot whoever cannot be where they are, and keep the rest with their machines."""
    for unit_id in units_aboard(fight):
        pilot = fight.unit(unit_id)
        if (fault := refusal_of(lambda: require_own_seat(fight, pilot))) is None:  # noqa: B023
            _keep_together(fight, pilot, fight.unit(pilot.aboard or ""))
        elif not fight.state.stack:
            # With steps still to run, one of them may be about to throw the pilot from a wreck.
            fight.tell(get_out(fight, pilot), f" is on foot. {fault}", kind="gm", only_side=pilot.side)


def _keep_together(fight: Fight[S], pilot: Unit[S], machine: Unit[S]) -> None:
    """The machine is on its pilot's side and has their player. The pilot is hidden or dormant as it is."""
    if machine.side != pilot.side:
        fight.update(machine, side=pilot.side)
    if pilot.hidden != machine.hidden or pilot.arrives is not None:
        fight.update(pilot, hidden=machine.hidden, arrives=None)
    if pilot.dormant != machine.dormant:
        fight.update(pilot, dormant=machine.dormant)
    if fight.state.draft:
        return
    if machine.controller != pilot.controller:
        fight.update(machine, controller=pilot.controller)
    if machine.readied is not None and fight.defeated(pilot):
        fight.update(machine, readied=None)
    _move_conditions(fight, pilot, machine)


def _move_conditions(fight: Fight[S], giver: Unit[S], taker: Unit[S]) -> None:
    for condition in fight.ruleset._crew.shared_conditions(giver.sheet):
        timers = [
            replace(timer, clock=taker.id) if timer.clock == giver.id else timer
            for timer in giver.timers
            if timer.condition == condition
        ]
        fight.clear(giver, condition)
        fight.ruleset.set_condition(fight, fight.unit(taker.id), condition, True)
        fight.update(taker, timers=(*fight.unit(taker.id).timers, *timers))


def _hand_over(fight: Fight[S], giver: Unit[S], taker: Unit[S]) -> None:
    """The taker gets the giver's place in the order, and its turn if nothing has been done with that yet."""
    turn = fight.state.turn
    if fight.state.phase != "running" or giver.id not in turn.order:
        return
    order = list(without(turn.order, taker.id))
    order.insert(order.index(giver.id) + 1, taker.id)
    score = {taker.id: turn.initiative[giver.id]} if giver.id in turn.initiative else {}
    fight.change_turn(
        order=tuple(order),
        initiative=turn.initiative | score,
        done=without(turn.done, taker.id),
        active=None if fight.is_active(giver) and not turn.acted else turn.active,
    )
    share_turn(fight, giver, taker)
    fight.change_turn(suspended=without(turn.suspended, giver.id), delayed=without(turn.delayed, giver.id))
