"""A counter, such as a pool of points or a number of charges."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.abilities.definition.fields import (
    PERIODS,
    Count,
    Fields,
    Name,
    Period,
    labelled,
)

HIGHEST_COUNT = 1_000_000_000


class Counter(Fields, frozen=True):
    name: Name
    most: Annotated[Count | None, Meta(description="Blank for no limit, as for money or experience.")] = 3
    value: Annotated[
        Annotated[int, Meta(ge=0, le=HIGHEST_COUNT)] | None,
        Meta(title="Now", description="Blank for where it starts."),
    ] = None
    counts: Annotated[
        Literal["pool", "charges", "strain"],
        labelled(
            pool="Starts full, and is spent",
            charges="Starts empty, is built up and spent",
            strain="Starts empty, and rises as it is spent",
        ),
    ] = "pool"
    resets: Annotated[
        Literal[Period, "never"], labelled(**PERIODS, never="Never"), Meta(title="It starts again each")
    ] = "mission"

    @property
    def now(self) -> int:
        return self.value if self.value is not None else (self.most or 0) if self.counts == "pool" else 0

    @property
    def ceiling(self) -> int:
        return HIGHEST_COUNT if self.most is None else self.most

    @property
    def period(self) -> Literal[Period, "never"]:
        """When it starts again. A pool with no most cannot be filled, and a rest must not empty a purse."""
        return "never" if self.most is None and self.counts == "pool" else self.resets

    @property
    def available(self) -> int:
        return self.ceiling - self.now if self.counts == "strain" else self.now


Counters = Annotated[tuple[Counter, ...], Meta(max_length=30)]
