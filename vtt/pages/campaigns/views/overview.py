"""A campaign's home, and its settings."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from combat.engine.commands import GM
from combat.service import submit
from vtt.access.visitors import gm_page, owns
from vtt.campaigns.models import Campaign
from vtt.campaigns.signals import announce
from vtt.pages.campaigns.forms import SettingsForm
from vtt.pages.campaigns.views.encounters import summaries_of
from vtt.play import lobby, roster

_TILES = 4


@gm_page
@require_safe
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    kept = campaign.encounters.not_binned()
    context = {
        "campaign": campaign,
        "on_table": summaries_of(kept.filter(encounter=campaign.current_id or 0)),
        "encounters": summaries_of(
            kept.exclude(encounter=campaign.current_id or 0).order_by("-is_draft", "-pk")[:_TILES]
        ),
        "maps": campaign.maps.not_binned().defer("layout")[:_TILES],
        "sheets": campaign.roster.not_binned().order_by("part", "name").select_related("seat")[:12],
    }
    return render(request, "campaigns/overview.html", context)


@gm_page
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    rules = roster.plain(campaign.rules)
    form = SettingsForm(request, campaign, {"name": campaign.name, "house_rules": rules})
    typed = form.cleaned_data if form.is_valid() else None
    if typed and form.store(campaign, name=typed["name"], house_rules=typed["house_rules"]):
        # A draft keeps any other rule that was set for it alone.
        if changed := {key: value for key, value in typed["house_rules"].items() if value != rules.get(key)}:
            drafts = campaign.encounters.filter(is_draft=True).values_list("encounter", flat=True)
            for encounter in filter(None, (campaign.lobby_id, *drafts)):
                submit(encounter, GM, {"do": "configure", "house_rules": changed})
        lobby.refresh(campaign)
        messages.success(request, "Saved.")
        return redirect("settings", campaign.pk)
    context = {"campaign": campaign, "form": form, "is_owner": owns(request, campaign)}
    return render(request, "campaigns/settings.html", context)


@gm_page
@require_POST
def discard_campaign(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not owns(request, campaign):
        raise Http404
    campaign.revise(None, binned=timezone.now())
    announce(campaign.pk)
    messages.success(request, f"“{campaign.name}” is in the bin. Its links do not work while it is there.")
    return redirect("home")
