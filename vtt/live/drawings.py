"""Storing one table's drawings, and finding those that each audience may see. This runs on a worker thread."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from combat.engine.commands import Actor
from combat.projection.audiences import Audience, audience_of
from vtt.drawings.models import Drawing
from vtt.live import limits
from vtt.live.annotations import AddDrawing, DrawingView, EraseDrawings, Redrawn


class Visibility(NamedTuple):
    """Who is shown an annotation besides the GM: a `side` and its spectators, or everyone."""

    side: str
    is_open: bool

    def includes(self, audience: Audience) -> bool:
        return audience.is_gm or self.is_open or audience.side == self.side


def visibility_of(actor: Actor, openly: bool) -> Visibility:
    return Visibility("", openly) if actor.is_gm else Visibility(audience_of(actor).side, is_open=False)


# By row, since an erased drawing's key may be used again.
DrawingsByRow = Mapping[int, tuple[Visibility, DrawingView]]


def draw(encounter: int, actor: Actor, annotation: AddDrawing) -> str | None:
    """Returns why it was refused.

    Each seat has its own limit, because a shared one would reveal the GM's secret drawings.
    """
    if Drawing.objects.filter(encounter=encounter, seat=actor.seat).count() >= limits.DRAWINGS_PER_SEAT:
        return f"You have {limits.DRAWINGS_PER_SEAT} drawings on this map. Erase some first."
    visibility = visibility_of(actor, annotation.openly)
    drawing = Drawing(
        encounter_id=encounter,
        key=f"{actor.seat}:{annotation.id}",
        seat=actor.seat,
        side=visibility.side,
        is_open=visibility.is_open,
        tone=annotation.tone,
        points=msgspec.json.encode(annotation.points).decode(),
    )
    Drawing.objects.bulk_create([drawing], ignore_conflicts=True)
    return None


def erase(encounter: int, actor: Actor, annotation: EraseDrawings) -> None:
    drawings = Drawing.objects.filter(encounter=encounter)
    if not actor.is_gm:
        drawings = drawings.filter(seat=actor.seat)
    (drawings if annotation.keys is None else drawings.filter(key__in=annotation.keys)).delete()


def read(encounter: int, known: DrawingsByRow) -> DrawingsByRow:
    """The drawings as they are now, oldest first. Only those that are not `known` are fetched."""
    drawings = Drawing.objects.filter(encounter=encounter)
    rows = list(drawings.order_by("pk").values_list("pk", flat=True))
    fresh = drawings.in_bulk([row for row in rows if row not in known])
    found = {**known, **{row: _view_of(drawing) for row, drawing in fresh.items()}}
    return {row: found[row] for row in rows if row in found}


def redrawn_for(audience: Audience, old: DrawingsByRow, new: DrawingsByRow) -> Redrawn | None:
    def only_in(these: DrawingsByRow, other: DrawingsByRow) -> tuple[DrawingView, ...]:
        return tuple(
            view
            for row, (visibility, view) in these.items()
            if row not in other and visibility.includes(audience)
        )

    added, erased = only_in(new, old), only_in(old, new)
    return Redrawn(added, tuple(view.key for view in erased)) if added or erased else None


def _view_of(drawing: Drawing) -> tuple[Visibility, DrawingView]:
    fields = {
        "key": drawing.key,
        "seat": drawing.seat,
        "tone": drawing.tone,
        "points": msgspec.json.decode(drawing.points),
        "secret": not (drawing.side or drawing.is_open),
    }
    return Visibility(drawing.side, drawing.is_open), msgspec.convert(fields, DrawingView)
