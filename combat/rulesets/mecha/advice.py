"""What the autopilot needs to know of the mecha game: called shots, ammunition and dodging."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.advice import Advice, Stakes, restored_share
from combat.engine.display import CoverRating
from combat.engine.scene import Scene
from combat.rulesets.mecha.actions.abilities import Use
from combat.rulesets.mecha.actions.stances import Dodge
from combat.rulesets.mecha.attack.action import Attack
from combat.rulesets.mecha.attack.cover import cover_of
from combat.rulesets.mecha.attack.odds import share_of_health
from combat.rulesets.mecha.conditions import immobilized_by
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import IN_HITS, Weapon

_ACTIONS_A_TURN = 2
# In ordinary attacks.
_ALL_AMMUNITION, _MISSILE_KEPT = 0.1, 0.07
# A launcher with this many whole salvos left will last the fight.
_SALVOS_ENOUGH = 5


class MechaAdvice(Advice):
    usual_attack = 0.4
    # Cover spoils most shots, but an enemy mostly has someone else to shoot at.
    weights = MappingProxyType(
        {
            "attack": 0.35, "attacks_against": -0.35, "defence": 0.35, "damage": 0.7, "armor": 0.7, "cover": 0.4,
            "stunned": -2.0, "unconscious": -6.0, "entangled": -0.5, "prone": -0.3, "dodging": 0.45, "braced": 0.1,
            "flying": 0.1, "action": 1.0,
        }
    )  # fmt: skip

    def cover(self, scene: Scene[Sheet], unit: Combatant, enemy: Combatant) -> CoverRating:
        cover = cover_of(scene, scene.post(enemy), unit)
        return CoverRating("Partial cover", 1) if cover and not cover.ignored_because else CoverRating()

    def is_fresh(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        return unit.sheet.actions >= _ACTIONS_A_TURN

    def price(self, scene: Scene[Sheet], action: Action[Sheet]) -> float:
        cost = action.cost(scene) if isinstance(action, Use) else ""
        return {"free": 0, "reaction": 0, "both_actions": _ACTIONS_A_TURN}.get(cost, 1)

    def variants(self, scene: Scene[Sheet], attack: Action[Sheet]) -> Iterator[Action[Sheet]]:
        if not (isinstance(attack, Attack) and attack.target):
            return
        called, weapon = replace(attack, called="torso"), scene.unit(attack.unit).sheet.weapon(attack.weapon)
        yield called
        if weapon and _is_short_of_missiles(weapon):
            smaller = {weapon.most_hits // 2, 2 * weapon.most_hits // 3} - {0}
            yield from (replace(called, salvo=size) for size in sorted(smaller))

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
        fired = (getattr(attack, "salvo", None) or weapon.most_hits) if weapon.fire == "salvo" else 1
        kept = _MISSILE_KEPT * (weapon.most_hits - fired) * _is_short_of_missiles(weapon)
        return stakes.attack * (caught + kept - (_ALL_AMMUNITION * fired / weapon.ammo if weapon.ammo else 0))

    def actions(
        self, scene: Scene[Sheet], unit: Combatant, stakes: Stakes
    ) -> Iterator[tuple[float, Action[Sheet]]]:
        if stakes.is_engaged and not immobilized_by(scene, unit):
            yield stakes.attack * self.weights["dodging"], Dodge(unit=unit.id)

    def loss(
        self,
        scene: Scene[Sheet],
        unit: Combatant,
        kind: str,
        amount: float,
        stakes: Stakes,
        kinds: Sequence[str],
    ) -> float | None:
        """It has no upper limit, as the amount is that of all the hits before armour, and may overstate them."""
        return (
            share_of_health(unit.sheet, amount * IN_HITS[kind], on_torso=True) if "torso" in kinds else None
        )

    def chance_on_a_reroll(self, needed: int) -> float:
        """A 10 is rolled again and added."""
        tens, rest = divmod(max(0, needed - 1), 10)
        return 0.1**tens * (1 - rest / 10)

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


def _is_short_of_missiles(weapon: Weapon) -> bool:
    return (
        weapon.fire == "salvo" and weapon.ammo is not None and weapon.ammo < _SALVOS_ENOUGH * weapon.most_hits
    )
