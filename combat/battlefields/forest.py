"""Woods and clearings, with a stream between the sides, hills to take and ruins to hold."""

from combat.battlefields.builder import MapBuilder, highest, side_between
from combat.battlefields.routes import route
from combat.hexes.coords import Hex, grown

_FIRST_NAMES = ("Alder", "Crow", "Thorn", "Wolf", "Bracken", "Heron", "Elder", "Fox", "Ash", "Rook")
_LAST_NAMES = ("Wood", "Ford", "Hollow", "Crossing", "Vale", "Brook")
_RUINS = ("Ruined chapel", "Old mill", "Watchpost", "Burnt lodge", "Shrine")
_HEXES_TO_A_RUIN = 550
_HEXES_TO_A_STREAM = 45


def draw_forest(builder: MapBuilder) -> None:
    chance, length, breadth = builder.chance, builder.length, builder.breadth
    builder.name = f"{chance.choice(_FIRST_NAMES)} {chance.choice(_LAST_NAMES)}"
    ends = [breadth * chance.uniform(0.25, 0.75) for _ in range(2)]
    builder.start_centres = builder.at(2, ends[0]), builder.at(length - 3, ends[1])
    streams = _streams(builder)
    _hills(builder, streams)
    track = _tracks(builder, builder.at(0, ends[0]), builder.at(length - 1, ends[1]))
    kept_open = set(grown(builder.start_centres, 2))
    for _ in range(max(1, len(builder.cells) // _HEXES_TO_A_RUIN)):
        kept_open |= _ruin(builder, kept_open)
    _trees(builder, kept_open)
    verges = builder.only(sorted(grown(track, 2) - kept_open), "clear")
    meadows = [
        at for at in builder.cells if at not in kept_open and len(builder.only(at.within(1), "clear")) == 7
    ]
    for log in builder.some(verges, len(track) / 12) + builder.some(meadows, len(meadows) / 22):
        builder.paint(builder.only([log, log.step(chance.randrange(6))], "clear"), "barricade")


def _streams(builder: MapBuilder) -> list[Hex]:
    chance, count = builder.chance, max(1, builder.length // _HEXES_TO_A_STREAM)
    bends = builder.noise(3.5)
    water = []
    for index in range(count):
        reach = builder.length / count
        source, turn, mouth = (
            builder.at(reach * (index + chance.uniform(0.35, 0.65)), across)
            for across in (0, builder.breadth / 2, builder.breadth - 1)
        )
        for start, end in ((source, turn), (turn, mouth)):
            water += route(builder, start, end, lambda at: 9 * bends[at] ** 2)
    for pool in builder.some(water, len(water) / 25):
        water += [*pool.within(1), *pool.step(chance.randrange(6)).within(1)]
    builder.paint(water, "water")
    return water


def _hills(builder: MapBuilder, water: list[Hex]) -> None:
    """Each level lies inside the one below, so there are no cliffs."""
    broad, fine = builder.noise(8), builder.noise(4)
    valley = grown(water, 1)
    heights = {at: broad[at] + fine[at] / 3 for at in builder.cells if at not in valley}
    below = set(builder.cells)
    for level, share in enumerate((0.5, 0.24, 0.08), 1):
        ground = {at for at in highest(heights, share) if below.issuperset(builder.beside(at))}
        below = {at for at in ground if len(ground.intersection(at.neighbours())) > 1}
        builder.level(below, level)


def _tracks(builder: MapBuilder, start: Hex, end: Hex) -> list[Hex]:
    bends = builder.noise(4)

    def extra_cost(at: Hex) -> float:
        cell = builder.cells[at]
        by_the_edge = len(builder.beside(at)) < 6
        return 4 * bends[at] + cell.elevation + 12 * (cell.terrain == "water") + 6 * by_the_edge

    track = route(builder, start, end, extra_cost)
    forks = track[len(track) // 5 : -len(track) // 5]
    for fork in builder.some(forks, max(1, builder.length / 30)):
        along, across = builder.place(fork)
        far_side = 0 if across > builder.breadth * builder.chance.uniform(0.3, 0.7) else builder.breadth - 1
        branch = route(builder, builder.at(along, far_side), fork, extra_cost)
        near_track = grown(track, 1)
        track += branch[: next(index for index, at in enumerate(branch) if at in near_track) + 1]
    builder.paint(track, "road")
    return track


def _ruin(builder: MapBuilder, taken: set[Hex]) -> frozenset[Hex]:
    """Returns the clearing that it stands in, which is empty if there was no room."""
    chance = builder.chance
    for _ in range(60):
        corner = builder.at(builder.length * chance.uniform(0.2, 0.8), chance.uniform(2, builder.breadth - 2))
        floor = sorted(grown([corner, corner.step(chance.randrange(6))], 1))
        yard = grown(floor, 1)
        if yard & taken or len(builder.only(yard, "clear")) < len(yard):
            continue
        if len({builder.cells[at].elevation for at in floor}) > 1:
            continue
        walls = builder.enclose(floor)
        for _, outside in chance.sample(walls, 3):
            builder.paint([outside], "rough")
            for inside in outside.neighbours():
                builder.edges.pop(side_between(inside, outside), None)
        builder.name_place(floor, chance.choice(_RUINS))
        return yard
    return frozenset()


def _trees(builder: MapBuilder, kept_open: set[Hex]) -> None:
    stands, stones = builder.noise(3.2), builder.noise(2.5)
    ground = [at for at in builder.only(builder.cells, "clear") if at not in kept_open]
    builder.paint(highest({at: stands[at] + builder.chance.random() / 4 for at in ground}, 0.42), "woods")
    ground = builder.only(ground, "clear")
    builder.paint(highest({at: stones[at] + builder.cells[at].elevation / 8 for at in ground}, 0.09), "rough")
    builder.paint(builder.some(builder.only(ground, "clear"), len(ground) / 30), "woods")
