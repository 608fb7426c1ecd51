"""Damage that has been rolled but not yet taken, and the Brace reaction that can halve it."""

from combat.engine.display import Choice
from combat.engine.fight import NO, YES, Fight
from combat.engine.refusals import refusal_of
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.costs import require_reaction, spend_reaction
from combat.rulesets.lancer.conditions import add_condition
from combat.rulesets.lancer.damage.calculation import Amounts, damage_taken
from combat.rulesets.lancer.damage.taking import deal_damage
from combat.rulesets.lancer.sheet.model import Sheet


class PendingDamage(Step[Sheet], frozen=True, tag="blow"):
    """Damage that has been rolled against `unit`, which may Brace if it was hit by a weapon."""

    attacker: str
    dealt: Amounts
    ap: bool
    can_brace: bool

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        able = (
            unit.sheet.is_player_mech and refusal_of(lambda: require_reaction(fight, unit, "Brace")) is None
        )
        if not (self.can_brace and able):
            self.answered(fight, NO.id)
            return
        whole, braced = (damage_taken(unit, self.dealt, self.ap, bracing) for bracing in (False, True))
        breaks = whole.damage >= unit.sheet.hp + unit.sheet.overshield
        price = "No more reactions, and its next turn is one quick action. Attackers get +1 Difficulty."
        choices = (Choice(YES.id, f"Brace: take {braced}", price), Choice(NO.id, f"Take {whole}"))
        warning = ", which costs Structure" if breaks else ""
        fight.ask(self, unit, unit, f" is about to take {whole}{warning}. Brace?", choices=choices)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        unit, bracing = fight.unit(self.unit), choice != NO.id
        if bracing and not unit.sheet.destroyed:
            spend_reaction(fight, unit, "Brace")
            add_condition(fight, unit, "braced")
            fight.tell(unit, " braces.", tone="info")
        deal_damage(fight, unit, self.dealt, ap=self.ap, bracing=bracing, attacker=self.attacker)
