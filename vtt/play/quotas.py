"""How much a campaign and each of its players store, and whether more may be added.

Everything counts, but only uploads and new or growing sheets, abilities, maps and handouts ask for room. Opening,
restoring and playing never do, so a campaign can be over its quota. Text is counted at a byte a character.
"""

from typing import Any

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Length
from django.template.defaultfilters import filesizeformat

from combat.models import Commit, Encounter
from vtt.campaigns.models import Campaign, Seat, SheetEvent

# A sheet or a note may always grow by this much in one edit, so that a full campaign can still be kept up to date.
SMALL_EDIT = 2000


def sized_items(campaign: Campaign) -> dict[str, QuerySet[Any]]:
    """What the campaign keeps in the database, by a name for each kind. Each row has a `size`, without pictures."""
    fights = _sized(Encounter.objects.filter(pk=OuterRef("encounter"))).values("size")
    events = SheetEvent.objects.filter(entry=OuterRef("pk")).order_by().values("entry")
    history = events.annotate(size=Sum(Length("recorded"))).values("size")
    return {
        "Encounters and their history": campaign.encounters.annotate(size=Subquery(fights)),
        "Maps": campaign.maps.defer("layout").annotate(size=Length("layout")),
        "Sheets": campaign.roster.defer("sheet", "uploaded").annotate(
            size=Length("sheet") + Length("uploaded") + Length("notes") + Coalesce(Subquery(history), 0)
        ),
        "Abilities": campaign.abilities.defer("definition").annotate(size=Length("definition")),
        "Handouts": campaign.handouts.annotate(size=Length("text")),
        "Content packs": campaign.packs.defer("data").annotate(size=Length("data")),
    }


def usage(campaign: Campaign) -> dict[str, int]:
    """Bytes by kind, the bin included."""
    rows = sized_items(campaign) | {
        "The lobby's history": _sized(Encounter.objects.filter(pk=campaign.lobby_id or 0))
    }
    pictures = sum(picture.size for picture in campaign.pictures.all())
    return {"Pictures": pictures} | {
        kind: sum(each.values_list("size", flat=True)) for kind, each in rows.items()
    }


def used_by(seat: Seat) -> int:
    """The pictures that a player has uploaded, the sheets of their characters, and their abilities."""
    sheets: int = seat.characters.aggregate(size=Sum(Length("sheet"), default=0))["size"]
    abilities: int = seat.abilities.aggregate(size=Sum(Length("definition"), default=0))["size"]
    return sheets + abilities + sum(picture.size for picture in seat.pictures.all())


def refusal(campaign: Campaign, size: int, player: Seat | None = None) -> str:
    """Why there is no room for `size` more bytes, from that player or else from a GM. Empty if there is."""
    if size <= 0:
        return ""
    if player and not player.is_gm and (used := used_by(player)) + size > settings.SEAT_QUOTA:
        return (
            f"There is no room: you have used {_figures(used, settings.SEAT_QUOTA, size)}. "
            "Ask your GM to empty the campaign's bin, which deletes the pictures that you have replaced."
        )
    if (used := sum(usage(campaign).values())) + size > settings.CAMPAIGN_QUOTA:
        advice = "Ask your GM to free some." if player else "Free some under Settings, Storage."
        return f"There is no room: this campaign has used {_figures(used, settings.CAMPAIGN_QUOTA, size)}. {advice}"
    return ""


def _figures(used: int, quota: int, size: int) -> str:
    return f"{filesizeformat(used)} of {filesizeformat(quota)}, and this needs {filesizeformat(size)}"


def _sized(encounters: QuerySet[Encounter]) -> QuerySet[Any]:
    length = Length("command") + Length("change") + Length("snapshot") + Length("entries") + Length("refused")
    commits = Commit.objects.filter(encounter=OuterRef("pk")).values("encounter").annotate(size=Sum(length))
    return encounters.annotate(size=Length("opening") + Coalesce(Subquery(commits.values("size")), 0))
