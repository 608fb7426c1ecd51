"""The figures that follow from scores, class and level. A sheet holds them all, so any can be set by hand."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import Counter
from combat.engine.building import moved_pool
from combat.rulesets.swn.abilities.vocabulary import PSI_POINTS
from combat.rulesets.swn.sheet.classes import (
    EFFORT,
    HIGHEST_ATTACK_BONUS,
    PSYCHIC_POOLS,
    class_attack_bonus,
    class_counters,
    class_saves,
    usual_hit_points,
)
from combat.rulesets.swn.sheet.model import Sheet

MOST_HIT_POINTS = 10_000


class Figure(NamedTuple):
    """`now` is what the sheet has, and `by_rule` what the rules give. `put` keeps a value within its limits."""

    name: str
    at: str
    now: int
    by_rule: int
    put: Callable[[Sheet, int], Sheet]


def modifier_figures(sheet: Sheet) -> Iterator[Figure]:
    for name, modifier in sheet.scores.modifiers.items():
        yield _member(sheet, "attributes", name, modifier, -5, 5)


def class_figures(sheet: Sheet) -> Iterator[Figure]:
    if sheet.character_class == "none":
        return
    yield Figure("attack_bonus", "attack_bonus", sheet.attack_bonus, class_attack_bonus(sheet), _with_attack)
    yield Figure("max_hp", "max_hp", sheet.max_hp, usual_hit_points(sheet), with_max_hp)
    for name, score in asdict(class_saves(sheet)).items():
        yield _member(sheet, "saves", name, score, 1, 21)
    by_rule = {normalised(each.name): each.ceiling for each in class_counters(sheet)}
    for index, counter in enumerate(sheet.counters):
        if counter.most is not None and (name := normalised(counter.name)) in by_rule:
            yield Figure(name, f"counters.{index}.most", counter.most, by_rule[name], _counter_setter(index))


def followed(before: Sheet, after: Sheet) -> Sheet:
    """Each figure moves as far as the rules' figure did, so whatever was added to it by hand stays added."""
    sheet = _with_psychic_pool(before, after)
    for figure in modifier_figures(sheet):
        old = before.attributes.of(figure.name)
        if figure.now == old:
            by_hand = old - before.scores.modifiers.get(figure.name, old)
            sheet = figure.put(sheet, figure.by_rule + by_hand)
    if before.character_class == "none":
        return _with_first_class(sheet)
    earlier = {figure.name: figure for figure in class_figures(before)}
    for figure in class_figures(sheet):
        was = earlier.get(figure.name)
        if was and was.now == figure.now and was.by_rule != figure.by_rule:
            sheet = figure.put(sheet, figure.now + figure.by_rule - was.by_rule)
    return sheet


def with_max_hp(sheet: Sheet, most: int) -> Sheet:
    most = max(1, min(MOST_HIT_POINTS, most))
    return replace(sheet, max_hp=most, hp=moved_pool(sheet.hp, sheet.max_hp, most))


def _with_first_class(sheet: Sheet) -> Sheet:
    """A class fills in only what is still as on a blank sheet."""
    blank = {each.name: each.now for each in class_figures(Sheet(character_class=sheet.character_class))}
    for figure in class_figures(sheet):
        if figure.now == blank.get(figure.name):
            sheet = figure.put(sheet, figure.by_rule)
    return sheet


def _with_psychic_pool(before: Sheet, sheet: Sheet) -> Sheet:
    """A Psychic has one pool, which its powers spend. The catalogue's powers are written for psi points."""
    pool = PSYCHIC_POOLS[sheet.edition] if sheet.character_class == "psychic" else None
    old_pool = PSYCHIC_POOLS[before.edition] if before.character_class == "psychic" else None
    if old_pool not in (pool, None):
        sheet = replace(sheet, counters=tuple(each for each in sheet.counters if each.name != old_pool))
    if EFFORT not in (pool, old_pool):
        return sheet
    old, new = (PSI_POINTS, EFFORT) if pool == EFFORT else (EFFORT, PSI_POINTS)
    settled = {each.key for each in before.abilities} if pool == old_pool else set()
    abilities = (each if each.key in settled else _spending(each, old, new) for each in sheet.abilities)
    return replace(sheet, abilities=tuple(abilities))


def _spending(ability: Ability, old: str, new: str) -> Ability:
    return replace(
        ability,
        spends=tuple(replace(each, counter=new) if each.counter == old else each for each in ability.spends),
        counters=tuple(replace(each, name=new) if each.name == old else each for each in ability.counters),
    )


def _with_attack(sheet: Sheet, bonus: int) -> Sheet:
    return replace(sheet, attack_bonus=max(-HIGHEST_ATTACK_BONUS, min(HIGHEST_ATTACK_BONUS, bonus)))


def _member(sheet: Sheet, field: str, name: str, by_rule: int, least: int, most: int) -> Figure:
    def put(sheet: Sheet, value: int) -> Sheet:
        group: Any = getattr(sheet, field)
        return replace(sheet, **{field: replace(group, **{name: max(least, min(most, value))})})

    return Figure(name, f"{field}.{name}", getattr(getattr(sheet, field), name), by_rule, put)


def _counter_setter(index: int) -> Callable[[Sheet, int], Sheet]:
    def put(sheet: Sheet, most: int) -> Sheet:
        counters = list(sheet.counters)
        counters[index] = _with_most(counters[index], max(0, most))
        return replace(sheet, counters=tuple(counters))

    return put


def _with_most(counter: Counter, most: int) -> Counter:
    """What was spent stays spent."""
    if counter.value is None:
        return replace(counter, most=most)
    gained = most - counter.ceiling if counter.counts == "pool" else 0
    return replace(counter, most=most, value=max(0, min(most, counter.value + gained)))
