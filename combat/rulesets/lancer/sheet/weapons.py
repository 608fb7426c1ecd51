"""Weapons, and the features (talents, traits, systems, core powers) that a sheet lists."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.hexes.patterns import Pattern

DamageType = Literal["kinetic", "energy", "explosive", "burn", "heat"]
Skill = Literal["hull", "agility", "systems", "engineering"]
Status = Literal[
    "braced", "destroyed", "exposed", "flying", "hidden", "immobilized", "impaired", "invisible", "jammed",
    "lock_on", "prone", "shredded", "shut_down", "slowed", "stunned", "unmanned",
]  # fmt: skip
Cost = Literal["free", "protocol", "quick", "full", "quick_tech", "full_tech", "reaction"]
Duration = Literal["this_turn", "targets_next_turn", "users_next_turn", "scene"]
RollKind = Literal["attacks", "melee", "ranged", "tech", "checks"]

HIDDEN = Meta(extra_json_schema={"hidden": True})
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Words = Annotated[str, Meta(max_length=80)]
Text = Annotated[str, Meta(max_length=8000, extra_json_schema={"multiline": True})]
Dice = Annotated[str, Meta(max_length=40)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Reach = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Size = Annotated[float, Meta(extra_json_schema={"enum": [0.5, 1, 2, 3, 4], "labels": {"0.5": "½"}})]
Damage = Annotated[dict[DamageType, Dice], Meta(description="Dice or a number for each type, such as 2d6+1.")]
Statuses = Annotated[tuple[Status, ...], Meta(max_length=32)]
Lasts = Annotated[
    Duration,
    Meta(
        extra_json_schema={
            "labels": {
                "this_turn": "To the end of this turn",
                "targets_next_turn": "To the end of the target's next turn",
                "users_next_turn": "To the end of the user's next turn",
                "scene": "For the rest of the fight",
            }
        }
    ),
]
Recharge = Annotated[
    int, Meta(ge=0, le=6, description="Once used, it comes back on this or more on a d6. 0 for none.")
]
SelfHeat = Annotated[Dice, Meta(title="Heat (self)", description="Dice or a number, taken on each use.")]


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

    @property
    def mount_name(self) -> str:
        return self.mount or self.name


class Deployable(Struct, frozen=True, forbid_unknown_fields=True):
    name: Title
    kind: Literal["drone", "deployable"] = "drone"
    size: Size = 0.5
    hp: Annotated[int, Meta(ge=1, le=1000, title="HP")] = 5
    armor: Count = 0
    evasion: Count = 10
    e_defense: Annotated[Count, Meta(title="E-Defense")] = 10
    speed: Reach = 0
    weapons: Annotated[
        tuple[Weapon, ...], Meta(max_length=4, description="With a weapon or a Speed, it takes turns.")
    ] = ()
    text: Text = ""


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    """What a feature does when it is used. A passive one gives its Accuracy, bonus damage and ongoing burst."""

    target: Annotated[
        Literal["self", "ally", "enemy", "anyone"],
        Meta(description="With a pattern: which of those inside it are affected. There, self means anyone."),
    ] = "self"
    range: Annotated[
        Reach | None, Meta(description="Blank means Sensors for a target, and no Range for a pattern.")
    ] = None
    pattern: Pattern | None = None
    ongoing: Annotated[
        bool, Meta(description="A burst that travels with its user, and acts on whoever starts a turn in it.")
    ] = False
    tech_attack: Annotated[
        bool, Meta(description="Its damage, conditions, Accuracy and knockback need a tech attack to hit.")
    ] = False
    attack_bonus: Annotated[Bonus, Meta(description="Added to that attack, on top of Tech Attack.")] = 0
    attack_accuracy: Annotated[Bonus, Meta(description="That attack's Accuracy, or Difficulty.")] = 0
    save: Annotated[
        Skill | None, Meta(description="Passing it halves the damage, and avoids conditions and knockback.")
    ] = None
    damage: Damage = {}
    ap: Annotated[bool, Meta(title="AP")] = False
    knockback: Reach = 0
    conditions: Statuses = ()
    lasts: Lasts = "targets_next_turn"
    accuracy: Annotated[
        Bonus, Meta(description="Accuracy on the target's rolls, or Difficulty if negative.")
    ] = 0
    bonus_damage: Annotated[Dice, Meta(description="Added to the target's melee and ranged attacks.")] = ""
    applies_to: Annotated[RollKind, Meta(description="Which rolls get that Accuracy and bonus damage.")] = (
        "attacks"
    )
    once: Annotated[bool, Meta(title="Next roll only")] = False
    overshield: Dice = ""
    repair: Annotated[Dice, Meta(title="HP restored")] = ""
    deploys: Annotated[Deployable | None, Meta(description="Placed within the range, or adjacent.")] = None

    @property
    def has_boon(self) -> bool:
        return bool(self.accuracy or self.bonus_damage)

    @property
    def is_hostile(self) -> bool:
        hurts = self.save or self.damage or self.knockback or self.accuracy < 0
        return bool(hurts) or self.target == "enemy"


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    name: Title
    kind: Literal["system", "trait", "talent", "core_power", "core_bonus", "gear"] = "system"
    text: Text = ""
    action: Literal["passive", Cost] = "passive"
    uses: Annotated[Count, Meta(description="0 for no limit.")] = 0
    per: Annotated[Literal["round", "scene", "mission"], Meta(title="Uses come back each")] = "mission"
    used: Annotated[Count, Meta(title="Uses spent")] = 0
    recharge: Recharge = 0
    heat: SelfHeat = ""
    effect: Effect | None = None
    part_of: Annotated[
        Words, Meta(description="The system that this is one action of. They share its uses, and its loss.")
    ] = ""
    destroyed: bool = False
    charged: Annotated[bool, HIDDEN] = True
    running: Annotated[bool, HIDDEN] = False
