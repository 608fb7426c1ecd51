"""How much damage gets through: Exposed applies first, then Armor, then Resistance."""

from collections.abc import Mapping
from typing import NamedTuple

from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.model import Combatant

Amounts = dict[DamageType, int]

PHYSICAL: tuple[DamageType, ...] = ("kinetic", "energy", "explosive")


def halved(amount: int) -> int:
    return (amount + 1) // 2


def damage_text(damage: Mapping[DamageType, object]) -> str:
    return " + ".join(f"{amount} {kind}" for kind, amount in damage.items())


class DamageTaken(NamedTuple):
    """What gets through, with the working for the log. `damage` includes the `burn`."""

    damage: int
    burn: int
    heat: int
    working: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        damage = f"{self.damage} damage" + (f" ({self.burn} burn)" if self.burn else "")
        if self.heat:
            return f"{damage} and {self.heat} heat" if self.damage else f"{self.heat} heat"
        return damage if self.damage else "no damage"


def damage_taken(unit: Combatant, dealt: Amounts, ap: bool = False, bracing: bool = False) -> DamageTaken:
    sheet, amounts = unit.sheet, dict(dealt)
    working = []
    if sheet.heat_cap == 0 and "heat" in amounts:
        amounts["energy"] = amounts.get("energy", 0) + amounts.pop("heat")
        working.append(("No heat cap", "heat counts as energy"))
    shredded = has_condition(unit, "shredded")
    resisted = [] if shredded else [kind for kind in amounts if bracing or kind in sheet.resistances]
    factor = 2 if has_condition(unit, "exposed") else 1
    full_amount = factor * sum(amounts.get(kind, 0) for kind in PHYSICAL if kind not in resisted)
    resisted_amount = factor * sum(amounts.get(kind, 0) for kind in PHYSICAL if kind in resisted)
    if factor > 1 and full_amount + resisted_amount:
        working.append(("Exposed", f"doubled to {full_amount + resisted_amount}"))
    if shredded:
        working.append(("Shredded", "no Armor or Resistance"))
    elif sheet.armor and full_amount + resisted_amount:
        working.append(("Armor", "ignored by AP" if ap else f"−{sheet.armor}"))
        if not ap:
            # Armor counts once, and where it helps most: against what is not resisted.
            full_amount, resisted_amount = (
                max(0, full_amount - sheet.armor),
                max(0, resisted_amount - max(0, sheet.armor - full_amount)),
            )
    if resisted:
        working.append(("Brace" if bracing else "Resistance", f"halves {', '.join(resisted)}"))

    def through(kind: DamageType) -> int:
        return halved(amounts[kind]) if kind in resisted else amounts.get(kind, 0)

    return DamageTaken(
        full_amount + halved(resisted_amount) + through("burn"),
        through("burn"),
        through("heat"),
        tuple(working),
    )
