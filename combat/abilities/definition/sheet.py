"""What abilities keep on a sheet, because it outlasts a fight."""

from typing import Annotated

from msgspec import Meta, Struct

from combat.abilities.definition.ability import Abilities, Counters
from combat.abilities.definition.fields import HIDDEN, Count, Period


class Usage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What has been used of a limit that comes back each `per`. `targets` is for one that counts each target."""

    used: Count = 0
    per: Period = "scene"
    recharging: bool = False
    targets: tuple[str, ...] = ()


class AbilitySheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Usage is kept by id, apart from the definitions, so a use stores little however many there are."""

    abilities: Annotated[
        Abilities,
        Meta(title="Abilities", extra_json_schema={"catalogue": "abilities", "editor": "abilities"}),
    ] = ()
    counters: Annotated[Counters, Meta(title="Counters", extra_json_schema={"editor": "counters"})] = ()
    ability_usage: Annotated[dict[str, Usage], Meta(max_length=500), HIDDEN] = {}
