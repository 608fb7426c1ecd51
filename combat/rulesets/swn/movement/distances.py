"""Turning the sheet's metres into hexes (S3, S4)."""

import math

from combat.abilities.queries.standing import with_bonus
from combat.engine.scene import Scene
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def in_hexes(scene: Scene[Sheet], metres: float) -> int:
    """Whole hexes, rounded down (S4). The rounding first keeps 0.6 m on 0.2 m hexes at 3."""
    return math.floor(round(min(1e6, metres / scene.board.metres_per_hex), 6))


def speed_in_hexes(scene: Scene[Sheet], unit: Combatant, charging: bool = False) -> int:
    """The hexes in one move. Only a rate of 0, as a turret has, gives none."""
    rules = scene.rules(HouseRules)
    halved = rules.halve_movement and not (charging and rules.charge_at_full_rate)
    rate = with_bonus(scene, unit, "speed", unit.sheet.move) if unit.sheet.move else 0
    crawls = "prone" in unit.sheet.statuses
    return max(1, in_hexes(scene, rate / (2 if halved else 1) / (2 if crawls else 1))) if rate else 0
