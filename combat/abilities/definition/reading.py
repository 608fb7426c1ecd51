"""Reading definitions as people write them, and naming the field where one is wrong."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.amounts import normalised, owner_and_figure, parse_amount
from combat.abilities.definition.choices import ChooseArea, ChooseHex, ChoosePath, ChooseUnits
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.facts import AMOUNTS, absent_facts, concern_of, own_parts
from combat.abilities.definition.inspecting import branches, every_effect
from combat.abilities.definition.modifications import Modification, Modify
from combat.abilities.definition.predicates import AnyOf, Figure, First, Has, Not
from combat.abilities.definition.uses import Activated, Passive, Spend, Triggered
from combat.abilities.definition.vocabulary import Vocabulary
from combat.dice.notation import BadNotation
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal, checked

Errors = Iterator[tuple[str, str]]

MAX_PARTS = 80
_MAX_DEPTH = 20
_MOST_GRANTED = 6
_NEEDS_CHOICE: dict[type, tuple[type, str]] = {
    simple.Move: (ChoosePath, "a path"),
    simple.Teleport: (ChooseHex, "a hex"),
    parts.Deploy: (ChooseHex, "a hex"),
    parts.LeaveArea: (ChooseArea, "an area"),
}
_GIVES_CHOICES: dict[type, tuple[ChooseArea | ChooseHex, ...]] = {
    parts.Catch: (ChooseArea(),),
    parts.AtHexes: (ChooseArea(), ChooseHex()),
}
_NEEDS_PENDING = {
    "attack": ("attack", "attack roll"),
    "defence": ("attack",),
    "damage": ("attack", "attack roll", "damage"),
    "own": (),
}


class Reader(NamedTuple):
    """For one game. The `catalogue` has our own abilities by id.

    `deployed_sheet` raises a `Refusal` if a deployment describes no sheet.
    """

    vocabulary: Vocabulary
    catalogue: Mapping[str, Ability]
    deployed_sheet: Callable[[parts.Deploy], object]

    def spelled_out(self, raw: Any, place: str) -> Any:
        """A list with its ids looked up. Whatever has the wrong shape is left for the type check to name."""
        if not isinstance(raw, list | tuple):
            return raw
        return [self._entry(each, f"{place}[{index}]") for index, each in enumerate(raw)]

    def read(self, raw: Any, place: str = "ability", counters: Sequence[str] = ()) -> Ability:
        ability = checked(self._entry(raw, place), Ability, place)
        self.require_sound(ability, place, counters)
        return ability

    def distinct(
        self, abilities: Sequence[Ability], place: str, counters: Sequence[str], taken: Sequence[str] = ()
    ) -> tuple[Ability, ...]:
        """Check each. Commands name an ability, so a second Shield becomes Shield 2."""
        kept: dict[str, Ability] = {}
        counters = [*counters, *(counter.name for each in abilities for counter in each.counters)]
        numbers = [
            effect.name or each.name
            for each in abilities
            for effect in every_effect(each.do)
            if isinstance(effect, parts.Apply) and effect.value
        ]
        for index, each in enumerate(abilities):
            self.require_sound(each, f"{place}[{index}]", [*counters, *numbers])
            for field, cause in _missing_counters(each, [*counters, *self.vocabulary.counters]):
                raise Refusal("malformed", f"{place}[{index}].{field}: {cause}")
            names = {*taken, *kept, *(other.name for other in kept.values())}
            ability = (
                replace(each, id="", name=numbered(each.name[:76], names))
                if each.key in (*kept, *taken)
                else each
            )
            kept[ability.key] = ability
        return tuple(kept.values())

    def require_sound(self, ability: Ability, place: str, counters: Sequence[str] = ()) -> None:
        found = list(_walk(ability, place))
        if len(found) > MAX_PARTS:
            raise Refusal("malformed", f"{place}: An ability has at most {MAX_PARTS} parts. Split it in two.")
        named = [*counters, *self.vocabulary.figures, *self.vocabulary.counters]
        for _, part in found:
            named += [part.name or ability.name] if isinstance(part, Counter | parts.Apply | Has) else []
            named += [part.counter] if isinstance(part, Spend | simple.ChangeCounter) else []
        figures = set(map(normalised, named))
        for where, part in found:
            for field, cause in (*self._words(part), *_amounts(part, figures), *self._meaning(part)):
                raise Refusal("malformed", f"{where}.{field}: {cause}")

    def _entry(self, raw: Any, place: str) -> Any:
        if not isinstance(raw, str):
            return _numbers_as_text(raw, place)
        for ability in self.catalogue.values():
            if normalised(raw) in (normalised(ability.key), normalised(ability.name)):
                return msgspec.json.decode(msgspec.json.encode(ability))
        known = ", ".join(self.catalogue) or "nothing"
        raise Refusal("malformed", f'{place}: "{raw[:80]}" is not in the catalogue, which has: {known}.')

    def _words(self, part: Struct) -> Errors:
        if (tag := part.__struct_config__.tag) in self.vocabulary.without and isinstance(part, Effect):
            yield "kind", f'This game has no effect "{tag}".'
        for owner, _, name in (each.partition(".") for each in self.vocabulary.without):
            if name and owner == tag and getattr(part, name, None):
                yield name, "This game does not have this."
        for name, kind, may_be_blank in _word_fields(type(part)):
            word, known = getattr(part, name), self.vocabulary.words().get(kind)
            if known is not None and word not in known and (word or not may_be_blank):
                choices = f"Choose from: {', '.join(known)}." if known else "This game has none."
                yield name, f'"{word}" is not one of this game\'s {kind.replace("_", " ")}. {choices}'

    def _meaning(self, part: Struct) -> Errors:
        match part:
            case Ability():
                yield from self._use(part)
            case parts.Save(contested=True, check=False):
                yield "contested", "Only a check can be contested."
            case Figure(at_least=None, at_most=None):
                yield "at_least", "Give the least that it may be, the most, or both."
            case AnyOf() | Not() | First() if any(isinstance(each, First) for each in part.tests):
                yield "tests", "A test for my first attack roll cannot be inside another test."
            case ChooseArea(shape="line" | "cone", size=0):
                yield "size", f"A {part.shape} is at least 1 long."
            case Counter(most=None):
                yield "most", "A counter that an ability brings needs a most. Put one without on the sheet."
            case Counter() if part.now > part.ceiling:
                yield "value", f"This is more than its most, which is {part.most}."
            case parts.Apply() | parts.LeaveArea():
                yield from self._lasting(part)
            case simple.Damage(unstoppable=True) if "unprotected" not in self.vocabulary.traits:
                yield "unstoppable", "This game has no such damage."
            case simple.Learn() if unknown := set(part.figures).difference(self.vocabulary.figures):
                yield "figures", f'There is no figure "{min(unknown)}".'
            case Activated(attack=None) if self.vocabulary.cost(part.cost).needs_attack:
                yield "attack", "An ability with this cost must hit with an attack roll."
            case parts.Save(check=True) if not self.vocabulary.has_checks:
                yield "check", "This game's abilities call only for saves."
            case parts.Trap():
                later = Ability("", use=Triggered("turn_start"), choose=(ChooseHex(),), do=part.do)
                yield from self._effects(later, later.do, "do")
            case parts.Deploy():
                try:
                    self.deployed_sheet(part)
                except Refusal as refusal:
                    yield "like", refusal.text

    def _lasting(self, part: parts.Apply | parts.LeaveArea) -> Errors:
        for index, effect in enumerate(part.do):
            yield from ((f"do[{index}].{name}", cause) for name, cause in self._flat(effect))
        for name, kind in (("conditions", "conditions"), ("ends_on", "events")):
            for word in getattr(part, name, ()):
                if word not in (known := getattr(self.vocabulary, kind)):
                    yield (
                        name,
                        f'"{word}" is not one of this game\'s {kind}. Choose from: {", ".join(known)}.',
                    )
        if isinstance(part, parts.LeaveArea):
            for name in ("on_entering", "each_turn", "on_ending"):
                area = (ChooseArea(),) * (name == "on_ending")
                later = Ability("", use=Triggered("turn_start"), choose=area, do=getattr(part, name))
                yield from self._effects(later, later.do, name)
        elif len(part.abilities) > _MOST_GRANTED:
            yield "abilities", f"A lasting effect gives at most {_MOST_GRANTED} abilities."
        else:
            found = absent_facts(self.vocabulary, Ability("", when=part.when, do=part.do))
            yield from (each for each in found if each[0].startswith("when"))

    def _use(self, ability: Ability) -> Errors:
        use, kinds = ability.use, [type(each) for each in ability.choose]
        if isinstance(use, Passive):
            for name in ("choose", "limit", "spends"):
                if getattr(ability, name):
                    yield name, "An ability that is always on is never used. Make it activated or triggered."
        if len(set(kinds)) < len(kinds) or {ChooseUnits, ChooseArea} <= set(kinds):
            yield "choose", "Choose units or an area, and each kind of thing only once."
        if {ChooseHex, ChoosePath} <= set(kinds) or (
            ChooseArea in kinds and {ChooseHex, ChoosePath} & {*kinds}
        ):
            yield "choose", "Choose only one place: an area, a hex or a path."
        if sum(spend.up_to for spend in ability.spends) > 1:
            yield "spends", "Only one of these can be any number."
        if isinstance(use, Triggered):
            if use.on == "attacking" and use.whose in ("me", "allies", "anyone") and kinds:
                yield "choose", "This is a switch on the attack's card, so it has the attack's target."
            if use.on == "entered" and (use.within is None or use.whose == "me"):
                yield "use.within", "Say who comes within what distance of me."
        if isinstance(use, Activated) and use.attack:
            if not self.vocabulary.attack_roll:
                yield "use.attack", 'This game\'s abilities make no attack roll. Use the effect "attack".'
            if kinds not in ([ChooseUnits], [ChooseArea]) or getattr(ability.choose[0], "count", 1) > 1:
                yield "choose", "An attack roll needs one unit or an area, and no other choice."
        yield from self._effects(ability, ability.do, "do")
        yield from absent_facts(self.vocabulary, ability)

    def _effects(self, ability: Ability, effects: tuple[Effect, ...], place: str) -> Errors:
        lasting = set[tuple[str, str]]()
        for index, effect in enumerate(effects):
            if isinstance(effect, parts.Apply):
                if (named := (effect.name or ability.name, effect.to)) in lasting:
                    yield f"{place}[{index}].name", "This would replace the one above. Give it another name."
                lasting.add(named)
            yield from ((f"{place}[{index}].{name}", cause) for name, cause in self._effect(ability, effect))
            inner = replace(ability, choose=(*ability.choose, *_GIVES_CHOICES.get(type(effect), ())))
            for name, branch in branches(effect).items():
                yield from self._effects(inner, branch, f"{place}[{index}].{name}")

    def _effect(self, ability: Ability, effect: Effect) -> Errors:
        use = ability.use
        event = self.vocabulary.events.get(use.on) if isinstance(use, Triggered) else None
        pending = event.pending if event else ""
        if isinstance(use, Passive):
            if not isinstance(effect, Modification):
                yield "kind", "This happens at one moment, so it needs an activated or triggered ability."
            yield from self._flat(effect)
        elif isinstance(effect, Modification):
            before_roll = isinstance(effect, Modify) and effect.stat in ("attack", "range")
            needs = ("attack",) if before_roll else _NEEDS_PENDING[concern_of(self.vocabulary, effect)]
            if pending not in needs:
                yield (
                    "kind",
                    "Nothing is pending then that this could change. Put it inside a lasting effect.",
                )
            yield from self._flat(effect) if pending == "attack" else ()
        elif (
            isinstance(effect, simple.Reroll | simple.AddToRoll | simple.SetOutcome) and "roll" not in pending
        ):
            yield "kind", 'This needs a roll that is pending, as in "when I am about to miss".'
        if getattr(effect, "to", "") == "attacker" and not (event and event.has_attacker):
            yield "to", "There is no attacker then."
        if isinstance(effect, simple.Move) and effect.amount is None and effect.to != "me":
            yield "amount", "Say how far another unit moves."
        if isinstance(effect, simple.Move | simple.Teleport) and (
            effect.amount or getattr(effect, "swap", False)
        ):
            return
        if (needed := _NEEDS_CHOICE.get(type(effect))) and needed[0] not in map(type, ability.choose):
            yield "kind", f"This needs {needed[1]}. Add that to what the ability chooses."

    def _flat(self, effect: Effect) -> Errors:
        stat = self.vocabulary.stats.get(effect.stat) if isinstance(effect, Modify) else None
        if isinstance(effect, Modify) and stat and not stat.takes_dice and _has_dice(effect.amount):
            yield "amount", "This counts before any dice are rolled, so it takes only numbers and figures."


def _missing_counters(ability: Ability, counters: Sequence[str]) -> Errors:
    """Of those that must be on its own sheet. A definition that stands alone may name any."""
    known = set(map(normalised, counters))
    for place, part in own_parts(ability):
        is_own = isinstance(part, Spend) or (isinstance(part, simple.ChangeCounter) and part.to == "me")
        if is_own and normalised(name := getattr(part, "counter", "")) not in known:
            yield (
                f"{place}.counter",
                f'This sheet has no counter "{name}". Add one to the sheet or to the ability.',
            )


def _has_dice(amount: str) -> bool:
    try:
        return bool(parse_amount(amount).dice.terms)
    except BadNotation:
        return False


def _amounts(part: Struct, figures: set[str]) -> Errors:
    for name in AMOUNTS:
        if isinstance(text := getattr(part, name, None), str):
            try:
                amount = parse_amount(text)
            except BadNotation as error:
                yield name, str(error)
                continue
            if amount.dice.terms and name in ("figure", "against"):
                yield name, "This takes only numbers and figures, not dice."
            for _, figure in amount.figures:
                if figures.isdisjoint((figure, owner_and_figure(figure)[1])):
                    yield name, f'There is no figure "{figure}". Choose from: {", ".join(sorted(figures))}.'


_WORD_FIELDS: dict[type, list[tuple[str, str, bool]]] = {}


def _word_fields(kind: type[Struct]) -> list[tuple[str, str, bool]]:
    """Each field that holds one of a game's words: its name, the kind of word, and whether it may be blank."""
    if kind not in _WORD_FIELDS:
        _WORD_FIELDS[kind] = [
            (field.name, meta.extra_json_schema["words"], not field.required)
            for field in fields(kind)
            for meta in getattr(field.type, "__metadata__", ())
            if "words" in (meta.extra_json_schema or ())
        ]
    return _WORD_FIELDS[kind]


def _walk(value: object, place: str) -> Iterator[tuple[str, Struct]]:
    """Inner parts come first, so a misspelt word is named before what it makes meaningless."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _walk(item, f"{place}[{index}]")
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from _walk(getattr(value, name), f"{place}.{name}")
        yield place, value


def _numbers_as_text(raw: Any, place: str, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise Refusal("malformed", f"{place}: Its parts are nested too deeply.")
    if isinstance(raw, list | tuple):
        return [_numbers_as_text(item, place, depth + 1) for item in raw]
    if not isinstance(raw, dict):
        return raw
    return {
        name: str(item)
        if name in AMOUNTS and type(item) is int and "kind" in raw
        else _numbers_as_text(item, place, depth + 1)
        for name, item in raw.items()
    }
