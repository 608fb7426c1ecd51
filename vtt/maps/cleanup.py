"""Finding the pictures that a campaign no longer uses, which are deleted when its bin is emptied."""

import re
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from combat.models import Commit
from vtt.campaigns.models import Campaign
from vtt.maps.models import Picture

# The map editor's upload is stored before the map that shows it is saved.
_GRACE = timedelta(days=1)
_FOLDER = "/pictures/"


def tokens_in(text: str) -> list[str]:
    """Of the pictures whose addresses it holds."""
    return re.findall(rf"{_FOLDER}(\w+)", text)


def pictured_items(campaign: Campaign) -> list[tuple[QuerySet[Any], str]]:
    """Each kind of item that can show pictures, with the field that holds their addresses."""
    return [
        (campaign.roster.all(), "picture"),
        (campaign.handouts.all(), "picture"),
        (campaign.maps.all(), "layout"),
        (campaign.encounters.all(), "encounter__opening"),
    ]


def unused_pictures(campaign: Campaign) -> list[Picture]:
    """Those that nothing outside the bin shows. Each moment of a fight counts, for undo and replay."""
    shown, in_bin = set[str](), set[str]()
    commits = Commit.objects.filter(encounter__campaign_encounter__campaign=campaign)
    for rows, field, binned in (
        *((rows, field, "binned") for rows, field in pictured_items(campaign)),
        (commits, "change", "encounter__campaign_encounter__binned"),
    ):
        for text, when in (
            rows.filter(**{f"{field}__contains": _FOLDER}).values_list(field, binned).iterator()
        ):
            (in_bin if when else shown).update(tokens_in(text))
    return [
        picture
        for picture in campaign.pictures.all()
        if picture.token not in shown
        and (picture.seat_id or picture.token in in_bin or picture.created < timezone.now() - _GRACE)
    ]
