"""A game with bugs, which the GM sets off by dealing a chosen amount of damage."""

import time
import uuid
from pathlib import Path

from combat.work import checkpoint
from tests.support.skirmish import Skirmish

RAISES, CANNOT_BE_SHOWN, HANGS, SEARCHES = 101, 102, 103, 104
# A question about a unit of one of these names does the same.
HANGING, SEARCHING = "Hanging", "Searching"


def hang():
    """Until the file is removed. The server runs in the test's folder."""
    Path("hanging").touch()
    while Path("hanging").exists():
        time.sleep(0.01)


def search():
    """Until the work is stopped, with a file for as long as it runs. It sleeps, so its budget lasts."""
    (running := Path(f"{uuid.uuid4().hex}.searching")).touch()
    try:
        while True:
            time.sleep(0.001)
            checkpoint()
    finally:
        running.unlink()


class Faulty(Skirmish):
    def damage(self, fight, unit, amount, kind):
        if amount == RAISES:
            raise ZeroDivisionError("a bug in the rules")
        if amount == HANGS:
            hang()
        while amount == SEARCHES:
            checkpoint()
        super().damage(fight, unit, amount, kind)

    def describe(self, unit, scene):
        if unit.sheet.hp == 3 - CANNOT_BE_SHOWN:
            raise ZeroDivisionError("a bug in a description")
        return super().describe(unit, scene)

    def overlays(self, scene, unit):
        if unit.name == HANGING:
            hang()
        if unit.name == SEARCHING:
            search()
        while unit.sheet.hp == SEARCHES:
            checkpoint()
        return ()

    def budget(self, scene, unit):
        raise ZeroDivisionError("a bug in an answer")


RULESET = Faulty()
