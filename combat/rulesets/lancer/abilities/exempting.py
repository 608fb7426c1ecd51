"""Keeping abilities away from a weapon that does not benefit from them."""

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Apply, Effect
from combat.abilities.definition.inspecting import branches
from combat.abilities.definition.predicates import Not, Using
from combat.abilities.definition.uses import Activated


def not_with(ability: Ability, weapons: tuple[str, ...]) -> Ability:
    """It neither helps their attacks nor is set off by them, and no more is whatever lasting effect it gives."""
    others = Not(tuple(map(Using, weapons)))

    def changed(effect: Effect) -> Effect:
        if isinstance(effect, Apply):
            given = tuple(not_with(each, weapons) for each in effect.abilities)
            return replace(effect, when=(*effect.when, *[others] * bool(effect.do)), abilities=given)
        return replace(effect, **{name: tuple(map(changed, some)) for name, some in branches(effect).items()})

    when = ability.when if isinstance(ability.use, Activated) else (*ability.when, others)
    return replace(ability, when=when, do=tuple(map(changed, ability.do)))
