"""The front page: the visitor's campaigns, and a form for a new one."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from vtt.access.visitors import seats_of
from vtt.accounts.models import signing_up_is_open
from vtt.campaigns.models import Campaign, Seat
from vtt.pages.campaigns.forms import CampaignForm
from vtt.play.campaigns import create_campaign, delete_campaign


def _binned(request: HttpRequest) -> QuerySet[Campaign]:
    if not request.user.is_authenticated:
        return Campaign.objects.none()
    owned = Q(owner=request.user) | Q(owner=None) if request.user.is_superuser else Q(owner=request.user)
    return Campaign.objects.filter(owned, binned__isnull=False)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        if not request.user.is_authenticated:
            return redirect("sign_in")
        if form.is_valid():
            return redirect(create_campaign(request.user, **form.cleaned_data))
    seats: dict[int, Seat] = {}
    # A GM's seat sorts before a player's, and so stands for a campaign in which the visitor has both.
    for seat in seats_of(request).order_by("-campaign", "role", "pk"):
        seats.setdefault(seat.campaign_id, seat)
    tiles = [
        (seat, seat.campaign.encounters.not_binned().first() if seat.is_gm else None)
        for seat in seats.values()
    ]
    context = {"form": form, "tiles": tiles, "binned": _binned(request)}
    return render(
        request, "home.html", context | {"is_set_up": User.objects.exists(), "is_open": signing_up_is_open()}
    )


@require_POST
def restore_campaign(request: HttpRequest, campaign: int) -> HttpResponse:
    restored = get_object_or_404(_binned(request), pk=campaign)
    restored.revise(None, binned=None)
    return redirect(restored)


@require_POST
def destroy_campaign(request: HttpRequest, campaign: int) -> HttpResponse:
    binned = get_object_or_404(_binned(request), pk=campaign)
    delete_campaign(binned)
    messages.success(request, f"“{binned.name}” is gone for good.")
    return redirect("home")
