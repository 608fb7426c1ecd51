"""`python -m tests.contract.frozen.freeze FOLDER` saves this version's data, which every later one is held to.

Run it on a release that brings a new format, with a folder such as format-2. It changes no file that exists.
It writes a backup, site.zip, with the facts of facts.py inside it; an archive of each campaign; and what the
referee prints for each scenario that has been put in FOLDER/referee.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

from tests.contract.frozen import facts
from tests.contract.frozen.browser import Browser
from tests.contract.frozen.facts import ACCOUNT, FROZEN, GAMES
from tests.contract.frozen.fights import FIGHTS, HOUSE_RULES, ROSTERS
from tests.contract.frozen.inventory import missing_from
from tests.support.servers import ROOT, Client, Server, hexfront
from tests.vtt.formats.lancer import files as lancer_files
from tests.vtt.formats.mapfiles import cellar

_RUNS = 3
_ARROW = [[0, 0], [150, 50]]
_REFEREE_REPEATS = 20

# A running server would claim these jobs, so their requests are made while it is stopped.
_REQUESTS = """
from django.test import Client
browser = Client(HTTP_HOST="localhost")
for method, path, body in {requests!r}:
    response = browser.generic(method, path, body, "application/x-www-form-urlencoded")
    assert response.status_code in (200, 302), (path, response)
    print(response.get("Location", path))
