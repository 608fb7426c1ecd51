"""How far an attack goes, and what it needs to get there."""

from combat.engine.scene import Scene
from combat.engine.touch import is_behind_window
from combat.hexes.coords import Hex
from combat.kit.areas import Spread
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def listed_range(unit: Combatant, mode: AttackMode) -> int | None:
    """A range bonus adds to a listed Range, and never to Threat or a pattern's size."""
    listed = mode.profile.range
    if mode.attack_type == "tech":
        listed = unit.sheet.sensors if listed is None and mode.profile.pattern is None else listed
        return listed if listed is None else max(0, listed + mode.further)
    if listed is None or mode.attack_type == "melee":
        return listed
    return max(1, listed + unit.sheet.range_bonus + mode.further)


def reach_of(unit: Combatant, mode: AttackMode) -> int:
    """How far an attack on one target goes, without throwing."""
    listed = listed_range(unit, mode)
    return max(mode.threat, listed or 0) if mode.attack_type == "melee" else listed or 0


def is_throw(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, target: Combatant) -> bool:
    """A weapon is thrown only at what it cannot otherwise reach, unless an ability says so."""
    reach, is_melee = reach_of(unit, mode), mode.attack_type == "melee"
    if is_melee and mode.profile.tags.thrown and is_behind_window(scene, unit, target):
        return True
    return is_melee and (
        mode.is_thrown or reach < min(mode.profile.tags.thrown, scene.distance(unit, target) - mode.approach)
    )


def needs_sight(mode: AttackMode) -> bool:
    return not (mode.profile.tags.arcing or mode.profile.tags.seeking or mode.aiming.phases)


def spread_of(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> Spread | None:
    if mode.profile.pattern is None or mode.aiming.area:
        return None
    reach = listed_range(unit, mode)
    return Spread(
        mode.profile.pattern,
        reach,
        needs_sight(mode),
        scene.rules(HouseRules).symmetric_cones,
        # A shell lobbed over a wall still bursts outwards from where it lands.
        hits_unseen=mode.aiming.phases
        or mode.profile.tags.seeking
        or (mode.profile.tags.arcing and reach is None),
        hits_centre=mode.profile.tags.hits_centre,
    )


def has_path(scene: Scene[Sheet], start: Hex, end: Hex) -> bool:
    """A shot can go over any building or hill. Only a sealed room stops it."""
    board = scene.board

    def rooms() -> dict[Hex, Hex]:
        room_of: dict[Hex, Hex] = {}
        for first in board.cells:
            edge = [] if first in room_of else [first]
            room_of.setdefault(first, first)
            while edge:
                here = edge.pop()
                for near in here.neighbours():
                    if near in board.cells and near not in room_of and (here, near) not in board.opaque:
                        room_of[near] = first
                        edge.append(near)
        return room_of

    if not board.opaque:
        return True
    room_of = board.remember("rooms", rooms)
    return room_of.get(start) == room_of.get(end)
