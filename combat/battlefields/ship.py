"""A starship's deck: a corridor from the engine room to the bridge, and cabins that give ways round it."""

from bisect import bisect
from collections import defaultdict
from itertools import cycle

from combat.battlefields.builder import MapBuilder, Side, middle_of, side_between
from combat.hexes.board import MapMaterials, Terrain
from combat.hexes.coords import Hex

_FIRST_NAMES = ("Freighter", "Corvette", "Courier", "Cutter", "Surveyor", "Derelict")
_LAST_NAMES = ("Kestrel", "Long Patience", "Meridian", "Last Word", "Halcyon", "Iron Promise", "Vesper")
# What fills each kind of cabin, and how much of it.
_CABINS: dict[str, tuple[Terrain, float]] = {
    "Cargo hold": ("barricade", 0.3),
    "Hydroponics": ("woods", 0.4),
    "Quarters": ("barricade", 0.12),
    "Medbay": ("barricade", 0.12),
    "Armoury": ("barricade", 0.22),
    "Galley": ("barricade", 0.16),
    "Life support": ("smoke", 0.25),
    "Workshop": ("rough", 0.3),
    "Coolant tanks": ("water", 0.35),
    "Lab": ("hazard", 0.1),
}
_ENGINES, _BRIDGE, _CORRIDOR = "Engine room", "Bridge", "Corridor"
_SMALLEST_CABIN = 6
_CABIN_DEPTH = 5
_BAYS_TO_A_CROSSING = 3

Room = tuple[int, int] | str


def draw_ship(builder: MapBuilder) -> None:
    chance = builder.chance
    builder.name = f"{chance.choice(_FIRST_NAMES)} {chance.choice(_LAST_NAMES)}"
    builder.materials = MapMaterials("hull plate", "steel", "hull plate", "cargo crates", "steel")
    builder.theme = "deck"
    room_of = _plan(builder)
    rooms: dict[Room, list[Hex]] = defaultdict(list)
    for at, room in room_of.items():
        rooms[room].append(at)
    _bulkheads(builder, room_of, rooms)
    kept_open = builder.doorways()
    builder.paint(rooms[_CORRIDOR], "road")
    _fit_out_ends(builder, rooms[_ENGINES], rooms[_BRIDGE], kept_open)
    cabins = [floor for room, floor in rooms.items() if isinstance(room, tuple)]
    cabins.sort(key=len, reverse=True)
    uses = ["Cargo hold", *chance.sample(list(_CABINS)[1:], len(_CABINS) - 1)]
    for floor, use in zip(cabins, cycle(uses)):
        terrain, share = _CABINS[use]
        builder.name_place(floor, use)
        free = [at for at in floor if at not in kept_open and at not in builder.labels]
        builder.paint(builder.some(free, len(floor) * share), terrain)
    passage = set(rooms[_CORRIDOR])
    # Crates stand against the walls, where the corridor is wide enough to pass them.
    nooks = [at for at in rooms[_CORRIDOR] if len(passage.intersection(at.neighbours())) == 4]
    builder.paint(builder.some([at for at in nooks if at not in kept_open], len(passage) / 14), "barricade")


