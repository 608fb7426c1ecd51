"""Streets and alleys round a square: roofs to climb, houses to enter, and barricades across the long views."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from random import Random

from combat.battlefields.builder import MapBuilder, middle_of, side_between
from combat.hexes.board import Theme
from combat.hexes.coords import Hex, grown

_FIRST_NAMES = ("Tanner", "Foundry", "Lantern", "Harbour", "Copper", "Mill", "Union", "Salt", "Station")
_LAST_NAMES = ("Square", "Street", "Row", "Quarter", "Cross", "Market")
_HOUSES = ("Bar", "Clinic", "Workshop", "Depot", "Bank", "Chapel", "Hostel", "Garage", "Store", "Office")
_THEMES: tuple[Theme, ...] = ("urban", "urban", "desert")
# Lots draw their use from this in turn, so that even a small town has each kind.
_USES = ("house", "solid", "solid", "park", "house", "solid", "ruin", "solid", "house", "solid", "yard")

Lot = tuple[range, range]


def draw_town(builder: MapBuilder) -> None:
    chance, length, breadth = builder.chance, builder.length, builder.breadth
    builder.name = f"{chance.choice(_FIRST_NAMES)} {chance.choice(_LAST_NAMES)}"
    builder.theme = chance.choice(_THEMES)
    main = breadth // 2 - 1 + chance.randint(-breadth // 10, breadth // 10)
    strips = [*_divided(chance, range(main), 9), *_divided(chance, range(main + 2, breadth), 9)]
    # Each strip has its own side streets, so that none gives a view across the whole town.
    blocks = [(alongs, strip) for strip in strips for alongs in _divided(chance, range(length), 11)]
    builder.paint(list(builder.cells), "road")
    for block in blocks:
        builder.paint(builder.block(*block), "clear")
    lots = [lot for block in blocks for lot in _lots(chance, block)]
    centre = builder.at(length / 2, main)
    lots.sort(key=lambda lot: middle_of(builder.block(*lot)).distance(centre))
    _square(builder, builder.block(*lots[0]))
    rest = chance.sample(lots[1:], len(lots) - 1)
    names = cycle(chance.sample(_HOUSES, len(_HOUSES)))
    for lot, use in zip(rest, cycle(_USES)):
        _build(builder, builder.block(*lot), use, names)
    builder.start_centres = builder.at(1, main), builder.at(length - 2, main + 1)
    _barricades(builder, main)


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


def _square(builder: MapBuilder, lot: list[Hex]) -> None:
    fountain = middle_of(lot)
    builder.paint(lot, "road")
    builder.paint([fountain], "water")
    stalls = [at for at in lot if at.distance(fountain) == 2]
    builder.paint(builder.some(stalls, len(stalls) / 3), "barricade")


def _build(builder: MapBuilder, lot: list[Hex], use: str, names: Iterator[str]) -> None:
    chance = builder.chance
    if use == "house" and len(lot) >= 9:
        _house(builder, lot, next(names))
    elif use == "park":
        builder.paint(builder.some(lot, len(lot) * 0.65), "woods")
    elif use == "yard":
        builder.paint(builder.some(lot, len(lot) * 0.3), "barricade")
    elif use == "ruin":
        builder.paint(builder.some(lot, len(lot) * 0.7), "rough")
        fire = middle_of(lot)
        builder.paint(builder.some([at for at in fire.neighbours() if at in lot], 2), "smoke")
        builder.paint([fire], "hazard")
        for inside, outside in builder.enclose(lot):
            if inside.distance(lot[0]) > 2:
                del builder.edges[side_between(inside, outside)]
    else:
        height = chance.choice((2, 2, 3, 5))
        builder.paint(lot, "building", height)
        if len(lot) >= 16 and chance.random() < 0.6:
            # A low wing is the way up to the roof.
            corner = chance.choice([lot[0], lot[-1]])
            builder.paint([at for at in lot if at.distance(corner) <= 2], "building", height // 2)


def _house(builder: MapBuilder, floor: list[Hex], name: str) -> None:
    """The back door is far from the front one, so a house is a way through as well as a strongpoint."""
    walls = builder.enclose(floor)
    on_street = [wall for wall in walls if builder.cells[wall[1]].terrain == "road"]
    front = builder.chance.choice(on_street or walls)
    back = max(walls, key=lambda wall: wall[1].distance(front[1]))
    builder.edges[side_between(*front)] = builder.chance.choice(["door", "open_door"])
    builder.edges[side_between(*back)] = "door"
    builder.name_place(floor, name)
    corners = [at for at in floor if at not in (front[0], back[0]) and at not in builder.labels]
    builder.paint(builder.some(corners, len(floor) / 8), "barricade")


def _barricades(builder: MapBuilder, main: int) -> None:
    chance = builder.chance
    kept_open = builder.doorways() | grown(builder.start_centres, 2)
    # Smoke three deep hides the sides from each other at the start.
    middle = round(builder.length * chance.uniform(0.4, 0.6))
    builder.paint(builder.block(range(middle - 1, middle + 2), range(main, main + 2)), "smoke")
    for index, along in enumerate(range(4, builder.length - 4, 4)):
        across = main + index % 2
        wall = [builder.at(along, across), builder.at(along, across + (1 if index % 2 else -1))]
        if side_between(wall[0], wall[1]) in builder.edges:
            wall.pop()
        builder.paint([at for at in builder.only(wall, "road", "clear") if at not in kept_open], "barricade")
    alleys = [
        at for at in builder.only(builder.cells, "clear") if at not in kept_open and at not in builder.labels
    ]
    builder.paint(builder.some(alleys, len(alleys) / 22), "barricade")
