"""What the autopilot needs to know of SWN: bursts, reloading, and stabilising the dying."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.advice import Advice, Stakes, restored_share
from combat.engine.display import CoverRating
from combat.engine.scene import Scene
from combat.rulesets.swn.actions.abilities import Use
from combat.rulesets.swn.actions.costs import is_mid_move
from combat.rulesets.swn.attack.action import Attack
from combat.rulesets.swn.attack.ammunition import BURST_ROUNDS, Reload, counts_shots
from combat.rulesets.swn.attack.cover import cover_modifier, is_heavy
from combat.rulesets.swn.damage.defeat import Stabilise
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.move import Move
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

# In ordinary attacks.
_GRENADE_KEPT, _TOPPING_UP = 0.25, 0.3


class SwnAdvice(Advice):
    usual_attack = 0.25
    weights = MappingProxyType(
        {
            "attack": 0.09, "attacks_against": -0.09, "ac": -0.09, "morale": 0.005, "speed": 0.003, "range": 0.003,
            "double_damage": 1.0, "max_damage": 0.7, "stunned": -1.2, "prone": -0.1, "unconscious": -3.0,
        }
    )  # fmt: skip

    def cover(self, scene: Scene[Sheet], unit: Combatant, enemy: Combatant) -> CoverRating:
        """Against bullets, since what the enemy carries is on its sheet."""
        cover = cover_modifier(scene, scene.post(enemy), unit, Weapon(), None)
        if not (cover and cover.value):
            return CoverRating()
        return CoverRating("Heavy cover", 2) if is_heavy(cover) else CoverRating("Light cover", 1)

    def is_fresh(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        return not (unit.sheet.tally.moved or unit.sheet.tally.acted)

    def price(self, scene: Scene[Sheet], action: Action[Sheet]) -> float:
        unit, cost = scene.unit(action.unit), action.cost(scene) if isinstance(action, Use) else ""
        if isinstance(action, Move) or cost == "move":
            return unit.sheet.tally.moved and not is_mid_move(scene, unit)
        return cost not in ("free", "instant")

    def variants(self, scene: Scene[Sheet], attack: Action[Sheet]) -> Iterator[Action[Sheet]]:
        if isinstance(attack, Attack) and (weapon := _weapon(scene, attack)) and weapon.burst:
            yield replace(attack, burst=True)

    def side_effects(
        self, scene: Scene[Sheet], attack: Action[Sheet], preview: Preview, stakes: Stakes
    ) -> float:
        """Each round that is fired costs its share of the action that will reload it."""
        weapon = _weapon(scene, attack) if isinstance(attack, Attack) else None
        if weapon is None or not counts_shots(scene.unit(attack.unit).sheet, weapon):
            return 0
        rounds = BURST_ROUNDS if getattr(attack, "burst", False) else 1
        return -stakes.attack * _GRENADE_KEPT * (1 if weapon.thrown else rounds / weapon.magazine)

    def actions(
        self, scene: Scene[Sheet], unit: Combatant, stakes: Stakes
    ) -> Iterator[tuple[float, Action[Sheet]]]:
        for patient in scene.state.units.values():
            if patient.side == unit.side and self.is_dying(patient):
                yield (
                    self.special(scene, patient, "stabilise", stakes),
                    Stabilise(unit=unit.id, target=patient.id),
                )
        for weapon in _half_empty(unit):
            yield stakes.attack * _TOPPING_UP, Reload(unit=unit.id, weapon=weapon.name)

    def is_dying(self, unit: Combatant) -> bool:
        return "dying" in unit.sheet.statuses

    def healing(
        self, scene: Scene[Sheet], unit: Combatant, kind: str, amount: float, stakes: Stakes
    ) -> float:
        return restored_share(unit.sheet.health, unit.sheet.full_health, amount)

    def special(self, scene: Scene[Sheet], unit: Combatant, word: str, stakes: Stakes) -> float:
        if word == "stabilise" and self.is_dying(unit):
            # It comes before a good shot only as the patient's time runs out.
            gone = (unit.sheet.rounds_dying + 1) / max(1, scene.rules(HouseRules).dying_rounds)
            return self.usual_attack * (0.5 + 4 * gone**2)
        return stakes.attack * (word == "reload" and bool(_half_empty(unit)))


def _weapon(scene: Scene[Sheet], attack: Attack) -> Weapon | None:
    return next((each for each in scene.unit(attack.unit).sheet.weapons if each.name == attack.weapon), None)


def _half_empty(unit: Combatant) -> list[Weapon]:
    return [
        weapon
        for weapon in unit.sheet.weapons
        if counts_shots(unit.sheet, weapon) and not weapon.thrown and 2 * weapon.rounds < weapon.magazine
    ]
