"""What a release stored or exported must open for good. frozen/freeze.py makes these files.

Each format has one server, which restores the backup and imports the archives. Whatever a test changes there,
no other test reads.
"""

import json
import re
import sqlite3
from contextlib import closing
from typing import NamedTuple
from zipfile import ZipFile

import pytest

from combat.scenarios.referee import refereed
from combat.scenarios.scenario import scenario_from
from tests.contract.frozen import facts
from tests.contract.frozen.browser import Browser
from tests.contract.frozen.facts import ACCOUNT, FROZEN, GAMES, assert_kept
from tests.support.servers import Client, Server


def recorded_in(backup):
    with ZipFile(backup) as frozen:
        return json.loads(frozen.read("facts.json"))


RECORDED = {backup.parent.name: recorded_in(backup) for backup in sorted(FROZEN.glob("format-*/site.zip"))}
FIGHTS = [
    (folder, game, name)
    for folder, recorded in RECORDED.items()
    for game, campaign in recorded["campaigns"].items()
    for name in campaign["fights"]
]

pytestmark = pytest.mark.xdist_group("frozen sites")
each_format = pytest.mark.parametrize("site", RECORDED, indirect=True)
each_source = pytest.mark.parametrize("source", ["backup", "archive"])
each_game = pytest.mark.parametrize("game", GAMES)


class Site(NamedTuple):
    """By source and game: the address of each campaign, what it kept on opening, and its encounters' pages."""

    browser: Browser
    recorded: dict
    campaigns: dict
    keeps: dict
    encounters: dict

    def link(self, source, game, name):
        """The encounter under the link that the GM can hand out, since a `Client` is not signed in."""
        own = facts.gm_link(self.browser, self.encounters[source, game][name])
        players = self.browser.get(f"{self.campaigns[source, game]}players/")
        shown = self.browser.get(players.find(r'href="([^"]+\?link)"')[0])
        return re.sub(r"/play/\w+/", shown.find(r"/play/[0-9a-f]+/")[0], own)


def restore_as_of_today(server, backup):
    """Jobs and uploads are swept away after a day, so those of the backup are given today's date."""
    with ZipFile(backup) as frozen, ZipFile(redated := server.folder / "site.zip", "w") as copy:
        database = frozen.extract("database.sqlite3", server.folder)
        with closing(sqlite3.connect(database)) as connection:
            for table in ("jobs_job", "imports_transfer"):
                connection.executescript(f"UPDATE {table} SET created = datetime('now')")
        copy.write(database, "database.sqlite3")
        for name in frozen.namelist():
            if name.startswith("transfers/"):
                frozen.extract(name, server.data_dir)
            elif name != "database.sqlite3":
                copy.writestr(name, frozen.read(name))
    restored = server.manage("restore", redated)
    assert restored.returncode == 0, restored.stderr


def import_archives(browser, folder):
    archives = {game: (folder / f"{game}.hexfront.zip").read_bytes() for game in GAMES}
    transfers = {game: browser.upload("/import/", {"old.zip": archives[game]}) for game in GAMES}
    for transfer in transfers.values():
        browser.confirm(transfer)
    return {game: browser.imported(transfers[game]).find(r"/campaigns/\d+/")[0] for game in GAMES}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """Opens a format's site when it is first asked for."""
    servers, sites = [], {}

    def open_site(folder):
        servers.append(server := Server(tmp_path_factory.mktemp(folder)))
        restore_as_of_today(server, FROZEN / folder / "site.zip")
        browser, recorded = Browser(server.start().url), RECORDED[folder]
        browser.submit("/sign-in/", **ACCOUNT)
        campaigns = {("backup", game): recorded["campaigns"][game]["address"] for game in GAMES}
        campaigns |= {
            ("archive", game): each for game, each in import_archives(browser, FROZEN / folder).items()
        }
        keeps = {key: facts.campaign_of(browser, each) for key, each in campaigns.items()}
        encounters = {key: facts.encounters_of(browser, each) for key, each in campaigns.items()}
        return Site(browser, recorded, campaigns, keeps, encounters)

    yield lambda folder: sites.get(folder) or sites.setdefault(folder, open_site(folder))
    for server in servers:
        server.kill()
    assert not [server.log for server in servers if server.process and "Traceback" in server.log]


@pytest.fixture
def site(request, opened):
    return opened(request.param)


