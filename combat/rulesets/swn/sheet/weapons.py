"""A weapon as a sheet lists it, with the ammunition that it has left."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from combat.engine.checks import AttackLook
from combat.engine.display import Icon, capitalised
from combat.hexes.patterns import Pattern
from combat.kit.looks import LookField, melee_look, ranged_look
from combat.rulesets.swn.sheet.fields import HIDDEN, Bonus, Count, Dice, Metres, Name, titled

WeaponSkill = Literal["melee", "primitive", "projectile", "energy", "gunnery"]
ShotClass = Literal["projectile", "laser", "energy", "heavy", "rocket"]
Rocket = Literal["anti-vehicle", "anti-personnel"]
Attribute = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]

ROCKETS: tuple[Rocket, ...] = get_args(Rocket)
# What a weapon with one kind of ammunition calls it, in `fired` and `dry`.
STANDARD = "standard"

_Supplies = Annotated[tuple[Literal["standard", "anti-vehicle", "anti-personnel"], ...], Meta(max_length=3)]


class Weapon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[Name, titled("Name")] = "weapon"
    damage: Annotated[Dice, titled("Damage", "Dice, such as 1d10+2.")] = "1d6"
    skill: Annotated[
        WeaponSkill, titled("Skill", "Energy gets +2 to hit. Gunnery harms mechs and cools for a round.")
    ] = "melee"
    range: Annotated[Metres, titled("Range (m)", "Shots past it are harder. 0 for a melee weapon.")] = 0
    max_range: Annotated[Metres, titled("Longest range (m)")] = 0
    magazine: Annotated[Count, titled("Magazine", "0 when shots are not counted.")] = 0
    spent: Annotated[Count, titled("Shots fired since reloading")] = 0
    burst: Annotated[bool, titled("Can fire bursts", "Three rounds for +2 to hit and damage.")] = False
    to_hit: Annotated[Bonus, titled("Bonus to hit")] = 0
    attribute: Annotated[
        Literal["usual", Attribute],
        titled("Attribute", "Usually Dexterity; in melee, the better of Strength and Dexterity."),
    ] = "usual"
    ap: Annotated[Count, titled("AP", "Points of Armor that it ignores.")] = 0
    shot: Annotated[ShotClass, titled("Class against cover", "Materials stop some classes only.")] = (
        "projectile"
    )
    ammo: Annotated[bool, titled("Ammo trait", "Checks for running dry when combat ends.")] = False
    dry: Annotated[_Supplies, titled("Has run out of")] = ()
    rocket: Annotated[
        Rocket | None, titled("Rockets loaded", "For a launcher. Anti-personnel rockets have no AP.")
    ] = None
    blast: Annotated[Metres, titled("Blast radius (m)", "It lands and scatters like a grenade.")] = 0
    pattern: Annotated[Pattern | None, titled("Pattern (hexes)", "Rolls to hit everyone inside.")] = None
    thrown: Annotated[
        bool, titled("Thrown", "It leaves the hand, and its magazine is the number carried.")
    ] = False
    non_lethal: Annotated[bool, titled("Non-lethal", "Knocks out at 0 HP.")] = False
    tears_suits: Annotated[bool, titled("Tears vacc suits")] = False
    spares_ships: Annotated[bool, titled("Harmless to ship systems")] = False
    spikes: Annotated[
        bool, titled("Blunted by armour", "One die less against AC 4 or better, two against machines.")
    ] = False
    suppresses: Annotated[bool, titled("Can suppress", "If the house rules allow suppression.")] = False
    look: LookField = None
    fired: Annotated[_Supplies, HIDDEN] = ()
    ready_in_round: Annotated[Count, HIDDEN] = 0
    switching: Annotated[bool, HIDDEN] = False

    @property
    def is_area(self) -> bool:
        return bool(self.blast or self.pattern)

    @property
    def is_melee(self) -> bool:
        return not (self.max_range or self.is_area)

    @property
    def shown_as(self) -> AttackLook:
        if self.look or self.is_melee:
            return self.look or melee_look(self.name)
        if self.rocket or self.shot == "rocket":
            return "missile"
        if self.blast:
            return "blast"
        if self.skill == "energy" or self.shot in ("laser", "energy"):
            return ranged_look(self.name, "beam")
        return ranged_look(self.name, "thrown" if self.thrown or self.skill == "primitive" else "bullet")

    @property
    def is_gunnery(self) -> bool:
        return self.skill == "gunnery"

    @property
    def rounds(self) -> int:
        return max(0, self.magazine - self.spent)

    @property
    def supply(self) -> str:
        """The kind of ammunition that it would fire now."""
        return self.rocket or STANDARD

    @property
    def piercing(self) -> int:
        return 0 if self.rocket == "anti-personnel" else self.ap

    @property
    def title(self) -> str:
        return capitalised(self.name)

    @property
    def icon(self) -> Icon:
        if self.is_melee:
            return "fist" if self.name == "unarmed" else "blade"
        if self.is_area:
            return self.pattern.shape if self.pattern else "blast"
        return "missile" if self.shot == "rocket" else "beam" if self.shot in ("laser", "energy") else "gun"
