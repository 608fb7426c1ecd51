from typing import Literal
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from vtt.access.cookies import remember_link
from vtt.access.links import LinkAccess, access_for
from vtt.campaigns.models import Campaign
from vtt.live.messages import Boot, EncounterInfo, PlayAgain
from vtt.play.demos import is_solo, play_solo_again
from vtt.play.lobby import open_lobby


@never_cache
@require_safe
def table(request: HttpRequest, link_kind: str, token: str, pin: str | None = None) -> HttpResponse:
    """The page holds nothing of the fight. All of that comes over the socket, through the projection."""
    return _page(request, link_kind, token, pin)


@never_cache
@require_safe
def broadcast(request: HttpRequest, link_kind: str, token: str) -> HttpResponse:
    """Only spectator links open this, so that no GM puts their own view on a stream by mistake."""
    if link_kind != "watch":
        return render(request, "tables/dead_link.html", status=404)
    return _page(request, link_kind, token, None, "tables/broadcast.html")


@require_POST
def again(request: HttpRequest, link_kind: str, token: str) -> HttpResponse:
    access = access_for(link_kind, token, None, None, request.session.session_key)
    campaign = Campaign.objects.get(pk=access.campaign) if access else None
    if not (access and campaign and _plays_solo(campaign, access)):
        return render(request, "tables/dead_link.html", status=404)
    play_solo_again(campaign)
    return redirect("table", link_kind, token)


def _plays_solo(campaign: Campaign, access: LinkAccess) -> bool:
    return access.holder.role == "player" and is_solo(campaign)


def _page(
    request: HttpRequest, link_kind: str, token: str, pin: str | None, template: str = ""
) -> HttpResponse:
    viewpoint, session = request.GET.get("as"), request.session.session_key
    if access := access_for(link_kind, token, pin, viewpoint, session):
        campaign = Campaign.objects.get(pk=access.campaign)
        if access.encounter in (None, campaign.lobby_id):
            open_lobby(campaign)
            access = access_for(link_kind, token, pin, viewpoint, session)
    if access is None:
        return render(request, "tables/dead_link.html", status=404)
    boot = boot_of(request, campaign, access, link_kind)
    template = template or ("tables/lobby.html" if boot.is_lobby else "tables/table.html")
    return remember_link(request, render(request, template, {"boot": msgspec.to_builtins(boot)}), token)


def boot_of(request: HttpRequest, campaign: Campaign, access: LinkAccess, link_kind: str) -> Boot:
    actor, token, viewpoint = access.actor, access.token, request.GET.get("as")
    query = urlencode(
        {name: value for name, value in (("pinned", int(access.pinned)), ("as", viewpoint)) if value}
    )
    is_lobby = access.encounter == campaign.lobby_id
    is_fight = (
        not is_lobby and campaign.encounters.filter(encounter=access.encounter or 0, is_draft=False).exists()
    )
    route, parts = ("replay", [access.table]) if is_fight else ("replays", [])
    return Boot(
        socket=f"/ws/{link_kind}/{token}/{access.table}/{query and '?'}{query}",
        role=actor.role,
        seat=actor.seat,
        side=actor.side,
        name=actor.name,
        about=reverse("about"),
        link=reverse("table", args=[link_kind, token]),
        home=campaign.get_absolute_url() if actor.is_gm else None,
        encounter=_encounter_info(request, campaign, access) if actor.is_gm else None,
        viewpoint=viewpoint or None,
        replay=reverse(
            route, args=[link_kind, token, *parts], query={"as": viewpoint} if viewpoint else None
        ),
        delay=access.spectator_options.delay if access.spectator_options else 0,
        is_lobby=is_lobby,
        is_signed_in=access.sign_in is not None,
        again=PlayAgain(reverse("solo_again", args=[link_kind, token]), get_token(request))
        if _plays_solo(campaign, access)
        else None,
    )


def _encounter_info(request: HttpRequest, campaign: Campaign, access: LinkAccess) -> EncounterInfo:
    encounter = campaign.encounters.filter(encounter=access.encounter or 0).first()
    if encounter is None:
        return EncounterInfo("lobby", campaign.get_absolute_url(), get_token(request))
    status: Literal["draft", "current", "off_table"] = (
        "draft"
        if encounter.is_draft
        else "current"
        if encounter.encounter_id == campaign.current_id
        else "off_table"
    )
    return EncounterInfo(status, encounter.get_absolute_url(), get_token(request))
