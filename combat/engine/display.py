"""The browser's fixed vocabulary. A ruleset shows and asks for everything in these shapes."""

from typing import Literal

import msgspec
from msgspec import Struct

from combat.hexes.coords import Hex

Tone = Literal["neutral", "accent", "good", "warn", "danger", "info"]
Icon = Literal[
    "person", "crowd", "vehicle", "mech", "suit", "drone",
    "move", "step", "dash", "turn", "flip", "up", "down", "fly", "door", "wait", "ready",
    "gun", "blade", "fist", "beam", "missile", "blast", "cone", "line", "burst", "target",
    "hand", "drop", "stow", "reload", "swap", "item", "dice", "mind", "chip", "scan", "search",
    "shield", "repair", "heal", "power", "bolt", "fire", "heat", "link", "lock", "anchor",
    "eye", "hidden", "stun", "slow", "broken", "skull", "flag", "alert", "star", "light",
    "key", "terminal", "lever", "crate", "document", "sleep",
]  # fmt: skip


class Meter(Struct, frozen=True):
    """A bar, or with `pips` a row of marks. A `counter` can be set by hand, and its `note` says where it is from."""

    label: str
    value: int
    maximum: int
    tone: Tone = "good"
    pips: bool = False
    counter: bool = False
    note: str = ""


class Badge(Struct, frozen=True):
    """`note` says where it came from and when it ends."""

    label: str
    icon: Icon = "alert"
    tone: Tone = "warn"
    hint: str = ""
    note: str = ""


class Stat(Struct, frozen=True):
    label: str
    value: str


class Row(Struct, frozen=True):
    """`note` is a line of prose under the cells. A `muted` row is spent, lost or out of reach."""

    cells: tuple[str, ...]
    note: str = ""
    muted: bool = False


class Table(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


class Part(Struct, frozen=True):
    """One part of a diagram. `box` is x, y, width and height in any unit; the diagram is scaled to fit."""

    id: str
    label: str
    box: tuple[float, float, float, float]
    health: float = 1
    note: str = ""


class Card(Struct, frozen=True):
    subtitle: str = ""
    meters: tuple[Meter, ...] = ()
    badges: tuple[Badge, ...] = ()
    stats: tuple[Stat, ...] = ()
    diagram: tuple[Part, ...] = ()
    tables: tuple[Table, ...] = ()


class Overlay(Struct, frozen=True):
    """Hexes to mark on the map. `label` names them in the legend; `mark` is a few characters on each hex."""

    hexes: tuple[Hex, ...]
    tone: Tone = "accent"
    style: Literal["fill", "hatch", "outline"] = "fill"
    label: str = ""
    mark: str = ""


class Choice(Struct, frozen=True):
    """`chance` is shown beside it as a percentage. One with a hex `at` is made by pointing at the board."""

    id: str
    label: str
    hint: str = ""
    chance: float | None = None
    at: Hex | None = None


class ToggleInput(Struct, frozen=True, tag="toggle", tag_field="input"):
    field: str
    label: str
    value: bool = False
    hint: str = ""
    group: str = ""


class NumberInput(Struct, frozen=True, tag="number", tag_field="input"):
    field: str
    label: str
    value: int
    minimum: int
    maximum: int
    hint: str = ""
    group: str = ""


class TextInput(Struct, frozen=True, tag="text", tag_field="input"):
    field: str
    label: str
    value: str = ""
    hint: str = ""
    group: str = ""


class ChoiceInput(Struct, frozen=True, tag="choice", tag_field="input"):
    """The choice with the id "" stands for null. A `diagram` part picks the choice that has its id.

    What is chosen `_per_target` is forgotten when the aim moves to another.
    """

    field: str
    label: str
    value: str
    choices: tuple[Choice, ...]
    diagram: tuple[Part, ...] = ()
    hint: str = ""
    group: str = ""
    _per_target: bool = msgspec.field(default=False, name="per_target")


# Each sets the field of a command that it names, or with a dot a member of one. Those of a `group` are folded away.
Input = ToggleInput | NumberInput | TextInput | ChoiceInput


class CoverRating(Struct, frozen=True):
    """The cover that a unit has against one enemy, in the game's own word. `level` is 0, 1 or 2 for the best."""

    label: str = "No cover"
    level: int = 0


class Condition(Struct, frozen=True):
    """A status that the GM can put on a unit by hand."""

    id: str
    badge: Badge


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest as it is, so "take 3 HP" keeps its capitals."""
    return text[:1].upper() + text[1:]
