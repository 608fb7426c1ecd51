from typing import Literal
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.campaigns.access import remember_link
from vtt.campaigns.lobby import open_lobby
from vtt.campaigns.models import Campaign
from vtt.live.messages import Boot, Desk
from vtt.tables.access import Admission, admit


@never_cache
@require_safe
def table(request: HttpRequest, door: str, token: str, pin: str | None = None) -> HttpResponse:
    """The page holds nothing of the fight. All of that comes over the socket, through the projection."""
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
    )
    template = "tables/lobby.html" if admission.encounter == campaign.lobby_id else "tables/table.html"
    return remember_link(request, render(request, template, {"boot": msgspec.to_builtins(boot)}), token)


def _desk(request: HttpRequest, campaign: Campaign, admission: Admission) -> Desk:
    scene = campaign.scenes.filter(encounter=admission.encounter or 0).first()
    if scene is None:
        return Desk("lobby", campaign.get_absolute_url(), get_token(request))
    standing: Literal["draft", "current", "shelved"] = (
        "draft" if scene.is_draft else "current" if scene.encounter_id == campaign.current_id else "shelved"
    )
    return Desk(standing, scene.get_absolute_url(), get_token(request))
