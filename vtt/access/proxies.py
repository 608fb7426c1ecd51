"""The address that a visitor comes from, when a proxy or a tunnel may stand between."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def visitor_address(request: HttpRequest) -> str | None:
    """Anyone can send `X-Forwarded-For`, so it is believed only from a proxy, and only its last entry.

    That is the one which the proxy wrote. Daphne and django-ipware would believe the header from any peer.
    """
    peer: str | None = request.META.get("REMOTE_ADDR")
    with suppress(ValueError):
        if settings.PUBLIC_URL and any(ip_address(peer or "") in network for network in settings.PROXIES):
            return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
    return peer
