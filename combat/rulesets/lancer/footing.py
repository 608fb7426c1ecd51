"""Moving on the spot: flipping a large footprint, climbing and diving, and standing up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.display import Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Direction
from combat.rulesets.lancer.conditions import can_fly, has
from combat.rulesets.lancer.hazards import Danger
from combat.rulesets.lancer.movement import require_mobile, require_movement, settle, spend_movement
from combat.rulesets.lancer.overwatch import Overwatch, watchers
from combat.rulesets.lancer.sheet import Mech, Sheet

_CEILING = 10


class Shift(Step[Sheet], frozen=True, tag="shift"):
    """A movement on the spot, once any Overwatch is over."""

    facing: int
    altitude: int

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        require_mobile(fight, unit)
        if not fight.fits(replace(unit, facing=self.facing)):
            raise Refusal("no_room", "Something is in the way.")
        climb = self.altitude - unit.altitude if can_fly(unit) else 0
        altitude = fight.update(unit, facing=self.facing, altitude=unit.altitude + climb).altitude
        fight.tell(unit, f" flies to altitude {altitude}." if climb else " shifts its footing.", kind="move")
        settle(fight, unit)
        fight.then(Danger(unit=unit.id))


class _OnTheSpot(Action[Sheet], frozen=True, kw_only=True):
    can_be_taken_back = True

    def shifted(self, scene: Scene[Sheet], unit: Mech) -> Mech:
        raise NotImplementedError

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        after = self.shifted(scene, unit)
        require_movement(scene, unit, cost := max(1, abs(after.altitude - unit.altitude)))
        return Preview(
            footprint=scene.hexes(after), cost=cost, provokes=(unit.at,) if watchers(scene, unit) else ()
        )

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        fight.then(*(Overwatch(unit=enemy.id, target=unit.id) for enemy in watchers(fight, unit)))
        shift = self.shift(unit)
        spend_movement(fight, unit, max(1, abs(shift.altitude - unit.altitude)))
        fight.then(shift)

    def shift(self, unit: Mech) -> Shift:
        raise NotImplementedError


class Flip(_OnTheSpot, frozen=True, tag="flip"):
    """Swing a size 2 or 4 footprint round its first hex, for 1 movement."""

    facing: Direction

    def shift(self, unit: Mech) -> Shift:
        return Shift(unit=unit.id, facing=self.facing, altitude=unit.altitude)

    def shifted(self, scene: Scene[Sheet], unit: Mech) -> Mech:
        after = replace(unit, facing=self.facing)
        if set(scene.hexes(after)) == set(scene.hexes(unit)):
            raise Refusal("no_change", f"That leaves {unit.name} on the same hexes. Point another way.")
        if not scene.fits(after) or abs(scene.level(after) - scene.level(unit)) > 1:
            raise Refusal("no_room", f"{unit.name} does not fit that way round.")
        return after


class Fly(_OnTheSpot, frozen=True, tag="fly"):
    """Climb or dive, for 1 movement a level."""

    altitude: Annotated[int, Meta(ge=0, le=_CEILING)]

    def shift(self, unit: Mech) -> Shift:
        return Shift(unit=unit.id, facing=unit.facing, altitude=self.altitude)

    def shifted(self, scene: Scene[Sheet], unit: Mech) -> Mech:
        require_mobile(scene, unit)
        if not can_fly(unit):
            raise Refusal("grounded", f"{unit.name} cannot fly.")
        if self.altitude == unit.altitude:
            raise Refusal("no_change", f"{unit.name} is already at altitude {unit.altitude}.")
        return replace(unit, altitude=self.altitude)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (
            NumberInput("altitude", "Altitude", self.altitude, 0, _CEILING, "Each level costs 1 movement."),
        )


class Stand(Action[Sheet], frozen=True, tag="stand"):
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        if not has(unit, "prone"):
            raise Refusal("standing", f"{unit.name} is not Prone.")
        require_mobile(scene, unit)
        if scene.rationed(unit) and (unit.sheet.turn.moved or unit.sheet.turn.reeling):
            raise Refusal(
                "moved", f"Standing takes the whole standard move, which {unit.name} no longer has."
            )
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        spend_movement(fight, unit, unit.sheet.speed)
        fight.tell(fight.clear(unit, "prone"), " stands up.")
