"""Sign-ins on two real replicas that have only their database in common, and behind a real Caddy."""

import re
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPSConnection
from urllib.parse import urlencode

from tests.support.servers import ROOT, Client, Server, get
from tests.support.services import PATIENCE, Caddy, eventually
from tests.vtt.live.ambush import AMBUSH, settle

PASSWORD = "amber lantern orbit"
# Django asks only that the cookie and the header agree.
CSRF = "c" * 32
_SIGN_IN = f"""
from django.contrib.auth.models import User
from django.test import Client
user = User.objects.first() or User.objects.create_superuser("morgan", password={PASSWORD!r})
for device in range(3):
    (client := Client()).force_login(user)
    print("sessionid=" + client.cookies["sessionid"].value)
"""


def post(url, cookie, **fields):
    return get(url, urlencode(fields).encode(), Cookie=f"{cookie}; csrftoken={CSRF}", X_CSRFToken=CSRF)[0]


def test_each_way_of_ending_a_sign_in_closes_its_sockets_on_another_replica(tmp_path):
    with ExitStack() as stack:
        one, two = (stack.enter_context(Server(tmp_path, scenario=AMBUSH)) for _ in range(2))
        devices = one.run_python(_SIGN_IN).split()
        page = get(f"{two.url}/campaigns/1/", Cookie=devices[0])[2].decode()
        table = two.url + re.search(r"/play/\w+/", page)[0]
        first, second, third = (stack.enter_context(Client(table, cookie=each)) for each in devices)
        by_link, player = (stack.enter_context(two.connect(role)) for role in ("gm", "player"))

        def ended(client):
            eventually(lambda: client.socket.close_code, "the socket to close")
            return client.until_closed() == 4403

        post(f"{one.url}/sign-out/", devices[0])
        assert ended(first)
        settle(second, third, by_link)

        new = {"new_password1": "velvet comet harbour", "new_password2": "velvet comet harbour"}
        post(f"{one.url}/account/", devices[1], old_password=PASSWORD, **new)
        assert ended(third)
        settle(by_link, player)

        (device, *_) = one.run_python(_SIGN_IN).split()
        fourth = stack.enter_context(Client(table, cookie=device))
        assert "--replace-own-links" in one.manage("password", "morgan").stderr
        assert ended(fourth)
        settle(by_link, player)

        assert one.manage("password", "morgan", "--replace-own-links").returncode == 0
        assert ended(by_link)
        settle(player, player)
        assert "Traceback" not in one.log + two.log


def test_a_signed_in_gms_socket_outlasts_their_link(start_server):
    server = start_server(scenario=AMBUSH)
    (device, *_) = server.run_python(_SIGN_IN).split()
    with server.connect("gm") as by_link, server.connect("gm", cookie=device) as signed_in:
        post(f"{server.url}/campaigns/1/players/1/link/", device)
        assert by_link.until_closed() == 4403
        settle(signed_in, signed_in)


def test_behind_caddy_guesses_lock_out_only_their_own_address(tmp_path):
    with ExitStack() as stack:
        stack.callback((caddy := Caddy(ROOT / "Caddyfile")).__exit__)
        server = stack.enter_context(Server(tmp_path, scenario=AMBUSH, flags=["--public-url", caddy.url]))
        server.run_python(_SIGN_IN)
        caddy.in_front_of(server).start()
        eventually(lambda: "certificate obtained" in caddy.log)
        tls = ssl.create_default_context(cafile=caddy.certificate)

        def sign_in(source, password, claimed):
            headers = {
                "Content-Type": "application/x-www-form-urlencoded",
                "Cookie": f"csrftoken={CSRF}",
                "Origin": caddy.url,
                "X-CSRFToken": CSRF,
                "X-Forwarded-For": claimed,
            }
            options = {"timeout": PATIENCE, "source_address": (source, 0), "context": tls}
            with closing(HTTPSConnection("localhost", caddy.port, **options)) as browser:
                browser.request(
                    "POST", "/sign-in/", urlencode({"username": "morgan", "password": password}), headers
                )
                return browser.getresponse().status

        assert [sign_in("127.0.0.2", "wrong", f"192.0.2.{claim}") for claim in range(5)] == [200] * 4 + [429]
        assert sign_in("127.0.0.2", PASSWORD, "127.0.0.3") == 429
        assert sign_in("127.0.0.3", PASSWORD, "127.0.0.2") == 302
