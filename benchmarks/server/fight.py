"""The reference fight, and a script of commands that are legal in it whatever the dice show."""

import random
from functools import cache
from typing import Any, NamedTuple

from combat.dice.rolling import RandomDice
from combat.engine.commands import GM, Actor
from combat.engine.refusals import Refusal
from combat.hexes.coords import Hex
from combat.projection.audiences import PUBLIC
from combat.projection.lines import shared_lines
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.opening import opened
from combat.scenarios.scenario import scenario_from

PLAYERS = 5
WEAPON = "carbine"
_PARTS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg", "sensor")
# Nobody falls or runs out of shots, so the last command costs as much as the first.
SHEETS: dict[str, dict[str, Any]] = {
    "swn": {
        "hp": 9999,
        "weapons": [
            {"name": WEAPON, "damage": "1d10", "skill": "projectile", "range": 100, "max_range": 300}
        ],
    },
    "lancer": {"hp": 1000, "weapons": [{"name": WEAPON, "range": 50, "damage": {"kinetic": "1d3"}}]},
    "mecha": {
        "locations": {part: {"kills": 9999} for part in _PARTS},
        "weapons": [{"name": WEAPON, "range": 50, "kills": 9999}],
    },
}
_GROUND = {".": 86, "w": 6, ":": 3, "x": 3, "#": 2}
_FIELD = (40, 30)
_PLAYER = Actor("player", side="players")


class Fight(NamedTuple):
    """One that `has_door` has it on the first side of the first unit's hex."""

    units: int = 20
    columns: int = _FIELD[0]
    rows: int = _FIELD[1]
    is_spread: bool = False
    game: str = "swn"
    has_door: bool = False


class Order(NamedTuple):
    """`seat` is 0 for the GM, and from 1 a player."""

    seat: int
    command: dict[str, Any]


def scenario_of(fight: Fight) -> dict[str, Any]:
    """Unless spread, units keep to one corner of a larger map. A quarter of them are the players'."""
    width, height = (fight.columns, fight.rows) if fight.is_spread else _FIELD
    marks, weights = list(_GROUND), list(_GROUND.values())
    rows = [random.Random(row).choices(marks, weights, k=fight.columns) for row in range(fight.rows)]
    clear = [
        [column - row // 2, row]
        for row in range(height)
        for column in range(width)
        if rows[row][column] == "."
    ]
    units = [
        {
            "id": f"u{n}",
            "side": "enemies" if n % 4 else "players",
            "at": at,
            "orders": "never",
            "sheet": SHEETS[fight.game],
        }
        for n, at in enumerate(random.Random(0).sample(clear, fight.units))
    ]
    drawing = [" " * (row % 2) + " ".join(marks) for row, marks in enumerate(rows)]
    edges = [{"at": units[0]["at"], "direction": 0, "kind": "door"}] if fight.has_door else []
    ground = {"drawing": drawing, "edges": edges}
    return {"ruleset": fight.game, "turns": "free", "fog": "sight", "map": ground, "units": units}


@cache
def script_of(fight: Fight, length: int) -> list[Order]:
    """Moves and attacks by turns. The party notices each, so each is one frame on every socket."""
    scenario = scenario_from(scenario_of(fight), "the reference fight")
    table = InMemoryTable(scenario.ruleset, opened(scenario, dice := RandomDice(0)))
    chooser = random.Random(0)
    script: list[Order] = []
    refusals: list[str] = []
    while len(refusals) < 2000:
        number = chooser.randrange(fight.units)
        unit = table.state.units[f"u{number}"]
        command: dict[str, Any] = {"unit": unit.id}
        if len(script) % 2:
            foes = [other.id for other in table.state.units.values() if other.side != unit.side]
            command |= {"do": "attack", "weapon": WEAPON, "target": chooser.choice(foes)}
        else:
            command |= {"do": "move", "path": _stroll(unit.at, chooser)}
        seat = 0 if number % 4 else 1 + number // 4 % PLAYERS
        outcome = table.send(command, dice, _PLAYER if seat else GM)
        if isinstance(outcome, Refusal):
            refusals.append(outcome.text)
            continue
        if not shared_lines(outcome.entries, "", PUBLIC):
            table.commits.pop()
            continue
        refusals.clear()
        script.append(Order(seat, command))
        if len(script) == length:
            return script
    raise RuntimeError(f"The reference fight has run out of legal commands: {set(refusals[-20:])}")


def _stroll(start: Hex, chooser: random.Random) -> list[list[int]]:
    path, heading = [start], chooser.randrange(6)
    for _ in range(chooser.randint(2, 5)):
        path.append(path[-1].step((heading + chooser.randrange(2)) % 6))
    return [list(at) for at in path[1:]]
