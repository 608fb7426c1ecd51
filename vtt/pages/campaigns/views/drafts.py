"""What the form of a sheet asks while it is being edited. None of it stores anything."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from combat.dice.rolling import RandomDice
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.state import Name
from combat.projection.drafts import Edit, draft_of
from combat.scenarios.errors import BadInput
from vtt.access.links import seat_for
from vtt.pages.abilities.requests import posted

T = TypeVar("T")


class TypedKey(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    at: str
    key: Name


@never_cache
@require_POST
def draft(request: HttpRequest, token: str) -> HttpResponse:
    return _answer(request, token, Edit, lambda game, edit: draft_of(game, edit, RandomDice()))


@never_cache
@require_POST
def spelling(request: HttpRequest, token: str) -> HttpResponse:
    return _answer(request, token, TypedKey, lambda game, typed: game._builder.meant_key(typed.at, typed.key))


def _answer(
    request: HttpRequest, token: str, kind: type[T], reply: Callable[[Ruleset[Any], T], object]
) -> HttpResponse:
    if (seat := seat_for(token, request.session.session_key)) is None:
        raise Http404
    try:
        asked = posted(request, kind)
    except (Refusal, BadInput) as error:
        return HttpResponse(str(error), content_type="text/plain", status=400)
    body = msgspec.json.encode(reply(seat.campaign.ruleset, asked))
    return HttpResponse(body, content_type="application/json")
