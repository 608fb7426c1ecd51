"""Storing one table's drawings, and finding those that each audience may see. This runs on a worker thread."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from django.db import transaction
from msgspec.structs import replace

from combat.engine.commands import Actor
from combat.kit.templates import Template, hexes_of
from combat.projection.audiences import Audience, audience_of
from vtt.drawings.models import Drawing
from vtt.live import limits
from vtt.live.annotations import AddDrawing, DrawingView, EraseDrawings, LayTemplate, Redrawn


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
    strokes = Drawing.objects.filter(encounter=encounter, seat=actor.seat, template="")
    if strokes.count() >= limits.DRAWINGS_PER_SEAT:
        return f"You have {limits.DRAWINGS_PER_SEAT} drawings on this map. Erase some first."
    _store(encounter, actor.seat, annotation, visibility_of(actor, annotation.openly), annotation.points)
    return None


@transaction.atomic
def lay(encounter: int, actor: Actor, annotation: LayTemplate, is_on_unseen_unit: bool) -> str | None:
    """Returns why it was refused. A GM's template that starts on a unit which players cannot see is kept from them."""
    seat = annotation.seat or actor.seat
    key = f"{seat}:{annotation.id}"
    templates = Drawing.objects.filter(encounter=encounter, seat=seat).exclude(template="")
    visibility = visibility_of(actor, annotation.openly and not is_on_unseen_unit)
    if seat != actor.seat:
        if not actor.is_gm:
            return "Only the GM can change someone else's template."
        if (earlier := templates.filter(key=key).first()) is None:
            return "That template has been removed."
        if earlier.side and is_on_unseen_unit:
            return "That would show the players where an unseen unit stands."
        visibility = Visibility(earlier.side, earlier.is_open) if earlier.side else visibility
    if templates.exclude(key=key).count() >= limits.TEMPLATES_PER_SEAT:
        return f"You have {limits.TEMPLATES_PER_SEAT} templates on this map. Remove some first."
    # A row never changes, which is what lets `read` fetch only the new ones.
    templates.filter(key=key).delete()
    origin = [100 * axis for axis in annotation.template.origin]
    _store(encounter, seat, annotation, visibility, [origin, origin])
    return None


def _store(
    encounter: int, seat: str, annotation: AddDrawing | LayTemplate, visibility: Visibility, points: object
) -> None:
    drawing = Drawing(
        encounter_id=encounter,
        key=f"{seat}:{annotation.id}",
        seat=seat,
        side=visibility.side,
        is_open=visibility.is_open,
        tone=annotation.tone,
        points=msgspec.json.encode(points).decode(),
        template=msgspec.json.encode(annotation.template).decode()
        if isinstance(annotation, LayTemplate)
        else "",
    )
    Drawing.objects.bulk_create([drawing], ignore_conflicts=True)


def erase(encounter: int, actor: Actor, annotation: EraseDrawings) -> None:
    drawings = Drawing.objects.filter(encounter=encounter)
    if not actor.is_gm:
        drawings = drawings.filter(seat=actor.seat)
    keys = annotation.keys
    (drawings.filter(template="") if keys is None else drawings.filter(key__in=keys)).delete()


def read(encounter: int, known: DrawingsByRow, symmetric_cones: bool) -> DrawingsByRow:
    """The drawings as they are now, oldest first. Only those that are not `known` are fetched."""
    drawings = Drawing.objects.filter(encounter=encounter)
    rows = list(drawings.order_by("pk").values_list("pk", flat=True))
    fresh = drawings.in_bulk([row for row in rows if row not in known])
    found = {**known, **{row: _view_of(drawing, symmetric_cones) for row, drawing in fresh.items()}}
    return {row: found[row] for row in rows if row in found}


def redrawn_for(audience: Audience, old: DrawingsByRow, new: DrawingsByRow) -> Redrawn | None:
    def only_in(these: DrawingsByRow, other: DrawingsByRow) -> tuple[DrawingView, ...]:
        return tuple(
            view
            for row, (visibility, view) in these.items()
            if other.get(row) != (visibility, view) and visibility.includes(audience)
        )

    added, erased = only_in(new, old), only_in(old, new)
    return Redrawn(added, tuple(view.key for view in erased)) if added or erased else None


def _view_of(drawing: Drawing, symmetric_cones: bool) -> tuple[Visibility, DrawingView]:
    fields = {
        "key": drawing.key,
        "seat": drawing.seat,
        "tone": drawing.tone,
        "points": msgspec.json.decode(drawing.points),
        "secret": not (drawing.side or drawing.is_open),
    }
    view = msgspec.convert(fields, DrawingView)
    if drawing.template:
        template = msgspec.json.decode(drawing.template, type=Template)
        view = replace(view, template=template, hexes=hexes_of(template, symmetric_cones))
    return Visibility(drawing.side, drawing.is_open), view
