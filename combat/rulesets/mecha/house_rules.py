"""What a GM can change: every modifier's value, the hit-location tables and each ruling."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from combat.kit.areas import SymmetricCones
from combat.kit.attacks import HandTools
from combat.kit.dimness import DIMNESS
from combat.rulesets.mecha.sheet.body_parts import key_of, kind_named

Value = Annotated[int, Meta(ge=-20, le=20)]
Row = Annotated[str, Meta(min_length=1, max_length=120)]

_FACES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Values(Struct, frozen=True, forbid_unknown_fields=True):
    half_range: Annotated[Value, Meta(title="Beam or projectile within half range")] = 1
    quarter_range: Annotated[Value, Meta(title="Beam or projectile within quarter range")] = 2
    missile_half_range: Annotated[Value, Meta(title="Missile from half range")] = 1
    missile_long_range: Annotated[Value, Meta(title="Missile from three-quarter range")] = 2
    cover: Annotated[Value, Meta(title="Partial cover")] = -5
    dimness: Annotated[Value, DIMNESS] = -2
    immobilized: Annotated[Value, Meta(title="Target immobilized")] = 1
    dodging: Annotated[Value, Meta(title="Target dodging")] = -2
    flying: Annotated[Value, Meta(title="Target flying")] = -1
    prone: Annotated[Value, Meta(title="Attacker prone")] = 1
    braced: Annotated[Value, Meta(title="Attacker braced")] = 1
    called_torso: Annotated[Value, Meta(title="Calling the torso")] = -1
    called_limb: Annotated[Value, Meta(title="Calling a head, limb, wing or tail")] = -2
    called_weapon: Annotated[Value, Meta(title="Calling a weapon")] = -3
    called_sensor: Annotated[Value, Meta(title="Calling a sensor or eye")] = -3
    called_thruster: Annotated[Value, Meta(title="Calling a thruster or fan")] = -4
    knockout: Annotated[Value, Meta(title="Knockout")] = -3
    against_mech: Annotated[Value, Meta(title="Person or powersuit against a mech")] = 3
    against_small: Annotated[Value, Meta(title="Mech shooting at a person or powersuit")] = -3
    sensors_lost: Annotated[Value, Meta(title="Attacker has lost its sensors")] = 0


class MechTable(
    Struct, frozen=True, forbid_unknown_fields=True, rename=lambda face: str(_FACES.index(face) + 1)
):
    """What each face of the d10 hits."""

    one: Row = "head"
    two: Row = "torso"
    three: Row = "torso"
    four: Row = "torso"
    five: Row = "right arm"
    six: Row = "left arm"
    seven: Row = "right leg"
    eight: Row = "left leg"
    nine: Row = "wing or tail"
    ten: Row = "weapon, sensor or thruster"

    def __post_init__(self) -> None:
        for face, names in enumerate(self.rows(), start=1):
            for name in names:
                if name != "weapon" and kind_named(name) is None:
                    raise ValueError(
                        f'"{name}" on a {face} is not a part. Write it like: left arm, or wing or tail'
                    )

    def rows(self) -> list[list[str]]:
        """For each face, the names of the parts that it may hit."""
        return [
            [key_of(name) for name in re.split(r",\s*or\s|\sor\s|,", row.lower())] for row in astuple(self)
        ]


class PersonTable(MechTable, frozen=True):
    eight: Row = "right leg"
    nine: Row = "left leg"
    ten: Row = "left leg"


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    hand_tools: HandTools = True
    ties_hit: Annotated[bool, Meta(title="A tie hits", description="Off: the attacker must roll higher.")] = (
        True
    )
    bursts_hit_on_a_tie: Annotated[
        bool,
        Meta(
            title="A burst counts its first hit from a tie",
            description="Off: a salvo or burst scores only one hit for each point of margin.",
        ),
    ] = True
    immobilized_roll_defence: Annotated[
        bool,
        Meta(
            title="An immobilized target rolls defence",
            description="Off: it defends with Reflexes and skill, and no die.",
        ),
    ] = True
    flat_terrain_is_cover: Annotated[
        bool, Meta(title="Flat terrain is cover", description="Rough ground and water give partial cover.")
    ] = False
    symmetric_cones: SymmetricCones = False
    break_free: Annotated[
        int, Meta(ge=0, le=100, title="Breaking free", description="What d10 + Reflexes + Melee must reach.")
    ] = 15
    evasion_save: Annotated[
        int,
        Meta(
            ge=0,
            le=100,
            title="Evasion save",
            description="What a defence roll must reach, when an ability calls for one.",
        ),
    ] = 15
    hazard_kills: Annotated[
        int,
        Meta(ge=0, le=100, title="Hazard: Kills", description="To a machine's leg, for each hex entered."),
    ] = 2
    hazard_hits: Annotated[
        int, Meta(ge=0, le=100, title="Hazard: Hits", description="To a person's leg, for each hex entered.")
    ] = 3
    powerplant_explodes_on: Annotated[
        int,
        Meta(
            ge=0,
            le=10,
            title="A powerplant explodes on",
            description="This or less on a d10, when a machine is destroyed with a pilot aboard.",
        ),
    ] = 1
    modifiers: Annotated[Values, Meta(title="Attack modifiers")] = Values()
    mech_locations: Annotated[
        MechTable, Meta(title="Hit locations: mech", description="By the d10. Join alternatives with “or”.")
    ] = MechTable()
    person_locations: Annotated[
        PersonTable, Meta(title="Hit locations: person or powersuit", description="By the d10.")
    ] = PersonTable()
