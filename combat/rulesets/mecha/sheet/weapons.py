"""A weapon, as a sheet lists it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.engine.checks import AttackLook
from combat.hexes.patterns import Pattern
from combat.kit.looks import LookField, melee_look, ranged_look
from combat.rulesets.mecha.sheet.fields import PART_NAMES, Amount, Skill, Word

HITS_IN_A_KILL = 25
IN_HITS = {"kills": HITS_IN_A_KILL, "hits": 1}
MAX_BURST = 50


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Word
    kind: Annotated[
        Literal["beam", "projectile", "missile", "melee"],
        Meta(description="Sets the skill and the range bands."),
    ] = "beam"
    range: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None,
        Meta(
            description="In hexes. Left empty, melee reaches 1, a pattern starts at its user and a gun has 8."
        ),
    ] = None
    damage: Annotated[
        Amount | Word, Meta(description="For each hit: a number of Kills, or dice of Hits such as 3d6.")
    ] = 1
    accuracy: Annotated[int, Meta(ge=-20, le=20, description="Added to the attack roll.")] = 0
    fire: Annotated[
        Literal["single", "salvo", "machinefire", "autofire"],
        Meta(description="Salvo and machinefire hits scatter. Autofire hits stay on one location."),
    ] = "single"
    burst: Annotated[
        int,
        Meta(ge=1, le=MAX_BURST, title="Burst or salvo", description="The most hits from one roll."),
    ] = 1
    link: Annotated[
        Annotated[str, Meta(max_length=60)] | None,
        Meta(description="Weapons with the same word here fire together, as one action."),
    ] = None
    ap: Annotated[bool, Meta(title="Armour-piercing", description="Halves armour.")] = False
    entangles: Annotated[bool, Meta(description="A hit holds the target until it breaks free.")] = False
    pattern: Pattern | None = None
    ammo: Annotated[
        Amount | None,
        Meta(title="Ammunition", description="Attacks left, or a salvo's missiles. Empty is unlimited."),
    ] = None
    max_ammo: Annotated[Amount, Meta(title="Full load")] = 0
    mount: Annotated[
        Word | None,
        Meta(title="Mounted on", description="The location that it is lost with. The usual is the right."),
        PART_NAMES,
    ] = None
    kills: Annotated[Amount, Meta(title="Kills left", description="What it takes to shoot it off.")] = 3
    max_kills: Annotated[Amount, Meta(title="Kills when whole")] = 0
    look: LookField = None

    @property
    def is_melee(self) -> bool:
        return self.kind == "melee"

    @property
    def shown_as(self) -> AttackLook:
        if self.look or self.kind == "melee":
            return self.look or melee_look(self.name)
        return ranged_look(self.name, "bullet" if self.kind == "projectile" else self.kind)

    @property
    def reach(self) -> int:
        return self.range or 1

    @property
    def skill(self) -> Skill:
        return "melee" if self.is_melee else "missiles" if self.kind == "missile" else "gunnery"

    @property
    def most_hits(self) -> int:
        """A salvo is no larger than the missiles left."""
        if self.fire == "single":
            return 1
        return self.burst if self.fire != "salvo" or not self.ammo else min(self.burst, self.ammo)

    @property
    def measure(self) -> str:
        return "hits" if isinstance(self.damage, str) else "kills"

    @property
    def kinds(self) -> tuple[str, ...]:
        """The words by which an ability can ask for it."""
        pattern = "pattern" if self.pattern else ""
        return self.name, self.kind, "melee" if self.is_melee else "ranged", self.skill, self.fire, pattern

    def reloaded(self) -> "Weapon":
        return self if self.ammo is None else replace(self, ammo=self.max_ammo)

    @property
    def damage_text(self) -> str:
        return f"{self.damage} Hits" if isinstance(self.damage, str) else counted(self.damage, "Kill")

    @property
    def traits(self) -> list[str]:
        traits = (
            self.fire != "single" and f"{self.fire} {self.burst}",
            self.pattern is not None and str(self.pattern),
            self.accuracy != 0 and f"accuracy {self.accuracy:+}",
            self.ap and "armour-piercing",
            self.entangles and "entangles",
        )
        return [trait for trait in traits if trait]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
