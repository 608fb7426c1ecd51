"""Hide and Search."""

from combat.abilities.queries.standing import granted, refuse_if_forbidden, standing, with_bonus
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.paying import count
from combat.engine.actions import Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import PaidAction
from combat.rulesets.lancer.attack.cover import has_cover
from combat.rulesets.lancer.attack.senses import has_line_of_sight
from combat.rulesets.lancer.attack.valid_targets import require_within
from combat.rulesets.lancer.checks import roll_contest
from combat.rulesets.lancer.conditions import end_hidden, engaged_with, engages, has_condition
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def has_clear_view(scene: Scene[Sheet], enemy: Combatant, unit: Combatant) -> bool:
    """Whether the enemy sees the unit with no cover in between."""
    return engages(enemy) and has_line_of_sight(scene, enemy, unit) and not has_cover(scene, enemy, unit)


def enemy_with_clear_view(
    scene: Scene[Sheet], unit: Combatant, turn_is_over: bool = False
) -> Combatant | None:
    if scene.is_active(unit) and not turn_is_over and granted(scene, unit, "hides_in_the_open"):
        return None
    is_cloaked = has_condition(unit, "invisible") or granted(scene, unit, "invisible")
    is_invisible = is_cloaked and not granted(scene, unit, "visible")
    enemies = () if is_invisible or granted(scene, unit, "hard_cover") else scene.enemies_of(unit)
    return next((enemy for enemy in enemies if has_clear_view(scene, enemy, unit)), None)


def stop_hiding_in_the_open(fight: Fight[Sheet], unit: Combatant) -> None:
    """As the unit's turn ends."""
    if granted(fight, unit, "hides_in_the_open") and enemy_with_clear_view(fight, unit, turn_is_over=True):
        end_hidden(fight, unit)


class Hide(PaidAction, frozen=True, tag="hide"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Hide"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        refuse_if_forbidden(scene, unit, "hide")
        if has_condition(unit, "hidden"):
            raise Refusal("hidden", f"{unit.name} is already Hidden.")
        if engaged_with(scene, unit):
            raise Refusal("engaged", f"{unit.name} cannot Hide while engaged.")
        if enemy := enemy_with_clear_view(scene, unit):
            raise Refusal("no_cover", f"Hiding needs cover, and {enemy.name} has a clear view.")
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        give_condition(fight, unit, "hidden", "scene")
        fight.tell(unit, " hides.")


class Search(PaidAction, frozen=True, tag="search"):
    target: str

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Search"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        target = scene.unit(self.target)
        if not has_condition(target, "hidden") or target.side == unit.side:
            raise Refusal("no_target", f"{target.name} is not a Hidden enemy.")
        require_within(
            scene,
            unit,
            target,
            with_bonus(scene, unit, "sensors", unit.sheet.sensors),
            "Sensors",
            in_sight=False,
        )
        return Preview(notes=("Your Systems against its Agility. You win a tie.",))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        target = fight.unit(self.target)
        hiding = standing(fight, target)
        extra = hiding.modifiers("searches_against")
        count(fight, hiding)
        if roll_contest(fight, unit, "systems", target, "agility", extra):
            fight.tell(unit, " finds ", fight.clear(target, "hidden"), ".", tone="good")
        else:
            fight.tell(unit, " searches for ", target, " in vain.")
