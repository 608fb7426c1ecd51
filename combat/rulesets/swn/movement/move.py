"""Moving, and the step of one hex (S13)."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.abilities.queries.standing import standing
from combat.engine.actions import Action, Preview
from combat.engine.display import Overlay
from combat.engine.fight import Fight
from combat.engine.offers import Aiming, Pick
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, enemies_beside
from combat.engine.steps import Step
from combat.engine.touch import is_within_arms_reach
from combat.hexes.arcs import facing_towards
from combat.hexes.coords import Direction, Hex
from combat.kit.movement import Gait, Path, Walk
from combat.rulesets.swn.actions.costs import (
    is_mid_move,
    require_able,
    require_mobile,
    require_move,
    spend_move,
    update_turn,
)
from combat.rulesets.swn.attack.free_attacks import FreeAttack
from combat.rulesets.swn.attack.zones import threatened_by
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.distances import speed_in_hexes
from combat.rulesets.swn.movement.facing import face, nearest_hex
from combat.rulesets.swn.movement.terrain import HazardDamage, in_hazard
from combat.rulesets.swn.sheet.model import Combatant, Sheet

# However slow a unit is, a step gets it into one hex of difficult ground.
_MIN_STEP_ALLOWANCE = 2


class PlainGait(Gait[Sheet]):
    """Movement that provokes nothing."""

    def passes(self, other: Combatant) -> bool:
        is_solid = other.sheet.is_mob and self.scene.rules(HouseRules).mobs_block_movement
        return not is_solid and super().passes(other)


class MoveGait(PlainGait):
    """Leaving a hex of an enemy's zone provokes, even for another hex of it. Entering is free."""

    def __init__(self, scene: Scene[Sheet], unit: Combatant, allowance: int) -> None:
        super().__init__(scene, unit, allowance)
        self.provokes_once = not scene.rules(HouseRules).provoke_every_hex
        self._zones: dict[str, frozenset[Hex]] = {}
        self._is_safe = bool(standing(scene, unit).trait("withdraws_freely"))

    def provoked(self, leaving: Hex) -> frozenset[str]:
        if self._is_safe:
            return frozenset()
        return frozenset(
            enemy.id
            for enemy in enemies_beside(self.scene, self.unit, leaving)
            if not self._zone(enemy).isdisjoint(self.hexes(leaving))
            and self.scene.distance(enemy, self.scene.post(self.unit, leaving)) <= 1
        )

    def _zone(self, enemy: Combatant) -> frozenset[Hex]:
        if enemy.id not in self._zones:
            self._zones[enemy.id] = frozenset(threatened_by(self.scene, enemy))
        return self._zones[enemy.id]

    def preview(self, path: Sequence[Hex]) -> Preview:
        preview = super().preview(path)
        provoked = {enemy for at in preview.provokes for enemy in self.provoked(at)}
        beside = enemies_beside(self.scene, self.unit, *preview.provokes)
        names = " and ".join(enemy.name for enemy in beside if enemy.id in provoked)
        notes = [f"Leaving a zone of control provokes a free attack from {names}."] if names else []
        if any(in_hazard(self.scene, replace(self.unit, at=at)) for at in path):
            notes.append(f"Each hazard hex entered deals {self.scene.rules(HouseRules).hazard_damage}.")
        return replace(preview, notes=(*notes, *preview.notes))


class StepGait(MoveGait):
    def __init__(self, scene: Scene[Sheet], unit: Combatant, to: Hex) -> None:
        super().__init__(scene, unit, max(_MIN_STEP_ALLOWANCE, speed_in_hexes(scene, unit)))
        self.to = to

    def provoked(self, leaving: Hex) -> frozenset[str]:
        match self.scene.rules(HouseRules).step_provokes:
            case "always":
                return super().provoked(leaving)
            case "within a zone":
                return super().provoked(leaving) & super().provoked(self.to)
        return frozenset()


