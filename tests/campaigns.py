"""Campaigns for tests of the GM's pages. tests/conftest.py offers these fixtures everywhere."""

import pytest
from django.test import Client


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
