"""The tests that decide whether an ability applies. One that asks about something absent fails."""

from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, json

from combat.abilities.definition.fields import (
    Amount,
    Count,
    Distance,
    Name,
    Number,
    Part,
    Who,
    Whom,
    labelled,
    one_of,
)


class Within(Part, frozen=True, tag="within"):
    """A unit is within a distance of another."""

    range: Distance
    who: Who = "target"
    of: Who = "me"


class Nearby(Part, frozen=True, tag="nearby"):
    """So many other units are near one."""

    range: Distance
    units: Whom = "other_allies"
    of: Who = "target"
    at_least: Count = 1
    where: Annotated["Tests", Meta(title="Counting only targets where")] = ()


class Sees(Part, frozen=True, tag="sees"):
    """I can see a unit."""

    who: Who = "target"
    by: Annotated[Who, Meta(title="Seen by")] = "me"


class Inside(Part, frozen=True, tag="inside"):
    """A unit is in or near the area, trap or deployed unit that this comes from."""

    who: Who = "target"
    within: Annotated[Distance, Meta(description="0 for inside it.")] = 0
    wholly: Annotated[bool, Meta(title="All of it")] = False
    before: Annotated[bool, Meta(title="In the hex that it has just left")] = False


class Behind(Part, frozen=True, tag="behind"):
    """The area that this comes from lies between the attacker and the target."""

    or_across: Annotated[bool, Meta(title="Or only one of them is inside it")] = False


class Placed(Part, frozen=True, tag="placed"):
    """I have an area, a trap or a deployed unit on the map."""

    name: Name


class Is(Part, frozen=True, tag="is"):
    """A unit is an ally, an enemy or me."""

    who: Who = "target"
    side: Annotated[Whom, Meta(title="Is one of")] = "enemies"


class Named(Part, frozen=True, tag="named"):
    """A unit has a name."""

    name: Name
    who: Who = "target"


class Has(Part, frozen=True, tag="has"):
    """A unit has a condition, a mark or a lasting effect."""

    name: Annotated[Name, Meta(extra_json_schema={"examples_from": "conditions"})]
    who: Who = "target"
    mine: Annotated[bool, Meta(title="Only if I gave it")] = False


class Using(Part, frozen=True, tag="using"):
    """The attack or roll is of a kind, or is made with a named weapon or skill."""

    word: Annotated[Name, Meta(title="Kind or name", extra_json_schema={"examples_from": "kinds"})]


class DamageIs(Part, frozen=True, tag="damage_is"):
    """The damage includes a type."""

    type: Annotated[str, one_of("damage_types")]


class Critical(Part, frozen=True, tag="critical"):
    """The hit is a critical one."""


class Targeted(Part, frozen=True, tag="targeted"):
    """A unit was one of the attack's targets."""

    who: Who = "target"
    hit: Annotated[bool, Meta(title="Only if it was hit")] = False


class OnTurn(Part, frozen=True, tag="on_turn"):
    """It is a unit's turn."""

    who: Who = "me"


class Figure(Part, frozen=True, tag="figure"):
    """A figure or a counter is high or low enough."""

    figure: Amount
    who: Who = "me"
    at_least: Number | None = None
    at_most: Number | None = None


class Picked(Part, frozen=True, tag="picked"):
    """An option was chosen."""

    option: Name


class Owns(Part, frozen=True, tag="has_ability"):
    """A unit has another ability, by its name or its id."""

    name: Name
    who: Who = "me"


class Did(Part, frozen=True, tag="did"):
    """A unit has done something lately, such as moving, attacking or taking a named action."""

    what: Annotated[Name, Meta(extra_json_schema={"examples_from": "deeds"})]
    who: Who = "me"
    since: Annotated[
        Literal["turn", "round", "own_turn", "own_turn_end"],
        labelled(
            turn="In this turn",
            round="In this round",
            own_turn="Since its latest turn began",
            own_turn_end="Since its last turn ended",
        ),
        Meta(title="When"),
    ] = "turn"
    at_least: Annotated[Count, Meta(title="At least so many times")] = 1


class InState(Part, frozen=True, tag="state"):
    """A unit is in a state, or stands so to another."""

    state: Annotated[str, one_of("states")]
    who: Who = "target"
    of: Annotated[Who, Meta(title="The other unit, if it needs one")] = "me"


class First(Part, frozen=True, tag="first"):
    """It is my first attack roll of its kind."""

    per: Annotated[Literal["attack", "turn", "round"], Meta(title="In this")] = "turn"
    tests: Annotated["Tests", Meta(title="Counting only those where")] = ()

    @property
    def key(self) -> str:
        return f"first {crc32(json.encode(self))}"


class AnyOf(Part, frozen=True, tag="any"):
    """At least one of several tests holds."""

    tests: "Tests"


class Not(Part, frozen=True, tag="not"):
    """None of several tests holds."""

    tests: "Tests"


Test = (
    Within
    | Nearby
    | Sees
    | Inside
    | Behind
    | Placed
    | Is
    | Named
    | Has
    | Using
    | DamageIs
    | Critical
    | Targeted
    | OnTurn
    | Figure
    | Picked
    | Did
    | Owns
    | InState
    | First
    | AnyOf
    | Not
)
Tests = Annotated[tuple[Test, ...], Meta(max_length=10)]


def is_about_target(test: Test) -> bool:
    if isinstance(test, AnyOf | Not):
        return any(map(is_about_target, test.tests))
    return "target" in (getattr(test, "who", ""), getattr(test, "of", ""))
