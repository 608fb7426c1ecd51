"""Have the autopilot play a turn, a round or a whole fight of a test's table."""

from combat.engine.commands import AUTOPILOT
from combat.tactics.autopilot import decide
from combat.tactics.policy import Policy

GAMES = ["swn", "lancer", "mecha"]
GUNS = {
    "swn": {"hp": 20, "attack_bonus": 4, "move": 20, "weapons": ["laser rifle"]},
    "lancer": {
        "grit": 2,
        "speed": 5,
        "weapons": [{"name": "Rifle", "range": 8, "damage": {"kinetic": "2d6"}}],
    },
    "mecha": {
        "ma": 5,
        "reflexes": 8,
        "weapons": [{"name": "Rifle", "kind": "beam", "range": 8, "damage": 6}],
    },
}
# It cannot move, and has no weapon.
DUMMIES = {"swn": {"move": 0}, "lancer": {"speed": 0, "sensors": 0, "structure": 1}, "mecha": {"ma": 0}}


def play(fight, policy=Policy.FULL):
    """One command."""
    command = decide(fight.scene, policy)
    fight.do_as(AUTOPILOT, command["do"], **{key: value for key, value in command.items() if key != "do"})
    return command


def play_turn(fight, policy=Policy.FULL):
    """The commands of the current turn."""
    played = [play(fight, policy)]
    while played[-1]["do"] != "end_turn" and fight.state.phase == "running":
        played.append(play(fight, policy))
        assert len(played) < 50, played
    return played


def play_out(fight, rounds=12):
    """The commands up to the end of the fight, or of that round."""
    played = []
    while fight.state.phase == "running" and fight.state.turn.round <= rounds:
        played += play_turn(fight)
    return played


def verbs(commands, unit=None):
    return [each["do"] for each in commands if unit in (None, each.get("unit"))]
