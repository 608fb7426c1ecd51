"""What abilities do to line of sight, to being Invisible, and to what tech can reach."""

from combat.abilities.queries.standing import Standing, granted
from combat.engine.scene import Scene
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def has_line_of_sight(scene: Scene[Sheet], unit: Combatant, other: Combatant) -> bool:
    is_too_far = granted(scene, unit, "short_sight") and scene.distance(unit, other) > 1
    return not is_too_far and scene.sees(unit, other)


def is_invisible(target: Combatant, standing: Standing) -> bool:
    """To one attack, whose `standing` this is."""
    if not (has_condition(target, "invisible") or standing.trait("invisible") or standing.trait("phases")):
        return False
    return not (standing.trait("visible") or standing.trait("ignores_invisible"))


def tech_immunity(scene: Scene[Sheet], unit: Combatant) -> str | None:
    """The ability that gives it."""
    return granted(scene, unit, "immune_to_tech")


def tech_barrier(scene: Scene[Sheet], unit: Combatant) -> str | None:
    """What keeps it from taking tech actions, and from benefiting by its allies'."""
    return "Jammed" if has_condition(unit, "jammed") else granted(scene, unit, "no_tech")
