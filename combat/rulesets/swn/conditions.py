"""The conditions that the rules know, and adding or removing any condition."""

from msgspec.structs import replace

from combat.engine.display import Badge, Condition
from combat.engine.fight import Fight
from combat.rulesets.swn.sheet.model import MAX_STATUSES, Combatant, Sheet

_PRONE = "Shots from afar are at −2 and attacks from beside it at +2. Its own melee is at −4."
CONDITIONS = (
    Condition("surprised", Badge("Surprised", "alert", "warn", "Loses this round and holds no zone.")),
    Condition("charging", Badge("Charging", "dash", "warn", "AC is 2 worse until its next action.")),
    Condition("stunned", Badge("Stunned", "stun", "warn", "Cannot move or act, and holds no zone.")),
    Condition("prone", Badge("Prone", "down", "warn", _PRONE)),
    Condition("suit_torn", Badge("Suit torn", "broken", "danger", "Its vacc suit is losing air.")),
    Condition("shaken", Badge("Shaken", "flag", "warn", "Failed morale, and wants to flee or give up.")),
    Condition("routed", Badge("Routed", "flag", "danger", "Has fled or given up.")),
    Condition("unconscious", Badge("Unconscious", "stun", "danger", "Out of the fight, but not dying.")),
    Condition("dying", Badge("Dying", "heal", "danger", "Dies unless a neighbour stabilises it in time.")),
    Condition("stable", Badge("Stable", "heal", "info", "Out of the fight, but no longer dying.")),
    Condition("dead", Badge("Dead", "skull", "danger")),
)
# A unit is in at most one of these.
DOWNED = ("unconscious", "dying", "stable", "dead")


def add_condition(fight: Fight[Sheet], unit: Combatant, status: str) -> Combatant:
    replaced = DOWNED if status in DOWNED else (status,)
    others = [each for each in fight.unit(unit.id).sheet.statuses if each not in replaced]
    if status == "dying":
        fight.write(unit, rounds_dying=0)
    return fight.write(unit, statuses=(*others, status)[-MAX_STATUSES:])


def remove_conditions(fight: Fight[Sheet], unit: Combatant, *statuses: str) -> Combatant:
    unit = fight.unit(unit.id)
    kept = tuple(each for each in unit.sheet.statuses if each not in statuses)
    if kept == unit.sheet.statuses:
        return unit
    return update_sheet(fight, unit, statuses=kept)


def update_sheet(fight: Fight[Sheet], unit: Combatant, **fields: object) -> Combatant:
    """Change a sheet. A unit that this brings back into the fight gets up beside whoever stands on it."""
    changed = replace(unit, sheet=replace(unit.sheet, **fields))
    if unit.sheet.is_out and fight.in_play(changed):
        changed = replace(changed, at=fight.free_hex_near(changed))
    return fight.put(changed)
