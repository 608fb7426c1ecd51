"""Woods and clearings, with a stream between the sides, hills to take and ruins to hold."""

from combat.battlefields.builder import Sketch, highest, side_between
from combat.battlefields.routes import route
from combat.hexes.coords import Hex, grown

_FIRST_NAMES = ("Alder", "Crow", "Thorn", "Wolf", "Bracken", "Heron", "Elder", "Fox", "Ash", "Rook")
_LAST_NAMES = ("Wood", "Ford", "Hollow", "Crossing", "Vale", "Brook")
_RUINS = ("Ruined chapel", "Old mill", "Watchpost", "Burnt lodge", "Shrine")
_HEXES_TO_A_RUIN = 550
_HEXES_TO_A_STREAM = 45


def draw_forest(sketch: Sketch) -> None:
    chance, length, breadth = sketch.chance, sketch.length, sketch.breadth
    sketch.name = f"{chance.choice(_FIRST_NAMES)} {chance.choice(_LAST_NAMES)}"
    ends = [breadth * chance.uniform(0.25, 0.75) for _ in range(2)]
    sketch.camps = sketch.at(2, ends[0]), sketch.at(length - 3, ends[1])
    streams = _streams(sketch)
    _hills(sketch, streams)
    track = _tracks(sketch, sketch.at(0, ends[0]), sketch.at(length - 1, ends[1]))
    kept_open = set(grown(sketch.camps, 2))
    for _ in range(max(1, len(sketch.cells) // _HEXES_TO_A_RUIN)):
        kept_open |= _ruin(sketch, kept_open)
    _trees(sketch, kept_open)
    verges = sketch.only(sorted(grown(track, 2) - kept_open), "clear")
    meadows = [
        at for at in sketch.cells if at not in kept_open and len(sketch.only(at.within(1), "clear")) == 7
    ]
    for log in sketch.some(verges, len(track) / 12) + sketch.some(meadows, len(meadows) / 22):
        sketch.paint(sketch.only([log, log.step(chance.randrange(6))], "clear"), "barricade")


def _streams(sketch: Sketch) -> list[Hex]:
    chance, count = sketch.chance, max(1, sketch.length // _HEXES_TO_A_STREAM)
    bends = sketch.noise(3.5)
    water = []
    for index in range(count):
        reach = sketch.length / count
        source, turn, mouth = (
            sketch.at(reach * (index + chance.uniform(0.35, 0.65)), across)
            for across in (0, sketch.breadth / 2, sketch.breadth - 1)
        )
        for start, end in ((source, turn), (turn, mouth)):
            water += route(sketch, start, end, lambda at: 9 * bends[at] ** 2)
    for pool in sketch.some(water, len(water) / 25):
        water += [*pool.within(1), *pool.step(chance.randrange(6)).within(1)]
    sketch.paint(water, "water")
    return water


def _hills(sketch: Sketch, water: list[Hex]) -> None:
    """Each level lies inside the one below, so there are no cliffs."""
    broad, fine = sketch.noise(8), sketch.noise(4)
    valley = grown(water, 1)
    heights = {at: broad[at] + fine[at] / 3 for at in sketch.cells if at not in valley}
    below = set(sketch.cells)
    for level, share in enumerate((0.5, 0.24, 0.08), 1):
        ground = {at for at in highest(heights, share) if below.issuperset(sketch.beside(at))}
        below = {at for at in ground if len(ground.intersection(at.neighbours())) > 1}
        sketch.level(below, level)


def _tracks(sketch: Sketch, start: Hex, end: Hex) -> list[Hex]:
    bends = sketch.noise(4)

    def toll(at: Hex) -> float:
        cell = sketch.cells[at]
        by_the_edge = len(sketch.beside(at)) < 6
        return 4 * bends[at] + cell.elevation + 12 * (cell.terrain == "water") + 6 * by_the_edge

    track = route(sketch, start, end, toll)
    forks = track[len(track) // 5 : -len(track) // 5]
    for fork in sketch.some(forks, max(1, sketch.length / 30)):
        along, across = sketch.place(fork)
        far_side = 0 if across > sketch.breadth * sketch.chance.uniform(0.3, 0.7) else sketch.breadth - 1
        branch = route(sketch, sketch.at(along, far_side), fork, toll)
        near_track = grown(track, 1)
        track += branch[: next(index for index, at in enumerate(branch) if at in near_track) + 1]
    sketch.paint(track, "road")
    return track


def _ruin(sketch: Sketch, taken: set[Hex]) -> frozenset[Hex]:
    """Returns the clearing that it stands in, which is empty if there was no room."""
    chance = sketch.chance
    for _ in range(60):
        corner = sketch.at(sketch.length * chance.uniform(0.2, 0.8), chance.uniform(2, sketch.breadth - 2))
        floor = sorted(grown([corner, corner.step(chance.randrange(6))], 1))
        yard = grown(floor, 1)
        if yard & taken or len(sketch.only(yard, "clear")) < len(yard):
            continue
        if len({sketch.cells[at].elevation for at in floor}) > 1:
            continue
        walls = sketch.enclose(floor)
        for _, outside in chance.sample(walls, 3):
            sketch.paint([outside], "rough")
            for inside in outside.neighbours():
                sketch.edges.pop(side_between(inside, outside), None)
        sketch.name_place(floor, chance.choice(_RUINS))
        return yard
    return frozenset()


def _trees(sketch: Sketch, kept_open: set[Hex]) -> None:
    stands, stones = sketch.noise(3.2), sketch.noise(2.5)
    ground = [at for at in sketch.only(sketch.cells, "clear") if at not in kept_open]
    sketch.paint(highest({at: stands[at] + sketch.chance.random() / 4 for at in ground}, 0.42), "woods")
    ground = sketch.only(ground, "clear")
    sketch.paint(highest({at: stones[at] + sketch.cells[at].elevation / 8 for at in ground}, 0.09), "rough")
    sketch.paint(sketch.some(sketch.only(ground, "clear"), len(ground) / 30), "woods")
