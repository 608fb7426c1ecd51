"""A new encounter from any moment of an old one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec.structs import replace

from combat.engine.state import State
from vtt.access.visitors import gm_seat, table_path
from vtt.campaigns.models import CampaignEncounter
from vtt.pages.campaigns.views.results import asked_first
from vtt.play import encounters


def fork_response(request: HttpRequest, fight: CampaignEncounter, state: State[Any]) -> HttpResponse:
    """The table plays on from `state`. If the request says `draft`, it is kept as a prepared encounter."""
    campaign = fight.campaign
    state = replace(state, name=encounters.free_name(campaign, f"{fight.name[:180]} (fork)"))
    if "draft" in request.POST:
        draft = encounters.prepare(campaign, state)
        messages.success(request, f"“{draft.name}” is ready to edit.")
        return redirect(draft)
    if question := asked_first(request, campaign, but=fight.series):
        return question
    encounters.play_on(fight, state)
    return redirect(table_path(request, gm_seat(request, campaign.pk)))
