"""What the form of a sheet asks while it is being edited. None of it stores a sheet."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from combat.dice.rolling import RandomDice, Roll
from combat.engine.refusals import Refusal
from combat.engine.state import Name
from combat.projection.drafts import Draft, Edit, draft_of
from combat.scenarios.errors import BadInput
from vtt.access.links import seat_for
from vtt.campaigns.models import Seat
from vtt.pages.abilities.requests import posted
from vtt.play import lobby

T = TypeVar("T")


class TypedKey(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    at: str
    key: Name


class _WatchedDice(RandomDice):
    def __init__(self) -> None:
        super().__init__()
        self.rolled: list[Roll] = []

    def face(self, sides: int, purpose: str) -> int:
        face = super().face(sides, purpose)
        self.rolled.append(Roll(purpose, sides, (face,)))
        return face


def _drafted(seat: Seat, edit: Edit) -> Draft:
    """A player's roll is told in the chat, since leaving the form unsaved would let them roll again unseen."""
    dice = _WatchedDice()
    answer = draft_of(seat.campaign.ruleset, edit, dice)
    if edit.task and dice.rolled and not seat.is_gm:
        first, faces = dice.rolled[0], ", ".join(str(each.faces[0]) for each in dice.rolled)
        text = f"rolls for {first.purpose} on a sheet ({edit.task.label}): d{first.sides} showed {faces}."
        lobby.say(seat.campaign, seat.actor, text)
    return answer


@never_cache
@require_POST
def draft(request: HttpRequest, token: str) -> HttpResponse:
    return _answer(request, token, Edit, _drafted)


@never_cache
@require_POST
def spelling(request: HttpRequest, token: str) -> HttpResponse:
    return _answer(
        request,
        token,
        TypedKey,
        lambda seat, typed: seat.campaign.ruleset._builder.meant_key(typed.at, typed.key),
    )


def _answer(
    request: HttpRequest, token: str, kind: type[T], reply: Callable[[Seat, T], object]
) -> HttpResponse:
    if (seat := seat_for(token, request.session.session_key)) is None:
        raise Http404
    try:
        asked = posted(request, kind)
    except (Refusal, BadInput) as error:
        return HttpResponse(str(error), content_type="text/plain", status=400)
    body = msgspec.json.encode(reply(seat, asked))
    return HttpResponse(body, content_type="application/json")
