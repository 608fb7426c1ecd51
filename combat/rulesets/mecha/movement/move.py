"""Moving on the ground and in the air, and doors."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.display import Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.engine.steps import Step
from combat.kit import errands
from combat.kit.movement import Gait, Path, Walk
from combat.rulesets.mecha.actions.costs import require_action, require_awake, spend_action
from combat.rulesets.mecha.attack.hit_location import one_of
from combat.rulesets.mecha.conditions import come_down, current_ma, flight_ma, is_flying, mark
from combat.rulesets.mecha.damage.taking import suffer
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import is_built_to_fly, lost_lift, remaining
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL

CEILING = 100

Altitude = Annotated[int, Meta(ge=1, le=CEILING)]


class Stride(Gait[Sheet]):
    """`climbed` is the MA that a flier has put into changing its altitude."""

    def __init__(self, scene: Scene[Sheet], unit: Unit[Sheet], climbed: int = 0) -> None:
        super().__init__(scene, unit, max(0, current_ma(unit) - climbed))
        self.flying = is_flying(unit)


def require_loose(unit: Unit[Sheet]) -> None:
    if "entangled" in unit.sheet.statuses:
        raise Refusal("entangled", f"{unit.name} is entangled, and must break free first.")


def require_mobile(scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
    require_action(scene, unit)
    require_loose(unit)
    if current_ma(unit) == 0:
        raise Refusal("no_ma", f"{unit.name} is at MA 0 and cannot move.")


class Move(Action[Sheet], frozen=True, tag="move"):
    """A flier may end at another `altitude`, for 1 MA a level."""

    path: Path
    altitude: Altitude | None = None

    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_mobile(scene, unit)
        if self.altitude is not None and not is_flying(unit):
            raise Refusal("not_flying", f"{unit.name} must take off before it can change altitude.")
        climbed = self._climbed(unit)
        preview = Stride(scene, unit, climbed).preview(self.path)
        notes = ["Moving ends the brace."] if "braced" in unit.sheet.statuses else []
        if not is_flying(unit) and any(scene.board.cells[at].terrain == "hazard" for at in self.path):
            notes.append("Each hazardous hex on the way does damage.")
        return replace(preview, cost=(preview.cost or 0) + climbed, notes=tuple(notes))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = come_down(fight, spend_action(fight, fight.unit(self.unit)))
        climbed = self._climbed(unit)
        if "braced" in unit.sheet.statuses:
            fight.clear(unit, "braced")
        if climbed:
            _tell_altitude(fight, unit, fight.update(unit, altitude=self.altitude))
        fight.then(Travel(unit=self.unit, path=self.path, spent=climbed, flies=is_flying(unit)))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit = scene.unit(self.unit)
        return (_altitude_input(unit, self.altitude or unit.altitude),) if is_flying(unit) else ()

    def _climbed(self, unit: Unit[Sheet]) -> int:
        return 0 if self.altitude is None else abs(self.altitude - unit.altitude)


class Travel(Walk[Sheet], frozen=True, tag="travel"):
    flies: bool = False

    def gait(self, scene: Scene[Sheet], unit: Unit[Sheet]) -> Gait[Sheet]:
        require_awake(scene, unit)
        return Stride(scene, unit)

    def entered(self, fight: Fight[Sheet], unit: Unit[Sheet]) -> Step[Sheet] | None:
        in_hazard = fight.board.cells[unit.at].terrain == "hazard" and not self.flies
        return Scorch(unit=unit.id) if in_hazard else None

    def finished(self, fight: Fight[Sheet], unit: Unit[Sheet], spent: int) -> None:
        if fight.rationed(unit):
            fight.write(unit, spare_ma=max(0, current_ma(unit) - spent))

    def verb(self) -> str:
        return "flies" if self.flies else "moves"


class Scorch(Step[Sheet], frozen=True, tag="scorch"):
    """A hazard harms a leg, or the torso of what has none."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit, rules = fight.unit(self.unit), fight.rules(HouseRules)
        in_hits = rules.hazard_hits if unit.sheet.is_person else rules.hazard_kills * HITS_IN_A_KILL
        parts = remaining(unit.sheet)
        lowest = [part for part in parts if part.kind == "leg"] or [
            part for part in parts if part.id == "torso"
        ]
        if in_hits:
            fight.irreversible = True
            suffer(fight, unit, one_of(fight, lowest), in_hits, " from the hazard")


class Fly(Action[Sheet], frozen=True, tag="fly"):
    """Take off, or climb or dive on the spot."""

    altitude: Altitude = 1

    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_airworthy(scene, unit)
        levels, speed = abs(self.altitude - unit.altitude), flight_ma(unit.sheet)
        if not levels:
            raise Refusal("same_altitude", f"{unit.name} is already at altitude {unit.altitude}.")
        if levels > speed and not scene.free_play:
            raise Refusal("too_far", f"That is {levels} levels, at 1 MA each; {unit.name} has {speed}.")
        return Preview(cost=levels, notes=("Height clears cover along a shot, and counts towards range.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = spend_action(fight, fight.unit(self.unit))
        _tell_altitude(fight, unit, fight.update(mark(fight, unit, "flying"), altitude=self.altitude))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (_altitude_input(scene.unit(self.unit), self.altitude),)


class Land(Action[Sheet], frozen=True, tag="land"):
    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_action(scene, unit)
        if not is_flying(unit):
            raise Refusal("not_flying", f"{unit.name} is already on the ground.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.clear(spend_action(fight, fight.unit(self.unit)), "flying")
        fight.tell(unit, " lands.")
        if fight.board.cells[unit.at].terrain == "hazard":
            fight.then(Scorch(unit=unit.id))


class UseDoor(errands.UseDoor[Sheet], frozen=True, tag="door"):
    """1 hex of movement: from what the move just made left over, or else from a new action."""

    def check_price(self, scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
        require_door_price(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Unit[Sheet]) -> None:
        if fight.rationed(unit):
            spare = unit.sheet.spare_ma or current_ma(spend_action(fight, unit))
            fight.write(unit, spare_ma=spare - 1)


def require_door_price(scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
    (require_awake if unit.sheet.spare_ma else require_mobile)(scene, unit)


def require_airworthy(scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
    require_action(scene, unit)
    require_loose(unit)
    if lost := lost_lift(unit.sheet):
        raise Refusal("grounded", f"{unit.name} cannot fly without its {lost.label}.")
    if not is_flying(unit) and not is_built_to_fly(unit.sheet):
        raise Refusal("grounded", f"{unit.name} has no wing, thruster or flight MA.")
    if flight_ma(unit.sheet) == 0:
        raise Refusal("no_ma", f"{unit.name} is at MA 0 and cannot move.")


def _altitude_input(unit: Unit[Sheet], value: int) -> NumberInput:
    hint = f"Now {unit.altitude}. Each level up or down costs 1 MA."
    return NumberInput("altitude", "Altitude", min(CEILING, max(1, value)), 1, CEILING, hint)


def _tell_altitude(fight: Fight[Sheet], before: Unit[Sheet], unit: Unit[Sheet]) -> None:
    verb = "takes off" if not is_flying(before) else "climbs" if unit.altitude > before.altitude else "dives"
    fight.tell(unit, f" {verb} to altitude {unit.altitude}.")
