"""What the attacker has declared, whom it reaches, and from where cover and sight are measured."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.hexes.sight import Post
from combat.kit.areas import Placement, Spread, place, victims
from combat.kit.attacks import AttackAction, target_in_play
from combat.rulesets.lancer.actions.boons import is_meant
from combat.rulesets.lancer.attack.modes import Arm, arm_named
from combat.rulesets.lancer.conditions import engaged_with, has
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.fields import Dice
from combat.rulesets.lancer.sheet.model import Mech, Sheet


class Declaration(AttackAction[Sheet], frozen=True, tag="declaration"):
    """What the attacker has chosen."""

    profile: str | None = None
    barrage: bool = False
    bonus_damage: Dice | Annotated[int, Meta(ge=0, le=1000)] = ""
    consume_lock: bool = True
    knock_back: bool = True

    def arm(self, scene: Scene[Sheet]) -> Arm:
        return arm_named(scene.unit(self.unit), self.weapon, self.profile)


class Shot(NamedTuple):
    """An attack that has been aimed. `hexes` is its pattern, if it has one."""

    attacker: Mech
    arm: Arm
    origin: Post
    targets: list[Mech]
    hexes: tuple[Hex, ...] = ()
    thrown: bool = False


def listed_range(unit: Mech, arm: Arm) -> int | None:
    """A range bonus adds to a listed Range, and never to Threat or a pattern's size."""
    listed = arm.profile.range
    if arm.manner == "tech":
        return unit.sheet.sensors if listed is None and arm.profile.pattern is None else listed
    if listed is None or arm.manner == "melee":
        return listed
    return max(1, listed + unit.sheet.range_bonus)


def reach_of(unit: Mech, arm: Arm) -> int:
    """How far an attack on one target goes, without throwing."""
    listed = listed_range(unit, arm)
    return max(arm.profile.threat, listed or 0) if arm.manner == "melee" else listed or 0


def needs_sight(arm: Arm) -> bool:
    return not (arm.profile.tags.arcing or arm.profile.tags.seeking)


def spread_of(scene: Scene[Sheet], unit: Mech, arm: Arm) -> Spread | None:
    if arm.profile.pattern is None:
        return None
    reach = listed_range(unit, arm)
    return Spread(
        arm.profile.pattern,
        reach,
        needs_sight(arm),
        scene.rules(HouseRules).symmetric_cones,
        # A shell lobbed over a wall still bursts outwards from where it lands.
        hits_unseen=arm.profile.tags.seeking or (arm.profile.tags.arcing and reach is None),
        hits_centre=arm.profile.tags.hits_centre,
    )


def aim(scene: Scene[Sheet], unit: Mech, arm: Arm, placement: Placement) -> Shot:
    tags = arm.profile.tags
    if (spread := spread_of(scene, unit, arm)) is None:
        target = target_named(scene, unit, placement.target)
        reach = reach_of(unit, arm)
        kind = "Threat" if arm.manner == "melee" else "Sensors" if arm.profile.range is None else "Range"
        thrown = arm.manner == "melee" and tags.thrown > reach and scene.distance(unit, target) > reach
        kind, reach = ("Thrown", tags.thrown) if thrown else (kind, reach)
        require_within(scene, unit, target, reach, kind, needs_sight(arm))
        if arm.manner == "tech":
            require_hackable(target)
        if not needs_sight(arm) and not _is_path(scene, unit.at, target.at):
            raise Refusal("no_path", f"{target.name} is walled off, and the {arm.name} needs a path to it.")
        return Shot(unit, arm, scene.post(unit), [target], thrown=thrown)

    if placement.target not in (None, unit.id):
        target_named(scene, unit, placement.target)
    area = place(scene, unit, spread, placement)
    start = area.origin.hexes[0]
    if not spread.needs_sight and not _is_path(scene, unit.at, start):
        raise Refusal("no_path", f"That hex is walled off, and the {arm.name} needs a path to it.")
    targets = [
        target
        for target in victims(scene, spread, area)
        if _is_path(scene, start, target.at) and not (arm.manner == "tech" and _is_unhackable(target))
        if arm.effect is None or is_meant(unit, arm.effect, target)
    ]
    return Shot(unit, arm, area.origin, targets, area.hexes)


def target_named(scene: Scene[Sheet], unit: Mech, target_id: str | None) -> Mech:
    target = target_in_play(scene, unit.id, target_id)
    if has(target, "hidden") and target.side != unit.side:
        raise Refusal("hidden", f"{target.name} is Hidden. Search for it, or catch it in a pattern.")
    return target


def require_within(
    scene: Scene[Sheet], unit: Mech, target: Mech, reach: int, kind: str, in_sight: bool = True
) -> None:
    if (distance := scene.distance(unit, target)) > reach:
        raise Refusal("out_of_range", f"{target.name} is {distance} hexes away, beyond {kind} {reach}.")
    if in_sight and not scene.sees(unit, target):
        raise Refusal("no_sight", f"{unit.name} cannot see {target.name}.")


def require_hackable(target: Mech) -> None:
    if _is_unhackable(target):
        why = "shut down" if has(target, "shut_down") else "a person on foot"
        raise Refusal("immune", f"{target.name} is {why}, and immune to tech attacks.")


def require_clear_of_melee(scene: Scene[Sheet], shot: Shot) -> None:
    engaged = {enemy.id for enemy in engaged_with(scene, shot.attacker)}
    for target in shot.targets:
        if target.id in engaged:
            raise Refusal(
                "ordnance", f"Ordnance cannot be fired at {target.name}, who is engaged with its user."
            )


def _is_unhackable(target: Mech) -> bool:
    return has(target, "shut_down") or target.sheet.kind == "pilot"


def _is_path(scene: Scene[Sheet], start: Hex, end: Hex) -> bool:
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
                    if near in board.cells and near not in room_of and (here, near) not in board.closed:
                        room_of[near] = first
                        edge.append(near)
        return room_of

    if not board.closed:
        return True
    room_of = board.remember("rooms", rooms)
    return room_of.get(start) == room_of.get(end)


def characters_in(targets: list[Mech]) -> int:
    return sum(target.sheet.kind != "deployable" for target in targets)
