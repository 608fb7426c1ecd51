"""One table's drawings: storing them, and what each audience has of them. This runs on a worker thread."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from combat.engine.commands import Actor
from combat.projection.audiences import Audience, audience_of
from vtt.drawings.models import Drawing
from vtt.live import limits
from vtt.live.annotations import Draw, DrawingView, Erase, Redrawn


class Reach(NamedTuple):
    """Who is shown a sign besides the GM: a `side` with its public, or everyone."""

    side: str
    is_open: bool

    def takes_in(self, audience: Audience) -> bool:
        return audience.is_gm or self.is_open or audience.side == self.side


def reach_of(actor: Actor, openly: bool) -> Reach:
    return Reach("", openly) if actor.is_gm else Reach(audience_of(actor).side, is_open=False)


# By row, since an erased drawing's key may be used again.
Sheet = Mapping[int, tuple[Reach, DrawingView]]


def draw(encounter: int, actor: Actor, sign: Draw) -> str | None:
    """Returns why it was refused. The limit is the seat's own: a shared one would count the GM's secrets."""
    if Drawing.objects.filter(encounter=encounter, seat=actor.seat).count() >= limits.DRAWINGS_PER_SEAT:
        return f"You have {limits.DRAWINGS_PER_SEAT} drawings on this map. Erase some first."
    reach = reach_of(actor, sign.openly)
    drawing = Drawing(
        encounter_id=encounter,
        key=f"{actor.seat}:{sign.id}",
        seat=actor.seat,
        side=reach.side,
        is_open=reach.is_open,
        tone=sign.tone,
        points=msgspec.json.encode(sign.points).decode(),
    )
    Drawing.objects.bulk_create([drawing], ignore_conflicts=True)
    return None


def erase(encounter: int, actor: Actor, sign: Erase) -> None:
    drawings = Drawing.objects.filter(encounter=encounter)
    if not actor.is_gm:
        drawings = drawings.filter(seat=actor.seat)
    (drawings if sign.keys is None else drawings.filter(key__in=sign.keys)).delete()


def read(encounter: int, known: Sheet) -> Sheet:
    """The drawings as they are now, oldest first. Only those that are not `known` are fetched."""
    drawings = Drawing.objects.filter(encounter=encounter)
    rows = list(drawings.order_by("pk").values_list("pk", flat=True))
    fresh = drawings.in_bulk([row for row in rows if row not in known])
    found = {**known, **{row: _shown(drawing) for row, drawing in fresh.items()}}
    return {row: found[row] for row in rows if row in found}


def redrawn_for(audience: Audience, old: Sheet, new: Sheet) -> Redrawn | None:
    def only_in(sheet: Sheet, other: Sheet) -> tuple[DrawingView, ...]:
        return tuple(
            view for row, (reach, view) in sheet.items() if row not in other and reach.takes_in(audience)
        )

    added, erased = only_in(new, old), only_in(old, new)
    return Redrawn(added, tuple(view.key for view in erased)) if added or erased else None


def _shown(drawing: Drawing) -> tuple[Reach, DrawingView]:
    fields = {
        "key": drawing.key,
        "seat": drawing.seat,
        "tone": drawing.tone,
        "points": msgspec.json.decode(drawing.points),
        "secret": not (drawing.side or drawing.is_open),
    }
    return Reach(drawing.side, drawing.is_open), msgspec.convert(fields, DrawingView)
