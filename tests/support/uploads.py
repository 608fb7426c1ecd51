"""The import page as its script uses it, for Django's test client."""

from django.urls import reverse

from tests.support.jobs import run_jobs
from tests.vtt.formats.mapfiles import as_bytes


def upload(client, campaign, files, piece=2**20):
    """The page that follows. Without a campaign, it is the front page's upload."""
    contents = {name: as_bytes(content) for name, content in files.items()}
    listing = [[name, len(content)] for name, content in contents.items()]
    start = reverse("imports", args=[campaign.pk]) if campaign else reverse("own_imports")
    address = client.post(start, listing, "application/json").json()["address"]
    whole = b"".join(contents.values())
    for at in range(0, len(whole) or 1, piece):
        assert client.put(f"{address}?at={at}", whole[at : at + piece]).status_code == 200
    run_jobs()
    return client.get(address)


def confirm(client, page, answers=None, action="import"):
    client.post(page.request["PATH_INFO"], {"action": action} | (answers or {}))
    run_jobs()
    return client.get(page.request["PATH_INFO"])


def imported(client, campaign, files, answers=None):
    """What was saved."""
    page = confirm(client, upload(client, campaign, files), answers)
    assert page.context["result"].saved, page.context["job"].doing
    return page.context["result"].saved
