"""Fights in which B, who has the items, is attacked by A."""

from tests.combat.rulesets.lancer.fights import BLADE, gun, shoot
from tests.support.lancer_items import built, fight_of

WEAPONS = [gun("8"), BLADE | {"damage": {"kinetic": "8"}}]
# Enough to cost a Structure or a Stress, with a check that only impairs.
GLANCING = {"check": [6] * 4}


def facing(*items, distance=4, weapons=WEAPONS, others=None, turns="free", **sheet):
    units = {"A": built(0, weapons=weapons), "B": built(distance, 0, *items, **sheet)}
    return fight_of(turns, **units | (others or {}))


def b_first(*items, others=None, **fields):
    return facing(*items, others=others, turns=["B", "A", *(others or ())], **fields)


def loss(fight, target="B", unit="A", **fields):
    """The HP that one attack costs its target."""
    before = fight.sheet(target).hp
    shoot(fight, unit, target, **fields)
    return before - fight.sheet(target).hp


def accuracy(fight, target="B", unit="A", weapon="gun"):
    return fight.preview_of("attack", unit, weapon=weapon, target=target).attack["modifier"]


def passes(fight, skill, face, unit="B", against=10):
    """Any Accuracy or Difficulty is worth 3."""
    report = fight.do("check", unit, skill=skill, against=against, dice={"check": [face], "accuracy": [3, 3]})
    return report["checks"][0]["passed"]


def forcing(*failed, save="hull", cost="quick", half=False):
    """The ability Force, which calls for a save."""
    return {
        "name": "Force",
        "use": {"kind": "activated", "cost": cost},
        "choose": [{"kind": "units"}],
        "do": [{"kind": "save", "save": save, "failed": list(failed), "half": half}],
    }


def force(fight, face, unit="A", target="B"):
    return fight.do("use", unit, ability="Force", target=target, dice={"check": [face], "accuracy": [3]})


def use(fight, key, unit="B", **fields):
    return fight.do("use", unit, ability=key, **fields)
