"""Pictures and notes for the group."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from vtt.access.visitors import gm_page, gm_seat
from vtt.campaigns.models import Campaign, Handout
from vtt.pages.campaigns.forms import HandoutForm, editable
from vtt.play import lobby


def _show(request: HttpRequest, handout: Handout, shown: bool) -> None:
    campaign = handout.campaign
    if shown != (handout.shown is not None):
        # Not a revision: showing it must not get in the way of someone who is editing it.
        campaign.handouts.filter(pk=handout.pk).update(shown=timezone.now() if shown else None)
        lobby.refresh(campaign)
        if shown:
            lobby.say(campaign, gm_seat(request, campaign.pk).actor, f"shows “{handout.name}”.")


@gm_page
@require_safe
def listing(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(
        request, "campaigns/handouts.html", {"campaign": campaign, "handouts": campaign.handouts.not_binned()}
    )


@gm_page
def edit(request: HttpRequest, campaign: Campaign, handout: int | None = None) -> HttpResponse:
    found = (
        Handout(campaign=campaign) if handout is None else editable(request, campaign.handouts.all(), handout)
    )
    form = HandoutForm(request, campaign, {"name": found.name, "text": found.text, "picture": found.picture})
    if form.is_valid():
        typed = {field: form.cleaned_data[field] for field in form.saved}
        if form.store(found, **typed):
            if found.shown:
                lobby.refresh(campaign)
            elif "show" in request.POST:
                _show(request, found, True)
            return redirect("handouts", campaign.pk)
    return render(request, "campaigns/handout.html", {"campaign": campaign, "handout": found, "form": form})


@gm_page
@require_POST
def switch(request: HttpRequest, campaign: Campaign, handout: int) -> HttpResponse:
    _show(
        request,
        get_object_or_404(campaign.handouts.not_binned(), pk=handout),
        request.POST.get("shown") == "yes",
    )
    return redirect("handouts", campaign.pk)
