"""Take a game's rests without a campaign."""

from combat.engine.rests import rests_of, taken

DEAD = {
    "swn": {"hp": 0, "statuses": ["dead"]},
    "lancer": {"hp": 0, "meltdown": 0, "statuses": ["destroyed"]},
    "mecha": {"scale": "human", "locations": {"head": {"kills": 0, "max_kills": 6}}},
}


def rest_named(game, kind):
    return next(rest for rest in rests_of(game, by_gm=True) if rest.id == kind)


def rested(game, kind, sheet, chosen=None, *, by_gm=True):
    """`sheet` may be as a person writes it."""
    sheet = game.read_sheet(sheet) if isinstance(sheet, dict) else sheet
    return taken(game, rest_named(game, kind), sheet, chosen or {}, by_gm)


def suggested(game, kind, sheet):
    options = rest_named(game, kind).options(sheet)
    return {option.id: option.suggested for option in options if option.suggested}
