"""Running steps at once for as long as nothing interrupts them, so that a fight with no reactions pays nothing."""

from collections.abc import Iterable
from typing import Any

from combat.dice.rolling import Roll
from combat.engine.fight import Fight
from combat.engine.steps import Step


def run_now(fight: Fight[Any], *steps: Step[Any]) -> None:
    """Once one has interrupted, the rest wait behind it. So whatever must follow them goes through here too."""
    for step in steps:
        if fight._is_interrupted:
            fight.then(step)
        else:
            step.run(fight)


def interrupt(fight: Fight[Any], *steps: Step[Any]) -> None:
    fight.then(*steps)
    fight._is_interrupted = True


def queue_last(fight: Fight[Any], step: Step[Any]) -> None:
    """It runs after all that the current step or command queues, even later on."""
    fight.change(stack=(*fight.state.stack, step))


def has_queued(fight: Fight[Any]) -> bool:
    return bool(fight._queued)


def hold_rolls(fight: Fight[Any]) -> tuple[Roll, ...]:
    """Take the dice that no entry has told of yet, to keep them for the one that they belong to."""
    rolls = tuple(fight._untold)
    fight._untold.clear()
    return rolls


def release_rolls(fight: Fight[Any], rolls: Iterable[Roll]) -> None:
    fight._untold[:0] = rolls
