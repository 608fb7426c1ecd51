"""Keeps the token of an account's seat out of the address and the cookie of a browser that is signed in."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from vtt.access.cookies import forget_account_links
from vtt.access.sign_ins import account_seats, account_token, is_account_token


class SignInMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, arguments: object, route: dict[str, Any]
    ) -> HttpResponseBase | None:
        if request.method not in ("GET", "HEAD") or not request.path.startswith("/play/"):
            return None
        token, address = route["token"], request.get_full_path()
        if is_account_token(token):
            return None if request.user.is_authenticated else redirect_to_login(address)
        if seat := account_seats(request.user).filter(token=token).first():
            return HttpResponseRedirect(address.replace(token, account_token(seat), 1))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # The database may be what has failed.
        if response.status_code < 500:
            forget_account_links(request, response)
        return response
