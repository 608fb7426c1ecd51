"""Taking damage: Exposed, then Armor, then Resistance, then Overshield and HP; burn and heat."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from combat.engine.checks import Harm
from combat.engine.display import Choice
from combat.engine.fight import NO, YES, Fight
from combat.engine.log import Detail
from combat.engine.refusals import refusal_of
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.costs import react, require_reaction
from combat.rulesets.lancer.conditions import destroy, has, inflict
from combat.rulesets.lancer.damage.structure import StressCheck, StructureCheck
from combat.rulesets.lancer.sheet.model import Mech, Sheet
from combat.rulesets.lancer.sheet.weapons import DamageType

Amounts = dict[DamageType, int]

PHYSICAL: tuple[DamageType, ...] = ("kinetic", "energy", "explosive")
# The sheet's bound on heat, burn and Overshield.
MOST = 1000
# What the working says to those who may not read the target's sheet.
_OUTSIDE = {"Armor": "", "Overshield": "absorbs damage", "HP left": ""}


def halved(amount: int) -> int:
    return (amount + 1) // 2


def spelled(damage: Mapping[DamageType, object]) -> str:
    return " + ".join(f"{amount} {kind}" for kind, amount in damage.items())


class Toll(NamedTuple):
    """What gets through. `damage` includes the `burn`."""

    damage: int
    burn: int
    heat: int
    working: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        damage = f"{self.damage} damage" + (f" ({self.burn} burn)" if self.burn else "")
        if self.heat:
            return f"{damage} and {self.heat} heat" if self.damage else f"{self.heat} heat"
        return damage if self.damage else "no damage"


def toll_on(unit: Mech, dealt: Amounts, ap: bool = False, bracing: bool = False) -> Toll:
    sheet, amounts = unit.sheet, dict(dealt)
    working = []
    if sheet.heat_cap == 0 and "heat" in amounts:
        amounts["energy"] = amounts.get("energy", 0) + amounts.pop("heat")
        working.append(("No heat cap", "heat counts as energy"))
    shredded = has(unit, "shredded")
    resisted = [] if shredded else [kind for kind in amounts if bracing or kind in sheet.resistances]
    factor = 2 if has(unit, "exposed") else 1
    plain = factor * sum(amounts.get(kind, 0) for kind in PHYSICAL if kind not in resisted)
    dulled = factor * sum(amounts.get(kind, 0) for kind in PHYSICAL if kind in resisted)
    if factor > 1 and plain + dulled:
        working.append(("Exposed", f"doubled to {plain + dulled}"))
    if shredded:
        working.append(("Shredded", "no Armor or Resistance"))
    elif sheet.armor and plain + dulled:
        working.append(("Armor", "ignored by AP" if ap else f"−{sheet.armor}"))
        if not ap:
            # Armor counts once, and where it helps most: against what is not resisted.
            plain, dulled = max(0, plain - sheet.armor), max(0, dulled - max(0, sheet.armor - plain))
    if resisted:
        working.append(("Brace" if bracing else "Resistance", f"halves {', '.join(resisted)}"))

    def through(kind: DamageType) -> int:
        return halved(amounts[kind]) if kind in resisted else amounts.get(kind, 0)

    return Toll(plain + halved(dulled) + through("burn"), through("burn"), through("heat"), tuple(working))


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


class Blow(Step[Sheet], frozen=True, tag="blow"):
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
        whole, braced = (toll_on(unit, self.dealt, self.ap, bracing) for bracing in (False, True))
        breaks = whole.damage >= unit.sheet.hp + unit.sheet.overshield
        price = "No more reactions, and its next turn is one quick action. Attackers get +1 Difficulty."
        choices = (Choice(YES.id, f"Brace: take {braced}", price), Choice(NO.id, f"Take {whole}"))
        warning = ", which costs Structure" if breaks else ""
        fight.ask(self, unit, unit, f" is about to take {whole}{warning}. Brace?", choices=choices)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        unit, bracing = fight.unit(self.unit), choice != NO.id
        if bracing and not unit.sheet.destroyed:
            react(fight, unit, "Brace")
            inflict(fight, unit, "braced")
            fight.tell(unit, " braces.", tone="info")
        hurt(fight, unit, self.dealt, ap=self.ap, bracing=bracing, attacker=self.attacker)
