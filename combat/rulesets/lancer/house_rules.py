"""The rulings that a GM can change."""

from typing import Annotated

from msgspec import Meta, Struct

from combat.kit.areas import SymmetricCones
from combat.kit.attacks import HandTools
from combat.kit.dimness import DIMNESS


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    hand_tools: HandTools = True
    symmetric_cones: SymmetricCones = False
    dimness: Annotated[int, Meta(ge=-6, le=0), DIMNESS] = -1
    eject_range: Annotated[int, Meta(ge=1, le=20, description="How far ejecting throws a pilot.")] = 6
    strict_flight: Annotated[
        bool,
        Meta(
            title="Flight has its limits",
            description="A flier that cannot hover flies in straight lines, and falls if it does not move in its turn. "
            "Any flier that loses Structure or Stress makes an Agility save or falls.",
        ),
    ] = True
    nothing_left_to_lose: Annotated[
        bool,
        Meta(
            title="Nothing left to lose counts as a 1",
            description="When a Structure check of 2 to 4 finds no mount or system to destroy, read it as a 1.",
        ),
    ] = True
    free_meltdown_check: Annotated[
        bool,
        Meta(
            title="Averting a meltdown is free",
            description="The Engineering check is a free action, once a turn. Some printings make it a full action.",
        ),
    ] = True
    strict_prepare: Annotated[
        bool,
        Meta(
            title="Prepare forbids moving and acting",
            description="While a prepared action is held. Otherwise, moving or acting gives it up.",
        ),
    ] = True
    drones_share_turns: Annotated[
        bool,
        Meta(
            title="Drones act in their owner's turn",
            description="Otherwise, one that was written by hand takes turns of its own if it has a weapon or a Speed.",
        ),
    ] = True
