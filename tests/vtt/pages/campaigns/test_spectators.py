from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

PLAIN = {"name": "Friends", "fog": "party", "delay": "", "expires": "never"}


def made(gm, campaign, **fields):
    return gm.post(reverse("spectators", args=[campaign.pk]), PLAIN | fields)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, (False, 0)),
        ({"delay": "30"}, (False, 30)),
        ({"fog": "lifted"}, (True, 120)),
        ({"fog": "lifted", "delay": "0"}, (True, 0)),
    ],
)
def test_lifted_fog_is_delayed_unless_the_gm_says_otherwise(campaign, gm, fields, expected):
    made(gm, campaign, **fields)
    assert campaign.spectator_links.values_list("lifts_fog", "delay").get() == expected


@pytest.mark.parametrize(
    "fields", [{"delay": "-1"}, {"delay": "3601"}, {"delay": "soon"}, {"expires": "kept"}]
)
def test_a_refused_form_keeps_what_was_typed(campaign, gm, fields):
    response = made(gm, campaign, name="<b>Stream</b>", **fields)
    assert list(response.context["form"].errors) == list(fields)
    assert "&lt;b&gt;Stream" in response.text
    assert not campaign.spectator_links.exists()


def test_an_expiry_outlasts_an_edit_and_an_expired_link_can_be_renewed(campaign, gm):
    made(gm, campaign, expires="6")
    link = campaign.spectator_links.get()
    assert timedelta(hours=5) < link.expires - timezone.now() <= timedelta(hours=6)
    edit = reverse("spectator_link", args=[campaign.pk, link.pk])
    gm.post(edit, PLAIN | {"name": "Family", "expires": "kept"})
    assert campaign.spectator_links.values_list("name", "expires").get() == ("Family", link.expires)
    campaign.spectator_links.update(expires=timezone.now())
    assert Client().get(link.get_absolute_url()).status_code == 404
    assert "Expired" in gm.get(reverse("spectators", args=[campaign.pk])).text
    gm.post(edit, PLAIN)
    assert Client().get(link.get_absolute_url()).status_code == 200


def test_revoking_one_link_leaves_the_others(campaign, gm):
    links = [campaign.spectator_links.create() for _ in range(2)]
    gm.post(reverse("revoke_spectator_link", args=[campaign.pk, links[0].pk]))
    for part in ("", "broadcast/", "replays/"):
        assert [Client().get(link.get_absolute_url() + part).status_code for link in links] == [404, 200]


def test_a_handout_reaches_a_delayed_link_late(campaign):
    link = campaign.spectator_links.create(delay=60)
    for name, age in (("Old", 90), ("New", 0)):
        campaign.handouts.create(name=name, shown=timezone.now() - timedelta(seconds=age))
    handouts = Client().get(f"{link.get_absolute_url()}party/").json()["handouts"]
    assert [each["name"] for each in handouts] == ["Old"]
