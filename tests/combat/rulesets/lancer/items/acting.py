"""Short ways to try the items that take, follow or give actions."""

from tests.combat.rulesets.lancer.fights import HIT
from tests.combat.rulesets.lancer.items.armed import foe
from tests.support.lancer_items import built, fight_of


def facing(*items, distance=4, target=None, others=None, **sheet):
    """A with the items, then any `others`, and B due east of A."""
    return fight_of(A=built(0, 0, *items, **sheet), **others or {}, B=foe(distance, **target or {}))


def use(fight, key, unit="A", dice=None, **fields):
    return fight.do("use", unit, ability=key, dice=HIT | (dice or {}), **fields)


def invade(fight, option, target="B", dice=None):
    return fight.do("attack", "A", weapon="Invade", option=option, target=target, dice=HIT | (dice or {}))


def statuses(fight, unit="B"):
    return set(fight.sheet(unit).statuses)
