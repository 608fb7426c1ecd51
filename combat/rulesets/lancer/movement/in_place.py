"""Moving on the spot: flipping a large footprint, climbing and diving, and standing up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.display import Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.hazards import touch_down
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.footprints import footprint
from combat.rulesets.lancer.actions.costs import require_nothing_prepared, speed_of
from combat.rulesets.lancer.attack.overwatch import Overwatch, overwatchers
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.movement.flight import flight_of, highest_hold
from combat.rulesets.lancer.movement.move import (
    after_moving,
    note_travel,
    require_mobile,
    require_movement,
    spend_movement,
)
from combat.rulesets.lancer.movement.terrain import DangerousTerrain
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

FLIPPING_SIZES = (2, 4)
_MAX_ALTITUDE = 10


def _can_reach(scene: Scene[Sheet], unit: Combatant, altitude: int) -> bool:
    return bool(flight_of(scene, unit)) or max(1, altitude) <= highest_hold(scene, unit)


class ResolveMoveInPlace(Step[Sheet], frozen=True, tag="shift"):
    """The movement itself, once any Overwatch is over. `start` is where the unit stood when it was declared."""

    start: Hex
    at: Hex
    facing: int
    altitude: int

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        require_mobile(fight, unit)
        if unit.at != self.start:
            raise Refusal("pushed", "It has been pushed away.")
        if not fight.fits(replace(unit, facing=self.facing), self.at):
            raise Refusal("no_room", "Something is in the way.")
        altitude = self.altitude if _can_reach(fight, unit, self.altitude) else unit.altitude
        fight.update(unit, at=self.at, facing=self.facing, altitude=altitude)
        climbs = altitude != unit.altitude
        fight.tell(
            unit,
            f" {'flies' if flight_of(fight, unit) else 'climbs'} to altitude {altitude}."
            if climbs
            else " shifts its footing.",
            kind="move",
        )
        hexes = max(1, abs(altitude - unit.altitude))
        note_travel(fight, unit, hexes, climbs and flight_of(fight, unit) == "take off")
        after_moving(fight, unit)
        fight.ruleset._abilities.moved(fight, unit, hexes, ("standard move", *["flight"] * climbs))
        fight.then(DangerousTerrain(unit=unit.id))
        if climbs:
            touch_down(fight, unit)


class _MoveInPlace(Action[Sheet], frozen=True, kw_only=True):
    can_be_taken_back = True

    def moved_unit(self, unit: Combatant) -> Combatant:
        raise NotImplementedError

    def require_possible(self, scene: Scene[Sheet], unit: Combatant) -> None:
        raise NotImplementedError

    def cost(self, unit: Combatant) -> int:
        return max(1, abs(self.moved_unit(unit).altitude - unit.altitude))

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_movement(scene, unit, self.cost(unit))
        self.require_possible(scene, unit)
        provokes = (unit.at,) if overwatchers(scene, unit) else ()
        return Preview(footprint=scene.hexes(self.moved_unit(unit)), cost=self.cost(unit), provokes=provokes)

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        after = self.moved_unit(unit)
        spend_movement(fight, unit, self.cost(unit))
        fight.then(*(Overwatch(unit=enemy.id, target=unit.id) for enemy in overwatchers(fight, unit)))
        fight.then(
            ResolveMoveInPlace(
                unit=unit.id, start=unit.at, at=after.at, facing=after.facing, altitude=after.altitude
            )
        )


class Flip(_MoveInPlace, frozen=True, tag="flip"):
    """A size 2 or 4 footprint turns over one of its three sides, the one `towards` a hex, for 1 movement."""

    towards: Hex

    def moved_unit(self, unit: Combatant) -> Combatant:
        return min(flips_of(unit), key=lambda each: sum(map(self.towards.distance, _core(each))))

    def require_possible(self, scene: Scene[Sheet], unit: Combatant) -> None:
        if unit.sheet.size not in FLIPPING_SIZES:
            raise Refusal("no_change", f"Only sizes 2 and 4 can flip; {unit.name} is the same all round.")
        after = self.moved_unit(unit)
        if not scene.fits(after) or abs(scene.level(after) - scene.level(unit)) > 1:
            raise Refusal("no_room", f"{unit.name} does not fit that way round.")


def flips_of(unit: Combatant) -> list[Combatant]:
    """The unit after each of its three flips."""
    at, facing = unit.at, unit.facing
    return [
        replace(unit, facing=(facing + 1) % 6),
        replace(unit, facing=(facing - 1) % 6),
        replace(unit, at=at.step(facing).step(facing + 1), facing=(facing + 3) % 6),
    ]


def _core(unit: Combatant) -> tuple[Hex, ...]:
    """The triangle at the middle of an even footprint."""
    return footprint(unit.at, 2, unit.facing)


class Fly(_MoveInPlace, frozen=True, tag="fly"):
    """Climb or dive, for 1 movement a level."""

    altitude: Annotated[int, Meta(ge=0, le=_MAX_ALTITUDE)]

    def moved_unit(self, unit: Combatant) -> Combatant:
        return replace(unit, altitude=self.altitude)

    def require_possible(self, scene: Scene[Sheet], unit: Combatant) -> None:
        if not _can_reach(scene, unit, self.altitude):
            raise Refusal("grounded", f"{unit.name} cannot fly.")
        if self.altitude == unit.altitude:
            raise Refusal("no_change", f"{unit.name} is already at altitude {unit.altitude}.")
        if not self.altitude and any(
            scene.board.cells[at].terrain == "impassable" for at in scene.hexes(unit)
        ):
            raise Refusal("no_room", f"{unit.name} cannot land on impassable ground.")

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (
            NumberInput(
                "altitude", "Altitude", self.altitude, 0, _MAX_ALTITUDE, "Each level costs 1 movement."
            ),
        )


class Stand(Action[Sheet], frozen=True, tag="stand"):
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        if not has_condition(unit, "prone"):
            raise Refusal("standing", f"{unit.name} is not Prone.")
        require_mobile(scene, unit)
        require_nothing_prepared(scene, unit, "stand up")
        if scene.rationed(unit) and (unit.sheet.turn.moved or unit.sheet.turn.reeling):
            raise Refusal(
                "moved", f"Standing takes the whole standard move, which {unit.name} no longer has."
            )
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        spend_movement(fight, unit, speed_of(fight, unit))
        fight.tell(fight.clear(unit, "prone"), " stands up.")
