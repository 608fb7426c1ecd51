"""What a later version must still show of frozen data, however it has come to store it.

The same functions record the facts at freezing and read them in the tests. Whatever they need of the private
side of the socket and the pages is named here, so a rename there changes this file and never a fixture.
"""

import hashlib
import json
from pathlib import Path

import msgspec

from combat.engine.storage.patches import Patch, patched
from tests.support.servers import Client, boot_of
from tests.support.services import eventually

FROZEN = Path(__file__).parent
ACCOUNT = {"username": "keeper", "password": "amber under glass"}
GAMES = ("swn", "lancer", "mecha")
AS_PLAYERS = "?as=players"


def differences(released, now, place=""):
    """Where a released value is lost or changed. An object may gain keys."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from (
                differences(value, now[key], f"{place}.{key}") if key in now else [f"{place}.{key} is lost"]
            )
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif released != now or isinstance(released, bool) != isinstance(now, bool):
        yield f"{place} was {released!r:.300}, and is {now!r:.300}"


def assert_kept(released, now):
    found = list(differences(released, now))
    assert not found, "\n".join(found[:20])


def glance_at(client):
    """The facts that site-0.1.0.zip records of each link."""
    return {
        "units": {
            key: [unit["name"], unit["at"], unit["defeated"]] for key, unit in client.view["units"].items()
        },
        "turn": [client.view["turn"][name] for name in ("phase", "round", "active")],
        "asks": bool(client.view["prompt"]),
        "log": client.sentences[-5:],
    }


def board_of(view):
    prompt = view["prompt"]
    shown = ("id", "name", "side", "at", "facing", "altitude", "defeated", "readied")
    return {
        "units": [{name: unit[name] for name in shown} for unit in view["units"].values()],
        "turn": {name: view["turn"][name] for name in ("phase", "round", "active", "choosing", "winner")},
        "prompt": prompt and {"unit": prompt["unit"], "choices": [each["id"] for each in prompt["choices"]]},
        "items": [[item["name"], item["at"]] for item in view["items"]],
        "last_seen": [[ghost["name"], ghost["hexes"]] for ghost in view["ghosts"].values()],
    }


def sheet_of(gm, unit):
    """As `referee` prints it. A socket that asks too quickly is told to try again."""
    return eventually(lambda: gm.ask("sheet", unit=unit).get("sheet"), f"the sheet of {unit}")


def state_of(gm):
    sheets = {unit: sheet_of(gm, unit) for unit in list(gm.view["units"])}
    return board_of(gm.view) | {"sheets": sheets, "house_rules": gm.view["gm"]["house_rules"]}


def drawings_of(client):
    """A socket is sent them some time after its first frame."""

    def drawn():
        client.ask("sheet", unit="nobody")
        shown = [each["shown"] for each in map(json.loads, client.heard) if each["type"] == "shown"]
        return [drawing["points"] for each in shown for drawing in each.get("added", ())]

    return eventually(drawn, "a drawing")


def draw(client, points):
    drawing = {"annotation": "draw", "id": "arrow", "tone": "accent", "points": points, "openly": True}
    client.send({"type": "annotation", "annotation": drawing})
    assert drawings_of(client) == [points]


def table_of(browser, link):
    """An encounter as its GM and its players find it."""
    with Client(browser.url + link) as gm, Client(browser.url + link + AS_PLAYERS) as players:
        picture = gm.view["board"].get("picture")
        return {
            "gm": state_of(gm) | {"log": gm.sentences[-5:]},
            "players": board_of(players.view) | {"log": players.sentences[-5:]},
            "picture": picture and _digest(browser.get(picture["url"])),
        }


def holder_of(browser, link):
    """Whose link it is, and where it leads."""
    with Client(browser.url + link) as client:
        return [client.boot["role"], client.boot["name"], client.view["name"]]


def undo_all(gm):
    """The state after each undo, which between them read every stored change."""
    states = []
    while gm.view["undo"]:
        assert gm.command("undo") is None
        states.append(state_of(gm))
    return states


def _replay_steps(browser, page):
    replay = browser.get(boot_of(browser.get(page).text)["data"]).json
    view = replay["view"]
    for step in replay["steps"]:
        view = patched(view, msgspec.convert(step["patch"], Patch))
        yield step["key"], view, step["log"]


def replay_of(browser, page):
    return [
        board_of(view) | {"log": ["".join(span["text"] for span in line["spans"]) for line in log]}
        for _, view, log in _replay_steps(browser, page)
    ]


def _replay_page(browser, link):
    return boot_of(browser.get(link).text)["replay"]


def replays_of(browser, link):
    return {
        "gm": replay_of(browser, _replay_page(browser, link)),
        "players": replay_of(browser, _replay_page(browser, link + AS_PLAYERS)),
    }


def fork(browser, link, step):
    """Play on from a step of a fight's replay, and return the link to the new fight."""
    page = _replay_page(browser, link)
    keys = [key for key, _, _ in _replay_steps(browser, page)]
    return browser.post(boot_of(browser.get(page).text)["fork"], at=keys[step]).path


def encounters_of(browser, campaign):
    """The address of each one's page, by its name. A fight hides the prepared encounter that it is named after."""
    pages = browser.get(f"{campaign}encounters/").find(rf"{campaign}encounters/\d+/")
    pages.sort(key=lambda page: int(page.split("/")[-2]))
    return {browser.get(page).inputs["name"]: page for page in pages}


def gm_link(browser, encounter):
    return browser.get(f"{encounter}open/").path


def seat_links(browser, campaign):
    """The GM's, then the player's."""
    return browser.get(f"{campaign}players/").find(r"/play/\w+/")


def recruits_of(browser, campaign):
    """Each sheet of the roster by its name, as a unit for `add_units`."""
    gm, _ = seat_links(browser, campaign)
    return {each["name"]: each["unit"] for each in browser.get(f"{gm}recruits/").json}


def campaign_of(browser, campaign):
    """All that a campaign keeps but its encounters."""

    def forms(tab):
        pages = browser.get(f"{campaign}{tab}/").find(rf"{campaign}{tab}/\d+/")
        return [json.loads(browser.get(page + "edit/" * (tab == "roster")).inputs["base"]) for page in pages]

    def pictured(values):
        return values | {"picture": values["picture"] and _digest(browser.get(values["picture"]))}

    maps = browser.get(f"{campaign}maps/").find(rf"{campaign}maps/\d+/")
    return {
        "settings": json.loads(browser.get(f"{campaign}settings/").inputs["base"]),
        "roster": [pictured(values) for values in forms("roster")],
        "handouts": [pictured(values) for values in forms("handouts")],
        "map_pictures": [
            [
                _digest(browser.get(url))
                for url in browser.get(f"{page}draft/").find(r"/campaigns/\d+/pictures/[\w.]+")
            ]
            for page in maps
        ],
        "bin": sorted(browser.get(f"{campaign}bin/").find(r"/bin/(\w+)/\d+/restore/")),
    }


def build_npc(browser, campaign):
    """Make an opponent from the content pack, and return its sheet."""
    choices = {"class": "npcc_warden", "tier": 2, "template": "npct_hulk", "feature": "npcf_pike"}
    browser.post(f"{campaign}imports/npcs/", name="Gatekeeper", **choices)
    return recruits_of(browser, campaign)["Gatekeeper"]["sheet"]


def _digest(page):
    return hashlib.sha256(page.content).hexdigest()
