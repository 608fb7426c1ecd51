"""Which of a pilot's abilities work for the machine that they crew."""

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.modifications import Modify, Resist
from combat.abilities.definition.uses import Triggered

_EVENTS_OF_THE_BODY = ("about_to_take_damage", "took_damage", "defeated")
_STATS_OF_THE_BODY = ("speed", "armor", "natural_armor", "ap_against", "damage_taken")


def is_lent(ability: Ability) -> bool:
    """All are but those that rest on the pilot's body: healing, moving, armour and resisting harm."""
    use = ability.use
    if isinstance(use, Triggered) and use.whose == "me" and use.on in _EVENTS_OF_THE_BODY:
        return False
    return not any(map(_is_of_the_body, every_effect(ability.do)))


def _is_of_the_body(effect: Effect) -> bool:
    match effect:
        case simple.Heal() | simple.Move() | simple.Teleport() | parts.Deploy() | Resist():
            return True
        case Modify():
            return effect.stat in _STATS_OF_THE_BODY
        case simple.Special():
            return effect.does == "stabilise"
        case parts.Apply():
            return any(map(_is_of_the_body, effect.do))
    return False
