"""The Storage page: what takes the campaign's room, who has used it, and how to free some."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign, Seat
from vtt.maps.cleanup import pictured_items, tokens_in, unused_pictures
from vtt.play import quotas

_LARGEST = 12


def has_room(request: HttpRequest, campaign: Campaign, size: int) -> bool:
    """If there is none, the GM's next page says why."""
    if refusal := quotas.refusal(campaign, size):
        messages.error(request, refusal)
    return not refusal


@gm_page
@require_safe
def storage(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    kinds = quotas.usage(campaign)
    used = sum(kinds.values())
    items = [item for rows in quotas.sized_items(campaign).values() for item in rows]
    players = [(seat, quotas.used_by(seat)) for seat in campaign.seats.filter(role=Seat.Role.PLAYER)]
    pictures = _picture_sizes(campaign)
    sized = [(item, item.size + pictures.get((item.kind, item.pk), 0)) for item in items if not item.binned]
    context = {
        "campaign": campaign,
        "used": used,
        "quota": settings.CAMPAIGN_QUOTA,
        "seat_quota": settings.SEAT_QUOTA,
        "kinds": sorted(kinds.items(), key=lambda kind: -kind[1]),
        "players": sorted(players, key=lambda player: -player[1]),
        "others": used - sum(size for _, size in players),
        "in_bin": sum(
            each.size for each in (*(item for item in items if item.binned), *unused_pictures(campaign))
        ),
        "largest": [
            (item, item._meta.verbose_name, size)
            for item, size in sorted(sized, key=lambda each: -each[1])[:_LARGEST]
        ],
    }
    return render(request, "campaigns/storage.html", context)


def _picture_sizes(campaign: Campaign) -> dict[tuple[str, int], int]:
    """Of the pictures that each item shows, by its kind and id."""
    sizes = {picture.token: picture.size for picture in campaign.pictures.all()}
    return {
        (rows.model.kind, pk): sum(sizes.get(token, 0) for token in set(tokens_in(text)))
        for rows, field in pictured_items(campaign)
        for pk, text in rows.values_list("pk", field).iterator()
    }
