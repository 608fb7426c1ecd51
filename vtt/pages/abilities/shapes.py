"""What the ability editor sends and is told. Each request is answered with its reply or with `Refused`."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from combat.abilities.editor.offering import Offered
from combat.abilities.editor.trial import Comparison
from combat.projection.views import LogLine

_Abilities = Annotated[tuple[Any, ...], Meta(max_length=1000)]
_Id = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Refused(Struct, frozen=True):
    refused: str


class Example(Struct, frozen=True):
    """Something to start from."""

    title: str
    ability: dict[str, Any]
    sentence: str


class KeptAbility(Example, frozen=True):
    """One of the library's. `author` is a player's name, or blank for the GMs."""

    id: int
    revision: int
    author: str
    shared: bool
    can_edit: bool


class AbilityLibrary(Struct, frozen=True):
    """All that this seat may read. `saved` are the ids of those that the request was about."""

    kept: tuple[KeptAbility, ...]
    saved: tuple[int, ...] = ()


class AbilityForms(Struct, frozen=True):
    """`offered` is by "passive", "activated" or an event's name. `csrf` lets the editor post."""

    schema: dict[str, Any]
    offered: dict[str, Offered]
    patterns: tuple[Example, ...]
    catalogue: tuple[Example, ...]
    library: AbilityLibrary
    is_gm: bool
    csrf: str


class Read(Struct, frozen=True):
    """`counters` are the names of those that the rest of the sheet has."""

    abilities: _Abilities
    counters: Annotated[tuple[str, ...], Meta(max_length=500)] = ()


class Reading(Struct, frozen=True):
    """A wrong one has a `refusal` that begins with its place. `ability` is an id of the catalogue, spelled out."""

    sentence: str = ""
    refusal: str | None = None
    ability: dict[str, Any] | None = None


class Readings(Struct, frozen=True):
    readings: tuple[Reading, ...]


class Try(Struct, frozen=True):
    """`sheet` lacks the ability. Another `seed` gives other dice."""

    ability: Any
    counters: Annotated[tuple[str, ...], Meta(max_length=500)] = ()
    sheet: dict[str, Any] | None = None
    seed: _Id = 0


class TrialView(Struct, frozen=True):
    went_off: bool
    verdict: str
    setting: str
    log: tuple[LogLine, ...]
    log_without: tuple[LogLine, ...]
    odds: tuple[Comparison, ...]


class Keep(Struct, frozen=True):
    """With an `id`, it replaces that one, as it was at `revision`."""

    ability: Any
    shared: bool = False
    id: _Id | None = None
    revision: _Id = 0


class Discard(Struct, frozen=True):
    id: _Id


class Exported(Struct, frozen=True):
    name: str
    text: str
