"""The sheet of a mech, an NPC, a pilot on foot or something deployed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.abilities.definition.sheet import AbilitySheet
from combat.engine.state import Unit
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.fields import (
    HIDDEN,
    Bonus,
    Count,
    DamageType,
    Dice,
    Reach,
    RollKind,
    Size,
    Statuses,
    Title,
    Words,
)
from combat.rulesets.lancer.sheet.weapons import Weapon

# More steps than lead to any figure of a sheet.
MAX_PATH = 16

Template = Literal["grunt", "veteran", "elite", "ultra"]
Tier = Annotated[int, Meta(ge=1, le=3)]
Points = Annotated[int, Meta(ge=0, le=20)]
Weapons = Annotated[tuple[Weapon, ...], Meta(max_length=24, extra_json_schema={"catalogue": "weapons"})]


class Npc(Struct, frozen=True, forbid_unknown_fields=True):
    """`applied` holds the templates that the sheet's figures already include, and `plain_hp` a Grunt's old HP."""

    tier: Annotated[
        Tier,
        Meta(description="Changing it moves the figures that were given by tier, as a ready-made's are."),
    ] = 1
    templates: Annotated[
        tuple[Template, ...],
        Meta(max_length=4, description="Changing these resets HP, Structure and Stress."),
    ] = ()
    applied: Annotated[tuple[Template, ...] | None, HIDDEN] = None
    plain_hp: Annotated[Count, HIDDEN] = 0


class TieredFigure(Struct, frozen=True, forbid_unknown_fields=True):
    """`path` leads to it by the names of fields, weapons and features. The sheet now holds it for `tier`."""

    path: Annotated[tuple[Words, ...], Meta(min_length=1, max_length=MAX_PATH)]
    values: tuple[int, int, int]
    tier: Tier


class Trigger(Struct, frozen=True, forbid_unknown_fields=True):
    """What a pilot is good at, and its bonus to a skill check."""

    name: Title
    bonus: Bonus = 2


class Pilot(Struct, frozen=True, forbid_unknown_fields=True):
    """Who climbs out of a mech."""

    name: Words = ""
    max_hp: Annotated[Count | None, Meta(title="Max. HP", description="Blank for 6 + Grit.")] = None
    wounds: Annotated[Count, Meta(title="HP lost")] = 0
    armor: Count = 0
    evasion: Count = 10
    e_defense: Annotated[Count, Meta(title="E-Defense")] = 10
    speed: Reach = 4
    weapons: Weapons = ()
    triggers: Annotated[
        tuple[Trigger, ...], Meta(max_length=40, extra_json_schema={"noun": "a trigger"})
    ] = ()

    def full_hp(self, grit: int) -> int:
        return max(1, self.max_hp or 6 + grit)


class Boon(Struct, frozen=True, forbid_unknown_fields=True):
    """How a printed sheet shows a lasting effect that gives Accuracy or bonus damage. No rule reads it."""

    name: Words
    accuracy: Bonus = 0
    bonus_damage: Dice = ""
    applies_to: RollKind = "attacks"
    once: bool = False


class Salvo(Struct, frozen=True, forbid_unknown_fields=True):
    """The Skirmish or Barrage just made, for as long as more weapons can join it.

    A Barrage has a `second` weapon still to fire, and a Skirmish that `can_grow` may become a Barrage.
    It is `steady` if nothing came before it in the turn.
    """

    fired: tuple[str, ...] = ()
    auxiliaries: tuple[str, ...] = ()
    second: bool = False
    can_grow: bool = False
    steady: bool = False


class Activation(Struct, frozen=True, forbid_unknown_fields=True):
    """What a unit has done with its turn. A `reeling` one braced before it began.

    `moved` is what it has used of its standard move, and `boosted` what is left of its Boosts.
    """

    spent: int = 0
    taken: tuple[str, ...] = ()
    moved: int = 0
    boosted: int = 0
    techs: int = 0
    overcharged: bool = False
    extra_action: bool = False
    # Whether it has moved or acted, which rules out protocols and Ordnance.
    stirred: bool = False
    disengaged: bool = False
    reeling: bool = False
    # Whether it has a full action all the same.
    steadied: bool = False
    salvo: Salvo = Salvo()
    # The hexes that it has entered, and those of them for which it chose to fly. They outlast the turn's end.
    travelled: int = 0
    flown: int = 0
    moving: bool = False


class RoundSoFar(Struct, frozen=True, forbid_unknown_fields=True):
    """`reacted_in` is the token of the last turn in which the unit took a reaction."""

    reactions: tuple[str, ...] = ()
    reacted_in: str = ""
    # Whether it has made this round's check for dangerous terrain.
    endangered: bool = False


class Sheet(AbilitySheet, frozen=True):
    kind: Literal["mech", "pilot", "drone", "deployable"] = "mech"
    frame: Annotated[Words, Meta(title="Frame or class")] = ""
    npc: Annotated[
        Npc | None, Meta(title="NPC rules", description="An NPC has no critical hits, Brace or Overcharge.")
    ] = None
    size: Size = 1
    hp: Annotated[Count, Meta(title="HP")] = 10
    max_hp: Annotated[Count, Meta(title="Max. HP")] = 10
    structure: Points = 4
    max_structure: Annotated[Points, Meta(title="Max. Structure")] = 4
    overshield: Count = 0
    burn: Count = 0
    repairs: Count = 5
    max_repairs: Annotated[Count, Meta(title="Repair cap")] = 5
    heat: Count = 0
    heat_cap: Annotated[Count, Meta(description="At 0, heat is taken as energy damage.")] = 6
    stress: Points = 4
    max_stress: Annotated[Points, Meta(title="Max. Stress")] = 4
    overcharges: Annotated[Count, Meta(description="Since the last full repair.")] = 0
    ejected: Annotated[
        bool, Meta(title="Eject is used", description="The mech is Impaired until a full repair.")
    ] = False
    meltdown: Annotated[
        Points | None, Meta(title="Turns to meltdown", description="Counts down as each of its turns ends.")
    ] = None
    armor: Count = 0
    evasion: Count = 8
    e_defense: Annotated[Count, Meta(title="E-Defense")] = 8
    speed: Reach = 4
    flies: bool = False
    hovers: Annotated[
        bool, Meta(description="A flier that hovers may turn in the air, and stay in one place.")
    ] = False
    sensors: Reach = 10
    save_target: Count = 10
    tech_attack: Bonus = 0
    grit: Annotated[Bonus, Meta(description="Added to melee and ranged attacks.")] = 0
    range_bonus: Annotated[Bonus, Meta(description="Added to the listed Range of ranged weapons.")] = 0
    activations: Annotated[int, Meta(ge=0, le=5, title="Turns a round")] = 1
    hull: Bonus = 0
    agility: Bonus = 0
    systems: Bonus = 0
    engineering: Bonus = 0
    resistances: Annotated[tuple[DamageType, ...], Meta(max_length=10)] = ()
    statuses: Statuses = ()
    weapons: Weapons = ()
    features: Annotated[
        tuple[Feature, ...],
        Meta(max_length=120, title="Talents, traits and systems"),
    ] = ()
    pilot: Pilot = Pilot()
    by_tier: Annotated[tuple[TieredFigure, ...], Meta(max_length=400), HIDDEN] = ()
    meltdown_avoidable: Annotated[bool, HIDDEN] = False
    # An ability has kept it in the fight at 0 Structure.
    outlasts: Annotated[bool, HIDDEN] = False
    grappling: Annotated[str | None, HIDDEN] = None
    # Whether it has lost the last contest with the equal whom it grapples.
    outwrestled: Annotated[bool, HIDDEN] = False
    riding: Annotated[str | None, HIDDEN] = None
    boons: Annotated[tuple[Boon, ...], HIDDEN] = ()
    turn: Annotated[Activation, HIDDEN] = Activation()
    round: Annotated[RoundSoFar, HIDDEN] = RoundSoFar()

    @property
    def destroyed(self) -> bool:
        return ((self.hp <= 0 or self.structure <= 0) and not self.outlasts) or "destroyed" in self.statuses

    @property
    def holds_together(self) -> bool:
        return self.outlasts and self.structure <= 0

    @property
    def melted_down(self) -> bool:
        """Its reactor has exploded, which leaves no wreck."""
        return self.destroyed and self.meltdown == 0

    @property
    def total_hp(self) -> int:
        """The damage that it would take to use up all its Structure."""
        return 0 if self.destroyed else max(1, self.hp + (self.structure - 1) * self.max_hp)

    @property
    def health(self) -> float:
        return min(1, self.total_hp / (self.max_structure * self.max_hp))

    @property
    def in_danger_zone(self) -> bool:
        return 0 < self.heat_cap <= 2 * self.heat

    @property
    def is_character(self) -> bool:
        """A drone is one. Any other deployable is an object."""
        return self.kind != "deployable"

    @property
    def is_player_mech(self) -> bool:
        return self.kind == "mech" and self.npc is None

    def is_stowed(self, feature: Feature) -> bool:
        return feature.on_foot and self.kind == "mech"


Combatant = Unit[Sheet]