def _plan(builder: MapBuilder) -> dict[Hex, Room]:
    """Cut the hull out of the rectangle, and say which room each hex of it is in."""
    chance, length = builder.chance, builder.length
    keel = beam = (builder.breadth - 1) // 2
    stern, bow = min(8, max(4, length // 5)), length - min(7, max(3, length // 6))
    count = max(1, round((bow - stern) / chance.uniform(4.5, 6.5)))
    frames = [stern + round((bow - stern) * index / count) for index in range(1, count)]
    crossings = frames[chance.randrange(2) :: _BAYS_TO_A_CROSSING] if count > 2 else []
    widest = chance.uniform(0, 0.6) * count
    bulges = [beam * (1 - 0.5 * abs(bay - widest) / count) for bay in range(count)]
    beams = [max(4, round(half * beam / max(bulges))) for half in bulges]
    stern_beam = max(2, min(7, round(beams[0] * 0.5)))
    room_of: dict[Hex, Room] = {}
    machinery = []
    for at in builder.cells:
        along, across = builder.place(at)
        out, bay = abs(across - keel), bisect(frames, along)
        if along < stern:
            if along >= 1 and out <= stern_beam:
                room_of[at] = _ENGINES
            elif stern_beam < out <= min(beams[0] - 1, stern_beam + max(2, beam // 4)):
                machinery.append(at)
        elif along >= bow:
            if out <= min(beams[-1] - 1, (length - along) * 0.8 + 0.5):
                room_of[at] = _BRIDGE
        elif out <= beams[bay] and not (bay == count - 1 and out > beams[bay] + bow - along - 3):
            room_of[at] = _room(across - keel, bay, beams[bay], int(along) in crossings)
    builder.cells = {at: builder.cells[at] for at in [*room_of, *machinery]}
    builder.paint(machinery, "building", 3)
    return _without_tiny_rooms(room_of)


def _room(off_keel: float, bay: int, beam: int, crossing: bool) -> Room:
    """A wide ship has a further corridor after every two cabins."""
    if crossing or abs(off_keel) <= 1:
        return _CORRIDOR
    lane, into = divmod(int(abs(off_keel) - 1.5), 2 * _CABIN_DEPTH + 1)
    depth = min(2 * _CABIN_DEPTH, beam - 1 - lane * (2 * _CABIN_DEPTH + 1))
    if into == 2 * _CABIN_DEPTH:
        return _CORRIDOR
    outer = depth >= 8 and into >= depth // 2 and bay % 3 != 1
    return bay, (1 + 2 * lane + outer) * (1 if off_keel > 0 else -1)


def _without_tiny_rooms(room_of: dict[Hex, Room]) -> dict[Hex, Room]:
    sizes: dict[Room, int] = defaultdict(int)
    for room in room_of.values():
        sizes[room] += 1
    return {
        at: _CORRIDOR if isinstance(room, tuple) and sizes[room] < _SMALLEST_CABIN else room
        for at, room in room_of.items()
    }


def _bulkheads(builder: MapBuilder, room_of: dict[Hex, Room], rooms: dict[Room, list[Hex]]) -> None:
    """Most rooms that touch share a door, so there is always more than one way forward."""
    shared: dict[frozenset[Room], list[Side]] = defaultdict(list)
    for room, floor in rooms.items():
        for inside, outside in builder.enclose(floor):
            if outside in room_of and inside < outside:
                shared[frozenset((room, room_of[outside]))].append((inside, outside))
    for pair, sides in shared.items():
        between_cabins = all(isinstance(room, tuple) for room in pair)
        if (len(sides) < 3 and _CORRIDOR not in pair) or (between_cabins and builder.chance.random() < 0.25):
            continue
        middle = middle_of([inside for inside, _ in sides])
        door = builder.chance.choice([side for side in sides if side[0] == middle])
        ajar = between_cabins and builder.chance.random() < 0.4
        builder.edges[side_between(*door)] = "open_door" if ajar else "door"


def _fit_out_ends(builder: MapBuilder, engines: list[Hex], bridge: list[Hex], kept_open: set[Hex]) -> None:
    reactor, helm = middle_of(engines), middle_of(bridge)
    if len(engines) >= 25:
        aft = [at for at in reactor.neighbours() if builder.place(at)[0] < builder.place(reactor)[0]]
        builder.paint(aft, "hazard")
        builder.paint([reactor], "building", 3)
    consoles = [at for at in bridge if at.distance(helm) == 2 and at not in kept_open]
    builder.paint(builder.some(consoles, len(consoles) / 3), "barricade")
    along, across = builder.place(reactor)
    builder.labels |= {builder.at(along, across - (2 if len(engines) >= 25 else 0)): _ENGINES, helm: _BRIDGE}
    builder.start_centres = min(builder.only(engines, "clear"), key=reactor.distance), helm
