"""The seats that an account holds. Their pages and sockets rest on a sign-in, and end when it does.

Where a link has its secret token, such a page has a seat's account token, like `seat_12`. It is no secret, and
opens nothing without the sign-in.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from vtt.campaigns.models import Seat
from vtt.campaigns.signals import announce

_ACCOUNT_TOKEN = re.compile(r"seat_([0-9]{1,18})")
_DEMO_GM = Q(campaign__owner=None, role=Seat.Role.GM)


class SignIn(NamedTuple):
    """One browser's claim to a seat: the key of its session, and the seat's id."""

    session: str
    seat: int


def account_token(seat: Seat) -> str:
    return f"seat_{seat.pk}"


def is_account_token(token: str) -> bool:
    return bool(_ACCOUNT_TOKEN.fullmatch(token))


def sign_in_for(token: str, session: str | None) -> SignIn | None:
    named = _ACCOUNT_TOKEN.fullmatch(token)
    return SignIn(session, int(named[1])) if named and session and session.isalnum() else None


def session_in(headers: Mapping[bytes, bytes]) -> str | None:
    """The key of the session that a socket's browser has."""
    return parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(settings.SESSION_COOKIE_NAME)


def holds(user: User | AnonymousUser, seat: Seat) -> bool:
    """The server's owner is the GM of its demos."""
    if not user.is_authenticated:
        return False
    return seat.user_id == user.pk or (user.is_superuser and seat.is_gm and seat.campaign.owner_id is None)


def account_seats(user: User | AnonymousUser) -> QuerySet[Seat]:
    """Every seat that `user` holds."""
    if not user.is_authenticated:
        return Seat.objects.none()
    return Seat.objects.filter(Q(user=user) | _DEMO_GM if user.is_superuser else Q(user=user))


def seats_with_accounts() -> QuerySet[Seat]:
    """Every seat that some account holds."""
    held = Q(user__isnull=False)
    return Seat.objects.filter(held | _DEMO_GM if User.objects.filter(is_superuser=True).exists() else held)


def seats_by_sign_in(sign_ins: Collection[SignIn]) -> dict[SignIn, Seat]:
    """The claims that are good. It takes three queries however many there are, and none if there are none."""
    accounts = _accounts_by_session({each.session for each in sign_ins})
    seats = Seat.objects.filter(campaign__binned=None).select_related("campaign")
    found = seats.in_bulk({each.seat for each in sign_ins})
    return {
        each: found[each.seat]
        for each in sign_ins
        if each.seat in found and each.session in accounts and holds(accounts[each.session], found[each.seat])
    }


def recheck_sockets(user: User | AnonymousUser) -> None:
    """Call this once a sign-in has ended. Without it, its sockets would stay open until their next poll."""
    for campaign in set(account_seats(user).values_list("campaign", flat=True)):
        announce(campaign)


def _accounts_by_session(keys: Collection[str]) -> dict[str, User]:
    """The test of `django.contrib.auth.get_user`, which takes one request at a time and may write."""
    sessions = Session.objects.filter(session_key__in=keys, expire_date__gt=timezone.now())
    stored = {session.session_key: session.get_decoded() for session in sessions}
    ids = {key: int(data[SESSION_KEY]) for key, data in stored.items() if SESSION_KEY in data}
    users = User.objects.filter(is_active=True).in_bulk(set(ids.values()))
    return {
        key: users[pk]
        for key, pk in ids.items()
        if pk in users
        and constant_time_compare(stored[key].get(HASH_SESSION_KEY, ""), users[pk].get_session_auth_hash())
    }
