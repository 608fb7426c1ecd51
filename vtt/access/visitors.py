"""Who may open a campaign's pages and pictures: by account, or by a link that this browser has opened."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from vtt.access.cookies import remembered_tokens
from vtt.access.sign_ins import account_seats, account_token, holds
from vtt.campaigns.models import Campaign, Seat
from vtt.tables.models import SpectatorLink


def absolute_url(request: HttpRequest, path: str) -> str:
    """The address at which other people can open `path`."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def token_for(request: HttpRequest, seat: Seat) -> str:
    """What stands for the visitor's own seat in an address."""
    return account_token(seat) if holds(request.user, seat) else seat.token


def table_path(request: HttpRequest, seat: Seat) -> str:
    """Where the visitor opens their own seat. `Seat.get_absolute_url` is the link to hand out."""
    return reverse("table", args=["play", token_for(request, seat)])


def seats_of(request: HttpRequest) -> QuerySet[Seat]:
    """Every seat that the visitor holds."""
    held = Seat.objects.filter(token__in=remembered_tokens(request)) | account_seats(request.user)
    return held.filter(campaign__binned=None).select_related("campaign")


def spectator_links_of(request: HttpRequest) -> QuerySet[SpectatorLink]:
    links = SpectatorLink.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))
    return links.filter(token__in=remembered_tokens(request), campaign__binned=None)


def gm_seat(request: HttpRequest, campaign: int) -> Seat:
    seat = seats_of(request).filter(campaign=campaign, role=Seat.Role.GM).first()
    if seat is None:
        raise Http404
    return seat


def owns(request: HttpRequest, campaign: Campaign) -> bool:
    """Whether the visitor owns the campaign, which a co-GM does not."""
    return request.user.is_superuser if campaign.owner_id is None else request.user.pk == campaign.owner_id


def is_member(request: HttpRequest, campaign: Campaign) -> bool:
    """Whether the visitor has a seat there, or a spectator link that still works."""
    held = (seats_of(request), spectator_links_of(request))
    return any(links.filter(campaign=campaign).exists() for links in held)


def gm_page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Turns a route's `<int:campaign>` into that campaign, for its GMs. Others cannot tell that it exists."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign: int, **route: Any) -> HttpResponseBase:
        try:
            seat = gm_seat(request, campaign)
        except Http404:
            if request.method == "GET" and not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            raise
        response = view(request, seat.campaign, **route)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return guarded
