"""A run of lines that say the same of one unit after another is read as one line.

This is done to what an audience is shown, so a run names and counts only the units that it was told of.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from combat.engine.display import Stat
from combat.projection.views import LogLine, Span

_MOST_NAMED = 4
_JOINS, _PASSES, _ROLLS = " join the fight.", " pass.", " roll initiative."
_INITIATIVE = re.compile(r" has initiative (-?\d+)\.")


def with_runs_joined(lines: Sequence[LogLine]) -> Iterator[LogLine]:
    """A joined line has the id of its first."""
    following = (*lines[1:], None)
    pairs = zip(lines, following, strict=False)
    for (ending, _), members in groupby(pairs, key=lambda pair: (_ending(*pair), pair[0].private)):
        run = [line for line, _ in members]
        yield from [_joined(run, ending)] if ending and len(run) > 1 else run


def _ending(line: LogLine, following: LogLine | None) -> str | None:
    """What a run of such lines says of its units, or None for a line that stands alone."""
    if len(line.spans) != 2 or line.speaker is not None:
        return None
    words = line.spans[1].text
    if words == " joins the fight.":
        return _JOINS
    if _INITIATIVE.fullmatch(words):
        return _ROLLS
    is_over_at_once = following is not None and following.kind in ("turn", "round")
    return _PASSES if line.kind == "turn" and is_over_at_once else None


def _joined(run: list[LogLine], ending: str) -> LogLine:
    names = [line.spans[0] for line in run]
    is_long = len(names) > _MOST_NAMED
    *listed, last = (
        [*names[: _MOST_NAMED - 1], Span(f"{len(names) - _MOST_NAMED + 1} others")] if is_long else names
    )
    spans = [span for name in listed for span in (Span(", "), name)][1:]
    joined = replace(run[0], spans=(*spans, Span(" and "), last, Span(ending)))
    if ending != _ROLLS:
        everyone = Stat("Units", ", ".join(name.text for name in names))
        return replace(joined, details=(everyone,) if is_long else ())
    return replace(
        joined,
        rolls=tuple(replace(roll, purpose=line.spans[0].text) for line in run for roll in line.rolls),
        modifiers=(),
        details=tuple(Stat(line.spans[0].text, _score(line)) for line in run),
    )


def _score(line: LogLine) -> str:
    score = _INITIATIVE.sub(r"\1", line.spans[1].text)
    reasons = ", ".join(f"{each.label} {each.value:+}" for each in line.modifiers)
    return f"{score} ({reasons})" if reasons else score
