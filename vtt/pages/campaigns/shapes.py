"""What the pages' scripts are told of a campaign, beside the table's socket."""

from typing import Any, Literal

from msgspec import Struct

from combat.engine.display import Badge
from combat.projection.questions import BelongingsView, Forms, FullSheet


class HandoutView(Struct, frozen=True):
    """A GM also gets those that are not `shown`, and the address that shows or withdraws each."""

    id: int
    name: str
    text: str
    picture: str
    shown: bool
    switch: str | None


class Member(Struct, frozen=True):
    """A character: its unit in the lobby, who plays it, and the addresses that this seat has for it.

    `change` takes a `SheetChange`, and the others are pages.
    """

    unit: str
    player: str | None
    edit: str | None = None
    rest: str | None = None
    history: str | None = None
    change: str | None = None
    marks: tuple[Badge, ...] = ()


class Party(Struct, frozen=True):
    """`enrol` is where this seat may make a character, and `upload` where it may bring one. `rest` rests them all.

    The whole addresses to copy are `invite` for a GM, and `own` for a player.
    """

    campaign: str
    members: tuple[Member, ...]
    handouts: tuple[HandoutView, ...]
    enrol: str | None
    upload: str | None
    rest: str | None
    invite: str | None
    own: str | None
    csrf: str


class ReadSheetPage(Struct, frozen=True):
    """`unit` is the character at the table, if it is there."""

    sheet: FullSheet
    member: Member
    csrf: str
    unit: str | None


class BelongingsChanged(Struct, frozen=True):
    belongings: BelongingsView
    refused: str | None


class RosterUnit(Struct, frozen=True):
    """A roster entry for the GM to put on the map. `unit` lacks only a position."""

    name: str
    is_character: bool
    unit: dict[str, Any]


class SheetPage(Struct, frozen=True):
    """The data for the generated part of a form. `field` is the hidden field that holds its value.

    `making` is what a sheet that was never saved is to be, and `starters` are the indexes of the ready-mades
    that a character can start from.
    """

    field: str
    forms: Forms
    refusal: str | None
    making: Literal["character", "opponent"] | None = None
    starters: tuple[int, ...] = ()
