"""Boarding, leaving and ejecting, at a price that each game sets, and what a machine takes from its pilot."""

from collections.abc import Collection, Iterable, Iterator
from heapq import nsmallest
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from combat.engine.actions import Preview
from combat.engine.checks import Modifier
from combat.engine.crew import exit_of, get_in, get_out, require_seat
from combat.engine.display import Icon
from combat.engine.fight import Fight
from combat.engine.offers import Aiming, AtHex, Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, empty_machines, pilot_of
from combat.engine.state import S, Unit
from combat.engine.touch import can_touch
from combat.hexes.coords import Hex, grown
from combat.kit.common_actions import CommonAction
from combat.kit.deployment import require_placeable

_MACHINES_OFFERED = 3


def crewed_sheet(scene: Scene[S], unit: Unit[S]) -> S:
    """The sheet to roll with: a machine's has its pilot's figures in it. It is for reading, and is never stored."""
    if (pilot := pilot_of(scene, unit)) is None:
        return unit.sheet
    machine: Any = unit.sheet
    sheet: S = replace(
        machine, **{name: getattr(pilot.sheet, name) for name in scene.ruleset._crew.pilots_fields}
    )
    return sheet


def pilots_name(scene: Scene[S], unit: Unit[S]) -> str | None:
    """For what everyone reads, such as a modifier. The pilot has a name there only if no player is their enemy."""
    if (pilot := pilot_of(scene, unit)) is None:
        return None
    return pilot.name if set(scene.state.settings.seated) <= {pilot.side} else "the pilot"


def credited_to_pilot(
    scene: Scene[S], unit: Unit[S], modifiers: Iterable[Modifier], ids: Collection[str]
) -> tuple[Modifier, ...]:
    """The modifiers, of which those with these ids name the pilot, if there is one."""
    if (name := pilots_name(scene, unit)) is None:
        return tuple(modifiers)
    return tuple(
        replace(each, label=f"{each.label} ({name})") if each.id in ids else each for each in modifiers
    )


def landing_hexes(scene: Scene[S], machine: Unit[S], reach: int) -> list[Hex]:
    own = scene.hexes(machine)
    around = sorted(grown(own, reach).difference(own))
    return [at for at in around if at in scene.board.cells and scene.occupant(at) is None]


def require_within_reach(scene: Scene[S], pilot: Unit[S], machine: Unit[S], verb: str) -> None:
    if scene.distance(pilot, machine) > 1:
        raise Refusal("out_of_range", f"{pilot.name} must be beside {machine.name} to {verb} it.")


class ChangeSeat(CommonAction[S], frozen=True, kw_only=True):
    """It is free before a fight starts. In a fight it ends the turn, which pilot and machine share."""

    def _is_any_time(self, scene: Scene[S]) -> bool:
        return scene.state.phase == "setup"

    def is_paid_for(self, scene: Scene[S], unit: Unit[S]) -> bool:
        return scene.state.phase == "running" and scene.rationed(unit)

    def require_ready(self, scene: Scene[S], unit: Unit[S]) -> None:
        if not scene.in_play(unit) and not self.override:
            raise Refusal("out_of_play", f"{unit.name} is out of play.")
        if scene.state.phase != "setup" and not self.override:
            self.check_price(scene, unit)


class Board(ChangeSeat[S], frozen=True, kw_only=True):
    target: str

    def preview(self, scene: Scene[S]) -> Preview:
        pilot, machine = scene.unit(self.unit), scene.unit(self.target)
        self.require_ready(scene, pilot)
        if machine.side != pilot.side:
            raise Refusal("no_target", f"{machine.name} belongs to another side. Ask the GM.")
        require_seat(scene, pilot, machine.id)
        if other := pilot_of(scene, machine):
            raise Refusal("occupied", f"{other.name} is already aboard {machine.name}.")
        if scene.state.phase != "setup" and not self.override:
            require_within_reach(scene, pilot, machine, "board")
            if machine.altitude or not can_touch(scene, pilot, machine):
                raise Refusal("out_of_reach", f"{pilot.name} cannot reach {machine.name} from there.")
        notes = [f"This ends the turn. {machine.name} acts from the next round."]
        return Preview(notes=tuple(notes * self.is_paid_for(scene, pilot)))

    def perform(self, fight: Fight[S]) -> None:
        pilot, machine = fight.unit(self.unit), fight.unit(self.target)
        if self.is_paid_for(fight, pilot):
            self.pay(fight, pilot)
        fight.tell(pilot, " boards ", machine, ".")
        get_in(fight, pilot, machine)


