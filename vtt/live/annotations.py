"""Annotations are the pings, rulers, aims, drawings and templates that people show each other on the map.

None is a command.
"""

from typing import Annotated

from msgspec import Meta, Struct

from combat.engine.display import Tone
from combat.hexes.coords import Hex
from combat.kit.templates import Template
from combat.projection.aims import AimView
from combat.projection.questions import AskPlan
from vtt.drawings.points import Points
from vtt.live import limits

_Key = Annotated[str, Meta(min_length=1, max_length=120)]
_Id = Annotated[str, Meta(pattern=r"^[0-9a-z]{1,32}$", max_length=32)]


class _Annotation(Struct, frozen=True, tag_field="annotation", forbid_unknown_fields=True):
    """A player's annotation is for their side and the GM. A GM's is for GMs, unless it is made `openly`."""


class Ping(_Annotation, frozen=True, tag="ping"):
    """A GM's ping that `gathers` also brings the camera of everyone who is shown it to that place."""

    at: Hex
    openly: bool = False
    gathers: bool = False


class Measure(_Annotation, frozen=True, tag="measure"):
    """With no hexes, the ruler is put away."""

    hexes: Annotated[tuple[Hex, ...], Meta(max_length=limits.RULER_POINTS)]
    openly: bool = False


class TakeAim(_Annotation, frozen=True, tag="aim"):
    """The plan that the pointer asks for. Others are shown the server's own answer to it."""

    plan: AskPlan | None


class AddDrawing(_Annotation, frozen=True, tag="draw"):
    """The drawing's key will be the seat's, a colon and `id`."""

    id: _Id
    tone: Tone
    points: Points
    openly: bool = False


class LayTemplate(_Annotation, frozen=True, tag="template"):
    """Lay a template, or replace the one with this `id`. A GM may replace one of another `seat`."""

    id: _Id
    tone: Tone
    template: Template
    openly: bool = False
    seat: _Key | None = None


class EraseDrawings(_Annotation, frozen=True, tag="erase"):
    """A player erases their own drawings, and a GM anyone's. With `keys` null, all of those strokes are erased."""

    keys: Annotated[tuple[_Key, ...], Meta(max_length=limits.DRAWINGS_PER_SEAT)] | None


EphemeralAnnotation = Ping | Measure | TakeAim
StoredAnnotation = AddDrawing | LayTemplate | EraseDrawings
Annotation = EphemeralAnnotation | StoredAnnotation


class _AnnotationView(Struct, frozen=True, tag_field="shown"):
    pass


class Pinged(_AnnotationView, frozen=True, omit_defaults=True, tag="ping"):
    name: str
    by_gm: bool
    at: Hex
    gathers: bool = False


class Measuring(_AnnotationView, frozen=True, tag="ruler"):
    """`sender` identifies the socket that sent it.

    A ruler or an aim is repeated while it is held, and a browser drops one that is not. So a lost message, a closed
    tab or a dead process leaves nothing behind, and the server remembers none of them.
    """

    sender: str
    name: str
    by_gm: bool
    hexes: tuple[Hex, ...]


class TakingAim(_AnnotationView, frozen=True, tag="aim"):
    sender: str
    aim: AimView | None


class DrawingView(Struct, frozen=True):
    """A `secret` one is for GMs alone. A `template` covers its `hexes`, some of which may be off the map."""

    key: str
    seat: str
    tone: Tone
    points: Points
    secret: bool
    template: Template | None = None
    hexes: tuple[Hex, ...] = ()


class Redrawn(_AnnotationView, frozen=True, tag="drawings"):
    """A connection starts with no drawings."""

    added: tuple[DrawingView, ...]
    erased: tuple[str, ...]


AnnotationView = Pinged | Measuring | TakingAim | Redrawn
