"""Campaigns for tests of the GM's pages. tests/conftest.py offers these fixtures everywhere."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from combat.engine.commands import GM


def new_campaign(game="swn", owner="gm", name="Dust and Ashes"):
    from django.contrib.auth.models import User

    from vtt.campaigns.models import Campaign

    user, _ = User.objects.get_or_create(username=owner)
    campaign = Campaign.objects.create(name=name, game=game, owner=user)
    campaign.seats.create(role="gm", name="GM", user=user)
    return campaign


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def holding(link):
    """A browser that has opened a seat's or a spectator's link."""
    client = Client()
    assert client.get(link.get_absolute_url()).status_code == 200
    return client


@pytest.fixture
def campaign(db):
    return new_campaign()


@pytest.fixture
def gm(campaign):
    return signed_in(campaign.owner)


def png(size=(40, 30)):
    content = io.BytesIO()
    Image.new("RGB", size, "teal").save(content, "PNG")
    return SimpleUploadedFile("picture.png", content.getvalue())


def form_of(entry):
    """The address of the GM's form for a sheet."""
    return reverse("sheet", args=[entry.campaign_id, entry.pk])


def opened_form(client, address):
    """What a browser would post from a page's `form` with nothing changed."""
    return posted_by(client.get(address))


def posted_by(response):
    form = response.context["form"]
    values = {field.name: field.value() for field in form if field.widget_type != "file"}
    return {name: value for name, value in values.items() if value not in (None, False)}


def with_sheet(posted, field="sheet", **changes):
    return posted | {field: json.dumps(json.loads(posted[field]) | changes)}


def draft_of(campaign, *characters):
    """A prepared encounter on open ground, with these characters enrolled first and one raider beside them."""
    from combat.battlefields import blank
    from vtt.play import encounters, roster

    for name in characters:
        roster.enrol(campaign, "character", name, {})
    draft = encounters.prepare(
        campaign, encounters.new_state(campaign, "Ford", blank(16, 8), ((), ()), "off")
    )
    direct(draft, "add_units", units=[{"id": "raider", "name": "Raider", "at": [4, 4]}])
    return draft


def direct(encounter, do, **fields):
    """Give a command as the GM."""
    from vtt.play.logs import CampaignLog

    assert CampaignLog(encounter.encounter_id).send(GM, {"do": do, **fields}) is None
