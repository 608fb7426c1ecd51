"""The move action, on the ground and in the air."""

from msgspec.structs import replace

from combat.abilities.queries.standing import refuse_if_forbidden
from combat.engine.actions import Action, Preview
from combat.engine.display import Input
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.kit.movement import Gait, Path, Walk
from combat.rulesets.mecha.actions.costs import (
    require_able,
    require_action,
    require_not_entangled,
    spend_action,
)
from combat.rulesets.mecha.conditions import is_flying, land_if_unable_to_fly, ma_with_abilities
from combat.rulesets.mecha.movement.flight import Altitude, altitude_input, tell_altitude
from combat.rulesets.mecha.movement.terrain import HazardDamage
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


class MoveGait(Gait[Sheet]):
    """Its allowance is the unit's MA, unless one is given."""

    def __init__(
        self, scene: Scene[Sheet], unit: Combatant, allowance: int | None = None, rationed: bool | None = None
    ) -> None:
        allowance = ma_with_abilities(scene, unit) if allowance is None else allowance
        super().__init__(scene, unit, allowance, rationed=rationed)
        self.flying = is_flying(unit)


def require_mobile(scene: Scene[Sheet], unit: Combatant) -> None:
    require_action(scene, unit)
    require_not_entangled(unit)
    refuse_if_forbidden(scene, unit, "move")
    if ma_with_abilities(scene, unit) == 0:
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
        preview = MoveGait(scene, unit, max(0, ma_with_abilities(scene, unit) - climbed)).preview(self.path)
        notes = ["Moving ends the brace."] if "braced" in unit.sheet.statuses else []
        if not is_flying(unit) and any(
            scene.board.is_usual_hazard(scene.board.cells[at]) for at in self.path
        ):
            notes.append("Each hazardous hex on the way does damage.")
        return replace(preview, cost=(preview.cost or 0) + climbed, notes=(*notes, *preview.notes))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = land_if_unable_to_fly(fight, spend_action(fight, fight.unit(self.unit)))
        climbed = self._climbed(unit)
        if "braced" in unit.sheet.statuses:
            fight.clear(unit, "braced")
        if climbed:
            tell_altitude(fight, unit, fight.update(unit, altitude=self.altitude))
        fight.then(ResolveMove(unit=self.unit, path=self.path, spent=climbed, flies=is_flying(unit)))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit = scene.unit(self.unit)
        return (altitude_input(unit, self.altitude or unit.altitude),) if is_flying(unit) else ()

    def _climbed(self, unit: Combatant) -> int:
        return 0 if self.altitude is None else abs(self.altitude - unit.altitude)


class ResolveMove(Walk[Sheet], frozen=True, tag="travel"):
    flies: bool = False

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> Gait[Sheet]:
        require_able(scene, unit)
        require_not_entangled(unit)
        refuse_if_forbidden(scene, unit, "move")
        return MoveGait(scene, unit)

    def entered(self, fight: Fight[Sheet], unit: Combatant) -> Step[Sheet] | None:
        in_hazard = fight.board.is_usual_hazard(fight.board.cells[unit.at]) and not self.flies
        return HazardDamage(unit=unit.id) if in_hazard else None

    def finished(self, fight: Fight[Sheet], unit: Combatant, spent: int) -> None:
        if fight.rationed(unit):
            fight.write(unit, spare_ma=max(0, ma_with_abilities(fight, unit) - spent))

    def verb(self) -> str:
        return "flies" if self.flies else "moves"
