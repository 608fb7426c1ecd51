"""Every route of the site, with every role. A new route fails here until it is known who may use it."""

import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from combat.battlefields import blank
from tests.support.campaigns import direct, draft_of, holding, new_campaign, png, signed_in
from vtt.access.sign_ins import account_token
from vtt.accounts.models import Invitation
from vtt.maps.models import Map, Picture
from vtt.maps.pictures import prepare
from vtt.play import encounters, roster

OPEN_TO_ALL = {"home", "about", "health", "sign_in", "sign_out", "sign_up", "welcome", "join"}
ACCOUNTS = {"account", "own_imports", "own_transfer"}
SERVER_OWNERS = {"invite_gm", "withdraw_invitation", "open_sign_up"}
CAMPAIGN_OWNERS = {"discard_campaign", "restore_campaign", "destroy_campaign"}
MEMBERS = {"picture", "shared_replay"}
# By the link in the address. Whatever is not listed is for a GM's link alone.
BY_LINK = {
    "table": {"gm", "co-gm", "player", "other player", "spectator"},
    "party": {"gm", "co-gm", "player", "other player", "spectator"},
    **dict.fromkeys(
        ("replays", "replay", "replay_data", "replay_log"),
        frozenset({"gm", "co-gm", "player", "other player", "spectator"}),
    ),
    "broadcast": {"spectator"},
    "solo_again": set(),
    "own_new_sheet": {"player", "other player"},
    "own_import_lancer": {"player", "other player"},
    **dict.fromkeys(
        (
            *("own_abilities", "ability_forms", "read_abilities", "try_ability"),
            *("sheet_draft", "sheet_spelling"),
            *("keep_ability", "discard_ability", "import_abilities", "export_abilities"),
        ),
        frozenset({"gm", "co-gm", "player", "other player"}),
    ),
    "own_history": {"gm", "co-gm", "player"},
    "change_sheet": {"gm", "co-gm", "player"},
    "own_sheet": {"gm", "co-gm", "player"},
    "own_rest": {"gm", "co-gm", "player"},
}
METHODS = ("get", "post", "put")


def routes(resolver=None, inherited=()):
    for entry in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            if entry.namespace != "admin":
                yield from routes(entry, parameters)
        elif entry.name:
            yield entry.name, parameters


ROUTES = dict(routes())
UNDER_A_CAMPAIGN = [name for name, parameters in ROUTES.items() if "campaign" in parameters]
UNDER_A_LINK = [
    name for name, parameters in ROUTES.items() if "token" in parameters and name not in OPEN_TO_ALL
]


def furnished(owner):
    # This game has pages that the others lack.
    campaign = new_campaign("lancer", owner=owner, name=f"Secret of {owner}")
    seats = {
        "gm": campaign.first_gm_seat,
        "co-gm": campaign.seats.create(name="Cy", role="gm"),
        "player": campaign.seats.create(name="Ada"),
        "other player": campaign.seats.create(name="Bo"),
        "spectator": campaign.spectator_links.create(),
    }
    entry = roster.enrol(campaign, "character", "Ada", {}, seat=seats["player"])
    fight = encounters.put_on_table(draft_of(campaign))
    direct(fight, "start_combat")
    direct(fight, "end_combat")
    encounters.move_table_to(campaign, None)
    things = {
        "encounter": fight.pk,
        "pin": fight.encounter.uid.hex,
        "entry": entry.pk,
        "seat": seats["other player"].pk,
        "link": seats["spectator"].pk,
        "handout": campaign.handouts.create(name="Chart").pk,
        "pk": Map.objects.add(campaign, "Yard", blank(3, 3)).pk,
        "name": Picture.objects.keep(campaign, prepare(png().read())).path.name,
    }
    return SimpleNamespace(campaign=campaign, seats=seats, things=things)


@pytest.fixture
def ours(db):
    return furnished("ours")


@pytest.fixture
def theirs(db):
    return furnished("theirs")


def address(name, world, **changes):
    known = world.things | {"campaign": world.campaign.pk, "part": "character", "kind": "map"}
    known |= changes
    # What this table does not know is given a value that names nothing. Outsiders must be refused all the same.
    return reverse(name, kwargs={key: known.get(key, 1) for key in ROUTES[name]})


def names_something(name, world):
    return set(ROUTES[name]) <= {*world.things, "campaign", "part", "kind", "link_kind", "token"}


