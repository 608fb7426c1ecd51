"""A game with bugs, which the GM sets off by dealing a chosen amount of damage."""

import time
from pathlib import Path

from tests.support.skirmish import Skirmish

RAISES, CANNOT_BE_SHOWN, HANGS = 101, 102, 103


class Faulty(Skirmish):
    def damage(self, fight, unit, amount, kind):
        if amount == RAISES:
            raise ZeroDivisionError("a bug in the rules")
        if amount == HANGS:
            # The server runs in the test's folder.
            Path("hanging").touch()
            while Path("hanging").exists():
                time.sleep(0.01)
        super().damage(fight, unit, amount, kind)

    def describe(self, unit, scene):
        if unit.sheet.hp == 3 - CANNOT_BE_SHOWN:
            raise ZeroDivisionError("a bug in a description")
        return super().describe(unit, scene)

    def budget(self, scene, unit):
        raise ZeroDivisionError("a bug in an answer")


RULESET = Faulty()
