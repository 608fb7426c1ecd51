"""The damage that an ability deals, and what it restores."""

from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.modifications import Grant
from combat.abilities.records import Applied, Event
from combat.abilities.rules import Blow
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.rulesets.lancer.actions.costs import (
    update_turn,
)
from combat.rulesets.lancer.damage.calculation import halved
from combat.rulesets.lancer.damage.taking import MAX_AMOUNT, PendingDamage, take_own_heat
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def deal_blow(fight: Fight[Sheet], target: Combatant, blow: Blow) -> None:
    dealt: dict[str, int] = {}
    for part in blow.parts:
        dealt[part.type] = dealt.get(part.type, 0) + (halved(part.total) if blow.halved else part.total)
    is_own = target.id == blow.dealer and not blow.is_area
    if heat := dealt.pop("heat", 0) if is_own else 0:
        take_own_heat(fight, target, heat, blow.cause)
    if dealt:
        event = Event(
            "damage",
            target.id,
            blow.dealer,
            (blow.kind, normalised(blow.cause), *["saved"] * blow.halved),
            damage=dealt,
        )
        pending = PendingDamage(unit=target.id, event=event, ap=blow.ignores_armor, cause=blow.cause)
        if blow.unstoppable:
            whole = Applied(blow.cause, Grant("unprotected"))
            replace(pending, event=replace(event, effects=(whole,))).finish(fight)
        else:
            run_now(fight, pending)


def restore(fight: Fight[Sheet], target: Combatant, amount: int, healing: str, halved: bool) -> None:
    amount = min(MAX_AMOUNT, (amount + 1) // 2 if halved else amount)
    if healing == "movement":
        update_turn(fight, target, boosted=target.sheet.turn.boosted + min(100, amount))
        fight.tell(target, f" may move {amount} more this turn.", tone="info")
    elif healing == "overshield":
        fight.write(target, overshield=max(target.sheet.overshield, amount))
        fight.tell(target, f" gains Overshield {amount}.", tone="good")
    else:
        fight.ruleset.heal(fight, target, amount, healing)
