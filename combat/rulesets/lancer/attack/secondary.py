"""Whom a weapon's secondary attacks fall on: all in a burst round a hit, or one more in a chain of hits."""

from msgspec import Struct

from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.standing import Standing
from combat.abilities.records import Applied, Event
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import refusal_of
from combat.engine.scene import Scene, units_within
from combat.kit.areas import burst_round, caught
from combat.rulesets.lancer.attack.declaration import Granted
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.attack.reach import needs_sight
from combat.rulesets.lancer.attack.senses import has_line_of_sight
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.attack.valid_targets import target_named
from combat.rulesets.lancer.conditions import can_affect
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_FURTHEST = 50


class Secondary(Struct, frozen=True):
    """It follows the hit on `around`. `struck` are all whom this firing has attacked, and `ability` is its cause.

    Each attack of a chain costs the weapon's heat, and a burst costs none.
    """

    around: str
    within: int
    is_chain: bool
    struck: tuple[str, ...]
    ability: str


def secondaries_of(events: tuple[Event, ...], before: Secondary | None) -> list[Secondary]:
    """A chain's attacks go on from each hit, and a burst's set off no more."""
    struck = (*(before.struck if before else ()), *(each.target for each in events))
    stats = ("splash", "chain") if before is None else ("chain",) * before.is_chain
    return [
        Secondary(event.target, min(_FURTHEST, amount.bonus), stat == "chain", struck, applied.ability)
        for event in events
        if event.effects and event.result and event.result.succeeds
        for stat in stats
        for applied, amount in Standing(event.effects).amounts(stat)[:1]
        if amount.bonus > 0
    ]


def secondary_attack(unit: str, mode: AttackMode, is_reaction: bool) -> Granted:
    given = Applied("A secondary attack", Grant("no_bonus_damage"), "feature")
    kinds = ("secondary", *["reaction"] * is_reaction)
    return Granted(unit=unit, weapon=mode.name, profile=mode.profile_name, given=(given,), kinds=kinds)


def in_burst(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, secondary: Secondary) -> AimedAttack:
    area = burst_round(scene, scene.unit(secondary.around), secondary.within)
    targets = [each for each in caught(scene, area) if each.id != unit.id and can_affect(unit, each)]
    return AimedAttack(unit, mode, area.origin, targets, area.hexes)


def next_in_chain(
    truth: Scene[Sheet], unit: Combatant, mode: AttackMode, secondary: Secondary
) -> list[Combatant]:
    """As far as the attacker's side knows, with the nearest enemies first."""
    known, last = Scene(truth.ruleset, known_state(truth, unit.side)), truth.unit(secondary.around)
    legal = [
        each
        for each in units_within(known, last, secondary.within)
        if each.id not in secondary.struck and known.distance(last, each) <= secondary.within
        if not refusal_of(lambda: target_named(known, unit, each.id))  # noqa: B023
        if not needs_sight(mode) or has_line_of_sight(known, unit, each)
    ]
    return sorted(legal, key=lambda each: (each.side == unit.side, known.distance(last, each)))
