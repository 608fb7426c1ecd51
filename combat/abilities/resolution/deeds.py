"""Telling abilities of the actions that units take, and noting what they do for the test "did"."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.fields import Period
from combat.abilities.definition.sheet import Usage
from combat.abilities.queries.deeds import DEEDS, deed_key
from combat.abilities.queries.holding import is_heard
from combat.abilities.records import Event
from combat.abilities.rules import hooks_of, rules_of
from combat.engine.fight import Fight
from combat.engine.interruptions import queue_last
from combat.engine.state import Unit

_KEPT_FOR: dict[str, Period] = {
    "turn": "turn",
    "round": "round",
    "own_turn": "scene",
    "own_turn_end": "scene",
}
_MOST = 1000


def announce_action(
    fight: Fight[Any], unit: Unit[Any], kinds: Iterable[str], target: str | None = None
) -> None:
    """Call it as the action is paid for. "acted" then waits for all that the action queues."""
    if not any(is_heard(fight, each) for each in ("acting", "acted", DEEDS)):
        return
    words = tuple(dict.fromkeys(map(normalised, filter(None, kinds))))
    note_deeds(fight, unit.id, *words)
    event = Event("acting", target if target and target in fight.state.units else unit.id, unit.id, words)
    hooks_of(fight).announce(fight, event)
    if notice := hooks_of(fight).notice(fight, replace(event, phase="acted")):
        queue_last(fight, notice)


def note_deeds(fight: Fight[Any], unit_id: str, *words: str) -> None:
    if not is_heard(fight, DEEDS) or unit_id not in fight.state.units:
        return
    rules = rules_of(fight)
    for since, per in _KEPT_FOR.items():
        for key in (deed_key(since, word) for word in words):
            if is_heard(fight, key):
                unit = fight.unit(unit_id)
                rules.set_usage(fight, unit, key, Usage(min(_MOST, rules.usage(unit, key).used + 1), per))


def note_event(fight: Fight[Any], event: Event) -> None:
    match event.phase:
        case "moved":
            note_deeds(fight, event.target, "move", *["flight"] * ("flight" in event.kinds))
        case "fired" if is_heard(fight, DEEDS):
            note_deeds(fight, event.attacker, *(f"fire {each}" for each in event.kinds))
        case "resolved":
            note_deeds(
                fight, event.attacker, "attack", *["hit"] * bool(event.result and event.result.succeeds)
            )
        case "damaged" if is_heard(fight, DEEDS):
            others = rules_of(fight).vocabulary.not_damage
            if any(amount for kind, amount in event.damage.items() if kind not in others):
                note_deeds(fight, event.target, "take damage")


def forget_deeds(fight: Fight[Any], unit_id: str, since: str) -> None:
    if is_heard(fight, DEEDS) and (unit := fight.state.units.get(unit_id)):
        usage, start = unit.sheet.ability_usage, deed_key(since, "")
        if (kept := {key: each for key, each in usage.items() if not key.startswith(start)}) != usage:
            fight.write(unit, ability_usage=kept)
