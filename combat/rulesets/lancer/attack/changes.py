"""What abilities make of an attack's profile, and the damage that they add to it."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition.modifications import Grant, Modify
from combat.abilities.queries.standing import Standing
from combat.dice.notation import Expression, parse
from combat.rulesets.lancer.abilities.attack_words import BONUS_DAMAGE, EXTRA_DAMAGE, GRANTED_TAGS
from combat.rulesets.lancer.attack.modes import Aiming, AttackMode
from combat.rulesets.lancer.sheet.fields import DamageType

_FURTHEST = 100


class Addition(NamedTuple):
    """Damage on top of the profile's. With no `kind`, it is of the weapon's own type."""

    label: str
    dice: str
    kind: DamageType | None = None
    is_bonus: bool = True
    needs_critical: bool = False

    def __str__(self) -> str:
        when = " on a critical hit" * self.needs_critical
        return f"{self.dice}{f' {self.kind}' * bool(self.kind)}{when} {f'({self.label})' if self.label else 'bonus'}"


def with_tags(mode: AttackMode, standing: Standing) -> AttackMode:
    """It starts from the tags that are listed, so it can be asked again for each target."""
    if not standing.applied and mode.listed is None:
        return mode
    listed = mode.listed or mode.profile
    changes: dict[str, Any] = {tag: True for tag in GRANTED_TAGS if standing.trait(tag)}
    distance = standing.total("knockback")
    distance += standing.total("further_knockback") if listed.tags.knockback + distance > 0 else 0
    if distance:
        changes["knockback"] = max(0, min(_FURTHEST, listed.tags.knockback + distance))
    for tag in ("reliable", "thrown"):
        if amounts := [amount.bonus for _, amount in standing.amounts(tag)]:
            changes[tag] = max(getattr(listed.tags, tag), *amounts)
    mode = mode._replace(is_thrown=bool(standing.trait("throw")), is_reroll=bool(standing.trait("reroll")))
    if mode.is_reroll:
        changes["heat"] = ""
    tags = replace(listed.tags, **changes)
    if tags == mode.profile.tags:
        return mode
    return mode._replace(profile=replace(mode.profile, tags=tags), listed=listed)


def in_place_of(standing: Standing, stat: str) -> int | None:
    """The figure that an ability puts in place of the usual one. Of several, the highest counts."""
    return max((max(0, amount.bonus) for _, amount in standing.amounts(stat)), default=None)


def with_aiming(mode: AttackMode, standing: Standing, others: tuple[str, ...]) -> AttackMode:
    aiming = Aiming(
        standing.trait("barred"),
        bool(standing.trait("phases")),
        bool(standing.trait("spares_allies")),
        bool(standing.trait("pierces_line")),
        max(0, min(_FURTHEST, standing.total("bore"))),
        1 + max(0, standing.total("targets")),
        others,
        from_site=next((each.lasting for each in standing if each.effect == Grant("fires_from_drone")), ""),
        centres_on_drones=bool(standing.trait("centres_on_drones")),
    )
    if (reach := in_place_of(standing, "own_range")) is not None and mode.profile.range is not None:
        profile = replace(mode.profile, range=min(_FURTHEST, reach))
        mode = mode._replace(profile=profile, listed=mode.listed or mode.profile)
    return mode._replace(aiming=aiming)


def additions(standing: Standing, with_bonus: bool) -> list[Addition]:
    """What the hand tools give counts even where no bonus damage is allowed."""
    stats = ("damage", "critical_damage", *BONUS_DAMAGE)
    found = standing.amounts(*EXTRA_DAMAGE)
    found += (
        standing if with_bonus else Standing(each for each in standing if each.id == "by_hand")
    ).amounts(*stats)
    as_burn: DamageType | None = "burn" if with_bonus and standing.trait("bonus_as_burn") else None
    return [
        Addition(each.label, str(dice), EXTRA_DAMAGE[stat], is_bonus=False)
        if (stat := each.effect.stat) in EXTRA_DAMAGE
        else Addition(
            each.label, str(dice), as_burn or BONUS_DAMAGE.get(stat), True, stat == "critical_damage"
        )
        for each, dice in found
        if isinstance(each.effect, Modify)
    ]


def summed(first: Expression | int, second: str) -> Expression:
    """Plain dice of one size become one term, from which a critical hit keeps the highest."""
    one, other = parse(first), parse(second)
    terms = list(one.terms)
    for term in other.terms:
        alike = [each for each in terms if each._replace(number=term.number) == term and term.keep is None]
        if alike:
            terms[terms.index(alike[0])] = term._replace(number=term.number + alike[0].number)
        else:
            terms.append(term)
    return Expression(tuple(terms), one.bonus + other.bonus)
