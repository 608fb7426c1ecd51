import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from tests.support.campaigns import draft_of, holding, signed_in
from vtt.campaigns.models import Campaign
from vtt.pages.campaigns import forms
from vtt.play.encounters import put_on_table, state_of


def join(campaign, name):
    return Client().post(reverse("join", args=[campaign.invite]), {"name": name})


def test_a_name_is_all_that_joining_takes(campaign):
    response = join(campaign, "  Pat \t O'Hara <b> ")
    seat = campaign.seats.get(role="player")
    assert (seat.name, response.url) == ("Pat O'Hara <b>", seat.get_absolute_url())


@pytest.mark.parametrize("name", ["", " ", "gm", "x" * 41, "a\0b"])
def test_a_name_that_will_not_do_is_refused_beside_its_field(campaign, name):
    assert list(join(campaign, name).context["form"].errors) == ["name"]
    assert campaign.seats.count() == 1


def test_a_campaign_fills_up(campaign, monkeypatch):
    monkeypatch.setattr(forms, "MOST_SEATS", 2)
    assert join(campaign, "Pat").status_code == 302
    assert "is full" in join(campaign, "Sam").text


def test_a_household_shares_a_browser_that_cannot_take_every_seat(campaign):
    client, invite = Client(), reverse("join", args=[campaign.invite])
    pages = [client.post(invite, {"name": f"Child {number}"}) for number in range(7)]
    assert [page.status_code for page in pages] == [302] * 6 + [200]
    assert ("This browser has 6 seats" in pages[-1].text, pages[-1].text.count("as Child")) == (True, 6)
    assert join(campaign, "Neighbour").status_code == 302
    campaign.seats.get(name="Child 0").delete()
    assert client.post(invite, {"name": "Child 6"}).status_code == 302


def test_nor_can_a_browser_that_forgets_its_seats(campaign, gm):
    def joins(number, address="192.0.2.1"):
        invite = reverse("join", args=[Campaign.objects.get().invite])
        return Client().post(invite, {"name": f"Pat {number}"}, REMOTE_ADDR=address).status_code == 302

    assert [joins(number) for number in range(21)] == [True] * 20 + [False]
    assert joins(20, "192.0.2.2")
    gm.post(reverse("replace_invite", args=[campaign.pk]))
    assert joins(21)


def test_whoever_comes_back_to_the_invite_is_offered_their_seat(campaign):
    client = holding(campaign.seats.create(name="Pat"))
    assert "Continue as Pat" in client.get(reverse("join", args=[campaign.invite])).text
    assert "Pat" not in Client().get(reverse("join", args=[campaign.invite])).text


def test_a_replaced_link_stops_working(campaign, gm):
    seat, watch = campaign.seats.create(name="Pat"), campaign.spectator_links.create()
    old = [seat.get_absolute_url(), watch.get_absolute_url(), reverse("join", args=[campaign.invite])]
    gm.post(reverse("replace_link", args=[campaign.pk, seat.pk]))
    gm.post(reverse("replace_spectator_link", args=[campaign.pk, watch.pk]))
    gm.post(reverse("replace_invite", args=[campaign.pk]))
    assert [Client().get(link).status_code for link in old] == [404] * 3
    for link in (campaign.seats.get(name="Pat"), campaign.spectator_links.get()):
        holding(link)


def test_a_co_gm_keeps_the_pages_under_a_new_link_and_cannot_touch_the_gm(campaign, gm):
    seat, players = campaign.seats.create(name="Cy"), reverse("players", args=[campaign.pk])
    co_gm = holding(seat)
    gm.post(reverse("change_role", args=[campaign.pk, seat.pk]), {"role": "gm"})
    co_gm.post(reverse("replace_link", args=[campaign.pk, seat.pk]))
    page = co_gm.get(players)
    assert page.status_code == 200
    assert campaign.first_gm_seat.token not in page.text
    for route in ("seat", "change_role", "replace_link", "remove_seat"):
        assert co_gm.post(reverse(route, args=[campaign.pk, campaign.first_gm_seat.pk])).status_code == 404
    gm.post(reverse("change_role", args=[campaign.pk, seat.pk]), {"role": "player"})
    assert co_gm.get(players).status_code == 302


def test_the_gm_cannot_leave_a_campaign_headless(campaign, gm):
    for route in ("change_role", "remove_seat"):
        assert gm.post(reverse(route, args=[campaign.pk, campaign.first_gm_seat.pk])).status_code == 404


def test_assigning_and_removing_reach_the_fight_on_the_table(campaign, gm):
    fight, seat = put_on_table(draft_of(campaign, "Ada")), campaign.seats.create(name="Pat")
    gm.post(reverse("assign", args=[campaign.pk]), {f"seat-{campaign.roster.get().pk}": seat.key})
    assert state_of(fight).units["ada"].controller == seat.key
    gm.post(reverse("remove_seat", args=[campaign.pk, seat.pk]))
    assert (state_of(fight).units["ada"].controller, campaign.roster.get().seat) == (None, None)


def test_a_demo_belongs_to_the_servers_owner(campaign, gm):
    demo = Campaign.objects.create(name="Demo", game="swn", origin="demo:swn")
    demo.seats.create(name="GM", role="gm")
    owner = signed_in(User.objects.create(username="root", is_superuser=True))
    assert demo.get_absolute_url() in owner.get("/").text
    assert [client.get(demo.get_absolute_url()).status_code for client in (owner, gm)] == [200, 404]


def test_the_operator_hands_a_campaign_over(campaign, gm):
    gm.get(campaign.first_gm_seat.get_absolute_url())
    heir = User.objects.create(username="heir")
    operator = signed_in(User.objects.create(username="root", is_superuser=True, is_staff=True))
    operator.post(
        f"/admin/campaigns/campaign/{campaign.pk}/change/", {"name": campaign.name, "owner": heir.pk}
    )
    assert [client.get(campaign.get_absolute_url()).status_code for client in (signed_in(heir), gm)] == [
        200,
        404,
    ]


def test_one_save_assigns_several_characters_and_spares_what_another_gm_assigned(campaign, gm):
    draft_of(campaign, "Ada", "Bo", "Cy")
    ada, bo, cy = campaign.characters
    pat, sam = (campaign.seats.create(name=name) for name in ("Pat", "Sam"))
    shown = {f"{field}-{entry.pk}": "" for entry in (ada, bo, cy) for field in ("seat", "was")}
    page = reverse("assign", args=[campaign.pk])
    gm.post(page, shown | {f"seat-{ada.pk}": pat.key, f"seat-{bo.pk}": sam.key})
    late = gm.post(page, shown | {f"seat-{bo.pk}": pat.key, f"seat-{cy.pk}": pat.key}, follow=True)
    assert [entry.seat for entry in campaign.characters] == [pat, sam, pat]
    assert "Someone else has just given Bo to Sam" in late.text
