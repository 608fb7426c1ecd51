"""Aiming an attack: whom it catches, and from where cover and sight are measured."""

from typing import NamedTuple

from combat.abilities.queries.choosing import suits
from combat.abilities.queries.holding import Held, is_related
from combat.abilities.queries.standing import (
    granted,
)
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.touch import require_no_window
from combat.hexes.coords import Hex, gap
from combat.hexes.sight import Post
from combat.kit.areas import Area, Placement, place, victims
from combat.rulesets.lancer.attack.drones import firing_point
from combat.rulesets.lancer.attack.modes import GRAPPLE, RAM, AttackMode
from combat.rulesets.lancer.attack.paths import bored, line_to, units_along
from combat.rulesets.lancer.attack.reach import has_path, is_throw, needs_sight, reach_of, spread_of
from combat.rulesets.lancer.attack.valid_targets import (
    is_immune_to_tech,
    require_not_immune_to_tech,
    require_within,
    target_named,
)
from combat.rulesets.lancer.conditions import can_affect, engaged_with
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class AimedAttack(NamedTuple):
    """An attack that has been aimed. `hexes` is its pattern, if it has one.

    Those `spared` were caught and are not attacked, and those `bored` were in the shot's path. `origins` has the
    targets of any further pattern, each with where that comes from.
    """

    attacker: Combatant
    mode: AttackMode
    origin: Post
    targets: list[Combatant]
    hexes: tuple[Hex, ...] = ()
    thrown: bool = False
    spared: tuple[str, ...] = ()
    bored: tuple[str, ...] = ()
    origins: tuple[tuple[str, Post], ...] = ()
    areas: tuple[Area, ...] = ()


def _require_far_enough(mode: AttackMode, distance: int) -> None:
    if 0 < mode.too_close >= distance:
        raise Refusal(
            "too_close",
            f"The {mode.name} cannot now attack anything within {mode.too_close}.",
        )


def aim(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement) -> AimedAttack:
    rules = mode.aiming
    if rules.barred_by:
        raise Refusal("barred", f"The {mode.name} cannot make this attack, because of {rules.barred_by}.")
    if len(rules.others) >= rules.most_targets:
        raise Refusal("too_many", f"The {mode.name} attacks at most {rules.most_targets} at a time.")
    if rules.struck and placement.target in rules.struck and spread_of(scene, unit, mode) is None:
        raise Refusal("struck", f"This action has already hit {scene.unit(placement.target).name}.")
    if rules.area:
        target = target_named(scene, unit, placement.target)
        if set(rules.area).isdisjoint(scene.hexes(target)):
            raise Refusal("out_of_range", f"{target.name} is not in the same area.")
        return AimedAttack(unit, mode, rules.area_origin or scene.post(unit), [target])
    source, placement = firing_point(scene, unit, mode, placement) or (unit, placement)
    aimed = (_bored if rules.bore else _aim)(scene, source, mode, placement)._replace(attacker=unit)
    for other in rules.others:
        aimed = _with_another(aimed, _aim(scene, unit, mode, Placement(other)))
    if rules.pierces_line and not (aimed.hexes or aimed.thrown):
        line = line_to(scene, unit, target := aimed.targets[0])
        between = units_along(scene, unit, line[:-1], scene.level(target))
        between = [each for each in between if each.id != target.id]
        aimed = aimed._replace(targets=[*aimed.targets, *between])
    if rules.struck:
        aimed = aimed._replace(targets=[each for each in aimed.targets if each.id not in rules.struck])
    if rules.spares_allies and aimed.hexes:
        spared = tuple(each.id for each in aimed.targets if each.side == unit.side)
        aimed = aimed._replace(
            targets=[each for each in aimed.targets if each.id not in spared], spared=spared
        )
    return aimed


def _bored(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement) -> AimedAttack:
    """A pattern that starts at its user starts at the end of the path instead, and goes the same way."""
    mark = placement.aim or placement.origin
    towards = (mark,) if mark else scene.hexes(target_named(scene, unit, placement.target))
    path, there = bored(scene, unit, towards, mode.aiming.bore)
    is_from_user = mode.profile.pattern is not None and mode.profile.range is None
    aimed = _aim(scene, there, mode, Placement(placement.target, mark) if is_from_user else placement)
    victims = units_along(scene, unit, path, scene.level(there))
    return aimed._replace(attacker=unit, bored=tuple(each.id for each in victims))


