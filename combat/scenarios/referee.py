"""Play a scenario's script and report each step as the GM sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import msgspec

from combat.dice.notation import BadNotation
from combat.dice.rolling import Dice, RandomDice, ScriptedDice
from combat.engine.checks import AttackRoll, Odds
from combat.engine.log import Entry
from combat.engine.missions.verdicts import scores_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost
from combat.engine.state import Prompt
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.opening import opened
from combat.scenarios.scenario import Faces, Scenario

# How alike two names of rolls must be for one to pass as a misspelling of the other.
_ALIKE = 0.8


class _WatchedDice:
    """Random faces, for the rolls that a script leaves out. It notes what they were for."""

    def __init__(self) -> None:
        self.purposes: set[str] = set()
        self._dice = RandomDice()

    def face(self, sides: int, purpose: str) -> int:
        self.purposes.add(purpose)
        return self._dice.face(sides, purpose)


def refereed(scenario: Scenario) -> dict[str, Any]:
    with _scripted(scenario.dice, scenario.source) as dice:
        table = InMemoryTable(scenario.ruleset, opened(scenario, dice))
    reports = []
    for index, step in enumerate(scenario.script):
        with _scripted(step.dice, f"{scenario.source}: script[{index}]") as dice:
            reports.append(refereed_step(table, step.command, dice, step.preview))
    units = {
        unit.id: {
            "at": outermost(table.scene, unit).at,
            "facing": unit.facing,
            "dormant": unit.dormant,
            "sheet": scenario.ruleset._printed(table.scene, unit),
        }
        | ({"aboard": unit.aboard} if unit.aboard else {})
        for unit in table.state.units.values()
    }
    printed = {"steps": reports, "units": units, "outcome": _outcome(table.scene)}
    result: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(printed))
    return result


def _outcome(scene: Scene[Any]) -> dict[str, Any]:
    state, scores = scene.state, scores_of(scene)
    every_side = {unit.side: 0 for unit in state.units.values()}
    return {"over": state.phase == "ended", "winner": state.winner, "scores": scores and every_side | scores}


def refereed_step(
    table: InMemoryTable[Any], command: dict[str, Any], dice: Dice, preview: bool
) -> dict[str, Any]:
    report: dict[str, Any] = {"refused": None, "prompt": None, "hexes": None, "attacks": [], "checks": []}
    try:
        if preview:
            seen = table.preview(command)
            report |= {"hexes": seen.hexes or None, "attacks": [_odds(odds) for odds in seen.attacks]}
        elif isinstance(outcome := table.send(command, dice), Refusal):
            raise outcome
        else:
            report |= _happened(outcome.entries)
    except (Refusal, BadNotation) as refusal:
        report["refused"] = str(refusal)
    return report | {"prompt": table.state.prompt and _prompt(table.state.prompt)}


@contextmanager
def _scripted(faces: Faces, place: str) -> Iterator[Dice]:
    """Each game names its own rolls, so a misspelt name shows only when the roll that it meant goes unscripted."""
    unscripted = _WatchedDice()
    yield ScriptedDice(faces, unscripted)
    for name in faces:
        if meant := get_close_matches(name.lower(), unscripted.purposes.difference(faces), 1, _ALIKE):
            raise BadInput(f'{place}: dice: There is no roll called "{name[:40]}". Write "{meant[0]}".')


def _happened(entries: Sequence[Entry]) -> dict[str, Any]:
    attacks: list[dict[str, Any]] = []
    checks = []
    hexes: tuple[Hex, ...] | None = None
    for entry in entries:
        hexes = entry.area or hexes
        if entry.attack:
            attacks.append(_attack(entry.attack))
        if entry.check:
            checks.append(
                {"unit": entry.check.unit, "total": entry.check.total, "passed": entry.check.passed}
            )
        if harm := entry.harm:
            causes = [
                each for each in attacks if (each["attacker"], each["target"]) == (harm.attacker, harm.target)
            ]
            if causes:
                causes[-1]["damage"] += harm.amount - harm.excess
    return {"hexes": hexes, "attacks": attacks, "checks": checks}


def _odds(odds: Odds) -> dict[str, Any]:
    return {
        "attacker": odds.attacker,
        "target": odds.target,
        "weapon": odds.weapon,
        "modifiers": odds.modifiers,
        "modifier": odds.modifier,
        "chance": odds.chance,
    }


def _attack(roll: AttackRoll) -> dict[str, Any]:
    report = _odds(roll.odds) | {"total": roll.total, "hit": roll.hit, "damage": 0}
    return report if roll.hits is None else report | {"hits": roll.hits, "locations": roll.locations or ()}


def _prompt(prompt: Prompt) -> dict[str, Any]:
    return {
        "unit": prompt.unit,
        "text": "".join(word if isinstance(word, str) else word.name for word in prompt.words),
        "choices": [{"id": choice.id, "label": choice.label} for choice in prompt.choices],
    }
