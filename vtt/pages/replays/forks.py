"""A new encounter from any moment of an old one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec.structs import replace

from combat.engine.state import State
from vtt.access.visitors import gm_seat, table_path
from vtt.campaigns.models import Campaign
from vtt.play import encounters


def fork_response(request: HttpRequest, campaign: Campaign, state: State[Any], name: str) -> HttpResponse:
    """The table plays on from `state`. If the request says `draft`, it is kept as a prepared encounter."""
    state = replace(state, name=encounters.free_name(campaign, f"{name[:180]} (fork)"))
    if "draft" in request.POST:
        draft = encounters.prepare(campaign, state)
        messages.success(request, f"“{draft.name}” is ready to edit.")
        return redirect(draft)
    encounters.play_on(campaign, state)
    return redirect(table_path(request, gm_seat(request, campaign.pk)))
