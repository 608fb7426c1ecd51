from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.campaigns import holding, new_campaign, signed_in
from tests.support.servers import get
from vtt.accounts.models import Invitation, set_up_link
from vtt.campaigns.models import Campaign

PASSWORD = "amber lantern orbit"


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def owner(db):
    client = Client()
    assert client.post(set_up_link(), {"username": "Morgan", "password": PASSWORD}).url == "/"
    return client


def sign_in(name="morgan", password=PASSWORD, **headers):
    return Client().post(reverse("sign_in"), {"username": name, "password": password}, **headers)


def test_the_set_up_link_makes_one_owner(db):
    link = set_up_link()
    assert set_up_link() == link
    for name in ("Morgan", "mallory"):
        response = Client().post(link, {"username": name, "password": PASSWORD})
    assert (response.status_code, set_up_link()) == (404, None)
    assert list(User.objects.values_list("username", "is_superuser")) == [("morgan", True)]


def test_a_refused_form_keeps_the_link_and_what_was_typed(db):
    response = Client().post(set_up_link(), {"username": "morgan", "password": "password12"})
    assert list(response.context["form"].errors) == ["password"]
    assert 'value="morgan"' in response.text
    assert Client().get(set_up_link()).status_code == 200


def test_an_invitation_makes_one_ordinary_account_while_it_lasts(owner):
    for _ in range(2):
        owner.post(reverse("invite_gm"))
    fresh, old = Invitation.objects.all()
    Invitation.objects.filter(pk=old.pk).update(created=timezone.now() - timedelta(days=15))
    attempts = [(fresh, "MORGAN"), (fresh, "sam"), (fresh, "kit"), (old, "kit")]
    answers = [
        Client().post(each.get_absolute_url(), {"username": name, "password": PASSWORD})
        for each, name in attempts
    ]
    assert [answer.status_code for answer in answers] == [200, 302, 404, 404]
    assert list(User.objects.filter(is_superuser=False, is_staff=False).values_list("username")) == [("sam",)]


def test_sign_up_is_shut_until_the_owner_opens_it(owner):
    def sign_up(name):
        return Client().post(reverse("sign_up"), {"username": name, "password": PASSWORD}).status_code

    assert sign_up("sam") == 404
    owner.post(reverse("open_sign_up"), {"open": "yes"})
    assert sign_up("sam") == 302
    owner.post(reverse("open_sign_up"), {"open": "no"})
    assert sign_up("kit") == 404


def test_guessing_is_stopped_however_the_name_is_spelt_and_only_where_it_comes_from(owner):
    assert sign_in("Morgan").status_code == 302
    guesses = [sign_in(name, "wrong") for name in ("morgan", "Morgan", "MORGAN", " morgan", "ｍorgan")]
    assert [guess.status_code for guess in guesses] == [200] * 4 + [429]
    assert "Try again in 10 minutes" in sign_in().text
    assert sign_in(REMOTE_ADDR="192.0.2.7").status_code == 302


@pytest.mark.parametrize(
    ("public_url", "proxies", "peer", "is_believed"),
    [
        ("https://table.example.org", None, "127.0.0.1", True),
        ("https://table.example.org", "172.16.0.0/12", "172.18.0.5", True),
        ("https://table.example.org", None, "192.168.1.9", False),
        ("https://table.example.org", "172.16.0.0/12", "198.51.100.1", False),
        ("", None, "127.0.0.1", False),
    ],
)
def test_only_a_proxy_may_say_where_guesses_come_from(
    owner, settings, public_url, proxies, peer, is_believed
):
    settings.PUBLIC_URL = public_url
    if proxies:
        settings.PROXIES = [ip_network(proxies)]

    def attempt(forwarded, password):
        return sign_in(password=password, REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded).status_code

    # A tunnel adds the true address after whatever the visitor claimed.
    assert [attempt(f"10.0.0.{claim}, 192.0.2.1", "wrong") for claim in range(5)] == [200] * 4 + [429]
    assert attempt("192.0.2.1", PASSWORD) == 429
    assert attempt("192.0.2.2", PASSWORD) == (302 if is_believed else 429)


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000])
def test_an_odd_name_is_just_a_wrong_one(owner, name):
    assert sign_in(name).status_code == 200


def change_password(client, new="velvet comet harbour", **choices):
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert client.post(reverse("account"), fields | choices).status_code == 302
    return new


def test_a_changed_password_signs_other_devices_out(owner):
    elsewhere = signed_in(User.objects.get())
    new = change_password(owner)
    assert [client.get(reverse("account")).status_code for client in (owner, elsewhere)] == [200, 302]
    assert [sign_in(password=password).status_code for password in (PASSWORD, new)] == [200, 302]


