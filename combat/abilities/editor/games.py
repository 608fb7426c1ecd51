"""A game's abilities, reached from outside a fight."""

from typing import Any

import msgspec

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.reading import Reader
from combat.abilities.rules import HooksWithRules
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.storage import upgrades


def has_abilities(game: Ruleset[Any]) -> bool:
    return isinstance(game._abilities, HooksWithRules)


def reader_of(game: Ruleset[Any]) -> Reader:
    if not isinstance(game._abilities, HooksWithRules):
        raise Refusal("no_abilities", f"{game.title} has no abilities.")
    return game._abilities.rules.reader


def as_json(ability: Ability) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(ability), type=dict[str, Any])


def upgraded_ability(game: Ruleset[Any], raw: Any, written: int) -> Any:
    """An ability that is stored alone follows the upgrades of one on a sheet."""
    return upgrades.upgraded_sheet(game, {"abilities": [raw]}, written)["abilities"][0]