def stored():
    models = [model for model in apps.get_models() if model._meta.app_label not in ("sessions", "axes")]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def tried(client, method, url):
    """The response, with whatever it did to the database and the browser undone."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def is_served(client, url):
    responses = [tried(client, method, url) for method in METHODS]
    assert all(response.status_code < 500 for response in responses), url
    return not all(map(is_refusal, responses))


def is_refusal(response):
    asks_to_sign_in = response.status_code == 302 and response.url.startswith(reverse("sign_in"))
    return asks_to_sign_in or response.status_code in (404, 405)


def assert_shut_out(client, urls):
    before = stored()
    for url in urls:
        for method in METHODS:
            response = getattr(client, method)(url)
            assert is_refusal(response), (method, url)
            assert b"Secret of" not in response.content
    assert stored() == before


def test_every_route_is_accounted_for():
    assert len(UNDER_A_CAMPAIGN) > 40
    assert set(ROUTES) == OPEN_TO_ALL | SERVER_OWNERS | ACCOUNTS | {*UNDER_A_CAMPAIGN, *UNDER_A_LINK}


@pytest.mark.parametrize(
    "who", ["stranger", "another gm", "another player", "another spectator", "server owner", "removed co-gm"]
)
def test_nothing_of_a_campaign_is_open_to_outsiders(ours, theirs, who):
    client = {
        "stranger": Client,
        "another gm": lambda: signed_in(theirs.campaign.owner),
        "another player": lambda: holding(theirs.seats["player"]),
        "another spectator": lambda: holding(theirs.seats["spectator"]),
        "server owner": lambda: signed_in(User.objects.create(username="root", is_superuser=True)),
        "removed co-gm": lambda: holding(ours.seats["co-gm"]),
    }[who]()
    ours.seats["co-gm"].delete()
    assert_shut_out(client, [address(name, ours) for name in UNDER_A_CAMPAIGN])


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_those_at_the_table_get_its_pictures_and_none_of_the_gms_pages(ours, role):
    client = holding(ours.seats[role])
    assert_shut_out(client, [address(name, ours) for name in UNDER_A_CAMPAIGN if name not in MEMBERS])
    assert all(is_served(client, address(name, ours)) for name in MEMBERS)


def test_a_spectator_link_that_has_run_out_shows_no_pictures(ours):
    client = holding(ours.seats["spectator"])
    ours.campaign.spectator_links.update(expires=timezone.now())
    assert_shut_out(client, [address("picture", ours)])


@pytest.mark.parametrize("role", ["gm", "co-gm"])
def test_the_gms_reach_every_page(ours, role):
    client = signed_in(ours.campaign.owner) if role == "gm" else holding(ours.seats[role])
    names = [name for name in UNDER_A_CAMPAIGN if names_something(name, ours)]
    refused = {name for name in names if not is_served(client, address(name, ours))}
    assert refused == CAMPAIGN_OWNERS - ({"discard_campaign"} if role == "gm" else set())


def test_a_binned_campaign_is_its_owners_to_restore_and_closed_to_all_else(ours, theirs):
    owner, co_gm = signed_in(ours.campaign.owner), holding(ours.seats["co-gm"])
    owner.post(address("discard_campaign", ours))
    pages = [address(name, ours) for name in UNDER_A_CAMPAIGN]
    links = [address(name, ours, link_kind="play", token=ours.seats["gm"].token) for name in UNDER_A_LINK]
    for client in (co_gm, signed_in(theirs.campaign.owner)):
        assert_shut_out(client, [*pages, *links, reverse("join", args=[ours.campaign.invite])])
    assert {url for url in pages if is_served(owner, url)} == {
        address(name, ours) for name in ("restore_campaign", "destroy_campaign")
    }


def test_a_gm_cannot_reach_another_campaigns_things_through_their_own(ours, theirs):
    names = [name for name in (*UNDER_A_CAMPAIGN, *UNDER_A_LINK) if set(ROUTES[name]) & set(ours.things)]
    own = {"campaign": theirs.campaign.pk, "link_kind": "play", "token": theirs.seats["gm"].token}
    assert len(names) > 25
    assert_shut_out(holding(theirs.seats["gm"]), [address(name, ours, **own) for name in names])
    own["token"] = account_token(theirs.seats["gm"])
    assert_shut_out(signed_in(theirs.campaign.owner), [address(name, ours, **own) for name in names])


def under_account(world, role="gm"):
    token = account_token(world.seats[role])
    return {name: address(name, world, link_kind="play", token=token) for name in UNDER_A_LINK}


def test_an_account_token_opens_its_seat_to_that_account_alone(ours, theirs):
    owner, urls = signed_in(ours.campaign.owner), under_account(ours)
    served = {name for name, url in urls.items() if is_served(owner, url)}
    assert served == {name for name in UNDER_A_LINK if "gm" in BY_LINK.get(name, {"gm"})}
    root = signed_in(User.objects.create(username="root", is_superuser=True))
    for client in (Client(), root, signed_in(theirs.campaign.owner), holding(ours.seats["co-gm"])):
        assert_shut_out(client, urls.values())
    assert_shut_out(owner, under_account(ours, "player").values())


def test_nothing_that_a_signed_in_gm_opens_holds_their_seats_token(ours):
    client, token = signed_in(ours.campaign.owner), ours.seats["gm"].token
    urls = [
        reverse("home"),
        reverse("join", args=[ours.campaign.invite]),
        *(address(name, ours, seat=ours.seats["gm"].pk) for name in UNDER_A_CAMPAIGN),
        *(address(name, ours, link_kind="play", token=token) for name in UNDER_A_LINK),
    ]

    def shows_token(method, url):
        with transaction.atomic():
            page = getattr(client, method)(url, follow=True)
            transaction.set_rollback(True)
        return token in f"{page.redirect_chain} {client.cookies} {page.getvalue()}"

    assert [url for url in urls if shows_token("get", url)] == []
    assert [url for url in urls if token not in url and shows_token("post", url)] == []
    assert shows_token("get", address("seat", ours, seat=ours.seats["gm"].pk) + "?link")


@pytest.mark.parametrize("name", UNDER_A_LINK)
def test_each_link_opens_what_its_role_may_have(ours, name):
    def is_open_to(role, token):
        url = address(name, ours, link_kind="watch" if role == "spectator" else "play", token=token)
        return is_served(Client(), url)

    served = {role for role, link in ours.seats.items() if is_open_to(role, link.token)}
    assert served == BY_LINK.get(name, {"gm", "co-gm"})
    assert not is_open_to("player", ours.campaign.invite)


@pytest.mark.parametrize("viewpoint", ["players", "spectators", "gm"])
def test_only_a_gm_looks_through_anothers_eyes(ours, viewpoint):
    for page in ("", "party/"):
        links = {role: f"{link.get_absolute_url()}{page}?as={viewpoint}" for role, link in ours.seats.items()}
        served = {role for role, url in links.items() if is_served(Client(), url)}
        assert served == (set() if viewpoint == "gm" else {"gm", "co-gm"})


def test_the_server_is_its_owners_to_run(ours):
    urls = [address(name, ours, invitation=Invitation.objects.create().pk) for name in SERVER_OWNERS]
    for client in (Client(), signed_in(ours.campaign.owner), holding(ours.seats["co-gm"])):
        assert_shut_out(client, urls)
        assert client.get("/admin/campaigns/campaign/").url.startswith("/admin/login/")
    assert_shut_out(holding(ours.seats["co-gm"]), [reverse("account"), reverse("own_imports")])
    owner = signed_in(User.objects.create(username="root", is_superuser=True))
    assert all(is_served(owner, url) for url in urls)


def test_no_other_site_can_post_to_a_campaign(ours):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ours.campaign.owner)
    assert {client.post(address(name, ours)).status_code for name in UNDER_A_CAMPAIGN} == {403}
    assert {client.post(url).status_code for url in under_account(ours).values()} == {403}


def test_the_admin_reads_fights_and_cannot_rewrite_them(ours):
    client = signed_in(User.objects.create(username="root", is_superuser=True, is_staff=True))
    before = stored()
    for model in ("encounter", "commit"):
        listing = client.get(f"/admin/combat/{model}/")
        row = re.search(rf"/admin/combat/{model}/\d+/", listing.text)[0]
        assert client.get(f"{row}change/").status_code == 200
        for url in (f"{row}change/", f"{row}delete/", f"/admin/combat/{model}/add/"):
            assert client.post(url, {"name": "Rewritten", "post": "yes"}).status_code == 403
    assert stored() == before
