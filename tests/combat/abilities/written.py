"""Short ways to write abilities, and a Lancer fight to try them in."""

from tests.combat.rulesets.lancer.fights import gun, lancer, mech


def part(kind, **fields):
    return {"kind": kind} | fields


def modify(stat, amount=1):
    return part("modify", stat=stat, amount=amount)


def damage(amount, to="target"):
    return part("damage", amount=amount, to=to)


def passive(*do, name="It", affects="me", within=None, **fields):
    return {"name": name, "use": part("passive", affects=affects, within=within), "do": do} | fields


def action(*do, name="It", cost="free", choose=(), **fields):
    return {"name": name, "use": part("activated", cost=cost), "choose": choose, "do": do} | fields


def on(event, *do, name="It", whose="me", within=None, optional=False, cost="", **fields):
    use = part("triggered", on=event, whose=whose, within=within, optional=optional, cost=cost)
    return {"name": name, "use": use, "do": do} | fields


def armed(q, r=0, *abilities, ability_orders="ask", **sheet):
    """It deals 4 and has 30 HP. It never takes Overwatch or Braces."""
    unit = mech(q, r, **{"hp": 30, "weapons": [gun("4")], "abilities": abilities} | sheet)
    return unit | {"ability_orders": ability_orders}


def duel(mine=(), theirs=(), *, turns=("A", "B"), ability_orders="ask", **fields):
    """A is the players', and B is 5 hexes east."""
    a, b = (
        armed(0, 0, *mine, ability_orders=ability_orders),
        armed(5, 0, *theirs, ability_orders=ability_orders),
    )
    order = turns if isinstance(turns, str) else [*turns, *(name for name in fields if name.isupper())]
    return lancer(turns=order, A=a, B=b, **fields)


def choices(report):
    return [choice["label"] for choice in report["prompt"]["choices"]]


def counter(fight, unit, name):
    return next(each.value for each in fight.view().units[unit].card.meters if each.label == name)


def badges(fight, unit, *actor):
    return {each.label: each for each in fight.view(*actor).units[unit].card.badges}
