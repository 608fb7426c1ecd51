"""Clearing away what abandoned and interrupted imports leave behind."""

import time

from django.utils import timezone

from vtt.campaigns.models import Campaign
from vtt.imports.models import Transfer, staging_folder
from vtt.jobs.models import Job
from vtt.jobs.supervisor import KEPT
from vtt.play.campaigns import destroy

# With a job's claim, the `origin` of a campaign that is still being imported.
ARRIVING = "arriving:"


def sweep(**_: object) -> None:
    if (old := Transfer.objects.filter(created__lt=timezone.now() - KEPT)).exists():
        old.delete()
    for path in staging_folder().glob("*"):
        if path.stat().st_mtime < time.time() - KEPT.total_seconds():
            path.unlink(missing_ok=True)
    arriving = Campaign.objects.filter(origin__startswith=ARRIVING)
    for campaign in arriving:
        working = Job.objects.filter(claim=campaign.origin.removeprefix(ARRIVING), status=Job.Status.RUNNING)
        # Its job may have finished since the campaign was read.
        if not working.exists() and arriving.filter(pk=campaign.pk).exists():
            destroy(campaign)
