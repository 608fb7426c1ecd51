"""A mission as data: what each side is after, and what that is worth. The clock is the fight's round limit."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

Id = Annotated[str, Meta(min_length=1, max_length=80)]
Sitrep = Literal["control", "escort", "extraction", "gauntlet", "holdout", "recon"]


def _field(title: str, description: str | None = None, names: str | None = None) -> Meta:
    """`names` tells a form what the field's ids stand for: a zone, unit, prop, group or side."""
    return Meta(title=title, description=description, extra_json_schema={"names": names} if names else None)


_Ids = Annotated[tuple[Id, ...], Meta(max_length=100)]
_Text = Annotated[str, Meta(max_length=80)]
_Points = Annotated[int, Meta(ge=-1000, le=1000)]
_Count = Annotated[int, Meta(ge=0, le=500)]
_Zones = Annotated[_Ids, _field("Zones", names="zone")]
_HowMany = Annotated[_Count, _field("How many", "0 means all of them.")]


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Whom(Part, frozen=True, kw_only=True):
    """The units that have any of these ids, are in this group or are on this side."""

    units: Annotated[_Ids, _field("Units", names="unit")] = ()
    group: Annotated[_Text, _field("A whole group", names="group")] = ""
    side: Annotated[_Text, _field("A whole side", names="side")] = ""


_OwnUnits = Annotated[Whom, _field("Who", "With nobody chosen, the side's own units.")]


class _Objective(Part, frozen=True, kw_only=True, tag_field="kind"):
    id: Id
    title: Annotated[str, Meta(max_length=120), _field("Title", "Left empty, it is worded for you.")] = ""
    side: Annotated[Id | None, _field("For", "Without a side, every side is after it.", "side")] = "players"
    points: Annotated[_Points, _field("Points", "The highest score wins, if nothing else decides.")] = 0
    wins: Annotated[bool, _field("Wins at once", "Meeting this one is enough.")] = False
    required: Annotated[
        bool, _field("Required", "A side wins by meeting all that it requires, and loses by failing one.")
    ] = False
    secret: Annotated[bool, _field("Secret", "Only the GM knows of it, its points and its zones.")] = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Hold(_Objective, frozen=True, kw_only=True, tag="hold"):
    """Hold zones."""

    zones: _Zones = ()
    by: Annotated[
        Literal["being_alone", "outnumbering", "keeping_out"],
        _field("Held by", "Being alone scores for each zone. The others treat the zones as one."),
    ] = "being_alone"
    judged: Annotated[Literal["each_round", "at_the_end"], _field("Judged")] = "at_the_end"
    bonus: Annotated[_Points, _field("Bonus", "More points for being alone in every zone.")] = 0
    overrun_by: Annotated[
        int,
        Meta(ge=1, le=500),
        _field(
            "Overrun by", "Keeping out fails with this many enemies inside, and scores for each one fewer."
        ),
    ] = 4
    decoys: Annotated[
        bool, _field("Only one zone is true", "Which one is secret. A full action inside a zone tests it.")
    ] = False
    true_zone: Annotated[
        Id | None, _field("True zone", "Left empty, it is rolled in secret as the fight starts.", "zone")
    ] = None


class Reach(_Objective, frozen=True, kw_only=True, tag="reach"):
    """Reach a zone."""

    zones: _Zones = ()
    who: _OwnUnits = Whom()
    count: _HowMany = 1


class Escort(_Objective, frozen=True, kw_only=True, tag="escort"):
    """Bring a unit to a zone."""

    unit: Annotated[Id, _field("Unit", names="unit")]
    zones: _Zones = ()
    follows: Annotated[
        bool, _field("It follows", "It has no turns, and moves with whoever starts a turn beside it.")
    ] = True
    leaves: Annotated[
        bool, _field("It must be taken off the map", "Someone beside it leaves from the zone.")
    ] = False
    draw_if_destroyed: Annotated[bool, _field("Its destruction is a draw")] = False


class Extract(_Objective, frozen=True, kw_only=True, tag="extract"):
    """Leave the map from a zone, or carry a prop out from there."""

    zones: _Zones = ()
    who: _OwnUnits = Whom()
    count: Annotated[_Count, _field("How many", "0 means all who are still standing.")] = 0
    prop: Annotated[Id | None, _field("Prop", "With one, only carrying it out counts.", "prop")] = None


class Destroy(_Objective, frozen=True, kw_only=True, tag="destroy"):
    """Defeat units."""

    who: Annotated[Whom, _field("Whom", "With nobody chosen, every enemy.")] = Whom()
    count: _HowMany = 0


class Protect(_Objective, frozen=True, kw_only=True, tag="protect"):
    """Keep units from being defeated."""

    who: _OwnUnits = Whom()
    count: Annotated[_Count, _field("How many must last", "0 means all of them.")] = 0


class Survive(_Objective, frozen=True, kw_only=True, tag="survive"):
    """Have a unit standing when the last round ends."""


class Use(_Objective, frozen=True, kw_only=True, tag="use"):
    """Use props."""

    props: Annotated[_Ids, _field("Props", names="prop")] = ()
    count: _HowMany = 0


Objective = Hold | Reach | Escort | Extract | Destroy | Protect | Survive | Use


class Reserves(Part, frozen=True, kw_only=True):
    """Which enemies are held back as they are added before the fight. Each one's round can then be changed."""

    held: Annotated[Literal["none", "half", "all"], _field("Held back")] = "none"
    first_round: Annotated[int, Meta(ge=1, le=1000), _field("First round of arrival")] = 2
    per_round: Annotated[
        _Count, _field("Arrivals a round", "Four Grunts can come instead. 0 brings all at once.")
    ] = 0
    varies_entry: Annotated[bool, _field("Never the same entry twice running")] = False


class Mission(Part, frozen=True, kw_only=True, dict=True):
    name: Annotated[_Text, _field("Name")] = ""
    briefing: Annotated[str, Meta(max_length=4000), _field("Briefing", "The players read this.")] = ""
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=20), _field("Objectives")] = ()
    score_to_win: Annotated[
        Annotated[int, Meta(ge=1, le=100_000)] | None,
        _field("Score that wins at once", "Without one, scores are compared at the end."),
    ] = None
    reserves: Annotated[Reserves, _field("Reserves")] = Reserves()
    deploys: Annotated[
        bool, _field("Deploy new units", "A unit added before the fight goes to its side's deployment zone.")
    ] = False

    @cached_property
    def followers(self) -> frozenset[str]:
        """The units that take no turns, and are led."""
        return frozenset(each.unit for each in self.objectives if isinstance(each, Escort) and each.follows)


def zones_of(objective: Objective) -> tuple[str, ...]:
    return objective.zones if isinstance(objective, Hold | Reach | Escort | Extract) else ()


def props_of(objective: Objective) -> tuple[str, ...]:
    if isinstance(objective, Extract) and objective.prop:
        return (objective.prop,)
    return objective.props if isinstance(objective, Use) else ()


def whom_of(objective: Objective) -> Whom | None:
    if isinstance(objective, Escort):
        return Whom(units=(objective.unit,))
    return objective.who if isinstance(objective, Reach | Extract | Destroy | Protect) else None
