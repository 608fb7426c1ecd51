"""Taking damage off Overshield, HP and Structure, and taking heat and burn."""

from collections.abc import Sequence

from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.steps import Step
from combat.rulesets.lancer.checks import check
from combat.rulesets.lancer.conditions import has, inflict
from combat.rulesets.lancer.damage.calculation import Amounts, Toll, spelled, toll_on
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.damage.structure import StressCheck, StructureCheck
from combat.rulesets.lancer.sheet.model import Mech, Sheet

# The sheet's bound on heat, burn and Overshield.
MOST = 1000
# What the working says to those who may not read the target's sheet.
_OUTSIDE = {"Armor": "", "Overshield": "absorbs damage", "HP left": ""}


def hurt(
    fight: Fight[Sheet],
    unit: Mech,
    dealt: Amounts,
    *,
    ap: bool = False,
    bracing: bool = False,
    attacker: str | None = None,
    cause: str = "",
) -> None:
    unit = fight.unit(unit.id)
    toll = toll_on(unit, dealt, ap, bracing)
    suffer(fight, unit, toll, cause, attacker, [Detail("Dealt", spelled(dealt))])


def suffer(
    fight: Fight[Sheet],
    unit: Mech,
    toll: Toll,
    cause: str = "",
    attacker: str | None = None,
    details: Sequence[Detail] = (),
) -> None:
    sheet = fight.unit(unit.id).sheet
    if sheet.destroyed:
        return
    shielded = min(sheet.overshield, toll.damage)
    hp, structure = sheet.hp - (toll.damage - shielded), sheet.structure
    while hp <= 0 and (structure := structure - 1) > 0:
        hp += sheet.max_hp
    burn = min(MOST, sheet.burn + toll.burn)
    fight.write(unit, hp=max(0, hp), structure=structure, overshield=sheet.overshield - shielded, burn=burn)

    working = [*toll.working, *([("Overshield", f"absorbs {shielded}")] if shielded else [])]
    if toll.damage:
        working.append(("HP left", f"{max(0, hp)} of {sheet.max_hp}"))
    excess = max(0, toll.damage - shielded - sheet.hp_in_all)
    fight.tell(
        unit,
        f" takes {toll}{f' from {cause}' if cause else ''}.",
        kind="harm",
        tone="danger" if toll.damage else "warn" if toll.heat else "neutral",
        details=[*details, *(Detail(label, value, unit.id, _OUTSIDE.get(label)) for label, value in working)],
        harm=Harm(unit.id, toll.damage, attacker, excess) if toll.damage or not toll.heat else None,
    )
    if structure == 0:
        destroy(fight, unit)
        return
    fight.then(
        *(StructureCheck(unit=unit.id, left=left) for left in range(sheet.structure - 1, structure - 1, -1))
    )
    if toll.heat:
        _heat_up(fight, fight.unit(unit.id), toll.heat)


def _heat_up(fight: Fight[Sheet], unit: Mech, amount: int) -> None:
    sheet = unit.sheet
    heat, stress = sheet.heat + amount, sheet.stress
    if sheet.npc and sheet.max_stress == 1:
        if heat > sheet.heat_cap and not has(unit, "exposed"):
            inflict(fight, unit, "exposed", "scene")
            fight.tell(unit, " overheats and is Exposed.", tone="danger")
    else:
        while heat > sheet.heat_cap and stress > 0:
            heat, stress = heat - sheet.heat_cap, stress - 1
            fight.then(StressCheck(unit=unit.id, left=stress))
    fight.write(unit, heat=min(MOST, heat), stress=stress)


class OwnHeat(Step[Sheet], frozen=True, tag="own_heat"):
    """Heat that a unit brings on itself, which Resistance does not lessen."""

    amount: str
    cause: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        amount = max(0, fight.roll(self.amount, "heat").total)
        toll = Toll(0, 0, amount, ()) if unit.sheet.heat_cap else toll_on(unit, {"heat": amount})
        suffer(fight, unit, toll, self.cause)


class Burning(Step[Sheet], frozen=True, tag="burning"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if not unit.sheet.burn or unit.sheet.destroyed:
            return
        if check(fight, unit, "engineering", "to put out its burn"):
            fight.write(unit, burn=0)
        else:
            suffer(fight, unit, Toll(unit.sheet.burn, 0, 0, ()), "burn")
