"""Whether a unit can be singled out, by an attack or by any other action."""

from combat.abilities.queries.standing import (
    granted,
    with_bonus,
)
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.kit.attacks import target_in_play
from combat.rulesets.lancer.attack.senses import has_line_of_sight, tech_immunity
from combat.rulesets.lancer.conditions import BADGES, can_affect, has_condition, untouchable_by
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def target_named(scene: Scene[Sheet], unit: Combatant, target_id: str | None) -> Combatant:
    target = target_in_play(scene, unit.id, target_id)
    if not can_affect(unit, target):
        apart = target if untouchable_by(target) else unit
        label = BADGES[untouchable_by(apart) or "intangible"].label.lower()
        raise Refusal("untouchable", f"{unit.name} cannot affect {target.name}: {apart.name} is {label}.")
    if target.side != unit.side and is_hidden_from(scene, unit, target):
        raise Refusal("hidden", f"{target.name} is Hidden. Search for it, or catch it in a pattern.")
    return target


def is_hidden_from(scene: Scene[Sheet], unit: Combatant, target: Combatant) -> bool:
    return has_condition(target, "hidden") and not (
        granted(scene, unit, "ignores_hidden")
        and scene.distance(unit, target) <= with_bonus(scene, unit, "sensors", unit.sheet.sensors)
    )


def require_within(
    scene: Scene[Sheet], unit: Combatant, target: Combatant, reach: int, kind: str, in_sight: bool = True
) -> None:
    if (distance := scene.distance(unit, target)) > reach:
        raise Refusal("out_of_range", f"{target.name} is {distance} hexes away, beyond {kind} {reach}.")
    if in_sight and not has_line_of_sight(scene, unit, target):
        raise Refusal("no_sight", f"{unit.name} cannot see {target.name}.")
    if scene.is_cut_off(unit, target):
        raise Refusal("no_path", f"Nothing can reach {target.name} from where {unit.name} is.")


def require_not_immune_to_tech(scene: Scene[Sheet], target: Combatant) -> None:
    if cause := tech_immunity(scene, target):
        raise Refusal("immune", f"{target.name} is immune to tech attacks, because of {cause}.")
    if is_immune_to_tech(scene, target):
        why = "shut down" if has_condition(target, "shut_down") else "a person on foot"
        raise Refusal("immune", f"{target.name} is {why}, and immune to tech attacks.")


def is_immune_to_tech(scene: Scene[Sheet], target: Combatant) -> bool:
    return (
        has_condition(target, "shut_down")
        or target.sheet.kind == "pilot"
        or bool(tech_immunity(scene, target))
    )
