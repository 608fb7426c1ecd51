"""How many seats one visitor may take by a campaign's invite."""

from django.core.cache import cache
from django.http import HttpRequest

from vtt.access.proxies import visitor_address
from vtt.access.visitors import seats_of
from vtt.campaigns.models import Campaign

SEATS_PER_BROWSER = 6
# A browser can forget its seats, so an address has a limit too. It leaves room for a club on one connection.
SEATS_PER_ADDRESS = 20
_A_DAY = 24 * 60 * 60
# The host, or everyone behind a tunnel that does not say who they are.
_THIS_MACHINE = ("127.0.0.1", "::1")


def why_no_seat(request: HttpRequest, campaign: Campaign) -> str | None:
    if seats_of(request).filter(campaign=campaign, role="player").count() >= SEATS_PER_BROWSER:
        return (
            f"This browser has {SEATS_PER_BROWSER} seats here, which is as many as one may take. "
            "Continue as one of them, or join from another device."
        )
    if cache.get(_counter(request, campaign), 0) >= SEATS_PER_ADDRESS:
        return f"{SEATS_PER_ADDRESS} people have joined from your network today. Ask the GM for a new invite."
    return None


def count_seat(request: HttpRequest, campaign: Campaign) -> None:
    """Each process keeps its own count, in memory, so that no player's address is stored."""
    if visitor_address(request) not in _THIS_MACHINE:
        cache.add(counter := _counter(request, campaign), 0, _A_DAY)
        cache.incr(counter)


def _counter(request: HttpRequest, campaign: Campaign) -> str:
    return f"joined/{campaign.invite}/{visitor_address(request)}"
