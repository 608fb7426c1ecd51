"""Finding the pictures that a campaign no longer uses, which are deleted when its bin is emptied."""

import re
from datetime import timedelta

from django.utils import timezone

from combat.models import Commit
from vtt.campaigns.models import Campaign
from vtt.maps.models import Picture

# An upload is kept before the form or map that shows it is saved.
_GRACE = timedelta(days=1)
_FOLDER = "/pictures/"


def unused_pictures(campaign: Campaign) -> list[Picture]:
    """Whatever is in the bin still uses its pictures, and so does each moment of a fight, for undo and replay."""
    old = campaign.pictures.filter(created__lt=timezone.now() - _GRACE)
    unused = {picture.token: picture for picture in old}
    for rows, field in (
        (campaign.roster.all(), "picture"),
        (campaign.handouts.all(), "picture"),
        (campaign.maps.all(), "layout"),
        (campaign.encounters.all(), "encounter__opening"),
        (Commit.objects.filter(encounter__campaign_encounter__campaign=campaign), "change"),
    ):
        if unused:
            for text in rows.filter(**{f"{field}__contains": _FOLDER}).values_list(field, flat=True):
                for token in re.findall(rf"{_FOLDER}(\w+)", text):
                    unused.pop(token, None)
    return list(unused.values())
