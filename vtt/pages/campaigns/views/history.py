"""The page that lists what has changed a sheet."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from combat.engine.sheets.changes import lines_of
from vtt.access.cookies import remember_link
from vtt.access.links import seat_for
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign, RosterEntry

_EVENTS_A_PAGE = 40


def _context(request: HttpRequest, entry: RosterEntry) -> dict[str, Any]:
    campaign = entry.campaign
    page = Paginator(entry.history.reverse(), _EVENTS_A_PAGE).get_page(request.GET.get("page"))
    fights = campaign.encounters.not_binned().filter(
        series__in=[each.series for each in page], is_draft=False
    )
    by_series = {fight.series: fight for fight in fights.order_by("carried", "pk")}
    events = [(each, lines_of(each.changes(campaign.ruleset)), by_series.get(each.series)) for each in page]
    return {"entry": entry, "page": page, "events": events}


@gm_page
@require_safe
def for_gm(request: HttpRequest, campaign: Campaign, entry: int) -> HttpResponse:
    found = get_object_or_404(campaign.roster.not_binned(), pk=entry)
    return render(request, "campaigns/history.html", {"campaign": campaign} | _context(request, found))


@never_cache
@require_safe
def for_player(request: HttpRequest, token: str, entry: int) -> HttpResponse:
    if (seat := seat_for(token, request.session.session_key)) is None:
        raise Http404
    characters = seat.campaign.characters
    found = get_object_or_404(characters if seat.is_gm else characters.filter(seat=seat), pk=entry)
    context = {"seat": seat, "token": token} | _context(request, found)
    return remember_link(request, render(request, "campaigns/own_history.html", context), token)
