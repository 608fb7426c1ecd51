"""Who may open a campaign's pages and pictures: by account, or by a link that this browser has opened."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from vtt.campaigns.models import Campaign, Seat
from vtt.tables.models import SpectatorLink

_R = TypeVar("_R", bound=HttpResponseBase)

# The tokens themselves, so that a link which is replaced or withdrawn stops working here too.
_COOKIE = "hexfront_links"
_MOST_LINKS = 40
_A_YEAR = 365 * 24 * 60 * 60


def absolute_url(request: HttpRequest, path: str) -> str:
    """The address at which other people can open `path`."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def remember_link(request: HttpRequest, response: _R, token: str) -> _R:
    tokens = [token, *(other for other in _tokens(request) if other != token)][:_MOST_LINKS]
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(_COOKIE, ".".join(tokens), _A_YEAR, secure=secure, httponly=True, samesite="Lax")
    return response


def _tokens(request: HttpRequest) -> list[str]:
    tokens = request.COOKIES.get(_COOKIE, "").split(".")[:_MOST_LINKS]
    return [token for token in tokens if token.isascii() and token.isalnum()]


def forget_links(response: _R) -> _R:
    response.delete_cookie(_COOKIE, samesite="Lax")
    return response


def seats_of(request: HttpRequest) -> QuerySet[Seat]:
    """Every seat that the visitor holds. The server's owner is the GM of its demos."""
    held = Q(token__in=_tokens(request))
    if request.user.is_authenticated:
        held |= Q(user=request.user)
        if request.user.is_superuser:
            held |= Q(campaign__owner=None, role=Seat.Role.GM)
    return Seat.objects.filter(held, campaign__binned=None).select_related("campaign")


def spectator_links_of(request: HttpRequest) -> QuerySet[SpectatorLink]:
    links = SpectatorLink.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))
    return links.filter(token__in=_tokens(request), campaign__binned=None)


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
