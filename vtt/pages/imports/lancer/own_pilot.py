"""A player uploads their own pilot, under their seat's link. Nothing is stored until they confirm."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from combat.scenarios.errors import BadInput
from vtt.access.cookies import remember_link
from vtt.campaigns.models import Seat
from vtt.formats.files import Folder
from vtt.formats.lancer import pilots
from vtt.formats.lancer.compendium import GAME
from vtt.formats.limits import MB
from vtt.formats.parsed import ParsedUnit, ReadContext, listed
from vtt.imports.packs import content_of
from vtt.imports.saving import UPDATE_KEEPS, changes_by, room_for_units, save_units, sheet_updated_by
from vtt.play import lobby, quotas
from vtt.play.roster import MOST_CHARACTERS_A_PLAYER

_A_DAY = 24 * 60 * 60


@dataclass
class PreviewedMech:
    """A mech in the preview. `signed` carries it, signed, to the confirmation."""

    unit: ParsedUnit
    signed: str
    is_update: bool
    changes: list[str]
    is_ticked: bool = False


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, token: str) -> HttpResponse:
    seats = Seat.objects.filter(campaign__binned=None, campaign__game=GAME).select_related("campaign")
    seat = get_object_or_404(seats, token=token)
    if seat.is_gm:
        raise Http404
    context: dict[str, Any] = {"seat": seat, "max_bytes": pilots.MAX_PILOT_BYTES, "keeps": UPDATE_KEEPS}
    try:
        if "offered" in request.POST:
            context["mechs"] = mechs = _posted_mechs(request, seat)
            _take(seat, [each for each in mechs if each.is_ticked])
            return redirect(seat)
        if request.method == "POST":
            context |= _preview(request, seat)
    except BadInput as fault:
        context["fault"] = str(fault)
    return remember_link(request, render(request, "imports/lancer/own_pilot.html", context), token)


def _preview(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    sent = request.FILES.get("file")
    if sent is None:
        raise BadInput("Choose your pilot's file.")
    if (sent.size or 0) > pilots.MAX_PILOT_BYTES:
        raise BadInput(f"{sent.name}: a pilot's file may be at most {pilots.MAX_PILOT_BYTES // MB} MB.")
    file = Folder().add_bytes(sent.name or "pilot.json", sent.read())
    if not pilots.READER.recognises(file):
        raise BadInput(f"{file.name}: this is not a pilot from COMP/CON. Export yours there as a JSON file.")
    found = pilots.read_pilot(file, ReadContext(game=GAME, content=content_of(seat.campaign)))
    mechs = [
        _previewed(seat, unit, signing.dumps(msgspec.to_builtins(unit), salt=seat.token, compress=True))
        for unit in found.units
    ]
    is_known = any(each.is_update for each in mechs)
    for each in mechs:
        each.is_ticked = each.is_update if is_known else each.unit.key == found.favourite
    return {"found": found, "mechs": mechs}


def _posted_mechs(request: HttpRequest, seat: Seat) -> list[PreviewedMech]:
    mechs = {}
    for number, signed in enumerate(request.POST.getlist("offered")[: pilots.MAX_MECHS]):
        try:
            unit = msgspec.convert(signing.loads(signed, salt=seat.token, max_age=_A_DAY), ParsedUnit)
        except signing.BadSignature:
            raise BadInput("That preview has expired. Choose the file again.") from None
        mechs[unit.key] = mech = _previewed(seat, unit, signed)
        mech.is_ticked = str(number) in request.POST.getlist("take")
    return list(mechs.values())


def _previewed(seat: Seat, unit: ParsedUnit, signed: str) -> PreviewedMech:
    earlier = sheet_updated_by(seat.campaign, unit, seat)
    is_update = earlier is not None and earlier.binned is None
    return PreviewedMech(unit, signed, is_update, changes_by(earlier, unit) if earlier else [])


def _take(seat: Seat, mechs: list[PreviewedMech]) -> None:
    if not mechs:
        raise BadInput("Tick at least one mech.")
    added = sum(not each.is_update for each in mechs)
    if added and seat.campaign.characters.filter(seat=seat).count() + added > MOST_CHARACTERS_A_PLAYER:
        raise BadInput(
            f"A player may have at most {MOST_CHARACTERS_A_PLAYER} characters. Tick fewer, or ask the GM to remove one."
        )
    earlier = (sheet_updated_by(seat.campaign, each.unit, seat) for each in mechs if each.is_update)
    growth = room_for_units(each.unit for each in mechs) - sum(len(each.sheet) for each in earlier if each)
    if refusal := quotas.refusal(seat.campaign, growth, seat):
        raise BadInput(refusal)
    entries = save_units(seat.campaign, [each.unit for each in mechs], seat)
    lobby.say(seat.campaign, seat.actor, f"uploads {listed(entry.name for entry in entries)} from COMP/CON.")
