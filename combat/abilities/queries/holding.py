"""Which abilities there are, which of them a side knows of, and which could concern one unit."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.fields import Relation
from combat.abilities.definition.modifications import Grant, Modify, Retype
from combat.abilities.definition.predicates import First
from combat.abilities.definition.sheet import Usage, usage_key
from combat.abilities.definition.uses import Activated, Passive
from combat.abilities.queries.deeds import deeds_asked_by
from combat.abilities.queries.lending import is_lent
from combat.abilities.queries.sites import is_near, is_working
from combat.abilities.records import Context, Event, Lasting
from combat.abilities.rules import rules_of
from combat.engine.fight import ABILITY_INDEX
from combat.engine.fog.knowledge import knows_sheet
from combat.engine.scene import Scene, pilot_of, remember_with_layout, units_within
from combat.engine.state import Unit
from combat.kit.areas import is_in_burst

# What passive abilities are indexed under, beside the names of events.
PASSIVE = "passive"
# A passive is also heard under each stat and trait that it gives, and under this if a card could show one.
SHOWN = "shown"
# Whatever tests for a first attack roll, and whatever changes the type of damage.
FIRST, RETYPED = "first roll", "retyped"
_SECRET = "secret"
# A pilot who is aboard can still make a roll of their own. Whatever else happens, happens to the machine.
_HEARD_ABOARD = (PASSIVE, "about_to_fail_save", "about_to_fail_check")
_LENT = "lent abilities"
_OF_ROLLS = ("attack", "attacks_against", "damage", "damage_taken", "save", "check")
_RESTRAINTS = {
    "speed",
    "range",
    "cannot_move",
    "cannot_teleport",
    "cannot_fly",
    "cannot_attack",
    "cannot_react",
}


class Held(NamedTuple):
    """An ability with its owner, who has it on the sheet or from a lasting effect."""

    ability: Ability
    owner: str
    side: str
    lasting: Lasting | None = None

    @property
    def ref(self) -> str:
        """It names this one in the whole fight."""
        return f"{self.lasting.key if self.lasting else self.owner}|{self.ability.key}"

    def context(self, them: str, event: Event | None = None, points: int = 0) -> Context:
        source = self.lasting.source if self.lasting else ""
        targets = (event.target if event else them,)
        cost = getattr(self.ability.use, "cost", "")
        context = Context(
            self.owner, self.side, self.ability.name, them, source, targets, event, points, cost=cost
        )
        if whole := event.whole if event else None:
            context = replace(context, targets=whole.targets, area=whole.area, origin=whole.origin)
        if (site := self.lasting) and site.is_placed:
            return replace(context, site=site.key, anchor=site.anchor, origin=site.origin)
        return context


def scope_of(ability: Ability) -> tuple[str, Relation, int | None]:
    """What it listens for, whom that must concern, and within what distance."""
    use = ability.use
    if isinstance(use, Activated):
        return "", "me", None
    return (PASSIVE, use.affects, use.within) if isinstance(use, Passive) else (use.on, use.whose, use.within)


def _words(ability: Ability) -> set[str]:
    """The stats and traits that a passive gives, and the other topics that an ability is heard under."""
    effects = ability.do if isinstance(ability.use, Passive) else ()
    stats = {each.stat for each in effects if isinstance(each, Modify)}
    traits = {each.trait for each in effects if isinstance(each, Grant)}
    traits |= {RETYPED for each in effects if isinstance(each, Retype)}
    traits |= {FIRST for each in ability.when if isinstance(each, First)}
    return stats | traits | ({SHOWN} if stats.difference(_OF_ROLLS) else set())


class _Index:
    """One unit's own abilities. `reaches` has the distances of those about other units, and None for no limit."""

    def __init__(self, abilities: Sequence[Ability]) -> None:
        self.abilities = abilities
        self.topics: set[str] = set()
        self.by_topic: dict[str, list[Ability]] = {}
        self.reaches: dict[str, set[int | None]] = {}
        for ability in abilities:
            topic, whom, within = scope_of(ability)
            self.topics.update((topic,), _words(ability))
            # Even an obvious ability's tests could tell of a closed sheet.
            self.topics.update(() if ability.public and not (ability.when or ability.choose) else (_SECRET,))
            self.topics.update(deeds_asked_by(ability))
            self.by_topic.setdefault(topic, []).append(ability)
            if whom != "me":
                self.reaches.setdefault(topic, set()).add(within)


def _index(scene: Scene[Any], unit: Unit[Any]) -> _Index:
    memo = unit.__dict__
    if ABILITY_INDEX not in memo:
        memo[ABILITY_INDEX] = _Index(rules_of(scene).abilities_of(unit))
    index: _Index = memo[ABILITY_INDEX]
    return index


