"""Which parts make sense under each way of using an ability. The reader decides, so the two cannot disagree."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from combat.abilities.definition import ability as parts
from combat.abilities.definition import predicates
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.choices import Choose, ChooseArea, ChooseHex, ChoosePath, ChooseUnits
from combat.abilities.definition.fields import Role
from combat.abilities.definition.modifications import Grant, Immune, Modify, Resist, Retype
from combat.abilities.definition.reading import Reader
from combat.abilities.definition.uses import Activated, Passive, Triggered
from combat.abilities.definition.vocabulary import Vocabulary
from combat.engine.refusals import refusal_of

_Use = Passive | Activated | Triggered
_PLACES: tuple[Choose, ...] = (ChoosePath(), ChooseHex(), ChooseArea())


class Offered(Struct, frozen=True):
    """Each of `effects` has the kind of choice that it needs, or a blank. `words` narrows lists of a game's words."""

    effects: dict[str, str]
    tests: tuple[str, ...]
    words: dict[str, tuple[str, ...]]


def offered_by_use(reader: Reader) -> dict[str, Offered]:
    """Under "passive", "activated" and the name of each event."""
    events = {word: Triggered(word, "enemies", 1) for word in reader.vocabulary.events}
    uses: dict[str, _Use] = {"passive": Passive(), "activated": Activated(), **events}
    return {name: _offered(reader, use) for name, use in uses.items()}


def _offered(reader: Reader, use: _Use) -> Offered:
    vocabulary = reader.vocabulary

    def fits(effect: Effect, *choose: Choose) -> bool:
        trial = Ability("Trial", use=use, choose=choose, do=(effect,))
        return refusal_of(lambda: reader.require_sound(trial, "")) is None

    stats = tuple(word for word in vocabulary.stats if fits(Modify(word)))
    traits = tuple(word for word in vocabulary.traits if fits(Grant(word)))
    effects: dict[str, str] = {}
    for effect in (*map(Modify, stats[:1]), *map(Grant, traits[:1]), *_examples(vocabulary)):
        if fits(effect):
            effects[_tag(effect)] = ""
        elif place := next((each for each in _PLACES if fits(effect, each)), None):
            effects[_tag(effect)] = _tag(place)
    # A passive is asked about during attacks, and so has all that an attack has.
    has_attacker = isinstance(use, Passive) or fits(simple.Damage(to="attacker"))
    absent = ["attacker", "attacked"] * (not has_attacker) + ["them"] * isinstance(use, Activated)
    roles = tuple(role for role in get_args(Role) if role not in absent)
    return Offered(
        effects,
        tuple(_tests(vocabulary, use, has_attacker)),
        {"stats": stats, "traits": traits, "roles": roles},
    )


def _examples(vocabulary: Vocabulary) -> Iterator[Effect]:
    """One of every other effect that the game has the words for."""
    yield Resist()
    for condition in list(vocabulary.conditions)[:1]:
        yield from (Immune(condition), simple.GiveCondition(condition))
    yield from map(Retype, list(vocabulary.damage_types)[1:2])
    yield from map(parts.Save, list(vocabulary.saves)[:1])
    yield from map(simple.TakeAction, list(vocabulary.actions)[:1])
    yield from map(simple.AllowAction, list(vocabulary.allowances)[:1])
    yield from (simple.Remind(), parts.Ask((ChooseUnits(),)), simple.Learn(("health",)))
    yield from map(simple.Special, list(vocabulary.specials)[:1])
    yield from (simple.Reroll(), simple.AddToRoll(), simple.SetOutcome(), simple.Damage(), simple.Heal())
    yield from (simple.Clear("Mark"), parts.Apply(), parts.LeaveArea(), parts.Roll(), parts.If(()))
    yield from (simple.Push(), simple.Move(), simple.Teleport(), simple.Attack(), parts.Around())
    yield from (simple.ChangeCounter("Charges"), parts.Deploy("Unit"))
    yield from (parts.Trap(), simple.SetOff(), simple.Remove(), parts.Catch(), parts.AtHexes())
    yield from (parts.EachPlaced(), simple.Strike())


def _tests(vocabulary: Vocabulary, use: _Use, has_attacker: bool) -> Iterator[str]:
    absent: list[type] = (
        []
        if has_attacker
        else [predicates.DamageIs, predicates.Critical, predicates.Targeted, predicates.First]
    )
    absent += [] if vocabulary.states else [predicates.InState]
    absent += [predicates.Picked] if isinstance(use, Passive) else []
    absent += [predicates.Using] if isinstance(use, Activated) else []
    return (str(test.__struct_config__.tag) for test in get_args(predicates.Test) if test not in absent)


def _tag(part: Struct) -> str:
    return str(part.__struct_config__.tag)
