"""An encounter's events as data: what the GM has arranged to happen, once, when something else does.

A trigger's `on` is the name under which abilities hear of the same thing.
"""

from typing import Annotated, Literal

from msgspec import Meta

from combat.hexes.board import Lighting
from combat.missions.definition import Id, Part, Whom

# A picture is one of this server's own paths, so no page is made to fetch from another site.
PicturePath = Annotated[str, Meta(max_length=200, pattern=r"^(/[\w-][\w./-]*)?$")]
# One that is "due" was set off while a prompt was open, and waits for its answer.
EventStatus = Literal["due", "done"]


class _Trigger(Part, frozen=True, kw_only=True, tag_field="on"):
    @property
    def on(self) -> str:
        return str(self.__struct_config__.tag)


class RoundStarts(_Trigger, frozen=True, kw_only=True, tag="round_start"):
    round: Annotated[int, Meta(ge=1, le=1000)]


class DoorOpens(_Trigger, frozen=True, kw_only=True, tag="opened_door"):
    """`door` is a `door_id`. Breaking it counts too."""

    door: Id


class PropIsUsed(_Trigger, frozen=True, kw_only=True, tag="used_prop"):
    prop: Id


class GroupWakes(_Trigger, frozen=True, kw_only=True, tag="woke"):
    group: Id


class ObjectiveIsMet(_Trigger, frozen=True, kw_only=True, tag="met_objective"):
    objective: Id


class UnitsFall(_Trigger, frozen=True, kw_only=True, tag="defeated"):
    """Once all of them have."""

    who: Whom


class UnitIsHurt(_Trigger, frozen=True, kw_only=True, tag="took_damage"):
    """Once any of them is down to a percentage of its `health`."""

    who: Whom
    health: Annotated[int, Meta(ge=1, le=99)] = 50


class ZoneIsEntered(_Trigger, frozen=True, kw_only=True, tag="entered"):
    zone: Id
    who: Whom = Whom(side="players")


Trigger = (
    RoundStarts
    | DoorOpens
    | PropIsUsed
    | GroupWakes
    | ObjectiveIsMet
    | UnitsFall
    | UnitIsHurt
    | ZoneIsEntered
)


class _Effect(Part, frozen=True, kw_only=True, tag_field="kind"):
    pass


class Wake(_Effect, frozen=True, kw_only=True, tag="wake"):
    group: Id


class Reinforce(_Effect, frozen=True, kw_only=True, tag="reinforce"):
    """The group is kept off the map until then."""

    group: Id


class ChangeLights(_Effect, frozen=True, kw_only=True, tag="lights"):
    """Either is left as it is without a value. `lamps` switches all of them."""

    lighting: Lighting | None = None
    lamps: bool | None = None


class ShowHandout(_Effect, frozen=True, kw_only=True, tag="handout"):
    """It is the encounter's own copy, so undo, replays and scenario files have it too."""

    name: Annotated[str, Meta(min_length=1, max_length=200)]
    text: Annotated[str, Meta(max_length=20_000)] = ""
    picture: PicturePath = ""


class ChangeDoor(_Effect, frozen=True, kw_only=True, tag="door"):
    door: Id
    to: Literal["open", "unlocked", "locked"] = "open"


class Narrate(_Effect, frozen=True, kw_only=True, tag="say"):
    text: Annotated[str, Meta(min_length=1, max_length=2000)]


EventEffect = Wake | Reinforce | ChangeLights | ShowHandout | ChangeDoor | Narrate


class MissionEvent(Part, frozen=True, kw_only=True):
    """One without an `id` is given one."""

    id: Annotated[str, Meta(max_length=80)] = ""
    when: Trigger
    do: Annotated[tuple[EventEffect, ...], Meta(min_length=1, max_length=10)]


MissionEvents = Annotated[tuple[MissionEvent, ...], Meta(max_length=50)]