def _lent(scene: Scene[Any], pilot: Unit[Any]) -> _Index:
    memo = pilot.__dict__
    if _LENT not in memo:
        memo[_LENT] = _Index([each for each in _index(scene, pilot).abilities if is_lent(each)])
    index: _Index = memo[_LENT]
    return index


def pilots_abilities(scene: Scene[Any], machine: Unit[Any], topic: str | None = None) -> Sequence[Ability]:
    """Those that a machine has from its pilot: all, or those on one topic. One of its own with the same id wins."""
    if (pilot := pilot_of(scene, machine)) is None or scene.defeated(pilot):
        return ()
    lent, own = _lent(scene, pilot), {each.key for each in _index(scene, machine).abilities}
    abilities = lent.abilities if topic is None else lent.by_topic.get(topic, ())
    return [each for each in abilities if each.key not in own]


def all_abilities(scene: Scene[Any], unit: Unit[Any]) -> Sequence[Ability]:
    """Those on its sheet, and its pilot's."""
    return (*_index(scene, unit).abilities, *pilots_abilities(scene, unit))


def keeper_of(scene: Scene[Any], unit: Unit[Any], ability: Ability) -> Unit[Any]:
    """Whose sheet counts the uses of one of a unit's abilities."""
    for site in lasting_areas(scene):
        if ability in site.actions:
            return scene.state.units.get(site.holder, unit)
    pilot = pilot_of(scene, unit)
    return pilot if pilot and any(each.key == ability.key for each in pilots_abilities(scene, unit)) else unit


def usage_of(scene: Scene[Any], unit: Unit[Any], ability: Ability) -> Usage:
    return rules_of(scene).usage(keeper_of(scene, unit, ability), usage_key(ability))


class _Watchers:
    """The `topics` that anyone has an ability on.

    By topic, it has the units that watch others at any distance, and the furthest that any other watches.
    """

    def __init__(self) -> None:
        self.topics: set[str] = set()
        self.far: dict[str, list[str]] = {}
        self.furthest: dict[str, int] = {}

    def add(self, owner: str, reaches: Mapping[str, Collection[int | None]]) -> None:
        for topic, distances in reaches.items():
            if None in distances:
                self.far.setdefault(topic, []).append(owner)
            if near := [each for each in distances if each is not None]:
                self.furthest[topic] = max(*near, self.furthest.get(topic, 0))


def _watchers(scene: Scene[Any]) -> _Watchers:
    memo = scene.state.__dict__
    if ABILITY_INDEX not in memo:
        found = _Watchers()
        for unit in (*scene.state.units.values(), *scene.state.unseen_pilots.values()):
            index = unit.__dict__.get(ABILITY_INDEX) or _index(scene, unit)
            found.topics |= index.topics
            if index.reaches:
                found.add(unit.aboard or unit.id, index.reaches)
        memo[ABILITY_INDEX] = found
    watchers: _Watchers = memo[ABILITY_INDEX]
    return watchers


class _LastingIndex(_Watchers):
    def __init__(self, all_lasting: dict[str, Lasting]) -> None:
        super().__init__()
        self.on: dict[str, list[Lasting]] = {}
        self.areas: list[Lasting] = []
        for lasting in all_lasting.values():
            self.topics.update(*((scope_of(each)[0], *_words(each)) for each in lasting.abilities))
            if lasting.is_placed:
                self.areas.append(lasting)
                continue
            self.on.setdefault(lasting.holder, []).append(lasting)
            for topic, whom, within in map(scope_of, lasting.abilities):
                if whom != "me":
                    self.add(lasting.holder, {topic: [within]})


_NOTHING_LASTING = _LastingIndex({})


def _lasting(scene: Scene[Any]) -> _LastingIndex:
    state = scene.state
    return (
        state.remember("lasting", lambda: _LastingIndex(state.lasting)) if state.lasting else _NOTHING_LASTING
    )


def lasting_on(scene: Scene[Any], unit_id: str) -> Sequence[Lasting]:
    return _lasting(scene).on.get(unit_id, ())


def lasting_areas(scene: Scene[Any]) -> Sequence[Lasting]:
    return _lasting(scene).areas


def has_secrets(scene: Scene[Any]) -> bool:
    return bool(scene.state.lasting) or _SECRET in _watchers(scene).topics


def is_known_to(side: str, unit: Unit[Any], ability: Ability) -> bool:
    """A passive that restrains enemies is never secret, or their previews would promise what they cannot do."""
    if ability.public or knows_sheet(side, unit) or ability.key in unit.revealed.get(side, ()):
        return True
    return scope_of(ability)[1] in ("enemies", "others", "anyone") and not _RESTRAINTS.isdisjoint(
        _words(ability)
    )


