"""What a frozen site must hold, read from its stored rows, so that a fixture cannot be silently poor."""

import json
import sqlite3
from contextlib import closing

import msgspec

from combat.engine.storage.patches import Patch, patched

_ROWS = {
    "a refused command": "combat_commit WHERE refused != ''",
    "an undo": """combat_commit WHERE command LIKE '%"do":"undo"%'""",
    "a second snapshot": "combat_commit WHERE number = 64 AND snapshot != ''",
    "a commit after it": "combat_commit WHERE number > 64",
    "a fork at a prompt": """combat_encounter WHERE name LIKE '%(fork)' AND opening LIKE '%"prompt":{%'""",
    "a prepared encounter": "campaigns_scene WHERE is_draft AND binned IS NULL",
    "a sheet in the bin": "campaigns_rosterentry WHERE binned IS NOT NULL",
    "a player's character": "campaigns_rosterentry WHERE seat_id IS NOT NULL",
    "an imported pilot": "campaigns_rosterentry WHERE sheet LIKE '%Heron%'",
    "a content pack": "imports_pack WHERE name = 'Marsh Folk'",
    "a map with a picture": "maps_map WHERE layout LIKE '%/pictures/%'",
    "a drawing": "drawings_drawing",
    "a handout": "campaigns_handout WHERE shown IS NOT NULL AND picture != ''",
    "a spectator's link": "tables_spectatorlink",
    "a finished simulation": "jobs_job WHERE work LIKE '%.play' AND status = 'done' AND result != ''",
    "an import to confirm": "jobs_job WHERE work LIKE '%.look' AND status = 'done' AND result != ''",
    **{
        f"a job that waits to {work}": f"jobs_job WHERE work LIKE '%.{work}' AND status = 'waiting'"
        for work in ("play", "look", "store", "send_out")
    },
}


def _units(state):
    return state["units"].values()


def _listed(state, field):
    return [each for unit in _units(state) for each in unit["sheet"].get(field, ())]


def _asks(state, game, words):
    return state["ruleset"] == game and state["prompt"] and words in json.dumps(state["prompt"]["words"])


def _is_timed(state, condition):
    return any(timer["condition"].startswith(condition) for unit in _units(state) for timer in unit["timers"])


def _remembers(state, field):
    return any(memory[field] for memory in state["memories"].values())


_STATES = {
    "an Overwatch prompt": lambda state: _asks(state, "lancer", "Overwatch"),
    "a Brace prompt": lambda state: _asks(state, "lancer", "Brace"),
    "a Structure prompt": lambda state: _asks(state, "lancer", "lost Structure"),
    "a free attack prompt": lambda state: _asks(state, "swn", "free attack"),
    "a Mecha fight": lambda state: (state["ruleset"], state["phase"]) == ("mecha", "running"),
    "a boon": lambda state: _listed(state, "boons") and _is_timed(state, "boon:"),
    "an affliction": lambda state: "slowed" in _listed(state, "statuses") and _is_timed(state, "slowed"),
    "an ongoing burst": lambda state: any(each["running"] for each in _listed(state, "features")),
    "a timed burst": lambda state: _is_timed(state, "ongoing:"),
    "a drone": lambda state: any(unit["sheet"].get("kind") == "drone" for unit in _units(state)),
    "a spent power": lambda state: any(each["used"] for each in _listed(state, "powers")),
    "a timed power": lambda state: _is_timed(state, "mirrored"),
    "a lasting power": lambda state: "afraid" in _listed(state, "statuses"),
    "a readied action": lambda state: any(unit["readied"] for unit in _units(state)),
    "a dropped gun": lambda state: state["ruleset"] == "swn" and state["items"],
    "a thrown weapon": lambda state: state["ruleset"] == "lancer" and state["items"],
    "a unit last seen": lambda state: _remembers(state, "ghosts"),
    "ground remembered as it was": lambda state: _remembers(state, "stale_cells"),
    "a door remembered as it was": lambda state: _remembers(state, "stale_edges"),
    "a take-back": lambda state: state["take_back"],
    "an ended fight": lambda state: state["phase"] == "ended",
}


def _latest_states(database):
    for encounter, opening in database.execute("SELECT id, opening FROM combat_encounter").fetchall():
        state = json.loads(opening)
        changes = "SELECT change FROM combat_commit WHERE encounter_id = ? AND number > 0 ORDER BY number"
        for (change,) in database.execute(changes, [encounter]):
            state = patched(state, msgspec.json.decode(change, type=Patch))
        yield state


def missing_from(path):
    with closing(sqlite3.connect(path)) as database:
        states = list(_latest_states(database))
        rows = [
            name for name, found in _ROWS.items() if not database.execute(f"SELECT 1 FROM {found}").fetchall()
        ]
    return rows + [name for name, holds in _STATES.items() if not any(map(holds, states))]
