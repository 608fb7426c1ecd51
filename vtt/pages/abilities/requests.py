"""What the editor's routes share: the seat in the address, and JSON both ways."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from combat.abilities.editor.games import has_abilities
from combat.engine.refusals import Refusal, checked
from combat.scenarios.errors import BadInput
from vtt.access.links import seat_for
from vtt.campaigns.models import Seat
from vtt.formats.decoding import json_of
from vtt.pages.abilities.shapes import Refused

T = TypeVar("T")


def seat_with_abilities(request: HttpRequest, token: str) -> Seat:
    seat = seat_for(token, request.session.session_key)
    if seat is None or not has_abilities(seat.campaign.ruleset):
        raise Http404
    return seat


def for_a_seat(view: Callable[[HttpRequest, Seat], msgspec.Struct]) -> Callable[..., HttpResponse]:
    """A refusal is an ordinary answer, since the editor asks about unfinished work as it is typed."""

    @never_cache
    @wraps(view)
    def answering(request: HttpRequest, token: str) -> HttpResponse:
        seat = seat_with_abilities(request, token)
        try:
            reply = view(request, seat)
        except (Refusal, BadInput) as refusal:
            reply = Refused(str(refusal))
        return HttpResponse(msgspec.json.encode(reply), content_type="application/json")

    return answering


def posted(request: HttpRequest, kind: type[T]) -> T:
    if request.content_type != "application/json":
        raise Refusal("malformed", "This takes JSON.")
    text = request.body.decode(errors="replace")
    if "\\u0000" in text:
        raise Refusal("malformed", "Null characters are not allowed.")
    return checked(json_of(text, "The request"), kind)
