"""A weapon as a sheet lists it, with its tags and its profiles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.hexes.patterns import Pattern
from combat.kit.looks import LookField
from combat.rulesets.lancer.sheet.fields import (
    HIDDEN,
    Bonus,
    Chosen,
    Count,
    Damage,
    ItemId,
    Lasts,
    PartNames,
    Reach,
    Recharge,
    SelfHeat,
    Skill,
    Statuses,
    Text,
    Title,
    Words,
)


class Tags(Struct, frozen=True, forbid_unknown_fields=True):
    accurate: bool = False
    inaccurate: bool = False
    ap: Annotated[bool, Meta(title="AP", description="Ignores Armor.")] = False
    arcing: Annotated[bool, Meta(description="Needs a path, not sight.")] = False
    seeking: Annotated[bool, Meta(description="Needs a path, not sight, and ignores cover.")] = False
    smart: Annotated[bool, Meta(description="Rolls against E-Defense.")] = False
    overkill: Annotated[bool, Meta(description="Each damage die of 1 is rerolled for 1 heat.")] = False
    loading: Annotated[bool, Meta(description="Must be reloaded after each shot.")] = False
    ordnance: Annotated[bool, Meta(description="Fires only before moving or acting.")] = False
    hits_centre: Annotated[bool, Meta(description="Its burst also attacks the unit at the centre.")] = False
    reliable: Annotated[Count, Meta(description="The least damage, even on a miss.")] = 0
    knockback: Reach = 0
    limited: Annotated[Count, Meta(description="Uses between full repairs. 0 for no limit.")] = 0
    thrown: Annotated[Reach, Meta(description="How far a melee weapon can be thrown.")] = 0
    recharge: Recharge = 0
    heat: SelfHeat = ""
    other: Annotated[
        tuple[Title, ...], Meta(max_length=20, title="Other tags", description="Shown, but not automated.")
    ] = ()


class Affliction(Struct, frozen=True, forbid_unknown_fields=True):
    conditions: Statuses = ()
    lasts: Lasts = "targets_next_turn"
    save: Annotated[Skill | None, Meta(description="A save of this kind avoids the conditions.")] = None


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to attack. With neither a Range nor a pattern, it is a melee attack."""

    name: Title
    range: Reach | None = None
    threat: Annotated[Reach, Meta(description="Reach in melee, and for Overwatch.")] = 1
    melee: bool = False
    pattern: Pattern | None = None
    damage: Damage = {}
    tags: Tags = Tags()
    attack_bonus: Annotated[Bonus, Meta(description="Added to the d20, on top of Grit.")] = 0
    accuracy: Annotated[Bonus, Meta(description="Built-in Accuracy, or Difficulty if negative.")] = 0
    on_hit: Affliction | None = None
    text: Text = ""
    look: LookField = None

    @property
    def is_melee(self) -> bool:
        return self.melee or (self.range is None and self.pattern is None)


class Weapon(Profile, frozen=True):
    size: Literal["auxiliary", "main", "heavy", "superheavy"] = "main"
    mount: Annotated[
        Words, Meta(description="Weapons with the same mount name share it. Blank for a mount of its own.")
    ] = ""
    type: Annotated[Words, Meta(description="Such as rifle or launcher. Shown only.")] = ""
    profiles: Annotated[
        tuple[Profile, ...], Meta(max_length=8, title="Other profiles", description="Other ways to use it.")
    ] = ()
    loaded: bool = True
    used: Annotated[Count, Meta(title="Limited uses spent")] = 0
    destroyed: bool = False
    charged: Annotated[bool, HIDDEN] = True
    dropped: Annotated[bool, HIDDEN] = False
    item: ItemId = ""
    names: PartNames = {}
    chosen: Chosen = ()
    # What the dice of its Limited uses showed, or 0 until they are rolled.
    rolled: Annotated[Count, HIDDEN] = 0

    @property
    def mount_name(self) -> str:
        return self.mount or self.name
