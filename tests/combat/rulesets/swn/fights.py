"""Units and fights for the Stars Without Number tests."""

from tests.support.fights import scenario

TRAINED = {"melee": 0, "primitive": 0, "projectile": 0, "energy": 0, "gunnery": 0}
MISS = {"attack": [1]}
UNIT_FIELDS = ("facing", "orders", "ability_orders", "hidden", "altitude")


def unit(at, *weapons, skills=None, **fields):
    """Trained to level 0 in every weapon, with 50 HP. A skill set to None is untrained."""
    levels = {name: level for name, level in (TRAINED | (skills or {})).items() if level is not None}
    placed = {name: fields.pop(name) for name in UNIT_FIELDS if name in fields}
    return {"at": at, "sheet": {"hp": 50, "weapons": weapons, "skills": levels} | fields} | placed


def guard(at=(0, 0), level=1, **fields):
    """Holds a zone with a monoblade. At the origin, that zone is [1, 0], [1, -1] and [0, 1]."""
    return unit(at, "monoblade", skills={"melee": level}, **fields)


def fight(turns="free", hexes=None, metres=2, edges=(), **fields):
    """`turns` may be a string of unit ids, and `hexes` maps a hex to its terrain or its cell."""
    changes = [
        {"at": at} | ({"terrain": cell} if isinstance(cell, str) else cell)
        for at, cell in (hexes or {}).items()
    ]
    order = turns if turns in ("free", None) else list(turns)
    ground = {"hexes": changes, "metres_per_hex": metres, "edges": edges}
    return scenario(ruleset="swn", turns=order, map=ground, **fields)


def east(first, last):
    return [[q, 0] for q in range(first, last + 1)]


def attack(table, weapon, dice=MISS, by="A", target="B", **fields):
    return table.do("attack", by, weapon=weapon, target=target, dice=dice, **fields)


def aim(table, weapon, by="A", target="B", **fields):
    return table.preview_of("attack", by, weapon=weapon, target=target, **fields)


def refused_attack(table, weapon, **fields):
    return table.refusal("attack", "A", weapon=weapon, target="B", **fields)


def damage(table, weapon, *faces, **fields):
    return attack(table, weapon, {"attack": [20], "damage": faces}, **fields).attack["damage"]


def end_turns(table, count=2):
    for _ in range(count):
        table.do("end_turn")


def offers(table, unit_id="A"):
    return {offer.id: offer for offer in table.ask("offers", unit=unit_id).offers}
