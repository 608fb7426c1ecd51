"""Abilities from the structured fields of an item outside the catalogue: `bonuses`, `add_resist`, `add_status`,
`damage` and `save`. Those say what happens and never when, so whatever has a condition is a button.
"""

import re
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.choices import Choose, ChooseArea, ChooseUnits
from combat.abilities.definition.fields import Duration, Period, Relation, Role
from combat.abilities.definition.modifications import Grant, Immune, Modification, Modify, Resist
from combat.abilities.definition.predicates import Critical, Test, Using
from combat.abilities.definition.uses import Activated, AttackRoll, Limit, Triggered
from combat.engine.refusals import Refusal
from combat.rulesets.lancer.abilities.vocabulary import VOCABULARY
from combat.rulesets.lancer.sheet.fields import Skill
from combat.rulesets.lancer.sheet.reading import READER
from vtt.formats.lancer.entries import JsonEntry, clamped, word_of
from vtt.formats.lancer.weapons import damage_of, patterns_in, reaches_of

SKILLS: dict[str, Skill] = {skill[:3]: skill for skill in get_args(Skill)}
NO_ACTION = "none"

_CONDITIONS = {"slow": "slowed", "lockon": "lock_on", "shutdown": "shut_down"}
_UNTIL_ENDED = ("prone", "lock_on", "exposed", "hidden")
_DURATIONS: dict[str, Duration] = {
    "turn_end_self": "this_turn",
    "next_turn_end_self": "users_next_turn",
    "turn_start_self": "start_of_users_turn",
    "next_turn_start_self": "start_of_users_turn",
    "turn_start_target": "start_of_targets_turn",
    "next_turn_start_target": "start_of_targets_turn",
    "scene": "scene",
    "encounter": "scene",
}
_PERIODS: dict[str, Period] = {
    "turn": "turn",
    "round": "round",
    "scene": "scene",
    "encounter": "scene",
    "mission": "mission",
}
_AMONG: dict[str, Relation] = {"ally": "allies", "enemy": "enemies"}
_RIDERS = {"on_hit": "hit", "on_crit": "hit", "on_miss": "missed"}
_MOST_TARGETS = 20

Effects = tuple[parts.Effect, ...]


def frequency_of(entry: JsonEntry) -> Limit | None:
    often = re.fullmatch(r"(\d{1,3})_(\w+)", entry.word("frequency"))
    return Limit(int(often[1]), _PERIODS[often[2]]) if often and often[2] in _PERIODS else None


def own_abilities(item: JsonEntry, name: str, has_actions: bool = False) -> Iterator[Ability]:
    """What the item has apart from its actions. If it has some, they may be what turns its protections on."""
    always = [item] * (not has_actions)
    for each in item.entries("active_effects"):
        is_timed = any(each.fields.get(field) for field in ("condition", "frequency", "duration"))
        if not (is_timed or has_actions or each.entries("damage")) and _passive_parts(each):
            always.append(each)
        elif ability := button(each, each.line("name", 70) or name, NO_ACTION):
            yield replace(ability, limit=frequency_of(each))
    protections = [part for each in always for part in _passive_parts(each)]
    for bonus in item.entries("bonuses"):
        if bonus.fields.get("condition"):
            continue
        if bonus.id in ("immunity", "resistance"):
            protections += filter(
                None, (_protection(word, bonus.id == "immunity") for word in bonus.words("val"))
            )
        elif accuracy := _accuracy(bonus):
            yield Ability(name, when=accuracy[0], do=accuracy[1])
    if protections:
        yield Ability(name, do=tuple(dict.fromkeys(protections))[:24])


def weapon_riders(item: JsonEntry, weapon: str) -> Iterator[Ability]:
    for key, event in _RIDERS.items():
        rider = item.entry(key)
        if not rider.fields.get("condition") and not reaches_of(rider) and (do := _effects(rider)):
            when: tuple[Test, ...] = (Using(weapon), *[Critical()] * (key == "on_crit"))
            ability = Ability(weapon, use=Triggered(event), when=when, do=do, limit=frequency_of(rider))
            yield from filter(_is_sound, [ability])


def button(action: JsonEntry, name: str, cost: str, attack: AttackRoll | None = None) -> Ability | None:
    """None if the fields give nothing that can be carried out."""
    if not (do := _effects(action)):
        return None
    is_aimed = any(getattr(each, "to", "me") == "target" for each in do)
    choose = (_choice(action),) if is_aimed or attack else ()
    ability = Ability(name, use=Activated(cost, attack), choose=choose, do=do)
    return ability if _is_sound(ability) else None


def _is_sound(ability: Ability) -> bool:
    try:
        READER.require_sound(ability, "")
    except Refusal:
        return False
    return True


