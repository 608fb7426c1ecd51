import pytest

from tests.support.servers import Server, get
from tests.vtt.live.ambush import AMBUSH, heal, hit_points, settle


@pytest.fixture
def server(open_campaign):
    return open_campaign(scenario=AMBUSH)


def test_the_page_keeps_its_link_private_and_holds_nothing_of_the_fight(server):
    status, headers, page = get(server.link("player"))
    assert status == 200
    assert headers["Referrer-Policy"] == "same-origin"
    assert "no-store" in headers["Cache-Control"]
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert b"Ambush" not in page


def test_a_link_opens_only_its_own_door(server):
    assert get(server.link("spectator").replace("/watch/", "/play/"))[0] == 404
    assert get(server.link("gm")[:-3] + "/")[0] == 404
    assert get(server.link("gm").removesuffix("/"))[0] == 200


def test_no_log_holds_a_token(tmp_path):
    with Server(tmp_path, scenario=AMBUSH, env={"HEXFRONT_VERBOSE": "1"}) as server:
        link = server.link("gm")
        server.connect("gm").close()
        get(link + "more")
        get(link[:-3] + "/")
        get(link, b"posted")
        assert server.log.count("/play/[token]/") == 3
        assert "is open" in server.log
        assert link.split("/")[-2][:20] not in server.log


def test_a_name_stays_text(server):
    name = "</script><b>Eve"
    server.run_python(f"campaign.seats.update(name={name!r})")
    with server.connect("player") as player:
        assert player.boot["name"] == name
        assert name not in player.page


@pytest.mark.parametrize(
    ("role", "change", "code"),
    [
        ("player", "campaign.seats.filter(role='player').update(token=new_token())", 4403),
        ("player", "campaign.seats.filter(role='player').update(side='enemies')", 4301),
        ("spectator", "campaign.spectator_links.get().delete()", 4403),
        ("spectator", "campaign.spectator_links.update(expires=now())", 4403),
    ],
)
def test_a_withdrawn_or_changed_link_loses_its_sockets(server, role, change, code):
    imports = "from django.utils.timezone import now; from vtt.campaigns.models import new_token"
    with server.connect("gm") as gm, server.connect(role) as guest:
        server.run_python(f"{imports}; {change}")
        assert guest.until_closed() == code
        assert get(server.link(role))[0] == (404 if code == 4403 else 200)
        settle(gm)


def test_links_follow_the_campaign_to_its_next_encounter(start_server):
    server = start_server(scenario=AMBUSH)
    with server.connect("gm") as gm:
        assert heal(gm) is None
        with Server(server.folder, scenario=AMBUSH, flags=["--afresh"]):
            assert gm.until_closed() == 4301
    with server.connect("gm") as gm:
        assert hit_points(gm) == 3


def test_a_command_from_outside_any_socket_reaches_the_table(server):
    with server.connect("player") as player:
        server.run_python(
            "from combat.engine.commands import GM; from combat.service import submit; "
            "assert submit(campaign.current_id, GM, {'do': 'say', 'text': 'From a page'}) is None"
        )
        player.hear("From a page")
