"""Write log entries out for one audience."""

from collections.abc import Iterable, Iterator, Sequence

from combat.engine.checks import AttackRoll, Modifier
from combat.engine.commands import Actor
from combat.engine.display import Stat
from combat.engine.log import GM_SEAT, Entry, Excerpt, Reversal, Witness
from combat.engine.state import Mention
from combat.projection.audiences import Audience, audience_of
from combat.projection.cues import cues, roll_view
from combat.projection.runs import with_runs_joined
from combat.projection.views import LogLine, ReversalView, Span


def shared_lines(entries: Sequence[Entry], key: str, audience: Audience) -> tuple[LogLine, ...]:
    """The lines of one commit that a whole audience reads."""
    return _lines([entry for entry in entries if is_shared(entry, audience)], key, audience)


def lines_for_seat(
    entries: Sequence[Entry], key: str, actor: Actor, only_private: bool = False
) -> tuple[LogLine, ...]:
    """The lines of one commit that a seat reads. A commit's lines are either all shared or all private."""
    audience = audience_of(actor)
    seats = set() if actor.role == "spectator" else {actor.seat, GM_SEAT} if actor.is_gm else {actor.seat}
    private = _lines([entry for entry in entries if seats.intersection(entry.only_seats)], key, audience)
    return private if only_private else private + shared_lines(entries, key, audience)


def is_shared(entry: Entry, audience: Audience) -> bool:
    if audience.is_gm:
        return not entry.only_seats
    if entry.reversal and _read((*entry.reversal.struck, *entry.reversal.restored), audience):
        return True
    reaches = entry.reaches(audience.side, through_fog=audience.kind == "lifted")
    return reaches and (entry.only_side is None or audience.owns(entry.only_side))


def witness_of(entry: Entry, audience: Audience) -> Witness:
    """What the audience missed of an entry that it reads."""
    if audience.is_gm:
        return Witness()
    witness = entry.witnesses.get(audience.side, Witness())
    return Witness(guarded_units=witness.guarded_units) if audience.kind == "lifted" else witness


def _lines(entries: Sequence[Entry], key: str, audience: Audience) -> tuple[LogLine, ...]:
    # Numbered after filtering, so that no gap shows where a secret line was.
    lines = [_line(entry, f"{key}.{index}", audience) for index, entry in enumerate(entries)]
    return tuple(with_runs_joined(lines))


def _line(entry: Entry, line_id: str, audience: Audience) -> LogLine:
    witness = witness_of(entry, audience)
    roll = roll_view(entry, witness)
    details = list(_details(entry, audience, witness))
    if entry.attack:
        details[:0] = _working(entry.attack, witness)
    return LogLine(
        id=line_id,
        kind=entry.kind,
        spans=_sentence(entry, audience),
        tone=entry.tone,
        speaker=entry.speaker,
        recipient=entry.recipient,
        private=bool(entry.only_seats) or (audience.is_gm and not entry.reaches(audience.side)),
        rolls=entry.rolls,
        # Range and cover would say where an unseen attacker is.
        modifiers=() if witness.unseen_units else _modifiers(entry),
        details=tuple(details),
        cues=tuple(cues(entry, witness, roll)),
        roll=roll,
        reversal=_reversal(entry.reversal, audience) if entry.reversal else None,
    )


def undone_keys(lines: Iterable[LogLine]) -> set[str]:
    """The commits whose lines stand struck out, once all of these have been read."""
    keys = set[str]()
    for reversal in (line.reversal for line in lines if line.reversal):
        keys.update(reversal.struck)
        keys.difference_update(reversal.restored)
    return keys


def _read(excerpts: Iterable[Excerpt], audience: Audience) -> list[Excerpt]:
    return [each for each in excerpts if is_shared(each.entry, audience)]


def _reversal(reversal: Reversal, audience: Audience) -> ReversalView:
    """It names only commits that the audience has read, or the number of keys would show the secret ones."""
    struck, restored = (
        tuple(dict.fromkeys(each.key for each in _read(excerpts, audience)))
        for excerpts in (reversal.struck, reversal.restored)
    )
    return ReversalView(struck, restored)


def _sentence(entry: Entry, audience: Audience) -> tuple[Span, ...]:
    """An undo or a redo goes on to quote the action as this audience read it.

    That is its first line, or the attack that the same unit went on to make.
    """
    witness, reversal = witness_of(entry, audience), entry.reversal
    spans = tuple(_span(word, index == 0, witness) for index, word in enumerate(entry.words))
    if reversal is None or entry.kind != "gm":
        return spans
    if not (read := _read(reversal.restored if reversal.is_redo else reversal.struck, audience)):
        return spans
    lead = Span(f"{spans[-1].text.removesuffix('.')}: ")
    first = _sentence(read[0].entry, audience)
    attacks = (_sentence(each.entry, audience) for each in read if each.is_attack)
    return (*spans[:-1], lead, *next((each for each in attacks if each[0] == first[0]), first))


def _details(entry: Entry, audience: Audience, witness: Witness) -> Iterator[Stat]:
    guarded = {*witness.guarded_units, *witness.unseen_units}
    for detail in entry.details:
        reads_sheet = audience.is_gm or (audience.kind == "side" and detail.of not in witness.closed_sheets)
        if detail.of in guarded:
            continue
        if detail.outside is None or reads_sheet:
            yield Stat(detail.label, detail.value)
        elif detail.outside:
            yield Stat(detail.label, detail.outside)


def _span(word: str | Mention, first: bool, witness: Witness) -> Span:
    if isinstance(word, str):
        return Span(word)
    if word.unit in witness.unseen_units:
        return Span("Someone" if first else "someone")
    return Span(word.name, word.side)


def _modifiers(entry: Entry) -> tuple[Modifier, ...]:
    if entry.attack:
        return entry.attack.odds.modifiers
    return entry.check.modifiers or entry.modifiers if entry.check else entry.modifiers


def _working(attack: AttackRoll, witness: Witness) -> Iterator[Stat]:
    odds = attack.odds
    if witness.unseen_units:
        return
    if odds.roll:
        yield Stat("Roll", odds.roll)
    if odds.target not in witness.guarded_units:
        yield Stat("Total", str(attack.total))
        if odds.against:
            yield Stat("Against", odds.against)
        if odds.chance is not None:
            yield Stat("Chance", f"{odds.chance:.0%}")