def answer_all(gm):
    while prompt := gm.view["prompt"]:
        assert gm.command("answer", choice=prompt["choices"][0]["id"]) is None


@each_source
@pytest.mark.parametrize(("site", "game", "name"), FIGHTS, indirect=["site"])
def test_a_fight_opens_replays_plays_on_and_undoes(site, source, game, name):
    browser, link = site.browser, site.link(source, game, name)
    fight = site.recorded["campaigns"][game]["fights"][name]
    assert_kept(fight["table"], facts.table_of(browser, link))
    assert_kept(fight["replays"], facts.replays_of(browser, link))

    if name == "Take-back":
        _, player_link = facts.seat_links(browser, site.campaigns[source, game])
        with Client(browser.url + player_link) as player:
            assert player.command("undo") is None
            assert player.view["units"]["ada"]["at"] == [0, 0]
    with Client(browser.url + link) as gm:
        if "drawings" in fight:
            assert facts.drawings_of(gm) == fight["drawings"]
        for step in fight["then"]:
            answer_all(gm)
            assert gm.command(**step) is None, step
        undone = facts.undo_all(gm)
    assert len(undone) >= len(fight["undone"]) + len(fight["then"])
    assert_kept(fight["undone"], undone[-len(fight["undone"]) :])

    # The replay now runs from the release's commits into this version's.
    replay = facts.replays_of(browser, link)["gm"]
    assert_kept(fight["replays"]["gm"], replay[: len(fight["replays"]["gm"])])
    assert_kept(replay[-1]["units"], undone[-1]["units"])


@each_format
@each_source
@each_game
def test_a_campaign_keeps_its_house_rules_roster_maps_handouts_and_bin(site, source, game):
    assert_kept(site.recorded["campaigns"][game]["keeps"], site.keeps[source, game])
    assert_kept(
        site.recorded["campaigns"][game]["prepared"],
        facts.table_of(site.browser, site.link(source, game, "Cellar")),
    )


@each_format
@each_game
def test_the_links_that_were_handed_out_still_work(site, game):
    links = site.recorded["campaigns"][game]["links"]
    assert {link: facts.holder_of(site.browser, link) for link in links} == links


@each_format
@each_source
def test_the_content_pack_builds_an_npc_and_the_imported_pilot_fights(site, source):
    browser, campaign = site.browser, site.campaigns[source, "lancer"]
    assert_kept(site.recorded["npc"], facts.build_npc(browser, campaign))
    recruits = facts.recruits_of(browser, campaign)
    (pilot,) = (unit for unit in recruits.values() if unit["sheet"]["frame"] == "Heron")
    units = [pilot | {"id": "reed", "at": [0, 0]}, recruits["Gatekeeper"] | {"id": "npc", "at": [4, 0]}]
    scenario = {"ruleset": "lancer", "turns": "free", "units": units}
    scenario["script"] = [
        {"unit": "reed", "do": "attack", "weapon": "Long Gun", "target": "npc", "dice": {"attack": [15]}}
    ]
    (step,) = refereed(scenario_from(scenario, "the roster"))["steps"]
    assert [attack["damage"] for attack in step["attacks"]] == [7]


@each_format
def test_finished_jobs_can_be_read_and_waiting_ones_run(site):
    browser, jobs = site.browser, site.recorded["jobs"]
    for simulation in jobs["simulations"]:
        assert browser.simulated(simulation) == list(range(1, jobs["runs"] + 1))
        assert facts.replay_of(browser, f"{simulation}runs/1/")[-1]["turn"]["round"] >= 1
    for transfer in jobs["to_confirm"]:
        assert "Ambush" in browser.finished(transfer).inputs.values()
        browser.confirm(transfer)
    for transfer in (jobs["confirmed"], *jobs["to_confirm"]):
        assert "Open Ambush" in browser.imported(transfer).text
    assert "The archive is ready" in browser.finished(jobs["export"]).text


def test_the_demos_of_the_first_release_open_and_play_on(tmp_path):
    backup = FROZEN / "format-1" / "site-0.1.0.zip"
    server = Server(tmp_path)
    restored = server.manage("restore", backup)
    assert restored.returncode == 0, restored.stderr
    with server:
        masters = []
        for path, expected in recorded_in(backup).items():
            with Client(server.url + path) as client:
                assert facts.glance_at(client) == expected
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