class ResolveMove(Walk[Sheet], frozen=True, kw_only=True, tag="advance"):
    """`keeps_spare` leaves what the walk does not use for a door at its end."""

    allowance: int
    facing: int | None = None
    keeps_spare: bool = False

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> MoveGait:
        require_able(scene, unit)
        require_mobile(scene, unit)
        return MoveGait(scene, unit, self.allowance)

    def _is_standard(self, scene: Scene[Sheet], unit: Combatant, spent: int) -> bool:
        """A second move and a charge take the action."""
        return not (scene.rationed(unit) and unit.sheet.tally.acted)

    def reaction(self, unit: Combatant, enemy: Combatant) -> Step[Sheet]:
        return FreeAttack(unit=enemy.id, target=unit.id, cause="leaving")

    def entered(self, fight: Fight[Sheet], unit: Combatant) -> Step[Sheet] | None:
        return HazardDamage(unit=unit.id) if in_hazard(fight, unit) else None

    def finished(self, fight: Fight[Sheet], unit: Combatant, spent: int) -> None:
        if self.facing is not None:
            face(fight, unit, self.facing)
        if self.keeps_spare:
            update_turn(fight, unit, spare=max(0, self.allowance - spent))

    def _stopped_by_contact(self, fight: Fight[Sheet], unit: Combatant) -> None:
        if self.keeps_spare:
            update_turn(fight, unit, can_walk_on=True)


class ResolveStep(ResolveMove, frozen=True, tag="stepping"):
    def gait(self, scene: Scene[Sheet], unit: Combatant) -> MoveGait:
        return StepGait(scene, unit, self.path[0] if self.path else unit.at)

    def verb(self) -> str:
        return "steps"


def movement_left(scene: Scene[Sheet], unit: Combatant) -> int:
    return unit.sheet.tally.spare if is_mid_move(scene, unit) else speed_in_hexes(scene, unit)


def require_walk(scene: Scene[Sheet], unit: Combatant) -> None:
    require_mobile(scene, unit)
    if not is_mid_move(scene, unit):
        require_move(scene, unit)


def default_facing(scene: Scene[Sheet], unit: Combatant, path: Sequence[Hex]) -> int | None:
    """Towards an enemy beside the end of the path, or else the way that the unit was going."""
    if not path:
        return None
    before, end = (unit.at, *path)[-2:]
    onwards, arrived = facing_towards(before, end, unit.facing), replace(unit, at=end)
    for enemy in enemies_beside(scene, unit, end):
        if is_within_arms_reach(scene, arrived, enemy):
            return facing_towards(end, nearest_hex(scene, enemy, end), onwards)
    return onwards


class Move(Action[Sheet], frozen=True, tag="move"):
    """Without `facing`, the unit ends facing as it began."""

    path: Path
    facing: Direction | None = None

    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_walk(scene, unit)
        preview = MoveGait(scene, unit, movement_left(scene, unit)).preview(self.path)
        if scene.rationed(unit) and unit.sheet.tally.moved and not is_mid_move(scene, unit):
            preview = replace(preview, notes=(*preview.notes, "A second move takes the action."))
        if unit.at not in preview.provokes:
            return preview
        step = TakeStep(unit=self.unit, path=self.path[:1])
        if refusal_of(lambda: step.preview(scene)) or step.preview(scene).provokes:
            return preview
        return replace(preview, instead=(("Step one hex instead (safe)", step),))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        hexes, rationed = movement_left(fight, unit), fight.rationed(unit)
        if is_mid_move(fight, unit):
            update_turn(fight, unit, can_walk_on=False)
        else:
            spend_move(fight, unit)
        fight.then(
            ResolveMove(
                unit=unit.id, path=self.path, allowance=hexes, facing=self.facing, keeps_spare=rationed
            )
        )


class TakeStep(Action[Sheet], frozen=True, tag="step"):
    path: Path

    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_move(scene, unit)
        if len(self.path) != 1 or unit.at.distance(self.path[0]) != 1:
            raise Refusal("not_a_step", "A step is exactly one hex. To go further, move.")
        return StepGait(scene, unit, self.path[0]).preview(self.path)

    def perform(self, fight: Fight[Sheet]) -> None:
        spend_move(fight, fight.unit(self.unit))
        fight.then(ResolveStep(unit=self.unit, path=self.path, allowance=1))


class OneHex(Aiming[Sheet]):
    """The aiming for a step, which needs no search for a path."""

    kind = "path"

    def action(self, scene: Scene[Sheet], unit: Combatant, pick: Pick) -> TakeStep:
        return TakeStep(unit=unit.id, path=(pick.on_map(scene),))

    def picks(self, scene: Scene[Sheet], unit: Combatant) -> list[Pick]:
        return [Pick(hex=at) for at in self._open(scene, unit)]

    def overlays(self, scene: Scene[Sheet], unit: Combatant) -> list[Overlay]:
        return [Overlay(self._open(scene, unit), label="Can step here")]

    def _open(self, scene: Scene[Sheet], unit: Combatant) -> tuple[Hex, ...]:
        def is_open(at: Hex) -> bool:
            return refusal_of(lambda: StepGait(scene, unit, at).preview((at,))) is None

        return tuple(filter(is_open, unit.at.neighbours()))