class Leave(ChangeSeat[S], frozen=True, kw_only=True):
    """It is the machine's action. Without `at`, the pilot gets out beside it."""

    at: Hex | None = None

    reach: ClassVar[int] = 1

    def require_available(self, scene: Scene[S]) -> Unit[S]:
        """The pilot, unless there is a reason to refuse that does not depend on the hex."""
        machine = scene.unit(self.unit)
        if (pilot := pilot_of(scene, machine)) is None:
            raise Refusal("no_pilot", f"Nobody is aboard {machine.name} who could get out.")
        self.require_ready(scene, machine)
        self.require_exit(scene, machine)
        return pilot

    def require_exit(self, scene: Scene[S], machine: Unit[S]) -> None:
        if machine.altitude and self.is_paid_for(scene, machine):
            raise Refusal("airborne", f"{machine.name} is in the air. Land first, or eject.")

    def preview(self, scene: Scene[S]) -> Preview:
        machine, pilot = scene.unit(self.unit), replace(self.require_available(scene), aboard=None)
        at = self.at or exit_of(scene, machine, pilot)
        require_placeable(scene, machine, replace(pilot, at=at), self.reach)
        notes = [f"This ends the turn. {pilot.name} acts from the next round."]
        return Preview(
            footprint=scene.hexes(pilot, at), notes=tuple(notes * self.is_paid_for(scene, machine))
        )

    def perform(self, fight: Fight[S]) -> None:
        machine = fight.unit(self.unit)
        pilot = pilot_of(fight, machine)
        assert pilot
        if self.is_paid_for(fight, machine):
            self.pay(fight, machine)
        pilot = get_out(fight, pilot, self.at)
        self.after_leaving(fight, machine, pilot)
        if arrival := fight.ruleset._abilities.entered(fight, fight.unit(pilot.id), machine.at):
            fight.then(arrival)

    def after_leaving(self, fight: Fight[S], machine: Unit[S], pilot: Unit[S]) -> None:
        fight.tell(pilot, " climbs out of ", machine, ".")


class Eject(Leave[S], frozen=True, kw_only=True):
    """It is quicker than leaving, goes further and works in the air, but the pilot lands prone."""

    def require_exit(self, scene: Scene[S], machine: Unit[S]) -> None:
        return

    def after_leaving(self, fight: Fight[S], machine: Unit[S], pilot: Unit[S]) -> None:
        fight.ruleset.set_condition(fight, pilot, "prone", True)
        fight.tell(pilot, " ejects from ", machine, " and lands prone.", tone="warn")


class CrewActions(NamedTuple):
    """A game's three actions, with the costs that the action bar shows."""

    board: type[Board[Any]]
    leave: type[Leave[Any]]
    eject: type[Eject[Any]]
    climbing_cost: str
    ejecting_cost: str

    def offers(self, scene: Scene[S], unit: Unit[S]) -> Iterator[Offer[S]]:
        is_free = scene.state.phase != "running" or scene.free_play
        climbing, ejecting = ("Free", "Free") if is_free else (self.climbing_cost, self.ejecting_cost)
        if pilot := pilot_of(scene, unit):
            hint = f"{pilot.name} climbs out beside it."
            yield _getting_out(scene, self.leave(unit=unit.id), "Leave", "person", climbing, hint)
            if scene.state.phase != "setup":
                hint = f"{pilot.name} is thrown up to {self.eject.reach} hexes, and lands prone."
                yield _getting_out(scene, self.eject(unit=unit.id), "Eject", "up", ejecting, hint)
        elif (empty := empty_machines(scene)) and scene.ruleset._crew.can_pilot(unit.sheet):
            ours = (each for each in empty if each.side == unit.side)
            for machine in nsmallest(_MACHINES_OFFERED, ours, key=lambda each: unit.at.distance(each.at)):
                yield Offer(
                    f"board:{machine.id}",
                    f"Board {machine.name}",
                    scene.body(machine).icon,
                    "action",
                    Direct(self.board(unit=unit.id, target=machine.id)),
                    cost=climbing,
                    hint="It then rolls with your skills.",
                    confirm=not is_free,
                )


def _getting_out(scene: Scene[S], action: Leave[S], label: str, icon: Icon, cost: str, hint: str) -> Offer[S]:
    if scene.state.phase == "setup":
        return Offer(label.lower(), label, icon, "action", Direct(action), cost=cost, hint=hint)
    landing: Aiming[S] = AtHex(
        lambda at: replace(action, at=at),
        lambda: landing_hexes(scene, scene.unit(action.unit), action.reach),
        "Can land here",
    )
    return Offer(
        label.lower(),
        label,
        icon,
        "action",
        landing,
        cost=cost,
        hint=hint,
        confirm=True,
        check=lambda: action.require_available(scene),
    )
