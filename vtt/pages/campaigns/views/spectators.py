"""The Spectators tab."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign, new_token
from vtt.pages.campaigns.forms import LineField
from vtt.tables.models import SpectatorLink

_LONGEST_DELAY = 3600
_LIFTED_DELAY = 120
_HOURS = {"1": "In an hour", "6": "In 6 hours", "24": "In a day", "168": "In a week", "720": "In 30 days"}


class LinkForm(forms.Form):
    name = LineField(max_length=80, help_text="For you alone, to tell your links apart.")
    fog = forms.ChoiceField(
        label="It shows",
        choices=(("party", "What the party sees"), ("lifted", "The whole map")),
        widget=forms.RadioSelect,
        help_text="Never hidden units, reinforcements, notes, private sheets or whispers.",
    )
    delay = forms.IntegerField(
        label="Delay in seconds",
        required=False,
        min_value=0,
        max_value=_LONGEST_DELAY,
        help_text=f"Left empty: none, or {_LIFTED_DELAY} for the whole map, so that players cannot peek.",
    )
    expires = forms.ChoiceField()

    def __init__(self, request: HttpRequest, link: SpectatorLink) -> None:
        initial = {
            "name": link.name,
            "fog": "lifted" if link.lifts_fog else "party",
            "delay": link.delay if link.lifts_fog else link.delay or None,
        }
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self._link = link
        kept = {"kept": "As it is"} if link.expires else {}
        self.fields["expires"] = forms.ChoiceField(choices=[*(kept | {"never": "Never"} | _HOURS).items()])

    def store(self) -> SpectatorLink:
        typed: dict[str, Any] = self.cleaned_data
        link = self._link
        link.name, link.lifts_fog = typed["name"], typed["fog"] == "lifted"
        link.delay = _LIFTED_DELAY * link.lifts_fog if typed["delay"] is None else typed["delay"]
        if typed["expires"] != "kept":
            is_lasting = typed["expires"] == "never"
            link.expires = None if is_lasting else timezone.now() + timedelta(hours=int(typed["expires"]))
        # The token is left out, so that one which another GM has just replaced stays replaced.
        link.save(update_fields=["name", "lifts_fog", "delay", "expires"] if link.pk else None)
        return link


@gm_page
def listing(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = LinkForm(request, SpectatorLink(campaign=campaign))
    if form.is_valid():
        messages.success(request, f"“{form.store()}” is ready to share.")
        return redirect("spectators", campaign.pk)
    return render(request, "campaigns/spectators.html", {"campaign": campaign, "form": form})


@gm_page
def edit(request: HttpRequest, campaign: Campaign, link: int) -> HttpResponse:
    found = get_object_or_404(campaign.spectator_links, pk=link)
    form = LinkForm(request, found)
    if form.is_valid():
        messages.success(request, f"“{form.store()}” is saved. Open pages follow at once.")
        return redirect("spectators", campaign.pk)
    context = {"campaign": campaign, "link": found, "form": form}
    return render(request, "campaigns/spectator_link.html", context)


@gm_page
@require_POST
def replace(request: HttpRequest, campaign: Campaign, link: int) -> HttpResponse:
    found = get_object_or_404(campaign.spectator_links, pk=link)
    found.token = new_token()
    found.save(update_fields=["token"])
    messages.success(request, f"“{found}” has a new address. The old one no longer works.")
    return redirect("spectator_link", campaign.pk, found.pk)


@gm_page
@require_POST
def revoke(request: HttpRequest, campaign: Campaign, link: int) -> HttpResponse:
    found = get_object_or_404(campaign.spectator_links, pk=link)
    found.delete()
    messages.success(request, f"“{found}” is revoked, and whoever was watching by it is shut out.")
    return redirect("spectators", campaign.pk)
