"""Set up and play missions in tests."""

from tests.support.fights import scenario

GAMES = ("swn", "lancer", "mecha", "skirmish")


def zone(key, *hexes, kind="objective", **fields):
    return {"id": key, "kind": kind, "hexes": hexes, **fields}


def mission_fight(mission, zones=(), *, ruleset="lancer", ends_itself=True, **fields):
    """Units are capitals with a hex, as in `A=(0, 0)`, or with their fields. They take turns in that order."""
    units = {
        letter: {"orders": "never"} | (given if isinstance(given, dict) else {"at": given})
        for letter in list(fields)
        if letter.isupper() and (given := fields.pop(letter))
    }
    if isinstance(mission, list):
        mission = {"objectives": [{"id": f"o{index}"} | each for index, each in enumerate(mission)]}
    fields.setdefault("turns", list(units))
    return scenario(ruleset=ruleset, mission=mission, zones=zones, ends_itself=ends_itself, **units, **fields)


def pass_rounds(fight, rounds=1):
    last = fight.state.turn.round + rounds
    while fight.state.phase == "running" and fight.state.turn.round < last:
        fight.do("end_turn")


def defeat(fight, *units):
    for unit in units:
        for _ in range(20):
            if not fight.scene.defeated(fight.unit(unit)):
                fight.do("damage", units=[unit], amount="500")
        assert fight.scene.defeated(fight.unit(unit))


def result(fight):
    """The winner, "draw", or None while the fight goes on."""
    return (fight.state.winner or "draw") if fight.state.phase == "ended" else None


def statuses(fight):
    return [each.status for each in fight.view().mission.objectives]
