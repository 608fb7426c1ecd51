"""Deleting what abandoned and interrupted imports leave behind."""

import time

from django.utils import timezone

from vtt.campaigns.models import Campaign
from vtt.imports.models import Transfer, staging_folder
from vtt.jobs.models import Job
from vtt.jobs.supervisor import RETENTION
from vtt.play.campaigns import delete_campaign

# With a job's claim, the `origin` of a campaign that is still being imported.
IMPORTING = "arriving:"


def clean_up_imports(**_: object) -> None:
    if (old := Transfer.objects.filter(created__lt=timezone.now() - RETENTION)).exists():
        old.delete()
    for path in staging_folder().glob("*"):
        if path.stat().st_mtime < time.time() - RETENTION.total_seconds():
            path.unlink(missing_ok=True)
    importing = Campaign.objects.filter(origin__startswith=IMPORTING)
    for campaign in importing:
        working = Job.objects.filter(claim=campaign.origin.removeprefix(IMPORTING), status=Job.Status.RUNNING)
        # Its job may have finished since the campaign was read.
        if not working.exists() and importing.filter(pk=campaign.pk).exists():
            delete_campaign(campaign)
