"""Talk and open rolls. They change nothing, so undo passes them by."""

import re

from combat.dice.notation import parse
from combat.engine.commands import Actor, Say
from combat.engine.fight import Fight
from combat.engine.log import GM_SEAT, Entry
from combat.engine.refusals import Refusal
from combat.engine.state import S

_ROLL = re.compile(
    r"/(?P<to_gm>gm?)?r(?:oll)?(?=\s|\d|d[\d%]|$)(?P<dice>[^#]*)(?:#(?P<reason>.*))?", re.I | re.S
)
# Other tabletops' ways to be private, and slips for ours. Said aloud, they would give the secret away.
_MEANT_PRIVATELY = re.compile(
    r"/(?:w|whisper|tell|msg|[dp]m|gm\w*|[bps]r|(?:blind|private|self)roll)\b", re.I
)


def say(fight: Fight[S], actor: Actor, command: Say) -> None:
    """`/roll 2d6 # reason` rolls in the open, and `/gmroll` for the GM's eyes."""
    text, to = command.text.strip(), command.to
    if not text:
        raise Refusal("empty", "There is nothing to say.")
    roll = _ROLL.fullmatch(text)
    if roll:
        expression = parse(roll["dice"])
        reason = f" ({roll['reason'].strip()})" if roll["reason"] else ""
        text = f"rolls {expression}{reason}: {fight.roll(expression, 'roll').total}"
        to = (GM_SEAT,) if roll["to_gm"] else to
    elif _MEANT_PRIVATELY.match(text) and not to:
        raise Refusal(
            "not_private",
            "Nothing was sent. To whisper, choose who hears it beside the box. /gmroll 2d6 rolls for the GM.",
        )
    seats = tuple(dict.fromkeys((*to, actor.seat))) if to else ()
    fight.record(Entry("roll" if roll else "chat", (text,), speaker=actor.name, only_seats=seats))
