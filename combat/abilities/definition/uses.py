"""How an ability is used, how often, and what it spends."""

from typing import Annotated

from msgspec import Meta

from combat.abilities.definition.fields import (
    PERIODS,
    Count,
    CounterName,
    Distance,
    Fields,
    Part,
    Period,
    Whom,
    labelled,
    one_of,
)


class AttackRoll(Fields, frozen=True):
    bonus: Annotated[int, Meta(ge=-20, le=20, title="Added to the roll")] = 0
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0


class Passive(Part, frozen=True, tag="passive"):
    """Always on."""

    affects: Whom = "me"
    within: Annotated[Distance | None, Meta(description="Blank for any distance.")] = None


class Activated(Part, frozen=True, tag="activated"):
    """Used from the action bar."""

    cost: Annotated[str, one_of("costs")] = ""
    attack: Annotated[AttackRoll | None, Meta(title="It must hit with an attack roll")] = None


class Triggered(Part, frozen=True, tag="triggered"):
    """Set off by an event."""

    on: Annotated[str, one_of("events"), Meta(title="When")]
    whose: Annotated[Whom, Meta(title="It happens to")] = "me"
    within: Annotated[Distance | None, Meta(description="Blank for any distance.")] = None
    optional: Annotated[bool, Meta(title="I choose whether to use it")] = False
    cost: Annotated[str, one_of("reaction_costs")] = ""
    only_if_asked: Annotated[bool, Meta(title="General standing orders never use it")] = False


class Limit(Fields, frozen=True):
    uses: Annotated[Count, Meta(description="0 for no limit.")] = 1
    per: Annotated[Period, labelled(**PERIODS), Meta(title="They come back each")] = "scene"
    each_target: Annotated[bool, Meta(title="Once for each target instead")] = False
    recharge: Annotated[
        int, Meta(ge=0, le=6, description="Once used, it comes back on this or more on a d6. 0 for none.")
    ] = 0
    shared: Annotated[
        str,
        Meta(max_length=80, title="Shared as", description="Abilities with one name here share their uses."),
    ] = ""


class Spend(Fields, frozen=True):
    counter: CounterName
    amount: Annotated[int, Meta(ge=1, le=1000)] = 1
    up_to: Annotated[bool, Meta(title="Any number up to that", description='It is the figure "points".')] = (
        False
    )
