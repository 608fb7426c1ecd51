"""Short ways to use the items that put something on the map."""

from tests.combat.rulesets.lancer.fights import gun
from tests.support.lancer_items import built, fight_of

FAIL, PASS = [1] * 8, [20] * 8


def foe(q, r=0, **sheet):
    return built(q, r, **{"npc": {}, "hp": 40, "weapons": [gun("4")]} | sheet)


def friend(q, r=0, **sheet):
    return built(q, r, **{"weapons": [gun("4")]} | sheet)


def field(*items, me=None, **others):
    """A has the items, at `[0, 0]`. With nobody else given, B is an enemy 4 hexes east."""
    return fight_of(A=built(0, 0, *items, **me or {}), **others or {"B": foe(4)})


def button(fight, label, unit="A"):
    """The id of the ability behind the first offer whose label starts so."""
    offers = fight.ask("offers", unit=unit).offers
    return next(each.ability for each in offers if each.ability and each.label.startswith(label))


def use(fight, label, unit="A", **fields):
    return fight.do("use", unit, ability=button(fight, label, unit), **fields)


def refusal(fight, label, unit="A", **fields):
    return fight.refusal("use", unit, ability=button(fight, label, unit), **fields)


def end(fight, count=1, **dice):
    for _ in range(count):
        fight.do("end_turn", dice=dice)


def walk(fight, unit, *path, **dice):
    return fight.do("move", unit, path=[at if isinstance(at, list) else [at, 0] for at in path], dice=dice)


def hp(fight, *units):
    return [fight.sheet(each).hp for each in units]


def areas(fight, *viewer):
    return [each.label.partition(".")[0] for each in fight.view(*viewer).areas if each.label]


def difficulty(fight, unit, target):
    report = fight.preview_of("attack", unit, weapon="gun", target=target, override=True)
    return -sum(each["value"] for each in report.attack["modifiers"])
