"""Taking off, climbing, diving and landing."""

from typing import Annotated

from msgspec import Meta

from combat.abilities.queries.standing import refuse_if_forbidden
from combat.engine.actions import Action, Preview
from combat.engine.display import Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.hazards import touch_down
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.mecha.actions.costs import require_action, require_not_entangled, spend_action
from combat.rulesets.mecha.conditions import add_condition, flight_ma, is_flying, ma_with_abilities
from combat.rulesets.mecha.movement.terrain import HazardDamage
from combat.rulesets.mecha.sheet.body_parts import is_built_to_fly, lost_flight_part
from combat.rulesets.mecha.sheet.model import Combatant, Sheet

MAX_ALTITUDE = 100

Altitude = Annotated[int, Meta(ge=1, le=MAX_ALTITUDE)]


def require_can_fly(scene: Scene[Sheet], unit: Combatant) -> None:
    require_action(scene, unit)
    require_not_entangled(unit)
    refuse_if_forbidden(scene, unit, "move")
    if lost := lost_flight_part(unit.sheet):
        raise Refusal("grounded", f"{unit.name} cannot fly without its {lost.label}.")
    if not is_flying(unit) and not is_built_to_fly(unit.sheet):
        raise Refusal("grounded", f"{unit.name} has no wing, thruster or flight MA.")
    if flight_ma(unit.sheet) == 0:
        raise Refusal("no_ma", f"{unit.name} is at MA 0 and cannot move.")


class Fly(Action[Sheet], frozen=True, tag="fly"):
    """Take off, or climb or dive on the spot."""

    altitude: Altitude = 1

    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_can_fly(scene, unit)
        levels, speed = (
            abs(self.altitude - unit.altitude),
            ma_with_abilities(scene, unit, flight_ma(unit.sheet)),
        )
        if not levels:
            raise Refusal("same_altitude", f"{unit.name} is already at altitude {unit.altitude}.")
        if levels > speed and not scene.free_play:
            raise Refusal("too_far", f"That is {levels} levels, at 1 MA each; {unit.name} has {speed}.")
        return Preview(cost=levels, notes=("Height clears cover along a shot, and counts towards range.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = spend_action(fight, fight.unit(self.unit))
        tell_altitude(fight, unit, fight.update(add_condition(fight, unit, "flying"), altitude=self.altitude))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (altitude_input(scene.unit(self.unit), self.altitude),)


class Land(Action[Sheet], frozen=True, tag="land"):
    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_action(scene, unit)
        if not is_flying(unit):
            raise Refusal("not_flying", f"{unit.name} is already on the ground.")
        if scene.board.cells[unit.at].terrain == "impassable":
            raise Refusal("no_room", f"{unit.name} cannot land on impassable ground.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.clear(spend_action(fight, fight.unit(self.unit)), "flying")
        fight.tell(unit, " lands.")
        touch_down(fight, unit)
        if fight.board.is_usual_hazard(fight.board.cells[unit.at]):
            fight.then(HazardDamage(unit=unit.id))


def altitude_input(unit: Combatant, value: int) -> NumberInput:
    hint = f"Now {unit.altitude}. Each level up or down costs 1 MA."
    return NumberInput("altitude", "Altitude", min(MAX_ALTITUDE, max(1, value)), 1, MAX_ALTITUDE, hint)


def tell_altitude(fight: Fight[Sheet], before: Combatant, unit: Combatant) -> None:
    verb = "takes off" if not is_flying(before) else "climbs" if unit.altitude > before.altitude else "dives"
    fight.tell(unit, f" {verb} to altitude {unit.altitude}.")
