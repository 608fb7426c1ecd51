"""What abilities keep on a sheet, because it outlasts a fight."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.abilities.definition.ability import Abilities, Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import Counter, Counters
from combat.abilities.definition.fields import HIDDEN, Count, Period
from combat.engine.senses import SheetWithSenses


class Usage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What has been used of a limit that comes back each `per`. `targets` is for one that counts each target.

    For a counter that an ability brings, `used` is how far it is from full, or from empty if it starts so.
    """

    used: Count = 0
    per: Literal[Period, "never"] = "scene"
    recharging: bool = False
    targets: tuple[str, ...] = ()


class AbilitySheet(SheetWithSenses, frozen=True, kw_only=True):
    """Usage is kept by id, apart from the definitions, so a use stores little however many there are."""

    abilities: Annotated[
        Abilities,
        Meta(title="Abilities", extra_json_schema={"catalogue": "abilities", "editor": "abilities"}),
    ] = ()
    counters: Annotated[Counters, Meta(title="Counters", extra_json_schema={"noun": "a counter"})] = ()
    ability_usage: Annotated[dict[str, Usage], Meta(max_length=500), HIDDEN] = {}  # noqa: RUF012


def usage_key(ability: Ability) -> str:
    return (
        f"shared:{normalised(ability.limit.shared)}"
        if ability.limit and ability.limit.shared
        else ability.key
    )


def counter_key(counter: Counter) -> str:
    return f"counter:{normalised(counter.name)}"
