"""Taking damage off Overshield, HP and Structure, and taking heat and burn."""

from collections.abc import Sequence

from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.steps import Step
from combat.rulesets.lancer.checks import roll_check
from combat.rulesets.lancer.conditions import add_condition, has_condition
from combat.rulesets.lancer.damage.calculation import Amounts, DamageTaken, damage_taken, damage_text
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.damage.structure import StressCheck, StructureCheck
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

# The sheet's bound on heat, burn and Overshield.
MAX_AMOUNT = 1000
# What the working says to those who may not read the target's sheet.
_PUBLIC_WORKING = {"Armor": "", "Overshield": "absorbs damage", "HP left": ""}


def deal_damage(
    fight: Fight[Sheet],
    unit: Combatant,
    dealt: Amounts,
    *,
    ap: bool = False,
    bracing: bool = False,
    attacker: str | None = None,
    cause: str = "",
) -> None:
    """Work out what gets through the unit's defences, and take that."""
    unit = fight.unit(unit.id)
    taken = damage_taken(unit, dealt, ap, bracing)
    take_damage(fight, unit, taken, cause, attacker, [Detail("Dealt", damage_text(dealt))])


def take_damage(
    fight: Fight[Sheet],
    unit: Combatant,
    taken: DamageTaken,
    cause: str = "",
    attacker: str | None = None,
    details: Sequence[Detail] = (),
) -> None:
    """Take what has got through, log it, and queue any Structure and Stress checks."""
    sheet = fight.unit(unit.id).sheet
    if sheet.destroyed:
        return
    shielded = min(sheet.overshield, taken.damage)
    hp, structure = sheet.hp - (taken.damage - shielded), sheet.structure
    while hp <= 0 and (structure := structure - 1) > 0:
        hp += sheet.max_hp
    burn = min(MAX_AMOUNT, sheet.burn + taken.burn)
    fight.write(unit, hp=max(0, hp), structure=structure, overshield=sheet.overshield - shielded, burn=burn)

    working = [*taken.working, *([("Overshield", f"absorbs {shielded}")] if shielded else [])]
    if taken.damage:
        working.append(("HP left", f"{max(0, hp)} of {sheet.max_hp}"))
    excess = max(0, taken.damage - shielded - sheet.total_hp)
    fight.tell(
        unit,
        f" takes {taken}{f' from {cause}' if cause else ''}.",
        kind="harm",
        tone="danger" if taken.damage else "warn" if taken.heat else "neutral",
        details=[
            *details,
            *(Detail(label, value, unit.id, _PUBLIC_WORKING.get(label)) for label, value in working),
        ],
        harm=Harm(unit.id, taken.damage, attacker, excess) if taken.damage or not taken.heat else None,
    )
    if structure == 0:
        destroy(fight, unit)
        return
    fight.then(
        *(StructureCheck(unit=unit.id, left=left) for left in range(sheet.structure - 1, structure - 1, -1))
    )
    if taken.heat:
        _take_heat(fight, fight.unit(unit.id), taken.heat)


def _take_heat(fight: Fight[Sheet], unit: Combatant, amount: int) -> None:
    sheet = unit.sheet
    heat, stress = sheet.heat + amount, sheet.stress
    if sheet.npc and sheet.max_stress == 1:
        if heat > sheet.heat_cap and not has_condition(unit, "exposed"):
            add_condition(fight, unit, "exposed", "scene")
            fight.tell(unit, " overheats and is Exposed.", tone="danger")
    else:
        while heat > sheet.heat_cap and stress > 0:
            heat, stress = heat - sheet.heat_cap, stress - 1
            fight.then(StressCheck(unit=unit.id, left=stress))
    fight.write(unit, heat=min(MAX_AMOUNT, heat), stress=stress)


class TakeSelfHeat(Step[Sheet], frozen=True, tag="own_heat"):
    """Heat that a unit brings on itself, which Resistance does not lessen."""

    amount: str
    cause: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        amount = max(0, fight.roll(self.amount, "heat").total)
        taken = DamageTaken(0, 0, amount, ()) if unit.sheet.heat_cap else damage_taken(unit, {"heat": amount})
        take_damage(fight, unit, taken, self.cause)


class BurnCheck(Step[Sheet], frozen=True, tag="burning"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if not unit.sheet.burn or unit.sheet.destroyed:
            return
        if roll_check(fight, unit, "engineering", "to put out its burn"):
            fight.write(unit, burn=0)
        else:
            take_damage(fight, unit, DamageTaken(unit.sheet.burn, 0, 0, ()), "burn")
