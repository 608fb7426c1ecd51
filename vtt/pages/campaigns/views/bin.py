"""Deleting, which can be reversed until the bin is emptied."""

from django.apps import apps
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.timezone import localtime
from django.views.decorators.http import require_POST, require_safe

from vtt.access.visitors import gm_page
from vtt.campaigns.models import (
    Campaign,
    CampaignEncounter,
    CampaignItem,
    Handout,
    LibraryAbility,
    RosterEntry,
)
from vtt.imports.linking import follow_ability
from vtt.maps.cleanup import unused_pictures
from vtt.play import results, roster
from vtt.play.encounters import move_table_to
from vtt.play.logs import before_a_character_leaves


def _kinds() -> dict[str, type[CampaignItem]]:
    return {model.kind: model for model in apps.get_models() if issubclass(model, CampaignItem)}


def _find(campaign: Campaign, kind: str, pk: int) -> CampaignItem:
    if kind not in _kinds():
        raise Http404
    return get_object_or_404(_kinds()[kind], campaign=campaign, pk=pk)


def _contents(campaign: Campaign) -> list[CampaignItem]:
    binned = {"campaign": campaign, "binned__isnull": False}
    items = [item for model in _kinds().values() for item in model.objects.filter(**binned)]
    return sorted(items, key=lambda item: item.binned or timezone.now(), reverse=True)


def _noun(item: CampaignItem) -> str:
    if isinstance(item, CampaignEncounter):
        return (
            "prepared encounter"
            if item.is_draft
            else f"fight of {date(localtime(item.encounter.created), 'j F, H:i')}"
        )
    return item.get_part_display() if isinstance(item, RosterEntry) else str(item._meta.verbose_name)


def _follow(campaign: Campaign, item: CampaignItem) -> None:
    if isinstance(item, LibraryAbility):
        follow_ability(item)
    is_shown = isinstance(item, Handout) and item.shown is not None
    if is_shown or (isinstance(item, RosterEntry) and item.is_character):
        roster.spread_changes(campaign)


@gm_page
@require_safe
def contents(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    items = [(item, _noun(item)) for item in _contents(campaign)]
    context = {"campaign": campaign, "items": items, "pictures": len(unused_pictures(campaign))}
    return render(request, "campaigns/bin.html", context)


@gm_page
@require_POST
def discard(request: HttpRequest, campaign: Campaign, kind: str, pk: int) -> HttpResponse:
    item = _find(campaign, kind, pk)
    item.revise(None, binned=timezone.now())
    if isinstance(item, CampaignEncounter) and item.encounter_id == campaign.current_id:
        move_table_to(campaign, None)
    _follow(campaign, item)
    messages.success(request, f"“{item.name}” is in the bin.")
    onward = request.POST.get("next", "")
    return redirect(
        onward if onward[:1] == "/" and url_has_allowed_host_and_scheme(onward, None) else campaign
    )


@gm_page
@require_POST
def restore(request: HttpRequest, campaign: Campaign, kind: str, pk: int) -> HttpResponse:
    item = _find(campaign, kind, pk)
    if isinstance(item, RosterEntry):
        roster.restore(item)
    else:
        item.restore()
    _follow(campaign, item)
    messages.success(request, f"“{item.name}” is back.")
    return redirect("bin", campaign.pk)


@gm_page
@require_POST
def empty(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    # Together, so that nothing is restored between finding the pictures and deleting what showed them.
    with transaction.atomic():
        if campaign.roster.filter(part=RosterEntry.Part.CHARACTER, binned__isnull=False).exists():
            before_a_character_leaves(campaign)
        results.before_the_bin_is_emptied(campaign)
        for thing in (*_contents(campaign), *unused_pictures(campaign)):
            thing.delete()
    messages.success(request, "The bin is empty.")
    return redirect("bin", campaign.pk)
