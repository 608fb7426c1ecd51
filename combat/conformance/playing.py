"""Seeded random play of one or more worlds in step."""

import random
from collections.abc import Iterator
from typing import Any

from combat.conformance.random_play import Decision, random_decision
from combat.dice.rolling import RandomDice
from combat.engine.commands import GM
from combat.engine.refusals import Refusal
from combat.engine.resolve import Outcome
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.opening import opened
from combat.scenarios.scenario import Scenario

_UNDOES = 0.05
# While there is something to redo.
_REDOES = 0.4


class Nonconforming(AssertionError):
    pass


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Nonconforming(fault)


class RandomPlay:
    """Each command has dice of its own, so that worlds which roll differently once do not drift apart."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.table = InMemoryTable(scenario.ruleset, opened(scenario, RandomDice(seed)))
        self._seed = seed

    def decisions(self, commands: int) -> Iterator[tuple[int, Decision]]:
        """Each must be sent before the next is asked for."""
        chooser = random.Random(self._seed)
        for index in range(commands):
            state = self.table.state
            if state.phase == "ended":
                return
            decision = random_decision(self.table.scene, chooser)
            if decision is None:
                raise Nonconforming(f"The fight is stuck in round {state.turn.round}.")
            chance = 1 if state.undo is None and state.redo is None else chooser.random()
            if state.undo and chance < _UNDOES:
                decision = Decision(GM, {"do": "undo"})
            elif state.redo and chance < _REDOES:
                decision = Decision(GM, {"do": "redo"})
            yield index, decision

    def attempt(self, index: int, decision: Decision) -> Outcome[Any] | Refusal:
        dice = RandomDice(f"{self._seed}-{index}")
        return self.table.send(decision.command, dice, decision.actor, key=f"key-{index}")

    def send(self, index: int, decision: Decision) -> Outcome[Any]:
        outcome = self.attempt(index, decision)
        if isinstance(outcome, Refusal):
            raise Nonconforming(f"{decision.command} was offered, then refused: {outcome.text}")
        return outcome

    def require_action(self) -> None:
        entries = [entry for commit in self.table.commits for entry in commit.entries]
        require(any(entry.path for entry in entries), "Nobody moved, so the play proves nothing.")
        require(any(entry.attack for entry in entries), "Nobody attacked, so the play proves nothing.")
