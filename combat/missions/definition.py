"""A mission as data: what each side is after, and what that is worth. The clock is the fight's round limit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Id = Annotated[str, Meta(min_length=1, max_length=80)]
_Ids = Annotated[tuple[Id, ...], Meta(max_length=100)]
_Points = Annotated[int, Meta(ge=-1000, le=1000)]


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Whom(_Part, frozen=True, kw_only=True):
    """The units that have any of these ids, are in this group or are on this side."""

    units: _Ids = ()
    group: Annotated[str, Meta(max_length=80)] = ""
    side: Annotated[str, Meta(max_length=80)] = ""


class _Objective(_Part, frozen=True, kw_only=True, tag_field="kind"):
    """`side` is after it, and without one every side is. A `secret` one is known to the GM alone until revealed.

    Meeting one that `wins` decides the fight at once, and failing one that is `required` loses it.
    """

    id: Id
    title: Annotated[str, Meta(max_length=120)] = ""
    side: Id | None = "players"
    points: _Points = 0
    wins: bool = False
    required: bool = False
    secret: bool = False


class Hold(_Objective, frozen=True, kw_only=True, tag="hold"):
    """Hold zones."""

    zones: _Ids = ()
    by: Literal["being_alone", "outnumbering", "keeping_out"] = "being_alone"
    judged: Literal["each_round", "at_the_end"] = "at_the_end"


class Reach(_Objective, frozen=True, kw_only=True, tag="reach"):
    """Reach a zone."""

    zone: Id
    who: Whom = Whom()


class Escort(_Objective, frozen=True, kw_only=True, tag="escort"):
    """Bring a unit to a zone. It follows whoever starts a turn beside it."""

    unit: Id
    zone: Id


class Extract(_Objective, frozen=True, kw_only=True, tag="extract"):
    """Leave the map from a zone, or carry a prop out from there."""

    zone: Id
    who: Whom = Whom()
    prop: Id | None = None


class Destroy(_Objective, frozen=True, kw_only=True, tag="destroy"):
    """Defeat units."""

    who: Whom = Whom()


class Protect(_Objective, frozen=True, kw_only=True, tag="protect"):
    """Keep units from being defeated."""

    who: Whom = Whom()


class Survive(_Objective, frozen=True, kw_only=True, tag="survive"):
    """Have a unit standing when the last round ends."""


class Use(_Objective, frozen=True, kw_only=True, tag="use"):
    """Use props."""

    props: _Ids = ()


Objective = Hold | Reach | Escort | Extract | Destroy | Protect | Survive | Use


class Mission(_Part, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=80)] = ""
    briefing: Annotated[str, Meta(max_length=4000)] = ""
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=20)] = ()
