"""The links that a browser has opened. It keeps their tokens, so one that is replaced stops working here too.

A signed-in browser keeps no token of its account's seats, because the token would outlast the sign-in.
"""

from collections.abc import Sequence
from typing import TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase

from vtt.access.sign_ins import account_seats, seats_with_accounts
from vtt.campaigns.models import Seat

_R = TypeVar("_R", bound=HttpResponseBase)

_COOKIE = "hexfront_opened"
# Version 0.1.0 wrote this one for signed-in GMs too, so a token of an account's seat in it proves nothing.
_OLD_COOKIE = "hexfront_links"
_MOST_LINKS = 40
_A_YEAR = 365 * 24 * 60 * 60


def remembered_tokens(request: HttpRequest) -> list[str]:
    tokens = _read(request, _COOKIE)
    if old := _read(request, _OLD_COOKIE):
        tokens += _without(old, seats_with_accounts())
    return tokens


def remember_link(request: HttpRequest, response: _R, token: str) -> _R:
    return _write(request, response, [token, *remembered_tokens(request)])


def forget_links(response: _R) -> _R:
    for name in (_COOKIE, _OLD_COOKIE):
        response.delete_cookie(name, samesite="Lax")
    return response


def forget_account_links(request: HttpRequest, response: HttpResponseBase) -> None:
    """Rewrites the cookie of a browser that has just signed in, or that still has the old one."""
    is_due = _OLD_COOKIE in request.COOKIES or (request.session.modified and _COOKIE in request.COOKIES)
    if is_due and _COOKIE not in response.cookies:
        _write(request, response, remembered_tokens(request))


def _read(request: HttpRequest, cookie: str) -> list[str]:
    return _secret(request.COOKIES.get(cookie, "").split("."))


def _write(request: HttpRequest, response: _R, tokens: Sequence[str]) -> _R:
    kept = ".".join(_without(_secret(tokens), account_seats(request.user)))
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(_COOKIE, kept, _A_YEAR, secure=secure, httponly=True, samesite="Lax")
    if _OLD_COOKIE in request.COOKIES:
        response.delete_cookie(_OLD_COOKIE, samesite="Lax")
    return response


def _secret(tokens: Sequence[str]) -> list[str]:
    """Those that could be a link's, which an account token cannot."""
    return [token for token in dict.fromkeys(tokens) if token.isascii() and token.isalnum()][:_MOST_LINKS]


def _without(tokens: Sequence[str], seats: QuerySet[Seat]) -> list[str]:
    unwanted = set(seats.filter(token__in=tokens).values_list("token", flat=True))
    return [token for token in tokens if token not in unwanted]
