"""How much of the game the autopilot plays."""

from enum import StrEnum


class Policy(StrEnum):
    """The attack-only policy is the yardstick of the benchmark.

    It moves, chooses weapons and targets, calls shots and takes free attacks just as the full one does. It uses no
    ability that it could decline, and gives no thought to objectives, heat, ammunition or the wounded.
    """

    FULL = "full"
    ATTACK_ONLY = "attack-only"
