"""Who a link lets in. The address decides the seat, so one browser can hold several roles in several tabs."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from combat.engine.commands import Actor
from combat.engine.state import PARTY
from combat.models import Encounter
from vtt.access.sign_ins import SignIn, seats_by_sign_in, sign_in_for
from vtt.campaigns.models import Campaign, Seat
from vtt.tables.models import SpectatorLink

SPECTATOR = Actor("spectator", name="Spectator")
LINK_PATTERN = r"(?P<link_kind>play|watch)/(?P<token>[0-9A-Za-z_-]{1,64})"
# The viewpoints that a GM may choose, by the word in the address.
VIEWPOINTS = {"players": Actor("player", "", PARTY, "A player"), "spectators": SPECTATOR}


@dataclass(frozen=True)
class SpectatorOptions:
    """How a spectator link differs from the live public view. `delay` is in seconds."""

    lifts_fog: bool
    delay: int

    @property
    def actor(self) -> Actor:
        return replace(SPECTATOR, sees_through_fog=self.lifts_fog)


@dataclass(frozen=True)
class LinkAccess:
    """What one link gives access to.

    `table` is the encounter's uid. A socket that is `pinned` stays with it when the campaign moves on. `holder` is
    who the link belongs to, and `actor` is whose view they get. They differ when a GM uses another viewpoint.
    With a `sign_in`, the access rests on that, and `token` is no secret.
    """

    token: str
    holder: Actor
    actor: Actor
    campaign: int
    encounter: int | None
    table: str | None
    pinned: bool = False
    spectator_options: SpectatorOptions | None = None
    sign_in: SignIn | None = None


@dataclass
class CampaignAccess:
    """The encounter that a campaign's links lead to, each valid token's actor, and its count of `notices`."""

    encounter: int | None
    notices: int = 0
    actors: dict[str, Actor] = field(default_factory=dict)
    spectator_options: dict[str, SpectatorOptions] = field(default_factory=dict)
    signed_in: dict[SignIn, Actor] = field(default_factory=dict)

    def holder(self, token: str, sign_in: SignIn | None) -> Actor | None:
        return self.signed_in.get(sign_in) if sign_in else self.actors.get(token)


def seat_for(token: str, session: str | None) -> Seat | None:
    """The seat that an address names. `session` is the key of the visitor's, which an account token needs."""
    if sign_in := sign_in_for(token, session):
        return seats_by_sign_in([sign_in]).get(sign_in)
    return Seat.objects.filter(token=token, campaign__binned=None).select_related("campaign").first()


def access_for(
    link_kind: str,
    token: str,
    pin: str | None = None,
    viewpoint: str | None = None,
    session: str | None = None,
) -> LinkAccess | None:
    """Only a GM may `pin` any encounter of the campaign by its uid, or choose one of the VIEWPOINTS."""
    watching = open_links().filter(token=token, campaign__binned=None).select_related("campaign")
    if (link := seat_for(token, session) if link_kind == "play" else watching.first()) is None:
        return None
    holder, campaign = link.actor if isinstance(link, Seat) else SPECTATOR, link.campaign
    if ((pin or viewpoint) and not holder.is_gm) or (viewpoint and viewpoint not in VIEWPOINTS):
        return None
    actor = VIEWPOINTS[viewpoint] if viewpoint else holder
    spectator_options = None if isinstance(link, Seat) else _options_of(link.lifts_fog, link.delay)
    if pin:
        encounters = Encounter.objects.filter(uid=pin, campaign_encounter__campaign=campaign)
    else:
        encounters = Encounter.objects.filter(pk=campaign.current_id or campaign.lobby_id or 0)
    if (found := encounters.values_list("pk", "uid").first()) is None and pin:
        return None
    encounter, table = (found[0], found[1].hex) if found else (None, None)
    sign_in = sign_in_for(token, session)
    return LinkAccess(
        token, holder, actor, campaign.pk, encounter, table, bool(pin), spectator_options, sign_in
    )


def access_by_campaign(
    campaigns: Collection[int], sign_ins: Collection[SignIn] = ()
) -> dict[int, CampaignAccess]:
    """Applies the same rules as `access_for`, for sockets that are already open."""
    rows = (
        Campaign.objects.not_binned()
        .filter(pk__in=campaigns)
        .values_list("pk", "current", "lobby", "notices")
    )
    lists = {
        campaign: CampaignAccess(current or lobby, notices) for campaign, current, lobby, notices in rows
    }
    for seat in Seat.objects.filter(campaign__in=lists):
        lists[seat.campaign_id].actors[seat.token] = seat.actor
    for sign_in, seat in seats_by_sign_in(sign_ins).items():
        if seat.campaign_id in lists:
            lists[seat.campaign_id].signed_in[sign_in] = seat.actor
    links = open_links().filter(campaign__in=lists)
    for campaign, token, lifts_fog, delay in links.values_list("campaign", "token", "lifts_fog", "delay"):
        lists[campaign].actors[token] = SPECTATOR
        if spectator_options := _options_of(lifts_fog, delay):
            lists[campaign].spectator_options[token] = spectator_options
    return lists


def _options_of(lifts_fog: bool, delay: int) -> SpectatorOptions | None:
    return SpectatorOptions(lifts_fog, delay) if lifts_fog or delay else None


def open_links() -> QuerySet[SpectatorLink]:
    return SpectatorLink.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))
