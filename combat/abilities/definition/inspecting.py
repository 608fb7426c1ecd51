"""What can be told of an ability from its definition alone."""

from collections.abc import Iterator

from combat.abilities.definition.ability import (
    Ability,
    Apply,
    Around,
    Ask,
    AtHexes,
    Catch,
    EachPlaced,
    Effect,
    If,
    Roll,
    Save,
    Trap,
)
from combat.abilities.definition.choices import ChooseArea, ChooseUnits
from combat.abilities.definition.modifications import Modify
from combat.abilities.definition.predicates import Tests, is_about_target
from combat.abilities.definition.simple_effects import Attack, Damage, Push, Remind, TakeAction
from combat.abilities.definition.uses import Activated, Triggered


def branches(effect: Effect) -> dict[str, tuple[Effect, ...]]:
    """The lists within an effect that run at once, by field."""
    if isinstance(effect, Around | Catch | AtHexes | EachPlaced):
        return {"do": effect.do}
    if isinstance(effect, Ask):
        return {"do": effect.do}
    if isinstance(effect, Save | Roll):
        return {"failed": effect.failed, "passed": effect.passed}
    return {"do": effect.do, "otherwise": effect.otherwise} if isinstance(effect, If) else {}


def every_effect(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        for branch in branches(effect).values():
            yield from every_effect(branch)


def is_harmful(ability: Ability) -> bool:
    """Whether a target would rather not be one."""
    is_for_enemies = any(
        getattr(each, "among", getattr(each, "affects", "")) == "enemies" for each in ability.choose
    )
    return is_for_enemies or any(map(_hurts_target, every_effect(ability.do)))


def _hurts_target(effect: Effect) -> bool:
    if isinstance(effect, Apply) and effect.to == "target":
        rolls = (
            each
            for each in effect.do
            if isinstance(each, Modify) and each.stat in ("attack", "save", "check")
        )
        return any(each.amount.startswith("-") for each in rolls)
    if isinstance(effect, TakeAction):
        # The unit that I attacked is turned on another.
        return effect.by == "attacked" and effect.to == "target"
    return isinstance(effect, Damage | Save | Push | Attack) and effect.to == "target"


def only_reminds(ability: Ability) -> bool:
    return isinstance(ability.use, Triggered) and {type(each) for each in ability.do} == {Remind}


def lays_mine(ability: Ability) -> bool:
    return any(isinstance(each, Trap) and each.secret for each in every_effect(ability.do))


def chooses_units(ability: Ability) -> bool:
    return any(isinstance(each, ChooseUnits | ChooseArea) for each in ability.choose)


def has_several_targets(ability: Ability) -> bool:
    return any(isinstance(each, ChooseArea) or getattr(each, "count", 1) > 1 for each in ability.choose)


def tests_of(ability: Ability, *, for_each_target: bool) -> Tests:
    """An action's tests about its target wait until that is chosen, and are made for each."""
    waits = isinstance(ability.use, Activated) and chooses_units(ability)
    tests = tuple(each for each in ability.when if (waits and is_about_target(each)) == for_each_target)
    where = (test for each in ability.choose if isinstance(each, ChooseUnits) for test in each.where)
    return (*tests, *where) if for_each_target else tests