def opens_the_table(client, campaign):
    client.force_login(User.objects.get())
    return client.post(reverse("clear_table", args=[campaign.pk]), follow=True).redirect_chain[-1][0]


def opens_its_own_link(client, campaign):
    client.force_login(User.objects.get())
    return client.get(campaign.first_gm_seat.get_absolute_url(), follow=True).request["PATH_INFO"]


def signs_in_after_opening_the_link(client, campaign):
    client.get(campaign.first_gm_seat.get_absolute_url())
    client.post(reverse("sign_in"), {"username": "morgan", "password": PASSWORD})
    return campaign.get_absolute_url()


def has_the_first_releases_cookie(client, campaign):
    client.force_login(User.objects.get())
    client.cookies["hexfront_links"] = campaign.first_gm_seat.token
    return campaign.get_absolute_url()


@pytest.mark.parametrize("is_demo", [False, True])
@pytest.mark.parametrize(
    "past",
    [opens_the_table, opens_its_own_link, signs_in_after_opening_the_link, has_the_first_releases_cookie],
)
def test_a_device_that_is_signed_out_keeps_no_way_in(owner, past, is_demo):
    campaign, elsewhere = new_campaign(owner="morgan"), Client()
    if is_demo:
        Campaign.objects.update(owner=None)
        campaign.seats.update(user=None)
    last_page = past(elsewhere, campaign)
    change_password(owner)
    for page in (last_page, campaign.get_absolute_url()):
        assert elsewhere.get(page).get("Location", "").startswith(reverse("sign_in"))
    assert campaign.first_gm_seat.token not in str(elsewhere.cookies)


def test_the_first_releases_cookie_still_holds_the_seats_that_were_handed_out(campaign):
    client, seat = Client(), campaign.seats.create(name="Cy", role="gm")
    client.cookies["hexfront_links"] = seat.token
    assert [client.get(campaign.get_absolute_url()).status_code for _ in range(2)] == [200, 200]
    assert not client.cookies["hexfront_links"].value


@pytest.mark.parametrize(
    ("choices", "replaced"),
    [
        ({}, set()),
        ({"replace_own_links": "on"}, {"gm"}),
        ({"replace_all_links": "on"}, {"gm", "player", "spectator", "invite"}),
    ],
)
def test_links_outlast_a_password_until_they_are_replaced(owner, choices, replaced):
    campaign = new_campaign(owner="morgan")
    links = {
        "gm": campaign.first_gm_seat.get_absolute_url(),
        "player": campaign.seats.create(name="Pat").get_absolute_url(),
        "spectator": campaign.spectator_links.create().get_absolute_url(),
        "invite": reverse("join", args=[campaign.invite]),
        "another gm's": new_campaign(owner="sam").first_gm_seat.get_absolute_url(),
    }
    tablet = holding(campaign.first_gm_seat)
    change_password(owner, **choices)
    assert {name for name, link in links.items() if Client().get(link).status_code != 200} == replaced
    assert tablet.get(campaign.get_absolute_url()).status_code == (302 if replaced else 200)
    assert owner.get(campaign.get_absolute_url()).status_code == 200


def test_a_co_gm_can_sign_out(campaign):
    co_gm = holding(campaign.seats.create(name="Cy", role="gm"))
    assert reverse("sign_out") in co_gm.get(campaign.get_absolute_url()).text
    assert "Yours still works" in co_gm.post(reverse("sign_out"), follow=True).text
    assert co_gm.get(campaign.get_absolute_url()).url.startswith(reverse("sign_in"))


def test_signing_out_forgets_the_gms_table_link_too(campaign, gm):
    gm.get(campaign.first_gm_seat.get_absolute_url())
    gm.post(reverse("sign_out"))
    assert gm.get(campaign.get_absolute_url()).url.startswith(reverse("sign_in"))


def test_a_disabled_account_loses_its_seats_link(campaign):
    link = campaign.first_gm_seat.get_absolute_url()
    campaign.owner.is_active = False
    campaign.owner.save()
    assert Client().get(link).status_code == 404


def test_the_command_line_prints_the_link_and_resets_a_password(start_server):
    server = start_server(empty=True)
    link = server.links["set-up"]
    assert get(link)[0] == 200
    assert server.manage("password", "morgan").returncode == 2
    users = "from django.contrib.auth.models import User\n"
    server.run_python(users + "User.objects.create_superuser('morgan')")
    password = server.manage("password", "Morgan").stdout.strip()
    assert server.run_python(users + f"print(User.objects.get().check_password({password!r}))") == "True\n"
    unknown = server.manage("password", "sam")
    assert (unknown.returncode, "Choose from: morgan" in unknown.stderr) == (2, True)
    assert get(link)[0] == 404
    assert "set-up" not in server.restart().links
