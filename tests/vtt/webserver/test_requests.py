import gzip
import http.client
import json
import os
import re
from contextlib import closing
from unittest.mock import Mock

import pytest

from tests.support.servers import Server, get, hexfront
from tests.vtt.live.ambush import AMBUSH, settle
from vtt.site import addresses
from vtt.site.assets import VersionedStorage

PUBLIC = "https://table.example.org"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("web"), scenario=AMBUSH, flags=["--public-url", f"{PUBLIC}/"]
    ) as server:
        yield server
    assert "Traceback" not in server.log


def test_the_about_page_carries_the_notices(server):
    page = get(f"{server.url}/about/")[2].decode()
    assert "Hexfront is published via the Lancer Third Party License." in page
    assert "Lancer is copyright Massif Press" in page
    assert b"Permission is hereby granted" in get(f"{server.url}/static/dist/licences.txt")[2]


def test_health(server):
    status, _, body = get(f"{server.url}/healthz")
    assert (status, json.loads(body)) == (200, {"database": True, "channel_layer": True})


def test_the_bundle_is_compressed_and_cached_only_under_its_own_version(server):
    script = server.url + re.search(r'src="(.*?table\.js.*?)"', get(server.link("gm"))[2].decode())[1]
    _, headers, body = get(script, Accept_Encoding="gzip")
    assert gzip.decompress(body) == get(script)[2]
    assert "immutable" in headers["Cache-Control"]
    assert "max-age=0" in get(script + "0")[1]["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["static/", "static/dist/none.js", "static/dist/../../pyproject.toml", "static/dist/%00"]
)
def test_only_built_files_are_served(server, path):
    assert get(f"{server.url}/{path}")[0] in (400, 404)


def test_a_file_gets_a_new_address_when_it_changes(tmp_path, settings):
    settings.STATICFILES_DIRS = [tmp_path]
    urls = set()
    for second, content in enumerate(["old", "new"]):
        (tmp_path / "a.js").write_text(content)
        os.utime(tmp_path / "a.js", (second, second))
        urls.add(VersionedStorage().url("a.js"))
    assert len(urls) == 2


def test_behind_a_tunnel_links_and_origins_are_the_public_ones(server):
    assert all(link.startswith(f"{PUBLIC}/") for link in server.links.values())
    _, headers, _ = get(server.link("gm"), Host="table.example.org", X_Forwarded_Proto="https")
    assert "max-age" in headers["Strict-Transport-Security"]
    # Some tunnels pass the public name on as the Host, and some put their own target there.
    with server.connect("gm", origin=PUBLIC) as gm:
        settle(gm)


@pytest.mark.parametrize(("origin", "status"), [(PUBLIC, 405), ("https://elsewhere.example", 403)])
def test_csrf_trusts_the_public_origin_alone(server, origin, status):
    token = "a" * 32
    headers = {"Origin": origin, "Cookie": f"csrftoken={token}", "X_CSRFToken": token}
    assert get(f"{server.url}/about/", b"", **headers)[0] == status


def test_an_unknown_host_is_told_what_to_do(server):
    status, _, body = get(server.link("gm"), Host="elsewhere.example")
    assert status == 400
    assert b"--public-url" in body


@pytest.mark.parametrize("declared", [True, False])
def test_a_huge_request_is_refused_before_it_ends(server, declared):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.putrequest("POST", "/about/")
        connection.putheader(*(("Content-Length", 10**10) if declared else ("Transfer-Encoding", "chunked")))
        connection.endheaders()
        for _ in range(0 if declared else 33):
            connection.send(b"100000\r\n" + bytes(2**20) + b"\r\n")
        response = connection.getresponse()
        assert response.status == 413
        assert b"32 MB" in response.read()


def test_the_deployment_check_is_clean(tmp_path):
    result = hexfront(
        "check", "--deploy", "--fail-level=WARNING", "--data-dir", tmp_path, HEXFRONT_PUBLIC_URL=PUBLIC
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Table.Example.org:443/", "https://table.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_public_url_is_spelt_as_browsers_spell_it(given, origin):
    assert addresses.origin_of(given, "--public-url") == origin


def test_on_a_lan_the_links_name_the_home_network_and_any_host_is_served(tmp_path, monkeypatch):
    found = ["127.0.0.1", ("fe80::1", 0, 2), "172.17.0.1", "10.8.0.2", "192.168.1.20"]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [Mock(ips=[Mock(ip=ip)]) for ip in found])
    assert addresses.url_of("0.0.0.0", 8000) == "http://192.168.1.20:8000"
    code = "from django.conf import settings; print(settings.ALLOWED_HOSTS)"
    result = hexfront("shell", "--no-imports", "-c", code, "--data-dir", tmp_path, HEXFRONT_HOST="0.0.0.0")
    assert result.stdout == "['*']\n"
