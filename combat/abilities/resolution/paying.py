"""Spending uses and counters, bringing them back, and showing an ability to those who see it act."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.sheet import AbilitySheet, Usage, counter_key, usage_key
from combat.abilities.definition.uses import Triggered
from combat.abilities.queries.affording import require_affordable
from combat.abilities.queries.counters import counter_named, counters_keeper
from combat.abilities.queries.holding import all_abilities, held_by, keeper_of, usage_of
from combat.abilities.queries.standing import Standing
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.rules import rules_of
from combat.dice.rolling import RandomDice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import seen_units
from combat.engine.scene import Scene, remember_with_layout
from combat.engine.state import Unit

SheetType = TypeVar("SheetType", bound=AbilitySheet)

AFTER_FIGHT = ("turn", "round", "scene")
AFTER_REST = (*AFTER_FIGHT, "rest")
AFTER_FULL_REST = (*AFTER_REST, "mission")


def pay(fight: Fight[Any], unit: Unit[Any], ability: Ability, points: int, targets: Iterable[str]) -> None:
    """Everything but an activated ability's action."""
    rules = rules_of(fight)
    if isinstance(ability.use, Triggered) and ability.use.cost:
        rules.pay_reaction(fight, unit, ability.use.cost, ability.name)
    if ability.expends:
        rules.expend(fight, unit, ability)
    if limit := ability.limit:
        before = usage_of(fight, fight.unit(unit.id), ability)
        usage = Usage(
            min(limit.uses, before.used + 1),
            limit.per,
            bool(limit.recharge) and not fight.free_play,
            before.targets,
        )
        set_usage(fight, unit, ability, usage)
        note_targets(fight, unit, ability, targets)
    for spend in ability.spends:
        if counter := counter_named(fight, fight.unit(unit.id), spend.counter):
            amount = points if spend.up_to else spend.amount
            set_counter(
                fight, unit, counter.name, counter.now + (amount if counter.counts == "strain" else -amount)
            )


def set_usage(fight: Fight[Any], unit: Unit[Any], ability: Ability, usage: Usage) -> None:
    rules_of(fight).set_usage(fight, keeper_of(fight, unit, ability), usage_key(ability), usage)


def require_together(scene: Scene[Any], unit: Unit[Any], uses: Sequence[tuple[Ability, int]]) -> None:
    """Each use has its points. They may share a counter, a limit or a reaction, so a copy of the fight pays in turn."""
    paying = Fight(scene.ruleset, scene.state, RandomDice(0))
    for index, (ability, points) in enumerate(uses, 1):
        require_affordable(paying, paying.unit(unit.id), ability, points)
        if index < len(uses):
            pay(paying, paying.unit(unit.id), ability, points, ())


def note_targets(fight: Fight[Any], unit: Unit[Any], ability: Ability, targets: Iterable[str]) -> None:
    """For a limit for each target, once it has been paid."""
    if ability.limit and ability.limit.each_target:
        usage = usage_of(fight, fight.unit(unit.id), ability)
        noted = replace(usage, targets=tuple(dict.fromkeys((*usage.targets, *targets))))
        set_usage(fight, unit, ability, noted)


def set_counter(fight: Fight[Any], unit: Unit[Any], name: str, value: int) -> int | None:
    """Returns what it has become, within its bounds, or None if the unit has no such counter."""
    unit = counters_keeper(fight, fight.unit(unit.id), name)
    if (counter := counter_named(fight, unit, name)) is None:
        return None
    changed = replace(counter, value=max(0, min(counter.ceiling, value)))
    if counter in unit.sheet.counters:
        fight.write(
            unit, counters=tuple(changed if each == counter else each for each in unit.sheet.counters)
        )
    elif counter == rules_of(fight).sheet_counter(unit, normalised(name)):
        rules_of(fight).set_sheet_counter(fight, unit, normalised(name), changed.now)
    else:
        used = changed.ceiling - changed.now if changed.counts == "pool" else changed.now
        rules_of(fight).set_usage(fight, unit, counter_key(counter), Usage(used, counter.resets))
    return changed.now


def refreshed(sheet: SheetType, periods: Collection[str]) -> SheetType:
    """With the uses and counters of these periods back. Whatever was recharging is ready after a fight."""
    usage = {
        key: Usage(each.used, each.per, each.recharging and "scene" not in periods, each.targets)
        if each.per not in periods
        else Usage(per=each.per, recharging=True)
        for key, each in sheet.ability_usage.items()
        if each.per not in periods or (each.recharging and "scene" not in periods)
    }
    counters = tuple(replace(each, value=None) if each.period in periods else each for each in sheet.counters)
    if (usage, counters) == (sheet.ability_usage, sheet.counters):
        return sheet
    return replace(sheet, ability_usage=usage, counters=counters)


def refresh_all(fight: Fight[Any], periods: Collection[str]) -> None:
    for unit in fight.state.units.values():
        sheet = unit.sheet
        if (sheet.ability_usage or sheet.counters) and (fresh := refreshed(sheet, periods)) is not sheet:
            fight.update(unit, sheet=fresh)


def recharge(fight: Fight[Any], unit: Unit[Any]) -> None:
    """One d6 at the start of a turn decides for everything that is waiting to recharge."""
    rules = rules_of(fight)
    others = rules.waiting_to_recharge(unit)
    waiting = [
        (ability, ability.limit.recharge)
        for ability, *_ in held_by(fight, unit)
        if ability.limit and usage_of(fight, unit, ability).recharging
    ]
    if not (others or waiting):
        return
    face = fight.roll("d6", "recharge").total
    back = [name for name, needed in others.items() if face >= needed]
    for name in back:
        rules.recharged(fight, unit, name)
    for ability, needed in waiting:
        if face >= needed:
            usage = usage_of(fight, fight.unit(unit.id), ability)
            set_usage(fight, unit, ability, replace(usage, recharging=False))
            back.append(ability.name)
    fight.tell(unit, f" recharges {', '.join(back) or 'nothing'}.", kind="roll", only_side=unit.side)


def reveal(fight: Fight[Any], unit_id: str, key: str) -> None:
    """To each side that sees the unit now."""
    unit = fight.state.units.get(unit_id)
    if unit is None or not any(each.key == key and not each.public for each in all_abilities(fight, unit)):
        return
    sides = remember_with_layout(
        fight, "sides", lambda: sorted({each.side for each in fight.state.units.values()})
    )
    learnt = {
        side: (*unit.revealed.get(side, ()), key)
        for side in sides
        if side != unit.side and key not in unit.revealed.get(side, ()) and seen_units(fight, side, [unit])
    }
    if learnt:
        fight.update(unit, revealed=unit.revealed | learnt)


def count(fight: Fight[Any], *standings: Standing) -> None:
    """Call this when what was read from them has decided something real. It reveals that, and uses it up."""
    if not (counted := [applied for each in standings for applied in each.counted if applied.owner]):
        return
    for owner, ability, key in dict.fromkeys((each.owner, each.ability, each.lasting) for each in counted):
        if not key:
            reveal(fight, owner, ability)
        elif (lasting := fight.state.lasting.get(key)) and lasting.once:
            end_lasting(fight, lasting)
