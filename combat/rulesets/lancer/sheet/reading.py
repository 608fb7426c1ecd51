"""Reading a sheet as a person wrote it: shorthand, defaults that depend on other fields, and NPC templates."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from combat.abilities import sheets
from combat.abilities.definition.reading import Reader
from combat.dice.notation import BadNotation, parse
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal, checked
from combat.hexes.patterns import Pattern
from combat.rulesets.lancer.abilities.vocabulary import VOCABULARY
from combat.rulesets.lancer.sheet.features import Deployable, Effect, Feature
from combat.rulesets.lancer.sheet.library import ability_catalogue, catalogue_entry, library
from combat.rulesets.lancer.sheet.model import Npc, Sheet
from combat.rulesets.lancer.sheet.tiers import at_tier
from combat.rulesets.lancer.sheet.weapons import Weapon

Named = TypeVar("Named", Weapon, Feature)

_SIZES = (0.5, 1, 2, 3, 4)
_DICE_FIELDS = ("heat", "bonus_damage", "overshield", "repair")
_SYNONYMS = {
    "locked_on": "lock_on",
    "lockon": "lock_on",
    "shutdown": "shut_down",
    "slow": "slowed",
    "immobilised": "immobilized",
    "heat_self": "heat",
    "self_heat": "heat",
    "armor_piercing": "ap",
}
_NON_MECH = {
    "size": 0.5,
    "structure": 1,
    "stress": 1,
    "heat_cap": 0,
    "repairs": 0,
    "evasion": 10,
    "e_defense": 10,
}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "mech": {},
    "pilot": _NON_MECH,
    "drone": _NON_MECH | {"hp": 5, "speed": 0, "activations": 0},
    "deployable": _NON_MECH | {"size": 1, "evasion": 5, "speed": 0, "activations": 0},
}
_ULTRA_HP = 5


READER = Reader(
    VOCABULARY, ability_catalogue(), lambda deploy: read_sheet(sheets.described_by(deploy, library()))
)


def read_sheet(raw: dict[str, Any]) -> Sheet:
    raw = sheets.spelled_out(READER, raw)
    # The second pass turns the numbers picked for a tier into dice text.
    given = _spelled_out(at_tier(_spelled_out(raw)))
    sheet = checked(given, Sheet, "sheet")
    for place, error in _errors(sheet, "sheet"):
        raise Refusal("malformed", f"{place}: {error}")

    defaults = _DEFAULTS[sheet.kind] | ({"hp": max(1, 6 + sheet.grit)} if sheet.kind == "pilot" else {})
    defaults |= {"repairs": 0} if sheet.npc else {}
    sheet = replace(sheet, **{name: value for name, value in defaults.items() if name not in given})
    for name in ("hp", "structure", "stress", "repairs"):
        now, most = getattr(sheet, name), given.get(f"max_{name}")
        now = now if most is None or name in given else most
        # A whole sheet comes from an editor, where either of the two may be the one that was changed.
        if "turn" in given and most is not None and now > max(1, most):
            raise Refusal(
                "malformed", f"sheet.max_{name}: This is less than the {now} that it has now. Change both."
            )
        sheet = replace(
            sheet, **{name: now, f"max_{name}": max(now, most or 0, 0 if name == "repairs" else 1)}
        )
    if sheet.npc and sheet.npc.applied != sheet.npc.templates:
        sheet = _with_templates(sheet, sheet.npc, given)
    sheet = replace(
        sheet,
        statuses=tuple(dict.fromkeys(sheet.statuses)),
        weapons=_distinct(sheet.weapons),
        features=_distinct(sheet.features),
    )
    return sheets.with_sound_abilities(READER, sheet, ["brace", *(each.name for each in sheet.features)])


def _with_templates(sheet: Sheet, npc: Npc, given: dict[str, Any]) -> Sheet:
    before, templates = npc.applied or (), npc.templates
    plain_hp = npc.plain_hp if "grunt" in before else sheet.max_hp - _ULTRA_HP * ("ultra" in before)
    max_hp = 1 if "grunt" in templates else min(1000, max(1, plain_hp) + _ULTRA_HP * ("ultra" in templates))
    points = (4 if "ultra" in templates else 2 if "elite" in templates else 1) + ("veteran" in templates)
    figures = {} if max_hp == sheet.max_hp else {"hp": max_hp, "max_hp": max_hp}
    for name in ("structure", "stress"):
        # A figure written by hand stands. A printed sheet, which has every field, is worked out afresh.
        if "turn" in given or not {name, f"max_{name}"} & given.keys():
            figures |= {name: points, f"max_{name}": points}
    if {"elite", "ultra"} & {*templates}:
        figures["activations"] = max(2, sheet.activations)
    elif {"elite", "ultra"} & {*before}:
        figures["activations"] = 1
    return replace(sheet, npc=replace(npc, applied=templates, plain_hp=max(1, plain_hp)), **figures)


def _distinct(items: tuple[Named, ...]) -> tuple[Named, ...]:
    """Commands name a weapon or feature, so a second Pistol becomes Pistol 2."""
    names: list[str] = []
    for item in items:
        names.append(item.name if item.name not in names else numbered(item.name[:76], names))
    return tuple(replace(item, name=name) for item, name in zip(items, names, strict=True))


def _spelled_out(raw: dict[str, Any]) -> Any:
    sheet = _with(raw, statuses=_each(_word), resistances=_each(_word), npc=_npc, size=_size)
    weapons = _each(_weapon)
    return _with(
        sheet, weapons=weapons, features=_each(_feature), pilot=lambda pilot: _with(pilot, weapons=weapons)
    )


def _with(raw: Any, **readers: Callable[[Any], Any]) -> Any:
    """Pass some fields through readers. Whatever has the wrong shape is left for the type check to name."""
    if not isinstance(raw, dict):
        return raw
    return {name: readers[name](value) if name in readers else value for name, value in raw.items()}


def _each(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda items: [read(item) for item in items] if isinstance(items, list | tuple) else items


def _word(raw: Any) -> Any:
    if not isinstance(raw, str):
        return raw
    word = re.sub(r"[\W_]+", "_", raw.lower()).strip("_")
    return _SYNONYMS.get(word, word)


def _keyed_by_word(raw: Any) -> Any:
    return {_word(key): value for key, value in raw.items()} if isinstance(raw, dict) else raw


def _size(raw: Any) -> Any:
    return 0.5 if raw in ("½", "1/2") else raw


def _dice(raw: Any) -> Any:
    return str(raw) if type(raw) is int else raw


def _damage(raw: Any) -> Any:
    return {_word(kind): _dice(dice) for kind, dice in raw.items()} if isinstance(raw, dict) else raw


def _npc(raw: Any) -> Any:
    if isinstance(raw, bool):
        return {} if raw else None
    return {"tier": raw} if isinstance(raw, int) else _with(raw, templates=_each(_word))


def _profile(raw: Any) -> Any:
    profile = _with(
        raw,
        damage=_damage,
        tags=lambda tags: _with(_keyed_by_word(tags), heat=_dice),
        pattern=lambda pattern: _with(pattern, shape=_word),
    )
    if isinstance(profile, dict) and isinstance(tags := profile.get("tags"), dict) and "threat" in tags:
        profile["threat"] = tags.pop("threat")
    return profile


def _weapon(raw: Any) -> Any:
    return _with(_profile(catalogue_entry("weapons", raw)), size=_word, profiles=_each(_profile))


def _feature(raw: Any) -> Any:
    def deployable(raw: Any) -> Any:
        return _with(raw, weapons=_each(_weapon), size=_size)

    def effect(raw: Any) -> Any:
        return _with(raw, damage=_damage, deploys=deployable, **dict.fromkeys(_DICE_FIELDS, _dice))

    return _with(catalogue_entry("features", raw), heat=_dice, effect=effect)


def _errors(value: object, place: str) -> Iterator[tuple[str, str]]:
    """The place and text of each error that the type check cannot find."""
    if isinstance(value, Sheet | Deployable) and value.size not in _SIZES:
        yield f"{place}.size", "A size is 0.5, 1, 2, 3 or 4."
    if isinstance(value, Pattern) and value.shape in ("line", "cone") and value.size < 1:
        yield f"{place}.size", f"A {value.shape} is at least 1 hex long."
    if isinstance(value, Effect) and value.ongoing and not (value.pattern and value.pattern.shape == "burst"):
        yield f"{place}.ongoing", "Only a burst can be ongoing. Give the effect that pattern."
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _errors(item, f"{place}[{index}]")
    elif isinstance(value, Struct):
        for name, item in asdict(value).items():
            if name == "abilities":
                continue
            if name == "damage":
                for kind, dice in item.items():
                    yield from _dice_errors(dice, f"{place}.damage.{kind}")
            elif name in _DICE_FIELDS and isinstance(item, str) and item:
                yield from _dice_errors(item, f"{place}.{name}")
            else:
                yield from _errors(item, f"{place}.{name}")


def _dice_errors(dice: str, place: str) -> Iterator[tuple[str, str]]:
    try:
        parse(dice)
    except BadNotation as error:
        yield place, str(error)
