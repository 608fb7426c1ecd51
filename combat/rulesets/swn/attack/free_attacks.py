"""The free attack: at -2, before the act that provokes it (S12)."""

from typing import Literal

from combat.abilities.queries.standing import standing
from combat.engine.display import Choice
from combat.engine.fight import NO, YES, Fight
from combat.engine.fog.knowledge import known_state, knows_defences
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.actions.costs import update_turn
from combat.rulesets.swn.attack.odds import attack_odds
from combat.rulesets.swn.attack.roll import FinishAttack, RollAttack
from combat.rulesets.swn.attack.targeting import AimedAttack, Declaration
from combat.rulesets.swn.attack.zones import free_attacks_left, threatens, threats_to, zone_weapon
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.facing import nearest_hex
from combat.rulesets.swn.sheet.model import Combatant, Sheet

Provocation = Literal["leaving", "shooting", "distracted"]

_DOING: dict[Provocation, str] = {
    "leaving": " is moving out of a hex of ",
    "shooting": " is making a ranged attack inside ",
    "distracted": " is distracted inside ",
}


class FreeAttack(Step[Sheet], frozen=True, tag="free_attack"):
    target: str
    cause: Provocation

    def run(self, fight: Fight[Sheet]) -> None:
        if (aimed := self._aimed(fight)) is None:
            return
        unit, target = aimed.unit, aimed.target
        chance = _known_chance(fight, aimed)
        hint = f"{aimed.weapon.title}, at −2. {free_attacks_left(fight, unit)} left this round."
        choices = (Choice(YES.id, "Strike", hint, chance), Choice(NO.id, "Let it go"))
        words = (target, _DOING[self.cause], unit, "'s zone of control. Take a free attack?")
        fight.ask(self, unit, *words, choices=choices, about=target)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        if choice != YES.id or (aimed := self._aimed(fight)) is None:
            return
        unit = aimed.unit
        spend_free_attack(fight, unit)
        fight.tell(aimed.target, _DOING[self.cause], unit, "'s zone of control.", tone="warn")
        aimed.declared.plan(fight, aimed.weapon, "free").begin(fight, [aimed.target])
        run_now(fight, RollAttack.of(aimed))
        if fight.rules(HouseRules).free_attack_turns:
            run_now(fight, FinishAttack(unit=unit.id, towards=nearest_hex(fight, aimed.target, unit.at)))

    def _aimed(self, fight: Fight[Sheet]) -> AimedAttack | None:
        unit, target = fight.state.units.get(self.unit), fight.state.units.get(self.target)
        if unit is None or target is None or not threatens(fight, unit, target):
            return None
        if (weapon := zone_weapon(crewed_sheet(fight, unit))) is None:
            return None
        return Declaration(unit=unit.id, weapon=weapon.name, unplanned=True).aimed_at(
            fight, weapon, target, "free"
        )


def _known_chance(fight: Fight[Sheet], aimed: AimedAttack) -> float | None:
    """As far as the striker's side knows, so that it tells nothing of the target's secret abilities."""
    unit, target = aimed.unit, aimed.target
    known = Scene(fight.ruleset, known_state(fight, unit.side))
    if not (
        knows_defences(fight.state, unit.side, target) and {unit.id, target.id} <= known.state.units.keys()
    ):
        return None
    return attack_odds(known, aimed.declared.aimed_at(known, aimed.weapon, target, "free")).odds.chance


def spend_free_attack(fight: Fight[Sheet], unit: Combatant) -> None:
    if not fight.free_play:
        update_turn(fight, unit, free_attacks_made=fight.unit(unit.id).sheet.tally.free_attacks_made + 1)


def provoke(fight: Fight[Sheet], unit: Combatant, cause: Provocation) -> None:
    enemies = _provoked(fight, unit, cause)
    fight.then(*(FreeAttack(unit=enemy.id, target=unit.id, cause=cause) for enemy in enemies))


def provocation_notes(scene: Scene[Sheet], unit: Combatant, cause: Provocation) -> tuple[str, ...]:
    names = " and ".join(enemy.name for enemy in _provoked(scene, unit, cause))
    return (f"Inside a zone of control: this provokes a free attack from {names}.",) if names else ()


def _provoked(scene: Scene[Sheet], unit: Combatant, cause: Provocation) -> list[Combatant]:
    is_safe = cause == "shooting" and standing(scene, unit).trait("shoots_freely")
    return [] if is_safe else threats_to(scene, unit)
