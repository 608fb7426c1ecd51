"""Falling and dangerous terrain."""

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.conditions import can_fly
from combat.rulesets.lancer.damage.taking import deal_damage
from combat.rulesets.lancer.movement.grapples import is_held
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

DANGEROUS_TERRAIN_DAMAGE = 5


def fall_damage(levels: int) -> int:
    return min(9, max(0, levels) // 3 * 3)


def ground_level(scene: Scene[Sheet], hexes: tuple[Hex, ...]) -> int:
    skyline = scene.board.skyline
    return max((skyline[at][0] for at in hexes if at in skyline), default=0)


def is_dangerous(scene: Scene[Sheet], hexes: tuple[Hex, ...]) -> bool:
    return any((cell := scene.cell(at)) and cell.terrain == "hazard" for at in hexes)


class Fall(Step[Sheet], frozen=True, tag="fall"):
    """A fall from a ledge `levels` high or, if that is 0, out of the air when the unit cannot stay there."""

    levels: int = 0

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        levels = self.levels or (0 if can_fly(unit) and not is_held(fight, unit) else unit.altitude)
        if levels and not unit.sheet.destroyed:
            fight.tell(fight.update(unit, altitude=0), " falls.", tone="warn")
            if amount := fall_damage(levels):
                deal_damage(fight, unit, {"kinetic": amount}, ap=True, cause="the fall")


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
            or can_fly(unit)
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
