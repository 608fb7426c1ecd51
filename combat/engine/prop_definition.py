"""A prop as a scenario file or the GM describes it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from combat.engine.display import Icon
from combat.engine.state import Item, Name
from combat.hexes.challenges import Challenge, Difficulty
from combat.hexes.coords import Hex

MAX_PROPS = 500


class NewProp(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`Item` explains the fields. One with a `carrier` needs no hex."""

    id: Name | None = None
    name: Name
    at: Hex | None = None
    icon: Icon = "item"
    hidden: bool = False
    find: Difficulty | None = None
    use: Annotated[str, Meta(max_length=40)] = ""
    check: Challenge | None = None
    once: bool = False
    says: Annotated[str, Meta(max_length=1000)] = ""
    used_by: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    portable: bool = False
    carrier: Name | None = None


def described(item: Item) -> NewProp:
    fields = asdict(item)
    return NewProp(**{name: fields[name] for name in NewProp.__struct_fields__})
