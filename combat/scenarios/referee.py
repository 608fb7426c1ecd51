"""Play a scenario's script and report each step as the GM sees it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from combat.dice.notation import BadNotation
from combat.dice.rolling import Dice, ScriptedDice
from combat.engine.checks import AttackRoll, Odds
from combat.engine.log import Entry
from combat.engine.refusals import Refusal, checked
from combat.engine.resolve import read_command
from combat.engine.state import Prompt
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from combat.scenarios.opening import opened
from combat.scenarios.scenario import Faces, Scenario
from combat.scenarios.sitting import Sitting

# A slip of the pen in the file, as against a step that the rules refuse.
_FILE_ERRORS = ("unknown_command", "unknown_field")


class _Directions(Struct, frozen=True):
    """The fields of a step that are for the referee and not part of the command."""

    dice: Faces = {}
    preview: bool = False


def refereed(scenario: Scenario) -> dict[str, Any]:
    steps = [_read_step(scenario, index, step) for index, step in enumerate(scenario.script)]
    sitting = Sitting(scenario.ruleset, opened(scenario, ScriptedDice(scenario.dice)))
    reports = [
        refereed_step(sitting, command, ScriptedDice(given.dice), given.preview) for command, given in steps
    ]
    units = {
        unit.id: {"at": unit.at, "facing": unit.facing, "sheet": unit.sheet}
        for unit in sitting.state.units.values()
    }
    result: dict[str, Any] = msgspec.json.decode(msgspec.json.encode({"steps": reports, "units": units}))
    return result


def refereed_step(
    sitting: Sitting[Any], command: dict[str, Any], dice: Dice, preview: bool
) -> dict[str, Any]:
    report: dict[str, Any] = {"refused": None, "prompt": None, "hexes": None, "attacks": [], "checks": []}
    try:
        if preview:
            seen = sitting.preview(command)
            report |= {"hexes": seen.hexes or None, "attacks": [_odds(odds) for odds in seen.attacks]}
        elif isinstance(outcome := sitting.send(command, dice), Refusal):
            raise outcome
        else:
            report |= _happened(outcome.entries)
    except (Refusal, BadNotation) as refusal:
        report["refused"] = str(refusal)
    return report | {"prompt": sitting.state.prompt and _prompt(sitting.state.prompt)}


def _read_step(scenario: Scenario, index: int, step: dict[str, Any]) -> tuple[dict[str, Any], _Directions]:
    command = {name: value for name, value in step.items() if name not in _Directions.__struct_fields__}
    try:
        directions = checked(step, _Directions)
        try:
            read_command(scenario.ruleset, command)
        except Refusal as refusal:
            if refusal.code in _FILE_ERRORS or "do" not in command:
                raise
    except Refusal as refusal:
        raise BadInput(f"{scenario.source}: script[{index}]: {refusal.text}") from None
    return command, directions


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
