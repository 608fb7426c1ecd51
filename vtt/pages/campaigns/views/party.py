"""The pages and data under a seat's own address, which lets a visitor in as it does at the table."""

import msgspec
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from combat.engine.display import Badge
from combat.engine.rests import marks_of
from combat.engine.state import PARTY
from vtt.access.cookies import remember_link
from vtt.access.delays import due_by
from vtt.access.links import access_for, seat_for
from vtt.access.visitors import absolute_url, table_path
from vtt.campaigns.models import Campaign, RosterEntry, Seat
from vtt.pages.campaigns.shapes import HandoutView, Member, Party, RosterUnit
from vtt.pages.campaigns.views.reading import member_of, way_back
from vtt.pages.campaigns.views.roster import form_context, sheet_form, store_sheet
from vtt.play import crews, history, lobby, roster

_NOT_YOURS = "This character is not yours at the moment. Ask your GM for it, then save again."
_TOO_MANY = "You cannot make another character. Ask your GM to take one of yours away, then save again."


def _seat(request: HttpRequest, token: str) -> Seat:
    if (seat := seat_for(token, request.session.session_key)) is None:
        raise Http404
    return seat


def _sheets_of(seat: Seat) -> QuerySet[RosterEntry]:
    return seat.campaign.characters if seat.is_gm else seat.campaign.characters.filter(seat=seat)


def _may_enrol(seat: Seat) -> bool:
    return not seat.is_gm and _sheets_of(seat).count() < roster.MOST_CHARACTERS_A_PLAYER


def _upload_page(seat: Seat) -> str | None:
    """The page on which a player uploads a character, if the campaign's game has one."""
    try:
        return reverse(f"own_import_{seat.campaign.game}", args=[seat.token])
    except NoReverseMatch:
        return None


def _json(value: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), content_type="application/json")


def _member(entry: RosterEntry, seat: Seat | None, token: str, crew: tuple[Badge, ...]) -> Member:
    reads_sheet = seat and (seat.is_gm or seat.side == PARTY)
    marks = (*marks_of(entry.campaign.ruleset, history.sheet_of(entry)), *crew) if reads_sheet else ()
    return replace(member_of(entry, seat, token), marks=marks)


@never_cache
@require_safe
def party(request: HttpRequest, link_kind: str, token: str) -> HttpResponse:
    access = access_for(
        link_kind, token, viewpoint=request.GET.get("as"), session=request.session.session_key
    )
    if access is None:
        raise Http404
    campaign = Campaign.objects.get(pk=access.campaign)
    seat = campaign.seats.filter(key=access.actor.seat).first()
    is_gm = access.actor.is_gm
    delay = access.spectator_options.delay if access.spectator_options else 0
    handouts = [
        HandoutView(
            id=each.pk,
            name=each.name,
            text=each.text,
            picture=each.picture,
            shown=each.shown is not None,
            switch=reverse("switch_handout", args=[campaign.pk, each.pk]) if is_gm else None,
        )
        for each in campaign.handouts.not_binned().order_by(F("shown").desc(nulls_last=True), "-pk")
        if is_gm or (each.shown and not (delay and each.shown > due_by(delay)))
    ]
    entries = campaign.characters
    crew = crews.crew_marks(entries)
    return _json(
        Party(
            campaign=campaign.name,
            members=tuple(_member(entry, seat, token, crew.get(entry.pk, ())) for entry in entries),
            handouts=tuple(handouts),
            enrol=reverse("own_new_sheet", args=[token]) if seat and _may_enrol(seat) else None,
            upload=_upload_page(seat) if seat and not is_gm else None,
            rest=reverse("own_party_rest", args=[token]) if is_gm else None,
            invite=absolute_url(request, reverse("join", args=[campaign.invite])) if is_gm else None,
            csrf=get_token(request) if seat else "",
            own=absolute_url(request, seat.get_absolute_url()) if seat and not is_gm else None,
        )
    )


@never_cache
@require_safe
def roster_units(request: HttpRequest, token: str) -> HttpResponse:
    seat = _seat(request, token)
    if not seat.is_gm:
        raise Http404
    entries = seat.campaign.roster.not_binned().select_related("seat")
    return _json([RosterUnit(entry.name, entry.is_character, entry.as_unit()) for entry in entries])


@never_cache
def sheet(request: HttpRequest, token: str, entry: int | None = None) -> HttpResponse:
    seat = _seat(request, token)
    blank = RosterEntry(campaign=seat.campaign, part=RosterEntry.Part.CHARACTER, seat=seat)
    found = _sheets_of(seat).filter(pk=entry).first() if entry is not None else None
    if entry is None and _may_enrol(seat):
        found = blank
    if found is None:
        if request.method != "POST" or seat.is_gm:
            raise Http404
        # The GM may have taken the character away while its form was open.
        form = sheet_form(request, blank, as_gm=False)
        form.show_unsaved()
        lock = _TOO_MANY if entry is None else _NOT_YOURS
        context = {"seat": seat, "form": form, "lock": lock, "back": table_path(request, seat)}
        return render(request, "campaigns/own_sheet.html", context, status=404)
    form = sheet_form(request, found, as_gm=False)
    if store_sheet(request, form, found, seat):
        text = f"{'edits' if entry else 'makes'} {form.cleaned_data['name']}'s sheet."
        lobby.say(seat.campaign, seat.actor, text)
        return redirect(way_back(request, seat, found))
    context = {"seat": seat} | form_context(request, seat, found, form)
    return remember_link(request, render(request, "campaigns/own_sheet.html", context), token)
