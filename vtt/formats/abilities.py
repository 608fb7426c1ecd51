"""A file of abilities: what the editor exports, or one definition or a list of them as the manual shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from combat.abilities.definition.ability import Ability
from combat.abilities.editor.games import as_json, reader_of, upgraded_ability
from combat.engine.refusals import Refusal, checked
from combat.engine.registry import installed, ruleset_named
from combat.engine.ruleset import Ruleset
from combat.engine.storage import upgrades
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import read_number
from vtt.formats.files import File
from vtt.formats.parsed import Parsed, ReadContext, Reader, counted, listed

MOST_ABILITIES = 500
# Abilities came with this stored format.
_FIRST_FORMAT = 2


class AbilityFile(Struct, frozen=True, kw_only=True):
    """`format` is the stored format of its abilities. With no `ruleset`, they are for the campaign's game."""

    format: Annotated[int, Meta(ge=_FIRST_FORMAT)] = _FIRST_FORMAT
    ruleset: str = ""
    abilities: Annotated[tuple[Any, ...], Meta(min_length=1, max_length=MOST_ABILITIES)]


@dataclass(frozen=True, kw_only=True)
class ParsedAbilities(Parsed):
    kind = "abilities"
    abilities: tuple[Ability, ...]

    def summary(self) -> dict[str, Any]:
        return {"ruleset": self.game, "abilities": list(map(as_json, self.abilities))}

    def facts(self) -> tuple[str, ...]:
        return counted(len(self.abilities), "ability", "abilities"), listed(
            each.name for each in self.abilities
        )


def file_text(game: Ruleset[Any], abilities: Sequence[Ability]) -> str:
    file = AbilityFile(format=upgrades.FORMAT, ruleset=game.id, abilities=tuple(abilities))
    return msgspec.json.format(msgspec.json.encode(file)).decode() + "\n"


def read_abilities(file: File, context: ReadContext) -> ParsedAbilities:
    raw = msgspec.json.Decoder(float_hook=read_number).decode(msgspec.json.encode(file.json))
    if isinstance(raw, list) or (isinstance(raw, dict) and "name" in raw and raw.keys() <= _ABILITY_FIELDS):
        raw = {"abilities": raw if isinstance(raw, list) else [raw]}
    if not isinstance(raw, dict) or "abilities" not in raw:
        raise BadInput(f"{file.name}: this is not a file of abilities. The editor's Export makes one.")
    if b"\\u0000" in msgspec.json.encode(raw):
        raise BadInput(f"{file.name}: it holds a null character, which is not text.")
    try:
        found = checked(raw, AbilityFile)
        game = _game(found.ruleset, context.game)
        abilities = tuple(
            reader_of(game).read(upgraded_ability(game, each, found.format), f"abilities[{index}]")
            for index, each in enumerate(found.abilities)
        )
    except (Refusal, upgrades.TooNew) as error:
        raise BadInput(f"{file.name}: {error}") from None
    return ParsedAbilities(name=file.title, game=game.id, abilities=abilities)


def _game(written_for: str, wanted: str | None) -> Ruleset[Any]:
    if not (key := wanted or written_for):
        raise Refusal("no_ruleset", 'Say which game it is for, as "ruleset".')
    game = ruleset_named(key)
    if written_for not in ("", key):
        title = other.title if (other := installed().get(written_for)) else f'"{written_for[:40]}"'
        raise Refusal("other_game", f"These abilities are for {title}, and this campaign plays {game.title}.")
    return game


_ABILITY_FIELDS = set(Ability.__struct_fields__)

READER = Reader(
    "files of abilities", lambda file: {"ruleset", "abilities"} <= file.fields.keys(), read_abilities
)
