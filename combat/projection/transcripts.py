"""A replay's log and recap as Markdown."""

import re
from collections.abc import Iterator

from combat.projection.lines import undone_keys
from combat.projection.recaps import Score
from combat.projection.replays import Replay
from combat.projection.views import LogLine, MissionView

# Inline markup, HTML, entities, tables, maths, and what the common dialects would turn into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@{}^]|:(?=\S)|(?<=www)\.|=(?==)", re.IGNORECASE)
# What opens a list or a rule, at the start of a line.
_OPENER = re.compile(r"^(\d*)([-+]|(?<=\d)[.)])")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def transcript(replay: Replay) -> str:
    lines = [f"# {_plain(replay.view.name)}", "", _plain(replay.view.game), ""]
    undone = undone_keys(line for step in replay.steps for line in step.log)
    for step in replay.steps:
        for line in step.log:
            lines += _item(line, step.key in undone)
    lines += ["", "## Recap", "", *_mission(replay.recap.mission)]
    lines += ["| Unit | Side | Attacks | Hits | Damage dealt | Damage taken | Luck |"]
    lines += ["|---|---|--:|--:|--:|--:|--:|", *map(_row, replay.recap.scores)]
    lines += ["", "Luck is a unit's hits less those that the odds promised.", ""]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))


def _plain(text: str) -> str:
    """One line that reads as it was typed, wherever it is put."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _OPENER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def _sentence(line: LogLine) -> str:
    speaker = "" if line.speaker is None else line.speaker + (": " if line.kind == "chat" else " ")
    return _plain(speaker + "".join(span.text for span in line.spans))


def _item(line: LogLine, is_undone: bool) -> Iterator[str]:
    if line.kind == "round" and not is_undone:
        yield from ("", f"## {_sentence(line)}", "")
        return
    sentence = f"*(undone)* ~~{_sentence(line)}~~" if is_undone else _sentence(line)
    privacy = f"private, to {_plain(line.recipient)}" if line.recipient else "private"
    yield f"- {f'*({privacy})* ' if line.private else ''}{sentence}"
    working = [
        *(
            f"{roll.purpose.replace('_', ' ')} d{roll.sides}: {', '.join(map(str, roll.faces))}"
            for roll in line.rolls
        ),
        *(f"{modifier.label} {modifier.value:+}" for modifier in line.modifiers),
        *(f"{stat.label}: {stat.value}" for stat in line.details),
    ]
    if working:
        text = _plain("; ".join(working))
        yield f"  - ~~{text}~~" if is_undone else f"  - {text}"


def _mission(mission: MissionView | None) -> Iterator[str]:
    if mission is None:
        return
    scores = ", ".join(f"{side} {points}" for side, points in mission.scores.items())
    texts = (
        f"Mission: {mission.name}" if mission.name else "",
        mission.briefing,
        mission.result,
        scores and f"Score: {scores}.",
    )
    for text in filter(None, texts):
        yield from (_plain(text), "")
    for each in mission.objectives:
        yield f"- {_plain(f'{each.title}: {each.status}. {each.progress}')}"
    yield ""


def _row(score: Score) -> str:
    name = _plain(score.name) + (" (down)" if score.defeated else "")
    luck = "" if score.luck is None else f"{score.luck:+.1f}"
    cells = (name, _plain(score.side), score.attacks, score.hits, score.dealt, score.taken, luck)
    return f"| {' | '.join(map(str, cells))} |"
