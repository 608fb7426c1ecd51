"""A kind of hazard. A map lists its kinds, and each hazard hex may name one."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

MAX_HAZARDS = 40

HazardLook = Literal["warning", "fire", "acid", "radiation", "vacuum", "electric", "cold", "gas"]
HazardTiming = Literal["entering", "staying", "both"]
_Word = Annotated[str, Meta(max_length=40)]


class Hazard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`damage_type`, `condition` and `save` are the game's words, as abilities use them. A passed save avoids it all.

    It `harms` a unit for each hex that it enters, when its turn ends there, or both.
    """

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    look: HazardLook = "warning"
    harms: HazardTiming = "entering"
    damage: _Word = ""
    damage_type: _Word = ""
    ignores_armor: bool = False
    condition: _Word = ""
    save: _Word = ""
    reaches_fliers: bool = False
    spares_sealed: bool = False


Hazards = Annotated[tuple[Hazard, ...], Meta(max_length=MAX_HAZARDS)]


class HazardChoices(Struct, frozen=True):
    """What a game offers for hazards. Each mapping leads from a stored word to its label."""

    ready_made: tuple[Hazard, ...] = ()
    damage_types: dict[str, str] = {}
    conditions: dict[str, str] = {}
    saves: dict[str, str] = {}


def read_hazards(path: Path) -> tuple[Hazard, ...]:
    return json.decode(path.read_bytes(), type=tuple[Hazard, ...])
