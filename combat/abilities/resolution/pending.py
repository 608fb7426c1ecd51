"""An event as a step. It waits on the stack while its listeners run, so that they can amend it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities.queries.holding import Held
from combat.abilities.records import Event, Result
from combat.dice.rolling import Roll
from combat.engine.fight import Fight
from combat.engine.steps import Step

_DEEPEST = 8
_LONGEST_CHAIN = 40


class Taken(Struct, frozen=True, array_like=True):
    """One listener, by its `Held.ref`, with the points to spend on it."""

    ref: str
    points: int = 1


class Listening(Struct, frozen=True, omit_defaults=True):
    """How far an event's listeners have got.

    `offered` has what each choice of the open prompt stands for, and `accepted` what is still to run of the answer.
    `chained` counts the abilities that this event's listeners have set off in turn. `rolls` are the event's own
    dice, kept for the entry that tells of it.
    """

    done: tuple[str, ...] = ()
    running: str = ""
    offered: dict[str, tuple[Taken, ...]] = {}
    accepted: tuple[Taken, ...] = ()
    chained: int = 0
    rolls: tuple[Roll, ...] = ()


class Pending(Step[Any], frozen=True, kw_only=True):
    event: Event
    listening: Listening | None = None

    def roll(self, fight: Fight[Any]) -> Result:
        """Roll the event's dice, for the first time or again. It changes nothing else."""
        raise NotImplementedError


def open_events(fight: Fight[Any]) -> list[tuple[int, Pending, Listening]]:
    """Each with its place on the stack. The last is the one that the ability now running answers."""
    return [
        (place, step, step.listening)
        for place, step in enumerate(fight.state.stack)
        if isinstance(step, Pending) and step.listening
    ]


def put_back(fight: Fight[Any], place: int, step: Step[Any]) -> None:
    stack = fight.state.stack
    fight.change(stack=(*stack[:place], step, *stack[place + 1 :]))


def may_go_off(fight: Fight[Any], held: Held, quietly: bool = False) -> bool:
    """Refuses an ability that has itself led here, and any once a chain is too long. The log says so."""
    if not (outer := open_events(fight)):
        return True
    place, first, listening = outer[0]
    is_loop = any(each.running == held.ref for _, _, each in outer)
    is_too_long = len(outer) >= _DEEPEST or listening.chained >= _LONGEST_CHAIN
    if quietly or listening.chained > _LONGEST_CHAIN:
        return not (is_loop or is_too_long)
    put_back(fight, place, replace(first, listening=replace(listening, chained=listening.chained + 1)))
    if (is_loop or is_too_long) and (owner := fight.state.units.get(held.owner)):
        why = "it has set itself off" if is_loop else "too many abilities have set each other off"
        fight.tell(owner, f"'s {held.ability.name} stops here: {why}.", tone="warn")
    return not (is_loop or is_too_long)
