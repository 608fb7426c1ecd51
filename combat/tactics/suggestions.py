"""The autopilot's turn in words, without playing it."""

from typing import Any, NamedTuple

from combat.dice.rolling import RandomDice
from combat.engine.acting import ActingUnit
from combat.engine.actions import Action, Preview
from combat.engine.commands import AUTOPILOT, Activate
from combat.engine.refusals import Refusal
from combat.engine.resolve import read_command, resolve
from combat.engine.scene import Scene
from combat.engine.state import S
from combat.tactics.autopilot import decide

_MOST_STEPS = 6


class SuggestedAction(NamedTuple):
    text: str
    preview: Preview = Preview()


def suggested_actions(truth: Scene[S]) -> list[SuggestedAction]:
    """What it would do this turn, up to the first roll or prompt, on which the rest depends."""
    if truth.state.prompt is not None or truth.state.phase != "running" or truth.free_play:
        raise Refusal("no_turn", "There is no turn to suggest just now.")
    found: list[SuggestedAction] = []
    scene = truth
    while len(found) < _MOST_STEPS and (raw := decide(scene)) is not None:
        command = read_command(scene.ruleset, raw)
        outcome = resolve(scene.ruleset, scene.state, command, RandomDice(0), AUTOPILOT)
        if isinstance(outcome, Refusal):
            raise outcome
        if isinstance(command, Activate):
            found.append(SuggestedAction(f"Take the turn with {scene.unit(command.unit).name}."))
        elif isinstance(command, Action):
            preview = ActingUnit(scene, AUTOPILOT, command.unit, override=False, activate=False).preview(
                command
            )
            found.append(SuggestedAction(_worded(scene, raw, preview), preview))
        else:
            return [*found, SuggestedAction("End the turn.")]
        if outcome.irreversible:
            break
        scene = Scene(scene.ruleset, outcome.state)
    return found


def _worded(scene: Scene[S], command: dict[str, Any], preview: Preview) -> str:
    moved = (
        f"Move {len(preview.path) - 1} {'hex' if len(preview.path) == 2 else 'hexes'}" if preview.path else ""
    )
    if not preview.attacks:
        return f"{moved or command['do'].replace('_', ' ').capitalize()}."
    targets = dict.fromkeys(
        f"{scene.unit(odds.target).name} ({odds.chance or 0:.0%})" for odds in preview.attacks
    )
    return f"{f'{moved} and attack' if moved else 'Attack'} {', '.join(targets)} with {preview.attacks[0].weapon}."
