"""Hide and Search."""

from combat.engine.actions import Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import Deed
from combat.rulesets.lancer.attack.cover import cover_of
from combat.rulesets.lancer.attack.targeting import require_within
from combat.rulesets.lancer.checks import contest
from combat.rulesets.lancer.conditions import engaged_with, engages, has, inflict
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Mech, Sheet


def plain_view(scene: Scene[Sheet], unit: Mech) -> Mech | None:
    """An enemy that sees the unit with no cover in between."""
    for enemy in () if has(unit, "invisible") else scene.enemies_of(unit):
        if engages(enemy) and scene.sees(enemy, unit) and cover_of(scene, scene.post(enemy), unit) is None:
            return enemy
    return None


class Hide(Deed, frozen=True, tag="hide"):
    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Hide"

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        if has(unit, "hidden"):
            raise Refusal("hidden", f"{unit.name} is already Hidden.")
        if engaged_with(scene, unit):
            raise Refusal("engaged", f"{unit.name} cannot Hide while engaged.")
        if enemy := plain_view(scene, unit):
            raise Refusal("no_cover", f"Hiding needs cover, and {enemy.name} has a clear view.")
        return Preview()

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        inflict(fight, unit, "hidden", "scene")
        fight.tell(unit, " hides.")


class Search(Deed, frozen=True, tag="search"):
    target: str

    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Search"

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        target = scene.unit(self.target)
        if not has(target, "hidden") or target.side == unit.side:
            raise Refusal("no_target", f"{target.name} is not a Hidden enemy.")
        require_within(scene, unit, target, unit.sheet.sensors, "Sensors", in_sight=False)
        return Preview(notes=("Your Systems against its Agility. You win a tie.",))

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        target = fight.unit(self.target)
        if contest(fight, unit, "systems", target, "agility"):
            fight.tell(unit, " finds ", fight.clear(target, "hidden"), ".", tone="good")
        else:
            fight.tell(unit, " searches for ", target, " in vain.")
