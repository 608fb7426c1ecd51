"""What a unit has done lately. It is kept with its uses, and only for the words that some ability asks about."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.predicates import Did

# The topic under which a fight is known to have any such test.
DEEDS = "did"


def deed_key(since: str, what: str) -> str:
    return f"{DEEDS}:{since}:{normalised(what)}"


def deeds_asked_by(ability: Ability) -> set[str]:
    """With those of the abilities that it gives, which may ask about what came before them."""
    if b'"kind":"did"' not in msgspec.json.encode(ability):
        return set()
    return {DEEDS, *(deed_key(each.since, each.what) for each in _tests(ability))}


def _tests(value: Any) -> Iterator[Did]:
    if isinstance(value, Did):
        yield value
    elif isinstance(value, tuple | Struct):
        for each in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            yield from _tests(each)
