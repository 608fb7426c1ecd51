"""A table with no database: for the referee, simulations and tests."""

from typing import Any, Generic

from combat.dice.rolling import Dice
from combat.engine.acting import ActingUnit
from combat.engine.actions import Action, Preview
from combat.engine.commands import GM, Actor
from combat.engine.history import play
from combat.engine.refusals import Refusal
from combat.engine.resolve import Outcome, read_command
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import S, State


class InMemoryTable(Generic[S]):
    def __init__(self, ruleset: Ruleset[S], opening: Outcome[S]) -> None:
        self.ruleset = ruleset
        self.commits = [opening]

    @property
    def state(self) -> State[S]:
        return self.commits[-1].state

    @property
    def scene(self) -> Scene[S]:
        return Scene(self.ruleset, self.state)

    def send(
        self, command: Any, dice: Dice, actor: Actor = GM, key: str | None = None
    ) -> Outcome[S] | Refusal:
        outcome = play(
            self.ruleset,
            self.state,
            actor,
            command,
            dice,
            number=len(self.commits) - 1,
            key=key or str(len(self.commits)),
            recall=lambda number: self.commits[number],
        )
        if not isinstance(outcome, Refusal):
            self.commits.append(outcome)
        return outcome

    def preview(self, command: Any, actor: Actor = GM) -> Preview:
        """Raises a `Refusal` where `send` would return one."""
        action = read_command(self.ruleset, command)
        if not isinstance(action, Action):
            raise Refusal("no_preview", "Only a unit's action can be previewed.")
        return ActingUnit(self.scene, actor, action.unit, action.override, action.activate).preview(action)
