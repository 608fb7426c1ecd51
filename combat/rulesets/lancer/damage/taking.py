"""Taking damage off Overshield, HP and Structure, and taking heat and burn."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from combat.abilities.queries.standing import (
    Standing,
    against_damage,
)
from combat.abilities.records import Event
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.events import EventStep, announce
from combat.abilities.resolution.paying import count
from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.steps import Step
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.damage.calculation import (
    PHYSICAL,
    Amounts,
    DamageTaken,
    damage_taken,
    damage_text,
)
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.damage.structure import StressCheck, StructureCheck
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

# The sheet's bound on heat, burn and Overshield.
MAX_AMOUNT = 1000
# What the working says to those who may not read the target's sheet.
_PUBLIC_WORKING = {"Armor": "", "Overshield": "absorbs damage", "HP left": ""}


class PendingDamage(EventStep, frozen=True, kw_only=True, tag="blow"):
    """Damage that has been rolled against `unit`, and that reactions such as Brace can still change."""

    ap: bool = False
    cause: str = ""

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        unit = fight.unit(self.unit)
        if unit.side != asked.side:
            return super().question(fight, asked, name)
        taken = self._taken(fight, self.event, against_damage(fight, self.event))
        breaks = taken.damage >= unit.sheet.hp + unit.sheet.overshield
        return unit, f" is about to take {taken}{', which costs Structure' * breaks}."

    def outcome(self, fight: Fight[Sheet], asked: Combatant, event: Event) -> str:
        is_known = fight.unit(self.unit).side == asked.side
        return f"take {self._taken(fight, event, against_damage(fight, event))}" if is_known else ""

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, event = fight.unit(self.unit), self.event
        if unit.sheet.destroyed:
            return
        defences = against_damage(fight, event)
        taken = self._taken(fight, event, defences)
        count(fight, defences)
        if taken.damage or taken.heat:
            # Armor and Resistance leave one figure for the three physical types, which goes to the largest.
            main = max(PHYSICAL, key=lambda kind: event.damage.get(kind, 0))
            through: dict[str, int] = {
                main: taken.damage - taken.burn,
                "burn": taken.burn,
                "heat": taken.heat,
            }
            announce(fight, replace(event, phase="damaged", damage=through))
        take_damage(fight, unit, taken, self.cause, event, [Detail("Dealt", damage_text(event.damage))])

    def _taken(self, fight: Fight[Sheet], event: Event, defences: Standing) -> DamageTaken:
        return damage_taken(fight.unit(self.unit), cast(Amounts, event.damage), self.ap, defences)


def pending_damage(unit: Combatant, dealt: Amounts, ap: bool = False, cause: str = "") -> PendingDamage:
    event = Event("damage", unit.id, damage=cast(dict[str, int], dealt))
    return PendingDamage(unit=unit.id, event=event, ap=ap, cause=cause)


def deal_damage(
    fight: Fight[Sheet], unit: Combatant, dealt: Amounts, *, ap: bool = False, cause: str = ""
) -> None:
    """For damage that no unit deals."""
    run_now(fight, pending_damage(unit, dealt, ap, cause))


def take_damage(
    fight: Fight[Sheet],
    unit: Combatant,
    taken: DamageTaken,
    cause: str = "",
    event: Event | None = None,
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
    attacker = event.attacker if event and "attack" in event.kinds else None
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
        destroy(fight, unit, event.attacker if event else "")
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
            give_condition(fight, unit, "exposed", "scene")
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
        take_own_heat(fight, unit, max(0, fight.roll(self.amount, "heat").total), self.cause)


def take_own_heat(fight: Fight[Sheet], unit: Combatant, amount: int, cause: str) -> None:
    taken = DamageTaken(0, 0, amount, ()) if unit.sheet.heat_cap else damage_taken(unit, {"heat": amount})
    take_damage(fight, unit, taken, cause)


class BurnCheck(Step[Sheet], frozen=True, tag="burning"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if not unit.sheet.burn or unit.sheet.destroyed:
            return
        run_now(fight, BurnRoll.of(unit, "engineering", "to put out its burn"))


class BurnRoll(RollCheck, frozen=True, tag="burn_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if passed:
            fight.write(unit, burn=0)
        else:
            take_damage(fight, unit, DamageTaken(unit.sheet.burn, 0, 0, ()), "burn")