def held_by(scene: Scene[Any], unit: Unit[Any], topic: str | None = None) -> Iterator[Held]:
    """The unit's abilities that the scene knows of: all of them, or those on one topic."""
    index, side = _index(scene, unit), scene.state.known_by
    own = index.abilities if topic is None else index.by_topic.get(topic, ())
    for ability in (*own, *pilots_abilities(scene, unit, topic)):
        if side is None or is_known_to(side, unit, ability):
            yield Held(ability, unit.id, unit.side)
    for lasting in lasting_on(scene, unit.id):
        for ability in lasting.abilities:
            if topic in (None, scope_of(ability)[0]):
                yield Held(ability, unit.id, unit.side, lasting)
    for site in lasting_areas(scene) if not topic else ():
        yield from (Held(each, unit.id, unit.side, site) for each in _actions_from(scene, site, unit))


def _actions_from(scene: Scene[Any], site: Lasting, unit: Unit[Any]) -> Iterator[Ability]:
    """Its owner can handle a deployed unit before that has started to work."""
    if not is_working(scene, replace(site, waits=None) if site.anchor and site.waits else site):
        return
    if site.holder == unit.id:
        yield from (each for each in site.abilities if isinstance(each.use, Activated))
    may_use = site.actions and not site.waits and is_related(site.affects, site.holder, site.side, unit)
    if may_use and unit.id != site.anchor and is_near(scene, site, unit, 1):
        yield from site.actions


def is_related(relation: Relation, me: str, side: str, unit: Unit[Any]) -> bool:
    if unit.id == me:
        return relation in ("me", "allies", "anyone")
    return relation in (
        "others",
        "anyone",
        *(("allies", "other_allies") if unit.side == side else ("enemies",)),
    )


def covers(scene: Scene[Any], held: Held, unit: Unit[Any]) -> bool:
    """Whether the unit is one that the ability is about, and is near enough."""
    _, whom, within = scope_of(held.ability)
    if not is_related(whom, held.owner, held.side, unit):
        return False
    if (site := held.lasting) and site.is_placed:
        reach = within and rules_of(scene).hexes(scene, within)
        if reach and not site.hexes:
            return is_in_burst(scene, scene.unit(site.anchor), reach, unit)
        return reach is None or is_near(scene, site, unit, reach)
    if within is None or unit.id == held.owner:
        return True
    return is_in_burst(scene, scene.unit(held.owner), rules_of(scene).hexes(scene, within), unit)


def is_heard(scene: Scene[Any], topic: str) -> bool:
    """Whether any ability or event in the fight is on a topic. Most fights ask no more than this."""
    state = scene.state
    return (
        topic in _watchers(scene).topics
        or (bool(state.lasting) and topic in _lasting(scene).topics)
        or (bool(state.events) and any(each.when.on == topic for each in state.events))
    )


def has_reach(scene: Scene[Any]) -> bool:
    """Whether any sheet has a passive, or an ability that works within a distance."""
    watchers = scene.state.__dict__.get(ABILITY_INDEX) or _watchers(scene)
    return PASSIVE in watchers.topics or bool(watchers.furthest)


def concerning(scene: Scene[Any], unit: Unit[Any], topic: str) -> list[Held]:
    """Every ability on a topic that covers the unit: its own, then others' in the scenario's order, then areas'."""
    if unit.hidden or not is_heard(scene, topic):
        return []
    if unit.aboard is not None:
        own = held_by(scene, unit, topic) if topic in _HEARD_ABOARD else ()
        return [held for held in own if covers(scene, held, unit)]
    found = list(held_by(scene, unit, topic)) if topic == "defeated" or not scene.defeated(unit) else []
    for owner in _others_watching(scene, unit, topic):
        found += held_by(scene, owner, topic)
    for area in lasting_areas(scene):
        if is_working(scene, area):
            found += (
                Held(each, area.holder, area.side, area)
                for each in area.abilities
                if scope_of(each)[0] == topic
            )
    return [held for held in found if covers(scene, held, unit)]


def _others_watching(scene: Scene[Any], unit: Unit[Any], topic: str) -> list[Unit[Any]]:
    own, lasting, units = _watchers(scene), _lasting(scene), scene.state.units
    far = [*own.far.get(topic, ()), *lasting.far.get(topic, ())]
    furthest = max(own.furthest.get(topic, -1), lasting.furthest.get(topic, -1))
    if not far and furthest < 0:
        return []
    near = units_within(scene, unit, rules_of(scene).hexes(scene, furthest)) if furthest >= 0 else []
    ids = {*far, *(other.id for other in near)} - {unit.id}
    places = remember_with_layout(scene, "places", lambda: {key: place for place, key in enumerate(units)})
    ordered = (units[key] for key in sorted(ids & places.keys(), key=places.__getitem__))
    return [other for other in ordered if scene.in_play(other) and not other.dormant]
