"""Who a link lets in. The token is the whole proof, so one browser can hold several roles in several tabs."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils import timezone

from combat.engine.commands import Actor
from vtt.campaigns.models import Campaign, Seat
from vtt.tables.models import SpectatorLink

SPECTATOR = Actor("spectator", name="Spectator")
LINK_PATTERN = r"(?P<door>play|watch)/(?P<token>[0-9A-Za-z_-]{1,64})"


@dataclass(frozen=True)
class Admission:
    """`table` is the uid of the campaign's current encounter."""

    token: str
    actor: Actor
    campaign: int
    encounter: int | None
    table: str | None


@dataclass
class GuestList:
    """A campaign's current encounter, and everyone who may be there, by token."""

    encounter: int | None
    actors: dict[str, Actor] = field(default_factory=dict)


def admit(door: str, token: str) -> Admission | None:
    links = Seat.objects.all() if door == "play" else _open_links()
    link = links.filter(token=token).select_related("campaign__current").defer("campaign__current__opening")
    if (found := link.first()) is None:
        return None
    actor = found.actor if isinstance(found, Seat) else SPECTATOR
    if (current := found.campaign.current) is None:
        return Admission(token, actor, found.campaign_id, None, None)
    return Admission(token, actor, found.campaign_id, current.pk, current.uid.hex)


def guest_lists(campaigns: Collection[int]) -> dict[int, GuestList]:
    """The same rules as `admit`, for sockets that are already open."""
    currents = Campaign.objects.filter(pk__in=campaigns).values_list("pk", "current")
    lists = {campaign: GuestList(current) for campaign, current in currents}
    for seat in Seat.objects.filter(campaign__in=lists):
        lists[seat.campaign_id].actors[seat.token] = seat.actor
    for campaign, token in _open_links().filter(campaign__in=lists).values_list("campaign", "token"):
        lists[campaign].actors[token] = SPECTATOR
    return lists


def _open_links() -> QuerySet[SpectatorLink]:
    return SpectatorLink.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))
