"""What is known at the moment when an ability applies, so that a test that could never hold is refused."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from combat.abilities.definition import ability as parts
from combat.abilities.definition import predicates
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import parse_amount
from combat.abilities.definition.modifications import Grant, Modification, Modify, Resist, Retype
from combat.abilities.definition.uses import Activated, Triggered
from combat.abilities.definition.vocabulary import Vocabulary
from combat.dice.notation import BadNotation

AMOUNTS = ("amount", "times", "against", "figure", "value")
_WITH_DAMAGE = ("about_to_take_damage", "took_damage", "dealt_damage", "defeated", "defeats")
_AFTER_A_ROLL = (
    "fired",
    "hit",
    "missed",
    "was_hit",
    "was_missed",
    "passed_save",
    "failed_save",
    *_WITH_DAMAGE,
)
_FIGURE_NEEDS = {"damage": "damage", "die": "roll", "total": "roll"}
_TEST_NEEDS: dict[type, str] = {
    predicates.DamageIs: "damage",
    predicates.Critical: "roll",
    predicates.Using: "event",
    predicates.First: "event",
}
_ABSENT = {
    "damage": 'No damage has been rolled then. Use an event such as "I have dealt damage" or "I have taken damage".',
    "roll": 'No die has been rolled then. Use an event such as "I am about to hit" or "I have hit".',
    "event": "Nothing is being used then. This test is for an attack or a roll.",
    "option": 'Nothing has been chosen yet. Put this test in an effect that does something "only if".',
}
# These happen later, to whoever has the lasting effect or is in the area.
_LATER: dict[type, tuple[str, ...]] = {
    parts.Apply: ("when", "abilities"),
    parts.LeaveArea: ("on_entering", "each_turn", "on_ending", "where", "abilities"),
    parts.Trap: ("do", "where", "abilities", "actions"),
    parts.Deploy: ("abilities", "actions"),
}


def concern_of(vocabulary: Vocabulary, effect: Modification) -> str:
    match effect:
        case Modify() if effect.stat in vocabulary.stats:
            return vocabulary.stats[effect.stat].concern
        case Grant() if effect.trait in vocabulary.traits:
            return vocabulary.traits[effect.trait].concern
    return "damage" if isinstance(effect, Resist) else "attack" if isinstance(effect, Retype) else "own"


def own_parts(part: Struct, place: str = "") -> Iterator[tuple[str, Struct]]:
    """Those of an ability that count when it is used, each with its place."""
    for name in part.__struct_fields__:
        value = () if name in _LATER.get(type(part), ()) else getattr(part, name)
        for index, item in enumerate(value if isinstance(value, tuple) else ()):
            if isinstance(item, Struct):
                yield f"{place}{name}[{index}]", item
                yield from own_parts(item, f"{place}{name}[{index}].")


def absent_facts(vocabulary: Vocabulary, ability: Ability) -> Iterator[tuple[str, str]]:
    """The field and the cause, wherever it asks about something that is not there then."""
    known = _known(vocabulary, ability)
    for place, part in own_parts(ability):
        is_early = place.startswith("when")
        # An action's own attack roll comes after its tests and its choices.
        has = set() if isinstance(ability.use, Activated) and not place.startswith("do") else known
        if isinstance(part, predicates.Picked) and is_early:
            yield f"{place}.kind", _ABSENT["option"]
        for field, needed in _needs(part):
            if needed not in has:
                yield f"{place}.{field}", _ABSENT[needed]


def _known(vocabulary: Vocabulary, ability: Ability) -> set[str]:
    use = ability.use
    if isinstance(use, Activated):
        return {"event", "roll"} if use.attack else set()
    if isinstance(use, Triggered):
        event = vocabulary.events.get(use.on)
        is_rolled = use.on in _AFTER_A_ROLL or bool(event and "roll" in event.pending)
        return {"event", *["roll"] * is_rolled, *["damage"] * (use.on in _WITH_DAMAGE)}
    # Only what lessens damage is read once the dice have fallen.
    is_late = all(
        isinstance(each, Modification) and concern_of(vocabulary, each) == "damage" for each in ability.do
    )
    return {"event", "roll", "damage"} if is_late else {"event"}


def _needs(part: Struct) -> Iterator[tuple[str, str]]:
    if type(part) in _TEST_NEEDS:
        yield "kind", _TEST_NEEDS[type(part)]
    for name in AMOUNTS:
        if isinstance(text := getattr(part, name, None), str):
            with suppress(BadNotation):
                yield from (
                    (name, _FIGURE_NEEDS[each])
                    for _, each in parse_amount(text).figures
                    if each in _FIGURE_NEEDS
                )
