"""How much damage gets through: Exposed applies first, then Armor, then Resistance."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from combat.abilities.definition.modifications import Grant, Modify
from combat.abilities.queries.standing import (
    Standing,
)
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.model import Combatant

Amounts = dict[DamageType, int]

PHYSICAL: tuple[DamageType, ...] = ("kinetic", "energy", "explosive")


def halved(amount: int) -> int:
    return (amount + 1) // 2


def damage_text(damage: Mapping[Any, object]) -> str:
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


def immunity(standing: Standing, kind: DamageType) -> str | None:
    """The ability that gives it. Heat is not damage."""
    return standing.trait(f"immune_to_{kind}") or (
        None if kind == "heat" else standing.trait("immune_to_damage")
    )


def _resistance(standing: Standing, kind: DamageType) -> str | None:
    return standing.resistance(kind) or (None if kind == "heat" else standing.trait("resistance"))


def _without_reductions(standing: Standing) -> Standing:
    """What is left is the attack's own half damage, Immunity, and whatever adds to the damage taken."""
    return Standing(
        each
        for each in standing
        if (isinstance(each.effect, Grant) and each.effect.trait.startswith(("half_damage", "immune_to_")))
        or (isinstance(each.effect, Modify) and not each.effect.amount.startswith("-"))
    )


def damage_taken(
    unit: Combatant, dealt: Amounts, ap: bool = False, standing: Standing | None = None
) -> DamageTaken:
    """`standing` is what abilities bring, the attacker's and the target's. What they take off comes last."""
    sheet, amounts, standing = unit.sheet, dict(dealt), standing or Standing()
    if whole := standing.trait("unprotected"):
        standing = Standing()
    elif whole := standing.trait("irreducible"):
        standing = _without_reductions(standing)
    if cause := standing.trait("no_damage"):
        return DamageTaken(0, 0, 0, ((cause, "no damage"),))
    working = []
    for cause in filter(None, map(standing.trait, ("half_damage", "halved"))):
        amounts = {kind: halved(amount) for kind, amount in amounts.items()}
        working.append((cause, f"halved to {damage_text(amounts)}"))
    if sheet.heat_cap == 0 and "heat" in amounts:
        amounts["energy"] = amounts.get("energy", 0) + amounts.pop("heat")
        working.append(("No heat cap", "heat counts as energy"))
    for kind in list(amounts):
        if cause := immunity(standing, kind):
            del amounts[kind]
            working.append((cause, f"immune to {kind}"))
    shredded = has_condition(unit, "shredded")
    causes = {
        kind: "Resistance" if kind in sheet.resistances else _resistance(standing, kind)
        for kind in ([] if shredded or whole else amounts)
    }
    resisted = [kind for kind, cause in causes.items() if cause]
    factor = 2 if has_condition(unit, "exposed") else 1
    full_amount = factor * sum(amounts.get(kind, 0) for kind in PHYSICAL if kind not in resisted)
    resisted_amount = factor * sum(amounts.get(kind, 0) for kind in PHYSICAL if kind in resisted)
    if factor > 1 and full_amount + resisted_amount:
        working.append(("Exposed", f"doubled to {full_amount + resisted_amount}"))
    if whole:
        working.append((whole, "it cannot be reduced"))
    elif shredded:
        working.append(("Shredded", "no Armor or Resistance"))
    elif full_amount + resisted_amount and (armor := max(0, sheet.armor + standing.total("armor"))):
        ap = ap or bool(standing.trait("ignores_armor"))
        working.append(("Armor", "ignored by AP" if ap else f"−{armor}"))
        if not ap:
            # Armor counts once, and where it helps most: against what is not resisted.
            full_amount, resisted_amount = (
                max(0, full_amount - armor),
                max(0, resisted_amount - max(0, armor - full_amount)),
            )
    for cause in dict.fromkeys(filter(None, causes.values())):
        working.append((cause, f"halves {', '.join(kind for kind in resisted if causes[kind] == cause)}"))

    def through(kind: DamageType) -> int:
        return halved(amounts[kind]) if kind in resisted else amounts.get(kind, 0)

    damage = full_amount + halved(resisted_amount) + through("burn")
    for change in standing.modifiers("damage_taken") if damage else ():
        damage += change.value
        working.append((change.label, f"{change.value:+}"))
    if damage > 1 and (cause := standing.trait("damage_to_1")):
        damage = 1
        working.append((cause, "reduced to 1"))
    return DamageTaken(max(0, damage), max(0, min(damage, through("burn"))), through("heat"), tuple(working))
