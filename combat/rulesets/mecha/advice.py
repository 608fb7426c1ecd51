"""What the autopilot needs to know of the mecha game: called shots, ammunition and dodging."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.advice import Advice, Stakes, restored_share
from combat.engine.scene import Scene
from combat.rulesets.mecha.actions.abilities import Use
from combat.rulesets.mecha.actions.stances import Dodge
from combat.rulesets.mecha.attack.action import Attack
from combat.rulesets.mecha.conditions import immobilized_by
from combat.rulesets.mecha.sheet.model import Combatant, Sheet

_ACTIONS_A_TURN = 2
# In ordinary attacks.
_ALL_AMMUNITION = 0.1


class MechaAdvice(Advice):
    usual_attack = 0.4
    weights = MappingProxyType(
        {
            "attack": 0.35, "attacks_against": -0.35, "defence": 0.35, "damage": 0.7, "armor": 0.7, "cover": 1.4,
            "stunned": -3.0, "unconscious": -6.0, "entangled": -0.5, "prone": -0.3, "dodging": 0.45, "braced": 0.1,
            "flying": 0.1, "action": 1.0,
        }
    )  # fmt: skip

    def is_fresh(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        return unit.sheet.actions >= _ACTIONS_A_TURN

    def price(self, scene: Scene[Sheet], action: Action[Sheet]) -> float:
        cost = action.cost(scene) if isinstance(action, Use) else ""
        return {"free": 0, "reaction": 0, "both_actions": _ACTIONS_A_TURN}.get(cost, 1)

    def variants(self, scene: Scene[Sheet], attack: Action[Sheet]) -> Iterator[Action[Sheet]]:
        if isinstance(attack, Attack) and attack.target:
            yield replace(attack, called="torso")

    def side_effects(
        self, scene: Scene[Sheet], attack: Action[Sheet], preview: Preview, stakes: Stakes
    ) -> float:
        weapon = scene.unit(attack.unit).sheet.weapon(attack.weapon) if isinstance(attack, Attack) else None
        if weapon is None:
            return 0
        caught = sum(
            -self.weights["entangled"] * stakes.chance(scene, odds)
            for odds in preview.attacks
            if weapon.entangles and "entangled" not in scene.unit(odds.target).sheet.statuses
        )
        fired = weapon.most_hits if weapon.fire == "salvo" else 1
        return stakes.attack * (caught - (_ALL_AMMUNITION * fired / weapon.ammo if weapon.ammo else 0))

    def actions(
        self, scene: Scene[Sheet], unit: Combatant, stakes: Stakes
    ) -> Iterator[tuple[float, Action[Sheet]]]:
        if stakes.is_engaged and not immobilized_by(scene, unit):
            yield stakes.attack * self.weights["dodging"], Dodge(unit=unit.id)

    def healing(
        self, scene: Scene[Sheet], unit: Combatant, kind: str, amount: float, stakes: Stakes
    ) -> float:
        parts = unit.sheet.locations.values()
        return 2 * restored_share(
            sum(each.kills for each in parts), sum(each.max_kills for each in parts), amount
        )

    def special(self, scene: Scene[Sheet], unit: Combatant, word: str, stakes: Stakes) -> float:
        if word == "reload":
            return stakes.attack * any(weapon.ammo == 0 for weapon in unit.sheet.weapons)
        return super().special(scene, unit, word, stakes) * stakes.is_engaged
