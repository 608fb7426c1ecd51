"""Turning the sheet's metres into hexes (S3, S4)."""

import math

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
    return max(1, in_hexes(scene, unit.sheet.move / (2 if halved else 1))) if unit.sheet.move else 0