def _accuracy(bonus: JsonEntry) -> tuple[tuple[Test, ...], Effects] | None:
    """One that is for some weapons only is left to the table."""
    word, amount = word_of(bonus.id), str(clamped(bonus.whole("accuracy"), -20, 20))
    if amount == "0" or any(key.endswith(("_types", "_sizes")) and bonus.words(key) for key in bonus.fields):
        return None
    if word in (*SKILLS, *SKILLS.values()):
        return (Using(SKILLS[word[:3]]),), (Modify("check", amount), Modify("save", amount))
    if word == "tech_attack":
        return (Using("tech"),), (Modify("attack", amount),)
    return ((), (Modify(word, amount),)) if word in ("attack", "check", "save") else None


def _protection(word: str, is_immunity: bool) -> Modification | None:
    if is_immunity and (condition := _condition(word)):
        return Immune(condition)
    if word == "all":
        return Grant("immune_to_damage" if is_immunity else "resistance")
    if word in VOCABULARY.damage_types:
        return Grant(f"immune_to_{word}") if is_immunity else Resist(word)
    return None


def _protections(entry: JsonEntry) -> Iterator[tuple[JsonEntry, Modification]]:
    """The formats spell an immunity in three ways."""
    for each in entry.entries("add_resist"):
        word = each.word("immunity") or each.word("resist") or each.word("resistance")
        if found := _protection(word, "immunity" in each.fields or each.word("val") == "immunity"):
            yield each, found
    for each in entry.entries("add_status"):
        if each.id == "immunity" and (found := _protection(each.word("val"), True)):
            yield each, found


def _passive_parts(entry: JsonEntry) -> list[Modification]:
    return [
        found
        for each, found in _protections(entry)
        if each.word("target") in ("", "self") and not each.line("duration")
    ]


def _condition(word: str) -> str:
    word = _CONDITIONS.get(word, word)
    return word if word in VOCABULARY.conditions else ""


def _effects(action: JsonEntry) -> Effects:
    """Version 2 has its saves only in the text. Damage that the text ties to some other roll is left out."""
    detail = action.text("detail") or action.text("effect")
    written = re.search(r"(?i)\b(hull|agility|systems|engineering) save\b", detail)
    usual = _save(action) or (SKILLS[written[1][:3].lower()] if written else "")
    is_unclear = (
        not usual and not action.word("attack") and re.search(r"(?i)\b(save|check|on a? ?hit)\b", detail)
    )
    plain: list[parts.Effect] = []
    saved: dict[str, list[parts.Effect]] = {}
    is_halved = False

    def add(part: JsonEntry, effect: parts.Effect) -> None:
        save = (_save(part) or usual) if _whom(part) == "target" else ""
        (saved.setdefault(save, []) if save else plain).append(effect)

    for part in action.entries("damage") if not is_unclear else ():
        aimed = JsonEntry({**part.fields, "target": ""}, part.scaling)
        for kind, dice in damage_of([aimed]).items():
            add(part, simple.Damage(dice, kind, _whom(part), part.flag("ap")))
            is_halved |= part.flag("save_half") or bool(written and re.search(r"(?i)\bhalf\b", detail))
    for part in action.entries("add_status"):
        if condition := _condition(word_of(part.id)):
            lasts: Duration = "scene" if condition in _UNTIL_ENDED else "targets_next_turn"
            add(part, simple.GiveCondition(condition, _whom(part), _lasts(part, action) or lasts))
    shields: dict[tuple[Role, Duration | None], list[Modification]] = {}
    for part, protection in _protections(action):
        whom: Role = "me" if part.word("target") in ("", "self") else "target"
        shields.setdefault((whom, _lasts(part, action)), []).append(protection)
    return (
        *(parts.Save(save, failed=tuple(do[:24]), half=is_halved) for save, do in saved.items()),
        *plain[:12],
        *(
            parts.Apply(to=whom, lasts=lasts or "scene", do=tuple(do[:12]), dismissible=lasts is None)
            for (whom, lasts), do in list(shields.items())[:4]
        ),
    )


def _whom(part: JsonEntry) -> Role:
    return "me" if part.word("target") == "self" else "target"


def _save(entry: JsonEntry) -> str:
    return SKILLS.get((entry.word("save") or entry.entry("save").word("stat"))[:3], "")


def _lasts(part: JsonEntry, action: JsonEntry) -> Duration | None:
    word = part.word("duration") or action.word("duration")
    return _DURATIONS.get(word, "targets_next_turn") if word else None


def _choice(action: JsonEntry) -> Choose:
    reaches = reaches_of(action)
    distance = clamped(reaches["range"], 0, 100) if "range" in reaches else None
    if patterns := patterns_in(reaches):
        return ChooseArea(
            patterns[0].shape, patterns[0].size, distance, "others" if distance is None else "anyone"
        )
    aimed = [part for key in ("damage", "add_status", "add_resist") for part in action.entries(key)]
    among: Relation = next(
        (_AMONG[word] for part in aimed if (word := part.word("target")) in _AMONG), "anyone"
    )
    return ChooseUnits(among, distance, _MOST_TARGETS if any(part.flag("aoe") for part in aimed) else 1)
