"""The record of a fight as typed data, from which each audience's log is written."""

from typing import Literal

from msgspec import Struct

from combat.dice.rolling import Roll
from combat.engine.checks import AttackLook, AttackRoll, CheckRoll, Harm, Modifier, ToHit
from combat.engine.display import Tone
from combat.engine.state import Words
from combat.hexes.coords import Hex

LineKind = Literal["round", "turn", "move", "attack", "check", "harm", "note", "gm", "chat", "roll"]

# The seat that a whisper names to reach every GM.
GM_SEAT = "gm"


class Detail(Struct, frozen=True, omit_defaults=True):
    """One line of working. It never names a unit; `of` is the id of one whose defences it gives away.

    If it gives away more of that unit, such as its armour or what health it has left, those who may not read
    its sheet get `outside` as the value, or no line if that is empty.
    """

    label: str
    value: str
    of: str | None = None
    outside: str | None = None


class Witness(Struct, frozen=True, omit_defaults=True):
    """What one side missed of an entry, judged when it was written. `by_fog` says that nothing else hid it."""

    missed_all: bool = False
    by_fog: bool = False
    unseen_units: tuple[str, ...] = ()
    unseen_hexes: tuple[Hex, ...] = ()
    guarded_units: tuple[str, ...] = ()
    closed_sheets: tuple[str, ...] = ()


class Excerpt(Struct, frozen=True, omit_defaults=True):
    """The sentence of an entry in the commit `key`, with the `Entry` fields that say who read it."""

    key: str
    words: Words
    secret: bool = False
    only_side: str | None = None
    witnesses: dict[str, Witness] = {}
    is_attack: bool = False

    @property
    def entry(self) -> "Entry":
        return Entry(
            "note", self.words, secret=self.secret, only_side=self.only_side, witnesses=self.witnesses
        )


class Reversal(Struct, frozen=True, omit_defaults=True):
    """The commits whose lines an undo or a redo has `struck` out, and those that it has `restored`."""

    struck: tuple[Excerpt, ...] = ()
    restored: tuple[Excerpt, ...] = ()
    is_redo: bool = False


class Entry(Struct, frozen=True, omit_defaults=True):
    """`places` says where the units of an attack or harm stood. `path` starts where the walker did.

    A `secret` entry is for the GM alone, one with `only_side` for that side too, and one with `only_seats`
    for nobody else. A side with no `witnesses` record saw everything. `ability` names one whose use it tells of.
    `look` and `to_hit` are those of an attack on an `area`.
    """

    kind: LineKind
    words: Words
    tone: Tone = "neutral"
    rolls: tuple[Roll, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    details: tuple[Detail, ...] = ()
    attack: AttackRoll | None = None
    check: CheckRoll | None = None
    harm: Harm | None = None
    places: dict[str, Hex] = {}
    path: tuple[Hex, ...] = ()
    area: tuple[Hex, ...] = ()
    speaker: str | None = None
    secret: bool = False
    only_side: str | None = None
    only_seats: tuple[str, ...] = ()
    witnesses: dict[str, Witness] = {}
    ability: str | None = None
    look: AttackLook | None = None
    to_hit: ToHit | None = None
    # Whom a whisper is for, in words.
    recipient: str | None = None
    reversal: Reversal | None = None

    def reaches(self, side: str, through_fog: bool = False) -> bool:
        """Whether it is in the log that a whole side shares."""
        if self.secret or self.only_seats or self.only_side not in (None, side):
            return False
        witness = self.witnesses.get(side, Witness())
        return not witness.missed_all or (through_fog and witness.by_fog)
