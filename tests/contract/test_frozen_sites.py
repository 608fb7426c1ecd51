"""What an earlier version stored must open for good. Before a release, freeze.py makes its file afresh."""

import json
from zipfile import ZipFile

from tests.servers import Client, Server
from tests.contract.frozen.freeze import FROZEN, facts_of


def test_each_frozen_site_opens_and_plays_on(tmp_path):
    sites = sorted(FROZEN.glob("site-*.zip"))
    assert sites
    for site in sites:
        server = Server(tmp_path / site.stem)
        restored = server.manage("restore", site)
        assert restored.returncode == 0, restored.stderr
        with ZipFile(site) as frozen, server:
            facts = json.loads(frozen.read("facts.json"))
            masters = []
            for path, expected in facts.items():
                with Client(server.url + path) as client:
                    assert facts_of(client) == expected
                    masters += [path] if client.boot["role"] == "gm" else []
            assert len(masters) == 3
            for path in masters:
                with Client(server.url + path) as gm:
                    play_on(gm)
            assert "Traceback" not in server.log


def play_on(gm):
    """Undoing all the way back reads every stored change."""
    if prompt := gm.view["prompt"]:
        assert gm.command("answer", choice=prompt["choices"][0]["id"]) is None
    undone = 0
    while gm.view["undo"]:
        assert gm.command("undo") is None
        undone += 1
    assert undone > 10
    assert gm.view["turn"]["round"] == 1