"""


def _encoded(**files):
    return {f"{name}.json": json.dumps(content).encode() for name, content in files.items()}


def _bring_in(browser, campaign, files):
    browser.confirm(transfer := browser.upload(f"{campaign}imports/", files))
    browser.imported(transfer)


def _found(browser, game):
    """A campaign with a player, a roster, a map, a handout and its encounters prepared."""
    campaign = browser.submit("/", name=f"Frozen {game}", game=game).path
    settings = f"{campaign}settings/"
    usual = json.loads(browser.get(settings).inputs["house_rules"])
    browser.post(settings, **browser.get(settings).inputs | {"house_rules": json.dumps(HOUSE_RULES[game])})
    assert json.loads(browser.get(settings).inputs["house_rules"]) != usual
    (invite,) = browser.get(f"{campaign}players/").find(r"/join/\w+/")
    with Client(browser.url + Browser(browser.url).submit(invite, name="Noor").path) as player:
        seat = player.boot["seat"]
    browser.post(f"{campaign}spectators/", name="Stream", fog="party", expires="never")

    scenarios = {
        name: each | {"name": name} for name, (each, _, _) in FIGHTS.items() if each["ruleset"] == game
    }
    _bring_in(browser, campaign, _encoded(Cellar=cellar(), **scenarios))
    (board,) = browser.get(f"{campaign}maps/").find(rf"{campaign}maps/(\d+)/")
    (picture,) = browser.get(f"{campaign}maps/{board}/draft/").find(r"/campaigns/\d+/pictures/[\w.]+")
    browser.submit(f"{campaign}handouts/new/", name="Chart", text="Here be pirates", picture=picture, show="")

    ours, theirs = map(json.dumps, ROSTERS[game])
    new = f"{campaign}roster/new/"
    browser.submit(f"{new}character/", name="Ada", part="character", sheet=ours, seat=seat, picture=picture)
    browser.submit(f"{new}opponent/", name="Foe", part="opponent", sheet=theirs, notes="Owes money.")
    browser.submit(f"{new}opponent/", name="Gone", part="opponent", sheet=theirs)
    gone = max(map(int, browser.get(f"{campaign}roster/").find(rf"{campaign}roster/(\d+)/")))
    browser.post(f"{campaign}bin/rosterentry/{gone}/")
    return campaign, board


def _play(browser, campaign, game):
    """Returns the steps to play on with, by the name of each fight."""
    prepared, then = facts.encounters_of(browser, campaign), {}
    gm_link, player_link = facts.seat_links(browser, campaign)
    for name, (scenario, play, steps) in FIGHTS.items():
        if scenario["ruleset"] == game:
            browser.post(f"{prepared[name]}table/", start="")
            with Client(browser.url + gm_link) as gm, Client(browser.url + player_link) as player:
                play(gm, player)
                if name == "Fog":
                    facts.draw(gm, _ARROW)
            then[name] = steps
    return then


def _fork_at_overwatch(browser, campaign):
    overwatch = facts.gm_link(browser, facts.encounters_of(browser, campaign)["Overwatch"])
    with Client(browser.url + facts.fork(browser, overwatch, -1)) as gm:
        assert gm.command("answer", choice="no") is None
        assert gm.command("end_turn") is None
        return {gm.view["name"]: [{"do": "end_turn"}]}


def _import_pilot(browser, campaign):
    packs = {
        "core.zip": lancer_files.zipped(lancer_files.core_files()),
        "marsh.lcp": lancer_files.pack(**lancer_files.NPCS),
    }
    _bring_in(browser, campaign, packs)
    mech = lancer_files.mech(systems=["ms_satchel", "ms_padding"])
    pilot = lancer_files.pilot(mech, level=2, skills=(2, 1, 1, 0), talents=[{"id": "t_angler", "rank": 2}])
    _bring_in(browser, campaign, _encoded(Reed=pilot))


def _leave_jobs(server, browser, campaign):
    """Stops the server with a simulation and a preview done, and a job of each kind waiting."""
    gm_link, _ = facts.seat_links(browser, campaign)
    encounter = min(
        browser.get(f"{campaign}encounters/").find(rf"{campaign}encounters/\d+/"),
        key=lambda page: int(page.split("/")[-2]),
    )
    finished = browser.submit(f"{encounter}test/", runs=_RUNS, seed=1).path
    assert len(browser.simulated(finished)) == _RUNS
    files = _encoded(Ambush=FIGHTS["Ended"][0] | {"name": "Ambush"})
    previewed, confirmed = (browser.upload(f"{campaign}imports/", files) for _ in range(2))
    browser.finished(previewed), browser.finished(confirmed)
    uploaded = browser.announce(f"{campaign}imports/", files)
    server.stop()
    requests = [
        ("GET", gm_link, ""),
        ("PUT", f"{uploaded}?at=0", files["Ambush.json"]),
        ("POST", confirmed, "action=import"),
        ("POST", f"{campaign}imports/archive/", ""),
        ("POST", f"{encounter}test/", f"runs={_RUNS}&seed=2"),
    ]
    *_, export, waiting = server.run_python(_REQUESTS.format(requests=requests)).split()
    return {
        "runs": _RUNS,
        "simulations": [finished, waiting],
        "to_confirm": [previewed, uploaded],
        "confirmed": confirmed,
        "export": export,
    }


def _record(browser, campaign, then):
    """This undoes every fight, so it comes after the backup."""
    pages = facts.encounters_of(browser, campaign)
    recorded = {"address": campaign, "keeps": facts.campaign_of(browser, campaign), "fights": {}}
    recorded["prepared"] = facts.table_of(browser, facts.gm_link(browser, pages["Cellar"]))
    assert recorded["prepared"]["picture"]
    assert all(recorded["keeps"].values())
    links = facts.seat_links(browser, campaign) + browser.get(f"{campaign}spectators/").find(r"/watch/\w+/")
    recorded["links"] = {link: facts.holder_of(browser, link) for link in links}
    for name, steps in then.items():
        link = facts.gm_link(browser, pages[name])
        fight = {"table": facts.table_of(browser, link), "replays": facts.replays_of(browser, link)}
        with Client(browser.url + link) as gm:
            fight |= {"drawings": facts.drawings_of(gm)} if name == "Fog" else {}
            recorded["fights"][name] = fight | {"undone": facts.undo_all(gm), "then": steps}
    return recorded


def _members(server):
    """A backup without secrets, and with the uploads in progress, which an upgrade in place would find."""
    with ZipFile(server.manage("backup").stdout.strip()) as backup:
        members = {name: backup.read(name) for name in backup.namelist() if name != "secret-key"}
    members |= {f"transfers/{path.name}": path.read_bytes() for path in server.data_dir.glob("transfers/*")}
    (copy := server.folder / "copy.sqlite3").write_bytes(members["database.sqlite3"])
    with closing(sqlite3.connect(copy)) as database:
        database.executescript("DELETE FROM django_session; DELETE FROM axes_accesslog; VACUUM")
    assert not (missing := missing_from(copy)), missing
    members["database.sqlite3"] = copy.read_bytes()
    private = (str(ROOT), str(server.folder), (server.data_dir / "secret-key").read_text().strip())
    assert not any(text.encode() in member for text in private for member in members.values())
    return members


def freeze_site(folder, scratch):
    with Server(scratch) as server:
        browser, campaigns, then, archives = Browser(server.url), {}, {}, {}
        browser.submit(urlsplit(server.links["set-up"]).path, **ACCOUNT)
        for game in GAMES:
            campaign, board = _found(browser, game)
            campaigns[game], then[game] = campaign, _play(browser, campaign, game)
            if game == "lancer":
                then[game] |= _fork_at_overwatch(browser, campaign)
                _import_pilot(browser, campaign)
            browser.submit(f"{campaign}encounters/new/", name="Cellar", battlefield=board, fog="painted")
            browser.finished(export := browser.post(f"{campaign}imports/archive/").path)
            archives[game] = browser.get(f"{export}?download").content
            browser.post(export, action="cancel")
        recorded = {"jobs": _leave_jobs(server, browser, campaigns["swn"])}
        members = _members(server)
        server.start()
        recorded["campaigns"] = {game: _record(browser, campaigns[game], then[game]) for game in GAMES}
        recorded["npc"] = facts.build_npc(browser, campaigns["lancer"])
        assert "Traceback" not in server.log, server.log
    with ZipFile(folder / "site.zip", "x", ZIP_DEFLATED, compresslevel=9) as site:
        for name, content in sorted((members | {"facts.json": json.dumps(recorded)}).items()):
            site.writestr(name, content)
    for game, content in archives.items():
        (folder / f"{game}.hexfront.zip").write_bytes(content)


def freeze_referee(scenario, printed):
    result = hexfront("referee", *[scenario] * _REFEREE_REPEATS)
    assert result.returncode == 0, result.stderr
    lines = set(result.stdout.splitlines(keepends=True))
    assert len(lines) == 1, f"{scenario.name} leaves a roll to chance"
    printed.write_text(lines.pop(), encoding="utf-8")


def freeze(folder, with_site):
    folder.mkdir(exist_ok=True)
    if with_site and not (folder / "site.zip").exists():
        with tempfile.TemporaryDirectory() as scratch:
            freeze_site(folder, scratch)
    for scenario in folder.glob("referee/*.json"):
        if not (printed := scenario.with_suffix(".out")).exists():
            freeze_referee(scenario, printed)


if __name__ == "__main__":
    freeze(FROZEN / sys.argv[1], with_site="--only-referee" not in sys.argv)
