"""What a player keeps on a sheet that no rule reads: gear and notes."""

from typing import Annotated

from msgspec import Meta, Struct

from combat.engine.refusals import Refusal
from combat.engine.state import Name

MOST_OF_AN_ITEM = 1_000_000

Notes = Annotated[str, Meta(max_length=8000)]


class GearItem(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    count: Annotated[int, Meta(ge=0, le=MOST_OF_AN_ITEM)] = 1
    note: Annotated[str, Meta(max_length=400)] = ""


class Belongings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Only those who command the unit may read its `notes`, so they belong on no card."""

    gear: Annotated[
        tuple[GearItem, ...], Meta(max_length=200, title="Gear", extra_json_schema={"noun": "an item"})
    ] = ()
    notes: Annotated[
        Notes,
        Meta(
            title="Notes",
            description="Only its player and the GM can read them.",
            extra_json_schema={"multiline": True},
        ),
    ] = ""


def require_distinct_gear(sheet: Belongings) -> None:
    names = [item.name.strip().casefold() for item in sheet.gear]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise Refusal(
                "malformed", f"sheet.gear[{index}].name: This is listed already. Raise its count instead."
            )
