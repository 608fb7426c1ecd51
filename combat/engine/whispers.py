"""Who a whisper is for. A name must fit exactly one recipient, because a guess could tell the wrong person."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat.engine.commands import Actor, Seated
from combat.engine.fog.knowledge import known_state
from combat.engine.log import GM_SEAT
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S

_THE_GM = "the GM"
_QUOTED = re.compile(r"[\"“](?P<name>.+?)[\"”](?:[:,]?\s+|$)(?P<message>.*)", re.S)
_MOST_LISTED = 8


class Recipient(NamedTuple):
    """`name` is what a sender types, and `shown` is how the log names them."""

    name: str
    seat: str
    shown: str


def named_in(scene: Scene[S], actor: Actor, seats: Sequence[Seated], text: str) -> tuple[Recipient, str]:
    """The recipient whose name `text` starts with, and the rest of it."""
    everyone = list(_recipients(scene, actor, seats))
    found = [(each, rest) for each in everyone if (rest := _after(each.name, text)) is not None]
    if not found:
        raise _unknown(everyone, text)
    if len({each.seat for each, _ in found}) > 1:
        raise _ambiguous([each for each, _ in found])
    recipient, message = max(found, key=lambda pair: len(pair[0].name))
    if not message:
        raise Refusal("empty", f"Nothing was sent. Type the message after {recipient.name}.")
    return recipient, message


def names_of(chosen: Sequence[str], seats: Sequence[Seated]) -> str:
    """A fight that is played from a file has no `seats`, and so no names for them."""
    names = {each.seat: each.name for each in seats} | {GM_SEAT: _THE_GM}
    if seats and not names.keys() >= set(chosen):
        raise Refusal("no_recipient", "Nothing was sent. That player is no longer at this table.")
    return ", ".join(dict.fromkeys(names.get(seat, "a player") for seat in chosen))


def _recipients(scene: Scene[S], actor: Actor, seats: Sequence[Seated]) -> Iterator[Recipient]:
    yield Recipient("GM", GM_SEAT, _THE_GM)
    for each in seats:
        if each.side is not None or each.name.casefold() != "gm":
            yield Recipient(each.name, each.seat, each.name)
    # A refusal lists these names, so they come from what the sender knows.
    known = scene.state if actor.side is None else known_state(scene, actor.side)
    people = {each.name.casefold() for each in seats}
    for unit in known.units.values():
        if unit.controller is None and unit.name.casefold() in people:
            continue
        for each in seats:
            if each.side == unit.side and unit.controller in (None, each.seat):
                is_secret = unit.hidden or unit.name == each.name
                yield Recipient(
                    unit.name, each.seat, each.name if is_secret else f"{each.name} ({unit.name})"
                )


def _after(name: str, text: str) -> str | None:
    """What follows the name, or None if the text does not start with it."""
    quoted = _QUOTED.fullmatch(text)
    if quoted and quoted["name"].casefold().split() == name.casefold().split():
        return quoted["message"]
    words = r"\s+".join(map(re.escape, name.split()))
    match = re.fullmatch(rf"{words}[:,]?(?:\s+(.*))?", text, re.I | re.S)
    return (match[1] or "") if match else None


def _unknown(everyone: Sequence[Recipient], text: str) -> Refusal:
    quoted = _QUOTED.fullmatch(text)
    typed = (quoted["name"] if quoted else "".join(text.split()[:1]))[:80]
    alike = [each for each in everyone if typed.casefold() in each.name.casefold()]
    names = [*dict.fromkeys(each.name for each in alike or everyone)][:_MOST_LISTED]
    cause = f'Nobody here is called "{typed}".' if typed else "Type a name after /w."
    return Refusal("no_recipient", f"Nothing was sent. {cause} Try {_one_of(names)}.")


def _ambiguous(found: Sequence[Recipient]) -> Refusal:
    spellings = {each.name.casefold(): f'"{each.name}"' for each in found}
    if len(spellings) > 1:
        cause = f"That could mean {_one_of([*spellings.values()])}. Put the name in quotes."
    else:
        people = _one_of([each.shown for each in found][:_MOST_LISTED])
        cause = f'"{found[0].name}" could mean {people}. Leave out /w, and choose the player beside the box.'
    return Refusal("ambiguous", f"Nothing was sent. {cause}")


def _one_of(names: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))
