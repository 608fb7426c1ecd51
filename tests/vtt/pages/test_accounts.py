from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.campaigns import signed_in
from tests.support.servers import get
from vtt.accounts.models import Invitation, set_up_link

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


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000])
def test_an_odd_name_is_just_a_wrong_one(owner, name):
    assert sign_in(name).status_code == 200


def test_a_changed_password_signs_other_devices_out(owner):
    elsewhere, new = signed_in(User.objects.get()), "velvet comet harbour"
    owner.post(reverse("account"), {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert [client.get(reverse("account")).status_code for client in (owner, elsewhere)] == [200, 302]
    assert [sign_in(password=password).status_code for password in (PASSWORD, new)] == [200, 302]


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