def _with_another(first: AimedAttack, second: AimedAttack) -> AimedAttack:
    if not set(first.hexes).isdisjoint(second.hexes):
        raise Refusal("overlap", f"The areas of the {first.mode.name} may not overlap.")
    more = [each for each in second.targets if each not in first.targets]
    return first._replace(
        targets=[*first.targets, *more],
        hexes=(*first.hexes, *second.hexes),
        areas=(*first.areas, *second.areas),
        origins=(*first.origins, *((each.id, second.origin) for each in more if second.hexes)),
    )


def _aim(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement) -> AimedAttack:
    phases = mode.aiming.phases
    tags = mode.profile.tags
    if (spread := spread_of(scene, unit, mode)) is None:
        target = target_named(scene, unit, placement.target)
        is_too_large = (mode.listed or mode.profile) is RAM.profile and target.sheet.size > unit.sheet.size
        if is_too_large and not granted(scene, unit, "rams_any_size"):
            raise Refusal("too_large", f"{unit.name} cannot Ram {target.name}, who is larger.")
        if target.is_scenery and (
            mode.attack_type == "tech" or (mode.listed or mode.profile) is GRAPPLE.profile
        ):
            raise Refusal("no_target", f"{mode.name} cannot be aimed at scenery.")
        if not _is_meant(scene, unit, mode, target):
            raise Refusal("no_target", f"{mode.name} cannot be used on {target.name}.")
        reach = reach_of(unit, mode)
        kind = (
            "Threat" if mode.attack_type == "melee" else "Sensors" if mode.profile.range is None else "Range"
        )
        thrown = is_throw(scene, unit, mode, target)
        if mode.too_close:
            _require_far_enough(mode, scene.distance(unit, target))
        kind, reach = ("Thrown", tags.thrown) if thrown else (kind, reach)
        require_within(scene, unit, target, reach + mode.approach, kind, needs_sight(mode))
        if mode.attack_type == "melee" and not (thrown or phases):
            require_no_window(scene, unit, target)
        if mode.attack_type == "tech":
            require_not_immune_to_tech(scene, target)
        if not (needs_sight(mode) or phases or has_path(scene, unit.at, target.at)):
            raise Refusal("no_path", f"{target.name} is walled off, and the {mode.name} needs a path to it.")
        return AimedAttack(unit, mode, scene.post(unit), [target], thrown=thrown)

    if placement.target not in (None, unit.id):
        target_named(scene, unit, placement.target)
    area = place(scene, unit, spread, placement)
    start = area.origin.hexes[0]
    if mode.too_close:
        _require_far_enough(mode, gap(scene.hexes(unit), area.origin.hexes))
    cause = granted(scene, unit, "short_sight") if spread.needs_sight else None
    if cause and gap(scene.hexes(unit), area.origin.hexes) > 1:
        raise Refusal("no_sight", f"{unit.name} cannot see that hex, because of {cause}.")
    if not (spread.needs_sight or phases or has_path(scene, unit.at, start)):
        raise Refusal("no_path", f"That hex is walled off, and the {mode.name} needs a path to it.")
    targets = [
        target
        for target in victims(scene, spread, area)
        if can_affect(unit, target)
        and (phases or has_path(scene, start, target.at))
        and not (mode.attack_type == "tech" and is_immune_to_tech(scene, target))
        if _is_meant(scene, unit, mode, target)
        and not (mode.too_close and scene.distance(unit, target) <= mode.too_close)
    ]
    return AimedAttack(unit, mode, area.origin, targets, area.hexes, areas=(area,))


def require_not_engaged(scene: Scene[Sheet], aimed: AimedAttack) -> None:
    engaged = {enemy.id for enemy in engaged_with(scene, aimed.attacker)}
    for target in aimed.targets:
        if target.id in engaged:
            raise Refusal(
                "ordnance", f"Ordnance cannot be fired at {target.name}, who is engaged with its user."
            )


def _is_meant(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, target: Combatant) -> bool:
    if (ability := mode.ability) is None:
        return True
    choice, context = ability.choose[0], Held(ability, unit.id, unit.side).context(unit.id)
    return is_related(
        getattr(choice, "affects", getattr(choice, "among", "anyone")), unit.id, unit.side, target
    ) and suits(scene, ability, context, target)


def characters_in(targets: list[Combatant]) -> int:
    return sum(target.sheet.is_character for target in targets)
