"""Talk and open rolls. They change nothing, so undo passes them by."""

import re

from combat.dice.notation import parse
from combat.engine import whispers
from combat.engine.commands import Actor, Say
from combat.engine.fight import Fight
from combat.engine.log import GM_SEAT, Entry
from combat.engine.refusals import Refusal
from combat.engine.state import S

_ROLL = re.compile(
    r"/(?P<to_gm>gm?)?r(?:oll)?(?=\s|\d|d[\d%]|$)(?P<dice>[^#]*)(?:#(?P<reason>.*))?", re.I | re.S
)
_WHISPER = re.compile(r"/(?:w|whisper|tell|msg)(?:\s+(?P<rest>.*))?", re.I | re.S)
# Other tabletops' ways to be private, and slips for ours. Said aloud, they would give the secret away.
_MEANT_PRIVATELY = re.compile(
    r"/(?:w|whisper|tell|msg|[dp]m|gm\w{0,28}|[bps]r|(?:blind|private|self)roll)\b", re.I
)
# From a person's keyboard, any other command may be one of those too.
_COMMAND = re.compile(r"/\s*\w{1,30}")


def say(fight: Fight[S], actor: Actor, command: Say) -> None:
    """`/roll 2d6 # reason` rolls in the open, `/gmroll` for the GM's eyes, and `/w NAME` whispers."""
    text, to, recipient = command.text.strip(), command.to, None
    if not text:
        raise Refusal("empty", "There is nothing to say.")
    if whisper := _WHISPER.fullmatch(text):
        named, text = whispers.named_in(fight, actor, command.seats, whisper["rest"] or "")
        to, recipient = (named.seat,), named.shown
    if roll := _ROLL.fullmatch(text):
        expression = parse(roll["dice"])
        reason = f" ({roll['reason'].strip()})" if roll["reason"] else ""
        text = f"rolls {expression}{reason}: {fight.roll(expression, 'roll').total}"
        if roll["to_gm"]:
            to, recipient = (GM_SEAT,), None
    elif not whisper and (unknown := (_COMMAND if command.typed else _MEANT_PRIVATELY).match(text)):
        raise Refusal(
            "unknown_command",
            f"Nothing was sent, because {unknown[0]} is not a command. "
            "/w NAME whispers, /roll 2d6 rolls, and /gmroll 2d6 rolls for the GM.",
        )
    fight.record(
        Entry(
            "roll" if roll else "chat",
            (text,),
            speaker=actor.name,
            only_seats=tuple(dict.fromkeys((*to, actor.seat))) if to else (),
            recipient=recipient or (whispers.names_of(to, command.seats) if to else None),
        )
    )
