"""The sheet of a mech, a powersuit or a person. It holds current values."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.abilities.definition.sheet import AbilitySheet
from combat.engine.state import Unit
from combat.rulesets.mecha.sheet.fields import (
    HIDDEN,
    PART_NAMES,
    Amount,
    Movement,
    PartKind,
    Scale,
    Skill,
    Status,
    Word,
)
from combat.rulesets.mecha.sheet.weapons import Weapon

ACTIONS_A_TURN = 2


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    kills: Annotated[Amount, Meta(title="Kills left", description="Hits, on a person.")] = 6
    max_kills: Annotated[Amount, Meta(title="Kills when whole")] = 0
    armor: Annotated[Amount, Meta(title="Armour left")] = 0
    max_armor: Annotated[Amount, Meta(title="Armour when whole")] = 0
    kind: Annotated[
        PartKind | None,
        Meta(description="Needed only when the name does not say.", extra_json_schema={"only_if_set": True}),
    ] = None


class Shield(Struct, frozen=True, forbid_unknown_fields=True):
    sp: Annotated[
        Amount, Meta(title="SP left", description="What it stops of each hit: Kills, or Hits for a person.")
    ] = 5
    max_sp: Annotated[Amount, Meta(title="SP when whole")] = 0
    defence: Annotated[
        int, Meta(ge=-20, le=20, title="Defence value", description="Added to the roll to block.")
    ] = 0
    mount: Annotated[
        Word | None,
        Meta(title="Mounted on", description="The location that it is lost with. The usual is the left."),
        PART_NAMES,
    ] = None


class Sheet(AbilitySheet, frozen=True):
    scale: Annotated[Scale, Meta(description="Machines are measured in Kills, and people in Hits.")] = "mech"
    model: Annotated[str, Meta(max_length=80, description="Shown under the unit's name.")] = ""
    needs_pilot: Annotated[
        bool,
        Meta(
            title="Needs a pilot",
            description="It uses the Reflexes, skills and Stun of whoever is aboard, and does nothing when empty.",
            extra_json_schema={"shown_when": {"scale": ["mech", "powersuit"]}},
        ),
    ] = False
    reflexes: Annotated[int, Meta(ge=-50, le=50)] = 0
    maneuver: Annotated[
        int, Meta(ge=-10, le=0, title="Manoeuvre value", description="A machine adds it to Reflexes.")
    ] = 0
    initiative: Annotated[int, Meta(ge=-50, le=50, title="Initiative bonus")] = 0
    ma: Annotated[Movement, Meta(title="MA", description="Hexes of movement for one action.")] = 4
    flight_ma: Annotated[
        Movement | None,
        Meta(title="Flight MA", description="Left empty, a body with a wing or thruster flies at its MA."),
    ] = None
    stun: Annotated[int, Meta(ge=0, le=10, description="A stun roll passes on a d10 at or under this.")] = 6
    skills: dict[Skill, Annotated[int, Meta(ge=-50, le=50)]] = {}  # noqa: RUF012
    statuses: Annotated[tuple[Status, ...], Meta(max_length=20)] = ()
    weapons: Annotated[
        tuple[Weapon, ...], Meta(max_length=20, extra_json_schema={"catalogue": "weapons"})
    ] = ()
    shield: Annotated[
        Shield | None, Meta(description="It lets the unit roll to block an attack that would hit.")
    ] = None
    locations: Annotated[
        dict[Word, Location],
        Meta(max_length=30, extra_json_schema={"editor": "diagram"}),
    ] = {}  # noqa: RUF012
    without: Annotated[
        tuple[Literal["head", "sensor", "left_arm", "right_arm", "left_leg", "right_leg"], ...],
        Meta(max_length=6, title="Built without", description="Standard parts that this body never had."),
    ] = ()

    # How many lost legs `ma` already reflects, and what it was before the first of them.
    legs_lost: Annotated[int, Meta(ge=0, le=40), HIDDEN] = 0
    sound_ma: Annotated[Movement, HIDDEN] = 0
    actions: Annotated[int, Meta(ge=0, le=ACTIONS_A_TURN), HIDDEN] = ACTIONS_A_TURN
    # What the latest action, if it was a move, left over. It is good only for a door.
    spare_ma: Annotated[Movement, HIDDEN] = 0

    @property
    def is_person(self) -> bool:
        return self.scale == "human"

    @property
    def damage_unit(self) -> str:
        """What its locations and armour are counted in."""
        return "Hit" if self.is_person else "Kill"

    def weapon(self, name: str) -> Weapon | None:
        wanted = name.strip().casefold()
        return next((weapon for weapon in self.weapons if weapon.name.casefold() == wanted), None)

    def linked_to(self, weapon: Weapon) -> list[Weapon]:
        """The weapons that fire when this one does, itself included, in the sheet's order."""
        return [other for other in self.weapons if other.link == weapon.link] if weapon.link else [weapon]


Combatant = Unit[Sheet]
