"""Losing and regaining hit points, or a mob's hit dice."""

from collections.abc import Sequence

from combat.engine.checks import AttackRoll, Harm
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.rulesets.swn.conditions import DOWNED, add_condition, remove_conditions, update_sheet
from combat.rulesets.swn.damage.calculation import Damage, DamageTaken
from combat.rulesets.swn.damage.defeat import defeat
from combat.rulesets.swn.damage.morale import CheckMoraleAfterLoss
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def amount_text(sheet: Sheet, amount: int) -> str:
    if sheet.is_mob:
        return "1 hit die" if amount == 1 else f"{amount} hit dice"
    return f"{amount} damage"


def lose_health(fight: Fight[Sheet], unit: Combatant, amount: int, non_lethal: bool = False) -> None:
    """Take off health whose loss the caller has logged, and log any defeat that follows."""
    unit = fight.unit(unit.id)
    if amount <= 0 or unit.sheet.health <= 0:
        return
    unit = fight.write(unit, **{_health_field(unit.sheet): max(0, unit.sheet.health - amount)})
    if unit.sheet.health == 0:
        defeat(
            fight,
            fight.update(remove_conditions(fight, unit, "charging", "surprised"), readied=None),
            non_lethal,
        )
    if unit.sheet.is_mob or unit.sheet.health == 0:
        fight.then(CheckMoraleAfterLoss(unit=unit.id))


def heal(fight: Fight[Sheet], unit: Combatant, amount: int) -> None:
    sheet = unit.sheet
    health = min(sheet.full_health, sheet.health + amount)
    statuses = tuple(status for status in sheet.statuses if not (amount and status in DOWNED))
    unit = update_sheet(fight, unit, statuses=statuses, **{_health_field(sheet): health})
    back = " and is back in the fight" if sheet.is_out and not unit.sheet.is_out else ""
    fight.tell(unit, f" is healed for {amount}{back}.", tone="good")


def _health_field(sheet: Sheet) -> str:
    return "hit_dice" if sheet.is_mob else "hp"


def take_damage(
    fight: Fight[Sheet],
    target: Combatant,
    damage: Damage,
    taken: DamageTaken,
    *opening: str | Combatant,
    attack: AttackRoll | None = None,
    details: Sequence[Detail] = (),
) -> None:
    """Log the damage, in a sentence that begins with `opening`, and take it off the target."""
    excess = max(0, taken.amount - fight.unit(target.id).sheet.health)
    fight.tell(
        *opening,
        f" for {amount_text(target.sheet, taken.amount)}." if taken.amount else ", but does no harm.",
        tone="danger" if taken.amount else "neutral",
        attack=attack,
        harm=Harm(target.id, taken.amount, attack.odds.attacker if attack else None, excess),
        details=(*details, *taken.working),
    )
    if damage.tears_suits and target.sheet.vacc_suit and "suit_torn" not in target.sheet.statuses:
        fight.tell(add_condition(fight, target, "suit_torn"), "'s vacc suit is torn.", tone="danger")
    lose_health(fight, target, taken.amount, damage.non_lethal)
