"""Every number with its reason. Preview, odds, roll and log all come from one list of modifiers."""

from typing import Literal

from msgspec import Struct

from combat.dice.rolling import Roll
from combat.hexes.coords import Hex

# How an attack is drawn and heard. A `blow` is blunt, and a `blast` is lobbed and explodes.
AttackLook = Literal["bullet", "beam", "missile", "blade", "blow", "blast", "flame", "thrown", "tech"]


class Modifier(Struct, frozen=True):
    """A suppressed modifier has the value 0, and its label says why. Labels never name a unit that may be secret."""

    id: str
    label: str
    value: int


class Share(Struct, frozen=True):
    """One outcome and its chance, such as "3 hits"."""

    label: str
    chance: float


class Odds(Struct, frozen=True):
    """One attack on one target, before the dice.

    `roll` ("d20 + 3") and `damage` ("2d6 kinetic") describe the attacker's side. `against` ("Evasion 8"),
    `chance`, `spread` and `harm` tell of the target's defences, and are withheld where those are secret.
    `harm` is for the autopilot: the share of what health the target has left that it takes on average.
    `origin` is where the line of fire starts, when that is not at the attacker.
    """

    attacker: str
    target: str
    weapon: str
    modifiers: tuple[Modifier, ...]
    chance: float | None
    roll: str = ""
    against: str = ""
    damage: str = ""
    spread: tuple[Share, ...] = ()
    harm: float = 0
    origin: Hex | None = None

    @property
    def modifier(self) -> int:
        return sum(part.value for part in self.modifiers)


class ToHit(Struct, frozen=True, omit_defaults=True):
    """An attack's dice as the table shows them. `needed` is the least that they had to show, after modifiers.

    Without `dice`, they are the last rolled for an "attack". `defence` is the other side of an opposed roll.
    `hit` is for a roll at the ground, which has no `AttackRoll` to say so.
    """

    needed: int | None = None
    dice: Roll | None = None
    defence: Roll | None = None
    hit: bool | None = None


class AttackRoll(Struct, frozen=True, omit_defaults=True):
    """`hits` and `locations` are for games in which one roll can hit several times.

    `shots` is how many are drawn flying: none for a target in an area, whose own entry has shown the attack.
    """

    odds: Odds
    total: int
    hit: bool
    critical: bool = False
    hits: int | None = None
    locations: tuple[str, ...] | None = None
    to_hit: ToHit | None = None
    look: AttackLook | None = None
    shots: int = 1


class CheckRoll(Struct, frozen=True):
    """Any other roll against a number."""

    unit: str
    total: int
    passed: bool
    modifiers: tuple[Modifier, ...] = ()


class Harm(Struct, frozen=True):
    """What a unit lost, after armour. `attacker` is set when an attack roll caused it.

    `excess` is the part of the `amount` that went beyond all that the unit had left.
    """

    target: str
    amount: int
    attacker: str | None = None
    excess: int = 0
