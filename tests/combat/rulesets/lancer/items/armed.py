"""Short ways to try one weapon."""

from tests.support.lancer_items import built, fight_of

CRITICAL = {"attack": [20] * 8}
FAILS = {"check": [1] * 8}
PASSES = {"check": [20] * 8}


def armed(weapon, *items, **sheet):
    return built(0, 0, *items, weapons=[weapon], **sheet)


def foe(q, r=0, **sheet):
    return built(q, r, **{"npc": {}, "hp": 40} | sheet)


def range_with(weapon, distance=5, **target):
    """A with the weapon, and B due east of it."""
    return fight_of(A=armed(weapon), B=foe(distance, **target))


def fitted(weapon, mod):
    return {"id": weapon, "abilities": [mod]}
