"""Short ways to describe Lancer fights."""

from tests.support.fights import scenario

GUN = {"name": "gun", "range": 10, "damage": {"kinetic": "1d6"}}
BLADE = {"name": "blade", "melee": True, "damage": {"kinetic": "1d6"}}
HIT = {"attack": [15] * 8}
MISS = {"attack": [1] * 8}


def lancer(drawing=None, **fields):
    """A capital that is not described is a plain mech that declines its reactions."""
    plain = {letter: mech() for letter in drawing or "" if letter.isupper()}
    return scenario(drawing, ruleset="lancer", **plain | fields)


def mech(q=None, r=0, *, orders="never", facing=0, altitude=0, hidden=False, **sheet):
    """A unit that declines its reactions. Without `q`, the drawing says where it is."""
    place = {} if q is None else {"at": [q, r]}
    return place | {
        "orders": orders,
        "facing": facing,
        "altitude": altitude,
        "hidden": hidden,
        "sheet": sheet,
    }


def gun(damage=None, /, **fields):
    """Fields that are not a weapon's own are its tags."""
    own = ("name", "range", "threat", "melee", "size", "mount", "profiles", "on_hit", "pattern")
    tags = {name: value for name, value in fields.items() if name not in own}
    weapon = GUN | {name: value for name, value in fields.items() if name in own} | {"tags": tags}
    if damage is not None:
        weapon["damage"] = damage if isinstance(damage, dict) else {"kinetic": damage}
    return weapon


def area(shape, size, reach=None, damage=None, **fields):
    return gun(damage, pattern={"shape": shape, "size": size}, range=reach, **fields)


def duel(weapon=GUN, *, distance=5, turns="free", attacker=None, **target):
    """A at `[0, 0]` with the weapon, and B due east of it."""
    sheet = {"weapons": [weapon]} | (attacker or {})
    return lancer(turns=turns, A=mech(0, **sheet), B=mech(distance, **target))


def in_turns(**units):
    return lancer(turns=[name for name in units if name.isupper()], **units)


def shoot(fight, unit="A", target="B", weapon="gun", dice=None, **fields):
    return fight.do("attack", unit, weapon=weapon, target=target, dice=HIT | (dice or {}), **fields)


def odds(fight, unit="A", target="B", weapon="gun", **fields):
    return fight.preview_of("attack", unit, weapon=weapon, target=target, **fields)


def no_shot(fight, unit="A", target="B", weapon="gun", **fields):
    return fight.refusal("attack", unit, weapon=weapon, target=target, **fields)


def targets(report):
    return [attack["target"] for attack in report["attacks"]]


def row(first, last, r=0):
    step = 1 if last >= first else -1
    return [[q, r] for q in range(first, last + step, step)]


def end_turns(fight, count):
    for _ in range(count):
        fight.do("end_turn")


def offered(fight, unit="A"):
    return {offer.id: offer for offer in fight.ask("offers", unit=unit).offers}
