"""Falling and dangerous terrain."""

from msgspec.structs import replace

from combat.abilities.queries.standing import granted
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.conditions import untouchable_by
from combat.rulesets.lancer.damage.taking import deal_damage, fall, fall_damage
from combat.rulesets.lancer.movement.flight import flight_of, highest_hold, hovers
from combat.rulesets.lancer.movement.grapples import is_held
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

DANGEROUS_TERRAIN_DAMAGE = 5


def ground_level(scene: Scene[Sheet], hexes: tuple[Hex, ...]) -> int:
    skyline = scene.board.skyline
    return max((skyline[at][0] for at in hexes if at in skyline), default=0)


def is_dangerous(scene: Scene[Sheet], hexes: tuple[Hex, ...]) -> bool:
    return any(scene.board.is_usual_hazard(scene.cell(at)) for at in hexes)


def _is_held_up(scene: Scene[Sheet], unit: Combatant) -> bool:
    return bool(unit.sheet.riding) or unit.altitude <= highest_hold(scene, unit)


class Fall(Step[Sheet], frozen=True, tag="fall"):
    """A fall from a ledge `levels` high or, if that is 0, out of the air when the unit cannot stay there."""

    levels: int = 0

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        stays = (
            unit.altitude
            and not is_held(fight, unit)
            and (flight_of(fight, unit) or _is_held_up(fight, unit))
        )
        levels = self.levels or (0 if stays else unit.altitude)
        if levels and not unit.sheet.destroyed and untouchable_by(unit) not in ("absent", "in_stasis"):
            fall(fight, unit, levels)


class Stall(Step[Sheet], frozen=True, tag="stall"):
    """A flier that cannot hover, and has not moved in its turn, falls as that ends."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.altitude and not (
            unit.sheet.turn.travelled or hovers(fight, unit) or _is_held_up(fight, unit)
        ):
            fight.then(Fall(unit=unit.id, levels=unit.altitude))


class DangerousTerrain(Step[Sheet], frozen=True, tag="danger"):
    """The Engineering check, once a round, for a unit that stands in dangerous terrain or has `crossed` it."""

    crossed: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        inside = self.crossed or is_dangerous(fight, fight.hexes(unit))
        if (
            not inside
            or unit.sheet.destroyed
            or unit.sheet.round.endangered
            or unit.altitude
            or flight_of(fight, unit) == "fly"
            or untouchable_by(unit)
            or granted(fight, unit, "ignores_dangerous_terrain")
        ):
            return
        fight.write(unit, round=replace(unit.sheet.round, endangered=True))
        run_now(fight, TerrainCheck.of(unit, "engineering", "in dangerous terrain"))


class TerrainCheck(RollCheck, frozen=True, tag="terrain_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if not passed:
            deal_damage(fight, unit, {"energy": DANGEROUS_TERRAIN_DAMAGE}, cause="dangerous terrain")


class EnterTerrain(Step[Sheet], frozen=True, tag="stumble"):
    drop: int

    def run(self, fight: Fight[Sheet]) -> None:
        if fall_damage(self.drop):
            fight.then(Fall(unit=self.unit, levels=self.drop))
        fight.then(DangerousTerrain(unit=self.unit))
