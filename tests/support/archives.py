from django.urls import reverse

from tests.support.campaigns import signed_in
from tests.support.jobs import run_jobs
from tests.support.uploads import imported
from vtt.campaigns.models import Campaign


def archive_of(campaign):
    client = signed_in(campaign.owner)
    address = client.post(reverse("export_campaign", args=[campaign.pk])).url
    run_jobs()
    return client.get(f"{address}?download").getvalue()


def brought_in(client, content):
    (saved,) = imported(client, None, {"campaign.zip": content})
    return Campaign.objects.get(pk=saved.pk)
