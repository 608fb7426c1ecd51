"""Streets and alleys round a square: roofs to climb, houses to enter, and barricades across the long views."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from random import Random

from combat.battlefields.builder import Sketch, middle_of, side_between
from combat.hexes.board import Theme
from combat.hexes.coords import Hex, grown

_FIRST_NAMES = ("Tanner", "Foundry", "Lantern", "Harbour", "Copper", "Mill", "Union", "Salt", "Station")
_LAST_NAMES = ("Square", "Street", "Row", "Quarter", "Cross", "Market")
_HOUSES = ("Bar", "Clinic", "Workshop", "Depot", "Bank", "Chapel", "Hostel", "Garage", "Store", "Office")
_THEMES: tuple[Theme, ...] = ("urban", "urban", "desert")
# Lots draw their use from this in turn, so that even a small town has each kind.
_USES = ("house", "solid", "solid", "park", "house", "solid", "ruin", "solid", "house", "solid", "yard")

Lot = tuple[range, range]


def draw_town(sketch: Sketch) -> None:
    chance, length, breadth = sketch.chance, sketch.length, sketch.breadth
    sketch.name = f"{chance.choice(_FIRST_NAMES)} {chance.choice(_LAST_NAMES)}"
    sketch.theme = chance.choice(_THEMES)
    main = breadth // 2 - 1 + chance.randint(-breadth // 10, breadth // 10)
    strips = [*_divided(chance, range(main), 9), *_divided(chance, range(main + 2, breadth), 9)]
    # Each strip has its own side streets, so that none gives a view across the whole town.
    blocks = [(alongs, strip) for strip in strips for alongs in _divided(chance, range(length), 11)]
    sketch.paint(list(sketch.cells), "road")
    for block in blocks:
        sketch.paint(sketch.block(*block), "clear")
    lots = [lot for block in blocks for lot in _lots(chance, block)]
    centre = sketch.at(length / 2, main)
    lots.sort(key=lambda lot: middle_of(sketch.block(*lot)).distance(centre))
    _square(sketch, sketch.block(*lots[0]))
    rest = chance.sample(lots[1:], len(lots) - 1)
    names = cycle(chance.sample(_HOUSES, len(_HOUSES)))
    for lot, use in zip(rest, cycle(_USES)):
        _build(sketch, sketch.block(*lot), use, names)
    sketch.camps = sketch.at(1, main), sketch.at(length - 2, main + 1)
    _street_fighting(sketch, main)


def _divided(chance: Random, span: range, longest: int) -> list[range]:
    """Parts of about equal size, with a gap of one between them."""
    count = -(-(len(span) + 1) // (longest + 1))
    step = (len(span) + 1) / count
    slack = 1 if step >= 6 else 0
    cuts = [span.start - 1 + round(step * index) + chance.randint(-slack, slack) for index in range(1, count)]
    return [range(start + 1, stop) for start, stop in pairwise([span.start - 1, *cuts, span.stop])]


def _lots(chance: Random, block: Lot) -> list[Lot]:
    alongs, acrosses = block
    return [(part, strip) for strip in _divided(chance, acrosses, 6) for part in _divided(chance, alongs, 6)]


def _square(sketch: Sketch, lot: list[Hex]) -> None:
    fountain = middle_of(lot)
    sketch.paint(lot, "road")
    sketch.paint([fountain], "water")
    stalls = [at for at in lot if at.distance(fountain) == 2]
    sketch.paint(sketch.some(stalls, len(stalls) / 3), "barricade")


def _build(sketch: Sketch, lot: list[Hex], use: str, names: Iterator[str]) -> None:
    chance = sketch.chance
    if use == "house" and len(lot) >= 9:
        _house(sketch, lot, next(names))
    elif use == "park":
        sketch.paint(sketch.some(lot, len(lot) * 0.65), "woods")
    elif use == "yard":
        sketch.paint(sketch.some(lot, len(lot) * 0.3), "barricade")
    elif use == "ruin":
        sketch.paint(sketch.some(lot, len(lot) * 0.7), "rough")
        fire = middle_of(lot)
        sketch.paint(sketch.some([at for at in fire.neighbours() if at in lot], 2), "smoke")
        sketch.paint([fire], "hazard")
        for inside, outside in sketch.enclose(lot):
            if inside.distance(lot[0]) > 2:
                del sketch.edges[side_between(inside, outside)]
    else:
        height = chance.choice((2, 2, 3, 5))
        sketch.paint(lot, "building", height)
        if len(lot) >= 16 and chance.random() < 0.6:
            # A low wing is the way up to the roof.
            corner = chance.choice([lot[0], lot[-1]])
            sketch.paint([at for at in lot if at.distance(corner) <= 2], "building", height // 2)


def _house(sketch: Sketch, floor: list[Hex], name: str) -> None:
    """The back door is far from the front one, so a house is a way through as well as a strongpoint."""
    walls = sketch.enclose(floor)
    on_street = [wall for wall in walls if sketch.cells[wall[1]].terrain == "road"]
    front = sketch.chance.choice(on_street or walls)
    back = max(walls, key=lambda wall: wall[1].distance(front[1]))
    sketch.edges[side_between(*front)] = sketch.chance.choice(["door", "open_door"])
    sketch.edges[side_between(*back)] = "door"
    sketch.name_place(floor, name)
    corners = [at for at in floor if at not in (front[0], back[0]) and at not in sketch.labels]
    sketch.paint(sketch.some(corners, len(floor) / 8), "barricade")


def _street_fighting(sketch: Sketch, main: int) -> None:
    chance = sketch.chance
    kept_open = sketch.doorways() | grown(sketch.camps, 2)
    # Smoke three deep hides the sides from each other at the start.
    middle = round(sketch.length * chance.uniform(0.4, 0.6))
    sketch.paint(sketch.block(range(middle - 1, middle + 2), range(main, main + 2)), "smoke")
    for index, along in enumerate(range(4, sketch.length - 4, 4)):
        across = main + index % 2
        wall = [sketch.at(along, across), sketch.at(along, across + (1 if index % 2 else -1))]
        if side_between(wall[0], wall[1]) in sketch.edges:
            wall.pop()
        sketch.paint([at for at in sketch.only(wall, "road", "clear") if at not in kept_open], "barricade")
    alleys = [
        at for at in sketch.only(sketch.cells, "clear") if at not in kept_open and at not in sketch.labels
    ]
    sketch.paint(sketch.some(alleys, len(alleys) / 22), "barricade")
