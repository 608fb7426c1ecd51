"""Short ways to try the items that change attacks. A attacks B, and every weapon deals a flat 4 unless it says."""

from combat.abilities.queries.counters import counter_named
from combat.engine.scene import Scene
from tests.combat.rulesets.lancer.fights import gun, odds, shoot
from tests.support.lancer_items import built

CRITICAL = {"attack": [20], "accuracy": [1] * 4}
MISS = {"attack": [1], "accuracy": [1] * 4}
FAILS, PASSES = {"check": [1] * 4}, {"check": [20] * 4}


def arm(damage="4", /, **fields):
    kind = fields.pop("type", "")
    return gun(damage, **fields) | {"type": kind}


def blade(damage="4", /, **fields):
    return arm(damage, **{"name": "blade", "melee": True, "range": None} | fields)


def foe(q, r=0, *items, **sheet):
    return built(q, r, *items, side="enemies", **{"hp": 100} | sheet)


def ally(q, r=0, **sheet):
    return built(q, r, side="players", **sheet)


def swing(fight, **fields):
    return shoot(fight, weapon="blade", **fields)


def again(fight, unit="A", **fields):
    """A second attack in the turn, by Overcharge, for 1 heat."""
    fight.do("overcharge", unit)
    return shoot(fight, unit, **fields)


def use(fight, ability, **fields):
    return fight.do("use", "A", ability=ability, **fields)


def pick(fight, choice, dice=None):
    return fight.do("answer", choice=choice, dice=dice)


def accuracy(fight, *named, **fields):
    return odds(fight, *named, **fields).attack["modifier"]


def hurt(fight, unit="B"):
    return fight.sheet(unit).max_hp - fight.sheet(unit).hp


def counter(fight, name):
    return counter_named(Scene(fight.ruleset, fight.state), fight.unit("A"), name).now
