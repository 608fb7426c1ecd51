"""The modifications that hold for a unit now. Preview, odds, roll and log all read the same ones."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Effect
from combat.abilities.definition.facts import concern_of
from combat.abilities.definition.modifications import Grant, Immune, Modification, Modify, Resist, Retype
from combat.abilities.queries.holding import PASSIVE, Held, concerning, covers, held_by, is_heard, scope_of
from combat.abilities.queries.testing import amount_of, holds
from combat.abilities.records import Applied, Context, Event
from combat.abilities.rules import rules_of
from combat.dice.notation import Expression, parse
from combat.engine.checks import Modifier
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit


class Standing:
    """It notes in `counted` whatever a question found, so that a real roll can reveal it and use it up."""

    def __init__(self, applied: Iterable[Applied] = ()) -> None:
        self.applied = tuple(applied)
        self.counted: list[Applied] = []

    def __add__(self, other: Iterable[Applied]) -> "Standing":
        return Standing((*self.applied, *other))

    def __iter__(self) -> Iterator[Applied]:
        return iter(self.applied)

    def amounts(self, *stats: str) -> list[tuple[Applied, Expression]]:
        if not self.applied:
            return []
        found = [
            (each, parse(each.effect.amount))
            for each in self.applied
            if isinstance(each.effect, Modify) and each.effect.stat in stats
        ]
        self.counted += (each for each, _ in found)
        return found

    def modifiers(self, *stats: str) -> list[Modifier]:
        if not self.applied:
            return []
        return [
            Modifier(each.id, each.label, amount.bonus)
            for each, amount in self.amounts(*stats)
            if amount.bonus
        ]

    def total(self, *stats: str) -> int:
        return sum(amount.bonus for _, amount in self.amounts(*stats)) if self.applied else 0

    def trait(self, name: str) -> str | None:
        """The name of what grants it."""
        return self._first(Grant(name))

    def resistance(self, damage_type: str) -> str | None:
        return self._first(Resist(damage_type), Resist())

    def immunity(self, condition: str, from_another: bool = False) -> str | None:
        return self._first(Immune(condition), Immune(condition, from_another))

    def damage_type(self) -> str | None:
        found = [(each, each.effect.type) for each in self.applied if isinstance(each.effect, Retype)][-1:]
        self.counted += (each for each, _ in found)
        return found[0][1] if found else None

    def _first(self, *wanted: Modification) -> str | None:
        for each in self.applied:
            if each.effect in wanted:
                self.counted.append(each)
                return each.label
        return None


def filled_in(
    scene: Scene[Any], context: Context, effect: Modification, given: Mapping[str, int] | None = None
) -> Modification:
    if isinstance(effect, Modify):
        return replace(effect, amount=str(amount_of(scene, context, effect.amount, given=given)))
    return effect


def applied_by(scene: Scene[Any], held: Held, context: Context, effects: Iterable[Effect]) -> list[Applied]:
    ability, lasting = held.ability, held.lasting.key if held.lasting else ""
    return [
        Applied(
            ability.name,
            filled_in(scene, context, effect),
            rules_of(scene).modifier_id,
            held.owner,
            ability.key,
            lasting,
        )
        for effect in effects
        if isinstance(effect, Modification)
    ]


def standing(
    scene: Scene[Any], unit: Unit[Any], event: Event | None = None, concern: str | None = None
) -> Standing:
    """Its passives, those of others that reach it, and its lasting effects. Two of one name do not add up."""
    if not (passives := concerning(scene, unit, PASSIVE)):
        return Standing()
    by_name: dict[str, list[Applied]] = {}
    for held in passives:
        context = held.context(unit.id, event)
        # Abilities of one sheet may share a name, but never an id.
        name = (
            held.ability.key
            if held.owner == unit.id and not held.lasting and scope_of(held.ability)[1] == "me"
            else held.ability.name
        )
        # So may those that one lasting effect gives.
        name += f"|{held.ability.id}" if held.lasting and held.ability.id else ""
        if name not in by_name and holds(scene, context, held.ability.when):
            by_name[name] = applied_by(scene, held, context, held.ability.do)
    found = (each for applied in by_name.values() for each in applied)
    if concern is None:
        return Standing(found)
    vocabulary = rules_of(scene).vocabulary
    return Standing(each for each in found if concern_of(vocabulary, each.effect) == concern)


def own_standing(scene: Scene[Any], unit: Unit[Any]) -> Standing:
    """What its own passives give it, even once it is defeated."""
    own = (
        (held, held.context(unit.id)) for held in held_by(scene, unit, PASSIVE) if covers(scene, held, unit)
    )
    return Standing(
        applied
        for held, context in own
        if holds(scene, context, held.ability.when)
        for applied in applied_by(scene, held, context, held.ability.do)
    )


def against_damage(scene: Scene[Any], event: Event) -> Standing:
    """What holds for pending damage: the target's own, and whatever the attack and reactions have added."""
    return standing(scene, scene.unit(event.target), event, "damage") + event.effects


def with_bonus(scene: Scene[Any], unit: Unit[Any], stat: str, base: int) -> int:
    """A figure of the sheet, such as its speed, as abilities leave it. It never falls below 0."""
    return max(0, base + standing(scene, unit).total(stat)) if is_heard(scene, stat) else base


def granted(scene: Scene[Any], unit: Unit[Any], trait: str) -> str | None:
    """The name of what gives the unit a trait now."""
    return standing(scene, unit).trait(trait) if is_heard(scene, trait) else None


def given_by(scene: Scene[Any], giver: Unit[Any], trait: str) -> set[str]:
    """The ids of those who have a trait from a lasting effect that this unit gave them."""
    return {
        each.holder
        for each in (scene.state.lasting.values() if is_heard(scene, trait) else ())
        if each.source == giver.id and any(Grant(trait) in ability.do for ability in each.abilities)
    }


def refuse_if_forbidden(scene: Scene[Any], unit: Unit[Any], doing: str) -> None:
    """`doing` is "move", "attack" or "react"."""
    if cause := granted(scene, unit, f"cannot_{doing}"):
        raise Refusal("forbidden", f"{unit.name} cannot {doing}, because of {cause}.")
