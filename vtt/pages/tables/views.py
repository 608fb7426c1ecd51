from typing import Literal
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.access.links import Admission, admit
from vtt.access.visitors import remember_link
from vtt.campaigns.models import Campaign
from vtt.live.messages import Boot, Desk
from vtt.play.lobby import open_lobby


@never_cache
@require_safe
def table(request: HttpRequest, door: str, token: str, pin: str | None = None) -> HttpResponse:
    """The page holds nothing of the fight. All of that comes over the socket, through the projection."""
    return _page(request, door, token, pin)


@never_cache
@require_safe
def broadcast(request: HttpRequest, door: str, token: str) -> HttpResponse:
    """For spectator links alone, so that no GM puts their own view on a stream by mistake."""
    if door != "watch":
        return render(request, "tables/dead_link.html", status=404)
    return _page(request, door, token, None, "tables/broadcast.html")


def _page(request: HttpRequest, door: str, token: str, pin: str | None, template: str = "") -> HttpResponse:
    lens = request.GET.get("as")
    if admission := admit(door, token, pin, lens):
        campaign = Campaign.objects.get(pk=admission.campaign)
        if admission.encounter in (None, campaign.lobby_id):
            open_lobby(campaign)
            admission = admit(door, token, pin, lens)
    if admission is None:
        return render(request, "tables/dead_link.html", status=404)
    actor = admission.actor
    query = urlencode({name: value for name, value in (("pinned", pin and 1), ("as", lens)) if value})
    is_lobby = admission.encounter == campaign.lobby_id
    is_fight = (
        not is_lobby
        and campaign.encounters.filter(encounter=admission.encounter or 0, is_draft=False).exists()
    )
    route, parts = ("replay", [admission.table]) if is_fight else ("replays", [])
    boot = Boot(
        socket=f"/ws/{door}/{token}/{admission.table}/{query and '?'}{query}",
        role=actor.role,
        seat=actor.seat,
        side=actor.side,
        name=actor.name,
        about=reverse("about"),
        link=reverse("table", args=[door, token]),
        home=campaign.get_absolute_url() if actor.is_gm else None,
        desk=_desk(request, campaign, admission) if actor.is_gm else None,
        lens=lens or None,
        replay=reverse(route, args=[door, token, *parts], query={"as": lens} if lens else None),
        delay=admission.vantage.delay if admission.vantage else 0,
        is_lobby=is_lobby,
    )
    template = template or ("tables/lobby.html" if is_lobby else "tables/table.html")
    return remember_link(request, render(request, template, {"boot": msgspec.to_builtins(boot)}), token)


def _desk(request: HttpRequest, campaign: Campaign, admission: Admission) -> Desk:
    encounter = campaign.encounters.filter(encounter=admission.encounter or 0).first()
    if encounter is None:
        return Desk("lobby", campaign.get_absolute_url(), get_token(request))
    standing: Literal["draft", "current", "shelved"] = (
        "draft"
        if encounter.is_draft
        else "current"
        if encounter.encounter_id == campaign.current_id
        else "shelved"
    )
    return Desk(standing, encounter.get_absolute_url(), get_token(request))
