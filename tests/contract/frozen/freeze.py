"""`python -m tests.contract.frozen.freeze` saves a site of this version, which test_frozen.py then holds every later one to.

Run it for each release, and never change a released version's files.
"""

import json
import tempfile
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.servers import Client, Server

FROZEN = Path(__file__).with_name("format-1")

# Each demo is played past its first snapshot, and on until a prompt is open if one comes soon.
_PLAY = """
import json
from combat.engine.commands import GM
from combat.engine.registry import installed
from combat.engine.scene import Scene
from combat.scenarios.scenario import read_scenario
from combat.service import SNAPSHOT_EVERY, Ledger
from combat.tactics.autopilot import decide
from vtt.campaigns.models import Campaign
from vtt.tables.demos import open_table

tables = {}
for game in ("swn", "lancer", "mecha"):
    for attempt in range(20):
        Campaign.objects.filter(origin=game).delete()
        links = open_table(game, read_scenario(installed()[game].demo), afresh=True).links
        ledger = Ledger((encounter := Campaign.objects.get(origin=game).current).pk)
        assert ledger.submit(GM, "whisper", {"do": "say", "text": "For my eyes", "to": ["gm"]}) is None
        while (head := ledger.head).number < 100 and head.state.phase == "running":
            if head.number > SNAPSHOT_EVERY and head.state.prompt:
                break
            if not (command := decide(Scene(ledger.ruleset, head.state))):
                break
            if ledger.submit(GM, head.key, command):
                break
        if ledger.head.state.prompt or attempt == 19:
            break
        encounter.delete()
    tables[game] = links
print(json.dumps(tables))
"""


def facts_of(client):
    """What a later version must still show, however it changes the rest of a view."""
    return {
        "units": {
            key: [unit["name"], unit["at"], unit["defeated"]] for key, unit in client.view["units"].items()
        },
        "turn": [client.view["turn"][name] for name in ("phase", "round", "active")],
        "asks": bool(client.view["prompt"]),
        "log": client.sentences[-5:],
    }


def freeze(folder):
    with Server(folder) as server:
        facts = {}
        for links in json.loads(server.run_python(_PLAY)).values():
            for path in links.values():
                with Client(server.url + path) as client:
                    facts[path] = facts_of(client)
        server.stop()
        # A deleted attempt leaves free pages behind.
        server.run_python("from django.db import connection; connection.cursor().execute('VACUUM')")
        backup = server.manage("backup").stdout.strip()
    FROZEN.mkdir(exist_ok=True)
    target = FROZEN / f"site-{metadata.version('hexfront')}.zip"
    with ZipFile(backup) as whole, ZipFile(target, "w", ZIP_DEFLATED) as frozen:
        for name in sorted(set(whole.namelist()) - {"secret-key"}):
            frozen.writestr(name, whole.read(name))
        frozen.writestr("facts.json", json.dumps(facts))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        freeze(scratch)
