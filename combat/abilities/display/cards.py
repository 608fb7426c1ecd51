"""What abilities add to a unit's card and to the map: lasting effects, counters, auras and areas."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.fields import PERIODS
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.uses import Activated, Limit, Passive
from combat.abilities.definition.wording.sentences import limit_text, sentence, summary
from combat.abilities.display.sites import site_overlays
from combat.abilities.queries.counters import counters_of
from combat.abilities.queries.holding import (
    PASSIVE,
    SHOWN,
    all_abilities,
    held_by,
    is_heard,
    lasting_on,
    scope_of,
    usage_of,
)
from combat.abilities.queries.sensing import shown_to
from combat.abilities.queries.standing import standing
from combat.abilities.records import Lasting
from combat.abilities.rules import rules_of
from combat.engine.display import Badge, Meter, Overlay, Row, Table, capitalised
from combat.engine.ruleset import Description
from combat.engine.scene import Scene
from combat.engine.state import Timer, Unit
from combat.kit.areas import burst_round

_MOST_PIPS = 8
_MOST_AURAS = 10
_LARGEST_AURA = 50
_DRAWN = (PASSIVE, "turn_start", "entered")


def with_abilities(
    scene: Scene[Any], unit: Unit[Any], description: Description, listed: Collection[str] = ()
) -> Description:
    """`listed` are the ids of abilities that the game shows in tables of its own."""
    rules = rules_of(scene)
    own = [
        each
        for each in all_abilities(scene, unit)
        if not rules.is_basic(each) and (each.item or each.key not in listed)
    ]
    effects = () if scene.defeated(unit) else lasting_on(scene, unit.id)
    lasting = [_badge(scene, each) for each in effects if not _is_only_a_condition(unit, each)]
    public, private = (
        replace(card, badges=(*_with_notes(scene, unit, card.badges), *lasting))
        for card in (description.public, description.private)
    )
    seen = unit.revealed.get(scene.state.known_by or "", ())
    if shown := tuple(Row((each.name,), summary(rules.vocabulary, each)) for each in own if each.key in seen):
        public = replace(public, tables=(*public.tables, Table("Abilities seen", ("Name",), shown)))
    rows = tuple(ability_row(scene, unit, each) for each in own if each.key not in listed)
    meters = (
        _meter(scene, unit, each) for each in counters_of(scene, unit).values() if each.most is not None
    )
    private = replace(
        private,
        meters=(*private.meters, *meters),
        tables=(
            *private.tables[:1],
            *[Table("Abilities", ("Name", "Use", "Left"), rows)] * bool(rows),
            *private.tables[1:],
        ),
    )
    if trait := shown_to(scene, scene.state.known_by, unit):
        figures = replace(public, meters=description.private.meters, stats=private.stats)
        public = private if trait == "shows_sheet" else figures
    return Description(description.health, public, private, (*description.auras, *auras(scene, unit)))


def situation(scene: Scene[Any], unit: Unit[Any]) -> object:
    """All that a card with abilities rests on besides the unit, and besides the board for its auras."""
    lasting = lasting_on(scene, unit.id)
    timers = (*unit.timers, *(each.timer for each in lasting if each.timer))
    named = [
        _name(scene, key) for key in (*(each.clock for each in timers), *(each.source for each in lasting))
    ]
    turn = scene.state.turn.active if timers else None
    return (
        lasting,
        named,
        turn,
        standing(scene, unit).applied if is_heard(scene, SHOWN) else (),
        auras(scene, unit),
        unit.revealed.get(scene.state.known_by or ""),
        shown_to(scene, scene.state.known_by, unit),
    )


def ability_row(scene: Scene[Any], unit: Unit[Any], ability: Ability) -> Row:
    rules, use, limit = rules_of(scene), ability.use, ability.limit
    how = rules.vocabulary.cost(use.cost).label if isinstance(use, Activated) else "Triggered"
    usage = usage_of(scene, unit, ability)
    is_spent = usage.recharging or bool(limit and not limit.each_target and 0 < limit.uses <= usage.used)
    read_back = sentence(rules.vocabulary, ability) if ability.do and not ability.has_published_text else ""
    note = " ".join(filter(None, (ability.text, read_back)))
    cells = (
        ability.name,
        "Passive" if isinstance(use, Passive) else how,
        uses_left(limit, usage) if limit else "",
    )
    return Row(cells, note, is_spent)


def uses_left(limit: Limit, usage: Usage) -> str:
    if usage.recharging:
        return "Recharging"
    counts = limit.uses and not limit.each_target
    return f"{max(0, limit.uses - usage.used)} of {limit.uses}" if counts else limit_text(limit)


def auras(scene: Scene[Any], unit: Unit[Any]) -> tuple[Overlay, ...]:
    found: dict[str, Overlay] = {}
    for held in (
        held for topic in _DRAWN for held in held_by(scene, unit, topic) if not scene.defeated(unit)
    ):
        _, whom, within = scope_of(held.ability)
        if within is None or whom == "me" or held.ability.name in found or len(found) == _MOST_AURAS:
            continue
        size = min(_LARGEST_AURA, rules_of(scene).hexes(scene, within))
        hexes = scene.board.terrain_memo.remember(
            ("aura", scene.hexes(unit), size),
            lambda size=size: burst_round(scene, unit, size).hexes,  # type: ignore[misc]
        )
        found[held.ability.name] = Overlay(
            hexes, "good" if "allies" in whom else "warn", "fill", held.ability.name
        )
    return tuple(found.values())


def areas(scene: Scene[Any]) -> tuple[Overlay, ...]:
    return tuple(site_overlays(scene, lambda timer: _ending(scene, timer)))


def _meter(scene: Scene[Any], unit: Unit[Any], counter: Counter) -> Meter:
    abilities = all_abilities(scene, unit)
    sources = [each.name for each in abilities for own in each.counters if own.name == counter.name]
    source = sources[0] if len(sources) == 1 else ""
    resets = "" if counter.resets == "never" else f"Starts again each {PERIODS[counter.resets].lower()}."
    return Meter(
        counter.name,
        counter.now,
        counter.ceiling,
        "warn" if counter.counts == "strain" else "info",
        counter.ceiling <= _MOST_PIPS,
        counter=True,
        note=(f"From {source}. " * bool(source) + resets).strip(),
    )


def _name(scene: Scene[Any], unit_id: str) -> str:
    return unit.name if (unit := scene.state.units.get(unit_id)) else "someone"


def _ending(scene: Scene[Any], timer: Timer | None) -> str:
    if timer is None:
        return "Lasts the fight"
    if timer.held_by:
        return "Ends with it"
    is_under_way = (
        timer.edge == "end" and scene.state.turn.active == timer.clock and timer.clock in scene.state.units
    )
    turns, whose = timer.turns - is_under_way, _name(scene, timer.clock)
    if turns > 1:
        return f"Ends in {turns} of {whose}'s turns"
    return (
        f"Ends as {whose}'s next turn {timer.edge}s" if turns or not is_under_way else "Ends with this turn"
    )


def _badge(scene: Scene[Any], lasting: Lasting) -> Badge:
    vocabulary, source = rules_of(scene).vocabulary, _name(scene, lasting.source)
    hint = " ".join(summary(vocabulary, each).removeprefix("Always: ") for each in lasting.abilities)
    origin = source if lasting.cause in ("", lasting.name) else f"{source}'s {lasting.cause}"
    origin = origin if lasting.source else lasting.cause
    holder = scene.state.units.get(lasting.holder)
    return Badge(
        lasting.name if lasting.value is None else f"{lasting.name} {lasting.value}",
        "star" if lasting.abilities else "flag",
        "info" if holder and holder.side == lasting.side else "warn",
        capitalised(hint),
        f"From {origin}. {_ending(scene, lasting.timer)}{', or once it has counted' * lasting.once}.",
    )


def _is_only_a_condition(unit: Unit[Any], lasting: Lasting) -> bool:
    """One that a unit takes on and drops at will, and that does nothing else, has the condition's badge alone."""
    is_own = lasting.dismissible and lasting.source == unit.id
    is_bare = not lasting.abilities and lasting.value is None and lasting.timer is None
    return is_own and is_bare and any(timer.held_by == lasting.key for timer in unit.timers)


def _with_notes(scene: Scene[Any], unit: Unit[Any], badges: tuple[Badge, ...]) -> Iterator[Badge]:
    labels = (
        {condition.id: condition.badge.label for condition in scene.ruleset.conditions} if unit.timers else {}
    )
    timers = {labels.get(timer.condition, timer.condition).casefold(): timer for timer in unit.timers}
    for badge in badges:
        if timer := timers.get(badge.label.casefold()):
            yield replace(
                badge, note=f"From {timer.cause}. " * bool(timer.cause) + f"{_ending(scene, timer)}."
            )
        else:
            yield badge
