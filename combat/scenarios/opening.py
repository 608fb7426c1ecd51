"""From a scenario to a fight."""

from typing import Any

from combat.dice.rolling import Dice
from combat.engine.commands import StartCombat
from combat.engine.refusals import Refusal
from combat.engine.resolve import Outcome, resolve
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import Scenario


def opened(scenario: Scenario, dice: Dice) -> Outcome[Any]:
    """The fight once surprise and initiative are rolled."""
    outcome = resolve(scenario.ruleset, scenario.state, StartCombat(), dice)
    if isinstance(outcome, Refusal):
        place = "mission" if outcome.code == "unplayable" else "dice"
        raise BadInput(f"{scenario.source}: {place}: {outcome.text}")
    return outcome
