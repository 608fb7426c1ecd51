"""What an ability's user chooses. The units that are chosen or caught become its targets."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.abilities.definition.fields import Distance, Name, Part, Whom
from combat.abilities.definition.predicates import Tests


class ChooseUnits(Part, frozen=True, tag="units"):
    """One or more units."""

    among: Whom = "anyone"
    range: Annotated[Distance | None, Meta(description="Blank for the game's usual reach.")] = None
    count: Annotated[int, Meta(ge=1, le=20, title="Up to how many")] = 1
    needs_sight: bool = True
    where: Annotated[Tests, Meta(title="Only where")] = ()
    chained: Annotated[bool, Meta(title="The range of each is from the one before")] = False
    weapon_reach: Annotated[bool, Meta(title="Within the reach of the attack's weapon instead")] = False
    other: Annotated[bool, Meta(title="Not the unit that was attacked")] = False
    scenery: Annotated[bool, Meta(title="Or a wall, a door or cover")] = False


class ChooseArea(Part, frozen=True, tag="area"):
    """An area, and those in it."""

    shape: Literal["blast", "burst", "cone", "line"] = "blast"
    size: Distance = 1
    range: Annotated[Distance | None, Meta(description="Blank to start it at me.")] = None
    affects: Whom = "anyone"
    touches_me: Annotated[bool, Meta(title="Part of it must be beside me")] = False


class ChooseHex(Part, frozen=True, tag="hex"):
    """A free hex, to teleport or deploy to."""

    range: Annotated[Distance | None, Meta(description="Blank for the game's usual reach.")] = 1
    needs_sight: bool = True
    free: Annotated[bool, Meta(title="It must be free")] = True
    holding: Annotated[
        str, Meta(max_length=80, title="Only where I have left", description="A trap's name.")
    ] = ""


class ChoosePath(Part, frozen=True, tag="path"):
    """A path for me to move along."""

    distance: Distance = 2


class ChooseOption(Part, frozen=True, tag="option"):
    """One of several options."""

    options: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=10)]


Choose = ChooseUnits | ChooseArea | ChooseHex | ChoosePath | ChooseOption
