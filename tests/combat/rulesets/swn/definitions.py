"""Short ways to write the parts of an ability."""


def part(kind, **fields):
    return {"kind": kind} | fields


def modify(stat, amount):
    return part("modify", stat=stat, amount=amount)


def grant(trait):
    return part("grant", trait=trait)


def using(word):
    return part("using", word=word)


def passive(*effects, name="Knack", **fields):
    return {"name": name, "do": effects} | fields


def triggered(on, *effects, name="Knack", use=None, **fields):
    return {"name": name, "use": part("triggered", on=on) | (use or {}), "do": effects} | fields


def activated(cost, *effects, name="Knack", **fields):
    return {"name": name, "use": part("activated", cost=cost), "do": effects} | fields


def counter(table, unit_id, name):
    return next(each.value for each in table.view().units[unit_id].card.meters if each.label == name)
